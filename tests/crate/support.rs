//! Shorthands for the Rust tests.

use mixture_density::ndarray::Array2;
use mixture_density::{
    Column, Data, Example, ExampleOptions, Model, Notice, Options, Prediction, Predictor,
    PredictorOptions, Table, Trainer, Value,
};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};

pub fn example(example: Example, points: usize, seed: u64) -> Data {
    example
        .generate(ExampleOptions { points: Some(points), noise: None, seed: Some(seed) })
        .unwrap()
}

pub fn sinusoid(points: usize, seed: u64) -> Data {
    example(Example::InverseSinusoid, points, seed)
}

pub fn train(data: &Data, options: Options) -> Model {
    let mut trainer = Trainer::new(data, options).unwrap();
    assert!(trainer.step(u64::MAX).done);
    trainer.model()
}

pub fn data(x: Array2<f64>, t: Array2<f64>) -> Data {
    Data::new(x.view(), t.view()).unwrap()
}

pub fn codes(model: &Model) -> Vec<&str> {
    codes_of(model.notices())
}

pub fn codes_of(notices: &[Notice]) -> Vec<&str> {
    notices.iter().map(|notice| notice.code.as_str()).collect()
}

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn uniform(&mut self) -> f64 {
        self.0.random()
    }

    pub fn normal(&mut self) -> f64 {
        (-2.0 * (1.0 - self.uniform()).ln()).sqrt() * (std::f64::consts::TAU * self.uniform()).cos()
    }

    #[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "its tests only run natively"))]
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    pub fn rows<const N: usize>(
        &mut self,
        count: usize,
        mut row: impl FnMut(&mut Self) -> [f64; N],
    ) -> Vec<[f64; N]> {
        (0..count).map(|_| row(self)).collect()
    }
}

/// A table of numbers, under names that are separated by spaces.
pub fn table<const N: usize>(names: &str, rows: &[[f64; N]]) -> Table {
    let column = |(k, name)| Column::numbers(name, rows.iter().map(|row: &[f64; N]| row[k]));
    Table::from_columns(names.split(' ').enumerate().map(column).collect()).unwrap()
}

pub fn for_t() -> PredictorOptions {
    PredictorOptions::new("t").seed(1)
}

#[track_caller]
pub fn near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

/// Runs a statistical test on three seeds, each with its dice and its options for predicting t.
#[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "its tests only run natively"))]
pub fn on_seeds(test: impl Fn(&mut Dice, PredictorOptions)) {
    for seed in 1..=3 {
        println!("seed {seed}");
        test(&mut Dice::new(seed), for_t().seed(seed));
    }
}

/// The prediction for a row of numbers, under names that are separated by spaces.
pub fn ask(predictor: &Predictor, names: &str, row: &[f64]) -> Prediction {
    let cells: Vec<(&str, Value)> =
        names.split(' ').zip(row.iter().map(|&x| Value::Number(x))).collect();
    predictor.predict(&cells).unwrap()
}

#[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "its tests only run natively"))]
pub fn range90(prediction: &Prediction) -> [f64; 2] {
    [0.05, 0.95].map(|p| prediction.quantile(p).unwrap())
}
