//! How good a network is on points whose targets are known, for any number of targets.

use serde::Serialize;

use super::network::Network;
use crate::data::Data;
use crate::math::random::{Random, Stream};
use crate::messages::error::Result;

/// Coverage is measured on at most this many points, which gives it to within half a per cent.
const MOST_POINTS: usize = 10_000;
/// The draws that all the points share, and the fewest and the most for one point. With a multiple of 10 less
/// one, a right model's point has exactly a 50% and a 90% chance of being counted in.
const DRAWS: usize = 500_000;
const DRAWS_FOR_A_POINT: [usize; 2] = [50, 20_000];

/// The means over some points.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ModelScore {
    /// ln p(t | x), in the data's own units. Higher is better.
    pub log_likelihood: f64,
    /// The share of points within the smallest region, of all the targets together, that holds 50%.
    pub coverage50: f64,
    /// The same for 90%.
    pub coverage90: f64,
}

impl Network {
    pub fn score(&self, data: &Data) -> Result<ModelScore> {
        let [coverage50, coverage90] = self.coverage(&data.thinned(MOST_POINTS), DRAWS)?;
        Ok(ModelScore { log_likelihood: -self.nll(data)?, coverage50, coverage90 })
    }

    /// A point lies in the highest-density region of probability p if under p of the model's own draws are
    /// denser than it is (Hyndman 1996).
    pub fn coverage(&self, data: &Data, budget: usize) -> Result<[f64; 2]> {
        let [fewest, most] = DRAWS_FOR_A_POINT;
        let ranks = (budget / data.points()).clamp(fewest, most) / 10 * 10;
        let (mut random, mut inside) = (Random::new(0, Stream::Samples), [0_u32; 2]);
        self.for_each_prediction(data.x(), &mut |n, mixture| {
            let t = data.t.row(n).to_vec();
            let own = if mixture.allows(&t) { mixture.log_height(&t) } else { f64::NEG_INFINITY };
            let draws = mixture.draw(ranks - 1, 1.0, &mut random);
            let denser =
                draws.outer_iter().filter(|t| mixture.log_height(&t.to_vec()) > own).count();
            inside[0] += u32::from(2 * denser < ranks);
            inside[1] += u32::from(10 * denser < 9 * ranks);
        })?;
        Ok(inside.map(|count| f64::from(count) / data.points() as f64))
    }
}
