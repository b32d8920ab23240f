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

/// ln (Φ(b) − Φ(a)) for a < b, which stays finite long after the difference has rounded to 0.
pub fn log_mass(a: f64, b: f64) -> f64 {
    // By symmetry the stretch can be put in the lower tail, where Φ keeps its digits.
    let (a, b) = if a > -b { (-b, -a) } else { (a, b) };
    if (b - a) * (1.0 - a) < 1e-4 {
        (b - a).ln() - 0.5 * a.midpoint(b).powi(2) - LN_SQRT_TAU
    } else if b > -30.0 {
        (cdf(b) - cdf(a)).ln()
    } else {
        // Far out, Φ(u) ≈ φ(u) / |u|.
        -0.5 * b * b - LN_SQRT_TAU - (-b).ln() + (1.0 - (0.5 * (b - a) * (b + a)).exp()).ln()
    }
}
