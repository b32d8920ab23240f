//! The kernel against three independent answers: the reference, finite differences, and PyTorch.

use ndarray::Array2;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::*;
use crate::checks::rules::Rules;
use crate::data::Data;
use crate::math::lanes::sum;
use crate::math::random::{Random, Stream};
use crate::model::network::Network;
use crate::model::options::{Covariance, Loss, Options, ResolvedOptions};
use crate::model::reference;
use crate::model::scaling::{Scaling, Units};
use crate::model::shape::Shape;
use crate::train::defaults::resolve;

struct Case {
    options: ResolvedOptions,
    shape: Shape,
    data: Data,
}

impl Case {
    fn new(options: Options, x: Array2<f64>, t: Array2<f64>) -> Self {
        let data = Data::from_owned(x, t).unwrap();
        let options = resolve(&data, options.seed(0)).unwrap();
        Self { shape: Shape::new(data.x.ncols(), data.t.ncols(), &options).unwrap(), options, data }
    }

    /// The mean loss and its gradient.
    fn kernel(&self, parameters: &[f64]) -> (f64, Vec<f64>) {
        let data = &self.data;
        let mut kernel = self.shape.kernel(&self.network(parameters).scaling.t);
        let parameters: Vec<f32> = parameters.iter().map(|&w| w as f32).collect();
        let (mut loss, mut gradient) = (0.0, vec![Lanes::ZERO; parameters.len()]);
        for start in (0..data.points()).step_by(BLOCK) {
            for (k, column) in data.x.columns().into_iter().chain(data.t.columns()).enumerate() {
                for (n, slot) in scalars_mut(kernel.columns().column(k)).iter_mut().enumerate() {
                    // The lanes past the last point hold something that must not count.
                    *slot = column.get(start + n).map_or(3.0, |&value| value as f32);
                }
            }
            loss += kernel.run(&parameters, BLOCK.min(data.points() - start), Some(&mut gradient));
        }
        let n = data.points() as f64;
        (loss / n, gradient.into_iter().map(|lanes| f64::from(sum(lanes)) / n).collect())
    }

    /// The same from the reference, which has round Gaussians.
    fn reference(&self, parameters: &[f64]) -> (f64, Vec<f64>) {
        let rows = |layer: &Array2<f64>| layer.outer_iter().map(|row| row.to_vec()).collect();
        let layers: Vec<reference::Layer> =
            self.network(parameters).layers.iter().map(rows).collect();
        let (n, mut mean, mut gradient) =
            (self.data.points() as f64, 0.0, vec![0.0; parameters.len()]);
        for (x, t) in self.data.x.outer_iter().zip(self.data.t.outer_iter()) {
            let a = reference::forward(&layers, &x.to_vec());
            let (loss, dz) = reference::loss(&a[layers.len()], &t.to_vec(), self.options.min_sigma);
            let slopes = reference::backward(&layers, &a, dz).concat().concat();
            mean += loss / n;
            gradient.iter_mut().zip(slopes).for_each(|(sum, slope)| *sum += slope / n);
        }
        (mean, gradient)
    }

    /// The mean loss of the predictions, which share no code with the kernel.
    fn predicted(&self, parameters: &[f64]) -> f64 {
        let (network, data) = (self.network(parameters), &self.data);
        if self.options.loss == Loss::Likelihood {
            return network.nll(data).unwrap();
        }
        let z = network.activations(data.x()).pop().unwrap();
        let squares = data.t.indexed_iter().map(|((n, k), t)| (t - z[[n, 1 + k]]).powi(2));
        squares.sum::<f64>() / data.points() as f64
    }

    fn network(&self, parameters: &[f64]) -> Network {
        let mut rest = parameters.iter();
        let layers = self
            .shape
            .layers()
            .map(|size| Array2::from_shape_fn(size, |_| *rest.next().unwrap()))
            .collect();
        let plain = |width| Units { mean: vec![0.0; width], scale: vec![1.0; width] };
        let scaling = Scaling {
            x: plain(self.data.x.ncols()),
            t: plain(self.data.t.ncols()),
            scales: Vec::new(),
            is_robust: false,
        };
        Network { layers, head: self.shape.head, scaling, bounds: Vec::new() }
    }
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    let size = expected.iter().fold(1.0_f64, |size, value| size.max(value.abs()));
    for (i, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() < 1e-4 * size, "at {i}: {found}, expected {expected}");
    }
}

#[test]
fn gradients_match_the_reference_and_finite_differences() {
    let mut random = Random::new(1, Stream::Weights);
    let shapes: [(usize, &[usize], usize, usize, usize); 6] = [
        (1, &[20], 3, 1, 131),
        (1, &[1], 1, 1, 1),
        (3, &[], 2, 2, 63),
        (2, &[7, 5], 4, 3, 65),
        (5, &[3, 9, 2], 2, 4, 6),
        (4, &[8], 1, 2, 64),
    ];
    for (d, hidden, m, c, n) in shapes {
        for covariance in [Covariance::Isotropic, Covariance::Diagonal, Covariance::Full] {
            for loss in [Loss::Likelihood, Loss::SquaredError] {
                let options = Options::new()
                    .components(m)
                    .hidden_units(hidden.to_vec())
                    .covariance(covariance);
                let [x, t] =
                    [d, c].map(|width| Array2::from_shape_fn((n, width), |_| random.normal()));
                let case = Case::new(options.loss(loss).min_sigma(0.1), x, t);
                let parameters: Vec<f64> =
                    (0..case.shape.parameters()).map(|_| 0.3 * random.normal()).collect();
                let slope = |i: usize| {
                    let [above, below] = [1e-6, -1e-6].map(|step| {
                        let mut moved = parameters.clone();
                        moved[i] += step;
                        case.predicted(&moved)
                    });
                    (above - below) / 2e-6
                };
                let (loss, gradient) = case.kernel(&parameters);
                assert_close(&[loss], &[case.predicted(&parameters)]);
                assert_close(&gradient, &(0..parameters.len()).map(slope).collect::<Vec<f64>>());
                if (covariance, case.options.loss) == (Covariance::Isotropic, Loss::Likelihood) {
                    let expected = case.reference(&parameters);
                    assert_close(&[loss], &[expected.0]);
                    assert_close(&gradient, &expected.1);
                }
            }
        }
    }
}

#[test]
fn loss_and_gradients_match_pytorch() {
    #[derive(serde::Deserialize)]
    struct Answer {
        options: serde_json::Map<String, serde_json::Value>,
        x: Vec<Vec<f64>>,
        t: Vec<Vec<f64>>,
        parameters: Vec<f64>,
        loss: f64,
        gradient: Vec<f64>,
    }
    let mut file: serde_json::Value =
        include_str!("../../../tests/fixtures/pytorch.json").parse().unwrap();
    let answers: [Answer; 4] = serde_json::from_value(file["cases"].take()).unwrap();
    for Answer { options, x, t, parameters, loss: expected, gradient: slopes } in answers {
        let [x, t] = [x, t].map(|rows| {
            Array2::from_shape_vec((rows.len(), rows[0].len()), rows.concat()).unwrap()
        });
        let case = Case::new(Options::from_json(&options).unwrap(), x, t);
        let (loss, gradient) = case.kernel(&parameters);
        assert_close(&[loss], &[expected]);
        assert_close(&gradient, &slopes);
        if case.options.loss == Loss::Likelihood {
            assert!((case.predicted(&parameters) - expected).abs() < 1e-10);
        }
    }
}

/// A network with no hidden layer, whose outputs are `z` whatever the input: the loss at t, from the
/// kernel and from the prediction, and ∂E/∂z.
fn at_outputs(m: usize, z: &[f64], t: &[f64]) -> ([f64; 2], Vec<f64>) {
    let options = Options::new()
        .components(m)
        .hidden_units(vec![])
        .covariance(Covariance::Isotropic)
        .min_sigma(1e-6);
    let case = Case::new(
        options,
        Array2::zeros((1, 1)),
        Array2::from_shape_vec((1, t.len()), t.to_vec()).unwrap(),
    );
    let parameters: Vec<f64> = z.iter().flat_map(|&z| [0.0, z]).collect();
    let (loss, gradient) = case.kernel(&parameters);
    let predicted = case.predicted(&parameters);
    ([loss, predicted], gradient.into_iter().skip(1).step_by(2).collect())
}

#[test]
fn a_far_point_has_a_finite_loss_and_pulls_the_mean() {
    let (loss, dz) = at_outputs(1, &[0.0, 0.0, 0.0], &[40.0]);
    assert_close(&loss, &[800.918_94; 2]);
    assert_close(&dz, &[0.0, -40.0, -1599.0]);
}

#[test]
fn many_dimensions_do_not_underflow() {
    assert_close(&at_outputs(1, &[0.0; 33], &[3.0; 31]).0, &[167.987_09; 2]);
}

#[test]
fn a_narrow_gaussian_has_a_negative_loss() {
    assert_close(&at_outputs(1, &[0.0, 2.0, 0.1_f64.ln()], &[2.0]).0, &[-1.383_65; 2]);
}

#[test]
fn extreme_outputs_stay_finite() {
    for sigmas in [[1000.0, -1000.0], [-1000.0, 1000.0], [-1000.0, -1000.0]] {
        let (loss, dz) = at_outputs(2, &[1000.0, -1000.0, 0.0, 0.0, sigmas[0], sigmas[1]], &[1.0]);
        assert!(loss.iter().chain(&dz).all(|value| value.is_finite()), "{loss:?} {dz:?}");
    }
}
