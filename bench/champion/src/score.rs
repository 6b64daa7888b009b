//! How the dealers value a table. It owes nothing to the champion's estimate.

use brownopoly::Table;

use crate::scripts::rivals;

/// A seat's worth, less a part of its rivals'. The numbers were tried out on `classic`.
pub fn score(table: &Table, seat: usize) -> i64 {
    let mut deeds: Vec<_> = table.deeds().collect();
    deeds.sort_by_key(|it| it.group);
    // Until the first house, a deed is worth far more than its price.
    let markup = if deeds.iter().any(|it| it.level > 0) { 0.65 } else { 1.6 };
    let worth = |seat: usize| {
        let mut worth = table.players()[seat].cash() as f64;
        let (mut budget, mut plans) = (worth, Vec::new());
        for group in deeds
            .chunk_by(|a, b| a.group == b.group)
            .filter(|it| it.iter().any(|it| it.owner == Some(seat)))
        {
            let own = || group.iter().filter(|it| it.owner == Some(seat));
            let (count, price) = (own().count(), own().map(|it| it.price as f64).sum::<f64>());
            let debt: f64 = own().filter(|it| it.mortgaged).map(|it| it.price as f64 * 0.55).sum();
            let (house, is_whole) = (group[0].house_cost as f64, count == group.len());
            worth += price * markup - debt;
            budget += if is_whole && house > 0.0 {
                own().map(|it| f64::from(it.level) * house).sum()
            } else {
                price / 2.0
            } - debt;
            if house == 0.0 {
                worth += if group.len() > 2 { 50.0 * (count * count) as f64 } else { -price / 2.0 };
                continue;
            }
            // Cheap streets pay best with hotels, and those after the jail get more visits.
            let level = if house <= 50.0 { 5 } else { 3 };
            let visits = if (16..25).contains(&group[0].square) { 1.15 } else { 1.0 };
            let rent = visits * group.iter().map(|it| it.rents[level] as f64).sum::<f64>();
            let cost = house * (level * group.len()) as f64;
            match group.len() - count {
                0 => plans.push((rent / cost, cost)),
                missing => worth += rent * rent / cost * if missing == 1 { 0.09 } else { 0.025 },
            }
        }
        worth += 0.1 * budget.min(700.0);
        plans.sort_by(|a, b| b.0.total_cmp(&a.0));
        for (rate, cost) in plans {
            worth += rate * (1.8 * budget.clamp(0.0, cost) + 0.05 * cost);
            budget -= cost;
        }
        worth
    };
    (worth(seat) - 0.2 * rivals(table, seat).map(worth).sum::<f64>()) as i64
}
