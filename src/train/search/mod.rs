//! `fit`: trains trials on some of the points, compares them on the others, and trains the best on all.

mod plan;

use std::ops::ControlFlow;

pub(crate) use self::plan::Goal;
use self::plan::{Plan, Trial};
use super::holdout;
use super::monitor::Progress;
use super::trainer::Trainer;
use crate::data::Data;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::model::options::Options;

/// With fewer points, none can be spared to compare on.
const FEWEST_POINTS: usize = 10;

/// Trains a model, choosing whatever `options` leaves out.
///
/// It chooses the components, the smoothing and the optimiser on held-out points.
/// Setting `epochs` skips that search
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
    let mut search = Search::new(data, options, Goal::Fit)?;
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
    /// The plan, with the trial that `trainer` is on. There is none in the last run.
    trying: Option<(Plan, Trial)>,
    pub trainer: Trainer,
    earlier_steps: u64,
}

impl Search {
    pub fn new(data: &Data, options: Options, goal: Goal) -> Result<Self> {
        if (options.epochs.is_some() && goal == Goal::Fit) || data.points() < FEWEST_POINTS {
            return Ok(Self::without_trials(Trainer::new(data, options)?));
        }
        Self::go_on(data, Plan::new(data, options, goal)?, 0)
    }

    pub fn without_trials(trainer: Trainer) -> Self {
        Self { trying: None, trainer, earlier_steps: 0 }
    }

    #[cfg(feature = "web")]
    pub fn has_chosen(&self) -> bool {
        self.trying.is_none()
    }

    /// Makes up to `count` updates. `data` is what `new` was given.
    pub fn step(&mut self, data: &Data, count: u64) -> Result<Progress> {
        let target = (self.earlier_steps + self.trainer.step(0).step).saturating_add(count);
        loop {
            let so_far = self.earlier_steps + self.trainer.step(0).step;
            let progress = self.trainer.step(target - so_far);
            let step = self.earlier_steps + progress.step;
            let Some((mut plan, trial)) = self.trying.take_if(|_| progress.done) else {
                let later = self.trying.as_ref().map_or(0, |(plan, _)| plan.most_later_steps(data));
                return Ok(Progress {
                    step,
                    total_steps: self.earlier_steps + progress.total_steps + later,
                    ..progress
                });
            };
            plan.record(&trial, self.held_out_log_p(data, &trial, progress));
            *self = Self::go_on(data, plan, step)?;
        }
    }

    fn go_on(data: &Data, mut plan: Plan, earlier_steps: u64) -> Result<Self> {
        Ok(match plan.next_trial(data)? {
            Some(trial) => Self {
                trainer: Trainer::unwatched(data, trial.options.clone().into())?,
                trying: Some((plan, trial)),
                earlier_steps,
            },
            None => Self {
                trainer: Trainer::new(data, plan.winner(data)?.into())?,
                trying: None,
                earlier_steps,
            },
        })
    }

    /// A trial that diverged gives no point any likelihood.
    fn held_out_log_p(&self, data: &Data, trial: &Trial, progress: Progress) -> Vec<f64> {
        let held_out =
            data.subset(&holdout::sample(data.points(), &trial.options, true, data.points()));
        let log_p = self.trainer.model().network.log_likelihoods(&held_out);
        log_p
            .ok()
            .filter(|_| progress.step == progress.total_steps)
            .unwrap_or_else(|| vec![f64::NEG_INFINITY; held_out.points()])
    }
}
