//! The two matrix products of a layer.
//!
//! Both work in tiles of eight sums. That is enough independent additions to keep the processor
//! busy, and few enough to stay in its sixteen SIMD registers together with their operands.

use super::tiles::{tile, tile_mut, unrolled};
use super::{Block, VECTORS};
use crate::math::lanes::{Lanes, splat};

/// outⱼ = bⱼ + Σᵢ wⱼᵢ aᵢ. Each row of `w` holds a unit's weights, and then its bias b.
pub fn forward(w: &[f32], a: &[Block], out: &mut [Block]) {
    let (pairs, rest) = out.as_chunks_mut::<2>();
    for (pair, out) in pairs.iter_mut().enumerate() {
        forward_rows::<2, 4>(w, 2 * pair, a, out);
    }
    if let Some(last) = rest.first_chunk_mut() {
        forward_rows::<1, 8>(w, 2 * pairs.len(), a, last);
    }
}

/// `ROWS` units from `first` on, `WIDTH` registers at a time.
#[inline(always)]
fn forward_rows<const ROWS: usize, const WIDTH: usize>(
    w: &[f32],
    first: usize,
    a: &[Block],
    out: &mut [Block; ROWS],
) {
    // Cutting out the rows once spares the inner loop its bounds checks.
    let mut rows = const { [&[] as &[f32]; ROWS] };
    unrolled!(j in ROWS => rows[j] = &w[(first + j) * (a.len() + 1)..(first + j + 1) * (a.len() + 1)]);
    for part in 0..VECTORS / WIDTH {
        let mut sums = const { [[Lanes::ZERO; WIDTH]; ROWS] };
        unrolled!(j in ROWS => {
            let (bias, weight) = (splat(rows[j][a.len()]), splat(rows[j][0]));
            unrolled!(v in WIDTH => sums[j][v] = bias + weight * tile::<WIDTH>(&a[0], part)[v]);
        });
        for i in 1..a.len() {
            unrolled!(j in ROWS => {
                let weight = splat(rows[j][i]);
                unrolled!(v in WIDTH => sums[j][v] += weight * tile::<WIDTH>(&a[i], part)[v]);
            });
        }
        unrolled!(j in ROWS => unrolled!(v in WIDTH => tile_mut::<WIDTH>(&mut out[j], part)[v] = sums[j][v]));
    }
}

/// outᵢ = (1 − aᵢ²) Σⱼ wⱼᵢ δⱼ: the same weights read down their columns, times the slope of tanh.
pub fn backward(w: &[f32], delta: &[Block], a: &[Block], out: &mut [Block]) {
    let (pairs, rest) = out.as_chunks_mut::<2>();
    for (pair, out) in pairs.iter_mut().enumerate() {
        backward_rows::<2, 4>(w, 2 * pair, delta, a, out);
    }
    if let Some(last) = rest.first_chunk_mut() {
        backward_rows::<1, 8>(w, 2 * pairs.len(), delta, a, last);
    }
}

#[inline(always)]
fn backward_rows<const ROWS: usize, const WIDTH: usize>(
    w: &[f32],
    first: usize,
    delta: &[Block],
    a: &[Block],
    out: &mut [Block; ROWS],
) {
    for part in 0..VECTORS / WIDTH {
        let mut sums = const { [[Lanes::ZERO; WIDTH]; ROWS] };
        unrolled!(i in ROWS => {
            let weight = splat(w[first + i]);
            unrolled!(v in WIDTH => sums[i][v] = weight * tile::<WIDTH>(&delta[0], part)[v]);
        });
        for j in 1..delta.len() {
            unrolled!(i in ROWS => {
                let weight = splat(w[j * a.len() + first + i]);
                unrolled!(v in WIDTH => sums[i][v] += weight * tile::<WIDTH>(&delta[j], part)[v]);
            });
        }
        unrolled!(i in ROWS => unrolled!(v in WIDTH => {
            let (sum, a) = (sums[i][v], tile::<WIDTH>(&a[first + i], part)[v]);
            tile_mut::<WIDTH>(&mut out[i], part)[v] = sum - sum * (a * a);
        }));
    }
}

/// gradientⱼᵢ += Σ δⱼ aᵢ over the samples of the block. `a` ends in a block of ones, for the bias.
///
/// Each sum stays spread over its lanes. Adding those up can wait until the batch is complete.
pub fn add_outer_product(delta: &[Block], a: &[Block], gradient: &mut [Lanes]) {
    // Tiles are four long in the longer direction. A first layer has many units, but few inputs.
    match a.len() >= delta.len() {
        true => add_products(delta, a, [a.len(), 1], gradient),
        false => add_products(a, delta, [1, a.len()], gradient),
    }
}

/// Adds Σ pⱼ qᵢ to `out[j * strides[0] + i * strides[1]]`.
#[inline(never)]
fn add_products(p: &[Block], q: &[Block], strides: [usize; 2], out: &mut [Lanes]) {
    let ((pairs, last), (fours, rest)) = (p.as_chunks::<2>(), q.as_chunks::<4>());
    let start = |j: usize, i: usize| j * strides[0] + i * strides[1];
    for i in 0..fours.len() {
        for j in 0..pairs.len() {
            add_tile(&pairs[j], &fours[i], start(2 * j, 4 * i), strides, out);
        }
        if let Some(last) = last.first_chunk::<1>() {
            add_tile(last, &fours[i], start(2 * pairs.len(), 4 * i), strides, out);
        }
    }
    let (p_fours, p_rest) = p.as_chunks::<4>();
    for i in 4 * fours.len()..q.len() {
        let one = std::array::from_ref(&rest[i % 4]);
        for j in 0..p_fours.len() {
            add_tile(&p_fours[j], one, start(4 * j, i), strides, out);
        }
        for j in 4 * p_fours.len()..p.len() {
            add_tile(std::array::from_ref(&p_rest[j % 4]), one, start(j, i), strides, out);
        }
    }
}

#[inline(always)]
fn add_tile<const ROWS: usize, const COLUMNS: usize>(
    p: &[Block; ROWS],
    q: &[Block; COLUMNS],
    start: usize,
    strides: [usize; 2],
    out: &mut [Lanes],
) {
    let mut sums = const { [[Lanes::ZERO; COLUMNS]; ROWS] };
    for v in 0..VECTORS {
        unrolled!(j in ROWS => unrolled!(i in COLUMNS => sums[j][i] += p[j][v] * q[i][v]));
    }
    unrolled!(j in ROWS => unrolled!(i in COLUMNS => out[start + j * strides[0] + i * strides[1]] += sums[j][i]));
}
