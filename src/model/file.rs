//! The model file: versioned JSON that holds everything a prediction needs. See docs/model-file.md.

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::Model;
use super::network::Network;
use super::options::{Options, ResolvedOptions};
use super::scaling::{Scaling, Units};
use super::shape::Shape;
use crate::document::{self, damaged};
use crate::error::{Error, Result};
use crate::limits;
use crate::notice::Notice;
use crate::rules::Rules;
use crate::words::phrase;

const FORMAT: &str = "mixture-density";
const VERSION: u64 = 1;

/// Options are written as resolved, and read as any JSON, so that their own rules can check them.
#[derive(Serialize, Deserialize)]
pub struct File<O = Map<String, Value>> {
    format: String,
    version: u64,
    options: O,
    x: Columns,
    t: Columns,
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
        document::read::<File>(json, FORMAT, VERSION)?.model()
    }

    pub(crate) fn file(&self) -> File<&ResolvedOptions> {
        File {
            format: FORMAT.to_owned(),
            version: VERSION,
            options: &self.options,
            x: Columns::of(&self.x_names, &self.network.scaling.x),
            t: Columns::of(&self.t_names, &self.network.scaling.t),
            layers: self.network.layers.iter().map(Layer::of).collect(),
            notices: self.notices.clone(),
        }
    }
}

impl File {
    pub fn model(self) -> Result<Model> {
        let options = resolved(&self.options)?;
        let ((x_names, x), (t_names, t)) = (self.x.checked("x")?, self.t.checked("t")?);
        limits::check_data(1, x_names.len(), t_names.len())?;
        let shape = Shape::new(x_names.len(), t_names.len(), &options)?;
        let (stored, wanted) = (self.layers.len(), shape.layers().len());
        if stored != wanted {
            let reason = phrase!("it has {} layers, and its options call for {}", stored, wanted);
            return Err(Error::model(reason));
        }
        let layers = (self.layers.iter().zip(shape.layers()).enumerate())
            .map(|(i, (layer, size))| {
                layer.matrix(size).ok_or_else(|| damaged(&format!("layers[{i}]")))
            })
            .collect::<Result<_>>()?;
        let (head, min_sigma) = (shape.head, options.min_sigma);
        let network = Network { layers, head, scaling: Scaling { x, t }, min_sigma };
        Ok(Model { network, options, x_names, t_names, notices: self.notices })
    }
}

fn resolved(json: &Map<String, Value>) -> Result<ResolvedOptions> {
    let name = match Options::from_json(json).map(Options::complete) {
        Ok(Ok(options)) => return Ok(options),
        Ok(Err(missing)) => missing,
        Err(Error::InvalidOption { field, .. } | Error::UnknownOption { field, .. }) => field,
        Err(other) => return Err(other),
    };
    Err(damaged(&format!("options.{name}")))
}

impl Columns {
    fn of(names: &[String], Units { mean, scale }: &Units) -> Self {
        Self { names: names.to_vec(), mean: mean.clone(), scale: scale.clone() }
    }

    fn checked(self, field: &str) -> Result<(Vec<String>, Units)> {
        let Self { names, mean, scale } = self;
        let is_scale = |&s: &f64| s > 0.0 && limits::is_usable(s) && limits::is_usable(1.0 / s);
        let parts = [
            ("names", !names.is_empty()),
            ("mean", mean.len() == names.len() && mean.iter().copied().all(limits::is_usable)),
            ("scale", scale.len() == names.len() && scale.iter().all(is_scale)),
        ];
        match parts.iter().find(|(_, is_sound)| !is_sound) {
            Some((part, _)) => Err(damaged(&format!("{field}.{part}"))),
            None => Ok((names, Units { mean, scale })),
        }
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
