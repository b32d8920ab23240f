//! The outputs as the logits of K bins of one target, trained by cross-entropy.

use super::HeadKind;
use crate::math::lanes::{Lanes, ln, splat, sum};
use crate::math::random::Random;
use crate::math::statistics::softmax;
use crate::mixture::piecewise::Piecewise;
use crate::mixture::slice::Slice;
use crate::model::kernel::{Block, Objective, Softmax, VECTORS, ZEROS};
use crate::model::scaling::Units;

/// A label is spread over its neighbours by a Gaussian of this many bins (Imani and White 2018).
const BLUR: f32 = 0.5;
/// Every bin keeps this much probability, so that no value has a density of exactly 0.
const FLOOR: f64 = 1e-9;

/// The first and the last bin are open-ended, and the others share `range`, in standardised units.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BinsHead {
    pub bins: usize,
    pub range: [f64; 2],
}

impl BinsHead {
    fn width(self) -> f64 {
        (self.range[1] - self.range[0]) / (self.bins - 2) as f64
    }
}

impl HeadKind for BinsHead {
    fn outputs(&self) -> usize {
        self.bins
    }

    fn objective(&self, _: &Units) -> Box<dyn Objective> {
        let [p, q] = [0; 2].map(|_| Softmax::new(self.bins));
        Box::new(CrossEntropy { head: *self, closeness: vec![ZEROS; self.bins], p, q })
    }

    fn first_biases(&self, _: &[Vec<f64>], _: usize, _: &mut Random) -> Vec<f64> {
        vec![0.0; self.bins]
    }

    fn slice(&self, z: &[f64], t: &Units, _: usize) -> Box<dyn Slice> {
        let edge = |k| t.mean[0] + t.scale[0] * (self.range[0] + k as f64 * self.width());
        let (p, mut below) = (softmax(z), 0.0);
        let level = |k: usize| {
            below += (p[k] + FLOOR) / (1.0 + FLOOR * self.bins as f64);
            below
        };
        let edges = 0..self.bins - 1;
        Box::new(Piecewise::new(edges.clone().map(edge).collect(), edges.map(level).collect(), 0.0))
    }
}

/// E = −Σₖ qₖ ln pₖ, where p = softmax(z) and q is the spread label. ∂E/∂z = p − q.
struct CrossEntropy {
    head: BinsHead,
    /// ln qₖ, up to a constant.
    closeness: Vec<Block>,
    p: Softmax,
    q: Softmax,
}

impl Objective for CrossEntropy {
    fn forward(&mut self, z: &[Block], t: &[Block], mask: &Block) -> f64 {
        let Self { head, closeness, p, q } = self;
        let (low, width) = (splat(head.range[0] as f32), splat(head.width() as f32));
        for v in 0..VECTORS {
            // In bins, so that the centre of bin k is at k.
            let place = (t[0][v] - low) / width + splat(0.5);
            let mut off = place.max(Lanes::ZERO).min(splat(head.bins as f32 - 1.0));
            for k in 0..head.bins {
                closeness[k][v] = splat(-0.5 / (BLUR * BLUR)) * off * off;
                off -= Lanes::ONE;
            }
        }
        q.set(closeness);
        p.set(z);
        ln(&mut p.total);
        let mut total = Lanes::ZERO;
        for k in 0..head.bins {
            let (q, z) = (&q.shares[k], &z[k]);
            for v in 0..VECTORS {
                total -= mask[v] * q[v] * (z[v] - p.shift[v] - p.total[v]);
            }
        }
        f64::from(sum(total))
    }

    fn backward(&self, _: &[Block], _: &[Block], mask: &Block, dz: &mut [Block]) {
        for k in 0..self.head.bins {
            let (p, q, dz) = (&self.p.shares[k], &self.q.shares[k], &mut dz[k]);
            for v in 0..VECTORS {
                dz[v] = mask[v] * (p[v] - q[v]);
            }
        }
    }
}
