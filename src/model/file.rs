//! The model file: versioned JSON that holds everything a prediction needs. See docs/model-file.md.

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::Model;
use super::network::Network;
use super::options::{Options, ResolvedOptions};
use super::scaling::{Scaling, Units};
use super::shape::Shape;
use crate::document::Document;
use crate::error::{Error, Result};
use crate::limits;
use crate::notice::Notice;
use crate::rules::Rules;
use crate::words::phrase;

const FORMAT: &str = "mixture-density";
const VERSION: u64 = 1;

#[derive(Serialize)]
pub struct File<'a> {
    format: &'a str,
    version: u64,
    options: &'a ResolvedOptions,
    x: Columns<'a>,
    t: Columns<'a>,
    layers: Vec<Layer>,
    notices: &'a [Notice],
}

#[derive(Serialize)]
struct Columns<'a> {
    names: &'a [String],
    mean: &'a [f64],
    scale: &'a [f64],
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
        Self::read(Document::open(json, FORMAT, VERSION)?)
    }

    pub(crate) fn file(&self) -> File<'_> {
        let Network { scaling: Scaling { x, t }, layers, .. } = &self.network;
        File {
            format: FORMAT,
            version: VERSION,
            options: &self.options,
            x: Columns { names: &self.x_names, mean: &x.mean, scale: &x.scale },
            t: Columns { names: &self.t_names, mean: &t.mean, scale: &t.scale },
            layers: layers.iter().map(Layer::of).collect(),
            notices: &self.notices,
        }
    }

    pub(crate) fn read(mut file: Document) -> Result<Self> {
        let options = read_options(file.part("options"))?;
        let ((x_names, x), (t_names, t)) =
            (read_columns(file.part("x"))?, read_columns(file.part("t"))?);
        limits::check_data(1, x_names.len(), t_names.len())?;
        let shape = Shape::new(x_names.len(), t_names.len(), &options)?;
        let (stored, wanted) = (file.part("layers").items()?, shape.layers().len());
        if stored.len() != wanted {
            let reason =
                phrase!("it has {} layers, and its options call for {}", stored.len(), wanted);
            return Err(Error::model(reason));
        }
        let layers = (stored.into_iter().zip(shape.layers()))
            .map(|(layer, size)| layer.checked(|layer: Layer| layer.matrix(size)))
            .collect::<Result<_>>()?;
        let (head, min_sigma) = (shape.head, options.min_sigma);
        let network = Network { layers, head, scaling: Scaling { x, t }, min_sigma };
        Ok(Self { network, options, x_names, t_names, notices: file.part("notices").read()? })
    }
}

fn read_options(mut part: Document) -> Result<ResolvedOptions> {
    let name = match Options::from_json(&part.clone().read()?).map(Options::complete) {
        Ok(Ok(options)) => return Ok(options),
        Ok(Err(missing)) => missing,
        Err(Error::InvalidOption { field, .. } | Error::UnknownOption { field, .. }) => field,
        Err(other) => return Err(other),
    };
    Err(part.part(&name).damage())
}

fn read_columns(mut part: Document) -> Result<(Vec<String>, Units)> {
    let names = part.part("names").such_that(|names: &Vec<String>| !names.is_empty())?;
    let mut numbers = |name, is_sound: fn(f64) -> bool| {
        let fits =
            |values: &Vec<f64>| values.len() == names.len() && values.iter().copied().all(is_sound);
        part.part(name).such_that(fits)
    };
    let mean = numbers("mean", limits::is_usable)?;
    let scale =
        numbers("scale", |s| s > 0.0 && limits::is_usable(s) && limits::is_usable(1.0 / s))?;
    Ok((names, Units { mean, scale }))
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
