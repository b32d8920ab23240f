//! The outputs as one answer μ(x), trained by its squared error.
//!
//! They are laid out as a mixture of one Gaussian, of which only μ is trained. Afterwards the residuals' spread
//! goes into the biases of the others, so predictions and model files need no special case.

use ndarray::Array2;

use super::{HeadKind, MixtureHead};
use crate::math::lanes::{Lanes, splat, sum};
use crate::math::random::Random;
#[cfg(feature = "web")]
use crate::mixture::slice::Slice;
use crate::model::kernel::{Block, Objective, VECTORS};
use crate::model::scaling::Units;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LeastSquaresHead(pub(super) MixtureHead);

impl HeadKind for LeastSquaresHead {
    fn outputs(&self) -> usize {
        self.0.outputs()
    }

    fn objective(&self, t: &Units) -> Box<dyn Objective> {
        Box::new(SquaredError { head: self.0, variances: t.scale.iter().map(|s| s * s).collect() })
    }

    fn first_biases(&self, sample: &[Vec<f64>], inputs: usize, random: &mut Random) -> Vec<f64> {
        self.0.first_biases(sample, inputs, random)
    }

    /// Twenty times the error of always answering the mean.
    fn tolerated_rise(&self, t: &Units) -> f64 {
        20.0 * t.scale.iter().map(|s| s * s).sum::<f64>()
    }

    #[cfg(feature = "web")]
    fn slice(&self, z: &[f64], t: &Units, k: usize) -> Box<dyn Slice> {
        self.0.slice(z, t, k)
    }
}

/// E = ‖t − μ‖², and ∂E/∂μ = 2(μ − t).
struct SquaredError {
    head: MixtureHead,
    /// These put the reported loss in the user's units. They have no part in the gradient.
    variances: Vec<f64>,
}

impl Objective for SquaredError {
    fn forward(&mut self, z: &[Block], t: &[Block], mask: &Block) -> f64 {
        let mut total = 0.0;
        for k in 0..self.head.targets {
            let (t, mu, mut squares) = (&t[k], &z[self.head.mu(0, k)], Lanes::ZERO);
            for v in 0..VECTORS {
                squares += mask[v] * (t[v] - mu[v]) * (t[v] - mu[v]);
            }
            total += self.variances[k] * f64::from(sum(squares));
        }
        total
    }

    fn backward(&self, z: &[Block], t: &[Block], mask: &Block, dz: &mut [Block]) {
        for k in 0..self.head.targets {
            let (t, mu, d_mu) = (&t[k], &z[self.head.mu(0, k)], &mut dz[self.head.mu(0, k)]);
            for v in 0..VECTORS {
                d_mu[v] = splat(2.0) * mask[v] * (mu[v] - t[v]);
            }
        }
    }
}

impl LeastSquaresHead {
    /// Gives the Gaussian the covariance of the residuals t − μ, from some points' outputs and standardised targets.
    pub fn set_spread(self, last_layer: &mut Array2<f64>, z: &Array2<f64>, t: Array2<f64>) {
        let mut residuals = t;
        for ((n, k), residual) in residuals.indexed_iter_mut() {
            *residual -= z[[n, self.0.mu(0, k)]];
        }
        self.0.set_covariance(last_layer, residuals.view());
    }
}
