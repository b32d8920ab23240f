//! What both arms ask of a method: poses for one target, and how far its hands end from the held-out targets.

use ndarray::Array2;

use crate::data::Data;
use crate::figures::inputs::budget::Budget;
use crate::figures::inputs::fit::Fit;
use crate::figures::parts::entrant::{Entrant, Lineup, Standing};
use crate::figures::parts::tally::{Measure, Tally};
use crate::figures::plot::frame::Point;
use crate::math::random::{Random, Stream};
use crate::math::statistics::{distance, quantile, sorted};
use crate::messages::error::Result;

/// The held-out targets that each method is judged on.
const JUDGED: usize = 600;

/// Where the hand is in a pose of two or of five angles.
pub type Hand = dyn Fn(&[f64]) -> Point;

/// Each method's median miss: the distance from a held-out target to the hand of one sampled pose.
pub fn misses(
    tally: &mut Tally,
    fit: &Fit,
    lineup: &Lineup,
    hand: &Hand,
    budget: &Budget,
) -> Result<Vec<Standing>> {
    let Some(held_out) = &fit.data.fresh else { return Ok(Vec::new()) };
    let points = &held_out.thinned(JUDGED);
    let score = &|entrant: Entrant, data: &Data, random: &mut Random| {
        let poses = entrant.samples(&data.x, 1.0, random)?;
        let miss = |(n, pose)| distance(hand(pose), [data.x[[n, 0]], data.x[[n, 1]]]);
        Ok(poses.chunks(data.t.ncols()).enumerate().map(miss).collect())
    };
    tally.advance(fit, lineup, &Measure { points, paths: 1, score }, budget)?;
    let standing = |(i, &(method, _)): (usize, &(_, String))| {
        let value = quantile(&sorted(tally.scores(i)?.to_vec()), 0.5);
        Some(Standing { method, value, passes: lineup.entrant(fit, method)?.passes() })
    };
    Ok(lineup.methods.iter().enumerate().filter_map(standing).collect())
}

/// So many poses for one target. The noise is the same for every target, so they follow it smoothly.
pub fn poses(entrant: Entrant, target: Point, count: usize) -> Result<Vec<f64>> {
    let x = Array2::from_shape_fn((count, 2), |(_, k)| target[k]);
    entrant.samples(&x, 1.0, &mut Random::new(1, Stream::Samples))
}
