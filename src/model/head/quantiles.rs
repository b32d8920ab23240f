//! The outputs as K quantiles of one target, trained by the pinball loss (Koenker and Bassett 1978).

use super::HeadKind;
use crate::math::lanes::{Lanes, splat, sum};
use crate::math::random::Random;
use crate::math::statistics::{quantile, sorted};
use crate::mixture::piecewise::Piecewise;
use crate::mixture::slice::Slice;
use crate::model::kernel::{Block, Objective, VECTORS};
use crate::model::scaling::Units;

/// Neighbouring quantiles are at least this many SDs apart, as a mixture's σ has a floor.
pub const LEAST_GAP: f64 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct QuantilesHead {
    pub quantiles: usize,
}

impl QuantilesHead {
    /// τₖ = (k + ½) / K.
    fn level(self, k: usize) -> f64 {
        (k as f64 + 0.5) / self.quantiles as f64
    }
}

impl HeadKind for QuantilesHead {
    fn outputs(&self) -> usize {
        self.quantiles
    }

    fn objective(&self, _: &Units) -> Box<dyn Objective> {
        Box::new(*self)
    }

    /// The quantiles of all the targets, whatever their inputs.
    fn first_biases(&self, sample: &[Vec<f64>], inputs: usize, _: &mut Random) -> Vec<f64> {
        let ts = sorted(sample.iter().map(|row| row[inputs]).collect());
        (0..self.quantiles).map(|k| quantile(&ts, self.level(k))).collect()
    }

    /// Nothing in the loss keeps the outputs in order, so they are sorted.
    fn slice(&self, z: &[f64], t: &Units, _: usize) -> Box<dyn Slice> {
        let knots = sorted(z.iter().map(|z| t.mean[0] + t.scale[0] * z).collect());
        let levels = (0..self.quantiles).map(|k| self.level(k)).collect();
        Box::new(Piecewise::new(knots, levels, LEAST_GAP * t.scale[0]))
    }
}

/// ∂E/∂z = 1 − τ where z is above t, and −τ where it is below. So z rests where a share τ of the targets is below it.
#[inline(always)]
fn slope(z: Lanes, t: Lanes, tau: Lanes) -> Lanes {
    (z.simd_gt(t) & Lanes::ONE) - tau
}

/// E = Σₖ (zₖ − t) ∂E/∂zₖ: each miss, times the slope on its side.
impl Objective for QuantilesHead {
    fn forward(&mut self, z: &[Block], t: &[Block], mask: &Block) -> f64 {
        let mut total = Lanes::ZERO;
        for k in 0..self.quantiles {
            let (z, t, tau) = (&z[k], &t[0], splat(self.level(k) as f32));
            for v in 0..VECTORS {
                total += mask[v] * (z[v] - t[v]) * slope(z[v], t[v], tau);
            }
        }
        f64::from(sum(total))
    }

    fn backward(&self, z: &[Block], t: &[Block], mask: &Block, dz: &mut [Block]) {
        for k in 0..self.quantiles {
            let (z, t, dz, tau) = (&z[k], &t[0], &mut dz[k], splat(self.level(k) as f32));
            for v in 0..VECTORS {
                dz[v] = mask[v] * slope(z[v], t[v], tau);
            }
        }
    }
}
