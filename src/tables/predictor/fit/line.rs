//! The textbook model of a table: Bayesian linear regression on its features, under each link.
//!
//! It is the candidate to beat. Some networks also start from it, and learn only what it leaves over.

use ndarray::Array2;

use super::design::Design;
use super::latent::Latent;
use crate::math::random::{Random, Stream};
use crate::math::regression::{Observations, Posterior, Regression};
use crate::math::statistics::{dot, evenly_spaced};
use crate::tables::predictor::input::{Encoding, Input, scaled, width};
use crate::tables::predictor::member::{Estimator, Line, SIGMAS};
use crate::tables::predictor::schema::Schema;

/// The slopes are pinned down by this many rows, and a level's effect by this many of its own.
const MOST_ROWS: usize = 6000;
const ROWS_OF_A_LEVEL: usize = 30;
/// However much one row outweighs the others, they count as this many, which leaves some to measure the noise by.
const FEWEST_ROWS: f64 = 3.0;

/// One link's line on all the rows, and its line without each fold that is used.
pub struct LinesOfLink {
    pub whole: FittedLine,
    pub folds: Vec<FittedLine>,
    /// The mean ln p(t) under the whole line, −ln σ − ln dt/dz, but for a constant.
    pub log_likelihood: f64,
}

pub struct FittedLine {
    pub line: Line,
    posterior: Posterior,
    /// How many independent rows a weight of 1 has counted as.
    rows_a_weight: f64,
}

impl FittedLine {
    pub fn estimator(&self) -> Estimator {
        let sigma = |&of_effect: &f64| {
            self.posterior.variance(of_effect).sqrt().clamp(*SIGMAS.start(), *SIGMAS.end())
        };
        let mut sigmas: Vec<f64> = self.posterior.effect_variances.iter().map(sigma).collect();
        if self.line.category.is_none() {
            sigmas = vec![sigma(&0.0)];
        }
        Estimator::Line { line: self.line.clone(), sigmas }
    }

    /// How far a training row's z would lie above the line if its level's effect owed nothing to it. With a leverage
    /// of h on that effect, this is its residual over 1 − h.
    pub fn error(&self, z: f64, row: &[f64], features: &[f64], weight: f64) -> f64 {
        let level = self.line.level(row);
        let leverage = match level < self.line.effects.len() {
            true => weight * self.rows_a_weight * self.posterior.effect_variances[level],
            false => 0.0,
        };
        // A row that the line was not given has no leverage, and may seem to have more than there can be.
        (z - self.line.at(row, features)) / if leverage < 1.0 { 1.0 - leverage } else { 1.0 }
    }
}

/// The lines under each link. The ridges are chosen on all the rows, and each fold then takes one solution.
pub fn fit(design: &Design, latents: &[Latent]) -> Vec<LinesOfLink> {
    let (regressors, schema) = (Regressors::of(&design.schema), &design.schema);
    let rows = regressors.rows(design);
    let mut random = Random::new(schema.seed, Stream::Samples);
    let draws =
        |latent: &Latent| rows.iter().map(|&n| latent.draw(schema.t[n], &mut random)).collect();
    let z: Vec<Vec<f64>> = latents.iter().map(draws).collect();

    let (regression, scale) = regressors.regression(design, &rows, None);
    let whole = |(z, latent): (&Vec<f64>, &Latent)| {
        let whole = regressors.fit(regression.fit(z, None), scale);
        let log_slopes: f64 = z.iter().map(|&z| latent.target.slope(z).ln()).sum();
        let log_likelihood = -0.5 * whole.posterior.noise.ln() - log_slopes / z.len() as f64;
        LinesOfLink { whole, folds: Vec::new(), log_likelihood }
    };
    let mut all: Vec<LinesOfLink> = z.iter().zip(latents).map(whole).collect();
    for fold in 0..design.folds.used {
        let (places, outside): (Vec<usize>, Vec<usize>) =
            rows.iter().enumerate().filter(|&(_, &n)| design.folds.of_row[n] != fold).unzip();
        let (regression, scale) = regressors.regression(design, &outside, Some(fold));
        for (lines, z) in all.iter_mut().zip(&z) {
            let z: Vec<f64> = places.iter().map(|&i| z[i]).collect();
            lines.folds.push(
                regressors.fit(regression.fit(&z, Some(&lines.whole.posterior.ridges)), scale),
            );
        }
    }
    all
}

/// Which of a row's features the regression has.
struct Regressors {
    /// One category, and the number of its levels. Each level gets an effect in place of its features.
    category: Option<usize>,
    levels: usize,
    /// The positions of the features that are used, and the family of each.
    used: Vec<usize>,
    families: Vec<usize>,
    /// How many features are the inputs' own, and how many straight values follow them.
    own: usize,
    straight: usize,
}

impl Regressors {
    /// Numbers share one ridge. The indicators of each category have their own, and so do the cycles of each date.
    fn of(Schema { inputs, .. }: &Schema) -> Self {
        let levels_of = |k: usize| match &inputs[k].encoding {
            Encoding::Category(levels) => levels.names.len(),
            _ => 0,
        };
        // Without an indicator for each level, a category is only a target encoding, so the strongest of those
        // gains most from effects of its own.
        let strength = |k: usize| match &inputs[k].encoding {
            Encoding::Category(levels) => dot(&levels.target_means, &levels.target_means),
            _ => 0.0,
        };
        let category = (0..inputs.len()).filter(|&k| levels_of(k) > 0).max_by(|&j, &k| {
            strength(j).total_cmp(&strength(k)).then(levels_of(j).cmp(&levels_of(k)))
        });
        let mut families = Vec::new();
        for (k, input) in inputs.iter().enumerate() {
            let (start, end) =
                (families.len(), families.len() + input.width() - usize::from(input.gaps));
            match &input.encoding {
                Encoding::Category(_) if category == Some(k) => families.resize(end, None),
                Encoding::Category(levels) => {
                    families.resize(start + levels.indicators, Some(k + 1));
                    families.resize(end, Some(0));
                }
                // Squashing would bend the line, so a number counts by its straight value, and by its logarithm if it has one.
                Encoding::Number(scale) | Encoding::Date(scale, ..) => {
                    families.push(scale.log.then_some(0));
                    families.resize(end, Some(k + 1));
                }
            }
            families.extend(input.gaps.then_some(Some(0)));
        }
        let (own, straight) = (width(inputs, false), scaled(inputs));
        families.resize(own + straight, Some(0));
        let (used, families) =
            families.into_iter().enumerate().filter_map(|(j, family)| Some((j, family?))).unzip();
        Self { category, levels: category.map_or(0, levels_of), used, families, own, straight }
    }

    /// The rows that the lines are given. Outliers are left out, since one would tilt a line, unless they are
    /// most of the rows, or all that some fold has to train on.
    fn rows(&self, Design { schema, folds, .. }: &Design) -> Vec<usize> {
        let [low, high] = schema.usual_targets;
        let is_inlier = |&n: &usize| {
            let is_out = |(input, column): (&Input, &Vec<f64>)| {
                input
                    .scale()
                    .is_some_and(|scale| column[n] < scale.range[0] || column[n] > scale.range[1])
            };
            (low..=high).contains(&schema.t[n])
                && !schema.inputs.iter().zip(&schema.columns).any(is_out)
        };
        let (mut is_taken, mut counts) = (vec![false; schema.rows()], vec![0; self.levels]);
        evenly_spaced(schema.rows(), MOST_ROWS).into_iter().for_each(|n| is_taken[n] = true);
        // However large one group is, every fold has rows.
        folds.scored.iter().flat_map(|rows| rows.first()).for_each(|&n| is_taken[n] = true);
        for (n, is_taken) in is_taken.iter_mut().enumerate() {
            if let Some(level) = self.level(schema, n) {
                counts[level] += 1;
                *is_taken |= counts[level] <= ROWS_OF_A_LEVEL;
            }
        }
        let all: Vec<usize> = (0..schema.rows()).filter(|&n| is_taken[n]).collect();
        let inliers: Vec<usize> = all.iter().copied().filter(is_inlier).collect();
        let spans_folds = inliers.iter().any(|&n| folds.of_row[n] != folds.of_row[inliers[0]]);
        if 2 * inliers.len() > all.len() && spans_folds { inliers } else { all }
    }

    fn level(&self, schema: &Schema, n: usize) -> Option<usize> {
        let level = schema.columns[self.category?][n];
        (!level.is_nan()).then_some(level as usize)
    }

    /// On these rows, with features that owe nothing to the targets of the fold that is held out. It comes with
    /// the factor that makes their weights add up to Kish's effective number of rows, (Σw)² / Σw².
    fn regression(
        &self,
        design: &Design,
        rows: &[usize],
        held_out: Option<usize>,
    ) -> (Regression, f64) {
        let schema = &design.schema;
        let weights: Vec<f64> = rows.iter().map(|&n| schema.weights[n]).collect();
        let shared: Vec<f64> = rows.iter().map(|&n| schema.weights[n] * schema.shares[n]).collect();
        let kish = weights.iter().sum::<f64>() / dot(&weights, &weights);
        let scale = kish.max(FEWEST_ROWS / shared.iter().sum::<f64>());
        let mut features = Array2::zeros((rows.len(), self.used.len()));
        for (&n, mut slots) in rows.iter().zip(features.rows_mut()) {
            let own = design.folds.of_row[n];
            let all = design.encode(&schema.row(n), [own, held_out.unwrap_or(own)], false);
            slots.iter_mut().zip(&self.used).for_each(|(slot, &j)| *slot = all[j]);
        }
        let rows = Observations {
            features,
            weights: shared.iter().map(|weight| scale * weight).collect(),
            levels: rows.iter().map(|&n| self.level(schema, n)).collect(),
            level_count: self.levels,
        };
        (Regression::new(rows, &self.families), scale)
    }

    fn fit(&self, posterior: Posterior, rows_a_weight: f64) -> FittedLine {
        let mut terms = vec![0.0; self.own + self.straight];
        self.used.iter().zip(&posterior.terms).for_each(|(&j, &slope)| terms[j] = slope);
        let straight = terms.split_off(self.own);
        terms.push(posterior.terms[self.used.len()]);
        let line =
            Line { terms, straight, category: self.category, effects: posterior.effects.clone() };
        FittedLine { line, posterior, rows_a_weight }
    }
}
