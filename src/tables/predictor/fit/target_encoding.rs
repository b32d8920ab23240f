//! Target encoding: a category with too many levels for indicators gets one number for each level's targets.
//!
//! That number is made of targets. It must therefore leave out the row's own fold, and the fold that
//! is held out. Otherwise a network could work those targets out from it.
//!
//! So a network learns from numbers that rest on fewer rows than the ones it is later given. Only the posterior
//! mean of a level's effect means the same however many rows it rests on. Shrunk by any other amount, the levels
//! would be predicted too far apart or too close, and the means of a skewed target would not add up.

use crate::math::normal;
use crate::math::statistics::{share_between, sorted};
use crate::train::search::folds::Folds;

/// The share of the variance that lies between the levels is held to this range, to keep the prior proper.
const SHARE_BETWEEN: [f64; 2] = [0.01, 0.99];

pub struct TargetEncoding {
    /// For each level and each fold, the weighted sum of its targets' normal scores, and the sum of the weights.
    sums: Vec<Vec<[f64; 2]>>,
    /// σ²(within levels) / σ²(between them): the prior is worth this many rows in the middle.
    prior_rows: f64,
}

impl TargetEncoding {
    /// `column` holds each row's level, of which there are `levels`.
    pub fn new(column: &[f64], levels: usize, t: &[f64], weights: &[f64], folds: &Folds) -> Self {
        let (ranked, rows) = (sorted(t.to_vec()), t.len() as f64);
        // Φ⁻¹ of the rank, which is the same for equal targets.
        let normal_score = |&t: &f64| {
            let ranks = ranked.partition_point(|&s| s < t) + ranked.partition_point(|&s| s <= t);
            normal::quantile(ranks as f64 / (2.0 * rows))
        };
        let scores: Vec<f64> = t.iter().map(normal_score).collect();
        let (middle, mean_weight) =
            (scores.iter().sum::<f64>() / rows, weights.iter().sum::<f64>() / rows);
        let (mut sums, mut by_level) =
            (vec![vec![[0.0; 2]; folds.count]; levels], vec![Vec::new(); levels]);
        for n in (0..t.len()).filter(|&n| !column[n].is_nan()) {
            let [sum, count] = &mut sums[column[n] as usize][folds.of_row[n]];
            *sum += (scores[n] - middle) * weights[n] / mean_weight;
            *count += weights[n] / mean_weight;
            by_level[column[n] as usize].push(scores[n]);
        }
        by_level.retain(|scores| !scores.is_empty());
        // It is NaN if no level has two rows.
        let share = Some(share_between(&by_level)).filter(|share| !share.is_nan()).unwrap_or(0.0);
        let share = share.clamp(SHARE_BETWEEN[0], SHARE_BETWEEN[1]);
        Self { sums, prior_rows: (1.0 - share) / share }
    }

    /// The posterior mean of a level's score, without some folds.
    pub fn of(&self, level: usize, without: &[usize]) -> f64 {
        let kept = self.sums[level].iter().enumerate().filter(|(fold, _)| !without.contains(fold));
        let (sum, count) = kept.fold((0.0, self.prior_rows), |(sum, count), (_, part)| {
            (sum + part[0], count + part[1])
        });
        sum / count
    }
}
