//! Models and mixtures.
//!
//! A mixture lives in JavaScript as one array, so there is nothing to free: m weights, m means,
//! m covariances, and the covariances' m triangular factors.

use crate::json::Json;
use ndarray::{Array3, aview1};
use wasm_bindgen::prelude::*;

use super::Fields;
use super::data::{Points, matrix};
use crate::error::{Error, Result};
use crate::limits;
use crate::mixture::{Gaussian, Mixture};
use crate::model::Model;
use crate::notice::Notice;

#[wasm_bindgen]
pub struct Network(Model);

#[wasm_bindgen]
impl Network {
    #[wasm_bindgen(constructor)]
    pub fn new(json: &str) -> Result<Self> {
        Model::from_json(json).map(Self)
    }

    pub fn json(&self) -> String {
        self.0.to_json()
    }

    /// The mixture of each row of `x`, one after the other.
    pub fn predict(&self, x: Vec<f64>, width: usize) -> Result<Vec<f64>> {
        let (x, mut packed) = (matrix(x, width), Vec::new());
        self.0.check_prediction_size(x.nrows())?;
        self.0.for_each_prediction(x.view(), &mut |_, mixture| pack(&mixture, &mut packed))?;
        Ok(packed)
    }

    pub fn nll(&self, points: Points) -> Result<f64> {
        self.0.nll(&points.0)
    }

    pub fn describe(&self) -> String {
        let (model, notices) = (&self.0, Json::of_each(self.0.notices(), Notice::to_json));
        Json::List(vec![
            model.options().to_json(),
            model.x_names().into(),
            model.t_names().into(),
            notices,
        ])
        .to_string()
    }
}

fn pack(mixture: &Mixture, packed: &mut Vec<f64>) {
    packed.extend(&mixture.alpha);
    packed.extend(mixture.gaussians.iter().flat_map(|gaussian| &gaussian.mean));
    packed.extend(&mixture.covariances());
    packed.extend(mixture.gaussians.iter().flat_map(|gaussian| &gaussian.factor));
}

fn unpack(packed: &[f64], c: usize) -> Mixture {
    let m = packed.len() / (1 + c + 2 * c * c);
    let gaussian = |i: usize| Gaussian {
        mean: packed[m + i * c..][..c].to_vec(),
        factor: matrix(packed[m * (1 + c + c * c) + i * c * c..][..c * c].to_vec(), c),
    };
    Mixture { alpha: packed[..m].to_vec(), gaussians: (0..m).map(gaussian).collect() }
}

#[wasm_bindgen(js_name = newMixture)]
pub fn new_mixture(
    weights: &[f64],
    means: Vec<f64>,
    covariances: Vec<f64>,
    c: usize,
) -> Result<Vec<f64>> {
    let shape = (covariances.len().checked_div(c * c).unwrap_or(0), c, c);
    let covariances = Array3::from_shape_vec(shape, covariances).unwrap_or_default();
    let mut packed = Vec::new();
    pack(&Mixture::new(aview1(weights), matrix(means, c).view(), covariances.view())?, &mut packed);
    Ok(packed)
}

/// Calls the mixture's method of that name. `given` is a point, or a number and a dimension.
#[wasm_bindgen]
pub fn ask(packed: &[f64], c: usize, method: &str, given: &[f64]) -> Result<Vec<f64>> {
    let (mixture, t) = (unpack(packed, c), aview1(given));
    Ok(match method {
        "pdf" => vec![mixture.pdf(t)?],
        "logPdf" => vec![mixture.log_pdf(t)?],
        "responsibilities" => mixture.responsibilities(t)?.to_vec(),
        "cdf" => vec![mixture.cdf(given[0], given[1] as usize)?],
        "quantile" => vec![mixture.quantile(given[0], given[1] as usize)?],
        "mean" => mixture.mean().to_vec(),
        "covariance" => mixture.covariance().into_raw_vec_and_offset().0,
        "variance" => vec![mixture.variance()],
        "heaviestCenter" => mixture.heaviest_center().to_vec(),
        "tallestCenter" => mixture.tallest_center().to_vec(),
        "modes" => mixture.modes().into_raw_vec_and_offset().0,
        _ => return Err(Error::argument("method", method, "a method of Mixture")),
    })
}

#[wasm_bindgen]
pub fn sample(packed: &[f64], c: usize, count: f64, options: &str) -> Result<Vec<f64>> {
    let fields = Fields::parse(options, &["seed", "temperature"])?;
    let seed = fields.seed()?;
    let temperature = fields.get("temperature", Json::number, "a number from 0 to 1000000")?;
    // Each sample becomes an array of its own, which weighs as much as ten numbers.
    limits::check("samples", count as u64, limits::VALUES / 10)?;
    Ok(unpack(packed, c)
        .sample(count as usize, temperature.unwrap_or(1.0), seed)?
        .into_raw_vec_and_offset()
        .0)
}
