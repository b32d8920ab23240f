//! Rows that are copies of each other, as after a join or a bootstrap. If one is held out, all must be.

use std::collections::HashMap;
use std::hash::Hash;

use ndarray::ArrayView1;

use super::Data;
use crate::limits;

/// With fewer different rows than this, and only whole inputs, repeats are simply how the data comes out.
const FEW_LEVELS: usize = 20;

/// For each key, the position of the first that is equal to it. `None` is equal to no other.
pub fn firsts<K: Hash + Eq>(keys: impl Iterator<Item = Option<K>>) -> Vec<usize> {
    let mut seen = HashMap::new();
    keys.enumerate().map(|(n, key)| key.map_or(n, |key| *seen.entry(key).or_insert(n))).collect()
}

/// How many groups there are, given the first row of each row's.
pub fn count(firsts: &[usize]) -> usize {
    firsts.iter().enumerate().filter(|&(n, &first)| n == first).count()
}

/// For each row, the first that it is a copy of, which may be itself.
///
/// Identical rows are copies, unless their inputs also occur with another target. Then they are
/// separate draws that came out the same, as counts and categories do.
pub fn originals(inputs: &[ArrayView1<f64>], targets: &[ArrayView1<f64>]) -> Vec<usize> {
    let rows = targets[0].len();
    let mut alike = vec![0; rows];
    for column in inputs {
        if count(&alike) < rows {
            let key = |(first, value): (usize, &f64)| Some((first, value.to_bits()));
            alike = firsts(alike.into_iter().zip(column).map(key));
        }
    }
    let mut varies = vec![false; rows];
    for (n, &first) in alike.iter().enumerate() {
        varies[first] |= targets.iter().any(|t| t[n] != t[first]);
    }
    let groups: Vec<usize> =
        alike.iter().enumerate().map(|(n, &first)| if varies[first] { n } else { first }).collect();
    let is_measured = || inputs.iter().flatten().any(|x| x.fract().abs() > 0.0);
    match count(&groups) {
        FEW_LEVELS.. => groups,
        limits::FEWEST_GROUPS.. if is_measured() => groups,
        _ => (0..rows).collect(),
    }
}

impl Data {
    /// The [`originals`] of its points.
    pub(crate) fn originals(&self) -> Vec<usize> {
        let [x, t] = [&self.x, &self.t].map(|all| all.columns().into_iter().collect::<Vec<_>>());
        originals(&x, &t)
    }
}
