//! Deterministic annealing (Rose, Gurewitz and Fox 1990): the components keep equal weights and share one σ, which
//! falls evenly as the run goes on. Only their means are learnt.

use crate::math::lanes::{Lanes, scalars_mut};
use crate::model::shape::Shape;

/// σ at the first step and at the last, in SDs of the target. The first is wider than the data at any x is likely to be.
/// By the last, the means have parted wherever the data has any real spread.
pub const SIGMAS: [f64; 2] = [2.2, 0.08];

/// Means that are exactly equal get equal gradients, and could never part. So each step pushes them apart by this
/// share of the learning rate, which is too little to open a gap that would close by itself.
const NUDGE: f64 = 0.002;

#[derive(Clone)]
pub struct Annealing {
    pub shape: Shape,
}

impl Annealing {
    /// Sets α = 1/m and σ for every input, when this share of the run is done.
    pub fn impose(&self, weights: &mut [Lanes], share: f64, rate: f64) {
        let (head, weights) = (self.shape.head.mixture(), scalars_mut(weights));
        let sigma = SIGMAS[0] + share * (SIGMAS[1] - SIGMAS[0]);
        let row = |output: usize| self.shape.parameters_of(output..output + 1);
        for i in 0..head.components {
            weights[row(i)].fill(0.0);
            weights[row(head.sigma(i, 0))].fill(0.0);
            // σ = σ_min + exp(z).
            let excess = (sigma - head.min_sigma).max(f64::MIN_POSITIVE);
            weights[self.shape.bias_of(head.sigma(i, 0))] = libm::log(excess) as f32;
            let side = (2 * i + 1) as f64 - head.components as f64;
            weights[self.shape.bias_of(head.mu(i, 0))] += (NUDGE * rate * side) as f32;
        }
    }
}
