//! Runs the rounds of a search on this machine's threads. A page runs them on workers instead.

use std::num::NonZero;
use std::sync::mpsc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Problem, Trial};
use crate::error::{Error, Result};
use crate::model::Model;
use crate::train::monitor::Progress;
use crate::train::trainer::Trainer;

/// A trial reports after this many steps.
const STRIDE: u64 = 128;

/// Is told of some more steps, and of where the trial that made them stands. It says whether to go on.
type Advance<'a> = dyn FnMut(u64, Progress) -> bool + 'a;

/// Runs every round, and gives the number of steps. `report` is called on this thread, with a trial's losses, the
/// steps of all trials so far, and at most how many there will be. It says whether to go on.
pub fn run(
    problem: &mut dyn Problem,
    threads: Option<NonZero<usize>>,
    report: &mut dyn FnMut(Progress) -> bool,
) -> Result<u64> {
    // Where no thread can be started, as in wasm, the calling one does all the work.
    let pool = ThreadPoolBuilder::new().num_threads(threads.map_or(0, NonZero::get)).build().ok();
    let (mut step, mut reported) = (0, None);
    while let round @ [_, ..] = &problem.search().next_round()[..] {
        let steps: u64 = round.iter().map(|&trial| problem.search().steps(trial)).sum();
        let total_steps = step + steps + problem.search().steps_after(round);
        let mut advance = |steps, progress| {
            step += steps;
            reported.replace(step) == Some(step)
                || report(Progress { step, total_steps, done: false, ..progress })
        };
        let models: Result<Vec<Model>> = match &pool {
            Some(pool) => train_in_parallel(pool, problem, round, &mut advance),
            None => round.iter().map(|&trial| train(problem, trial, &mut advance)).collect(),
        };
        for (&trial, model) in round.iter().zip(models?) {
            problem.absorb(trial, model);
        }
    }
    Ok(step)
}

/// Trains on the pool's threads, which send their progress to `advance` on this one.
fn train_in_parallel(
    pool: &ThreadPool,
    problem: &dyn Problem,
    round: &[Trial],
    advance: &mut Advance,
) -> Result<Vec<Model>> {
    let mut models = vec![Err(Error::Cancelled); round.len()];
    let is_wanted = pool.in_place_scope_fifo(|scope| {
        let (sender, receiver) = mpsc::channel();
        for (&trial, model) in round.iter().zip(&mut models) {
            let sender = sender.clone();
            scope.spawn_fifo(move |_| {
                *model = train(problem, trial, &mut |steps, at| sender.send((steps, at)).is_ok())
            });
        }
        drop(sender);
        // Cancelling drops the receiver, so each trial stops at its next report.
        receiver.into_iter().all(|(steps, progress)| advance(steps, progress))
    });
    if is_wanted { models.into_iter().collect() } else { Err(Error::Cancelled) }
}

fn train(problem: &dyn Problem, trial: Trial, advance: &mut Advance) -> Result<Model> {
    let (data, options) = problem.training(trial);
    let mut trainer = Trainer::unwatched(&data, options)?;
    let (mut progress, mut counted) = (trainer.step(0), 0);
    loop {
        let Progress { step, total_steps, done, .. } = progress;
        let share =
            problem.search().steps(trial) * if done { total_steps } else { step } / total_steps;
        if !advance(share - std::mem::replace(&mut counted, share), progress) {
            return Err(Error::Cancelled);
        } else if done {
            return Ok(trainer.model());
        }
        progress = trainer.step(STRIDE);
    }
}
