//! Cross-validation folds: no network is scored on a row that it has seen, or on one of the same group.

use crate::math::random::{Random, Stream};
use crate::math::statistics::{order, thinned};

/// From this many rows on, a tenth is ample to score on, and three networks are enough to average.
pub const LARGE: usize = 20_000;
/// The rows that are scored, at most.
const MOST_SCORED: usize = 6000;

/// It has no factor in common with 5 or 10, and so deals the first folds stretches that lie apart.
const STRIDE: usize = 7;
/// The neighbouring rows that are scored together.
const RUN: usize = 32;

pub struct Folds {
    pub count: usize,
    /// Only the first of them are held out in turn.
    pub used: usize,
    pub of_row: Vec<usize>,
    /// The first row of each row's group.
    pub groups: Vec<usize>,
    /// For each fold that is used, the rows that it is scored on.
    pub scored: Vec<Vec<usize>>,
}

impl Folds {
    /// `groups` holds the first row of each row's group.
    pub fn new(groups: &[usize], is_forecast: bool, seed: u64) -> Self {
        let n = groups.len();
        let firsts: Vec<usize> = (0..n).filter(|&row| groups[row] == row).collect();
        let (count, used) = if n >= LARGE && firsts.len() >= 100 { (10, 3) } else { (5, 5) };
        let mut random = Random::new(seed, Stream::Split);
        // A forecast is judged on stretches that it has not seen: the last first, then some spread before it.
        let key = |&row: &usize| if is_forecast { -(row as f64) } else { random.uniform(0.0, 1.0) };
        let mut of_row = vec![0; n];
        for (rank, i) in
            order(&firsts.iter().map(key).collect::<Vec<f64>>()).into_iter().enumerate()
        {
            let block = (rank as u64 * count as u64 / firsts.len() as u64) as usize;
            of_row[firsts[i]] = block * STRIDE % count;
        }
        of_row = groups.iter().map(|&first| of_row[first]).collect();
        // Runs of rows are scored, so that neighbours can be compared.
        let stride = (n * used / count).div_ceil(MOST_SCORED);
        let scored = |fold| {
            let rows = || (0..n).filter(|&row| of_row[row] == fold);
            let in_runs: Vec<usize> =
                rows().filter(|row| (row / RUN).is_multiple_of(stride)).collect();
            if in_runs.is_empty() { rows().take(RUN).collect() } else { in_runs }
        };
        Self {
            count,
            used,
            scored: (0..used).map(scored).collect(),
            of_row,
            groups: groups.to_vec(),
        }
    }

    /// Of each fold's scored rows, keeps only some, unless that would leave it none; and then at most so many.
    pub fn score_only(&mut self, is_kept: &dyn Fn(usize) -> bool, most: usize) {
        for rows in &mut self.scored {
            if rows.iter().any(|&n| is_kept(n)) {
                rows.retain(|&n| is_kept(n));
            }
            *rows = thinned(rows, most);
        }
    }

    /// The rows that are left to train on when this fold is held out.
    pub fn rows_outside(&self, fold: usize) -> Vec<usize> {
        (0..self.of_row.len()).filter(|&n| self.of_row[n] != fold).collect()
    }
}
