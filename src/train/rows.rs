//! Standardised points, and the way from them into the kernel.

use std::ops::Range;

use super::holdout;
use crate::data::Data;
use crate::math::lanes::{LANES, Lanes, scalars};
use crate::math::random::Random;
use crate::model::kernel::{BLOCK, Columns, Kernel, VECTORS};
use crate::model::options::ResolvedOptions;
use crate::model::scaling::Scaling;

/// The most training points that a checkpoint or a diagnosis looks at.
pub const SAMPLE: usize = 1024;

/// Points in standardised units, row after row: the inputs, then the targets.
#[derive(Clone)]
pub struct Rows {
    values: Vec<f32>,
    width: usize,
}

impl Rows {
    /// Splits the data into training rows and held-out rows.
    pub fn split(data: &Data, scaling: &Scaling, options: &ResolvedOptions) -> [Self; 2] {
        let (n, width) = (data.points(), data.x.ncols() + data.t.ncols());
        let flags = holdout::flags(data, options);
        let held_out = flags.iter().filter(|&&is_held_out| is_held_out).count();
        let mut parts =
            [n - held_out, held_out].map(|count| Self { values: vec![0.0; count * width], width });
        let mut filled = [0, 0];
        for (point, is_held_out) in flags.into_iter().enumerate() {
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

    /// The mean loss of the first `count` rows.
    pub fn mean_loss(&self, count: usize, kernel: &mut Kernel, weights: &[Lanes]) -> f64 {
        self.sum_over_blocks(0..count, kernel, |kernel, size| {
            kernel.run(scalars(weights), size, None)
        }) / count as f64
    }

    /// Loads each block of these rows into the kernel, and adds up what `run` gives for it and its size.
    pub fn sum_over_blocks(
        &self,
        range: Range<usize>,
        kernel: &mut Kernel,
        mut run: impl FnMut(&mut Kernel, usize) -> f64,
    ) -> f64 {
        let (width, mut total) = (self.width, 0.0);
        for block in self.values[range.start * width..range.end * width].chunks(BLOCK * width) {
            gather(block, width, &mut kernel.columns());
            total += run(kernel, block.len() / width);
        }
        total
    }
}

/// Four numbers at a time. In the wasm, `swap_with_slice` is slow enough to show in a whole fit.
#[inline(always)]
fn swap(a: &mut [f32], b: &mut [f32]) {
    let ((a_fours, a_rest), (b_fours, b_rest)) = (a.as_chunks_mut(), b.as_chunks_mut());
    for i in 0..a_fours.len() {
        let (p, q) = (Lanes::from_array(a_fours[i]), Lanes::from_array(b_fours[i]));
        (a_fours[i], b_fours[i]) = (q.to_array(), p.to_array());
    }
    for i in 0..a_rest.len() {
        (a_rest[i], b_rest[i]) = (b_rest[i], a_rest[i]);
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
        #[allow(clippy::needless_range_loop, reason = "i runs along four rows at once")]
        for i in 0..width / LANES {
            let [p, q, r, s] = Lanes::transpose([
                Lanes::from_array(fours[0][i]),
                Lanes::from_array(fours[1][i]),
                Lanes::from_array(fours[2][i]),
                Lanes::from_array(fours[3][i]),
            ]);
            let k = LANES * i;
            (columns.column(k)[v], columns.column(k + 1)[v]) = (p, q);
            (columns.column(k + 2)[v], columns.column(k + 3)[v]) = (r, s);
        }
        for k in width / LANES * LANES..width {
            columns.column(k)[v] = Lanes::from_array([a[k], b[k], c[k], d[k]]);
        }
    }
}
