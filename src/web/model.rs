//! A model's file and its predictions.

use js_sys::{Array, Float64Array};
use ndarray::ArrayView2;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::data::Points;
use super::kept::{Kept, unpack, unpack_domain};
use super::{give, matrix, mixture};
use crate::data::check_width;
use crate::math::triangular::entries;
use crate::messages::error::Result;
use crate::messages::notice::Notice;
use crate::model::Model;
use crate::model::score::ModelScore;

/// Predictions go to JavaScript about this many numbers at a time, so that wasm's memory stays small.
const STRETCH: usize = 1 << 16;

#[wasm_bindgen(js_name = readModel)]
pub fn read_model(file: &str) -> Result<Kept> {
    Model::from_json(file).map(Kept::of)
}

#[wasm_bindgen(js_name = writeModel)]
pub fn write_model(model: &Kept) -> Result<String> {
    Ok(model.open()?.to_json())
}

/// The packed mixture of each row of `x`, one after the other. The inputs' names are for an error.
#[wasm_bindgen]
pub fn predict(
    network: &[f64],
    x: Vec<f64>,
    width: usize,
    #[wasm_bindgen(unchecked_param_type = "string[]")] names: &Array,
) -> Result<Float64Array> {
    let (network, x) = (unpack(network), matrix(x, width));
    network.check_prediction_size(x.nrows())?;
    if width != network.scaling.x.mean.len() {
        check_width(
            "x",
            width,
            &names.iter().filter_map(|name| name.as_string()).collect::<Vec<_>>(),
        )?;
    }
    let length = mixture::packed_length(network.head.mixture().components, network.targets());
    let all = Float64Array::new_with_length((x.nrows() * length) as u32);
    let mut stretch = Vec::new();
    network.for_each_prediction(x.view(), &mut |n, mixture| {
        mixture::pack(&mixture, &mut stretch);
        if stretch.len() >= STRETCH || n + 1 == x.nrows() {
            let end = (n + 1) * length;
            all.subarray((end - stretch.len()) as u32, end as u32).copy_from(&stretch);
            stretch.clear();
        }
    })?;
    Ok(all)
}

/// What to know about the prediction at one input, which has been made before.
#[wasm_bindgen(js_name = noticesAt)]
pub fn notices_at(
    network: &[f64],
    domain: &[f64],
    x: Vec<f64>,
    x_names: Vec<String>,
    t_names: Vec<String>,
) -> Vec<Ts<Notice>> {
    let (network, x) = (unpack(network), matrix(x, x_names.len()));
    let mixture = network.answer(entries(&network.outputs(x.view())));
    let domain = unpack_domain(domain, x_names.len());
    network.notices(&domain, entries(&x), &mixture, [&x_names, &t_names]).iter().map(give).collect()
}

#[wasm_bindgen]
pub fn nll(
    network: &[f64],
    points: Points,
    x_names: Vec<String>,
    t_names: Vec<String>,
) -> Result<f64> {
    points.0.check_columns(&x_names, &t_names)?;
    unpack(network).nll(&points.0)
}

/// Whether a network was fitted to these very points. It holds none of them, but its scaling gives each of their
/// columns a mean of 0.
#[wasm_bindgen(js_name = isFittedTo)]
pub fn is_fitted_to(network: &[f64], points: Points) -> bool {
    /// In SDs. Rounding moves a mean by far less, and another sample by far more.
    const TOLERANCE: f64 = 1e-6;
    let (scaling, data) = (unpack(network).scaling, points.0);
    let is_centred = |values: ArrayView2<f64>, scaled: &dyn Fn(usize, f64) -> f64| {
        let sum = |k| values.column(k).iter().map(|&value| scaled(k, value)).sum::<f64>();
        (0..values.ncols()).all(|k| sum(k).abs() < TOLERANCE * data.points() as f64)
    };
    [data.x.ncols(), data.t.ncols()] == [scaling.x.mean.len(), scaling.t.mean.len()]
        && is_centred(data.x(), &|k, x| scaling.input(k, x))
        && is_centred(data.t(), &|k, t| scaling.t.standardise(k, t))
}

#[wasm_bindgen]
pub fn score(
    network: &[f64],
    points: Points,
    x_names: Vec<String>,
    t_names: Vec<String>,
) -> Result<Ts<ModelScore>> {
    points.0.check_columns(&x_names, &t_names)?;
    Ok(give(&unpack(network).score(&points.0)?))
}
