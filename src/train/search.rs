//! `fit`: tries each recipe on held-out points, then trains the best one on all the points.

use std::ops::ControlFlow;

use super::batches::total_steps;
use super::defaults::RECIPES;
use super::holdout::Trials;
use super::monitor::Progress;
use super::trainer::Trainer;
use crate::data::Data;
use crate::error::{Error, Result};
use crate::limits;
use crate::math::random::seed_or_fresh;
use crate::math::statistics::argmax;
use crate::model::Model;
use crate::model::options::{Options, ResolvedOptions};
use crate::model::shape::Shape;

/// Trains a model, choosing whatever `options` leaves out.
///
/// It tries six recipes, from smooth to exact, on held-out points. Setting `epochs` skips that search
/// and makes one run, as a [`Trainer`] does.
///
/// # Errors
///
/// As [`Trainer::new`].
pub fn fit(data: &Data, options: Options) -> Result<Model> {
    fit_with_progress(data, options, |_| ControlFlow::Continue(()))
}

/// Like [`fit`], but reports before the first step and then after every 32. The steps count through the
/// trials and on through the last run.
///
/// ```
/// use std::ops::ControlFlow;
///
/// use mixture_density::{Error, Example, ExampleOptions, Options, fit_with_progress};
///
/// let data = Example::RobotArm.generate(ExampleOptions::default())?;
/// let outcome = fit_with_progress(&data, Options::new(), |progress| match progress.step {
///     ..100 => ControlFlow::Continue(()),
///     _ => ControlFlow::Break(()),
/// });
/// assert_eq!(outcome, Err(Error::Cancelled));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
///
/// As [`fit`], and [`Error::Cancelled`] if `on_progress` breaks.
pub fn fit_with_progress(
    data: &Data,
    options: Options,
    mut on_progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Model> {
    let mut search = Search::new(data, options)?;
    let mut progress = search.step(data, 0)?;
    while on_progress(progress).is_continue() {
        if progress.done {
            return Ok(search.trainer.model());
        }
        progress = search.step(data, 32)?;
    }
    Err(Error::Cancelled)
}

/// A `fit` that can be paused. Its steps count through all the trials and on through the last run.
pub(crate) struct Search {
    /// The options that each recipe would have in the last run, and its score so far.
    candidates: Vec<ResolvedOptions>,
    scores: Vec<f64>,
    /// The trials still to come after the present one, last first, each with its candidate.
    waiting: Vec<(usize, ResolvedOptions)>,
    /// The candidate that `trainer` is trying, or `None` in the last run.
    on_trial: Option<usize>,
    pub trainer: Trainer,
    earlier_steps: u64,
}

impl Search {
    pub fn new(data: &Data, options: Options) -> Result<Self> {
        let n = data.points();
        if options.epochs.is_some() || n < 10 {
            return Ok(Self::without_trials(Trainer::new(data, options)?));
        }
        let seed = seed_or_fresh(options.seed)?;
        let options =
            Options { validation: options.validation.or(Some(0.0)), ..options.seed(seed) };
        let Trials { splits, share } = Trials::of(n);

        let (mut candidates, mut waiting) = (Vec::new(), Vec::new());
        for (candidate, recipe) in RECIPES.iter().enumerate() {
            candidates.push(recipe.resolve(data, options.clone())?);
            Shape::new(data.x.ncols(), data.t.ncols(), &candidates[candidate])?;
            for split in 1..=splits {
                let trial = options.clone().validation(share).seed((seed + split) & limits::SEED);
                waiting.insert(0, (candidate, recipe.resolve(data, trial)?));
            }
        }
        let (first, trial) = waiting.remove(waiting.len() - 1);
        Ok(Self {
            scores: vec![0.0; candidates.len()],
            candidates,
            waiting,
            on_trial: Some(first),
            trainer: Trainer::new(data, trial.into())?,
            earlier_steps: 0,
        })
    }

    pub fn without_trials(trainer: Trainer) -> Self {
        let (candidates, scores, waiting) = Default::default();
        Self { candidates, scores, waiting, on_trial: None, trainer, earlier_steps: 0 }
    }

    /// Makes up to `count` updates. `data` is what `new` was given.
    pub fn step(&mut self, data: &Data, count: u64) -> Result<Progress> {
        let target = (self.earlier_steps + self.trainer.step(0).step).saturating_add(count);
        loop {
            let so_far = self.earlier_steps + self.trainer.step(0).step;
            let progress = self.trainer.step(target - so_far);
            match self.on_trial {
                Some(candidate) if progress.done => self.next_run(data, candidate, progress)?,
                _ => return Ok(self.overall(data, progress)),
            }
        }
    }

    fn next_run(&mut self, data: &Data, candidate: usize, progress: Progress) -> Result<()> {
        // The last run keeps its last weights, so those are the ones to judge a trial by.
        let last = self.trainer.history().last().filter(|last| last.step == progress.total_steps);
        self.scores[candidate] -= last.and_then(|last| last.held_out_loss).unwrap_or(f64::INFINITY);
        self.earlier_steps += progress.step;
        let next = self.waiting.pop();
        self.on_trial = next.as_ref().map(|trial| trial.0);
        let options =
            next.map_or_else(|| self.candidates[argmax(&self.scores)].clone(), |trial| trial.1);
        self.trainer = Trainer::new(data, options.into())?;
        Ok(())
    }

    /// Until the winner is known, the total allows for the longest last run.
    fn overall(&self, data: &Data, progress: Progress) -> Progress {
        let steps = |options| total_steps(data.points(), options);
        let trials: u64 = self.waiting.iter().map(|trial| steps(&trial.1)).sum();
        let last = self.on_trial.and(self.candidates.iter().map(steps).max()).unwrap_or(0);
        Progress {
            step: self.earlier_steps + progress.step,
            total_steps: self.earlier_steps + progress.total_steps + trials + last,
            ..progress
        }
    }
}
