//! The search as a table poses it: each trial's rows, and its predictions for the fold that it never saw.

use std::sync::OnceLock;

use super::design::Design;
use super::latent::Latent;
use super::line;
use crate::data::{Data, matrix};
use crate::error::Result;
use crate::math::random::{Random, Stream};
use crate::math::statistics::sorted;
use crate::mixture::Marginal;
use crate::model::Model;
use crate::model::options::Options;
use crate::predictor::input::width;
use crate::predictor::member::{Line, Member};
use crate::predictor::options::PredictorOptions;
use crate::predictor::prediction::Prediction;
use crate::predictor::schema::Schema;
use crate::table::Table;
use crate::train::search::candidates::{CANDIDATES, Features, PROBES};
use crate::train::search::{Goal, Problem, Search, Trial, entrants};

/// A stack gets its components from all its networks, so none of them needs more than this many.
const MOST_COMPONENTS: usize = 10;

/// A trained network, with its predictions for the rows that its fold is scored on.
pub struct Outcome {
    trial: Trial,
    pub member: Member,
    pub held_out: Vec<Marginal>,
}

pub struct Fitting {
    pub design: Design,
    /// Its variants are the target's links.
    pub search: Search,
    latents: Vec<Latent>,
    /// For each link and each fold, once it is needed.
    lines: Vec<Vec<OnceLock<Line>>>,
    /// The link that leads.
    link: usize,
    outcomes: Vec<Outcome>,
}

impl Fitting {
    pub fn new(table: &Table, options: PredictorOptions) -> Result<Self> {
        let design = Design::new(Schema::of(table, &options)?);
        let Design { schema, folds, .. } = &design;
        let ranked = sorted(schema.t.clone());
        let latents: Vec<Latent> = schema
            .targets
            .iter()
            .map(|&target| Latent::new(target, &ranked, &schema.explained))
            .collect();
        // A table's lines are solved by least squares, so it has no need of those that are trained.
        let wanted = entrants(schema.rows(), |candidate| {
            !candidate.homoscedastic
                && candidate.components <= MOST_COMPONENTS
                && (candidate.features != Features::Rbf || design.suits_rbf())
        });
        let handicaps = vec![0.0; latents.len()];
        Ok(Self {
            search: Search::new(Goal::Stack, wanted, handicaps, folds, &|n| schema.weights[n]),
            lines: vec![vec![OnceLock::new(); folds.used]; latents.len()],
            design,
            latents,
            link: 0,
            outcomes: Vec::new(),
        })
    }

    /// The line on z that a trial's network starts from, if it does.
    fn line_of(&self, Trial { variant: link, candidate, fold }: Trial) -> Option<&Line> {
        (CANDIDATES[candidate].features == Features::Line).then(|| self.line(link, fold))
    }

    fn line(&self, link: usize, fold: usize) -> &Line {
        let (schema, latent) = (&self.design.schema, &self.latents[link]);
        self.lines[link][fold].get_or_init(|| {
            let mut random = Random::new(schema.seed, Stream::Samples);
            line::fit(&self.design, fold, |n| latent.draw(schema.t[n], &mut random)).0
        })
    }

    /// How far row n's z lies above the least-squares line, which is given these inputs for it.
    pub fn residual(&self, n: usize, row: &[f64], random: &mut Random) -> f64 {
        let features = self.design.encode(row, [self.design.folds.of_row[n], 0], false);
        self.latent().draw(self.design.schema.t[n], random) - self.line(self.link, 0).at(&features)
    }

    pub fn latent(&self) -> &Latent {
        &self.latents[self.link]
    }

    pub fn outcome(&self, candidate: usize, fold: usize) -> Option<&Outcome> {
        self.outcomes
            .iter()
            .find(|outcome| outcome.trial == Trial { variant: self.link, candidate, fold })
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
                let features = design.encode(&design.schema.row(n), unseen, has_rbf);
                let height = line.map_or(0.0, |line| line.at(&features));
                x.extend(&features[..d]);
                z.push(self.latents[trial.variant].draw(design.schema.t[n], &mut random) - height);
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
        let (design, has_rbf) =
            (&self.design, CANDIDATES[trial.candidate].features == Features::Rbf);
        let line = self.line_of(trial).cloned();
        let member = Member { model, has_rbf, line, fold: trial.fold, weight: 1.0 };
        let rows = &design.folds.scored[trial.fold];
        let features =
            design.features(rows.iter().map(|&n| design.schema.row(n)), trial.fold, has_rbf);
        let mut held_out = vec![Marginal { components: Vec::new() }; rows.len()];
        member.predict(features.view(), &mut |n, component| held_out[n].components.push(component));
        let target = self.latents[trial.variant].target;
        let log_p = |(latent, &n): (&Marginal, &usize)| {
            Prediction::new(latent.clone(), target).log_p(design.schema.t[n])
        };
        self.search.record(trial, held_out.iter().zip(rows).map(log_p).collect());
        self.outcomes.push(Outcome { trial, member, held_out });
        if PROBES.contains(&trial.candidate) {
            self.link = self.search.variant();
        }
    }
}
