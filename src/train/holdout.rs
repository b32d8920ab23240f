//! Which points are held out of training, and how many.

use crate::math::random::{Random, Stream};
use crate::math::statistics::spread;
use crate::model::options::ResolvedOptions;

/// The share of n points that a lone run holds out. A small data set is easily memorised, and
/// held-out points stop that in time.
pub fn default_share(n: usize) -> f64 {
    if (10..500).contains(&n) { 0.15 } else { 0.0 }
}

/// The share of a user's own n points that a figure holds out, since it has no fresh ones to measure on.
#[cfg(feature = "web")]
pub fn figure_share(n: usize) -> f64 {
    if n < 20 { 0.0 } else { (5000.0 / n as f64).min(0.15) }
}

/// How settings are compared on held-out points.
#[derive(Clone, Copy)]
pub struct Trials {
    /// How many times the points are split anew.
    pub splits: u64,
    /// The share that each split holds out.
    pub share: f64,
}

impl Trials {
    /// A fifth of a small data set says little, so it is split several times over.
    pub fn of(n: usize) -> Self {
        let splits = match n {
            ..=200 => 5,
            201..=500 => 3,
            501..=1500 => 2,
            _ => 1,
        };
        Self { splits, share: (2000.0 / n as f64).min(0.2) }
    }
}

/// How many of n points are held out. At least one always stays to train on.
pub fn count(n: usize, share: f64) -> usize {
    let at_least = usize::from(share > 0.0);
    ((n as f64 * share).round() as usize).max(at_least).min(n.saturating_sub(1))
}

/// For each of n points in turn, whether it is held out. Every such subset is equally likely.
pub fn flags(n: usize, options: &ResolvedOptions) -> impl Iterator<Item = bool> + use<> {
    let mut random = Random::new(options.seed, Stream::Split);
    let mut wanted = count(n, options.validation);
    (0..n).map(move |seen| {
        let is_held_out = random.below(n - seen) < wanted;
        wanted -= usize::from(is_held_out);
        is_held_out
    })
}

/// At most `most` positions, evenly spread among the points that are held out, or among those that are not.
pub fn sample(n: usize, options: &ResolvedOptions, held_out: bool, most: usize) -> Vec<usize> {
    let held = count(n, options.validation);
    let mut ranks = spread(if held_out { held } else { n - held }, most).into_iter().peekable();
    let side = flags(n, options).enumerate().filter(|&(_, flag)| flag == held_out);
    side.enumerate().filter_map(|(rank, (n, _))| ranks.next_if_eq(&rank).map(|_| n)).collect()
}
