//! The model file: versioned JSON that holds everything a prediction needs.

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Model;
use super::options::Options;
use super::scaling::{Columns, Scaling};
use super::shape::Shape;
use crate::error::{Error, Result};
use crate::limits;
use crate::notice::Notice;

const FORMAT: &str = "mixture-density";
const VERSION: u64 = 1;
/// Room for the largest network, even when every number is indented on a line of its own.
const MOST_BYTES: usize = 50 * limits::PARAMETERS;

/// The fields that every version has.
#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct File<O> {
    format: String,
    version: u64,
    options: O,
    x: Columns,
    t: Columns,
    layers: Vec<Layer>,
    notices: Vec<Notice>,
}

#[derive(Serialize, Deserialize)]
struct Layer {
    /// One row for each unit.
    weights: Vec<Vec<f64>>,
    biases: Vec<f64>,
}

impl Model {
    /// The model as JSON. [`Model::from_json`] gives back exactly the same predictions.
    pub fn to_json(&self) -> String {
        let layer = |matrix: &Array2<f64>| {
            let mut weights: Vec<Vec<f64>> =
                (0..matrix.nrows()).map(|j| matrix.row(j).to_vec()).collect();
            let biases = weights.iter_mut().filter_map(Vec::pop).collect();
            Layer { weights, biases }
        };
        let file = File {
            format: FORMAT.to_owned(),
            version: VERSION,
            options: &self.options,
            x: self.scaling.x.clone(),
            t: self.scaling.t.clone(),
            layers: self.layers.iter().map(layer).collect(),
            notices: self.notices.clone(),
        };
        serde_json::to_string(&file).expect("numbers, strings and lists always serialise")
    }

    /// Reads a model file, and checks every size and every number in it.
    pub fn from_json(json: &str) -> Result<Self> {
        let json = json.trim_start_matches('\u{feff}');
        limits::check("bytes in a model file", json.len() as u64, MOST_BYTES)?;
        // Every value follows a comma or an opening bracket, so this bounds what parsing allocates.
        let values = json.bytes().filter(|byte| b",[{".contains(byte)).count();
        limits::check("values in a model file", values as u64, limits::PARAMETERS * 5 / 4)?;

        let Label { format, version } = serde_json::from_str(json).map_err(Error::model)?;
        if format != FORMAT || version == 0 {
            return Err(Error::model(format!(
                "it is version {version} of the format \"{format}\""
            )));
        }
        if version > VERSION {
            return Err(Error::NewerModel { version, supported: VERSION });
        }
        let file: File<Value> = serde_json::from_str(json).map_err(Error::model)?;

        let fields =
            file.options.as_object().ok_or_else(|| Error::model("options is no object"))?;
        let options = Options::from_fields(fields)
            .map_err(|error| Error::model(error.to_string().trim_end_matches('.')))?
            .complete()
            .map_err(|name| Error::model(format!("the option {name} is missing")))?;
        check_columns("x", &file.x)?;
        check_columns("t", &file.t)?;
        let (inputs, targets) = (file.x.names.len(), file.t.names.len());
        limits::check_data(1, inputs, targets)?;
        let shape = Shape::new(inputs, targets, &options)?;
        if file.layers.len() != shape.layers().len() {
            let (found, wanted) = (file.layers.len(), shape.layers().len());
            return Err(Error::model(format!(
                "it has {found} layers, and its options call for {wanted}"
            )));
        }
        let layers = shape.layers().enumerate().map(|(i, size)| matrix(i, &file.layers[i], size));
        Ok(Self {
            layers: layers.collect::<Result<_>>()?,
            head: shape.head,
            scaling: Scaling { x: file.x, t: file.t },
            options,
            notices: file.notices,
        })
    }
}

fn check_columns(field: &str, Columns { names, mean, scale }: &Columns) -> Result<()> {
    if names.is_empty() || mean.len() != names.len() || scale.len() != names.len() {
        return Err(Error::model(format!(
            "{field} needs a name, a mean and a scale for each column"
        )));
    }
    let is_scale =
        |&scale: &f64| limits::is_usable(scale) && limits::is_usable(1.0 / scale) && scale > 0.0;
    if !(mean.iter().copied().all(limits::is_usable) && scale.iter().all(is_scale)) {
        return Err(Error::model(format!("{field} has a mean or a scale that is out of range")));
    }
    Ok(())
}

fn matrix(i: usize, layer: &Layer, (rows, columns): (usize, usize)) -> Result<Array2<f64>> {
    let Layer { weights, biases } = layer;
    let inputs = columns - 1;
    if weights.len() != rows
        || biases.len() != rows
        || weights.iter().any(|row| row.len() != inputs)
    {
        return Err(Error::model(format!(
            "layers[{i}] needs {rows} × {inputs} weights and {rows} biases"
        )));
    }
    let matrix =
        Array2::from_shape_fn((rows, columns), |(j, k)| *weights[j].get(k).unwrap_or(&biases[j]));
    if matrix.iter().any(|weight| weight.abs() > f64::from(f32::MAX)) {
        return Err(Error::model(format!("layers[{i}] has a weight that is out of range")));
    }
    Ok(matrix)
}
