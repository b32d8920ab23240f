//! The network: its shape, its training kernel, its predictions and its file.

mod file;
pub(crate) mod kernel;
pub(crate) mod options;
pub(crate) mod scaling;
pub(crate) mod shape;
mod values;

use ndarray::{Array2, ArrayView1, ArrayView2, Axis};

use self::options::ResolvedOptions;
use self::scaling::Scaling;
use self::shape::{Head, LOG_SIGMA_RANGE};
use crate::data::{Data, check_values};
use crate::error::{Error, Result};
use crate::limits;
use crate::math::statistics::{dot, softmax};
use crate::math::triangular;
use crate::math::within::Within;
use crate::mixture::{Gaussian, Mixture};
use crate::notice::Notice;

/// Inputs go through the network this many at a time, so that memory does not grow with their number.
const CHUNK: usize = 128;

/// A trained network, which turns an input x into the [`Mixture`] p(t | x).
///
/// All values are in the data's own units, and all arithmetic is in `f64`.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// One matrix for each layer: a row for each unit, with its bias in the last column.
    pub(crate) layers: Vec<Array2<f64>>,
    pub(crate) head: Head,
    pub(crate) scaling: Scaling,
    pub(crate) options: ResolvedOptions,
    pub(crate) notices: Vec<Notice>,
}

impl Model {
    /// p(t | x) at one input.
    pub fn predict(&self, x: ArrayView1<f64>) -> Result<Mixture> {
        Ok(self.predict_all(x.insert_axis(Axis(0)))?.remove(0))
    }

    /// p(t | x) for each row of `x`.
    pub fn predict_all(&self, x: ArrayView2<f64>) -> Result<Vec<Mixture>> {
        self.check_prediction_size(x.nrows())?;
        let mut mixtures = Vec::with_capacity(x.nrows());
        self.for_each_prediction(x, &mut |_, mixture| mixtures.push(mixture))?;
        Ok(mixtures)
    }

    /// The mean of −ln p(t | x) over the points, in nats.
    pub fn nll(&self, data: &Data) -> Result<f64> {
        check_width("t", data.t.ncols(), &self.scaling.t.names)?;
        for (field, given, own) in
            [("xNames", data.x_names(), self.x_names()), ("tNames", data.t_names(), self.t_names())]
        {
            if given != own
                && given.iter().all(|name| own.contains(name))
                && given.len() == own.len()
            {
                return Err(Error::data(
                    field,
                    given.join(", "),
                    format!("in the order of training: {}", own.join(", ")),
                ));
            }
        }
        let mut mean = 0.0;
        self.for_each_prediction(data.x(), &mut |n, mixture| {
            mean -= mixture.log_density(&data.t.row(n).to_vec()) / data.points() as f64;
        })?;
        Ok(mean)
    }

    /// The options that made this model, with nothing left out.
    pub fn options(&self) -> &ResolvedOptions {
        &self.options
    }

    /// The names of the inputs.
    pub fn x_names(&self) -> &[String] {
        &self.scaling.x.names
    }

    /// The names of the targets.
    pub fn t_names(&self) -> &[String] {
        &self.scaling.t.names
    }

    /// What a user should know about this fit.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    pub(crate) fn parameters(&self) -> usize {
        self.layers.iter().map(Array2::len).sum()
    }

    /// Refuses to hold more predictions at once than fit in memory.
    pub(crate) fn check_prediction_size(&self, points: usize) -> Result<()> {
        limits::check("points", points as u64, limits::POINTS)?;
        let numbers = self.head.components * (1 + self.head.targets).pow(2);
        limits::check("predicted numbers", points as u64 * numbers as u64, limits::VALUES)
    }

    /// Calls `visit` with each row's position and prediction.
    pub(crate) fn for_each_prediction(
        &self,
        x: ArrayView2<f64>,
        visit: &mut dyn FnMut(usize, Mixture),
    ) -> Result<()> {
        check_width("x", x.ncols(), &self.scaling.x.names)?;
        check_values("x", x)?;
        for (chunk, rows) in x.axis_chunks_iter(Axis(0), CHUNK).enumerate() {
            let z = &self.activations(rows)[self.layers.len()];
            for n in 0..rows.nrows() {
                visit(chunk * CHUNK + n, self.mixture(z.row(n))?);
            }
        }
        Ok(())
    }

    /// Each layer's values for each row of `x`, from the standardised inputs to the outputs z.
    pub(crate) fn activations(&self, x: ArrayView2<f64>) -> Vec<Array2<f64>> {
        let mut all = vec![self.scaling.x.standardise_all(x)];
        for (depth, layer) in self.layers.iter().enumerate() {
            let is_hidden = depth + 1 < self.layers.len();
            let mut a = Vec::with_capacity(x.nrows() * layer.nrows());
            for input in rows(&all[depth]) {
                for unit in rows(layer) {
                    let sum = dot(input, unit) + unit[input.len()];
                    a.push(if is_hidden { sum.tanh() } else { sum });
                }
            }
            let a = Array2::from_shape_vec((x.nrows(), layer.nrows()), a).unwrap_or_default();
            all.push(a);
        }
        all
    }

    /// The mixture that the outputs z stand for, in the user's units.
    fn mixture(&self, z: ArrayView1<f64>) -> Result<Mixture> {
        let (head, t) = (self.head, &self.scaling.t);
        let c = head.targets;
        let [lowest, highest] = LOG_SIGMA_RANGE.map(f64::from);
        let gaussian = |i: usize| {
            // u = W (t − μ) is standard normal, so W⁻¹ is the covariance's factor.
            let mut w = Array2::zeros((c, c));
            for k in 0..c {
                let sigma =
                    self.options.min_sigma + z[head.sigma(i, k)].within(lowest, highest).exp();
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
            let expected = "nearer to the points that the model was trained on";
            return Err(Error::argument("x", "so far out that the prediction overflows", expected));
        }
        Ok(Mixture { alpha: softmax(&logits), gaussians })
    }
}

/// The rows as plain slices, which a build for size runs through far faster than views.
fn rows(matrix: &Array2<f64>) -> std::slice::Chunks<'_, f64> {
    matrix.as_slice().unwrap_or_default().chunks(matrix.ncols())
}

fn check_width(field: &str, width: usize, names: &[String]) -> Result<()> {
    if width != names.len() {
        let expected = format!("{} wide, as in training ({})", names.len(), names.join(", "));
        return Err(Error::data(field, format!("{width} numbers wide"), expected));
    }
    Ok(())
}
