//! Standardised points, and the way from them into the kernel.

#![allow(clippy::needless_range_loop, reason = "a build for size does not inline the iterators")]

use std::ops::Range;

use super::holdout;
use crate::data::Data;
use crate::math::lanes::{LANES, Lanes, lanes, scalars_mut, splat};
use crate::math::random::{Random, Stream};
use crate::model::kernel::{BLOCK, Block, Columns, Kernel, VECTORS};
use crate::model::options::{Jitter, ResolvedOptions};
use crate::model::scaling::Scaling;

/// Points in standardised units, row after row: the inputs, then the targets.
pub struct Rows {
    values: Vec<f32>,
    width: usize,
}

impl Rows {
    /// Splits the data into training rows and held-out rows.
    pub fn split(data: &Data, scaling: &Scaling, options: &ResolvedOptions) -> [Self; 2] {
        let (n, width) = (data.points(), data.x.ncols() + data.t.ncols());
        let held_out = holdout::count(n, options.validation);
        let mut parts =
            [n - held_out, held_out].map(|count| Self { values: vec![0.0; count * width], width });
        let mut filled = [0, 0];
        for (point, is_held_out) in holdout::flags(n, options).enumerate() {
            let part = usize::from(is_held_out);
            scaling.write_row(data, point, &mut parts[part].values[filled[part]..][..width]);
            filled[part] += width;
        }
        parts
    }

    pub fn len(&self) -> usize {
        self.values.len() / self.width
    }

    pub fn row(&self, n: usize) -> &[f32] {
        &self.values[n * self.width..][..self.width]
    }

    /// Fills `range` with rows drawn from it and from all later rows. Done for each batch of an epoch
    /// in turn, this is a Fisher–Yates shuffle, and it needs no list of indices.
    pub fn draw(&mut self, range: Range<usize>, random: &mut Random) {
        let (count, width) = (self.len(), self.width);
        for n in range {
            let other = n + random.below(count - n);
            if other > n {
                let (before, after) = self.values.split_at_mut(other * width);
                swap(&mut before[n * width..][..width], &mut after[..width]);
            }
        }
    }

    /// Runs the kernel over a range of rows, block by block, and gives their summed loss.
    pub fn run(
        &self,
        range: Range<usize>,
        kernel: &mut Kernel,
        parameters: &[f32],
        mut learning: Option<(&mut [Lanes], &mut Noise)>,
    ) -> f64 {
        let width = self.width;
        let mut total = 0.0;
        for block in self.values[range.start * width..range.end * width].chunks(BLOCK * width) {
            let count = block.len() / width;
            let mut columns = kernel.columns();
            gather(block, width, &mut columns);
            if let Some((_, noise)) = &mut learning {
                for k in 0..width {
                    noise.add(k, columns.column(k));
                }
            }
            total += kernel.run(
                parameters,
                count,
                learning.as_mut().map(|(gradient, _)| &mut **gradient),
            );
        }
        total
    }
}

/// Swaps two rows, four numbers at a time.
#[inline(always)]
fn swap(one: &mut [f32], other: &mut [f32]) {
    let ((fours, rest), (other_fours, other_rest)) =
        (one.as_chunks_mut::<LANES>(), other.as_chunks_mut::<LANES>());
    for k in 0..fours.len() {
        (fours[k], other_fours[k]) = (other_fours[k], fours[k]);
    }
    for k in 0..rest.len() {
        (rest[k], other_rest[k]) = (other_rest[k], rest[k]);
    }
}

/// Turns a block's rows into the kernel's columns. Spare lanes repeat the first row, so they are as
/// finite as the rest.
fn gather(block: &[f32], width: usize, columns: &mut Columns) {
    #[inline(always)]
    fn row(block: &[f32], width: usize, n: usize) -> &[f32] {
        block.get(n * width..(n + 1) * width).unwrap_or(&block[..width])
    }
    for v in 0..VECTORS {
        let n = LANES * v;
        let (a, b) = (row(block, width, n), row(block, width, n + 1));
        let (c, d) = (row(block, width, n + 2), row(block, width, n + 3));
        // Four columns of four rows are one transpose.
        let fours = [a.as_chunks().0, b.as_chunks().0, c.as_chunks().0, d.as_chunks().0];
        for i in 0..width / LANES {
            let [p, q, r, s] = Lanes::transpose([
                lanes(fours[0][i]),
                lanes(fours[1][i]),
                lanes(fours[2][i]),
                lanes(fours[3][i]),
            ]);
            let k = LANES * i;
            (columns.column(k)[v], columns.column(k + 1)[v]) = (p, q);
            (columns.column(k + 2)[v], columns.column(k + 3)[v]) = (r, s);
        }
        for k in width / LANES * LANES..width {
            columns.column(k)[v] = lanes([a[k], b[k], c[k], d[k]]);
        }
    }
}

/// The randomness of training: which rows come next, and their jitter.
pub struct Noise {
    pub random: Random,
    /// The jitter's SD in each column.
    sds: Vec<f32>,
    /// Standard normal numbers. A random stretch of these costs far less than drawing new ones.
    pool: Vec<Lanes>,
}

impl Noise {
    /// `spreads` holds each standardised column's SD, and the first `inputs` of them are inputs.
    pub fn new(seed: u64, jitter: Jitter, spreads: &[f64], inputs: usize) -> Self {
        let mut random = Random::new(seed, Stream::Batches);
        let sd = |k: usize| (spreads[k] * if k < inputs { jitter.x } else { jitter.t }) as f32;
        let size = if jitter.x + jitter.t > 0.0 { 1024 } else { 0 };
        let mut pool = vec![Lanes::ZERO; 2 * size];
        scalars_mut(&mut pool[..size]).fill_with(|| random.normal() as f32);
        // The mirrored half makes the mean exactly 0.
        for i in 0..size {
            pool[size + i] = -pool[i];
        }
        Self { random, sds: (0..spreads.len()).map(sd).collect(), pool }
    }

    fn add(&mut self, k: usize, column: &mut Block) {
        if self.sds[k] > 0.0 {
            let start = self.random.below(self.pool.len() - VECTORS);
            let (sd, normals) = (splat(self.sds[k]), &self.pool[start..][..VECTORS]);
            for v in 0..VECTORS {
                column[v] += sd * normals[v];
            }
        }
    }
}
