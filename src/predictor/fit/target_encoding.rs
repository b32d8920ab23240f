//! Target encoding: a category with too many levels for indicators gets the mean rank of each level's targets.
//!
//! That number is made of targets. It must therefore leave out the row's own fold, and the fold that
//! is held out. Otherwise a network could work those targets out from it.

use crate::math::statistics::sorted;
use crate::train::search::folds::Folds;

/// A mean is shrunk toward 0, as if the level had this many more rows in the middle.
const PRIOR_ROWS: f64 = 3.0;

/// For each level and each fold, the weighted sum of its targets' ranks, and the sum of the weights.
pub struct TargetEncoding(Vec<Vec<[f64; 2]>>);

impl TargetEncoding {
    /// `column` holds each row's level, of which there are `levels`.
    pub fn new(column: &[f64], levels: usize, t: &[f64], weights: &[f64], folds: &Folds) -> Self {
        let (ranked, rows) = (sorted(t.to_vec()), t.len() as f64);
        let mean_weight = weights.iter().sum::<f64>() / rows;
        let mut sums = vec![vec![[0.0; 2]; folds.count]; levels];
        for n in (0..t.len()).filter(|&n| !column[n].is_nan()) {
            let below = ranked.partition_point(|&s| s < t[n]);
            // From −1 to 1, and the same for equal targets.
            let rank = (below + ranked.partition_point(|&s| s <= t[n])) as f64 / rows - 1.0;
            let [sum, count] = &mut sums[column[n] as usize][folds.of_row[n]];
            *sum += rank * weights[n] / mean_weight;
            *count += weights[n] / mean_weight;
        }
        Self(sums)
    }

    /// A level's mean rank, without some folds.
    pub fn of(&self, level: usize, without: &[usize]) -> f64 {
        let kept = self.0[level].iter().enumerate().filter(|(fold, _)| !without.contains(fold));
        let (sum, count) = kept
            .fold((0.0, PRIOR_ROWS), |(sum, count), (_, part)| (sum + part[0], count + part[1]));
        sum / count
    }
}
