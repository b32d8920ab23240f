//! Rows that belong together. Each row's group is named by its first row.

use std::collections::HashMap;
use std::hash::Hash;

/// For each key, the position of the first that is equal to it. `None` is equal to no other.
pub fn firsts<K: Hash + Eq>(keys: impl Iterator<Item = Option<K>>) -> Vec<usize> {
    let mut seen = HashMap::new();
    keys.enumerate().map(|(n, key)| key.map_or(n, |key| *seen.entry(key).or_insert(n))).collect()
}

/// How many groups there are, given the first row of each row's.
pub fn count(firsts: &[usize]) -> usize {
    firsts.iter().enumerate().filter(|&(n, &first)| n == first).count()
}

/// For each row, one over the size of its group, so that the group counts as one row.
pub fn shares(firsts: &[usize]) -> Vec<f64> {
    let mut sizes = vec![0.0; firsts.len()];
    firsts.iter().for_each(|&first| sizes[first] += 1.0);
    firsts.iter().map(|&first| 1.0 / sizes[first]).collect()
}
