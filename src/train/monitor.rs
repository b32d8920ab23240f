//! Watches a run: when to measure it, which weights to keep, and whether it has diverged.

use serde::Serialize;

use super::rows::{Rows, SAMPLE};
use crate::math::lanes::{Lanes, scalars};
use crate::model::head::Head;
use crate::model::kernel::Kernel;
use crate::model::options::ResolvedOptions;
use crate::model::scaling::Scaling;

/// A run has diverged when this many batches in a row are far worse than the untrained network.
/// A single bad batch may only hold an outlier.
const PATIENCE: u32 = 25;
/// The loss that is reported is a running mean over an epoch, or over at most this many batches.
const SMOOTHING: u64 = 32;

/// Where a run stands. Losses are in the data's own units: nats, or a mean squared error.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "web", derive(serde::Deserialize, tsify::Tsify))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Progress {
    /// The number of updates so far, each on one batch.
    pub step: u64,
    /// The number of updates in the whole run.
    pub total_steps: u64,
    /// The number of completed passes over the training points.
    pub epoch: u64,
    /// The loss on recent batches, and at the end that of the finished model on all its training points.
    pub loss: f64,
    /// The loss on the held-out points when it was last measured, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub validation_loss: Option<f64>,
    /// Whether the run has ended.
    pub done: bool,
}

impl Progress {
    /// Before the first of so many steps.
    pub(crate) fn before(total_steps: u64) -> Self {
        Self { step: 0, total_steps, epoch: 0, loss: 0.0, validation_loss: None, done: false }
    }
}

/// The losses at one step, without jitter.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Checkpoint {
    pub step: u64,
    pub loss: f64,
    pub held_out_loss: Option<f64>,
}

#[derive(Clone)]
pub struct Monitor {
    pub progress: Progress,
    pub history: Vec<Checkpoint>,
    pub has_diverged: bool,
    /// The best weights on the validation points or, without any, the last that were sound.
    kept: Vec<Lanes>,
    /// The checkpoint that they come from.
    pub kept_at: Checkpoint,
    held_out: Rows,
    /// Whether the held-out points choose the weights that are kept.
    stops_early: bool,
    /// Without a watcher, only the last step is measured.
    is_watched: bool,
    batches_per_epoch: u64,
    /// Added to the kernel's mean loss, this gives it in the user's units.
    loss_offset: f64,
    /// How much worse than at the start a loss may be, and still be sound.
    slack: f64,
    bad_batches: u32,
}

impl Monitor {
    pub fn new(
        options: &ResolvedOptions,
        head: Head,
        scaling: &Scaling,
        batches_per_epoch: u64,
        held_out: Rows,
        is_watched: bool,
    ) -> Self {
        let total_steps = if options.is_solved() { 1 } else { options.epochs * batches_per_epoch };
        Self {
            progress: Progress::before(total_steps),
            history: Vec::new(),
            has_diverged: false,
            kept: Vec::new(),
            kept_at: Checkpoint::default(),
            stops_early: is_watched
                && !options.is_solved()
                && options.validation > 0.0
                && held_out.len() > 0,
            held_out,
            is_watched,
            batches_per_epoch,
            loss_offset: if head.is_likelihood() { scaling.log_volume() } else { 0.0 },
            // Heavy jitter raises every batch's loss, by about its variance.
            slack: head.tolerated_rise(&scaling.t) * (1.0 + options.jitter.t.powi(2)),
            bad_batches: 0,
        }
    }

    /// Measures the first weights.
    pub fn start(&mut self, kernel: &mut Kernel, weights: &[Lanes], training: &Rows) {
        let first = self.measure(kernel, weights, training, SAMPLE);
        (self.history, self.kept, self.kept_at) = (vec![first], weights.to_vec(), first);
        (self.progress.loss, self.progress.validation_loss) = (first.loss, first.held_out_loss);
    }

    /// For a run whose loss may rightly end far above its start. Only a loss that is not finite then ends it.
    #[cfg(feature = "web")]
    pub fn tolerate_any_rise(&mut self) {
        self.slack = f64::INFINITY;
    }

    /// Counts one update, which has no `batch_loss` if its gradient was not finite. When that ends the
    /// run, `weights` become those that were kept.
    pub fn observe(
        &mut self,
        batch_loss: Option<f64>,
        kernel: &mut Kernel,
        weights: &mut [Lanes],
        training: &Rows,
    ) {
        let is_sound = batch_loss.is_some_and(|loss| self.count(loss + self.loss_offset))
            && (!self.is_checkpoint_due() || self.checkpoint(kernel, weights, training));
        self.has_diverged = !is_sound;
        if self.has_diverged || self.is_at_end() {
            weights.copy_from_slice(&self.kept);
            let Checkpoint { loss, held_out_loss, .. } = self.kept_at;
            self.progress =
                Progress { loss, validation_loss: held_out_loss, done: true, ..self.progress };
        }
    }

    /// Whether a run that someone watches has reached its end. A search judges its own runs.
    pub fn needs_finishing(&self) -> bool {
        self.is_watched && self.progress.done && !self.has_diverged
    }

    /// Measures the finished model. The checkpoints took only a sample, of unwidened σ.
    pub fn finish(&mut self, kernel: &mut Kernel, delivered: &[Lanes], training: &Rows) {
        let end = self.measure(kernel, delivered, training, training.len());
        (self.progress.loss, self.progress.validation_loss) = (end.loss, end.held_out_loss);
    }

    /// Takes in one batch's loss. Gives `false` if the run has diverged.
    fn count(&mut self, loss: f64) -> bool {
        self.bad_batches = if self.is_sound(loss) { 0 } else { self.bad_batches + 1 };
        if !loss.is_finite() || self.bad_batches >= PATIENCE {
            return false;
        }
        let progress = &mut self.progress;
        progress.step += 1;
        progress.epoch = progress.step / self.batches_per_epoch;
        progress.loss += (loss - progress.loss)
            / self.batches_per_epoch.min(SMOOTHING).min(progress.step) as f64;
        true
    }

    /// Checkpoints come every few steps at first, when the loss moves fast, and then 50 to a run.
    fn is_checkpoint_due(&self) -> bool {
        let Progress { step, total_steps, .. } = self.progress;
        let last = self.history[self.history.len() - 1].step;
        self.is_at_end()
            || (self.is_watched && step >= last + (last / 4).min(total_steps / 50).max(1))
    }

    /// Measures the weights, and keeps them if they are the best so far. Gives `false` if the run has diverged.
    fn checkpoint(&mut self, kernel: &mut Kernel, weights: &[Lanes], training: &Rows) -> bool {
        let now = self.measure(kernel, weights, training, SAMPLE);
        let are_finite = now.held_out_loss.into_iter().chain([now.loss]).all(f64::is_finite)
            && scalars(weights).iter().all(|w| w.is_finite());
        if !are_finite {
            return false;
        }
        self.history.push(now);
        self.progress.validation_loss = now.held_out_loss;
        let is_better = match self.stops_early {
            true => now.held_out_loss < self.kept_at.held_out_loss,
            false => self.is_sound(now.loss),
        };
        if is_better {
            self.kept.copy_from_slice(weights);
            self.kept_at = now;
        }
        !self.is_at_end() || self.is_sound(now.loss)
    }

    fn measure(
        &self,
        kernel: &mut Kernel,
        weights: &[Lanes],
        training: &Rows,
        most: usize,
    ) -> Checkpoint {
        let mut loss =
            |rows: &Rows, count: usize| rows.mean_loss(count, kernel, weights) + self.loss_offset;
        Checkpoint {
            step: self.progress.step,
            held_out_loss: (self.held_out.len() > 0)
                .then(|| loss(&self.held_out, self.held_out.len())),
            loss: loss(training, training.len().min(most)),
        }
    }

    fn is_sound(&self, loss: f64) -> bool {
        loss <= self.history[0].loss + self.slack
    }

    fn is_at_end(&self) -> bool {
        self.progress.step == self.progress.total_steps
    }
}
