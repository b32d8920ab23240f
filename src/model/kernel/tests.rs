//! The kernel against two independent answers: its plain `f64` twin, and PyTorch.

use ndarray::Array2;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

use super::*;
use crate::data::Data;
use crate::json::Json;
use crate::math::lanes::sum;
use crate::math::random::{Random, Stream};
use crate::model::Model;
use crate::model::options::{Covariance, Loss, Options, ResolvedOptions};
use crate::model::scaling::{Columns, Scaling};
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
        let (head, data) = (self.shape.head, &self.data);
        let objective = match self.options.loss {
            Loss::Likelihood => Objective::likelihood(head, self.options.min_sigma as f32),
            Loss::SquaredError => Objective::squared_error(head, vec![1.0; head.targets]),
        };
        let mut kernel = Kernel::new(&self.shape, objective);
        let parameters: Vec<f32> = parameters.iter().map(|&w| w as f32).collect();
        let (mut loss, mut gradient) = (0.0, vec![Lanes::ZERO; parameters.len()]);
        for start in (0..data.points()).step_by(BLOCK) {
            for (block, column) in
                kernel.columns().zip(data.x.columns().into_iter().chain(data.t.columns()))
            {
                for (n, slot) in scalars_mut(block).iter_mut().enumerate() {
                    // The lanes past the last point hold something that must not count.
                    *slot = column.get(start + n).map_or(3.0, |&value| value as f32);
                }
            }
            loss += kernel.run(&parameters, BLOCK.min(data.points() - start), Some(&mut gradient));
        }
        let n = data.points() as f64;
        (loss / n, gradient.into_iter().map(|lanes| f64::from(sum(lanes)) / n).collect())
    }

    /// The mean loss, straight from the formulas. It shares no code with the kernel.
    fn reference(&self, parameters: &[f64]) -> f64 {
        let (m, c) = (self.options.components, self.data.t.ncols());
        let sigmas = if self.options.covariance == Covariance::Isotropic { 1 } else { c };
        let loss = |n: usize| {
            let (mut z, mut w, t) =
                (self.data.x.row(n).to_vec(), parameters.iter(), self.data.t.row(n));
            for (depth, &units) in self.shape.widths[1..].iter().enumerate() {
                let a: Vec<f64> =
                    z.iter().map(|&z| if depth == 0 { z } else { z.tanh() }).chain([1.0]).collect();
                z = (0..units).map(|_| a.iter().map(|a| a * w.next().unwrap()).sum()).collect();
            }
            if self.options.loss == Loss::SquaredError {
                return (0..c).map(|k| (t[k] - z[1 + k]).powi(2)).sum();
            }
            let mut shears = z[m * (1 + c + sigmas)..].iter();
            let mut density = 0.0;
            for i in 0..m {
                let r: Vec<f64> = (0..c).map(|k| t[k] - z[m + i * c + k]).collect();
                let mut term = z[i].exp() / z[..m].iter().map(|z| z.exp()).sum::<f64>();
                for k in 0..c {
                    let sigma =
                        self.options.min_sigma + z[m * (1 + c) + i * sigmas + k % sigmas].exp();
                    let u = (r[k]
                        + (0..k).map(|j| r[j] * shears.next().unwrap_or(&0.0)).sum::<f64>())
                        / sigma;
                    term *= (-u * u / 2.0).exp() / (sigma * std::f64::consts::TAU.sqrt());
                }
                density += term;
            }
            -density.ln()
        };
        (0..self.data.points()).map(loss).sum::<f64>() / self.data.points() as f64
    }

    /// The model that makes predictions from the same parameters.
    fn model(&self, parameters: &[f64]) -> Model {
        let mut rest = parameters.iter();
        let layers = self
            .shape
            .layers()
            .map(|size| Array2::from_shape_fn(size, |_| *rest.next().unwrap()))
            .collect();
        let plain = |names: &[String]| Columns {
            names: names.to_vec(),
            mean: vec![0.0; names.len()],
            scale: vec![1.0; names.len()],
        };
        let scaling = Scaling { x: plain(&self.data.x_names), t: plain(&self.data.t_names) };
        Model {
            layers,
            head: self.shape.head,
            scaling,
            options: self.options.clone(),
            notices: Vec::new(),
        }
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
fn gradients_match_finite_differences() {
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
                        case.reference(&moved)
                    });
                    (above - below) / 2e-6
                };
                let (loss, gradient) = case.kernel(&parameters);
                assert_close(&[loss], &[case.reference(&parameters)]);
                assert_close(&gradient, &(0..parameters.len()).map(slope).collect::<Vec<f64>>());
            }
        }
    }
}

#[test]
fn loss_and_gradients_match_pytorch() {
    let file = Json::parse(include_str!("../../../tests/fixtures/pytorch.json")).unwrap();
    let cases = file.get("cases").list().unwrap();
    assert_eq!(cases.len(), 4);
    for json in cases {
        let [x, t] = ["x", "t"].map(|name| {
            let rows: Vec<Vec<f64>> =
                json.get(name).list().unwrap().iter().map(|row| row.numbers().unwrap()).collect();
            Array2::from_shape_vec((rows.len(), rows[0].len()), rows.concat()).unwrap()
        });
        let case = Case::new(Options::from_json(json.get("options")).unwrap(), x, t);
        let (parameters, expected) =
            (json.get("parameters").numbers().unwrap(), json.get("loss").number().unwrap());
        let (loss, gradient) = case.kernel(&parameters);
        assert_close(&[loss], &[expected]);
        assert_close(&gradient, &json.get("gradient").numbers().unwrap());
        if case.options.loss == Loss::Likelihood {
            assert!((case.model(&parameters).nll(&case.data).unwrap() - expected).abs() < 1e-10);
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
    let predicted = case.model(&parameters).nll(&case.data).unwrap();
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
