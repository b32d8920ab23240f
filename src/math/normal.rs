//! The standard normal distribution.

use std::f64::consts::FRAC_1_SQRT_2;
use std::sync::LazyLock;

/// ln √(2π), the normalising constant of one dimension.
pub const LN_SQRT_TAU: f64 = 0.918_938_533_204_672_7;

/// Not far beyond this many SDs, Φ rounds to 0.
const FAR: f64 = 30.0;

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
    } else if b > -FAR {
        (cdf(b) - cdf(a)).ln()
    } else {
        // Far out, Φ(u) ≈ φ(u) / |u|.
        -0.5 * b * b - LN_SQRT_TAU - (-b).ln() + (1.0 - (0.5 * (b - a) * (b + a)).exp()).ln()
    }
}

/// The u with Φ(u) = p. A rational guess (Abramowitz and Stegun, 26.2.23) is good to 3 digits, and one step of
/// Halley's method makes that 9.
pub fn quantile(p: f64) -> f64 {
    let tail = p.min(1.0 - p).max(f64::MIN_POSITIVE);
    let s = (-2.0 * tail.ln()).sqrt();
    let guess = (2.515517 + s * (0.802853 + s * 0.010328))
        / (1.0 + s * (1.432788 + s * (0.189269 + s * 0.001308)))
        - s;
    let newton = (cdf(guess) - tail) / pdf(guess);
    (guess - newton / (1.0 + 0.5 * guess * newton)).copysign(p - 0.5)
}

/// The same for a standard normal variable that is cut to lie from a to b.
pub fn quantile_between(a: f64, b: f64, p: f64) -> f64 {
    if a > -b {
        return -quantile_between(-b, -a, 1.0 - p);
    }
    let between = |low: f64, high: f64| low + p * (high - low);
    let u = if b > -FAR {
        quantile(between(cdf(a), cdf(b)))
    } else {
        // Far out, the density falls away from b as e^(−b (u − b)).
        b - between((b * (b - a)).exp(), 1.0).ln() / b
    };
    u.max(a).min(b)
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;

    #[test]
    fn quantiles_undo_the_cdf_also_within_a_far_stretch() {
        for u in [-29.0, -6.0, -1.0, 0.0, 0.3, 4.0] {
            assert!((quantile(cdf(u)) - u).abs() < 1e-7, "at {u}");
        }
        for (a, b) in [(-1.0, 2.0), (3.0, f64::INFINITY), (-50.0, -40.0), (100.0, 100.01)] {
            let share = (log_mass(a, quantile_between(a, b, 0.3)) - log_mass(a, b)).exp();
            assert!((share - 0.3).abs() < 1e-3, "{share} from {a} to {b}");
        }
    }

    #[test]
    fn the_table_keeps_its_bound() {
        let sweep = (-10_000..=10_000).map(|i| f64::from(i) / 1000.0);
        for u in sweep.chain([f64::NEG_INFINITY, f64::INFINITY]) {
            assert!((CdfTable::get().at(u) - cdf(u)).abs() < 2e-6, "at {u}");
        }
    }
}
