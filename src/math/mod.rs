//! Numerical tools that know nothing of networks.

pub mod clusters;
pub mod comparison;
pub mod lanes;
pub mod matrix;
pub mod normal;
pub mod outliers;
pub mod random;
pub mod regression;
pub mod statistics;
pub mod triangular;
