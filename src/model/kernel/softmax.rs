//! The softmax of some outputs, for each sample of a block.

use super::tiles::{tile, tile_mut, unrolled};
use super::{Block, VECTORS, ZEROS};
use crate::math::lanes::{Lanes, exp};

/// sharesᵢ = exp(yᵢ) / Σⱼ exp(yⱼ), and ln Σⱼ exp(yⱼ) = shift + ln total.
pub struct Softmax {
    pub shares: Vec<Block>,
    pub shift: Block,
    pub total: Block,
}

impl Softmax {
    pub fn new(outputs: usize) -> Self {
        Self { shares: vec![ZEROS; outputs], shift: ZEROS, total: ZEROS }
    }

    /// Taking out the largest y first keeps exp from overflowing.
    pub fn set(&mut self, y: &[Block]) {
        let shares = &mut self.shares[..];
        let y = &y[..shares.len()];
        // The loops over the components are short, so each turn takes four registers.
        for part in 0..VECTORS / 4 {
            let largest = tile_mut::<4>(&mut self.shift, part);
            unrolled!(v in 4 => largest[v] = tile::<4>(&y[0], part)[v]);
            for i in 1..y.len() {
                unrolled!(v in 4 => largest[v] = largest[v].fast_max(tile::<4>(&y[i], part)[v]));
            }
            for i in 0..y.len() {
                let (share, y) = (tile_mut::<4>(&mut shares[i], part), tile::<4>(&y[i], part));
                unrolled!(v in 4 => share[v] = y[v] - largest[v]);
            }
        }
        exp(shares.as_flattened_mut());
        for part in 0..VECTORS / 4 {
            let total = tile_mut::<4>(&mut self.total, part);
            unrolled!(v in 4 => total[v] = tile::<4>(&shares[0], part)[v]);
            for i in 1..shares.len() {
                unrolled!(v in 4 => total[v] += tile::<4>(&shares[i], part)[v]);
            }
            let mut inverse = [Lanes::ONE; 4];
            unrolled!(v in 4 => inverse[v] /= total[v]);
            for i in 0..shares.len() {
                unrolled!(v in 4 => tile_mut::<4>(&mut shares[i], part)[v] *= inverse[v]);
            }
        }
    }
}
