//! The numbers of a trained network, and its forward pass from inputs to mixtures.

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};

use super::scaling::Scaling;
use super::shape::{Head, LOG_SIGMA_RANGE};
use crate::data::{Data, check_values};
use crate::error::{Error, Result};
use crate::limits;
use crate::math::statistics::{dot, softmax};
use crate::math::triangular::{self, entries};
use crate::mixture::marginal::Component;
use crate::mixture::{Gaussian, Mixture};
use crate::words::phrase;

/// Inputs go through the network this many at a time, so that memory does not grow with their number.
const CHUNK: usize = 128;

/// All that a prediction needs. Whatever it is given must be as wide as it was in training.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// One matrix for each layer: a row for each unit, with its bias in the last column.
    pub layers: Vec<Array2<f64>>,
    pub head: Head,
    pub scaling: Scaling,
    pub min_sigma: f64,
}

impl Network {
    /// Refuses to hold more predictions at once than fit in memory.
    pub fn check_prediction_size(&self, points: usize) -> Result<()> {
        limits::check(phrase!("points"), points as u64, limits::POINTS)?;
        let numbers = self.head.components * (1 + self.head.targets).pow(2);
        limits::check(phrase!("predicted numbers"), points as u64 * numbers as u64, limits::VALUES)
    }

    /// Calls `visit` with each row's position and prediction.
    pub fn for_each_prediction(
        &self,
        x: ArrayView2<f64>,
        visit: &mut dyn FnMut(usize, Mixture),
    ) -> Result<()> {
        check_values("x", x)?;
        for (chunk, rows) in x.axis_chunks_iter(Axis(0), CHUNK).enumerate() {
            let z = &self.activations(rows)[self.layers.len()];
            for n in 0..rows.nrows() {
                visit(chunk * CHUNK + n, self.mixture(z.row(n))?);
            }
        }
        Ok(())
    }

    /// For a network with one target: calls `visit` with each row's position and each of its components.
    pub fn for_each_component(&self, x: ArrayView2<f64>, visit: &mut dyn FnMut(usize, Component)) {
        let (head, mean, scale) = (self.head, self.scaling.t.mean[0], self.scaling.t.scale[0]);
        for (n, z) in
            entries(&self.activations(x)[self.layers.len()]).chunks(head.outputs()).enumerate()
        {
            for (i, alpha) in softmax(&z[..head.components]).into_iter().enumerate() {
                let (mu, sigma) =
                    (mean + scale * z[head.mu(i, 0)], scale * self.sigma(z[head.sigma(i, 0)]));
                visit(n, Component { alpha, mu, sigma });
            }
        }
    }

    /// The mean of −ln p(t | x) over the points.
    pub fn nll(&self, data: &Data) -> Result<f64> {
        Ok(self.log_likelihoods(data)?.iter().map(|log_p| -log_p / data.points() as f64).sum())
    }

    /// ln p(t | x) of each point.
    pub fn log_likelihoods(&self, data: &Data) -> Result<Vec<f64>> {
        let mut log_p = Vec::with_capacity(data.points());
        self.for_each_prediction(data.x(), &mut |n, mixture| {
            log_p.push(mixture.log_density(&data.t.row(n).to_vec()))
        })?;
        Ok(log_p)
    }

    /// Each layer's values for each row of `x`, from the standardised inputs to the outputs z.
    pub fn activations(&self, x: ArrayView2<f64>) -> Vec<Array2<f64>> {
        let mut all = vec![self.scaling.x.standardise_all(x)];
        for (depth, layer) in self.layers.iter().enumerate() {
            let is_hidden = depth + 1 < self.layers.len();
            let mut a = Vec::with_capacity(x.nrows() * layer.nrows());
            for input in entries(&all[depth]).chunks(layer.ncols() - 1) {
                for unit in entries(layer).chunks(layer.ncols()) {
                    let sum = dot(input, unit) + unit[input.len()];
                    a.push(if is_hidden { sum.tanh() } else { sum });
                }
            }
            let a = Array2::from_shape_vec((x.nrows(), layer.nrows()), a);
            all.push(a.expect("each unit has a value for each row"));
        }
        all
    }

    fn sigma(&self, z: f64) -> f64 {
        self.min_sigma + z.clamp(LOG_SIGMA_RANGE[0].into(), LOG_SIGMA_RANGE[1].into()).exp()
    }

    /// The mixture that the outputs z stand for, in the user's units.
    fn mixture(&self, z: ArrayView1<f64>) -> Result<Mixture> {
        let (head, t) = (self.head, &self.scaling.t);
        let c = head.targets;
        let gaussian = |i: usize| {
            // u = W (t − μ) is standard normal, so W⁻¹ is the covariance's factor.
            let mut w = Array2::zeros((c, c));
            for k in 0..c {
                let sigma = self.sigma(z[head.sigma(i, k)]);
                w[[k, k]] = 1.0 / (sigma * t.scale[k]);
                for j in 0..head.shears_in(k) {
                    w[[k, j]] = z[head.shear(i, k, j)] / (sigma * t.scale[j]);
                }
            }
            let mean = (0..c).map(|k| t.mean[k] + t.scale[k] * z[head.mu(i, k)]).collect();
            Gaussian { mean, factor: triangular::inverse(w.view()) }
        };
        let logits: Vec<f64> = (0..head.components).map(|i| z[i]).collect();
        let gaussians: Vec<Gaussian> = (0..head.components).map(gaussian).collect();
        if !gaussians.iter().all(|g| g.mean.iter().chain(&g.factor).all(|v| v.is_finite())) {
            let value = phrase!("so far out that the prediction overflows");
            let expected = phrase!("nearer to the points that the model was trained on");
            return Err(Error::argument("x", value, expected));
        }
        Ok(Mixture { alpha: softmax(&logits), gaussians })
    }
}
