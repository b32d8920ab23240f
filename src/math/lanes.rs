//! Four `f32`s at a time, with the exp, ln and tanh that training needs.
//!
//! Each function is as short as an error of a few parts in a million allows, which is far below the
//! noise of a mini-batch. Predictions do not use them: they are in `f64`.

use std::f32::consts::{FRAC_1_SQRT_2, LN_2, LOG2_E};
use std::hint::black_box;

use wide::{bytemuck, f32x4, i32x4};

/// One SIMD register.
pub type Lanes = f32x4;
/// The numbers in a register.
pub const LANES: usize = 4;

/// See [`exp`].
pub const LOWEST_EXPONENT: f32 = -30.0;

/// The values in `f32`, with zeros to fill the last register.
pub fn to_lanes(values: Vec<f64>) -> Vec<Lanes> {
    let mut lanes = vec![Lanes::ZERO; values.len().div_ceil(LANES)];
    scalars_mut(&mut lanes).iter_mut().zip(values).for_each(|(slot, value)| *slot = value as f32);
    lanes
}

/// Whether [`Lanes`] is real SIMD. Without the target feature, wasm silently gets scalar code.
#[cfg(test)]
const HAS_SIMD: bool = cfg!(any(not(target_arch = "wasm32"), target_feature = "simd128"));

#[inline(always)]
pub fn splat(value: f32) -> Lanes {
    // Built for size, `Lanes::splat` fills its lanes in a loop, and a step takes three times as long.
    Lanes::from_array([value, value, value, value])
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

/// Constants for a loop. Hiding their values makes the browser load each one, where it would otherwise
/// build it anew from its bits on every turn.
macro_rules! constants {
    ($($name:ident = $value:expr),+) => {
        let [$($name),+] = *black_box(const { &[$(Lanes::splat($value)),+] });
    };
}

/// Replaces each x by eˣ, within 1e-5 relative error. Below `LOWEST_EXPONENT` it gives exactly 0, because
/// tiny terms breed subnormal numbers, which are slow. The caller keeps x below 80.
///
/// eˣ = 2ⁿ · 2ᶠ, where n is x·log₂e rounded. 2ᶠ is a minimax polynomial on [−½, ½], and multiplying
/// by 2ⁿ is adding n to a float's exponent bits.
#[inline(never)]
pub fn exp(values: &mut [Lanes]) {
    constants!(log2_e = LOG2_E, rounder = 12_582_912.0, lowest = LOWEST_EXPONENT);
    constants!(c0 = 1.0, c1 = 0.693_124_2, c2 = 0.240_240_99, c3 = 0.055_906_47, c4 = 0.009_582_87);
    for x in values {
        // Adding 1.5·2²³ pushes the fraction out of the float, and leaves n in its lowest bits.
        let y = *x * log2_e;
        let shifted = y + rounder;
        let f = y - (shifted - rounder);
        let two_to_f = (c0 + c1 * f) + (f * f) * (c2 + f * (c3 + f * c4));
        *x = from_bits(to_bits(two_to_f) + (to_bits(shifted) << 23)) & x.simd_ge(lowest);
    }
}

/// Replaces each normal positive x by ln x, within 2e-6 + 2e-7·|ln x|.
///
/// x = 2ⁿ · m with m in [√½, √2), and ln m = 2 atanh s = 2(s + s³/3 + s⁵/5 + …), s = (m − 1)/(m + 1).
#[inline(never)]
pub fn ln(values: &mut [Lanes]) {
    constants!(
        root_half = FRAC_1_SQRT_2,
        ln_2 = LN_2,
        one = 1.0,
        c1 = 2.0,
        c3 = 2.0 / 3.0,
        c5 = 2.0 / 5.0
    );
    for x in values {
        let n: i32x4 = (to_bits(*x) - to_bits(root_half)) >> 23;
        let m = from_bits(to_bits(*x) - (n << 23));
        let s = (m - one) / (m + one);
        *x = n.round_float() * ln_2 + s * (c1 + (s * s) * (c3 + (s * s) * c5));
    }
}

/// Replaces each x by tanh x, within 2e-6: a minimax ratio of polynomials on [−7, 7], and ±1 beyond.
#[inline(never)]
pub fn tanh(values: &mut [Lanes]) {
    constants!(low = -7.0, high = 7.0, one = 1.0);
    constants!(p1 = 0.123_216_94, p2 = 2.292_664_3e-3, p3 = 3.993_691e-6);
    constants!(q1 = 0.456_543_56, q2 = 2.114_983_2e-2, q3 = 1.439_355_5e-4);
    for value in values {
        let x = value.fast_max(low).fast_min(high);
        let y = x * x;
        *value = x * (one + y * (p1 + y * (p2 + y * p3))) / (one + y * (q1 + y * (q2 + y * q3)));
    }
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

    fn at(f: fn(&mut [Lanes]), x: f32) -> f64 {
        let mut values = [splat(x)];
        f(&mut values);
        f64::from(values[0].to_array()[2])
    }

    #[test]
    fn the_build_has_simd() {
        assert!(black_box(HAS_SIMD), "RUSTFLAGS has dropped +simd128");
    }

    #[test]
    fn exp_keeps_its_bound() {
        assert_eq!([-30.01, -1000.0, f32::NEG_INFINITY].map(|x| at(exp, x)), [0.0; 3]);
        for x in sweep(-30.0, 80.0) {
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
