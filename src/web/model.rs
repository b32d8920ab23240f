//! Models.
//!
//! A network lives in JavaScript as one array, and is copied in for each call. That costs less than the
//! forward pass, so there is nothing to free and no cache to fall out of.

use js_sys::{Array, Float64Array};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::data::Points;
use super::{give, matrix, mixture};
use crate::data::check_width;
use crate::data::domain::{Domain, Relations};
use crate::data::scale::Scale;
use crate::error::Result;
use crate::math::triangular::entries;
use crate::model::Model;
use crate::model::head::{Head, MixtureHead};
use crate::model::network::Network;
use crate::model::options::ResolvedOptions;
use crate::model::scaling::{Scaling, Units};
use crate::model::score::ModelScore;
use crate::notice::Notice;

/// Predictions go to JavaScript about this many numbers at a time, so that wasm's memory stays small.
const STRETCH: usize = 1 << 16;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct ModelSummary {
    options: ResolvedOptions,
    x_names: Vec<String>,
    t_names: Vec<String>,
    /// An open end is null.
    #[tsify(type = "[number | null, number | null][]")]
    bounds: Vec<[f64; 2]>,
    notices: Vec<Notice>,
}

#[wasm_bindgen]
pub struct OpenModel(pub(super) Model);

#[wasm_bindgen]
impl OpenModel {
    #[wasm_bindgen(constructor)]
    pub fn new(file: &str) -> Result<Self> {
        Model::from_json(file).map(Self)
    }

    pub fn file(&self) -> String {
        self.0.to_json()
    }

    pub fn summary(&self) -> Ts<ModelSummary> {
        let Model { options, x_names, t_names, notices, network, .. } = self.0.clone();
        give(&ModelSummary { options, x_names, t_names, bounds: network.bounds, notices })
    }

    /// The floor under σ and the head's sizes; then the units, the scales, the bounds and each layer, as a matrix after its size.
    pub fn network(&self) -> Vec<f64> {
        let Network { layers, head, scaling: Scaling { x, t, scales, is_robust }, bounds } =
            &self.0.network;
        let head = head.mixture();
        let mut packed = vec![head.min_sigma, f64::from(*is_robust)];
        packed.extend(
            [head.components, head.targets, head.sigmas, head.shears].map(|size| size as f64),
        );
        for Units { mean, scale } in [x, t] {
            packed.extend([2.0, mean.len() as f64].iter().chain(mean).chain(scale));
        }
        packed.extend([scales.len() as f64, 6.0]);
        for &Scale { log, knee, center, spread, range: [low, high] } in scales {
            packed.extend([f64::from(log), knee, center, spread, low, high]);
        }
        packed.extend([bounds.len() as f64, 2.0].iter().chain(bounds.as_flattened()));
        for layer in layers {
            packed.extend([layer.nrows() as f64, layer.ncols() as f64].iter().chain(layer));
        }
        packed
    }

    /// The tolerance, and then the relations' mean and rows, if there are any.
    pub fn domain(&self) -> Vec<f64> {
        let Domain { tolerance, relations } = &self.0.domain;
        let numbers =
            relations.iter().flat_map(|all| all.mean.iter().chain(all.rows.iter().flatten()));
        [tolerance].into_iter().chain(numbers).copied().collect()
    }
}

fn unpack_domain(packed: &[f64], inputs: usize) -> Domain {
    let mut rows = packed[1..].chunks(inputs).map(<[f64]>::to_vec);
    let relations = rows.next().map(|mean| Relations { mean, rows: rows.collect() });
    Domain { tolerance: packed[0], relations }
}

fn unpack(packed: &[f64]) -> Network {
    let [components, targets, sigmas, shears] = [2, 3, 4, 5].map(|i| packed[i] as usize);
    let (mut rest, mut matrices) = (&packed[6..], Vec::new());
    while let [rows, columns, after @ ..] = rest {
        let values;
        (values, rest) = after.split_at((rows * columns) as usize);
        matrices.push((values, *columns as usize));
    }
    let [x, t] = [matrices[0], matrices[1]].map(|(values, width)| Units {
        mean: values[..width].to_vec(),
        scale: values[width..].to_vec(),
    });
    let scale = |&[log, knee, center, spread, low, high]: &[f64; 6]| Scale {
        log: log > 0.0,
        knee,
        center,
        spread,
        range: [low, high],
    };
    let scales = matrices[2].0.as_chunks().0.iter().map(scale).collect();
    Network {
        bounds: matrices[3].0.as_chunks().0.to_vec(),
        layers: matrices[4..]
            .iter()
            .map(|&(values, width)| matrix(values.to_vec(), width))
            .collect(),
        head: Head::Mixture(MixtureHead {
            components,
            targets,
            sigmas,
            shears,
            min_sigma: packed[0],
        }),
        scaling: Scaling { x, t, scales, is_robust: packed[1] > 0.0 },
    }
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
