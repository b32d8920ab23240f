//! Mini-batches: the training points in a new order each epoch, with jitter added.

use std::ops::Range;

use super::holdout;
use super::rows::{Rows, SAMPLE};
use crate::math::lanes::{Lanes, scalars, scalars_mut, splat};
use crate::math::random::{Random, Stream};
use crate::math::statistics::sorted;
use crate::model::kernel::{Columns, Kernel, VECTORS};
use crate::model::options::ResolvedOptions;

/// A target that takes at most this many values, each this often on average, is discrete.
const MOST_VALUES: usize = 12;
const FEWEST_REPEATS: usize = 10;
/// Its jitter is at least this share of the step between two values. Without any, σ falls to its floor, and the
/// gradient of μ, which grows as 1/σ, drowns that of α.
const DISCRETE_JITTER: f32 = 0.05;

/// The number of updates in a run on this many points.
pub fn total_steps(points: usize, options: &ResolvedOptions) -> u64 {
    let training = points - holdout::count(points, options.validation);
    options.epochs * (training as u64).div_ceil(options.batch_size)
}

#[derive(Clone)]
pub struct Batches {
    pub rows: Rows,
    pub per_epoch: u64,
    random: Random,
    /// The jitter's SD in each column.
    jitter: Vec<f32>,
    /// Standard normal numbers. A random stretch of these costs far less than drawing new ones.
    normals: Vec<Lanes>,
}

impl Batches {
    /// `spreads` holds each standardised column's SD, and the first `inputs` of them are inputs.
    pub fn new(mut rows: Rows, options: &ResolvedOptions, spreads: &[f64], inputs: usize) -> Self {
        let (mut random, jitter) = (Random::new(options.seed, Stream::Batches), options.jitter);
        let sd = |k: usize| match k < inputs {
            true => (spreads[k] * jitter.x) as f32,
            false => ((spreads[k] * jitter.t) as f32).max(DISCRETE_JITTER * step(&rows, k)),
        };
        let jitter: Vec<f32> = (0..spreads.len()).map(sd).collect();
        let mut half = vec![Lanes::ZERO; if jitter.iter().any(|&sd| sd > 0.0) { 1024 } else { 0 }];
        scalars_mut(&mut half).fill_with(|| random.normal() as f32);
        // The mirrored half makes the mean exactly 0.
        let normals = half.iter().copied().chain(half.iter().map(|&normal| -normal)).collect();
        // Checkpoints read the first rows, which must be a fair sample even of a sorted file.
        rows.draw(0..rows.len().min(SAMPLE), &mut random);
        let per_epoch = (rows.len() as u64).div_ceil(options.batch_size);
        Self { rows, per_epoch, random, jitter, normals }
    }

    /// The rows of this step's batch. An epoch's batches are as equal as can be: a tiny last one would
    /// give a wild gradient.
    pub fn draw(&mut self, step: u64) -> Range<usize> {
        let edge = |batch: u64| (batch * self.rows.len() as u64 / self.per_epoch) as usize;
        let batch = edge(step % self.per_epoch)..edge(step % self.per_epoch + 1);
        if self.per_epoch > 1 {
            self.rows.draw(batch.clone(), &mut self.random);
        }
        batch
    }

    /// Gives the batch's mean loss, and adds the gradient of its summed loss to `gradient`.
    /// `pose` may turn each block of points into other inputs and targets first.
    pub fn loss_and_gradient(
        &mut self,
        batch: &Range<usize>,
        kernel: &mut Kernel,
        weights: &[Lanes],
        gradient: &mut [Lanes],
        pose: &mut dyn FnMut(&mut Columns),
    ) -> f64 {
        let total = self.rows.sum_over_blocks(batch.clone(), kernel, |kernel, size| {
            let mut columns = kernel.columns();
            for (k, &sd) in self.jitter.iter().enumerate().filter(|&(_, &sd)| sd > 0.0) {
                let start = self.random.below(self.normals.len() - VECTORS);
                for (value, &normal) in columns.column(k).iter_mut().zip(&self.normals[start..]) {
                    *value += splat(sd) * normal;
                }
            }
            pose(&mut columns);
            kernel.run(scalars(weights), size, Some(gradient))
        });
        total / batch.len() as f64
    }
}

/// The least step between two values of column k if it is discrete, and otherwise 0.
fn step(rows: &Rows, k: usize) -> f32 {
    let mut values = Vec::new();
    for value in (0..rows.len()).map(|n| f64::from(rows.row(n)[k])) {
        if !values.contains(&value) {
            values.push(value);
        }
        if values.len() > MOST_VALUES.min(rows.len() / FEWEST_REPEATS) {
            return 0.0;
        }
    }
    sorted(values).windows(2).map(|pair| (pair[1] - pair[0]) as f32).reduce(f32::min).unwrap_or(0.0)
}
