//! The two matrix products of a layer.
//!
//! Both work in tiles of eight sums. That is enough independent additions to keep the processor
//! busy, and few enough to stay in its sixteen SIMD registers together with their operands.

use super::{Block, VECTORS};
use crate::math::lanes::{LANES, Lanes, splat, sum, sum_each};

/// `for i in 0..count`, written out for a count of up to 8. The crate is built for size, so the
/// compiler would keep the loop, and the sums would then live in memory instead of registers.
macro_rules! unrolled {
    ($i:ident in $count:expr => $body:expr) => { unrolled!($i, $count, $body, 0 1 2 3 4 5 6 7) };
    ($i:ident, $count:expr, $body:expr, $($value:literal)*) => {{
        $(if const { $count > $value } {
            let $i = const { $value % $count };
            $body;
        })*
    }};
}

/// outⱼ = Σᵢ wⱼᵢ aᵢ, where wⱼᵢ is `w[j * strides[0] + i * strides[1]]`.
///
/// Swapping the strides multiplies by the transpose, as the backward pass needs.
pub fn multiply(w: &[f32], strides: [usize; 2], a: &[Block], out: &mut [Block]) {
    let (pairs, rest) = out.as_chunks_mut::<2>();
    let paired = 2 * pairs.len();
    for j in 0..pairs.len() {
        multiply_rows::<2, 4>(&w[2 * j * strides[0]..], strides, a, &mut pairs[j]);
    }
    if let Some(last) = rest.first_chunk_mut() {
        multiply_rows::<1, 8>(&w[paired * strides[0]..], strides, a, last);
    }
}

/// `ROWS` outputs, `WIDTH` registers at a time.
#[inline(always)]
fn multiply_rows<const ROWS: usize, const WIDTH: usize>(
    w: &[f32],
    strides: [usize; 2],
    a: &[Block],
    out: &mut [Block; ROWS],
) {
    for part in 0..VECTORS / WIDTH {
        let mut sums = [[Lanes::ZERO; WIDTH]; ROWS];
        for i in 0..a.len() {
            unrolled!(j in ROWS => {
                let weight = splat(w[j * strides[0] + i * strides[1]]);
                unrolled!(v in WIDTH => sums[j][v] += weight * a[i][part * WIDTH + v]);
            });
        }
        unrolled!(j in ROWS => unrolled!(v in WIDTH => out[j][part * WIDTH + v] = sums[j][v]));
    }
}

/// gradientⱼᵢ += Σ δⱼ aᵢ, summed over the samples of the block.
pub fn add_outer_product(delta: &[Block], a: &[Block], gradient: &mut [f32]) {
    let (pairs, rest) = delta.as_chunks::<2>();
    for j in 0..pairs.len() {
        add_rows(&pairs[j], a, &mut gradient[2 * j * a.len()..]);
    }
    if let Some(last) = rest.first_chunk::<1>() {
        add_rows(last, a, &mut gradient[2 * pairs.len() * a.len()..]);
    }
}

#[inline(always)]
fn add_rows<const ROWS: usize>(delta: &[Block; ROWS], a: &[Block], gradient: &mut [f32]) {
    let (fours, rest) = a.as_chunks::<LANES>();
    for i in 0..fours.len() {
        let sums = products(delta, &fours[i]);
        unrolled!(j in ROWS => {
            if let Some(slots) = gradient[j * a.len() + i * LANES..].first_chunk_mut() {
                *slots = (Lanes::from_array(*slots) + sum_each(sums[j])).to_array();
            }
        });
    }
    for i in 0..rest.len() {
        let sums = products(delta, std::array::from_ref(&rest[i]));
        unrolled!(j in ROWS => gradient[j * a.len() + fours.len() * LANES + i] += sum(sums[j][0]));
    }
}

/// Σ δⱼ aᵢ for each pair (j, i), still spread over the lanes.
#[inline(always)]
fn products<const ROWS: usize, const COLUMNS: usize>(
    delta: &[Block; ROWS],
    a: &[Block; COLUMNS],
) -> [[Lanes; COLUMNS]; ROWS] {
    let mut sums = [[Lanes::ZERO; COLUMNS]; ROWS];
    for v in 0..VECTORS {
        unrolled!(j in ROWS => unrolled!(i in COLUMNS => sums[j][i] += delta[j][v] * a[i][v]));
    }
    sums
}
