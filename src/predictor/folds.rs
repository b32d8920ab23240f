//! Honest folds: no network is scored on a row that it has seen, or on a copy of one.

use crate::math::random::{Random, Stream};
use crate::math::statistics::order;

/// From this many rows on, a tenth is ample to score on, and three networks are enough to average.
pub const LARGE: usize = 20_000;
/// The rows that are scored, at most.
const MOST_SCORED: usize = 6000;
/// With fewer different rows than this, repeats are simply how the data comes out.
const FEWEST_GROUPS: usize = 20;

/// It has no factor in common with 5 or 10, and so deals the first folds stretches that lie apart.
const STRIDE: usize = 7;
/// The neighbouring rows that are scored together.
const RUN: usize = 32;

pub struct Folds {
    pub count: usize,
    /// Only the first of them are held out in turn.
    pub used: usize,
    pub of_row: Vec<usize>,
    /// For each row, the first row that it is a copy of, or itself.
    pub original: Vec<usize>,
    /// For each fold that is used, the rows that it is scored on.
    pub scored: Vec<Vec<usize>>,
}

pub fn assign(columns: &[Vec<f64>], t: &[f64], is_forecast: bool, seed: u64) -> Folds {
    let n = t.len();
    let (count, used) = if n >= LARGE { (10, 3) } else { (5, 5) };
    let original = originals(columns, t);
    let firsts: Vec<usize> = (0..n).filter(|&row| original[row] == row).collect();
    let mut random = Random::new(seed, Stream::Split);
    // A forecast is judged on stretches that it has not seen: the last first, then some spread before it.
    let key = |&row: &usize| if is_forecast { -(row as f64) } else { random.uniform(0.0, 1.0) };
    let mut of_row = vec![0; n];
    for (rank, i) in order(&firsts.iter().map(key).collect::<Vec<f64>>()).into_iter().enumerate() {
        let block = (rank as u64 * count as u64 / firsts.len() as u64) as usize;
        of_row[firsts[i]] = block * STRIDE % count;
    }
    of_row = original.iter().map(|&first| of_row[first]).collect();
    // Runs of rows are scored, so that neighbours can be compared.
    let stride = (n * used / count).div_ceil(MOST_SCORED);
    let scored = |fold| {
        (0..n).filter(|&row| of_row[row] == fold && (row / RUN).is_multiple_of(stride)).collect()
    };
    Folds { count, used, scored: (0..used).map(scored).collect(), of_row, original }
}

/// Identical rows are copies, unless their inputs also occur with another target. Then they are
/// separate draws that came out the same, as counts and categories do.
fn originals(columns: &[Vec<f64>], t: &[f64]) -> Vec<usize> {
    let hash = |row: usize| columns.iter().fold(1, |hash, column| mix(mix(hash, column[row]), 1.0));
    let hashes: Vec<u64> = (0..t.len()).map(hash).collect();
    let mut by_hash: Vec<usize> = (0..t.len()).collect();
    by_hash.sort_by_key(|&row| hashes[row]);
    let mut original: Vec<usize> = (0..t.len()).collect();
    for rows in by_hash.chunk_by(|&a, &b| hashes[a] == hashes[b]) {
        if rows.iter().all(|&row| t[row] == t[rows[0]]) {
            rows.iter().for_each(|&row| original[row] = rows[0]);
        }
    }
    let groups = (0..t.len()).filter(|&row| original[row] == row).count();
    if groups < FEWEST_GROUPS { (0..t.len()).collect() } else { original }
}

/// Stirs a value into a hash.
pub fn mix(hash: u64, value: f64) -> u64 {
    (hash.rotate_left(23) ^ value.to_bits()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}
