//! A straight line through the features, by weighted least squares.
//!
//! It is the baseline to beat. Some networks also start from it, and learn only what it leaves over.

use ndarray::{Array1, Array2};

use super::design::Design;
use crate::data::matrix;
use crate::math::statistics::{mean_and_sd, spread};
use crate::math::triangular::{cholesky, solve_transposed};
use crate::predictor::input::{Input, scaled};
use crate::predictor::member::Line;

/// A line is pinned down long before this many rows.
const MOST_ROWS: usize = 6000;

/// How steep a slope is expected to be, in SDs of the value for one SD of a feature.
const SLOPE_SD: f64 = 0.5;

/// The line through each row's `value`, without one fold, and the SD of its errors.
pub fn fit(design: &Design, fold: usize, mut value: impl FnMut(usize) -> f64) -> (Line, f64) {
    let (schema, mut all) = (&design.schema, design.folds.rows_outside(fold));
    // One outlier would tilt it.
    let [low, high] = schema.usual_targets;
    let is_inlier = |&n: &usize| {
        let is_out = |(input, column): (&Input, &Vec<f64>)| {
            input
                .scale()
                .is_some_and(|scale| column[n] < scale.range[0] || column[n] > scale.range[1])
        };
        (low..=high).contains(&schema.t[n])
            && !schema.inputs.iter().zip(&schema.columns).any(is_out)
    };
    if 2 * all.iter().copied().filter(is_inlier).count() > all.len() {
        all.retain(is_inlier);
    }
    let rows: Vec<usize> = spread(all.len(), MOST_ROWS).into_iter().map(|i| all[i]).collect();
    // Squashing would bend it, so a number counts by its straight value, and by its logarithm if it has one.
    let (mut squashed, mut own) = (Vec::new(), 0);
    for input in &schema.inputs {
        squashed.extend(input.scale().filter(|scale| !scale.log).map(|_| own));
        own += input.width();
    }
    let values: Vec<f64> = rows.iter().map(|&n| value(n)).collect();
    let (center, scale) = mean_and_sd(values[..].into());
    let scale = scale.max(1e-300);

    // The weighted sums of products of (features, 1, standardised value).
    let d = own + scaled(&schema.inputs) + 1;
    let mut sums = vec![0.0; (d + 1) * (d + 1)];
    for (&n, value) in rows.iter().zip(values) {
        let mut v = design.encode(&schema.row(n), [design.folds.of_row[n], fold], false);
        squashed.iter().for_each(|&j| v[j] = 0.0);
        v.extend([1.0, (value - center) / scale]);
        // Most features are indicators that are 0.
        for (j, row) in sums.chunks_mut(d + 1).enumerate().filter(|&(j, _)| v[j] != 0.0) {
            let factor = design.schema.weights[n] * v[j];
            row.iter_mut().zip(&v[..=j]).for_each(|(sum, v)| *sum += factor * v);
        }
    }
    let sums = matrix(sums, d + 1);
    let (total, count) = (sums[[d - 1, d - 1]].max(1e-300), rows.len() as f64);
    let freedom = (1.0 - (d - squashed.len()) as f64 / count).max(0.1);
    let factor_with = |ridge: f64| {
        let mut diagonal = Array1::from_elem(d + 1, 1e-9 * total);
        diagonal.iter_mut().take(d - 1).for_each(|entry| *entry += ridge);
        cholesky((&sums + &Array2::from_diag(&diagonal)).view())
            .expect("the ridge keeps it positive definite")
    };
    // Features that nearly repeat each other would get huge slopes, and a new row a wild height. A
    // prior N(0, s²) on each slope is a ridge of σ²/s², which costs a precise line nothing.
    // The factor ends in the length of the residuals.
    let variance = factor_with(0.0)[[d, d]].powi(2) / (total * freedom);
    let factor = factor_with(variance / SLOPE_SD.powi(2) * total / count);
    // The factor's last row is L⁻¹Xᵀt.
    let mut slopes = factor.row(d).to_vec()[..d].to_vec();
    solve_transposed(factor.view(), &mut slopes);
    slopes.iter_mut().for_each(|slope| *slope *= scale);
    slopes[d - 1] += center;
    let straight = slopes.drain(own..d - 1).collect();
    (Line { terms: slopes, straight }, scale * variance.sqrt())
}
