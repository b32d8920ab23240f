//! Numerical tools that know nothing of networks.

pub mod lanes;
pub mod normal;
pub mod random;
pub mod statistics;
pub mod triangular;
