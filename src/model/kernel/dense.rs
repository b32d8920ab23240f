//! The two matrix products of a layer.
//!
//! Both work in tiles of eight sums. That is enough independent additions to keep the processor
//! busy, and few enough to stay in its sixteen SIMD registers together with their operands.

use super::{Block, VECTORS};
use crate::math::lanes::{LANES, Lanes, splat, sum_each};

/// outⱼ = Σᵢ wⱼᵢ aᵢ, where wⱼᵢ is `w[j * strides[0] + i * strides[1]]`.
///
/// Swapping the strides multiplies by the transpose, as the backward pass needs.
pub fn multiply(w: &[f32], strides: [usize; 2], a: &[Block], out: &mut [Block]) {
    let (pairs, rest) = out.as_chunks_mut::<2>();
    let paired = 2 * pairs.len();
    for (j, pair) in pairs.iter_mut().enumerate() {
        multiply_rows::<2, 4>(&w[2 * j * strides[0]..], strides, a, pair);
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
        for (i, a) in a.iter().enumerate() {
            for j in 0..ROWS {
                let weight = splat(w[j * strides[0] + i * strides[1]]);
                for v in 0..WIDTH {
                    sums[j][v] += weight * a[part * WIDTH + v];
                }
            }
        }
        for j in 0..ROWS {
            for v in 0..WIDTH {
                out[j][part * WIDTH + v] = sums[j][v];
            }
        }
    }
}

/// gradientⱼᵢ += Σ δⱼ aᵢ, summed over the samples of the block.
pub fn add_outer_product(delta: &[Block], a: &[Block], gradient: &mut [f32]) {
    let (pairs, rest) = delta.as_chunks::<2>();
    for (j, pair) in pairs.iter().enumerate() {
        add_rows(pair, a, &mut gradient[2 * j * a.len()..]);
    }
    if let Some(last) = rest.first_chunk::<1>() {
        add_rows(last, a, &mut gradient[2 * pairs.len() * a.len()..]);
    }
}

#[inline(always)]
fn add_rows<const ROWS: usize>(delta: &[Block; ROWS], a: &[Block], gradient: &mut [f32]) {
    let (fours, rest) = a.as_chunks::<LANES>();
    for (i, four) in fours.iter().enumerate() {
        let sums = products(delta, four);
        for j in 0..ROWS {
            let slots = &mut gradient[j * a.len() + i * LANES..][..LANES];
            let total =
                Lanes::from_array([slots[0], slots[1], slots[2], slots[3]]) + sum_each(sums[j]);
            slots.copy_from_slice(total.as_array());
        }
    }
    for (i, one) in rest.iter().enumerate() {
        let sums = products(delta, std::array::from_ref(one));
        for j in 0..ROWS {
            gradient[j * a.len() + fours.len() * LANES + i] += sums[j][0].reduce_add();
        }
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
        for j in 0..ROWS {
            for i in 0..COLUMNS {
                sums[j][i] += delta[j][v] * a[i][v];
            }
        }
    }
    sums
}
