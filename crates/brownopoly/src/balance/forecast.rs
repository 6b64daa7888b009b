//! Each player's chance to win from a position, by a conditional logit that is fitted to who has
//! really won from others.

use nalgebra::{SMatrix, SVector};

use crate::ids::Seat;
use crate::strategy::{SIGNS, Signs};

/// Each sign counts by itself, times the urgency, and times the square of that.
const FEATURES: usize = 3 * SIGNS;
const NEWTON_STEPS: usize = 12;
/// How hard each weight is pulled to 0, for each position. Those of one game tell much the same.
const RIDGE: f64 = 2e-4;

type Features = SVector<f64, FEATURES>;
type Products = SMatrix<f64, FEATURES, FEATURES>;

pub(super) struct Forecast {
    weights: Features,
}

fn features(signs: &Signs) -> Vec<Features> {
    let count = signs.players.len() as f64;
    let mean =
        |sign: usize| signs.players.iter().map(|it| f64::from(it.1[sign])).sum::<f64>() / count;
    let means: [f64; SIGNS] = std::array::from_fn(mean);
    let urgency = f64::from(signs.urgency);
    let of_player = |(_, own): &(Seat, [f32; SIGNS])| {
        Features::from_fn(|at, _| {
            (f64::from(own[at / 3]) - means[at / 3]) * [1.0, urgency, urgency * urgency][at % 3]
        })
    };
    signs.players.iter().map(of_player).collect()
}

fn chances(weights: &Features, players: &[Features]) -> Vec<f64> {
    let scores = Vec::from_iter(players.iter().map(|it| it.dot(weights)));
    let highest = scores.iter().copied().fold(f64::MIN, f64::max);
    let odds = Vec::from_iter(scores.iter().map(|score| libm::exp(score - highest)));
    let all: f64 = odds.iter().sum();
    odds.iter().map(|own| own / all).collect()
}

impl Forecast {
    /// From positions, each with the seat that went on to win.
    pub(super) fn fitted<'a>(positions: impl Iterator<Item = (&'a Signs, Seat)>) -> Self {
        let won = |(signs, winner): (&Signs, Seat)| {
            Some((features(signs), signs.players.iter().position(|it| it.0 == winner)?))
        };
        let cases = Vec::from_iter(positions.filter_map(won));
        let squares: Features =
            cases.iter().flat_map(|it| &it.0).map(|it| it.component_mul(it)).sum();
        let ridge = squares.map(|sum| (RIDGE * sum).max(1e-9));
        let fit = |weights: &Features| {
            let surprise: f64 = cases
                .iter()
                .map(|(players, won)| -libm::log(chances(weights, players)[*won].max(1e-300)))
                .sum();
            surprise + ridge.dot(&weights.component_mul(weights)) / 2.0
        };
        let mut weights = Features::zeros();
        for _ in 0..NEWTON_STEPS {
            let (mut slope, mut bend) =
                (-ridge.component_mul(&weights), Products::from_diagonal(&ridge));
            for (players, won) in &cases {
                let chances = chances(&weights, players);
                let mean: Features =
                    players.iter().zip(&chances).map(|(it, &chance)| it * chance).sum();
                slope += players[*won] - mean;
                for (player, &chance) in players.iter().zip(&chances) {
                    bend.syger(chance, &(player - mean), &(player - mean), 1.0);
                }
            }
            let Some(step) = bend.cholesky().map(|it| it.solve(&slope)) else { break };
            // A whole step may overshoot where the signs all but name the winner.
            let before = fit(&weights);
            let mut steps = [1.0, 0.5, 0.1].into_iter().map(|share| weights + step * share);
            let Some(better) = steps.find(|it| fit(it) < before - 0.01) else { break };
            weights = better;
        }
        Self { weights }
    }

    /// The chance of each player who is still in the game, if somebody wins it.
    pub(super) fn chances(&self, signs: &Signs) -> Vec<(Seat, f64)> {
        signs.players.iter().map(|it| it.0).zip(chances(&self.weights, &features(signs))).collect()
    }
}
