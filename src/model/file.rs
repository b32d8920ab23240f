//! The model file: versioned JSON that holds everything a prediction needs. See docs/model-file.md.

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Model;
use super::network::Network;
use super::options::{InputScaling, Options};
use super::scaling::{Scaling, Units};
use super::shape::Shape;
use crate::checks::document::{self, damaged, ensure, fill};
use crate::checks::limits::{self, is_usable};
use crate::checks::rules::Rules;
use crate::data::domain::Domain;
use crate::data::scale::Scale;
use crate::math::triangular::entries;
use crate::messages::error::{Error, Result};
use crate::messages::notice::Notice;
use crate::messages::phrase;
use crate::mixture::bounded::check_bounds;
use crate::mixture::cut::{self, Bound};

const FORMAT: &str = "mixture-density";
const VERSION: u64 = 4;

#[derive(Serialize, Deserialize)]
pub struct File {
    #[serde(default)]
    format: String,
    #[serde(default)]
    version: u64,
    options: Map<String, Value>,
    x: Columns,
    t: Columns,
    scales: Vec<Scale>,
    domain: Domain,
    bounds: Vec<[Option<f64>; 2]>,
    layers: Vec<Layer>,
    notices: Vec<Notice>,
}

#[derive(Serialize, Deserialize)]
struct Columns {
    names: Vec<String>,
    mean: Vec<f64>,
    scale: Vec<f64>,
}

/// In the file the biases stand apart from the weights, as in other libraries.
#[derive(Serialize, Deserialize)]
struct Layer {
    weights: Vec<Vec<f64>>,
    biases: Vec<f64>,
}

impl Model {
    /// The model as JSON. [`Model::from_json`] gives back exactly the same predictions.
    pub fn to_json(&self) -> String {
        serde_json::to_string(&self.file()).expect("a model is plain data")
    }

    /// Reads a model file, and checks every size and every number in it.
    ///
    /// # Errors
    ///
    /// If the file is damaged, comes from a later release, or is past a limit.
    pub fn from_json(json: &str) -> Result<Self> {
        Self::read(document::open(json, FORMAT, VERSION, upgrade)?, "")
    }

    pub(crate) fn file(&self) -> File {
        let Network { scaling: Scaling { x, t, scales, .. }, layers, bounds, .. } = &self.network;
        let Ok(Value::Object(options)) = serde_json::to_value(&self.options) else {
            unreachable!("options are plain data")
        };
        File {
            format: FORMAT.to_owned(),
            version: VERSION,
            options,
            x: Columns::of(&self.x_names, x),
            t: Columns::of(&self.t_names, t),
            scales: scales.clone(),
            domain: self.domain.clone(),
            // JSON writes an infinite end as null.
            bounds: bounds.iter().map(|bound| bound.map(Some)).collect(),
            layers: layers.iter().map(Layer::of).collect(),
            notices: self.notices.clone(),
        }
    }

    /// `at` starts the path of any part that is damaged.
    pub(crate) fn read(file: File, at: &str) -> Result<Self> {
        let options = match Options::from_json(&file.options) {
            Ok(given) => given.complete(),
            Err(Error::InvalidOption { field, .. } | Error::UnknownOption { field, .. }) => {
                Err(field)
            }
            Err(other) => return Err(other),
        };
        let options = options.map_err(|name| damaged(format!("{at}options.{name}")))?;
        let (x_names, x) = file.x.checked(&format!("{at}x"))?;
        let (t_names, t) = file.t.checked(&format!("{at}t"))?;
        limits::check_data(1, x_names.len(), t_names.len())?;
        let shape = Shape::new(x_names.len(), t_names.len(), &options)?;
        let (stored, wanted) = (file.layers.len(), shape.layers().len());
        if stored != wanted {
            return Err(Error::model(phrase::other_layers(stored, wanted)));
        }
        let layers = (file.layers.iter().zip(shape.layers()).enumerate())
            .map(|(i, (layer, size))| {
                layer.matrix(size).ok_or_else(|| damaged(format!("{at}layers[{i}]")))
            })
            .collect::<Result<_>>()?;
        let (scales, is_robust) = (file.scales, options.input_scaling == InputScaling::Robust);
        let is_whole = scales.len() == x_names.len() || (scales.is_empty() && !is_robust);
        ensure(is_whole && scales.iter().all(Scale::is_sound), format!("{at}scales"))?;
        ensure(file.domain.is_sound(scales.len()), format!("{at}domain"))?;
        let ends =
            |ends: &[Option<f64>; 2]| [0, 1].map(|side| ends[side].unwrap_or(cut::OPEN[side]));
        let bounds: Vec<Bound> = file.bounds.iter().map(ends).collect();
        ensure(
            bounds.is_empty() || check_bounds(&bounds, &t_names).is_ok(),
            format!("{at}bounds"),
        )?;
        let scaling = Scaling { x, t, scales, is_robust };
        let network = Network { layers, head: shape.head, scaling, bounds };
        ensure(has_density(&network), format!("{at}bounds"))?;
        Ok(Self { network, domain: file.domain, options, x_names, t_names, notices: file.notices })
    }
}

/// Whether a typical input gets a finite density. Each number may be sound alone, and yet the bounds be so narrow
/// beside the targets' scale, or so far from their mean, that no mass is left between them.
fn has_density(network: &Network) -> bool {
    let Scaling { x, scales, .. } = &network.scaling;
    let typical = |(_, k): (usize, usize)| scales.get(k).map_or(x.mean[k], Scale::median);
    let has_mass = || {
        let z = network.outputs(Array2::from_shape_fn((1, x.mean.len()), typical).view());
        let mixture = network.answer(entries(&z));
        mixture.pdf(mixture.heaviest_center().view()).is_ok_and(f64::is_finite)
    };
    network.bounds.is_empty() || has_mass()
}

/// Rewrites an older file in the newest form, with the same answers.
pub fn upgrade(file: &mut Value, version: u64) {
    let mut add = |fields, options| {
        fill(file, fields);
        if let Some(own) = file.get_mut("options") {
            fill(own, options);
        }
    };
    if version < 2 {
        add(json!({}), json!({ "optimizer": "adam" }));
    }
    if version < 3 {
        let options = json!({ "homoscedastic": false, "inputScaling": "standard", "widening": 1 });
        add(json!({ "scales": [], "bounds": [] }), options);
    }
    if version < 4 {
        add(json!({ "domain": Domain::RANGES }), json!({ "closedForm": false }));
    }
}

impl Columns {
    fn of(names: &[String], Units { mean, scale }: &Units) -> Self {
        Self { names: names.to_vec(), mean: mean.clone(), scale: scale.clone() }
    }

    fn checked(self, at: &str) -> Result<(Vec<String>, Units)> {
        let Self { names, mean, scale } = self;
        let is_scale = |&s: &f64| s > 0.0 && is_usable(s) && is_usable(1.0 / s);
        ensure(!names.is_empty(), format!("{at}.names"))?;
        ensure(
            mean.len() == names.len() && mean.iter().copied().all(is_usable),
            format!("{at}.mean"),
        )?;
        ensure(scale.len() == names.len() && scale.iter().all(is_scale), format!("{at}.scale"))?;
        Ok((names, Units { mean, scale }))
    }
}

impl Layer {
    fn of(matrix: &Array2<f64>) -> Self {
        let mut weights: Vec<Vec<f64>> = matrix.outer_iter().map(|row| row.to_vec()).collect();
        Self { biases: weights.iter_mut().filter_map(Vec::pop).collect(), weights }
    }

    /// `None` unless it has this size, and numbers that training's `f32` could have given.
    fn matrix(&self, (rows, columns): (usize, usize)) -> Option<Array2<f64>> {
        let Self { weights, biases } = self;
        let has_size = [weights.len(), biases.len()] == [rows; 2]
            && weights.iter().all(|row| row.len() + 1 == columns);
        let entry = |(j, i): (usize, usize)| *weights[j].get(i).unwrap_or(&biases[j]);
        (has_size.then(|| Array2::from_shape_fn((rows, columns), entry)))
            .filter(|matrix| matrix.iter().all(|value| value.abs() <= f64::from(f32::MAX)))
    }
}
