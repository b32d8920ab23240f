//! The model file: versioned JSON that holds everything a prediction needs. See docs/model-file.md.

use ndarray::Array2;

use super::Model;
use super::options::Options;
use super::scaling::{Columns, Scaling};
use super::shape::Shape;
use crate::error::{Error, Result};
use crate::json::Json;
use crate::limits;
use crate::notice::Notice;

const FORMAT: &str = "mixture-density";
const VERSION: u64 = 1;
/// Room for the largest network, even when every number is indented on a line of its own.
const MOST_BYTES: usize = 50 * limits::PARAMETERS;

impl Model {
    /// The model as JSON. [`Model::from_json`] gives back exactly the same predictions.
    pub fn to_json(&self) -> String {
        let file = Json::object(vec![
            ("format", FORMAT.into()),
            ("version", VERSION.into()),
            ("options", self.options.to_json()),
            ("x", write_columns(&self.scaling.x)),
            ("t", write_columns(&self.scaling.t)),
            ("layers", Json::of_each(&self.layers, write_layer)),
            ("notices", Json::of_each(&self.notices, Notice::to_json)),
        ]);
        file.to_string()
    }

    /// Reads a model file, and checks every size and every number in it.
    pub fn from_json(json: &str) -> Result<Self> {
        let json = json.trim_start_matches('\u{feff}');
        limits::check("bytes in a model file", json.len() as u64, MOST_BYTES)?;
        // Every value follows a comma or an opening bracket, so this bounds what parsing allocates.
        let values = json.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
        limits::check("values in a model file", values as u64, limits::PARAMETERS * 5 / 4)?;

        let file = Json::parse(json)
            .map_err(|reason| Error::model(format!("it is not JSON ({reason})")))?;
        if file.get("format").text() != Some(FORMAT) {
            return Err(Error::model(format!(
                "its format is {}, not \"{FORMAT}\"",
                file.get("format")
            )));
        }
        match file.get("version").whole() {
            Some(VERSION) => {}
            Some(version @ VERSION..) => {
                return Err(Error::NewerModel { version, supported: VERSION });
            }
            _ => return Err(Error::model(format!("its version is {}", file.get("version")))),
        }
        let options = Options::from_json(file.get("options"))
            .map_err(|error| Error::model(error.to_string().trim_end_matches('.')))?
            .complete()
            .map_err(|name| Error::model(format!("the option {name} is missing")))?;
        let (x, t) = (read_columns(&file, "x")?, read_columns(&file, "t")?);
        limits::check_data(1, x.names.len(), t.names.len())?;
        let shape = Shape::new(x.names.len(), t.names.len(), &options)?;

        let (stored, wanted) =
            (file.get("layers").list().unwrap_or_default(), shape.layers().len());
        if stored.len() != wanted {
            return Err(Error::model(format!(
                "it has {} layers, and its options call for {wanted}",
                stored.len()
            )));
        }
        let mut layers = Vec::new();
        for (i, (rows, columns)) in shape.layers().enumerate() {
            layers.push(read_layer(&stored[i], rows, columns).ok_or_else(|| {
                let inputs = columns - 1;
                Error::model(format!("layers[{i}] needs {rows} × {inputs} weights and {rows} biases, each a number within ±3e38"))
            })?);
        }
        let notices = file
            .get("notices")
            .list()
            .and_then(|list| list.iter().map(Notice::from_json).collect());
        let notices = notices.ok_or_else(|| {
            Error::model("notices must be a list, each with a code and a message")
        })?;
        Ok(Self { layers, head: shape.head, scaling: Scaling { x, t }, options, notices })
    }
}

fn write_columns(Columns { names, mean, scale }: &Columns) -> Json {
    Json::object(vec![
        ("names", names[..].into()),
        ("mean", mean[..].into()),
        ("scale", scale[..].into()),
    ])
}

fn read_columns(file: &Json, field: &str) -> Result<Columns> {
    let json = file.get(field);
    let names = json.get("names").texts().unwrap_or_default();
    let [mean, scale] = ["mean", "scale"].map(|name| json.get(name).numbers().unwrap_or_default());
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
    Ok(Columns { names, mean, scale })
}

/// In the file the biases stand apart from the weights, as in other libraries.
fn write_layer(matrix: &Array2<f64>) -> Json {
    let mut weights: Vec<Vec<f64>> = (0..matrix.nrows()).map(|j| matrix.row(j).to_vec()).collect();
    let biases: Vec<f64> = weights.iter_mut().filter_map(Vec::pop).collect();
    Json::object(vec![
        ("weights", Json::of_each(&weights, |row| row[..].into())),
        ("biases", biases[..].into()),
    ])
}

fn read_layer(json: &Json, rows: usize, columns: usize) -> Option<Array2<f64>> {
    let (weights, biases) = (json.get("weights").list()?, json.get("biases").numbers()?);
    let mut values = Vec::new();
    for (row, bias) in weights.iter().zip(&biases) {
        values.extend(row.numbers().filter(|row| row.len() + 1 == columns)?);
        values.push(*bias);
    }
    let is_sound = weights.len() == biases.len()
        && values.iter().all(|value| value.abs() <= f64::from(f32::MAX));
    Array2::from_shape_vec((rows, columns), values).ok().filter(|_| is_sound)
}
