//! Shorthands for the Rust tests.

use mixture_density::ndarray::Array2;
use mixture_density::{Data, Example, ExampleOptions, Model, Options, Trainer};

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
    model.notices().iter().map(|notice| notice.code.as_str()).collect()
}

#[track_caller]
pub fn near(actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}
