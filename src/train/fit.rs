//! `fit`: searches for the options on held-out points, and then trains with them on all the points.

use std::ops::ControlFlow;

use super::monitor::Progress;
use super::search::{Goal, threads};
use super::selection::{Selection, can_search};
use super::trainer::Trainer;
use crate::data::Data;
use crate::error::{Error, Result};
use crate::model::Model;
use crate::model::options::Options;

/// The last run reports after this many steps.
const STRIDE: u64 = 32;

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
/// As [`fit`], and [`Error::Cancelled`] if `on_progress` breaks.
pub fn fit_with_progress(
    data: &Data,
    mut options: Options,
    mut on_progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Model> {
    let mut report = |earlier: u64, later: u64, progress: Progress| {
        let (step, total_steps) = (earlier + progress.step, earlier + progress.total_steps + later);
        on_progress(Progress { step, total_steps, ..progress }).is_continue()
    };
    let mut searched = 0;
    if options.epochs.is_none() && can_search(data) {
        let mut selection = Selection::new(data, options, Goal::Best)?;
        let last_steps = selection.last_steps();
        searched = threads::run(&mut selection, None, &mut |trial| report(0, last_steps, trial))?;
        options = selection.winner()?.into();
    }
    let mut trainer = Trainer::new(data, options)?;
    let mut progress = trainer.step(if searched == 0 { 0 } else { STRIDE });
    while report(searched, 0, progress) {
        if progress.done {
            return Ok(trainer.model());
        }
        progress = trainer.step(STRIDE);
    }
    Err(Error::Cancelled)
}
