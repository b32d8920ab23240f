//! The search as a table poses it: each trial's rows, and its predictions for the fold that it never saw.

use std::sync::Arc;

use super::design::Design;
use super::latent::Latent;
use super::line::{self, LinesOfLink};
use crate::data::{Data, matrix};
use crate::math::random::{Random, Stream};
use crate::math::statistics::{evenly_spaced, gain_from_neighbour, order, sorted};
use crate::messages::error::Result;
use crate::mixture::Marginal;
use crate::model::Model;
use crate::model::options::Options;
use crate::tables::predictor::input::width;
use crate::tables::predictor::member::Estimator;
use crate::tables::predictor::options::PredictorOptions;
use crate::tables::predictor::prediction::Prediction;
use crate::tables::predictor::prediction::target::Link;
use crate::tables::predictor::schema::Schema;
use crate::tables::table::Table;
use crate::train::search::candidates::{CANDIDATES, Features, LINE};
use crate::train::search::{Goal, Problem, Search, Trial, eligible};

/// A stack gets its components from all its networks, so none of them needs more than this many.
const MOST_COMPONENTS: usize = 10;
/// The nats in all that a line has to gain from a link that rules out values which the data does not.
const PRICE_OF_A_BOUND: f64 = 1.5;
/// The rows in which a pattern is looked for. They give twenty to each of the quickest waves that can be learnt.
const PATTERN_ROWS: usize = 1000;

/// A line or a network, with its predictions for the rows that its fold is scored on.
pub struct Outcome {
    trial: Trial,
    pub estimator: Estimator,
    pub held_out: Arc<Vec<Marginal>>,
}

pub struct Fitting {
    pub design: Design,
    /// Its variants are the target's links.
    pub search: Search,
    pub latents: Vec<Latent>,
    pub lines: Vec<LinesOfLink>,
    outcomes: Vec<Outcome>,
}

impl Fitting {
    pub fn new(table: &Table, options: PredictorOptions) -> Result<Self> {
        let design = Design::new(Schema::of(table, &options)?);
        let Design { schema, folds, .. } = &design;
        let ranked = sorted(schema.t.clone());
        let mut latents: Vec<Latent> = schema
            .targets
            .iter()
            .map(|&target| Latent::new(target, &ranked, &schema.explained))
            .collect();
        let wanted = eligible(schema.rows(), |candidate| {
            candidate.components <= MOST_COMPONENTS
                && (candidate.features != Features::Rbf || design.suits_rbf())
        });
        let mut lines = line::fit(&design, &latents);
        let is_log =
            |&i: &usize| matches!(latents[i].target.link, Link::Log(_) | Link::MirroredLog(_));
        if let [one, other] = (0..latents.len()).filter(is_log).collect::<Vec<_>>()[..] {
            let worse =
                if lines[one].log_likelihood < lines[other].log_likelihood { one } else { other };
            latents.remove(worse);
            lines.remove(worse);
        }
        let adds_a_bound = |latent: &Latent| latent.target.support != latents[0].target.support;
        let handicap =
            |latent| f64::from(adds_a_bound(latent)) * PRICE_OF_A_BOUND / schema.rows() as f64;
        let handicaps = latents.iter().map(handicap).collect();
        let search = Search::new(Goal::Stack, wanted, handicaps, folds, &|n| schema.weights[n]);
        let mut fitting = Self { design, search, latents, lines, outcomes: Vec::new() };
        fitting.search.missed_by_line = fitting.missed_by_line();
        fitting.search.has_point_mass = fitting.latents[0].has_point_mass();
        // The lines need no training, so they are scored before the first round.
        for variant in 0..fitting.lines.len() {
            for fold in 0..fitting.design.folds.used {
                let estimator = fitting.lines[variant].folds[fold].estimator();
                fitting.score(Trial { variant, candidate: LINE, fold }, estimator);
            }
        }
        Ok(fitting)
    }

    pub fn outcome(&self, trial: Trial) -> &Outcome {
        let found = self.outcomes.iter().find(|outcome| outcome.trial == trial);
        found.expect("what the search has scored has been trained")
    }

    /// How far row n's target lies above a link's line, if the row has these inputs.
    pub fn residual(&self, link: usize, n: usize, row: &[f64], random: &mut Random) -> f64 {
        let features = self.design.encode(row, [self.design.folds.of_row[n]; 2], false);
        self.latents[link].draw(self.design.schema.t[n], random)
            - self.lines[link].whole.line.at(row, &features)
    }

    /// The nats a row that the line misses along some number or date, under the link that misses least.
    fn missed_by_line(&self) -> f64 {
        let schema = &self.design.schema;
        let (rows, mut random) =
            (evenly_spaced(schema.rows(), PATTERN_ROWS), Random::new(schema.seed, Stream::Samples));
        let under_link = |link| {
            let error = |&n: &usize| self.residual(link, n, &schema.row(n), &mut random);
            let errors: Vec<f64> = rows.iter().map(error).collect();
            let along = |k: usize| {
                let ranked =
                    order(&rows.iter().map(|&n| schema.columns[k][n]).collect::<Vec<f64>>());
                gain_from_neighbour(&ranked.iter().map(|&i| errors[i]).collect::<Vec<f64>>())
            };
            (0..schema.inputs.len())
                .filter(|&k| schema.inputs[k].scale().is_some())
                .map(along)
                .fold(0.0, f64::max)
        };
        (0..self.latents.len()).map(under_link).fold(f64::MAX, f64::min)
    }

    /// The line on z that a trial's network starts from, if it does.
    fn line_of(&self, Trial { variant, candidate, fold }: Trial) -> Option<&line::FittedLine> {
        (CANDIDATES[candidate].features == Features::Line).then(|| &self.lines[variant].folds[fold])
    }

    /// A row is scored as it would be by the finished predictor: widened, linked, and cut at the bounds. No row lies
    /// beyond the link's knee, so where that ends up changes no score.
    fn score(&mut self, trial: Trial, estimator: Estimator) {
        let (schema, scored) = (&self.design.schema, &self.design.folds.scored[trial.fold]);
        let rows: Vec<Vec<f64>> = scored.iter().map(|&n| schema.row(n)).collect();
        let features = self.design.features(&rows, trial.fold, estimator.has_rbf());
        let mut latents = vec![Marginal { components: Vec::new() }; rows.len()];
        estimator.predict(&rows, features.view(), &mut |n, component| {
            latents[n].components.push(component)
        });
        let (latents, target) = (Arc::new(latents), self.latents[trial.variant].target);
        self.outcomes.push(Outcome { trial, estimator, held_out: latents.clone() });
        let t: Vec<f64> = scored.iter().map(|&n| schema.t[n]).collect();
        let held_out = move |factor, _| {
            let log_p = |(latent, &t): (&Marginal, &f64)| {
                let components =
                    latent.components.iter().map(|part| part.scaled(1.0, factor)).collect();
                Prediction::new(Marginal { components }, target).log_p(t)
            };
            latents.iter().zip(&t).map(log_p).collect()
        };
        self.search.record(trial, Box::new(held_out));
    }
}

impl Problem for Fitting {
    fn search(&self) -> &Search {
        &self.search
    }

    /// Rows are repeated or skipped in proportion to their weights.
    fn training(&self, trial: Trial) -> (Data, Options) {
        let (design, candidate) = (&self.design, &CANDIDATES[trial.candidate]);
        let has_rbf = candidate.features == Features::Rbf;
        let seed = trial.seed(design.schema.seed);
        let mut random = Random::new(seed, Stream::Samples);
        let rows = design.folds.rows_outside(trial.fold);
        let d = width(&design.schema.inputs, has_rbf);
        let total: f64 = rows.iter().map(|&n| design.schema.weights[n]).sum();
        let wanted = if total < rows.len() as f64 { 4 * rows.len() } else { rows.len() };
        let points = self.search.points(trial, wanted, d);

        let (mut x, mut z) = (Vec::with_capacity(points * d), Vec::new());
        let mut due = random.uniform(0.01, 0.99);
        let line = self.line_of(trial);
        for n in rows {
            due += design.schema.weights[n] * points as f64 / total;
            while due >= 1.0 {
                let unseen = [design.folds.of_row[n], trial.fold];
                let row = design.schema.row(n);
                let features = design.encode(&row, unseen, has_rbf);
                let own = self.latents[trial.variant].draw(design.schema.t[n], &mut random);
                x.extend(&features[..d]);
                z.push(line.map_or(own, |fit| {
                    fit.error(
                        own,
                        &row,
                        &features,
                        design.schema.weights[n] * design.schema.shares[n],
                    )
                }));
                due -= 1.0;
            }
        }
        let points = z.len();
        (
            Data::unchecked(matrix(x, d), matrix(z, 1)),
            candidate.options(design.schema.rows(), points, Options::new().seed(seed)),
        )
    }

    fn absorb(&mut self, trial: Trial, model: Model) {
        let has_rbf = CANDIDATES[trial.candidate].features == Features::Rbf;
        let line = self.line_of(trial).map(|fit| fit.line.clone());
        self.score(trial, Estimator::Network { model: Box::new(model), has_rbf, line });
    }
}
