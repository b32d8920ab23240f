//! The straight line to beat: least squares on the same features, with one Gaussian for its errors.

use ndarray::{Array1, Array2};

use super::prediction::Prediction;
use super::problem::{Problem, width};
use super::target::{Link, Target};
use crate::math::statistics::{dot, mean_and_sd, spread};
use crate::math::triangular::{cholesky, solve_transposed};
use crate::mixture::Marginal;

/// A line is pinned down long before this many rows.
const MOST_ROWS: usize = 20_000;

/// The weighted sums of products of (features, 1, standardised t), for each fold.
pub struct Baseline<'a> {
    problem: &'a Problem,
    sums: Vec<Array2<f64>>,
    rows: usize,
    center: f64,
    scale: f64,
}

impl<'a> Baseline<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        let (size, (center, scale)) =
            (width(&problem.inputs, false) + 2, mean_and_sd(problem.t[..].into()));
        let (rows, scale) = (spread(problem.rows(), MOST_ROWS), scale.max(1e-300));
        let mut sums = vec![vec![0.0; size * size]; problem.folds.count];
        for &n in &rows {
            let mut v = terms(problem, n);
            v.push((problem.t[n] - center) / scale);
            // Most features are indicators that are 0.
            for (j, row) in sums[problem.folds.of_row[n]]
                .chunks_mut(size)
                .enumerate()
                .filter(|&(j, _)| v[j] != 0.0)
            {
                let factor = problem.weights[n] * v[j];
                for k in 0..=j {
                    row[k] += factor * v[k];
                }
            }
        }
        let sums = sums.into_iter().map(|sums| crate::data::matrix(sums, size)).collect();
        Self { problem, sums, rows: rows.len(), center, scale }
    }

    /// Fits the line without one fold, and gives its prediction for any row.
    pub fn without(&self, fold: usize) -> impl Fn(usize) -> Prediction {
        let mut sums = Array2::zeros(self.sums[0].dim());
        (self.sums.iter().enumerate().filter(|&(other, _)| other != fold))
            .for_each(|(_, part)| sums += part);
        let d = sums.nrows() - 1;
        let (total, rows) = (
            sums[[d - 1, d - 1]].max(1e-300),
            self.rows as f64 * (1.0 - 1.0 / self.sums.len() as f64),
        );
        // A little ridge settles features that repeat each other, as a category's indicators and the 1 do.
        sums += &Array2::from_diag(&Array1::from_elem(d + 1, 1e-7 * total));
        let factor = cholesky(sums.view()).expect("the ridge keeps it positive definite");
        // The factor's last row is L⁻¹Xᵀt, and ends in the length of the residuals.
        let mut slopes = factor.row(d).to_vec()[..d].to_vec();
        solve_transposed(factor.view(), &mut slopes);
        let freedom = (rows - d as f64).max(0.1 * rows) / rows;
        let sigma = self.scale * factor[[d, d]] / (total * freedom).sqrt();
        let target = Target { support: self.problem.support, link: Link::Identity };
        move |n| {
            let mu = self.center + self.scale * dot(&slopes, &terms(self.problem, n));
            Prediction::new(Marginal::new([(1.0, mu, sigma)].into_iter()), target)
        }
    }
}

fn terms(problem: &Problem, n: usize) -> Vec<f64> {
    let mut terms = Vec::new();
    problem.encode(&problem.row(n), problem.folds.of_row[n], false, &mut terms);
    terms.push(1.0);
    terms
}
