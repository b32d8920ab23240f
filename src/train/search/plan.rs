//! Which trials to run, in rounds that each drop the hopeless candidates (successive halving).
//!
//! The first rounds choose the number of components, and the others the recipe. What the user has set is in every
//! candidate. The default is the incumbent: another has to beat it by more than chance would.

use crate::data::Data;
use crate::error::Result;
use crate::limits;
use crate::math::random::seed_or_fresh;
use crate::model::options::{Loss, Optimizer, Options, ResolvedOptions};
use crate::model::shape::Shape;
use crate::train::batches::total_steps;
use crate::train::comparison::{Gain, ranking};
use crate::train::defaults::{MANY_POINTS, RECIPES, Recipe, recipe_for};
use crate::train::holdout::Trials;

/// The number of components that is tried first beside the default, and the others that follow if it does better.
const PROBED_COMPONENTS: usize = 16;
const OTHER_COMPONENTS: [usize; 2] = [6, 10];
/// At a higher rate, luck decides how many of the components survive their first steps.
const PROBE_RATE: f64 = 0.006;
/// A clear gain is this many nats a point, after a standard error is taken off.
const CLEAR_GAIN: f64 = 0.06;
/// More components gain up to this much in a short run without finding a branch: they square a Gaussian's
/// corners, and some of them start closer to the data.
const WORTH_COMPONENTS: f64 = 0.11;
/// Of those that do, the fewest are taken that come this close to the best.
const AS_GOOD: f64 = 0.015;
/// The steps of a short run.
const SHORT_RUN: u64 = 800;
/// The candidates that get a whole run, besides the incumbent, and then a run on the other splits.
const FINALISTS: usize = 2;
/// A candidate that is this many standard errors behind the leader is hopeless.
const HOPELESS: f64 = 2.0;

/// What a search is to choose.
#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// Only the number of components, for the run that a `Trainer` would make.
    #[cfg_attr(not(feature = "web"), allow(dead_code))]
    Components,
    Fit,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Round {
    Start,
    Probe,
    Components,
    ShortRuns,
    Optimizer,
    WholeRuns,
    OtherSplits,
    Done,
}

#[derive(Clone)]
struct Candidate {
    recipe: Recipe,
    components: usize,
    /// Of each held-out point of each split so far.
    log_p: Vec<f64>,
}

pub struct Trial {
    candidate: usize,
    pub options: ResolvedOptions,
}

pub struct Plan {
    given: Options,
    goal: Goal,
    seed: u64,
    trials: Trials,
    round: Round,
    /// The first is the incumbent, for as long as that is in the running.
    candidates: Vec<Candidate>,
    /// The round's trials that are still to come, last first.
    waiting: Vec<Trial>,
    /// The most steps in one whole run.
    longest: u64,
}

impl Plan {
    pub fn new(data: &Data, options: Options, goal: Goal) -> Result<Self> {
        let (seed, recipe) = (seed_or_fresh(options.seed)?, recipe_for(data));
        let given = Options { validation: options.validation.or(Some(0.0)), ..options.seed(seed) };
        let resolved = RECIPES
            .iter()
            .map(|recipe| recipe.resolve(data, given.clone()))
            .collect::<Result<Vec<_>>>()?;
        for options in &resolved {
            Shape::new(data.x.ncols(), data.t.ncols(), options)?;
        }
        Ok(Self {
            candidates: vec![Candidate {
                recipe,
                components: resolved[0].components,
                log_p: Vec::new(),
            }],
            // Whole epochs make a run a little longer than its recipe, by at most one.
            longest: resolved
                .iter()
                .map(|options| {
                    total_steps(data.points(), options) * (options.epochs + 1) / options.epochs
                })
                .max()
                .unwrap_or(0),
            trials: Trials::of(data.points()),
            round: Round::Start,
            waiting: Vec::new(),
            given,
            goal,
            seed,
        })
    }

    /// There is none once the winner is known.
    pub fn next_trial(&mut self, data: &Data) -> Result<Option<Trial>> {
        while self.waiting.is_empty() && self.round != Round::Done {
            self.next_round(data)?;
        }
        Ok(self.waiting.pop())
    }

    pub fn record(&mut self, trial: &Trial, log_p: Vec<f64>) {
        self.candidates[trial.candidate].log_p.extend(log_p);
    }

    pub fn winner(&self, data: &Data) -> Result<ResolvedOptions> {
        let Candidate { recipe, components, .. } = self.candidates[0];
        recipe.resolve(data, self.given.clone().components(components))
    }

    /// At most how many steps come after the present trial.
    pub fn most_later_steps(&self, data: &Data) -> u64 {
        let Trials { splits, .. } = self.trials;
        let short =
            SHORT_RUN + (data.points() as u64).div_ceil(self.given.batch_size.unwrap_or(64));
        let rounds = [
            (Round::Components, OTHER_COMPONENTS.len() as u64 * splits * short),
            (Round::Optimizer, RECIPES.len() as u64 * short),
            (Round::WholeRuns, (FINALISTS as u64 + 1) * self.longest),
            (Round::OtherSplits, (FINALISTS as u64 + 1) * (splits - 1) * self.longest),
            (Round::Done, self.longest),
        ];
        let waiting = self.waiting.iter().map(|trial| total_steps(data.points(), &trial.options));
        waiting
            .chain(
                rounds.into_iter().filter(|&(round, _)| round > self.round).map(|(_, steps)| steps),
            )
            .sum()
    }

    /// Draws the conclusion of one round, and lines up the trials of the next.
    fn next_round(&mut self, data: &Data) -> Result<()> {
        let (incumbent, splits) = (self.candidates[0].clone(), self.trials.splits);
        let with_components = |components| Candidate { components, log_p: Vec::new(), ..incumbent };
        let (round, splits) = match self.round {
            Round::Start => {
                let is_open =
                    self.given.components.is_none() && self.given.loss != Some(Loss::SquaredError);
                self.candidates.extend(is_open.then(|| with_components(PROBED_COMPONENTS)));
                (Round::Probe, 0..splits)
            }
            Round::Probe => {
                if self.chosen_components() != incumbent.components {
                    self.candidates.extend(OTHER_COMPONENTS.map(with_components));
                }
                (Round::Components, 0..splits)
            }
            Round::Components => {
                self.candidates = vec![with_components(self.chosen_components())];
                if self.goal == Goal::Fit {
                    let optimizer = self.given.optimizer.unwrap_or(Optimizer::Adam);
                    self.enter(|recipe| recipe.optimizer == optimizer || !recipe.is_deep);
                }
                (Round::ShortRuns, 0..1)
            }
            Round::ShortRuns => {
                // SOAP costs twice as much, and only gains on data so sharp that a second layer clearly does.
                let best = |is_deep| {
                    self.ranked()
                        .into_iter()
                        .map(|i| &self.candidates[i])
                        .find(|other| other.recipe.is_deep == is_deep)
                };
                let is_sharp = best(true)
                    .zip(best(false))
                    .is_some_and(|(deep, shallow)| is_clear(Gain::of(&deep.log_p, &shallow.log_p)));
                if is_sharp && self.given.optimizer.is_none() {
                    let is_plenty = data.points() >= MANY_POINTS;
                    self.enter(|recipe| {
                        recipe.optimizer == Optimizer::Soap && !(is_plenty && recipe.jitter.x > 0.0)
                    });
                }
                (Round::Optimizer, 0..1)
            }
            Round::Optimizer => {
                // Where a longer run would only overfit, the best short one should stand.
                let mut short = self.candidates[self.ranked()[0]].clone();
                let is_cut = short.recipe.steps > SHORT_RUN && self.candidates.len() > 1;
                short.recipe.steps = short.recipe.steps.min(SHORT_RUN);
                let cautious = [Optimizer::Adam, Optimizer::Soap]
                    .map(|optimizer| self.smoothest_as_good(optimizer));
                self.retain(&match cautious {
                    [Some(adam), Some(soap)] if self.given.optimizer.is_none() => vec![adam, soap],
                    // A short run undersells a smooth recipe, so the incumbent goes on whatever its rank.
                    _ => [vec![0], self.hopeful()].concat(),
                });
                self.candidates.iter_mut().for_each(|candidate| candidate.log_p.clear());
                self.candidates.extend(is_cut.then_some(short));
                (Round::WholeRuns, 0..1)
            }
            Round::WholeRuns => {
                // One split is too little to depose the incumbent, unless it shows it to be hopeless.
                let stays = self.has_hope(self.ranked()[0], 0).then_some(0);
                self.retain(&[self.hopeful(), stays.into_iter().collect()].concat());
                (Round::OtherSplits, 1..splits)
            }
            Round::OtherSplits | Round::Done => {
                let ranked = self.ranked();
                let beats = |i: usize, j: usize| {
                    Gain::of(&self.candidates[i].log_p, &self.candidates[j].log_p).exceeds(1.0)
                };
                // Keep the shortened run only if it beats the full one by a standard error.
                let whole =
                    ranked.iter().copied().find(|&i| RECIPES.contains(&self.candidates[i].recipe));
                let best = whole.filter(|&whole| !beats(ranked[0], whole)).unwrap_or(ranked[0]);
                let is_kept = incumbent.recipe == recipe_for(data) && !beats(best, 0);
                self.candidates.swap(0, if is_kept { 0 } else { best });
                (Round::Done, 0..0)
            }
        };
        self.round = round;
        // A candidate with no rival needs no trial, and one that has had its short run needs no second.
        let is_due = |&i: &usize| {
            self.candidates.len() > 1
                && (round == Round::OtherSplits || self.candidates[i].log_p.is_empty())
        };
        let trials = (0..self.candidates.len())
            .filter(is_due)
            .flat_map(|i| splits.clone().map(move |split| (i, split)));
        self.waiting =
            trials.rev().map(|(i, split)| self.trial(data, i, split)).collect::<Result<_>>()?;
        Ok(())
    }

    fn trial(&self, data: &Data, candidate: usize, split: u64) -> Result<Trial> {
        let Candidate { mut recipe, components, .. } = self.candidates[candidate];
        // Components take long to part in one layer.
        recipe.is_deep |= self.round <= Round::Components;
        if self.round <= Round::Optimizer {
            recipe.steps = recipe.steps.min(SHORT_RUN);
        }
        let mut options = Options { epochs: None, ..self.given.clone() }.components(components);
        if self.round <= Round::Components {
            options.learning_rate.get_or_insert(PROBE_RATE);
        }
        let options =
            options.validation(self.trials.share).seed((self.seed + 1 + split) & limits::SEED);
        Ok(Trial { candidate, options: recipe.resolve(data, options)? })
    }

    /// Adds the recipes that are wanted, with the incumbent's components.
    fn enter(&mut self, is_wanted: impl Fn(&Recipe) -> bool) {
        let Candidate { recipe: own, components, .. } = self.candidates[0];
        let recipes = RECIPES.into_iter().filter(|recipe| *recipe != own && is_wanted(recipe));
        self.candidates.extend(recipes.map(|recipe| Candidate {
            recipe,
            components,
            log_p: Vec::new(),
        }));
    }

    fn ranked(&self) -> Vec<usize> {
        ranking(
            &self.candidates.iter().map(|candidate| &candidate.log_p[..]).collect::<Vec<_>>(),
            &|_| 1.0,
        )
    }

    fn chosen_components(&self) -> usize {
        let (best, default) = (&self.candidates[self.ranked()[0]], &self.candidates[0]);
        let gain = Gain::of(&best.log_p, &default.log_p);
        let as_good = self
            .candidates
            .iter()
            .filter(|other| Gain::of(&best.log_p, &other.log_p).mean <= AS_GOOD);
        as_good
            .map(|candidate| candidate.components)
            .min()
            .filter(|_| is_clear(gain) && gain.mean > WORTH_COMPONENTS)
            .unwrap_or(default.components)
    }

    /// A short run hides overfitting. So of one optimiser's recipes, this is the first that none clearly beats.
    fn smoothest_as_good(&self, optimizer: Optimizer) -> Option<usize> {
        let own = || {
            (0..self.candidates.len()).filter(|&i| self.candidates[i].recipe.optimizer == optimizer)
        };
        let is_beaten = |i: usize| {
            own().any(|j| is_clear(Gain::of(&self.candidates[j].log_p, &self.candidates[i].log_p)))
        };
        own().filter(|&i| !is_beaten(i)).min_by_key(|&i| self.candidates[i].recipe.steps)
    }

    /// The best few, but for any that is hopeless.
    fn hopeful(&self) -> Vec<usize> {
        let ranked = self.ranked();
        ranked.iter().copied().filter(|&i| self.has_hope(ranked[0], i)).take(FINALISTS).collect()
    }

    fn has_hope(&self, leader: usize, candidate: usize) -> bool {
        !Gain::of(&self.candidates[leader].log_p, &self.candidates[candidate].log_p)
            .exceeds(HOPELESS)
    }

    fn retain(&mut self, kept: &[usize]) {
        self.candidates = (0..self.candidates.len())
            .filter(|i| kept.contains(i))
            .map(|i| self.candidates[i].clone())
            .collect();
    }
}

fn is_clear(gain: Gain) -> bool {
    gain.mean - gain.standard_error > CLEAR_GAIN
}
