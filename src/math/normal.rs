//! The standard normal distribution.

use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::LazyLock;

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

/// Φ at every 128th of a unit from −8 to 8. Between those a straight line is within 2·10⁻⁶ of it, which is ample
/// for shading and for integrals, and ten times as fast.
#[derive(Clone, Copy)]
pub struct CdfTable(&'static [f64]);

impl CdfTable {
    pub fn get() -> Self {
        static VALUES: LazyLock<Vec<f64>> =
            LazyLock::new(|| (-1024..=1024).map(|i| cdf(f64::from(i) / 128.0)).collect());
        Self(&VALUES)
    }

    #[inline(always)]
    pub fn at(self, u: f64) -> f64 {
        match 128.0 * (u + 8.0) {
            position @ 0.0..2048.0 => {
                // Of wasm's ways from a float to a whole number, the signed one is by far the fastest.
                let i = position as i32 as usize;
                self.0[i] + (position - position.floor()) * (self.0[i + 1] - self.0[i])
            }
            2048.0.. => 1.0,
            _ => 0.0,
        }
    }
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

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;

    #[test]
    fn the_table_keeps_its_bound() {
        let sweep = (-10_000..=10_000).map(|i| f64::from(i) / 1000.0);
        for u in sweep.chain([f64::NEG_INFINITY, f64::INFINITY]) {
            assert!((CdfTable::get().at(u) - cdf(u)).abs() < 2e-6, "at {u}");
        }
    }
}
