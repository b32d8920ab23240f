//! The target as the networks see it: one z for each row.

use crate::data::scale::MIDDLE_WIDTH;
use crate::math::outliers;
use crate::math::random::Random;
use crate::math::statistics::{quantile, sorted};
use crate::tables::predictor::prediction::target::Target;
use crate::tables::predictor::schema::MANY_STEPS;

/// A value that this share of the rows have gets a component of its own.
const COMMON: f64 = 0.1;
/// A point mass within the bounds is spread over this share of its cell, so that a Gaussian on it hardly spills.
const MIDDLE_OF_CELL: f64 = 0.5;
/// Noise of this many SDs keeps an exact formula from being fitted to its rounding errors.
const DITHER: f64 = 1e-7;
/// A point mass is spread over this band beyond its bound, in SDs. A Gaussian on it is then 4σ from the bound.
const BAND: [f64; 2] = [0.2, 0.5];

/// A target, with where its training values lie on the scale z.
#[derive(Clone, Debug, PartialEq)]
pub struct Latent {
    pub target: Target,
    /// Outliers are clamped to these, so that they do not set the scale.
    fences: [f64; 2],
    /// About one SD of the values.
    spread: f64,
    /// Each value that is common, with its share of them.
    common: Vec<(f64, f64)>,
}

impl Latent {
    /// `values` are in rising order. Those that are `explained` are no outliers.
    pub fn new(target: Target, values: &[f64], explained: &[f64]) -> Self {
        let [lower, upper] = target.support.bounds();
        let zs = |keep: &dyn Fn(f64) -> bool| {
            sorted(values.iter().filter(|&&t| keep(t)).map(|&t| target.z(t)).collect())
        };
        // The first of these that has a width: the middle of the values inside the bounds, or all of them.
        let is_spread =
            |t| lower < t && t < upper && target.point_mass.is_none_or(|mass| mass.value != t);
        let (inside, all) = (zs(&is_spread), zs(&|_| true));
        let middle = (!inside.is_empty()).then(|| [0.05, 0.95].map(|p| quantile(&inside, p)));
        let [low, high] =
            middle.filter(|[low, high]| low < high).unwrap_or([all[0], all[all.len() - 1]]);
        let spread = (high - low) / MIDDLE_WIDTH;
        // A point mass on a bound is no outlier, however far off it is.
        let [first, last] =
            outliers::widened(outliers::limits(&all), explained.iter().map(|&t| target.z(t)));
        let fences = [
            if values.contains(&lower) { f64::NEG_INFINITY } else { first - spread },
            if values.contains(&upper) { f64::INFINITY } else { last + spread },
        ];
        let runs = values.chunk_by(|a, b| a == b);
        let shares = runs.map(|run| (run[0], run.len() as f64 / values.len() as f64));
        let common = shares.filter(|&(_, share)| share >= COMMON).collect();
        Self { target, fences, spread, common }
    }

    /// Whether many rows have one value, beside others that spread over many steps, as in spending that is often 0.
    pub fn has_point_mass(&self) -> bool {
        let is_bound = |(value, _): &(f64, f64)| self.target.support.bounds().contains(value);
        self.target.point_mass.is_some()
            || (self.common.iter().any(is_bound) && self.spread > MANY_STEPS * self.target.step)
    }

    /// A line has no stray component for the knee to hold in check, and a new row's inputs may well carry it past
    /// every target so far. So its knee is one SD further out.
    pub fn target_of_line(&self) -> Target {
        Target { knee: (self.target.knee + self.spread).min(Target::LAST_KNEE), ..self.target }
    }

    /// A z to train on: t's own, or one drawn evenly from its cell, or from a band just beyond a bound.
    pub fn draw(&self, t: f64, random: &mut Random) -> f64 {
        let z = match self.target.cell(t) {
            [from, to] if self.target.point_mass.is_some_and(|mass| mass.value == t) => {
                from.midpoint(to) + (to - from) * MIDDLE_OF_CELL * random.uniform(-0.5, 0.5)
            }
            _ if self.target.step > 0.0 => {
                // A common value gets a component of its own. Fitted to the whole cell, that would spill
                // 4% over the edges, and swamp a rare neighbour. So the commoner, the narrower.
                let share = self.common.iter().find(|(value, _)| *value == t).map_or(0.0, |c| c.1);
                let width = self.target.step * (1.0 - 0.8 * share);
                self.target.z(t + random.uniform(-0.5, 0.5) * width)
            }
            [f64::NEG_INFINITY, edge] => edge - self.spread * random.uniform(BAND[0], BAND[1]),
            [edge, f64::INFINITY] => edge + self.spread * random.uniform(BAND[0], BAND[1]),
            [z, _] => z + DITHER * self.spread * random.uniform(-1.0, 1.0),
        };
        z.clamp(self.fences[0], self.fences[1])
    }
}
