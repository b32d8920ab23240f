//! Whether a fit has missed something that its inputs could have told it.
//!
//! Under a right model, each target's place in its prediction, F(t | x), is uniform on [0, 1] at every
//! x. A missed wave makes the places rise and fall along an input, and a missed branch makes them clump.

use crate::data::Data;
use crate::math::random::{Random, Stream};
use crate::math::statistics::{order, sorted};
use crate::notice::Finding;

/// A better fit could gain about this many nats a point, or more.
const CLEAR_GAIN: f64 = 0.2;
/// The grids that are laid over an input's ranks and the places, as (columns, rows).
const GRIDS: [(usize, usize); 4] = [(1, 16), (8, 8), (24, 6), (64, 3)];

/// `places[k][n]` is the place of target k at point n.
pub fn find(sample: &Data, places: &[Vec<f64>]) -> Option<Finding> {
    // A repeated point is no more evidence, and points with equal inputs must not keep the file's order.
    let sums: Vec<f64> =
        (0..sample.points()).map(|n| places.iter().map(|places| places[n]).sum()).collect();
    let mut rows = order(&sums);
    rows.dedup_by_key(|n| sums[*n]);
    let mut random = Random::new(0, Stream::Split);
    (1..rows.len()).for_each(|i| rows.swap(i, random.below(i + 1)));
    // Targets with few values clump under any model.
    let is_smooth = |k: usize| {
        2 * sorted(rows.iter().map(|&n| sample.t[[n, k]]).collect()).chunk_by(|a, b| a == b).count()
            > rows.len()
    };
    let smooth: Vec<&Vec<f64>> =
        (0..places.len()).filter(|&k| is_smooth(k)).map(|k| &places[k]).collect();

    let mut best = (CLEAR_GAIN, None);
    for (j, input) in sample.x.columns().into_iter().enumerate() {
        let ranked = order(&rows.iter().map(|&n| input[n]).collect::<Vec<f64>>());
        for places in &smooth {
            let along: Vec<f64> = ranked.iter().map(|&i| places[rows[i]]).collect();
            let gain = GRIDS.map(|grid| gain(&along, grid)).into_iter().fold(0.0, f64::max);
            best = if gain > best.0 { (gain, Some(j)) } else { best };
        }
    }
    best.1.map(|j| Finding::Underfit { column: sample.x_names[j].clone() })
}

/// The log-likelihood a point that a histogram on this grid gains over the uniform, less all that
/// chance could give. By Wilks's theorem, twice the total gain by chance is χ².
fn gain(places: &[f64], (columns, rows): (usize, usize)) -> f64 {
    let (n, freedom) = (places.len(), (columns * (rows - 1)) as f64);
    let mut counts = vec![0.0; columns * rows];
    for (rank, place) in places.iter().enumerate() {
        counts[rank * columns / n * rows + ((place * rows as f64) as usize).min(rows - 1)] += 1.0;
    }
    let even = n as f64 / counts.len() as f64;
    let total: f64 =
        counts.iter().filter(|&&count| count > 0.0).map(|count| count * (count / even).ln()).sum();
    if even < 3.0 {
        0.0
    } else {
        (total - 0.5 * (freedom + 3.0 * (2.0 * freedom).sqrt())) / n as f64
    }
}
