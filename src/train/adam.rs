//! Adam (Kingma and Ba 2015): a step of about the same size for each weight, whatever its gradient's scale.
//!
//! m ← β₁ m + (1 − β₁) g,  v ← β₂ v + (1 − β₂) g²,  direction = m̂ / (√v̂ + ε)

use crate::math::lanes::{Lanes, splat};

const BETA1: f32 = 0.9;
/// Below the usual 0.999, because gradients grow quickly as σ shrinks, and v has to keep up.
const BETA2: f32 = 0.99;
const EPSILON: f32 = 1e-8;
/// Anything smaller is cut off, because subnormal numbers are slow.
const TINY: f32 = 1e-20;

#[derive(Clone)]
pub struct Adam {
    /// The running mean of the gradient.
    pub m: Vec<Lanes>,
    /// The running mean of its square.
    pub v: Vec<Lanes>,
    /// β₁ and β₂ to the power of the number of steps so far.
    powers: [f32; 2],
}

impl Adam {
    pub fn new(length: usize) -> Self {
        Self { m: vec![Lanes::ZERO; length], v: vec![Lanes::ZERO; length], powers: [1.0; 2] }
    }

    /// Replaces the gradient by the direction of the step.
    pub fn precondition(&mut self, gradient: &mut [Lanes]) {
        // m and v start at 0, which biases them low by 1 − βᵗ.
        self.powers = [(self.powers[0] * BETA1).max(TINY), (self.powers[1] * BETA2).max(TINY)];
        let [m_correction, v_correction] = self.powers.map(|power| splat(1.0 / (1.0 - power)));
        for (g, (m, v)) in gradient.iter_mut().zip(self.m.iter_mut().zip(&mut self.v)) {
            *m = splat(BETA1) * *m + splat(1.0 - BETA1) * *g;
            *m &= m.abs().simd_gt(splat(TINY));
            *v = (splat(BETA2) * *v + splat(1.0 - BETA2) * *g * *g).fast_max(splat(TINY));
            *g = *m * m_correction / ((*v * v_correction).sqrt() + splat(EPSILON));
        }
    }
}
