//! Weighs some predictors so that their mixture does best on held-out rows.

use crate::math::statistics::{argmax, softmax};

/// The weights w that maximise Σₙ rₙ ln Σᵢ wᵢ pᵢₙ, by EM. `log_p[i][n]` is ln pᵢₙ, and r is `rows`.
///
/// Those that get less than `least` are left with none.
pub fn weights(log_p: &[Vec<f64>], rows: &[f64], least: f64) -> Vec<f64> {
    let count = log_p.len();
    // Only the ratios within a row matter.
    let of_row = |n: usize| softmax(&log_p.iter().map(|log_p| log_p[n]).collect::<Vec<f64>>());
    let p: Vec<f64> = (0..rows.len()).flat_map(of_row).collect();
    let mut w = vec![1.0; count];
    for round in 0..80 {
        let mut shares = vec![0.0; count];
        for (p, row) in p.chunks(count).zip(rows) {
            let scale = row / crate::math::statistics::dot(p, &w).max(f64::MIN_POSITIVE);
            for i in 0..count {
                shares[i] += scale * w[i] * p[i];
            }
        }
        // The last rounds share out what the dropped ones held.
        let floor = if round >= 70 {
            (least * shares.iter().sum::<f64>()).min(shares[argmax(&shares)])
        } else {
            0.0
        };
        let total: f64 = shares.iter().filter(|&&share| share >= floor).sum();
        w = shares.iter().map(|&share| if share >= floor { share / total } else { 0.0 }).collect();
    }
    w
}
