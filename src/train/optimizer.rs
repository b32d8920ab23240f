//! What every update shares: the gradient is clipped, turned into a direction, and followed with weight decay.

use std::mem::take;
use std::ops::Range;

use super::adam::Adam;
use super::soap::Soap;
use crate::math::lanes::{LANES, Lanes, scalars_mut, splat, sum, sum_each};
use crate::model::options::{Optimizer, ResolvedOptions};
use crate::model::shape::Shape;

/// One point far out under a narrow component has a huge gradient. This caps its say.
const LONGEST_GRADIENT: f32 = 1.0;

/// SOAP's rate rises over this many steps, while its bases settle.
const WARM_UP: f64 = 100.0;

/// SOAP is quick to give a few components all the weight, and the others then never come back. So for this share
/// of its run the mixing coefficients stay equal, while every component finds a place.
const HELD_SHARE: f64 = 0.4;

pub fn learning_rate(options: &ResolvedOptions, step: u64, total_steps: u64) -> f64 {
    let rate = options.learning_rate * options.schedule.factor(step, total_steps);
    if options.optimizer == Optimizer::Soap {
        rate * ((step + 1) as f64 / WARM_UP).min(1.0)
    } else {
        rate
    }
}

#[derive(Clone)]
enum Preconditioner {
    Adam(Adam),
    /// One for each layer.
    Soap(Vec<Soap>),
}

#[derive(Clone)]
pub struct Updater {
    preconditioner: Preconditioner,
    /// The batch's gradient, and then the step's direction.
    g: Vec<Lanes>,
    /// Each parameter's weight decay: 0 for the biases.
    decay: Vec<Lanes>,
    /// The parameters of the outputs for α, and for how many more steps they are held still.
    mixing: Range<usize>,
    held_steps: u64,
    /// The weights that stay 0.
    unused: Vec<Range<usize>>,
}

impl Updater {
    pub fn new(shape: &Shape, options: &ResolvedOptions, total_steps: u64) -> Self {
        let g = vec![Lanes::ZERO; shape.parameters().div_ceil(LANES)];
        let mut decay = g.clone();
        let mut slots = scalars_mut(&mut decay).iter_mut();
        for (rows, columns) in shape.layers() {
            for (position, slot) in slots.by_ref().take(rows * columns).enumerate() {
                *slot = if position % columns + 1 == columns {
                    0.0
                } else {
                    options.weight_decay as f32
                };
            }
        }
        let preconditioner = match options.optimizer {
            Optimizer::Adam => Preconditioner::Adam(Adam::new(g.len())),
            Optimizer::Soap => Preconditioner::Soap(shape.layers().map(Soap::new).collect()),
        };
        let held_steps = if options.optimizer == Optimizer::Soap {
            (HELD_SHARE * total_steps as f64) as u64
        } else {
            0
        };
        Self {
            preconditioner,
            g,
            decay,
            mixing: shape.parameters_of(shape.head.mixing_outputs()),
            unused: shape.unused_weights(),
            held_steps,
        }
    }

    /// w ← w − rate · (direction + decay · w), given the gradient summed over `count` samples.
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
        if !self.unused.is_empty() {
            self.clear_unused();
            squares = self.g.iter().fold(Lanes::ZERO, |squares, &g| squares + g * g);
        }
        let length = sum(squares).sqrt();
        if !length.is_finite() {
            return false;
        }
        let scale = splat((1.0 / count as f32).min(LONGEST_GRADIENT / length));
        self.g.iter_mut().for_each(|g| *g *= scale);
        if self.held_steps > 0 {
            self.held_steps -= 1;
            scalars_mut(&mut self.g)[self.mixing.clone()].fill(0.0);
        }

        match &mut self.preconditioner {
            Preconditioner::Adam(adam) => adam.precondition(&mut self.g),
            Preconditioner::Soap(layers) => {
                let mut rest = scalars_mut(&mut self.g);
                for soap in layers {
                    soap.precondition(
                        rest.split_off_mut(..soap.len()).expect("each layer has its gradient"),
                    );
                }
            }
        }
        // SOAP's rotation has spread the others' gradients onto them.
        self.clear_unused();
        for (w, (&direction, &decay)) in w.iter_mut().zip(self.g.iter().zip(&self.decay)) {
            *w -= splat(rate) * (direction + decay * *w);
        }
        true
    }

    fn clear_unused(&mut self) {
        for weights in &self.unused {
            scalars_mut(&mut self.g)[weights.clone()].fill(0.0);
        }
    }
}
