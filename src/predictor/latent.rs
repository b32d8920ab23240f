//! The target as the networks see it: one z for each row.

use super::target::Target;
use crate::math::random::Random;
use crate::math::statistics::{quantile, sorted};

/// A value further than this many times the width of the middle 90% beyond it is wild.
const FENCE: f64 = 4.0;

/// A target, with where its training values lie on the scale z.
#[derive(Clone, Debug, PartialEq)]
pub struct Latent {
    pub target: Target,
    /// Wild values are drawn in to these, so that they do not set the scale.
    pub fences: [f64; 2],
    /// About one SD of the values.
    pub spread: f64,
    /// Each value that at least a tenth of the rows have, with its share of them.
    common: Vec<(f64, f64)>,
}

impl Latent {
    /// `values` are in rising order.
    pub fn new(target: Target, values: &[f64]) -> Self {
        let [lower, upper] = target.support.bounds();
        let zs = |keep: &dyn Fn(f64) -> bool| {
            sorted(values.iter().filter(|&&t| keep(t)).map(|&t| target.link.z(t)).collect())
        };
        // The first of these that has a width: the middle of the values inside the bounds, or all of them.
        let (inside, all) = (zs(&|t| lower < t && t < upper), zs(&|_| true));
        let middle = (!inside.is_empty()).then(|| [0.05, 0.95].map(|p| quantile(&inside, p)));
        let [low, high] =
            middle.filter(|[low, high]| low < high).unwrap_or([all[0], all[all.len() - 1]]);
        let reach = FENCE * (high - low);
        // A pile on a bound is never wild, however far off it is.
        let edge = |bound: f64| values.contains(&bound).then(|| target.link.z(bound));
        let fences = [
            edge(lower).map_or(low - reach, |z| z.min(low) - reach),
            edge(upper).map_or(high + reach, |z| z.max(high) + reach),
        ];
        let runs = values.chunk_by(|a, b| a == b);
        let shares = runs.map(|run| (run[0], run.len() as f64 / values.len() as f64));
        let common = shares.filter(|&(_, share)| share >= 0.1).collect();
        Self { target, fences, spread: (high - low) / 3.3, common }
    }

    /// A z to train on: t's own, or one drawn evenly from its cell, or from a band just beyond a bound.
    pub fn draw(&self, t: f64, random: &mut Random) -> f64 {
        let Target { support, link } = self.target;
        let z = match self.target.cell(t) {
            _ if support.whole => {
                // A common value gets a component of its own. Fitted to the whole cell, that would spill
                // 4% over the edges, and swamp a rare neighbour. So the commoner, the narrower.
                let share = self.common.iter().find(|(value, _)| *value == t).map_or(0.0, |c| c.1);
                link.z(t + random.uniform(-0.5, 0.5) * (1.0 - 0.8 * share))
            }
            [f64::NEG_INFINITY, edge] => edge - self.spread * random.uniform(0.1, 0.5),
            [edge, f64::INFINITY] => edge + self.spread * random.uniform(0.1, 0.5),
            [z, _] => z,
        };
        z.clamp(self.fences[0], self.fences[1])
    }
}
