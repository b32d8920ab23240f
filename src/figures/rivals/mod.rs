//! The methods that a figure compares the mixture with. They have its layers, kernel and optimisers.
//!
//! Bins and quantiles are heads, in `model/head/`. Flow matching is least squares on other inputs.

pub mod flow;
mod recipe;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
pub mod training;

use std::cell::RefCell;

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use crate::data::Data;
use crate::math::lanes::{LANES, Lanes, scalars, scalars_mut};
use crate::math::triangular::entries;
use crate::messages::error::Result;
use crate::mixture::slice::Slice;
use crate::model::kernel::{BLOCK, Kernel};
use crate::model::options::ResolvedOptions;
use crate::model::scaling::Scaling;
use crate::model::shape::Shape;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub enum Method {
    Mixture,
    LeastSquares,
    Flow,
    Bins,
    Quantiles,
}

/// A network for bins, quantiles or a flow. All but its weights follow from the data and the mixture's options.
pub struct Rival {
    pub method: Method,
    pub options: ResolvedOptions,
    pub shape: Shape,
    pub scaling: Scaling,
    /// Each standardised column's SD.
    spreads: Vec<f64>,
    pub weights: Vec<Lanes>,
    kernel: RefCell<Kernel>,
}

/// A kernel keeps nothing between calls, so a copy gets a new one.
impl Clone for Rival {
    fn clone(&self) -> Self {
        Self {
            method: self.method,
            options: self.options.clone(),
            shape: self.shape.clone(),
            scaling: self.scaling.clone(),
            spreads: self.spreads.clone(),
            weights: self.weights.clone(),
            kernel: RefCell::new(self.shape.kernel(&self.scaling.t)),
        }
    }
}

impl Rival {
    /// It has no weights yet.
    pub fn new(method: Method, data: &Data, of_mixture: &ResolvedOptions) -> Result<Self> {
        let options = recipe::options(method, data, of_mixture)?;
        let (scaling, spreads) = Scaling::of(data, &options, false);
        let shape = recipe::shape(method, data, &scaling, &options)?;
        let kernel = RefCell::new(shape.kernel(&scaling.t));
        Ok(Self { method, options, shape, scaling, spreads, weights: Vec::new(), kernel })
    }

    pub fn with_weights(mut self, weights: &[f32]) -> Self {
        self.weights = vec![Lanes::ZERO; self.shape.parameters().div_ceil(LANES)];
        scalars_mut(&mut self.weights)
            .iter_mut()
            .zip(weights)
            .for_each(|(slot, &weight)| *slot = weight);
        self
    }

    /// For bins and quantiles: p(t | x) at each row of `x`.
    pub fn slices(&self, x: &Array2<f64>) -> Vec<Box<dyn Slice>> {
        let (head, z) = (&self.shape.head, self.outputs(&self.standardised(x)));
        z.chunks(head.outputs()).map(|z| head.slice(z, &self.scaling.t, 0)).collect()
    }

    fn standardised(&self, x: &Array2<f64>) -> Vec<f64> {
        entries(x)
            .iter()
            .enumerate()
            .map(|(i, &value)| self.scaling.input(i % x.ncols(), value))
            .collect()
    }

    /// The outputs z, row after row, for such rows of standardised inputs.
    fn outputs(&self, inputs: &[f64]) -> Vec<f64> {
        let (d, mut kernel, mut all) = (self.shape.widths[0], self.kernel.borrow_mut(), Vec::new());
        for block in inputs.chunks(BLOCK * d) {
            for k in 0..d {
                let values = block[k..].iter().step_by(d);
                for (slot, &value) in scalars_mut(kernel.columns().column(k)).iter_mut().zip(values)
                {
                    *slot = value as f32;
                }
            }
            let z = kernel.outputs(scalars(&self.weights));
            for n in 0..block.len() / d {
                all.extend(z.iter().map(|output| f64::from(scalars(output)[n])));
            }
        }
        all
    }
}
