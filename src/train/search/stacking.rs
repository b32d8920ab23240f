//! Weighs some predictors so that their mixture does best on held-out rows.

use crate::math::comparison::capped;
use crate::math::statistics::{argmax, dot, log_sum_exp, softmax};

/// A candidate with less weight is not worth its time in each prediction.
const LEAST_WEIGHT: f64 = 0.03;

/// How likely each of some candidates made each held-out row, as shares of the row's total.
pub struct Likelihoods {
    /// pᵢₙ, row after row.
    p: Vec<f64>,
    candidates: usize,
    /// How much each row counts. They sum to 1.
    rows: Vec<f64>,
}

impl Likelihoods {
    /// `log_p[i][n]` is ln pᵢₙ.
    pub fn new(log_p: &[&[f64]], weights: &[f64]) -> Self {
        // Only the ratios within a row matter.
        let of_row = |n: usize| softmax(&capped_row(log_p, n));
        let total: f64 = weights.iter().sum();
        Self {
            p: (0..weights.len()).flat_map(of_row).collect(),
            candidates: log_p.len(),
            rows: weights.iter().map(|weight| weight / total).collect(),
        }
    }

    /// The weights w that maximise Σₙ ln Σᵢ wᵢ pᵢₙ, by EM. A candidate that gets almost none is left with none.
    pub fn weights(&self) -> Vec<f64> {
        let (w, _) = self.improve(vec![1.0; self.candidates], 30);
        let floor = LEAST_WEIGHT.min(w[argmax(&w)]);
        self.improve(w.into_iter().map(|w| if w < floor { 0.0 } else { w }).collect(), 10).0
    }

    /// The same, less each candidate that adds less than its price in nats a row. The last is judged first.
    pub fn worthwhile(&self, prices: &[f64]) -> Vec<f64> {
        let mut best = self.improve(self.weights(), 1);
        for i in (0..self.candidates).rev() {
            let mut others = best.0.clone();
            if std::mem::take(&mut others[i]) > 0.0 && others.iter().any(|&w| w > 0.0) {
                let without = self.improve(others, 15);
                best = if best.1 - without.1 < prices[i] { without } else { best };
            }
        }
        best.0
    }

    /// Some rounds of EM, in which a weight of 0 stays 0. Also gives the mean log-likelihood.
    ///
    /// Where a rare event is all that tells the candidates apart, plain EM moves a weight by about its rate
    /// in a round. So the step wᵢ gᵢ becomes wᵢ gᵢ^η, and η doubles for as long as that does better.
    fn improve(&self, w: Vec<f64>, rounds: usize) -> (Vec<f64>, f64) {
        let normalised = |w: Vec<f64>| {
            let total: f64 = w.iter().sum();
            w.into_iter().map(|w| w / total).collect::<Vec<f64>>()
        };
        let (mut w, mut eta) = (normalised(w), 1.0);
        let (mut likelihood, mut g) = self.measure(&w);
        for _ in 0..rounds {
            let step = |(w, g): (&f64, &f64)| w * (eta * g.ln()).clamp(-2.0, 2.0).exp();
            let next = normalised(w.iter().zip(&g).map(step).collect());
            match self.measure(&next) {
                (better, slopes) if better >= likelihood => {
                    (w, likelihood, g, eta) = (next, better, slopes, 2.0 * eta)
                }
                _ => eta = (eta / 8.0).max(1.0),
            }
        }
        (w, likelihood)
    }

    /// The mean log-likelihood under w, and its gradient g.
    fn measure(&self, w: &[f64]) -> (f64, Vec<f64>) {
        let (mut likelihood, mut g) = (0.0, vec![0.0; self.candidates]);
        for (p, row) in self.p.chunks_exact(self.candidates).zip(&self.rows) {
            let mixed = dot(p, w);
            likelihood += row * mixed.ln();
            g.iter_mut().zip(p).for_each(|(g, p)| *g += row * p / mixed);
        }
        (likelihood, g)
    }
}

/// ln Σᵢ wᵢ pᵢₙ for each row, from each candidate's log-likelihoods and its weight.
pub fn mixed(parts: &[(Vec<f64>, f64)]) -> Vec<f64> {
    let terms = |n: usize| parts.iter().map(|(log_p, w)| log_p[n] + w.ln()).collect::<Vec<f64>>();
    (0..parts[0].0.len()).map(|n| log_sum_exp(&terms(n))).collect()
}

/// Each candidate's log-likelihood of row n, relative to the best one's, and capped.
fn capped_row(log_p: &[&[f64]], n: usize) -> Vec<f64> {
    let best = log_p.iter().map(|log_p| log_p[n]).fold(f64::MIN, f64::max);
    log_p.iter().map(|log_p| capped(log_p[n] - best, 0.0)).collect()
}
