//! The sizes of a network.

use super::head::Head;
use super::kernel::Kernel;
use super::options::ResolvedOptions;
use super::scaling::Units;
use crate::error::Result;
use crate::limits;
use crate::phrase;

/// A stack of tanh layers with a linear [`Head`].
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The number of inputs, of units in each tanh layer, and of outputs.
    pub widths: Vec<usize>,
    pub head: Head,
}

impl Shape {
    pub fn new(inputs: usize, targets: usize, options: &ResolvedOptions) -> Result<Self> {
        let head = Head::new(targets, options);
        let widths = [&[inputs][..], &options.hidden_units, &[head.outputs()]].concat();
        let shape = Self { widths, head };
        // Under the other limits this is below 2²⁷, so it cannot wrap.
        limits::check(phrase::parameters(), shape.parameters() as u64, limits::PARAMETERS)?;
        Ok(shape)
    }

    /// Each layer's matrix as (rows, columns): a row for each unit, with its bias in the last column.
    pub fn layers(&self) -> impl DoubleEndedIterator<Item = (usize, usize)> + ExactSizeIterator {
        self.widths.windows(2).map(|pair| (pair[1], pair[0] + 1))
    }

    pub fn parameters(&self) -> usize {
        self.layers().map(|(rows, columns)| rows * columns).sum()
    }

    /// A kernel that trains this shape on targets with these units.
    pub fn kernel(&self, t: &Units) -> Kernel {
        Kernel::new(&self.widths, t.mean.len(), self.head.objective(t))
    }
}
