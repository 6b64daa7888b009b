//! The amount of cash at which a deal stops being good.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::playouts::Mean;
use crate::error::Result;
use crate::statistics::NORMAL_95;

const HALVINGS: usize = 4;

/// An amount that was found by playing games at several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Price {
    /// The best estimate.
    pub cash: i64,
    /// Below this the games clearly favour paying, or it is the least that could be paid.
    pub low: i64,
    /// Above this they are clearly against it, or it is the most that could be paid.
    pub high: i64,
    /// Whether the true amount lies beyond what could be paid, so that `cash` is only that bound.
    pub is_bound: bool,
    /// Whether the games rule out no amount at all.
    #[serde(skip)]
    pub(crate) is_open: bool,
}

/// Finds where a gain that falls with the price comes to 0. The answer lies on that side of a
/// `known` price to which the gain there points.
pub(super) fn break_even(
    prices: RangeInclusive<i64>,
    known: Option<(i64, Mean)>,
    mut gain_at: impl FnMut(i64) -> Result<Mean>,
) -> Result<Price> {
    let (least, most) = prices.into_inner();
    let mut tried = vec![(least, gain_at(least)?), (most, gain_at(most)?)];
    if let Some((price, _)) = known {
        tried.retain(|&(other, _)| other != price);
        tried.extend(known);
        tried.sort_by_key(|&(price, _)| price);
    }
    narrow(&mut tried, &mut gain_at, |gain| gain <= 0.0)?;
    // In a decided game a run of prices changes nothing, and its far end has to be found too.
    let is_flat = |gain: &Mean| gain.value == 0.0;
    if tried.iter().any(|(_, gain)| is_flat(gain)) {
        narrow(&mut tried, &mut gain_at, |gain| gain < 0.0)?;
    }
    let tried = falling(tried, known);
    // Where the line through the trials first falls to so many standard errors.
    let crossing = |errors: f64| {
        let height = |at: usize| tried[at].1.value - errors * tried[at].1.error;
        let is_past = |&at: &usize| height(at) <= 0.0 && (errors > 0.0 || !is_flat(&tried[at].1));
        match (0..tried.len()).find(is_past) {
            Some(0) => least,
            None => most,
            Some(at) => {
                let share = height(at - 1) / (height(at - 1) - height(at));
                let (before, after) = (tried[at - 1].0, tried[at].0);
                rounded(before + (share * (after - before) as f64) as i64, most - least)
                    .clamp(least, most)
            }
        }
    };
    let is_clear = |gain: &Mean, sign: f64| sign * gain.value > NORMAL_95 * gain.error;
    let is_bound = is_clear(&tried[0].1, -1.0) || tried.iter().all(|(_, gain)| is_clear(gain, 1.0));
    let (low, high) = (crossing(NORMAL_95), crossing(-NORMAL_95));
    let cash = match known {
        Some((price, gain)) if gain.value > 0.0 => crossing(0.0).max(price),
        Some((price, gain)) if gain.value < 0.0 => crossing(0.0).min(price - 1).max(least),
        _ => crossing(0.0),
    };
    Ok(Price {
        cash,
        low: low.min(cash),
        high: high.max(cash),
        is_bound,
        is_open: !is_bound && (low, high) == (least, most),
    })
}

/// The gains with the luck taken out that makes one rise with the price. Neighbours that rise
/// share their mean, and none passes the known gain, which comes from more games.
fn falling(mut tried: Vec<(i64, Mean)>, known: Option<(i64, Mean)>) -> Vec<(i64, Mean)> {
    let values: Vec<f64> = tried.iter().map(|(_, gain)| gain.value).collect();
    let mean =
        |from: usize, to: usize| values[from..=to].iter().sum::<f64>() / (to + 1 - from) as f64;
    for (at, (price, gain)) in tried.iter_mut().enumerate() {
        let highest_from =
            |from| (at..values.len()).map(|to| mean(from, to)).fold(f64::MIN, f64::max);
        let pooled = (0..=at).map(highest_from).fold(f64::MAX, f64::min);
        gain.value = match known {
            Some((known, there)) if *price < known => pooled.max(there.value),
            Some((known, there)) if *price > known => pooled.min(there.value),
            Some((_, there)) => there.value,
            None => pooled,
        };
    }
    tried
}

/// Tries further prices just above the last whose gain is not past a mark.
fn narrow(
    tried: &mut Vec<(i64, Mean)>,
    gain_at: &mut impl FnMut(i64) -> Result<Mean>,
    is_past: fn(f64) -> bool,
) -> Result<()> {
    for _ in 0..HALVINGS {
        let before = tried.iter().rposition(|(_, gain)| !is_past(gain.value));
        let Some(at) = before.map(|at| at + 1).filter(|&at| at < tried.len()) else { break };
        if tried[at].0 - tried[at - 1].0 > 1 {
            let middle = tried[at - 1].0.midpoint(tried[at].0);
            tried.insert(at, (middle, gain_at(middle)?));
        }
    }
    Ok(())
}

/// To about a hundredth of the range that was searched, which is all that the games can tell.
fn rounded(amount: i64, range: i64) -> i64 {
    let unit = 10i64.pow((range / 50).max(1).ilog10());
    (amount + unit / 2).div_euclid(unit) * unit
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_run_of_prices_that_change_nothing_is_all_in_the_range() {
        let gain = |price| f64::from(price < 200) - f64::from(price > 700);
        let found =
            break_even(0..=1000, None, |it| Ok(Mean { value: gain(it), error: 0.001 })).unwrap();
        assert!(found.low.abs_diff(200) < 70 && found.high.abs_diff(700) < 70, "{found:?}");
        assert!(found.cash.abs_diff(700) < 70, "{found:?}");
    }

    #[test]
    fn luck_at_a_low_price_cannot_overrule_the_known_gain() {
        let gain = |price| if price == 0 { -0.05 } else { (600 - price) as f64 / 5000.0 };
        let known = Some((200, Mean { value: 0.08, error: 0.01 }));
        let found =
            break_even(0..=1000, known, |it| Ok(Mean { value: gain(it), error: 0.02 })).unwrap();
        assert!(found.low >= 200 && !found.is_bound && found.cash.abs_diff(600) < 70, "{found:?}");
    }
}
