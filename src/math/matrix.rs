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
        let out = &mut result.lanes[..];
        for i in 0..to {
            let four_rows = &self.lanes[LANES * i * from..];
            for j in 0..from {
                let tile = [
                    four_rows[j],
                    four_rows[from + j],
                    four_rows[2 * from + j],
                    four_rows[3 * from + j],
                ];
                let at = LANES * j * to + i;
                (out[at], out[at + to], out[at + 2 * to], out[at + 3 * to]) =
                    Lanes::transpose(tile).into();
            }
        }
        result
    }

    /// AᵀB, where this is A.
    pub fn transposed_times(&self, b: &Self) -> Self {
        self.product(b, false)
    }

    /// AᵀA. It is symmetric, so only the tiles from the diagonal on are summed.
    pub fn gram(&self) -> Self {
        let (mut gram, stride) = (self.product(self, true), self.stride());
        let lanes = &mut gram.lanes[..];
        for i in 0..stride {
            for j in i + 1..stride {
                let (from, to) = (LANES * i * stride + j, LANES * j * stride + i);
                let tile = [
                    lanes[from],
                    lanes[from + stride],
                    lanes[from + 2 * stride],
                    lanes[from + 3 * stride],
                ];
                (lanes[to], lanes[to + stride], lanes[to + 2 * stride], lanes[to + 3 * stride]) =
                    Lanes::transpose(tile).into();
            }
        }
        gram
    }

    /// AᵀB is summed in tiles of four rows and two registers, which stay in the processor.
    fn product(&self, b: &Self, is_upper: bool) -> Self {
        let mut product = Self::zeros(self.columns, b.columns);
        let (a_stride, stride) = (self.stride(), b.stride());
        let (a, b) = (scalars(&self.lanes[..self.rows * a_stride]).as_chunks().0, &b.lanes[..]);
        for i in 0..a_stride {
            let (out, mut j) =
                (&mut product.lanes[LANES * i * stride..], if is_upper { i } else { 0 });
            while j < stride {
                let [mut left, mut right] = [[Lanes::ZERO; LANES]; 2];
                let (mut in_a, mut in_b) = (i, j);
                // With an odd number of registers, the last has a tile to itself.
                if j + 1 == stride {
                    while let (Some(four), Some(&x)) = (a.get(in_a), b.get(in_b)) {
                        add_multiples(&mut left, four, x);
                        (in_a, in_b) = (in_a + a_stride, in_b + stride);
                    }
                } else {
                    while let (Some(four), Some(&[x, y])) = (a.get(in_a), b.get(in_b..in_b + 2)) {
                        add_multiples(&mut left, four, x);
                        add_multiples(&mut right, four, y);
                        (in_a, in_b) = (in_a + a_stride, in_b + stride);
                    }
                    (
                        out[j + 1],
                        out[stride + j + 1],
                        out[2 * stride + j + 1],
                        out[3 * stride + j + 1],
                    ) = right.into();
                }
                (out[j], out[stride + j], out[2 * stride + j], out[3 * stride + j]) = left.into();
                j += 2;
            }
        }
        product
    }
}

#[inline(always)]
fn add_multiples(sums: &mut [Lanes; LANES], [p, q, r, s]: &[f32; LANES], x: Lanes) {
    *sums = [
        sums[0] + splat(*p) * x,
        sums[1] + splat(*q) * x,
        sums[2] + splat(*r) * x,
        sums[3] + splat(*s) * x,
    ];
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
