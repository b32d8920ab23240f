//! Steers a fit from its first trial to its result, and counts its progress. Threads and workers only run its trials.

use super::{Problem, Trial};
use crate::data::Data;
use crate::messages::error::Result;
use crate::model::Model;
use crate::model::options::Options;
use crate::train::monitor::Progress;

/// A whole fit: the rounds of a search, and then the last steps, which turn what was found into a result.
pub trait Task: Sync {
    /// There is none if there is nothing to search for.
    fn problem(&self) -> Option<&dyn Problem>;

    /// Scores a trial's model, as [`Problem::absorb`] does.
    fn absorb(&mut self, trial: Trial, model: Model);

    /// At most how many last steps there are.
    fn last_steps(&self) -> u64;

    /// Makes up to `count` of the last steps, and gives their progress.
    fn conclude(&mut self, count: u64) -> Result<Progress>;
}

/// A trial of the present round, with its share of the fit's steps and how many of those have been counted.
struct Share {
    trial: Trial,
    steps: u64,
    counted: u64,
}

pub struct Driver {
    round: Vec<Share>,
    /// The losses of the last trial to report, with the steps of all trials so far, and at most how many there will be.
    progress: Progress,
    /// The step of the last report.
    reported: Option<u64>,
    is_concluding: bool,
}

impl Driver {
    pub fn new() -> Self {
        Self {
            round: Vec::new(),
            progress: Progress::before(0),
            reported: None,
            is_concluding: false,
        }
    }

    /// Plans the next round, and gives the number of its trials. With none, it is time to [`conclude`](Self::conclude).
    pub fn next_round(&mut self, task: &dyn Task) -> usize {
        let Some(problem) = task.problem().filter(|_| !self.is_concluding) else { return 0 };
        let search = problem.search();
        let trials = search.next_round();
        let share = |&trial: &Trial| Share { trial, steps: search.steps(trial), counted: 0 };
        self.round = trials.iter().map(share).collect();
        let steps: u64 = self.round.iter().map(|share| share.steps).sum();
        let later = search.steps_after(&trials) + task.last_steps();
        self.progress.total_steps = self.progress.step + steps + later;
        trials.len()
    }

    pub fn trial(&self, index: usize) -> Trial {
        self.round[index].trial
    }

    /// Takes in where a trial stands. Gives the progress of the whole fit, if that is news.
    pub fn count(&mut self, index: usize, own: Progress) -> Option<Progress> {
        let share = &mut self.round[index];
        let counted = if own.done { share.steps } else { share.steps * own.step / own.total_steps };
        let step = self.progress.step + counted - std::mem::replace(&mut share.counted, counted);
        self.progress =
            Progress { step, total_steps: self.progress.total_steps, done: false, ..own };
        self.news(self.progress)
    }

    /// Makes up to `count` of the last steps, and gives the progress of the whole fit.
    /// The first report comes before any training, so that even a short fit can be stopped from it.
    pub fn conclude(&mut self, task: &mut dyn Task, count: u64) -> Result<Progress> {
        self.is_concluding = true;
        let own = task.conclude(if self.reported.is_some() { count } else { 0 })?;
        let searched = self.progress.step;
        Ok(Progress { step: searched + own.step, total_steps: searched + own.total_steps, ..own })
    }

    /// Notes that this progress is reported, and gives it back if it has moved since the last report.
    pub fn news(&mut self, progress: Progress) -> Option<Progress> {
        let has_moved = self.reported.replace(progress.step) != Some(progress.step);
        (has_moved || progress.done).then_some(progress)
    }
}

/// What a trial trains on, and how.
pub fn training(task: &dyn Task, trial: Trial) -> (Data, Options) {
    task.problem().expect("only a search has trials").training(trial)
}
