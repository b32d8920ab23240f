//! A straight line through the features, by weighted least squares.
//!
//! It is the baseline to beat. Some networks also start from it, and learn only what it leaves over.

use ndarray::{Array1, Array2};

use super::input::width;
use super::problem::Problem;
use crate::data::matrix;
use crate::math::statistics::{dot, mean_and_sd, spread};
use crate::math::triangular::{cholesky, solve_transposed};

/// A line is pinned down long before this many rows.
const MOST_ROWS: usize = 6000;

/// How steep a slope is expected to be, in SDs of the value for one SD of a feature.
const SLOPE_SD: f64 = 0.5;

/// One slope for each feature but the bumps, and then the intercept.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Line(pub Vec<f64>);

impl Line {
    /// The line through each row's `value`, without one fold, and the SD of its errors.
    pub fn fit(problem: &Problem, fold: usize, mut value: impl FnMut(usize) -> f64) -> (Self, f64) {
        let all = problem.rows_outside(fold);
        let rows: Vec<usize> = spread(all.len(), MOST_ROWS).into_iter().map(|i| all[i]).collect();
        let values: Vec<f64> = rows.iter().map(|&n| value(n)).collect();
        let (center, scale) = mean_and_sd(values[..].into());
        let scale = scale.max(1e-300);

        // The weighted sums of products of (features, 1, standardised value).
        let d = width(&problem.inputs, false) + 1;
        let mut sums = vec![0.0; (d + 1) * (d + 1)];
        for (&n, value) in rows.iter().zip(values) {
            let mut v = Vec::new();
            problem.encode(&problem.row(n), [problem.folds.of_row[n], fold], false, &mut v);
            v.extend([1.0, (value - center) / scale]);
            // Most features are indicators that are 0.
            for (j, row) in sums.chunks_mut(d + 1).enumerate().filter(|&(j, _)| v[j] != 0.0) {
                let factor = problem.weights[n] * v[j];
                row.iter_mut().zip(&v[..=j]).for_each(|(sum, v)| *sum += factor * v);
            }
        }
        let sums = matrix(sums, d + 1);
        let (total, count) = (sums[[d - 1, d - 1]].max(1e-300), rows.len() as f64);
        let freedom = (1.0 - d as f64 / count).max(0.1);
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
        (Self(slopes), scale * variance.sqrt())
    }

    /// Its height at a row of features, which may go on with bumps.
    pub fn at(&self, features: &[f64]) -> f64 {
        let (intercept, slopes) = self.0.split_last().expect("a line has an intercept");
        intercept + dot(slopes, &features[..slopes.len()])
    }
}
