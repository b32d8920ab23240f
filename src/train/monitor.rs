//! Watches a run: when to measure it, which weights to keep, and whether it has diverged.

use crate::math::lanes::Lanes;

/// A run has diverged when this many batches in a row are far worse than the untrained network.
const PATIENCE: u32 = 25;

/// The losses at one step, without jitter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Checkpoint {
    pub step: u64,
    pub loss: f64,
    pub held_out_loss: Option<f64>,
}

pub struct Monitor {
    pub history: Vec<Checkpoint>,
    /// The best weights on the validation points, or without any, the last that were sound.
    pub kept: Vec<Lanes>,
    /// The checkpoint that they come from.
    pub kept_at: Checkpoint,
    /// A loss above this is far worse than no training at all.
    ceiling: f64,
    bad_batches: u32,
    has_validation: bool,
}

impl Monitor {
    pub fn new(start: Checkpoint, weights: &[Lanes], ceiling: f64, has_validation: bool) -> Self {
        Self {
            history: vec![start],
            kept: weights.to_vec(),
            kept_at: start,
            ceiling,
            bad_batches: 0,
            has_validation,
        }
    }

    /// Checkpoints come every few steps at first, when the loss moves fast, and then 50 to a run.
    pub fn is_due(&self, step: u64, total: u64) -> bool {
        let last = self.history[self.history.len() - 1].step;
        step >= last + (last / 4).min(total / 50).max(1)
    }

    pub fn record(&mut self, now: Checkpoint, weights: &[Lanes]) {
        self.history.push(now);
        let is_better = match self.has_validation {
            true => now.held_out_loss < self.kept_at.held_out_loss,
            false => self.is_sound(now.loss),
        };
        if is_better {
            self.kept.copy_from_slice(weights);
            self.kept_at = now;
        }
    }

    pub fn is_sound(&self, loss: f64) -> bool {
        loss <= self.ceiling
    }

    /// Takes one batch's loss. A single bad batch may only hold an outlier, so it takes a row of them.
    pub fn has_diverged(&mut self, batch_loss: f64) -> bool {
        self.bad_batches = if self.is_sound(batch_loss) { 0 } else { self.bad_batches + 1 };
        !batch_loss.is_finite() || self.bad_batches >= PATIENCE
    }
}
