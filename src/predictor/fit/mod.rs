//! `fit_table`: runs the rounds of a fit on this machine's threads.

pub(crate) mod assessment;
mod folds;
mod latent;
mod line;
mod problem;
mod recipes;
pub(crate) mod rounds;
mod stacking;
mod target_encoding;
mod trust;

use std::num::NonZero;
use std::ops::ControlFlow;
use std::sync::mpsc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use self::assessment::Assessment;
use self::rounds::{Fitting, Task};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::predictor::Predictor;
use crate::predictor::options::PredictorOptions;
use crate::table::Table;
use crate::train::monitor::Progress;
use crate::train::trainer::Trainer;

/// Where a fit of a table stands. The total only ever shrinks, as recipes are dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableProgress {
    /// The training steps so far.
    pub step: u64,
    /// At most how many there will be.
    pub total_steps: u64,
}

/// Fits a table as it is: numbers, categories, dates and gaps. It uses every core.
///
/// ```
/// use mixture_density::{Column, PredictorOptions, Table, Value, fit_table};
///
/// let sizes = (0..60).map(|n| 40.0 + f64::from(n * 7 % 60));
/// let towns = ["Leeds", "York"].repeat(30);
/// let rents = sizes.clone().zip(&towns).map(|(size, &town)| size * if town == "York" { 15.0 } else { 10.0 } + size.sin());
/// let columns = vec![Column::numbers("rent", rents), Column::numbers("size", sizes), Column::texts("town", &towns)];
///
/// let options = PredictorOptions::new("rent").x(&["size", "town"]).seed(1);
/// let predictor = fit_table(&Table::from_columns(columns)?, options)?;
/// let rent = predictor.predict(&[("size", Value::Number(60.0)), ("town", Value::Text("York"))])?;
/// assert!((rent.quantile(0.5)? - 900.0).abs() < 20.0);
/// # Ok::<(), mixture_density::Error>(())
/// ```
///
/// # Errors
///
/// If a name is not a column's, the target is text or constant, there are too few rows or no usable
/// input, a weight is negative, dates could be either way round, or the table is past a limit.
pub fn fit_table(table: &Table, options: PredictorOptions) -> Result<Predictor> {
    fit_table_with_progress(table, options, None, |_| ControlFlow::Continue(()))
}

/// Like [`fit_table`], on this many threads. The result is the same on any number of them.
/// `on_progress` is called often, and always on the calling thread.
///
/// # Errors
///
/// As [`fit_table`], and [`Error::Cancelled`] if `on_progress` breaks.
pub fn fit_table_with_progress(
    table: &Table,
    options: PredictorOptions,
    threads: Option<NonZero<usize>>,
    mut on_progress: impl FnMut(TableProgress) -> ControlFlow<()>,
) -> Result<Predictor> {
    // Where no thread can be started, as in wasm, the calling one does all the work.
    let pool = ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZero::get)).build().ok();
    let mut report =
        |step, total_steps| on_progress(TableProgress { step, total_steps }).is_continue();
    let (mut fitting, mut done) = (Fitting::new(table, options)?, 0);
    while let tasks @ [_, ..] = &fitting.next_round()[..] {
        let steps: u64 = tasks.iter().map(|&task| fitting.steps(task)).sum();
        let total = done + steps + fitting.later_steps() + 1;
        let mut advance = |steps| {
            done += steps;
            report(done, total)
        };
        let models: Result<Vec<Model>> = match &pool {
            Some(pool) => train_in_parallel(pool, &fitting, tasks, &mut advance),
            None => tasks.iter().map(|&task| train(&fitting, task, &mut advance)).collect(),
        };
        for (&task, model) in tasks.iter().zip(models?) {
            fitting.absorb(task, model);
        }
    }
    // The assessment counts as the last step.
    let mut assessment = Assessment::new(&fitting);
    loop {
        let is_done = assessment.step(&fitting);
        if !report(done + u64::from(is_done), done + 1) {
            return Err(Error::Cancelled);
        } else if is_done {
            return Ok(assessment.finish(&fitting));
        }
    }
}

/// Trains on the pool's threads, which send their progress to `advance` on this one.
fn train_in_parallel(
    pool: &ThreadPool,
    fitting: &Fitting,
    tasks: &[Task],
    advance: &mut impl FnMut(u64) -> bool,
) -> Result<Vec<Model>> {
    let mut models = vec![Err(Error::Cancelled); tasks.len()];
    let is_wanted = pool.in_place_scope_fifo(|scope| {
        let (sender, receiver) = mpsc::channel();
        for (&task, model) in tasks.iter().zip(&mut models) {
            let sender = sender.clone();
            scope.spawn_fifo(move |_| {
                *model = train(fitting, task, &mut |steps| sender.send(steps).is_ok())
            });
        }
        drop(sender);
        // Cancelling drops the receiver, so each training stops at its next report.
        receiver.into_iter().all(advance)
    });
    if is_wanted { models.into_iter().collect() } else { Err(Error::Cancelled) }
}

/// `advance` is told the task's steps bit by bit, and says whether to go on.
fn train(fitting: &Fitting, task: Task, advance: &mut impl FnMut(u64) -> bool) -> Result<Model> {
    let (data, options) = fitting.training(task);
    let (mut trainer, mut counted) = (Trainer::unwatched(&data, options)?, 0);
    loop {
        let Progress { step, total_steps, done, .. } = trainer.step(128);
        let share = fitting.steps(task) * if done { total_steps } else { step } / total_steps;
        if !advance(share - std::mem::replace(&mut counted, share)) {
            return Err(Error::Cancelled);
        } else if done {
            return Ok(trainer.model());
        }
    }
}
