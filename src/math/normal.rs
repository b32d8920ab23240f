//! The standard normal distribution.

use std::f64::consts::FRAC_1_SQRT_2;

/// ln √(2π), the normalising constant of one dimension.
pub const LN_SQRT_TAU: f64 = 0.918_938_533_204_672_7;

/// φ(u) = exp(−u²/2) / √(2π).
pub fn pdf(u: f64) -> f64 {
    (-0.5 * u * u - LN_SQRT_TAU).exp()
}

/// Φ(u) = ½ erfc(−u/√2), which keeps its relative accuracy far into the lower tail.
pub fn cdf(u: f64) -> f64 {
    0.5 * libm::erfc(-u * FRAC_1_SQRT_2)
}
