//! The course of a fit, in rounds of trainings that may run side by side.
//!
//! It compares the links, tries the recipes tier by tier on a few folds, and then trains those that
//! earn a weight on the other folds. A round depends only on the rounds before it, and so the result
//! does not depend on how many trainings run at once.

use std::sync::OnceLock;

use super::latent::Latent;
use super::line;
use super::problem::Problem;
use super::recipes::{LINK_TRIALS, RECIPES};
use super::stacking::Evidence;
use crate::data::{Data, matrix};
use crate::error::Result;
use crate::limits;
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
use crate::train::comparison::ranking;

/// Trials use as many folds as it takes to be judged on this many rows.
const TRIAL_ROWS: usize = 600;
/// What a recipe has to add to the stack, in nats a row, for each thousand steps after its first.
const PRICE: f64 = 0.002;
/// The share of the weight that makes a tier promising.
const PROMISING: f64 = 0.4;
/// The most numbers that one training is given.
const MOST_VALUES: usize = 8_000_000;

/// One network to train.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Task {
    link: usize,
    recipe: usize,
    fold: usize,
}

/// A trained network, with its predictions for the rows that its fold is scored on.
pub struct Outcome {
    task: Task,
    pub member: Member,
    pub held_out: Vec<Marginal>,
    pub log_p: Vec<f64>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Start,
    Links,
    Tier(usize),
    Rest,
    Done,
}

pub struct Fitting {
    pub problem: Problem,
    latents: Vec<Latent>,
    /// For each link and each fold, once it is needed.
    lines: Vec<Vec<OnceLock<Line>>>,
    link: usize,
    pub trial_folds: usize,
    stage: Stage,
    outcomes: Vec<Outcome>,
}

impl Fitting {
    pub fn new(table: &Table, options: PredictorOptions) -> Result<Self> {
        let problem = Problem::new(Schema::of(table, &options)?);
        let ranked = sorted(problem.schema.t.clone());
        let latents: Vec<Latent> =
            problem.schema.targets.iter().map(|&target| Latent::new(target, &ranked)).collect();
        let trial_folds =
            TRIAL_ROWS.div_ceil(problem.folds.scored[0].len().max(1)).min(problem.folds.used);
        Ok(Self {
            lines: vec![vec![OnceLock::new(); problem.folds.used]; latents.len()],
            problem,
            latents,
            link: 0,
            trial_folds,
            stage: Stage::Start,
            outcomes: Vec::new(),
        })
    }

    /// The next trainings, the longest first. All of them must be absorbed before the next call, and
    /// there are none once the fit is complete.
    pub fn next_round(&mut self) -> Vec<Task> {
        let trials = 0..self.trial_folds;
        let (stage, mut tasks) = match self.stage {
            Stage::Start => {
                let links = (0..self.latents.len()).filter(|_| self.latents.len() > 1);
                let of_link = |link| self.untrained(link, LINK_TRIALS.into(), trials.clone());
                (Stage::Links, links.flat_map(of_link).collect())
            }
            Stage::Links => {
                self.link = self.best_link();
                (Stage::Tier(0), self.untrained(self.link, self.tier(0), trials))
            }
            Stage::Tier(tier) if self.deserves_next_tier(tier) => {
                (Stage::Tier(tier + 1), self.untrained(self.link, self.tier(tier + 1), trials))
            }
            Stage::Tier(_) => {
                (Stage::Rest, self.untrained(self.link, self.kept(), 0..self.problem.folds.used))
            }
            Stage::Rest | Stage::Done => (Stage::Done, Vec::new()),
        };
        self.stage = stage;
        tasks.reverse();
        if tasks.is_empty() && stage != Stage::Done { self.next_round() } else { tasks }
    }

    /// The recipes that are worth training on every fold, as the trials stand.
    fn kept(&self) -> Vec<usize> {
        self.weighed(self.trial_folds, true).into_iter().map(|(recipe, _)| recipe).collect()
    }

    /// A task's share of the work, in batches of 64.
    pub fn steps(&self, task: Task) -> u64 {
        RECIPES[task.recipe].work(self.problem.schema.rows()) / 64
    }

    /// At most how many steps the rounds after the present one take.
    pub fn later_steps(&self) -> u64 {
        let first_tier = match self.stage {
            Stage::Start | Stage::Links => 0,
            Stage::Tier(tier) => tier + 1,
            Stage::Rest | Stage::Done => return 0,
        };
        let (used, trials) = (self.problem.folds.used as u64, self.trial_folds as u64);
        let steps = |recipe: usize| {
            let folds = if RECIPES[recipe].tier < first_tier { used - trials } else { used };
            folds * self.steps(Task { link: 0, recipe, fold: 0 })
        };
        self.recipes().map(steps).sum::<u64>()
    }

    /// What a task trains on, and how. Rows are repeated or skipped in proportion to their weights.
    pub fn training(&self, task: Task) -> (Data, Options) {
        let (problem, recipe) = (&self.problem, &RECIPES[task.recipe]);
        let seed = (problem.schema.seed + 1 + (task.recipe * 16 + task.fold) as u64 * 1_000_003)
            & limits::SEED;
        let mut random = Random::new(seed, Stream::Samples);
        let rows = problem.rows_outside(task.fold);
        let d = width(&problem.schema.inputs, recipe.has_rbf);
        let total: f64 = rows.iter().map(|&n| problem.schema.weights[n]).sum();
        let wanted = if total < rows.len() as f64 { 4 * rows.len() } else { rows.len() };
        let points = wanted.min(recipe.work(problem.schema.rows()) as usize).min(MOST_VALUES / d);

        let (mut x, mut z) = (Vec::with_capacity(points * d), Vec::new());
        let mut due = random.uniform(0.01, 0.99);
        let line = self.line_of(task);
        for n in rows {
            due += problem.schema.weights[n] * points as f64 / total;
            while due >= 1.0 {
                let unseen = [problem.folds.of_row[n], task.fold];
                let features = problem.encode(&problem.schema.row(n), unseen, recipe.has_rbf);
                let height = line.map_or(0.0, |line| line.at(&features));
                x.extend(&features[..d]);
                z.push(self.latents[task.link].draw(problem.schema.t[n], &mut random) - height);
                due -= 1.0;
            }
        }
        let points = z.len();
        (
            Data::unchecked(matrix(x, d), matrix(z, 1)),
            recipe.options(problem.schema.rows(), points).seed(seed),
        )
    }

    /// Takes in a task's trained model, and scores it on the fold that it never saw.
    pub fn absorb(&mut self, task: Task, model: Model) {
        let (problem, has_rbf) = (&self.problem, RECIPES[task.recipe].has_rbf);
        let line = self.line_of(task).cloned();
        let member = Member { model, has_rbf, line, fold: task.fold, weight: 1.0 };
        let rows = &problem.folds.scored[task.fold];
        let features =
            problem.features(rows.iter().map(|&n| problem.schema.row(n)), task.fold, has_rbf);
        let mut held_out = vec![Marginal { components: Vec::new() }; rows.len()];
        member.predict(features.view(), &mut |n, component| held_out[n].components.push(component));
        let target = self.latents[task.link].target;
        let log_p = |(latent, &n): (&Marginal, &usize)| {
            Prediction::new(latent.clone(), target).log_p(problem.schema.t[n])
        };
        let log_p = held_out.iter().zip(rows).map(log_p).collect();
        self.outcomes.push(Outcome { task, member, held_out, log_p });
    }

    /// The line on z that a task's network starts from, if it does.
    fn line_of(&self, Task { link, recipe, fold }: Task) -> Option<&Line> {
        RECIPES[recipe].has_line.then(|| self.line(link, fold))
    }

    fn line(&self, link: usize, fold: usize) -> &Line {
        let (schema, latent) = (&self.problem.schema, &self.latents[link]);
        self.lines[link][fold].get_or_init(|| {
            let mut random = Random::new(schema.seed, Stream::Samples);
            line::fit(&self.problem, fold, |n| latent.draw(schema.t[n], &mut random)).0
        })
    }

    /// How far row n's z lies above the least-squares line, which is given these inputs for it.
    pub fn residual(&self, n: usize, row: &[f64], random: &mut Random) -> f64 {
        let features = self.problem.encode(row, [self.problem.folds.of_row[n], 0], false);
        self.latent().draw(self.problem.schema.t[n], random) - self.line(self.link, 0).at(&features)
    }

    pub fn latent(&self) -> &Latent {
        &self.latents[self.link]
    }

    pub fn outcome(&self, recipe: usize, fold: usize) -> Option<&Outcome> {
        self.outcomes.iter().find(|outcome| outcome.task == Task { link: self.link, recipe, fold })
    }

    /// Each recipe that has been trained on the first `folds` and earns a weight there, with that weight.
    pub fn stack(&self, folds: usize) -> Vec<(usize, f64)> {
        self.weighed(folds, false)
    }

    fn weighed(&self, folds: usize, counts_cost: bool) -> Vec<(usize, f64)> {
        let (recipes, log_p): (Vec<usize>, Vec<Vec<f64>>) = self
            .recipes()
            .filter_map(|recipe| Some((recipe, self.log_p(self.link, recipe, folds)?)))
            .unzip();
        if recipes.is_empty() {
            return Vec::new();
        }
        let evidence = Evidence::new(&log_p, &self.row_weights(folds));
        let prices: Vec<f64> =
            recipes.iter().map(|&recipe| PRICE * (RECIPES[recipe].thousands() - 1.0)).collect();
        let weights = if counts_cost { evidence.worthwhile(&prices) } else { evidence.weights() };
        recipes.into_iter().zip(weights).filter(|&(_, weight)| weight > 0.0).collect()
    }

    fn recipes(&self) -> impl Iterator<Item = usize> + use<> {
        let suits_rbf = self.problem.suits_rbf();
        (0..RECIPES.len()).filter(move |&recipe| suits_rbf || !RECIPES[recipe].has_rbf)
    }

    fn tier(&self, tier: usize) -> Vec<usize> {
        self.recipes().filter(|&recipe| RECIPES[recipe].tier == tier).collect()
    }

    fn untrained(
        &self,
        link: usize,
        recipes: Vec<usize>,
        folds: std::ops::Range<usize>,
    ) -> Vec<Task> {
        let all = recipes
            .into_iter()
            .flat_map(|recipe| folds.clone().map(move |fold| Task { link, recipe, fold }));
        all.filter(|task| self.outcomes.iter().all(|outcome| outcome.task != *task)).collect()
    }

    fn log_p(&self, link: usize, recipe: usize, folds: usize) -> Option<Vec<f64>> {
        let of_fold =
            |fold| self.outcomes.iter().find(|outcome| outcome.task == Task { link, recipe, fold });
        Some(
            (0..folds)
                .map(|fold| Some(&of_fold(fold)?.log_p[..]))
                .collect::<Option<Vec<_>>>()?
                .concat(),
        )
    }

    fn row_weights(&self, folds: usize) -> Vec<f64> {
        self.problem.folds.scored[..folds]
            .iter()
            .flatten()
            .map(|&n| self.problem.schema.weights[n])
            .collect()
    }

    /// The link with the best held-out likelihood in the user's units.
    fn best_link(&self) -> usize {
        let all: Vec<Vec<f64>> = (0..self.latents.len())
            .flat_map(|link| LINK_TRIALS.map(|recipe| self.log_p(link, recipe, self.trial_folds)))
            .flatten()
            .collect();
        let weights = self.row_weights(self.trial_folds);
        let ranked = ranking(&all.iter().map(Vec::as_slice).collect::<Vec<_>>(), &|n| weights[n]);
        ranked.first().map_or(0, |best| best / LINK_TRIALS.len())
    }

    /// Slower networks are trained only if the least smoothed ones so far hold much of the stack's weight.
    fn deserves_next_tier(&self, tier: usize) -> bool {
        let is_unsmoothed =
            |recipe: usize| RECIPES[recipe].tier == tier && RECIPES[recipe].thousands() > 1.0;
        // A recipe with a line can be precise even when heavily smoothed, so its weight says nothing about smoothing.
        let mut stack = self.stack(self.trial_folds);
        stack.retain(|&(recipe, _)| !RECIPES[recipe].has_line);
        let all: f64 = stack.iter().map(|(_, weight)| weight).sum();
        let held: f64 = stack.iter().filter(|part| is_unsmoothed(part.0)).map(|part| part.1).sum();
        !self.tier(tier + 1).is_empty() && held >= PROMISING * all
    }
}
