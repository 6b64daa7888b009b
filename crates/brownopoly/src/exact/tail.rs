//! The far end of a waiting time, where the same share of those still waiting arrives at each step.

/// Two estimates of that share must agree this closely.
const AGREEMENT: f64 = 1e-9;

#[derive(Clone, Copy, Debug)]
pub(super) struct GeometricTail {
    /// The chance to arrive after the steps that are listed.
    pub(super) waiting: f64,
    /// The share of `waiting` that arrives at each step.
    pub(super) rate: f64,
}

/// The exact chance, mean and deviation of a waiting time.
#[derive(Clone, Copy)]
pub(super) struct Moments {
    pub(super) chance: f64,
    pub(super) mean: f64,
    pub(super) deviation: f64,
}

impl GeometricTail {
    /// The tail after `distribution`, if its last steps show the rate that the exact mean asks for.
    pub(super) fn after(
        distribution: &[f64],
        Moments { chance, mean, deviation }: Moments,
    ) -> Option<Self> {
        let steps = distribution.len() as f64 - 1.0;
        let waiting = chance - distribution.iter().sum::<f64>();
        let listed_time: f64 =
            (0..).zip(distribution).map(|(step, part)| f64::from(step) * part).sum();
        let rate = waiting / (chance * mean - listed_time - steps * waiting);
        let mut later = waiting;
        let is_seen = distribution.iter().rev().take(3).all(|part| {
            later += part;
            (part / later / rate - 1.0).abs() < AGREEMENT
        });
        // So rare an arrival is never seen, and the steps before the token has settled do not count.
        let is_remote = rate * steps < AGREEMENT && (deviation / mean - 1.0).abs() < AGREEMENT;
        (rate > 0.0 && rate < 1.0 && (is_seen || is_remote)).then_some(Self { waiting, rate })
    }

    /// Takes one step off the tail, and gives its chance.
    pub(super) fn step(&mut self) -> f64 {
        let arriving = self.waiting * self.rate;
        self.waiting -= arriving;
        arriving
    }

    /// The further steps until no more than `waiting` is left, if they can be counted.
    pub(super) fn steps_until(self, waiting: f64) -> Option<u64> {
        let steps = ((waiting / self.waiting).ln() / (-self.rate).ln_1p()).ceil();
        (steps < 1e18).then_some(steps as u64)
    }

    /// A seat's chance to be first within the tail, where `never` is the chance not to arrive at all.
    ///
    /// A tail that is too long to list has so small a rate that its sums are integrals.
    pub(super) fn first_arrival(self, seat: usize, players: usize, never: f64) -> f64 {
        let count = players as f64;
        let integral =
            |power: f64| ((never + self.waiting).powf(power) - never.powf(power)) / power;
        let same_turn = if players > 1 {
            self.rate * (integral(count) - never * integral(count - 1.0))
        } else {
            0.0
        };
        integral(count) + ((count - 1.0) / 2.0 - seat as f64) * same_turn
    }
}
