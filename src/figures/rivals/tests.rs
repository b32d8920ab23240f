//! Each rival's gradient against finite differences, and its density against the truth.

use super::flow::{self, Flow};
use super::training::Training;
use super::*;
use crate::math::lanes::sum;
use crate::math::random::{Random, Stream};
use crate::train::defaults::resolve;
use crate::{Options, SimulateOptions, simulate};

const METHODS: [Method; 3] = [Method::Bins, Method::Quantiles, Method::Flow];

fn drawn(formula: &str, points: usize, seed: u64) -> Data {
    simulate(
        formula,
        SimulateOptions { points: Some(points), seed: Some(seed), ..Default::default() },
    )
    .unwrap()
}

/// Beside a mixture that trains for so many epochs.
fn trained(method: Method, data: &Data, epochs: u64, seed: u64) -> Rival {
    let of_mixture =
        resolve(data, Options::new().epochs(epochs).validation(0.0).seed(seed)).unwrap();
    let mut training = Training::new(method, data, &of_mixture).unwrap();
    training.advance(u64::MAX);
    training.rival
}

fn slice_at(rival: &Rival, x: f64) -> Box<dyn Slice> {
    match rival.method {
        Method::Flow => Box::new(Flow { rival, steps: 12 }.slices(&[x], 96).remove(0)),
        _ => rival.slices(&Array2::from_elem((1, 1), x)).remove(0),
    }
}

const LINE: &str = "x = uniform(0, 1); t = 2x + normal(0, 0.3)";

#[test]
fn each_gradient_agrees_with_finite_differences() {
    for method in METHODS {
        let rival = trained(method, &drawn(LINE, 1000, 1), 3, 1);
        let (mut kernel, mut random) = (rival.kernel.borrow_mut(), Random::new(2, Stream::Samples));
        for k in 0..2 {
            scalars_mut(kernel.columns().column(k)).fill_with(|| random.normal() as f32);
        }
        if method == Method::Flow {
            flow::pose(&mut kernel.columns(), [1, 1], &mut random);
        }
        let (w, mut gradient) =
            (scalars(&rival.weights), vec![Lanes::ZERO; LANES * rival.weights.len()]);
        // Some lanes are left over, and must not count.
        kernel.run(w, 50, Some(&mut gradient));
        let mut start = 0;
        for (rows, columns) in rival.shape.layers() {
            // Along a direction in which every weight of this layer adds to the slope.
            let layer = start..start + rows * columns;
            let g: Vec<f32> = gradient.iter().map(|&lanes| sum(lanes)).collect();
            let length = g[layer.clone()].iter().map(|g| g * g).sum::<f32>().sqrt();
            let mut loss_at = |h: f32| {
                let mut moved = w.to_vec();
                layer.clone().for_each(|i| moved[i] += h * g[i] / length);
                kernel.run(&moved, 50, None)
            };
            // A squared error is reported in the target's units, and its gradient is not.
            let unit = if method == Method::Flow { rival.scaling.t.scale[0].powi(2) } else { 1.0 };
            let slope = (loss_at(0.002) - loss_at(-0.002)) / 0.004 / unit;
            assert!(
                (slope / f64::from(length) - 1.0).abs() < 0.02,
                "{method:?}: {slope} against {length}"
            );
            start = layer.end;
        }
    }
}

#[test]
fn on_a_line_each_is_near_the_truth_and_its_density_integrates_to_1() {
    // ln(0.3 √2πe).
    let truth = 0.215;
    for (seed, points, gap) in [(1, 1000, 0.2), (2, 1000, 0.2), (3, 300, 0.3)] {
        let (data, fresh) = (drawn(LINE, points, seed), drawn(LINE, 1000, 99));
        for method in METHODS {
            let (rival, t) = (trained(method, &data, 60, seed), entries(&fresh.t));
            let densities: Vec<f64> = match method {
                Method::Flow => Flow { rival: &rival, steps: 12 }.densities(&fresh.x, t),
                _ => rival.slices(&fresh.x).iter().zip(t).map(|(slice, &t)| slice.pdf(t)).collect(),
            };
            let loss = -densities.iter().map(|p| p.ln()).sum::<f64>() / 1000.0;
            assert!((loss - truth).abs() < gap, "{method:?}, seed {seed}: {loss}");
            let slice = slice_at(&rival, 0.4);
            let area: f64 =
                (0..100_000).map(|i| 1e-4 * slice.pdf(-4.0 + 1e-4 * f64::from(i))).sum();
            assert!((area - 1.0).abs() < 0.005, "{method:?}: {area}");
        }
    }
}

#[test]
fn the_density_that_a_flow_is_scored_by_integrates_to_1_and_one_step_gives_the_mean() {
    let rival = trained(
        Method::Flow,
        &drawn("x = uniform(0, 1); t = choice(-1, 3) + normal(0, 0.3)", 1000, 1),
        40,
        1,
    );
    let (x, t) =
        (Array2::from_elem((2000, 1), 0.5), crate::figures::plot::frame::steps([-4.0, 6.0], 2000));
    let area: f64 = Flow { rival: &rival, steps: 12 }.densities(&x, &t).iter().sum::<f64>() * 0.005;
    assert!((area - 1.0).abs() < 0.02, "{area}");
    let near = |steps, center: f64| {
        let samples =
            Flow { rival: &rival, steps }.samples(&x, &mut Random::new(1, Stream::Samples));
        samples.iter().filter(|t| (*t - center).abs() < 0.9).count()
    };
    assert!(near(1, 1.0) > 1900 && near(12, 1.0) < 60 && (850..1150).contains(&near(12, 3.0)));
}

#[test]
fn few_points_and_constant_columns_give_finite_densities() {
    for (formula, points) in
        [(LINE, 2), ("x = 1; t = normal(0, 1)", 30), ("x = uniform(0, 1); t = 1e9", 30)]
    {
        for method in METHODS {
            let data = drawn(formula, points, 1);
            let slice = slice_at(&trained(method, &data, 200, 1), 0.5);
            let median = slice.quantile(0.5);
            assert!(
                slice.pdf(median).is_finite() && (median - data.t[[0, 0]]).abs() < 5.0,
                "{method:?}, {formula}"
            );
        }
    }
}
