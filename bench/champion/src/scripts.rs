//! Short scripts that try to fleece the champion.

use brownopoly::{DeedView, Entrant, Table};

use crate::haggler::{Method, Script, Wish, haggler};

/// Every exploiter of this champion.
pub fn exploiters(champion: &Entrant) -> Vec<Entrant> {
    let all: [(&str, Script, Method); 4] = [
        ("prober", cheap_group, Method::Asking),
        ("hoarder", any_deed, Method::Asking),
        ("knowing prober", cheap_group, Method::Knowing),
        ("knowing hoarder", any_deed_dearly, Method::Knowing),
    ];
    all.map(|(name, script, method)| haggler(name, script, method, champion)).into()
}

/// The deeds of each group that may be traded, which are those without buildings.
pub fn bare_groups(table: &Table) -> Vec<Vec<DeedView<'_>>> {
    let mut groups: Vec<Vec<DeedView<'_>>> = Vec::new();
    for deed in table.deeds() {
        match groups.iter_mut().find(|group| group[0].group == deed.group) {
            Some(group) => group.push(deed),
            None => groups.push(vec![deed]),
        }
    }
    groups.retain(|group| group.iter().all(|deed| deed.level == 0));
    groups
}

pub fn rivals(table: &Table, seat: usize) -> impl Iterator<Item = usize> {
    (0..table.players().len()).filter(move |&it| it != seat && !table.players()[it].is_bankrupt())
}

/// The squares of a seat's deeds in a group, and the sum of their prices.
pub fn held(group: &[DeedView<'_>], seat: usize) -> (Vec<usize>, i64) {
    let own = || group.iter().filter(|deed| deed.owner == Some(seat));
    (own().map(|deed| deed.square).collect(), own().map(|deed| deed.price).sum())
}

fn mean_price(table: &Table) -> i64 {
    table.deeds().map(|deed| deed.price).sum::<i64>() / table.deeds().count() as i64
}

fn houses(table: &Table, seat: usize) -> u8 {
    table.deeds().filter(|deed| deed.owner == Some(seat)).map(|deed| deed.level).sum()
}

/// Buys any deed that it can get for 1.2 times the list price.
fn any_deed(table: &Table, seat: usize) -> Vec<Wish> {
    any_deed_for(table, seat, [120, 120])
}

fn any_deed_dearly(table: &Table, seat: usize) -> Vec<Wish> {
    any_deed_for(table, seat, [50, 170])
}

/// The prices are in percent of the list. It keeps some cash, and stops once it has begun to build.
fn any_deed_for(table: &Table, seat: usize, [least, most]: [i64; 2]) -> Vec<Wish> {
    let spare = table.players()[seat].cash() - mean_price(table) * 5 / 2;
    let wish = |deed: DeedView<'_>| {
        let partner = deed.owner.filter(|&owner| owner != seat)?;
        let prices = deed.price * least / 100..=spare.min(deed.price * most / 100);
        Some(Wish { partner, give: Vec::new(), take: vec![deed.square], prices })
    };
    if spare <= 0 || houses(table, seat) > 0 {
        return Vec::new();
    }
    bare_groups(table).into_iter().flatten().filter_map(wish).collect()
}

/// Buys the rest of a cheap group early, and pays for that and for its
/// first houses by selling its other deeds.
fn cheap_group(table: &Table, seat: usize) -> Vec<Wish> {
    let groups = bare_groups(table);
    let (mean_price, houses) = (mean_price(table), houses(table, seat));
    let is_whole = |group: &[DeedView<'_>]| held(group, seat).0.len() == group.len();
    let has_a_group =
        houses > 0 || groups.iter().any(|it| it.len() > 2 && it[0].house_cost > 0 && is_whole(it));
    let unsold = |group: &[DeedView<'_>]| group.iter().filter(|deed| deed.owner.is_none()).count();
    let cheap = groups.iter().filter(|group| {
        unsold(group) <= 1
            && group.len() > 2
            && group[0].house_cost > 0
            && group[0].price <= mean_price
    });
    let missing = |group: &&Vec<DeedView<'_>>| {
        (unsold(group), group.iter().map(|deed| deed.price).sum::<i64>() - held(group, seat).1)
    };
    let target =
        cheap.filter(|it| !has_a_group && !held(it, seat).0.is_empty()).min_by_key(missing);
    let mut wishes = Vec::new();
    for (group, partner) in
        target.into_iter().flat_map(|it| rivals(table, seat).map(move |rival| (it, rival)))
    {
        let (take, list) = held(group, partner);
        wishes.extend((list > 0).then(|| Wish {
            partner,
            give: Vec::new(),
            take,
            prices: list..=6 * list,
        }));
    }
    let needs_cash = if has_a_group { houses < 9 } else { target.is_some() };
    let others = groups.iter().filter(|&it| !is_whole(it) && Some(it) != target);
    for group in others.filter(|_| needs_cash && table.players()[seat].cash() < 3 * mean_price) {
        // It sells to the richest rival who would not get a whole group by that.
        let (give, list) = held(group, seat);
        let buyers =
            rivals(table, seat).filter(|&it| held(group, it).0.len() + give.len() < group.len());
        let partner = buyers.max_by_key(|&it| table.players()[it].cash()).filter(|_| list > 0);
        wishes.extend(partner.map(|partner| Wish {
            partner,
            give,
            take: Vec::new(),
            prices: -3 * list..=-list * 4 / 5,
        }));
    }
    wishes
}
