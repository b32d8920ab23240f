//! Mixtures against values that were worked out by hand. Each case has broken some other implementation.

use crate::support::near;
use mixture_density::Mixture;
use mixture_density::ndarray::{Array1, Array2, Array3, Axis, array, aview1};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// From each component's (α, μ, σ), with a σ for each dimension.
fn mixture<const C: usize>(parts: &[(f64, [f64; C], [f64; C])]) -> Mixture {
    let m = parts.len();
    let weights: Array1<f64> = parts.iter().map(|part| part.0).collect();
    let means = Array2::from_shape_fn((m, C), |(i, k)| parts[i].1[k]);
    let covariances =
        Array3::from_shape_fn(
            (m, C, C),
            |(i, j, k)| if j == k { parts[i].2[k].powi(2) } else { 0.0 },
        );
    Mixture::new(weights.view(), means.view(), covariances.view()).unwrap()
}

#[test]
fn log_densities_survive_the_tails() {
    near(-mixture(&[(1.0, [0.0], [1.0])]).log_pdf(aview1(&[40.0])).unwrap(), 800.918_94, 1e-5);
    near(
        -mixture(&[(1.0, [0.0; 31], [1.0; 31])]).log_pdf(aview1(&[3.0; 31])).unwrap(),
        167.987_09,
        1e-5,
    );
    near(-mixture(&[(1.0, [2.0], [0.1])]).log_pdf(aview1(&[2.0])).unwrap(), -1.383_65, 1e-5);
    let gamma = mixture(&[(0.5, [0.0], [1.0]), (0.5, [1.0], [1.0])])
        .responsibilities(aview1(&[900.0]))
        .unwrap();
    assert_eq!(gamma, array![0.0, 1.0]);
}

#[test]
fn samples_have_sigma_as_their_sd() {
    near(
        mixture(&[(1.0, [0.0], [0.1])]).sample(100_000, 1.0, Some(1)).unwrap().std(0.0),
        0.1,
        0.0007,
    );
    let draws = mixture(&[(1.0, [0.0, 100.0], [1.0, 5.0])]).sample(100_000, 1.0, Some(1)).unwrap();
    for (column, (mean, sd)) in draws.axis_iter(Axis(1)).zip([(0.0, 1.0), (100.0, 5.0)]) {
        near(column.mean().unwrap(), mean, 0.015 * sd);
        near(column.std(0.0), sd, 0.01 * sd);
    }
}

#[test]
fn temperature_scales_the_covariance_and_sharpens_the_weights() {
    near(
        mixture(&[(1.0, [0.0], [2.0])]).sample(100_000, 0.25, Some(1)).unwrap().std(0.0),
        1.0,
        0.01,
    );
    let pair = mixture(&[(0.25, [-9.0], [1.0]), (0.75, [9.0], [1.0])]);
    let draws = pair.sample(100_000, 0.5, Some(1)).unwrap();
    near(draws.iter().filter(|&&t| t < 0.0).count() as f64 / 1e5, 0.1, 0.004);
    assert_eq!(pair.sample(3, 0.0, None).unwrap(), array![[9.0], [9.0], [9.0]]);
}

#[test]
fn quantiles_cross_the_gap_between_two_modes() {
    let pair = mixture(&[(0.5, [-2.0], [0.5]), (0.5, [2.0], [0.5])]);
    for (p, t) in [(0.25, -2.0), (0.5, 0.0), (0.75, 2.0)] {
        near(pair.quantile(p, 0).unwrap(), t, 1e-9);
    }
}

#[test]
fn variance_counts_every_dimension() {
    near(
        mixture(&[(0.5, [0.0, 0.0], [1.0, 1.0]), (0.5, [2.0, 0.0], [1.0, 1.0])]).variance(),
        3.0,
        1e-12,
    );
}

#[test]
fn the_heaviest_centre_the_tallest_centre_and_the_mode_differ() {
    let needle = mixture(&[(0.7, [0.0], [1.0]), (0.3, [5.0], [0.1])]);
    assert_eq!((needle.heaviest_center()[0], needle.tallest_center()[0]), (0.0, 5.0));
    let merged = mixture(&[(0.3, [-0.5], [1.0]), (0.3, [0.5], [1.0]), (0.4, [5.0], [1.0])]);
    assert_eq!((merged.heaviest_center()[0], merged.tallest_center()[0]), (5.0, 5.0));
    assert_eq!(merged.modes().nrows(), 2);
    near(merged.modes()[[0, 0]], 0.0, 1e-4);
}

#[test]
fn two_long_components_that_cross_make_a_third_mode() {
    let modes = mixture(&[(0.5, [1.0, 0.0], [1.0, 0.05]), (0.5, [0.0, 1.0], [0.05, 1.0])]).modes();
    assert_eq!(modes.nrows(), 3);
    assert!(modes.row(0).iter().all(|t| t.abs() < 0.01));
}

#[test]
fn bad_parts_are_named() {
    let refusal = |weights: &[f64], variance: f64| {
        let covariances = Array3::from_elem((2, 1, 1), variance);
        Mixture::new(aview1(weights), Array2::zeros((2, 1)).view(), covariances.view())
            .unwrap_err()
            .to_string()
    };
    assert!(refusal(&[0.5, 0.6], 1.0).starts_with("weights is [0.5, 0.6]"));
    assert!(refusal(&[0.5, f64::NAN], 1.0).starts_with("weights is [0.5, NaN]"));
    assert!(refusal(&[0.5, 0.5], -1.0).starts_with("covariances[0]"));
    assert!(refusal(&[1.0], 1.0).starts_with("means"));
}

/// Two equal bells have two modes as soon as they are more than 2σ apart, and unequal ones somewhat later.
#[test]
fn shallow_modes_are_found() {
    for (weight, gap) in [(0.5, 2.001), (0.6, 2.475), (0.7, 2.72), (0.8, 2.982), (0.9, 3.315)] {
        let (weights, means) = (array![weight, 1.0 - weight], array![[0.0], [gap]]);
        let mixture =
            Mixture::new(weights.view(), means.view(), array![[[1.0]], [[1.0]]].view()).unwrap();
        let heights: Vec<f64> = (-100..40_000)
            .map(|i| mixture.pdf(array![f64::from(i) * 1e-4].view()).unwrap())
            .collect();
        let peaks =
            heights.windows(3).filter(|three| three[0] < three[1] && three[1] >= three[2]).count();
        assert_eq!((mixture.modes().nrows(), peaks), (2, 2), "{weight}");
    }
}
