//! Small `f32` matrices whose products run on SIMD lanes, and round the same way on every processor.

use super::lanes::{LANES, Lanes, scalars, scalars_mut, splat};
use super::statistics::dot;

/// Rows and columns are padded with zeros to a multiple of four.
#[derive(Clone)]
pub struct Matrix {
    pub rows: usize,
    pub columns: usize,
    pub lanes: Vec<Lanes>,
}

impl Matrix {
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self {
            rows,
            columns,
            lanes: vec![Lanes::ZERO; rows.next_multiple_of(LANES) * columns.div_ceil(LANES)],
        }
    }

    pub fn from_fn(rows: usize, columns: usize, entry: impl Fn(usize, usize) -> f32) -> Self {
        let mut matrix = Self::zeros(rows, columns);
        for i in 0..rows {
            matrix.row_mut(i).iter_mut().enumerate().for_each(|(j, slot)| *slot = entry(i, j));
        }
        matrix
    }

    /// The registers in a row.
    fn stride(&self) -> usize {
        self.columns.div_ceil(LANES)
    }

    pub fn row(&self, i: usize) -> &[f32] {
        &scalars(&self.lanes[i * self.stride()..])[..self.columns]
    }

    pub fn row_mut(&mut self, i: usize) -> &mut [f32] {
        let start = i * self.stride();
        &mut scalars_mut(&mut self.lanes[start..])[..self.columns]
    }

    pub fn transposed(&self) -> Self {
        let mut result = Self::zeros(self.columns, self.rows);
        let (from, to) = (self.stride(), result.stride());
        for (i, four_rows) in self.lanes.chunks_exact(LANES * from).enumerate() {
            for j in 0..from {
                let tile = [
                    four_rows[j],
                    four_rows[from + j],
                    four_rows[2 * from + j],
                    four_rows[3 * from + j],
                ];
                for (k, column) in Lanes::transpose(tile).into_iter().enumerate() {
                    result.lanes[(LANES * j + k) * to + i] = column;
                }
            }
        }
        result
    }

    /// AᵀB, where this is A. It is summed in tiles of four rows and two registers, which stay in the processor.
    pub fn transposed_times(&self, b: &Self) -> Self {
        let mut product = Self::zeros(self.columns, b.columns);
        let (a_stride, stride) = (self.stride(), b.stride());
        for (i, out) in product.lanes.chunks_exact_mut(LANES * stride).enumerate() {
            for j in (0..stride).step_by(2) {
                // With an odd number of registers, the last is simply summed twice.
                let next = (j + 1).min(stride - 1);
                let [mut left, mut right] = [[Lanes::ZERO; LANES]; 2];
                let rows = self.lanes.chunks_exact(a_stride).zip(b.lanes.chunks_exact(stride));
                for (a_row, b_row) in rows.take(self.rows) {
                    let ([p, q, r, s], x, y) = (a_row[i].to_array(), b_row[j], b_row[next]);
                    let (p, q, r, s) = (splat(p), splat(q), splat(r), splat(s));
                    left = [left[0] + p * x, left[1] + q * x, left[2] + r * x, left[3] + s * x];
                    right =
                        [right[0] + p * y, right[1] + q * y, right[2] + r * y, right[3] + s * y];
                }
                (out[j], out[stride + j], out[2 * stride + j], out[3 * stride + j]) = left.into();
                (out[next], out[stride + next], out[2 * stride + next], out[3 * stride + next]) =
                    right.into();
            }
        }
        product
    }
}

/// Makes independent vectors orthonormal, each to those before it: the Q of a QR decomposition, by modified
/// Gram–Schmidt.
pub fn orthonormalise(vectors: &mut [Vec<f64>]) {
    for i in 0..vectors.len() {
        let (earlier, [v, ..]) = vectors.split_at_mut(i) else {
            unreachable!("i is within the list")
        };
        for q in earlier {
            let along = dot(v, q);
            v.iter_mut().zip(q).for_each(|(v, q)| *v -= along * *q);
        }
        let length = dot(v, v).sqrt();
        v.iter_mut().for_each(|v| *v /= length);
    }
}
