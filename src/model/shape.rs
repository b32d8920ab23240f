//! The sizes of a network.

use std::ops::Range;

use super::head::Head;
use super::kernel::Kernel;
use super::options::ResolvedOptions;
use super::scaling::Units;
use crate::checks::limits;
use crate::messages::error::Result;
use crate::messages::phrase;

/// A stack of tanh layers with a linear [`Head`].
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The number of inputs, of units in each tanh layer, and of outputs.
    pub widths: Vec<usize>,
    pub head: Head,
    /// The outputs that are only their biases, and so the same for every input.
    constant_outputs: Range<usize>,
}

impl Shape {
    pub fn new(inputs: usize, targets: usize, options: &ResolvedOptions) -> Result<Self> {
        Self::with_head(inputs, Head::new(targets, options), options)
    }

    pub fn with_head(inputs: usize, head: Head, options: &ResolvedOptions) -> Result<Self> {
        let widths = [&[inputs][..], &options.hidden_units, &[head.outputs()]].concat();
        let constant_outputs = if options.homoscedastic { head.covariance_outputs() } else { 0..0 };
        let shape = Self { widths, head, constant_outputs };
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

    /// Where the parameters of these outputs lie among all of them.
    pub fn parameters_of(&self, outputs: Range<usize>) -> Range<usize> {
        let columns = self.widths[self.widths.len() - 2] + 1;
        let start = self.parameters() - self.head.outputs() * columns;
        start + outputs.start * columns..start + outputs.end * columns
    }

    /// Where this output's bias lies among all the parameters. Each row ends in its bias.
    pub fn bias_of(&self, output: usize) -> usize {
        self.parameters_of(output..output + 1).end - 1
    }

    /// The stretches of the parameters that stay 0: the weights of each constant output.
    pub fn unused_weights(&self) -> Vec<Range<usize>> {
        let rows =
            self.constant_outputs.clone().map(|output| self.parameters_of(output..output + 1));
        rows.map(|row| row.start..row.end - 1).collect()
    }

    /// A kernel that trains this shape on targets with these units.
    pub fn kernel(&self, t: &Units) -> Kernel {
        Kernel::new(&self.widths, t.mean.len(), self.head.objective(t))
    }
}
