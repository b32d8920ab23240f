//! Which points are held out of training, and how many.

use crate::data::{Data, groups};
use crate::math::random::{Random, Stream};
use crate::math::statistics::evenly_spaced;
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

/// How many of n points are held out. At least one always stays to train on.
pub fn count(n: usize, share: f64) -> usize {
    let at_least = usize::from(share > 0.0);
    ((n as f64 * share).round() as usize).max(at_least).min(n.saturating_sub(1))
}

/// For each point, whether it is held out. Every such subset is equally likely, but a copy goes with its original.
pub fn flags(data: &Data, options: &ResolvedOptions) -> Vec<bool> {
    flags_of(data, options.validation, options.seed)
}

/// The points that a race trains on, and those that it sets aside to score its methods, if it can spare any.
#[cfg(feature = "web")]
pub fn split_for_test(data: &Data) -> Option<[Data; 2]> {
    let flags = flags_of(data, figure_share(data.points()), 0);
    let side = |is_test| (0..flags.len()).filter(|&n| flags[n] == is_test).collect::<Vec<usize>>();
    flags.contains(&true).then(|| [false, true].map(|is_test| data.subset(&side(is_test))))
}

pub fn flags_of(data: &Data, share: f64, seed: u64) -> Vec<bool> {
    let mut flags = vec![false; data.points()];
    if share == 0.0 {
        return flags;
    }
    let (originals, mut random) = (data.originals(), Random::new(seed, Stream::Split));
    let mut left = groups::count(&originals);
    let mut wanted = count(left, share);
    for (n, original) in originals.into_iter().enumerate() {
        flags[n] = if original == n { random.below(left) < wanted } else { flags[original] };
        if original == n {
            (left, wanted) = (left - 1, wanted - usize::from(flags[n]));
        }
    }
    flags
}

/// At most `most` positions, evenly spread among the points that are held out, or among those that are not.
pub fn sample(data: &Data, options: &ResolvedOptions, held_out: bool, most: usize) -> Vec<usize> {
    let flags = flags(data, options);
    let side = || (0..flags.len()).filter(|&n| flags[n] == held_out);
    let mut ranks = evenly_spaced(side().count(), most).into_iter().peekable();
    side().enumerate().filter_map(|(rank, n)| ranks.next_if_eq(&rank).map(|_| n)).collect()
}
