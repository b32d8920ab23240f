//! `fit`: searches for the options on held-out points, and then trains with them on all the points.

use std::borrow::Borrow;
use std::ops::ControlFlow;

use super::monitor::Progress;
use super::search::driver::Task;
use super::search::{Goal, Problem, Trial, threads};
use super::selection::{Selection, can_search};
use super::trainer::Trainer;
use crate::data::Data;
use crate::messages::error::Result;
use crate::model::Model;
use crate::model::options::Options;

/// Trains a model, choosing whatever `options` leaves out. It uses every core.
///
/// It tries networks from one Gaussian on a line up to many components, and a more complex one has to do better
/// on held-out points. Setting `epochs` skips that search and makes one run, as a [`Trainer`] does.
///
/// # Errors
///
/// As [`Trainer::new`].
pub fn fit(data: &Data, options: Options) -> Result<Model> {
    fit_with_progress(data, options, |_| ControlFlow::Continue(()))
}

/// Like [`fit`], but reports before the first step and then often, always on the calling thread. The steps count
/// through the trials and on through the last run.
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
/// As [`fit`], and [`Error::Cancelled`](crate::Error::Cancelled) if `on_progress` breaks.
pub fn fit_with_progress(
    data: &Data,
    options: Options,
    mut on_progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Model> {
    let mut task = NetworkTask::new(data, options)?;
    threads::run(&mut task, None, &mut |progress| on_progress(progress).is_continue())?;
    Ok(task.model())
}

/// The two stages of a fit of one network. `D` owns the data, or borrows it.
pub(crate) enum NetworkTask<D> {
    Searching(Box<Selection<D>>),
    Training(Box<Trainer>),
}

impl<D: Borrow<Data>> NetworkTask<D> {
    pub fn new(data: D, options: Options) -> Result<Self> {
        Ok(match options.epochs.is_none() && can_search(data.borrow()) {
            true => Self::Searching(Box::new(Selection::new(data, options, Goal::Best)?)),
            false => Self::Training(Box::new(Trainer::new(data.borrow(), options)?)),
        })
    }

    /// The result, once the last steps are done.
    pub fn model(&self) -> Model {
        let Self::Training(trainer) = self else { unreachable!("the search is over") };
        trainer.model()
    }
}

impl<D: Borrow<Data> + Sync> Task for NetworkTask<D> {
    fn problem(&self) -> Option<&dyn Problem> {
        if let Self::Searching(selection) = self { Some(&**selection) } else { None }
    }

    fn absorb(&mut self, trial: Trial, model: Model) {
        if let Self::Searching(selection) = self {
            selection.absorb(trial, model);
        }
    }

    fn last_steps(&self) -> u64 {
        if let Self::Searching(selection) = self { selection.last_steps() } else { 0 }
    }

    /// The last run trains the winner on all the points.
    fn conclude(&mut self, count: u64) -> Result<Progress> {
        match self {
            Self::Training(trainer) => Ok(trainer.step(count)),
            Self::Searching(selection) => {
                let trainer = Trainer::new(selection.data(), selection.winner()?.into())?;
                *self = Self::Training(Box::new(trainer));
                self.conclude(count)
            }
        }
    }
}
