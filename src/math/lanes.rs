//! Four `f32`s at a time, with the exp, ln and tanh that training needs.
//!
//! Each function is as short as an error of a few parts in a million allows, which is far below the
//! noise of a mini-batch. Predictions do not use them: they are in `f64`.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};

use wide::{bytemuck, f32x4, i32x4};

/// c₀ + c₁x + c₂x² + …, by Horner's rule.
macro_rules! polynomial {
    ($x:expr, [$c:expr]) => { splat($c) };
    ($x:expr, [$c:expr, $($rest:expr),+]) => { polynomial!($x, [$($rest),+]) * $x + splat($c) };
}

/// One SIMD register.
pub type Lanes = f32x4;
/// The numbers in a register.
pub const LANES: usize = 4;

/// Whether [`Lanes`] is real SIMD. Without the target feature, wasm silently gets scalar code.
#[cfg(test)]
const HAS_SIMD: bool = cfg!(any(not(target_arch = "wasm32"), target_feature = "simd128"));

#[inline(always)]
pub fn splat(value: f32) -> Lanes {
    // `Lanes::splat` would stay a function call in a build for size.
    bytemuck::cast([value, value, value, value])
}

/// The same memory, as plain numbers.
#[inline(always)]
pub fn scalars(lanes: &[Lanes]) -> &[f32] {
    bytemuck::cast_slice(lanes)
}

/// The same memory, as plain numbers.
#[inline(always)]
pub fn scalars_mut(lanes: &mut [Lanes]) -> &mut [f32] {
    bytemuck::cast_slice_mut(lanes)
}

#[inline(always)]
pub fn sum(lanes: Lanes) -> f32 {
    let [a, b, c, d] = lanes.to_array();
    (a + b) + (c + d)
}

/// Lane k of the result is the sum of all lanes of `rows[k]`: four sums for the price of two.
#[inline(always)]
pub fn sum_each(rows: [Lanes; LANES]) -> Lanes {
    let [a, b, c, d] = Lanes::transpose(rows);
    (a + b) + (c + d)
}

/// eˣ for |x| ≤ 80, within 1e-5 relative error. The caller keeps x in that range.
///
/// eˣ = 2ⁿ · 2ᶠ, where n is x·log₂e rounded. 2ᶠ is a minimax polynomial on [−½, ½], and multiplying
/// by 2ⁿ is adding n to a float's exponent bits.
#[inline(always)]
pub fn exp(x: Lanes) -> Lanes {
    // Adding 1.5·2²³ pushes the fraction out of the float, and leaves n in its lowest bits.
    let rounder = splat(12_582_912.0);
    let y = x * splat(LOG2_E);
    let shifted = y + rounder;
    let f = y - (shifted - rounder);
    let two_to_f = polynomial!(f, [1.0, 0.693_124_2, 0.240_240_99, 0.055_906_47, 0.009_582_87]);
    from_bits(to_bits(two_to_f) + (to_bits(shifted) << 23))
}

/// ln x for normal positive x, within 2e-6 + 2e-7·|ln x|.
///
/// x = 2ⁿ · m with m in [√½, √2), and ln m = 2 atanh s = 2(s + s³/3 + s⁵/5 + …), s = (m − 1)/(m + 1).
#[inline(always)]
pub fn ln(x: Lanes) -> Lanes {
    let n: i32x4 = (to_bits(x) - to_bits(splat(FRAC_1_SQRT_2))) >> 23;
    let m = from_bits(to_bits(x) - (n << 23));
    let s = (m - Lanes::ONE) / (m + Lanes::ONE);
    n.round_float() * splat(LN_2) + s * polynomial!(s * s, [2.0, 2.0 / 3.0, 2.0 / 5.0])
}

/// tanh x within 2e-6, as a minimax ratio of polynomials on [−7, 7]. Beyond that tanh is ±1.
#[inline(always)]
pub fn tanh(x: Lanes) -> Lanes {
    let x = x.fast_max(splat(-7.0)).fast_min(splat(7.0));
    let square = x * x;
    x * polynomial!(square, [1.0, 0.123_216_94, 2.292_664_3e-3, 3.993_691e-6])
        / polynomial!(square, [1.0, 0.456_543_56, 2.114_983_2e-2, 1.439_355_5e-4])
}

#[inline(always)]
fn to_bits(x: Lanes) -> i32x4 {
    bytemuck::cast(x)
}

#[inline(always)]
fn from_bits(bits: i32x4) -> Lanes {
    bytemuck::cast(bits)
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;

    fn sweep(from: f64, to: f64) -> impl Iterator<Item = f32> {
        (0..=200_000).map(move |i| (from + (to - from) * f64::from(i) / 200_000.0) as f32)
    }

    fn at(f: fn(Lanes) -> Lanes, x: f32) -> f64 {
        f64::from(f(splat(x)).to_array()[2])
    }

    #[test]
    fn the_build_has_simd() {
        assert!(std::hint::black_box(HAS_SIMD), "RUSTFLAGS has dropped +simd128");
    }

    #[test]
    fn exp_keeps_its_bound() {
        for x in sweep(-80.0, 80.0) {
            assert!((at(exp, x) / f64::from(x).exp() - 1.0).abs() < 1e-5, "at {x}");
        }
    }

    #[test]
    fn ln_keeps_its_bound() {
        for x in sweep(-80.0, 80.0).map(f32::exp).chain(sweep(0.5, 2.0)) {
            let exact = f64::from(x).ln();
            assert!((at(ln, x) - exact).abs() < 2e-6 + 2e-7 * exact.abs(), "at {x}");
        }
    }

    #[test]
    fn tanh_keeps_its_bound() {
        for x in sweep(-12.0, 12.0).chain([1e30, -1e30, f32::INFINITY]) {
            assert!((at(tanh, x) - f64::from(x).tanh()).abs() < 2e-6, "at {x}");
        }
    }
}
