//! The one rule for extreme values: Tukey's fences, set far enough out that a long tail stays inside.

use super::statistics::quantile;

/// A fence stands this many times the width of the middle 90% beyond it: 15 SDs out, for a normal column.
const REACH: f64 = 4.0;
/// A value that this share of the rows reach is no outlier, however far it is from the others.
const COMMON: f64 = 0.05;

/// The fences of some sorted values. Each different value counts once, so that neither many zeros nor a
/// code such as −9999 sets the scale. On the side of a long tail, the fence stands further out.
pub fn fences(ranked: &[f64]) -> [f64; 2] {
    let mut distinct = ranked.to_vec();
    distinct.dedup();
    let trimmed = distinct.len().div_ceil(20);
    let Some(&[low, ref between @ .., high]) = distinct.get(trimmed..distinct.len() - trimmed)
    else {
        return [f64::NEG_INFINITY, f64::INFINITY];
    };
    let median = *between.get(between.len() / 2).unwrap_or(&high);
    // A log-normal's steps of 1.6 SDs grow by a fixed ratio, and this allows for two more of them.
    let reach = |step: f64, other: f64| {
        let ratio = if other > 0.0 { step / other } else { 1.0 };
        (REACH * (high - low)).max(step * ratio * (1.0 + ratio))
    };
    [low - reach(median - low, high - median), high + reach(high - median, median - low)]
}

/// The range outside which a value is an outlier: beyond the fences, and rare.
pub fn limits(ranked: &[f64]) -> [f64; 2] {
    let [low, high] = fences(ranked);
    [low.min(quantile(ranked, COMMON)), high.max(quantile(ranked, 1.0 - COMMON))]
}

/// The least range that holds these limits and these values.
pub fn widened(limits: [f64; 2], values: impl Iterator<Item = f64>) -> [f64; 2] {
    values.fold(limits, |[low, high], value| [low.min(value), high.max(value)])
}

/// The sorted values without their outliers.
pub fn inliers(ranked: &[f64]) -> &[f64] {
    let [low, high] = limits(ranked);
    &ranked[ranked.partition_point(|&v| v < low)..ranked.partition_point(|&v| v <= high)]
}

/// How many of the values lie outside these limits, and the one that lies furthest out.
pub fn beyond(values: impl Iterator<Item = f64>, [low, high]: [f64; 2]) -> Option<(usize, f64)> {
    let excess = |value: &f64| (low - value).max(value - high);
    let far: Vec<f64> = values.filter(|value| excess(value) > 0.0).collect();
    Some((far.len(), far.iter().copied().max_by(|a, b| excess(a).total_cmp(&excess(b)))?))
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;
    use crate::math::random::{Random, Stream};
    use crate::math::statistics::sorted;

    #[test]
    fn a_slip_is_an_outlier_and_a_long_tail_or_a_common_value_is_not() {
        for seed in 0..5 {
            let mut random = Random::new(seed, Stream::Example);
            let normal: Vec<f64> = (0..1000).map(|_| random.normal()).collect();
            let count = |value: &dyn Fn(usize) -> f64| {
                1000 - inliers(&sorted((0..1000).map(value).collect())).len()
            };
            assert_eq!(count(&|n| if n == 0 { 50.0 } else { normal[n] }), 1);
            assert_eq!(count(&|n| if n < 2 { 999.0 } else { (n % 5) as f64 }), 2);
            assert_eq!(count(&|n| (2.0 * normal[n]).exp()), 0);
            assert_eq!(count(&|n| if n < 800 { 0.0 } else { normal[n].exp() }), 0);
            assert_eq!(count(&|n| if n < 300 { -9999.0 } else { normal[n] }), 0);
        }
    }
}
