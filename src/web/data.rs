//! Data sets and the examples.

use serde::Serialize;
use serde_json::{Map, Value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{give, matrix, take};
use crate::data::{Data, Example, ExampleOptions, fork};
use crate::error::{Error, Result};
use crate::limits;
use crate::math::random::{Random, Stream};
use crate::math::triangular::entries;
use crate::rules::Rules;
use crate::words::{numeral, phrase};

/// Refuses a data set of this size, before JavaScript packs it.
#[wasm_bindgen(js_name = checkSize)]
pub fn check_size(points: usize, inputs: usize, targets: usize) -> Result<()> {
    limits::check_data(points, inputs, targets)
}

/// A `Data`. Whatever takes one uses it up.
#[wasm_bindgen]
pub struct Points(pub(super) Data);

#[wasm_bindgen]
impl Points {
    #[wasm_bindgen(constructor)]
    pub fn new(
        x: Vec<f64>,
        inputs: usize,
        t: Vec<f64>,
        targets: usize,
        x_names: Option<Vec<String>>,
        t_names: Option<Vec<String>>,
        ignored: Option<Vec<String>>,
    ) -> Result<Self> {
        let mut data = Data::from_owned(matrix(x, inputs), matrix(t, targets))?;
        data.ignored.extend(ignored.into_iter().flatten());
        let x_names = x_names.unwrap_or_else(|| data.x_names.clone());
        let t_names = t_names.unwrap_or_else(|| data.t_names.clone());
        Ok(Self(data.with_names(x_names, t_names)?))
    }

    pub fn example(name: &str, options: &Ts<ExampleOptions>) -> Result<Self> {
        let (example, options) = example(name, options)?;
        Ok(Self(example.generate(options)?))
    }

    /// The fork, around an obstacle that may have been moved. Lines that the reader has drawn take the
    /// place of its paths, once they are three steps long.
    /// Each is a list of places, and `lengths` says how many.
    pub fn fork(
        options: &Ts<ExampleOptions>,
        obstacle: &[f64],
        places: &[f64],
        lengths: &[u32],
    ) -> Result<Self> {
        let (example, options) = example("fork", options)?;
        let (obstacle, mut rest) =
            (obstacle.try_into().unwrap_or(fork::OBSTACLE), places.as_chunks().0);
        let lines: Vec<&[fork::Place]> = lengths
            .iter()
            .filter_map(|&length| rest.split_off(..length as usize))
            .filter(|line| fork::along(line, &mut Random::new(0, Stream::Example)).len() > 3)
            .collect();
        let path = |n: usize, random: &mut Random| match lines.len() {
            0 => fork::around(obstacle, n, random),
            count => fork::along(lines[n % count], random),
        };
        Ok(Self(example.drawn(options, &path)?))
    }

    pub fn x(&self) -> Vec<f64> {
        entries(&self.0.x).to_vec()
    }

    pub fn t(&self) -> Vec<f64> {
        entries(&self.0.t).to_vec()
    }

    #[wasm_bindgen(js_name = xNames)]
    pub fn x_names(&self) -> Vec<String> {
        self.0.x_names.clone()
    }

    #[wasm_bindgen(js_name = tNames)]
    pub fn t_names(&self) -> Vec<String> {
        self.0.t_names.clone()
    }
}

pub(super) fn example(
    name: &str,
    options: &Ts<ExampleOptions>,
) -> Result<(Example, ExampleOptions)> {
    let fields: Map<String, Value> = take(options)?;
    // A count that overflows wasm's `usize` is too large, not malformed.
    let points = fields.get("points").and_then(Value::as_f64).unwrap_or(0.0);
    limits::check(phrase!("points"), points as u64, limits::POINTS)?;
    Ok((name.parse()?, ExampleOptions::from_json(&fields)?))
}

#[derive(Serialize, Tsify)]
pub struct ExampleSize {
    points: usize,
    noise: f64,
}

/// An example's options, with the defaults filled in.
#[wasm_bindgen(js_name = exampleSize)]
pub fn example_size(name: &str, options: &Ts<ExampleOptions>) -> Result<Ts<ExampleSize>> {
    let (example, options) = example(name, options)?;
    example.size(options).map(|(points, noise)| give(&ExampleSize { points, noise }))
}

/// An example's true p(t | x), where it is known.
#[wasm_bindgen(js_name = trueDensity)]
pub fn true_density(
    name: &str,
    options: &Ts<ExampleOptions>,
    x: f64,
    t: f64,
) -> Result<Option<f64>> {
    let (example, options) = example(name, options)?;
    match [("x", x), ("t", t)].into_iter().find(|(_, value)| !value.is_finite()) {
        Some((field, value)) => Err(Error::argument(field, numeral(value), phrase!("finite"))),
        None => Ok(example.true_density(options.noise, x, t)),
    }
}
