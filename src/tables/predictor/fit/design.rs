//! A schema with its cross-validation folds, and the features of its rows.

use ndarray::Array2;

use super::target_encoding::TargetEncoding;
use crate::checks::limits;
use crate::data::matrix;
use crate::tables::predictor::encoding::REACH_IN_TRAINING;
use crate::tables::predictor::input::{Encoding, encode, scaled, width};
use crate::tables::predictor::schema::Schema;
use crate::train::search::folds::Folds;

pub struct Design {
    pub schema: Schema,
    pub folds: Folds,
    /// Few inputs have one.
    encodings: Vec<Option<TargetEncoding>>,
}

impl Design {
    pub fn new(mut schema: Schema) -> Self {
        let folds = Folds::new(&schema.groups, schema.is_forecast, schema.seed);
        let mut encodings = Vec::new();
        for (input, column) in schema.inputs.iter_mut().zip(&schema.columns) {
            encodings.push(match &mut input.encoding {
                Encoding::Category(levels) if !levels.target_means.is_empty() => {
                    let count = levels.names.len();
                    let encoding =
                        TargetEncoding::new(column, count, &schema.t, &schema.weights, &folds);
                    levels.target_means = (0..count).map(|level| encoding.of(level, &[])).collect();
                    Some(encoding)
                }
                _ => None,
            });
        }
        Self { schema, folds, encodings }
    }

    /// The features of these inputs, which owe nothing to the targets of these folds.
    pub fn encode(&self, row: &[f64], folds: [usize; 2], has_rbf: bool) -> Vec<f64> {
        let target_mean = |k: usize| Some(self.encodings[k].as_ref()?.of(row[k] as usize, &folds));
        let mut features = Vec::with_capacity(limits::INPUTS);
        encode(&self.schema.inputs, row, &target_mean, has_rbf, REACH_IN_TRAINING, &mut features);
        features
    }

    /// The features of some rows of one fold, with a row for each.
    pub fn features(&self, rows: &[Vec<f64>], fold: usize, has_rbf: bool) -> Array2<f64> {
        let inputs = &self.schema.inputs;
        matrix(
            rows.iter().flat_map(|row| self.encode(row, [fold; 2], has_rbf)).collect(),
            width(inputs, has_rbf) + scaled(inputs),
        )
    }

    /// Whether RBF features along each number and date are few enough to be worth trying.
    pub fn suits_rbf(&self) -> bool {
        (1..=2).contains(&scaled(&self.schema.inputs))
            && width(&self.schema.inputs, true) <= limits::INPUTS
    }
}
