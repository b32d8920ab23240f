//! The sizes of a network, and the one place that says which output means what.

use super::options::{Covariance, ResolvedOptions};
use crate::error::Result;
use crate::limits;
use crate::words::phrase;

/// The meaning of the last layer's outputs z: all α, then all μ, all σ and all shears.
///
/// With residuals r = t − μ, a component's density is that of c independent normal variables
///
/// uₖ = (rₖ + Σ_{j<k} aₖⱼ rⱼ) / σₖ.
///
/// The shears a exist only under full covariance. Under isotropic covariance all k share one σ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Head {
    /// m.
    pub components: usize,
    /// c.
    pub targets: usize,
    /// The number of σ in each component.
    pub sigmas: usize,
    /// The number of a in each component.
    pub shears: usize,
}

impl Head {
    pub fn new(components: usize, targets: usize, covariance: Covariance) -> Self {
        let (sigmas, shears) = match covariance {
            Covariance::Isotropic => (1, 0),
            Covariance::Diagonal => (targets, 0),
            Covariance::Full => (targets, targets * (targets - 1) / 2),
        };
        Self { components, targets, sigmas, shears }
    }

    pub fn outputs(self) -> usize {
        self.components * (1 + self.targets + self.sigmas + self.shears)
    }

    /// Where component i's mean in dimension k is. Its α is simply at i.
    pub fn mu(self, i: usize, k: usize) -> usize {
        self.components + i * self.targets + k
    }

    pub fn sigma(self, i: usize, k: usize) -> usize {
        self.components * (1 + self.targets) + i * self.sigmas + k.min(self.sigmas - 1)
    }

    /// Dimension k is sheared by this many of the dimensions before it: all of them, or none.
    pub fn shears_in(self, k: usize) -> usize {
        if self.shears == 0 { 0 } else { k }
    }

    /// Where component i's aₖⱼ is.
    pub fn shear(self, i: usize, k: usize, j: usize) -> usize {
        self.components * (1 + self.targets + self.sigmas) + i * self.shears + k * (k - 1) / 2 + j
    }
}

/// σ = σ_min + exp(z), with z held in this range so that σ stays finite and above zero.
pub const LOG_SIGMA_RANGE: [f32; 2] = [-30.0, 12.0];

/// A stack of tanh layers with a linear [`Head`].
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The number of inputs, of units in each tanh layer, and of outputs.
    pub widths: Vec<usize>,
    pub head: Head,
}

impl Shape {
    pub fn new(inputs: usize, targets: usize, options: &ResolvedOptions) -> Result<Self> {
        let head = Head::new(options.components, targets, options.covariance);
        let widths = [&[inputs][..], &options.hidden_units, &[head.outputs()]].concat();
        let shape = Self { widths, head };
        // Under the other limits this is below 2²⁷, so it cannot wrap.
        limits::check(phrase!("parameters"), shape.parameters() as u64, limits::PARAMETERS)?;
        Ok(shape)
    }

    /// Each layer's matrix as (rows, columns): a row for each unit, with its bias in the last column.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + ExactSizeIterator {
        self.widths.windows(2).map(|pair| (pair[1], pair[0] + 1))
    }

    pub fn parameters(&self) -> usize {
        self.layers().map(|(rows, columns)| rows * columns).sum()
    }
}
