//! Data sets and the examples.

use serde::Serialize;
use serde_json::{Map, Value};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use super::{give, matrix, take};
use crate::checks::limits;
use crate::checks::rules::Rules;
use crate::data::formula::Formula;
use crate::data::simulate::SimulateOptions;
use crate::data::{Data, Example, ExampleOptions, fork, handwriting};
use crate::math::random::Random;
use crate::math::triangular::entries;
use crate::messages::error::{Error, Result};
use crate::messages::notice::Notice;
use crate::messages::phrase;
use crate::messages::words::numeral;
use crate::train::holdout;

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

    /// `ends` has the two of each target in turn.
    #[wasm_bindgen(js_name = withBounds)]
    pub fn with_bounds(self, ends: &[f64]) -> Result<Self> {
        self.0.with_bounds(ends.as_chunks().0).map(Self)
    }

    /// The points that a race trains on and those that it is scored on, or nothing if there are too few.
    #[wasm_bindgen(js_name = splitForTest)]
    pub fn split_for_test(self) -> Vec<Self> {
        holdout::split_for_test(&self.0).into_iter().flatten().map(Self).collect()
    }

    /// For each point, 1 if a run with this `validation` and `seed` holds it out, and else 0.
    #[wasm_bindgen(js_name = heldOut)]
    pub fn held_out(self, validation: f64, seed: f64) -> Vec<u8> {
        holdout::flags_of(&self.0, validation, seed as u64).into_iter().map(u8::from).collect()
    }

    pub fn bounds(&self) -> Option<Vec<f64>> {
        self.0.bounds().map(|bounds| bounds.as_flattened().to_vec())
    }

    pub fn example(name: &str, options: &Ts<ExampleOptions>) -> Result<Self> {
        let (example, options) = example(name, options)?;
        Ok(Self(example.generate(options)?))
    }

    /// The fork, around an obstacle that may have been moved. Lines that the reader has drawn take the
    /// place of its paths.
    pub fn fork(
        options: &Ts<ExampleOptions>,
        obstacle: &[f64],
        places: &[f64],
        lengths: &[u32],
    ) -> Result<Self> {
        let (example, options) = example("fork", options)?;
        let obstacle = obstacle.try_into().unwrap_or(fork::OBSTACLE);
        let mut lines = strokes(places, lengths);
        lines.retain(|line| is_path(line.as_flattened()));
        let lines = fork::footsteps(&lines);
        let path = |n: usize, random: &mut Random| match lines.len() {
            0 => fork::around(obstacle, n, random),
            count => fork::along(&lines[n % count], random),
        };
        Ok(Self(example.drawn(options, &path)?))
    }

    pub fn simulate(formula: &str, options: &Ts<SimulateOptions>) -> Result<Self> {
        Ok(Self(crate::simulate(formula, drawing_options(options)?)?))
    }

    /// The moves of the pen in these strokes or, with none, in the sample. Too little ink gives nothing.
    pub fn handwriting(places: &[f64], lengths: &[u32]) -> Option<Self> {
        let strokes =
            if lengths.is_empty() { handwriting::sample() } else { strokes(places, lengths) };
        handwriting::moves(&strokes).map(Self)
    }

    pub fn notices(&self) -> Vec<Ts<Notice>> {
        self.0.notices().iter().map(give).collect()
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
    let options = drawing_options(options)?;
    Ok((name.parse()?, options))
}

fn drawing_options<T: Tsify + Rules>(options: &Ts<T>) -> Result<T> {
    let fields: Map<String, Value> = take(options)?;
    // A count that overflows wasm's `usize` is too large, not malformed.
    let points = fields.get("points").and_then(Value::as_f64).unwrap_or(0.0);
    limits::check(phrase::points(), points as u64, limits::POINTS)?;
    T::from_json(&fields)
}

/// Each stroke is a list of places, and `lengths` says how many.
fn strokes(places: &[f64], lengths: &[u32]) -> Vec<Vec<fork::Place>> {
    let mut rest = places.as_chunks().0;
    lengths.iter().filter_map(|&length| Some(rest.split_off(..length as usize)?.to_vec())).collect()
}

/// Whether a line that is drawn on the fork is long enough to count: more than three steps.
#[wasm_bindgen(js_name = isPath)]
pub fn is_path(places: &[f64]) -> bool {
    fork::in_step(places.as_chunks().0).len() > 3
}

/// The text of an example that is a formula.
#[wasm_bindgen(js_name = exampleFormula)]
pub fn example_formula(name: &str) -> Result<Option<String>> {
    let example: Example = name.parse()?;
    Ok(example.formula(example.size(ExampleOptions::default())?.1))
}

/// What a formula has, whichever variables are its inputs and targets.
#[derive(Serialize, Tsify)]
pub struct Outline {
    /// Those that differ from point to point.
    variables: Vec<String>,
    /// The lines that have no bearing on them.
    skipped: Vec<usize>,
}

#[wasm_bindgen]
pub fn outline(formula: &str) -> Result<Ts<Outline>> {
    crate::data::formula::outline(formula)
        .map(|(variables, skipped)| give(&Outline { variables, skipped }))
}

/// How many points a formula gives by default, with these inputs and targets. It is 0 unless its arrays have a size.
#[wasm_bindgen(js_name = formulaSize)]
pub fn formula_size(formula: &str, options: &Ts<SimulateOptions>) -> Result<usize> {
    let SimulateOptions { x, t, .. } = drawing_options(options)?;
    Ok(Formula::new(formula, x.as_deref(), t.as_deref())?.points.unwrap_or(0))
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
        Some((field, value)) => Err(Error::argument(field, numeral(value), phrase::finite())),
        None => Ok(example.true_density(options.noise, x, t)),
    }
}
