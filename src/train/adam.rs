//! Adam (Kingma and Ba), with gradient clipping and decoupled weight decay.

use std::mem::take;

use crate::math::lanes::{LANES, Lanes, scalars_mut, splat, sum, sum_each};
use crate::model::shape::Shape;

const BETA1: f32 = 0.9;
/// Below the usual 0.999, because gradients grow quickly as σ shrinks, and v has to keep up.
const BETA2: f32 = 0.99;
const EPSILON: f32 = 1e-8;
/// One point far out under a narrow component has a huge gradient. This caps its say.
const LONGEST_GRADIENT: f32 = 1.0;

pub struct Adam {
    /// The batch's gradient, with its lanes added up.
    g: Vec<Lanes>,
    /// The running mean of the gradient.
    m: Vec<Lanes>,
    /// The running mean of its square.
    v: Vec<Lanes>,
    /// Each parameter's weight decay: 0 for the biases.
    decay: Vec<Lanes>,
    /// β₁ and β₂ to the power of the number of steps so far.
    powers: [f32; 2],
}

impl Adam {
    pub fn new(shape: &Shape, weight_decay: f32) -> Self {
        let zeros = vec![Lanes::ZERO; shape.parameters().div_ceil(LANES)];
        let mut decay = zeros.clone();
        let mut slots = scalars_mut(&mut decay).iter_mut();
        for (rows, columns) in shape.layers() {
            for (position, slot) in slots.by_ref().take(rows * columns).enumerate() {
                *slot = if position % columns + 1 == columns { 0.0 } else { weight_decay };
            }
        }
        Self { g: zeros.clone(), m: zeros.clone(), v: zeros, decay, powers: [1.0; 2] }
    }

    /// w ← w − rate · (m̂ / (√v̂ + ε) + decay · w), given the gradient summed over `count` samples.
    ///
    /// Clears the gradient. Gives `false`, and changes nothing, if it is not finite.
    pub fn update(
        &mut self,
        w: &mut [Lanes],
        gradient: &mut [Lanes],
        count: usize,
        rate: f32,
    ) -> bool {
        let (fours, mut squares) = (gradient.as_chunks_mut::<LANES>().0, Lanes::ZERO);
        for (g, [a, b, c, d]) in self.g.iter_mut().zip(fours) {
            *g = sum_each([take(a), take(b), take(c), take(d)]);
            squares += *g * *g;
        }
        let length = sum(squares).sqrt();
        if !length.is_finite() {
            return false;
        }
        let scale = splat((1.0 / count as f32).min(LONGEST_GRADIENT / length));
        // m and v start at 0, which biases them low by 1 − βᵗ. The cutoffs keep out subnormal numbers.
        self.powers = [(self.powers[0] * BETA1).max(1e-20), (self.powers[1] * BETA2).max(1e-20)];
        let [m_correction, v_correction] = self.powers.map(|power| splat(1.0 / (1.0 - power)));
        let (tiny, rate) = (splat(1e-20), splat(rate));

        let state = self.m.iter_mut().zip(&mut self.v).zip(&self.decay);
        for ((w, &g), ((m, v), &decay)) in w.iter_mut().zip(&self.g).zip(state) {
            let g = g * scale;
            *m = splat(BETA1) * *m + splat(1.0 - BETA1) * g;
            *m &= m.abs().simd_gt(tiny);
            *v = (splat(BETA2) * *v + splat(1.0 - BETA2) * g * g).fast_max(tiny);
            let direction = *m * m_correction / ((*v * v_correction).sqrt() + splat(EPSILON));
            *w -= rate * (direction + decay * *w);
        }
        true
    }
}
