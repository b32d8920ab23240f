//! Gives a least-squares network a density: one Gaussian with the spread of its residuals.
//!
//! Least squares trains only the outputs for μ. The spread goes into the biases of the other outputs,
//! so predictions and model files need no special case.

use ndarray::Array2;

use crate::data::Data;
use crate::math::triangular::{cholesky, gram, inverse};
use crate::model::network::Network;

pub fn set_spread(network: &mut Network, sample: &Data) {
    let (head, floor) = (network.head, network.min_sigma);
    let (c, last) = (head.targets, network.layers.len() - 1);
    let z = &network.activations(sample.x())[last + 1];
    let mut r = network.scaling.t.standardise_all(sample.t());
    for ((n, k), residual) in r.indexed_iter_mut() {
        *residual -= z[[n, head.mu(0, k)]];
    }
    let squares = gram(r.view());
    let pooled = squares.diag().sum() / c as f64;
    let covariance = Array2::from_shape_fn((c, c), |(j, k)| {
        let sum = match (j == k, head.sigmas, head.shears) {
            (true, 1, _) => pooled,
            (false, _, 0) => 0.0,
            _ => squares[[j, k]],
        };
        // The ridge keeps it positive definite when a fit is exact or two targets are the same.
        if j == k { sum * (1.0 + 1e-9) + 1e-30 } else { sum }
    }) / sample.points() as f64;
    let Some(factor) = cholesky(covariance.view()) else { return };
    let whitener = inverse(factor.view());

    let layer = &mut network.layers[last];
    let bias = layer.ncols() - 1;
    let mut set_constant = |output: usize, value: f64| {
        layer.row_mut(output).fill(0.0);
        layer[[output, bias]] = value;
    };
    for k in 0..c {
        let sigma = factor[[k, k]];
        set_constant(head.sigma(0, k), (sigma - floor).max(1e-30).ln());
        for j in 0..head.shears_in(k) {
            set_constant(head.shear(0, k, j), sigma * whitener[[k, j]]);
        }
    }
}
