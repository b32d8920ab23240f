//! The training kernel: forward pass, loss and backward pass for one block of samples.
//!
//! SIMD lanes run across samples, so the code reads like the formulas for a single sample. A block
//! goes through all three stages while it is still in the first-level cache, and nothing is
//! allocated after [`Kernel::new`].

#![allow(clippy::needless_range_loop, reason = "the indices are those of the formulas")]

mod dense;
mod softmax;
#[cfg(test)]
mod tests;
mod tiles;

use std::ops::Range;

pub use self::softmax::Softmax;
use crate::math::lanes::{LANES, Lanes, scalars_mut, tanh};

/// The number of samples in a block.
pub const BLOCK: usize = 64;
/// The number of registers that a block fills.
pub const VECTORS: usize = BLOCK / LANES;

/// One quantity, such as a unit's activation, for each sample of a block.
pub type Block = [Lanes; VECTORS];

pub const ZEROS: Block = [Lanes::ZERO; VECTORS];

/// What training minimises: the loss E at the outputs z, and its gradient ∂E/∂z.
///
/// Both passes write in place. In wasm, copying or zeroing a whole block is a call out of the module.
pub trait Objective: Send + Sync {
    /// The loss, summed over the samples where `mask` is 1.
    fn forward(&mut self, z: &[Block], t: &[Block], mask: &Block) -> f64;
    /// The gradient, from what the last `forward` left.
    fn backward(&self, z: &[Block], t: &[Block], mask: &Block, dz: &mut [Block]);
}

/// A layer's share of the parameters, and the buffers on its input side.
struct Layer {
    parameters: Range<usize>,
    /// Its inputs a, then a block of ones. That gives the bias its gradient like any weight.
    inputs: Vec<Block>,
    /// ∂E/∂(weighted sum) of the units that feed it.
    deltas: Vec<Block>,
}

/// Where the next block's columns go: the inputs, then the targets.
pub struct Columns<'a> {
    inputs: &'a mut [Block],
    targets: &'a mut [Block],
}

impl Columns<'_> {
    #[inline(always)]
    pub fn column(&mut self, k: usize) -> &mut Block {
        let d = self.inputs.len();
        if k < d { &mut self.inputs[k] } else { &mut self.targets[k - d] }
    }
}

pub struct Kernel {
    layers: Vec<Layer>,
    targets: Vec<Block>,
    z: Vec<Block>,
    dz: Vec<Block>,
    objective: Box<dyn Objective>,
    /// 1 for the first `count` samples, and 0 for the lanes that are left over.
    mask: Block,
    count: usize,
}

impl Kernel {
    /// `widths` holds the number of inputs, of units in each tanh layer, and of outputs.
    pub fn new(widths: &[usize], targets: usize, objective: Box<dyn Objective>) -> Self {
        let (mut end, outputs) = (0, widths[widths.len() - 1]);
        let layer = |pair: &[usize]| {
            let (rows, columns) = (pair[1], pair[0] + 1);
            end += rows * columns;
            Layer {
                parameters: end - rows * columns..end,
                inputs: vec![[Lanes::ONE; VECTORS]; columns],
                deltas: vec![ZEROS; columns - 1],
            }
        };
        Self {
            layers: widths.windows(2).map(layer).collect(),
            targets: vec![ZEROS; targets],
            z: vec![ZEROS; outputs],
            dz: vec![ZEROS; outputs],
            objective,
            mask: ZEROS,
            count: 0,
        }
    }

    pub fn columns(&mut self) -> Columns<'_> {
        let Layer { inputs, deltas, .. } = &mut self.layers[0];
        Columns { inputs: &mut inputs[..deltas.len()], targets: &mut self.targets }
    }

    /// The summed loss of the block's first `count` samples. The other lanes must only be finite.
    ///
    /// Adds the gradient of that sum to `gradient`, if there is one: a register for each parameter,
    /// whose lanes add up to its gradient.
    pub fn run(&mut self, parameters: &[f32], count: usize, gradient: Option<&mut [Lanes]>) -> f64 {
        if count != self.count {
            self.count = count;
            for (n, weight) in scalars_mut(&mut self.mask).iter_mut().enumerate() {
                *weight = if n < count { 1.0 } else { 0.0 };
            }
        }
        self.forward(parameters);
        let loss = self.objective.forward(&self.z, &self.targets, &self.mask);
        if let Some(gradient) = gradient {
            self.objective.backward(&self.z, &self.targets, &self.mask, &mut self.dz);
            self.backward(parameters, gradient);
        }
        loss
    }

    /// The outputs z for the block's inputs.
    #[cfg(feature = "web")]
    pub fn outputs(&mut self, parameters: &[f32]) -> &[Block] {
        self.forward(parameters);
        &self.z
    }

    /// aⱼ = tanh(Σᵢ wⱼᵢ aᵢ) in each hidden layer, and no tanh in the last.
    fn forward(&mut self, parameters: &[f32]) {
        for depth in 0..self.layers.len() {
            let (lower, upper) = self.layers.split_at_mut(depth + 1);
            let layer = &lower[depth];
            let weights = &parameters[layer.parameters.clone()];
            let inputs = &layer.inputs[..layer.deltas.len()];
            let Some(next) = upper.first_mut() else {
                return dense::forward(weights, inputs, &mut self.z);
            };
            let units = &mut next.inputs[..next.deltas.len()];
            dense::forward(weights, inputs, units);
            tanh(units.as_flattened_mut());
        }
    }

    /// ∂E/∂wⱼᵢ = Σ δⱼ aᵢ over the samples, and δᵢ = (1 − aᵢ²) Σⱼ wⱼᵢ δⱼ for the layer below.
    fn backward(&mut self, parameters: &[f32], gradient: &mut [Lanes]) {
        let mut above: &[Block] = &self.dz;
        for (depth, layer) in self.layers.iter_mut().enumerate().rev() {
            dense::add_outer_product(above, &layer.inputs, &mut gradient[layer.parameters.clone()]);
            if depth > 0 {
                let weights = &parameters[layer.parameters.clone()];
                dense::backward(weights, above, &layer.inputs, &mut layer.deltas);
            }
            above = &layer.deltas;
        }
    }
}
