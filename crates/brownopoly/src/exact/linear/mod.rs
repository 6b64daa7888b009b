//! The one linear problem that every exact answer comes down to: a chain's stationary weights.

mod float;
mod fraction;
mod frontal;
mod krylov;
mod lifting;
mod matrix;
mod modular;

pub(crate) use self::matrix::{Matrix, Scalar};
