//! A linear model of how each figure answers to each variable, learnt from pairs of noisy trials.
//!
//! It is a Bayesian regression. Its prior says what holds on any board, such as that a group gains
//! from its own rents, so a search moves the right way before the trials have much to say.

use nalgebra::{DMatrix, DVector};

use super::aim::Want;
use super::variable::{Role, Variable};
use crate::ids::GroupId;

/// Older trials were made at other points, so with each new batch they count this much less.
const MEMORY: f64 = 0.7;

/// One figure that the model predicts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Output {
    /// The logarithm of the median.
    Length,
    Unwon,
    Edge(GroupId),
}

/// Two trials on the same dice: how their variables differ, and how their figures do.
pub(super) struct Pair {
    pub(super) positions: Vec<f64>,
    pub(super) outputs: Vec<f64>,
    pub(super) games: u64,
}

/// One figure's slopes, and the variance of each.
pub(super) struct Slopes {
    pub(super) means: Vec<f64>,
    pub(super) variances: Vec<f64>,
}

pub(super) struct Regression<'a> {
    outputs: &'a [Output],
    /// For each output and variable, the mean and the deviation.
    priors: Vec<Vec<(f64, f64)>>,
    /// The sums of products, weighted by games.
    squares: DMatrix<f64>,
    products: Vec<DVector<f64>>,
}

impl Output {
    pub(super) fn serves(self) -> Want {
        match self {
            Self::Length => Want::Length,
            Self::Edge(_) => Want::Groups,
            Self::Unwon => Want::Unwon,
        }
    }

    /// About the variance of its difference between two games.
    fn noise(self) -> f64 {
        match self {
            Self::Length => 0.5,
            Self::Unwon => 0.15,
            Self::Edge(_) => 0.45,
        }
    }

    /// The mean and the deviation of its slope on a board that has not been tried.
    fn prior(self, role: &Role, groups: usize) -> (f64, f64) {
        let per_group = 1.0 / groups.max(1) as f64;
        match (self, role) {
            (Self::Length, Role::Salary) => (0.3, 0.4),
            (Self::Length, Role::Cash) => (0.0, 0.4),
            (Self::Length, Role::Rents(_)) => (-0.7 * per_group, 0.6 * per_group),
            (Self::Length, Role::HouseCost(_)) => (0.2 * per_group, 0.4 * per_group),
            (Self::Length, Role::Prices(_) | Role::SeatStep | Role::SeatExtra(_)) => {
                (0.0, 0.3 * per_group)
            }
            (Self::Length, Role::Key { .. } | Role::Start(_) | Role::Turns { .. }) => (0.0, 1.0),

            (Self::Unwon, Role::Salary) => (0.05, 0.1),
            (Self::Unwon, Role::Rents(_)) => (-0.05 * per_group, 0.1 * per_group),
            (Self::Unwon, Role::Cash | Role::Key { .. }) => (0.0, 0.1),
            (Self::Unwon, _) => (0.0, 0.05 * per_group),

            (Self::Edge(group), Role::Rents(own)) if group == *own => (0.25, 0.1),
            (Self::Edge(group), Role::Prices(own)) if group == *own => (-0.1, 0.08),
            (Self::Edge(group), Role::HouseCost(own)) if group == *own => (-0.15, 0.1),
            (Self::Edge(_), Role::Rents(_)) => (-0.1 * per_group, 0.15 * per_group),
            (Self::Edge(_), Role::Salary | Role::Cash | Role::Key { .. }) => (0.0, 0.12),
            (Self::Edge(_), _) => (0.0, 0.08 * per_group),
        }
    }
}

impl<'a> Regression<'a> {
    pub(super) fn new(outputs: &'a [Output], variables: &[Variable], groups: usize) -> Self {
        let count = variables.len();
        let priors_of = |output: &Output| {
            variables.iter().map(|variable| output.prior(&variable.role, groups)).collect()
        };
        Self {
            outputs,
            priors: outputs.iter().map(priors_of).collect(),
            squares: DMatrix::zeros(count, count),
            products: vec![DVector::zeros(count); outputs.len()],
        }
    }

    pub(super) fn learn(&mut self, pairs: &[Pair]) {
        self.squares *= MEMORY;
        self.products.iter_mut().for_each(|products| *products *= MEMORY);
        for pair in pairs {
            let positions = DVector::from_column_slice(&pair.positions);
            let games = pair.games as f64;
            self.squares.ger(games, &positions, &positions, 1.0);
            for (products, output) in self.products.iter_mut().zip(&pair.outputs) {
                products.axpy(games * output, &positions, 1.0);
            }
        }
    }

    /// In the order of the outputs.
    pub(super) fn slopes(&self) -> Vec<Slopes> {
        self.outputs
            .iter()
            .zip(&self.priors)
            .zip(&self.products)
            .map(|((output, prior), products)| {
                let mut precision = &self.squares / output.noise();
                let mut pull = products / output.noise();
                for (at, &(mean, deviation)) in prior.iter().enumerate() {
                    precision[(at, at)] += 1.0 / (deviation * deviation);
                    pull[at] += mean / (deviation * deviation);
                }
                let factors = precision.cholesky().expect("the prior makes it positive definite");
                Slopes {
                    means: factors.solve(&pull).iter().copied().collect(),
                    variances: factors.inverse().diagonal().iter().copied().collect(),
                }
            })
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_games_overrule_the_prior() {
        let variables =
            [Role::Salary, Role::Cash].map(|role| Variable::of_factors(role, [0.5, 2.0]));
        let mut regression = Regression::new(&[Output::Length], &variables, 8);
        assert!((regression.slopes()[0].means[0] - 0.3).abs() < 1e-12);
        // The length is 3 times the second less the first.
        let pair = |first: f64, second: f64| Pair {
            positions: vec![first, second],
            outputs: vec![3.0 * second - first],
            games: 1_000_000,
        };
        regression.learn(&[pair(1.0, 1.0), pair(1.0, -0.5)]);
        let slopes = &regression.slopes()[0].means;
        assert!((slopes[0] + 1.0).abs() < 1e-4 && (slopes[1] - 3.0).abs() < 1e-4, "{slopes:?}");
    }
}
