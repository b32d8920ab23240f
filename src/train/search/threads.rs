//! Runs the trials of a fit on this machine's threads. A page runs them on workers instead.

use std::num::NonZero;
use std::sync::mpsc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Trial;
use super::driver::{Driver, Task, training};
use crate::messages::error::{Error, Result};
use crate::model::Model;
use crate::train::monitor::Progress;
use crate::train::trainer::Trainer;

/// A trial reports after this many steps, and the last run after this many.
const TRIAL_STRIDE: u64 = 128;
const LAST_STRIDE: u64 = 32;

/// Is told where the trial at some position in the round stands. It says whether to go on.
type OnProgress<'a> = dyn FnMut(usize, Progress) -> bool + 'a;

/// Takes a task to its end. `report` is called on this thread, and says whether to go on.
pub fn run(
    task: &mut dyn Task,
    threads: Option<NonZero<usize>>,
    report: &mut dyn FnMut(Progress) -> bool,
) -> Result<()> {
    // Where no thread can be started, as in wasm, the calling one does all the work.
    let start = |_| ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZero::get)).build();
    let pool = task.problem().map(start).and_then(|pool| pool.ok());
    let mut driver = Driver::new();
    while let count @ 1.. = driver.next_round(task) {
        let round: Vec<Trial> = (0..count).map(|index| driver.trial(index)).collect();
        let report = &mut |index, own| driver.count(index, own).is_none_or(&mut *report);
        let models = match &pool {
            Some(pool) => train_in_parallel(pool, task, &round, report),
            None => (0..count).map(|index| train(task, &round, index, report)).collect(),
        };
        round.into_iter().zip(models?).for_each(|(trial, model)| task.absorb(trial, model));
    }
    loop {
        // Every stretch is reported, news or not, so that the caller can stop it.
        let progress = driver.conclude(task, LAST_STRIDE)?;
        if !report(driver.news(progress).unwrap_or(progress)) {
            return Err(Error::Cancelled);
        } else if progress.done {
            return Ok(());
        }
    }
}

/// Trains on the pool's threads, which send their progress to `report` on this one.
fn train_in_parallel(
    pool: &ThreadPool,
    task: &dyn Task,
    round: &[Trial],
    report: &mut OnProgress,
) -> Result<Vec<Model>> {
    let mut models = vec![Err(Error::Cancelled); round.len()];
    let is_wanted = pool.in_place_scope_fifo(|scope| {
        let (sender, receiver) = mpsc::channel();
        for (index, model) in models.iter_mut().enumerate() {
            let sender = sender.clone();
            scope.spawn_fifo(move |_| {
                *model = train(task, round, index, &mut |i, own| sender.send((i, own)).is_ok())
            });
        }
        drop(sender);
        // Cancelling drops the receiver, so each trial stops at its next report.
        receiver.into_iter().all(|(index, own)| report(index, own))
    });
    if is_wanted { models.into_iter().collect() } else { Err(Error::Cancelled) }
}

fn train(task: &dyn Task, round: &[Trial], index: usize, report: &mut OnProgress) -> Result<Model> {
    let (data, options) = training(task, round[index]);
    let mut trainer = Trainer::unwatched(&data, options)?;
    let mut progress = trainer.step(0);
    while report(index, progress) {
        if progress.done {
            return Ok(trainer.model());
        }
        progress = trainer.step(TRIAL_STRIDE);
    }
    Err(Error::Cancelled)
}
