//! `fit` finds every branch with only a seed, SOAP trains what Adam does, and `score` says how well.

use crate::support::{Dice, codes, data, example, near, sinusoid, table, train};
use mixture_density::ndarray::{Array2, array};
use mixture_density::{Example, Loss, Model, Optimizer, Options, SimulateOptions, fit, simulate};
use serde_json::json;

#[test]
fn every_seed_learns_the_sinusoid() {
    let loss = |seed| {
        train(&sinusoid(1000, seed), Options::new().seed(seed))
            .nll(&sinusoid(5000, 1000 + seed))
            .unwrap()
    };
    let mut losses: Vec<f64> = (0..100).map(loss).collect();
    losses.sort_by(f64::total_cmp);
    assert!(
        losses[50] <= -1.08 && losses[99] <= -1.03,
        "median {}, worst {}",
        losses[50],
        losses[99]
    );
}

#[test]
fn fit_smooths_noisy_data_and_follows_exact_data() {
    assert!(
        fit(&sinusoid(130, 1), Options::new().seed(1)).unwrap().nll(&sinusoid(5000, 2)).unwrap()
            < -0.85
    );
    let x = Array2::from_shape_fn((3000, 1), |(n, _)| n as f64 / 500.0);
    let exact = data(x.clone(), x.mapv(f64::sin));
    assert!(fit(&exact, Options::new().seed(1)).unwrap().nll(&exact).unwrap() < -4.5);
}

#[test]
fn the_mixture_steers_the_arm_and_least_squares_does_not() {
    let (points, fresh) =
        (example(Example::RobotArm, 1000, 1), example(Example::RobotArm, 2000, 2));
    let inputs = fresh.x();
    let miss = |options: Options| {
        let mixtures = fit(&points, options).unwrap().predict_all(fresh.x()).unwrap();
        let squares = mixtures.iter().zip(inputs.rows()).map(|(mixture, x)| {
            let angles = mixture.heaviest_center();
            let (upper, fore) = (angles[0], angles[0] + angles[1]);
            (0.8 * upper.cos() - 0.2 * fore.cos() - x[0]).powi(2)
                + (0.8 * upper.sin() - 0.2 * fore.sin() - x[1]).powi(2)
        });
        (squares.sum::<f64>() / 2000.0).sqrt()
    };
    assert!(miss(Options::new().seed(1).components(2)) <= 0.004);
    near(miss(Options::new().seed(1).loss(Loss::SquaredError)), 0.057, 0.006);
}

#[test]
fn a_spare_component_in_a_healthy_fit_gets_no_notice() {
    let mut dice = Dice::new(1);
    let rows = dice.rows(3000, |dice| [dice.uniform(), dice.normal()]);
    let points = table("x t", &rows).select(&["x"], &["t"]).unwrap();
    assert_eq!(
        codes(&train(&points, Options::new().seed(1).components(12).learning_rate(0.05))),
        [""; 0]
    );
    for kind in [Example::ForwardSinusoid, Example::GaussianSinusoid, Example::ThreeClusters] {
        assert_eq!(
            codes(&fit(&example(kind, 600, 1), Options::new().seed(1)).unwrap()),
            [""; 0],
            "{kind:?}"
        );
    }
    assert_eq!(
        codes(&train(&sinusoid(1000, 1), Options::new().seed(1).components(1))),
        ["underfit"]
    );
}

#[test]
fn the_sinusoid_has_three_components_and_three_modes_on_every_seed() {
    for seed in 1..=20 {
        let model = fit(&sinusoid(1000, seed), Options::new().seed(seed)).unwrap();
        let modes = model.predict(array![0.5].view()).unwrap().modes();
        assert_eq!((model.options().components, modes.nrows()), (3, 3), "seed {seed}");
    }
}

fn reaches(kind: Example, points: usize, seeds: u64, loss: f64) {
    for seed in 1..=seeds {
        let model = fit(&example(kind, points, seed), Options::new().seed(seed)).unwrap();
        let found = model.nll(&example(kind, 5000, 99)).unwrap();
        assert!(found < loss, "{kind:?}, seed {seed}: {found}");
    }
}

#[test]
fn the_wave_the_spiral_and_the_ring_get_all_their_branches() {
    reaches(Example::Wave, 1000, 3, 1.42);
    reaches(Example::Spiral, 1000, 3, 1.76);
    reaches(Example::Ring, 1000, 3, -0.35);
}

#[test]
fn the_two_moons_get_sharper_with_more_points() {
    reaches(Example::TwoMoons, 1000, 3, -3.1);
    reaches(Example::TwoMoons, 10_000, 1, -3.6);
}

#[test]
fn a_ring_of_answers_in_two_targets_is_found() {
    let ring = |points, seed| {
        let text =
            "t1 = uniform(-1, 1); t2 = uniform(-1, 1); x = sqrt(t1^2 + t2^2) + normal(0, 0.03)";
        simulate(
            text,
            SimulateOptions { points: Some(points), seed: Some(seed), ..Default::default() },
        )
        .unwrap()
    };
    for seed in 1..=2 {
        let mixture = fit(&ring(1000, seed), Options::new().seed(seed))
            .unwrap()
            .predict(array![0.7].view())
            .unwrap();
        let draws = mixture.sample(1000, 1.0, Some(1)).unwrap();
        let on_ring =
            draws.rows().into_iter().filter(|t| (t[0].hypot(t[1]) - 0.7).abs() < 0.1).count();
        assert!(on_ring > 900, "seed {seed}: {on_ring}");
    }
}

#[test]
fn what_the_user_sets_is_kept() {
    let options = Options::new().components(2).optimizer(Optimizer::Soap).seed(1);
    let model = fit(&example(Example::Wave, 300, 1), options).unwrap();
    assert_eq!((model.options().components, model.options().optimizer), (2, Optimizer::Soap));
}

#[test]
fn soap_survives_a_constant_input_and_a_wide_layer_and_its_model_is_saved_whole() {
    let line = Dice::new(1).rows(256, |dice| [dice.uniform(), dice.normal()]);
    let x = Array2::from_shape_fn((256, 2), |(n, k)| [line[n][0], 7.0][k]);
    let points =
        data(x, Array2::from_shape_fn((256, 1), |(n, _)| 2.0 * line[n][0] + 0.1 * line[n][1]));
    for units in [8, 512] {
        let options =
            Options::new().optimizer(Optimizer::Soap).hidden_units(vec![units]).components(1);
        let model = train(&points, options.epochs(100).seed(1));
        // The truth is ln(0.1 √2πe) = −0.88.
        near(model.nll(&points).unwrap(), -0.88, 0.3);
        let copy = Model::from_json(&model.to_json()).unwrap();
        assert_eq!((copy.options(), copy.nll(&points)), (model.options(), model.nll(&points)));
    }
}

#[test]
fn coverage_is_that_of_the_joint_regions() {
    // With no weights, the biases alone give two round Gaussians of σ = 1, at (−10, 0) and (10, 0).
    let options = Options::new()
        .components(2)
        .hidden_units(vec![])
        .covariance(mixture_density::Covariance::Isotropic);
    let blank = train(
        &data(array![[0.0], [1.0]], array![[0.0, 1.0], [1.0, 0.0]]),
        options.epochs(1).seed(1),
    );
    let mut file: serde_json::Value = serde_json::from_str(&blank.to_json()).unwrap();
    file["layers"] = json!([{ "weights": vec![[0.0]; 8], "biases": [0, 0, -10, 0, 10, 0, 0, 0] }]);
    (file["t"]["mean"], file["t"]["scale"]) = (json!([0, 0]), json!([1, 1]));
    let model = Model::from_json(&file.to_string()).unwrap();
    for (seed, sd) in [(1, 1.0_f64), (2, 2.0), (3, 0.5)] {
        let mut dice = Dice::new(seed);
        let t = Array2::from_shape_fn((4000, 2), |(n, k)| {
            sd * dice.normal() + [[-10.0, 0.0], [10.0, 0.0]][n % 2][k]
        });
        let score = model.score(&data(Array2::zeros((4000, 1)), t)).unwrap();
        // The region of p is r² < −2 ln(1 − p), which holds 1 − (1 − p)^(1/sd²) of these points.
        near(score.coverage50, 1.0 - 0.5_f64.powf(sd.powi(-2)), 0.025);
        near(score.coverage90, 1.0 - 0.1_f64.powf(sd.powi(-2)), 0.025);
        near(score.log_likelihood, -(2.0 * std::f64::consts::TAU).ln() - sd * sd, 0.2);
    }
}
