//! Numbers that could be printed on a card, and paid from the box.

/// The amount that every new one has to be a multiple of, if there is any.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Coin(pub(super) Option<i64>);

impl Coin {
    /// For prices and the costs of houses, half of which the bank pays back.
    pub(super) fn halvable(self) -> Self {
        Self(self.0.map(|coin| 2 * coin))
    }

    fn at_least(self, unit: i64) -> i64 {
        self.0.map_or(unit, |coin| (unit + coin - 1) / coin * coin)
    }

    pub(super) fn pays(self, amount: i64) -> bool {
        self.0.is_none_or(|coin| amount % coin == 0)
    }

    /// The step between round numbers of this size: 1 to 19, 20, 25 to 95, 100, 110 to 990, 1,000, 1,050 and so on.
    fn unit(self, amount: i64) -> i64 {
        let size = amount.unsigned_abs();
        let decade = 10i64.pow(size.max(1).ilog10());
        self.at_least(match size {
            0..20 => 1,
            20..100 => 5,
            100..1000 => 10,
            _ if size as i64 / decade < 5 => decade / 20,
            _ => decade / 10,
        })
    }

    /// The finer step by which opening cash of this size may differ from seat to seat.
    pub(super) fn fine_unit(self, amount: i64) -> i64 {
        self.at_least(match amount {
            ..200 => 1,
            200..1000 => 5,
            size => {
                [1, 2, 5, 5, 5][(size / 10i64.pow(size.ilog10())) as usize / 2]
                    * 10i64.pow(size.ilog10() - 2)
            }
        })
    }

    /// An amount times a factor, as a round number. A factor of 1 keeps it, and nothing becomes 0.
    pub(super) fn scaled(self, amount: i64, factor: f64) -> i64 {
        if factor == 1.0 || amount == 0 {
            return amount;
        }
        let exact = amount as f64 * factor;
        let unit = self.unit(exact as i64);
        ((exact / unit as f64).round() as i64).max(1) * unit
    }

    /// Rents times a factor. Each that was above the one before it still is.
    pub(super) fn scaled_rents(self, rents: &[i64], factor: f64) -> Vec<i64> {
        let mut new: Vec<i64> = rents.iter().map(|&rent| self.scaled(rent, factor)).collect();
        for at in 1..new.len() {
            if rents[at] > rents[at - 1] && new[at] <= new[at - 1] {
                new[at] = new[at - 1] + self.unit(new[at - 1]);
            } else if rents[at] == rents[at - 1] {
                new[at] = new[at - 1];
            }
        }
        new
    }

    /// The round numbers from `low` to `high`.
    pub(super) fn round_numbers(self, low: i64, high: i64) -> Vec<i64> {
        let first = low + (-low).rem_euclid(self.unit(low));
        let next =
            |&amount: &i64| Some(amount + self.unit(if amount < 0 { amount + 1 } else { amount }));
        std::iter::successors(Some(first), next).take_while(|&amount| amount <= high).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ANY: Coin = Coin(None);

    #[test]
    fn amounts_are_rounded_by_their_size() {
        let rounded = [7, 14, 70, 550, 950, 2000, 60_000].map(|amount| ANY.scaled(amount, 1.11));
        assert_eq!(rounded, [8, 16, 80, 610, 1050, 2200, 67_000]);
        assert_eq!(
            [150, 500, 1500, 3000, 90_000].map(|cash| ANY.fine_unit(cash)),
            [1, 5, 10, 20, 500]
        );
        assert_eq!(ANY.round_numbers(17, 41), [17, 18, 19, 20, 25, 30, 35, 40]);
        assert_eq!(ANY.round_numbers(-26, -18), [-25, -20, -19, -18]);
    }

    #[test]
    fn rents_still_rise_however_low() {
        assert_eq!(ANY.scaled_rents(&[0, 2, 3, 3, 4, 90], 0.1), [0, 1, 2, 2, 3, 9]);
        assert_eq!(ANY.scaled_rents(&[980, 985, 990], 1.05), [1050, 1100, 1150]);
    }

    #[test]
    fn a_coin_pays_every_new_amount_and_half_of_a_price() {
        let coin = Coin(Some(25));
        assert_eq!(coin.scaled_rents(&[0, 2, 10, 90, 1100], 1.1), [0, 25, 50, 100, 1200]);
        assert_eq!(coin.halvable().scaled(60, 1.3), 100);
        assert_eq!(coin.round_numbers(10, 110), [25, 50, 75, 100]);
    }
}
