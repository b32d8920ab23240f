//! What the last layer's outputs z mean. Each kind of head has a file, with its outputs, its loss and
//! gradient, its first biases and its answer.

#![allow(clippy::needless_range_loop, reason = "the indices are those of the formulas")]

#[cfg(feature = "web")]
pub mod bins;
mod least_squares;
mod mixture;
#[cfg(feature = "web")]
pub mod quantiles;

use std::ops::{Deref, Range};

pub use self::least_squares::LeastSquaresHead;
pub use self::mixture::MixtureHead;
use super::kernel::Objective;
use super::options::{Loss, ResolvedOptions};
use super::scaling::Units;
use crate::math::random::Random;
#[cfg(feature = "web")]
use crate::mixture::slice::Slice;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Head {
    Mixture(MixtureHead),
    LeastSquares(LeastSquaresHead),
    #[cfg(feature = "web")]
    Bins(bins::BinsHead),
    #[cfg(feature = "web")]
    Quantiles(quantiles::QuantilesHead),
}

impl Head {
    pub fn new(targets: usize, options: &ResolvedOptions) -> Self {
        let mixture = MixtureHead::new(targets, options);
        match options.loss {
            Loss::Likelihood => Self::Mixture(mixture),
            Loss::SquaredError => Self::LeastSquares(LeastSquaresHead(mixture)),
        }
    }

    /// The Gaussians that a [`Model`](crate::Model) predicts.
    pub fn mixture(self) -> MixtureHead {
        match self {
            Self::Mixture(mixture) | Self::LeastSquares(LeastSquaresHead(mixture)) => mixture,
            #[cfg(feature = "web")]
            _ => unreachable!("a model's head comes from `new`"),
        }
    }
}

impl Deref for Head {
    type Target = dyn HeadKind;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Mixture(head) => head,
            Self::LeastSquares(head) => head,
            #[cfg(feature = "web")]
            Self::Bins(head) => head,
            #[cfg(feature = "web")]
            Self::Quantiles(head) => head,
        }
    }
}

/// What training and the figures ask of every head. `t` holds the units of the targets.
pub trait HeadKind {
    fn outputs(&self) -> usize;

    /// The loss and its gradient.
    fn objective(&self, t: &Units) -> Box<dyn Objective>;

    /// A bias for each output, from a sample of standardised rows: `inputs` inputs, then the targets.
    fn first_biases(&self, sample: &[Vec<f64>], inputs: usize, random: &mut Random) -> Vec<f64>;

    /// The outputs that share the points out among the others, if any do.
    fn mixing_outputs(&self) -> Range<usize> {
        0..0
    }

    /// The outputs that set the covariances, if any do.
    fn covariance_outputs(&self) -> Range<usize> {
        0..0
    }

    /// Whether the loss is −ln p(t | x), so that the answer is a density that was fitted as one.
    fn is_likelihood(&self) -> bool {
        false
    }

    /// How far the mean loss may rise above its start before the run counts as diverged.
    fn tolerated_rise(&self, _t: &Units) -> f64 {
        f64::INFINITY
    }

    /// The distribution of target k that the outputs z stand for, in the user's units.
    #[cfg(feature = "web")]
    fn slice(&self, z: &[f64], t: &Units, k: usize) -> Box<dyn Slice>;
}
