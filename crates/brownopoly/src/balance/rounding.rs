//! Numbers that could be printed on a card.

/// The step between round numbers of this size: 1 to 19, 20, 25 to 95, 100, 110 to 990, 1,000, 1,050 and so on.
fn unit(amount: i64) -> i64 {
    let size = amount.unsigned_abs();
    let decade = 10i64.pow(size.max(1).ilog10());
    match size {
        0..20 => 1,
        20..100 => 5,
        100..1000 => 10,
        _ if size as i64 / decade < 5 => decade / 20,
        _ => decade / 10,
    }
}

fn nearest_multiple(amount: f64, unit: i64) -> i64 {
    (amount / unit as f64).round() as i64 * unit
}

/// An amount times a factor, as a round number. A factor of 1 keeps it, and nothing becomes 0.
pub(super) fn scaled(amount: i64, factor: f64) -> i64 {
    if factor == 1.0 || amount == 0 {
        return amount;
    }
    let exact = amount as f64 * factor;
    nearest_multiple(exact, unit(exact as i64)).max(1)
}

/// An amount times a factor in finer steps, for opening cash that has to even out the seats.
pub(super) fn scaled_finely(amount: i64, factor: f64) -> i64 {
    if factor == 1.0 {
        return amount;
    }
    let exact = amount as f64 * factor;
    let unit = match exact as i64 {
        ..100 => 1,
        100..500 => 5,
        size => 10i64.pow((size / 5).ilog10() - 1),
    };
    nearest_multiple(exact, unit).max(1)
}

/// Rents times a factor. Each that was above the one before it still is.
pub(super) fn scaled_rents(rents: &[i64], factor: f64) -> Vec<i64> {
    let mut new: Vec<i64> = rents.iter().map(|&rent| scaled(rent, factor)).collect();
    for at in 1..new.len() {
        if rents[at] > rents[at - 1] && new[at] <= new[at - 1] {
            new[at] = new[at - 1] + unit(new[at - 1]);
        } else if rents[at] == rents[at - 1] {
            new[at] = new[at - 1];
        }
    }
    new
}

/// The round numbers from `low` to `high`.
pub(super) fn round_numbers(low: i64, high: i64) -> Vec<i64> {
    let first = low + (-low).rem_euclid(unit(low));
    let next = |&amount: &i64| Some(amount + unit(if amount < 0 { amount + 1 } else { amount }));
    std::iter::successors(Some(first), next).take_while(|&amount| amount <= high).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn amounts_are_rounded_by_their_size() {
        let rounded = [7, 14, 70, 550, 950, 2000, 60_000].map(|amount| scaled(amount, 1.11));
        assert_eq!(rounded, [8, 16, 80, 610, 1050, 2200, 67_000]);
        assert_eq!([150, 1500, 15_000].map(|cash| scaled_finely(cash, 1.024)), [155, 1540, 15_400]);
        assert_eq!(round_numbers(17, 41), [17, 18, 19, 20, 25, 30, 35, 40]);
        assert_eq!(round_numbers(-26, -18), [-25, -20, -19, -18]);
    }

    #[test]
    fn rents_still_rise_however_low() {
        assert_eq!(scaled_rents(&[0, 2, 3, 3, 4, 90], 0.1), [0, 1, 2, 2, 3, 9]);
        assert_eq!(scaled_rents(&[980, 985, 990], 1.05), [1050, 1100, 1150]);
    }
}
