//! Real training: the examples, bad data, and what the notices say.

use std::ops::ControlFlow;

use crate::support::{Dice, ask, codes, data, example, for_t, near, sinusoid, table, train};
use mixture_density::ndarray::{Array2, Axis, array, concatenate};
use mixture_density::{
    Covariance, Data, Error, Example, Finding, Jitter, Loss, Model, Options, Schedule, Trainer,
    fit, fit_table, fit_with_progress,
};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

const NO_JITTER: Jitter = Jitter { x: 0.0, t: 0.0 };

fn seeded() -> Options {
    Options::new().seed(1)
}

#[test]
fn the_true_densities_have_their_reference_values() {
    let density = |x, t| Example::InverseSinusoid.true_density(None, x, t).unwrap();
    for (x, low, high, height) in
        [(0.2, 0.0348, 0.1095, 13.395), (0.5, 0.1535, 0.8465, 1.443), (0.8, 0.8905, 0.9652, 13.395)]
    {
        near(density(x, low + 1e-4), height, 1e-3);
        near(density(x, high - 1e-4), height, 1e-3);
        assert_eq!([density(x, low - 1e-4), density(x, high + 1e-4)], [0.0; 2]);
    }
    for (kind, best) in [(Example::InverseSinusoid, -1.282), (Example::GaussianSinusoid, -1.226)] {
        let points = example(kind, 10_000, 1);
        let losses = points
            .x()
            .iter()
            .zip(points.t())
            .map(|(&x, &t)| -kind.true_density(None, x, t).unwrap().ln())
            .sum::<f64>();
        near(losses / 1e4, best, 0.03);
    }
}

#[test]
fn a_trainer_repeats_a_fit_from_its_options() {
    let points = sinusoid(130, 1);
    let model = fit(&points, Options::new()).unwrap();
    assert_eq!(train(&points, model.options().clone().into()), model);
}

#[test]
fn fit_reports_its_progress_and_can_be_cancelled() {
    let (points, mut reports) = (sinusoid(130, 1), Vec::new());
    let model = fit_with_progress(&points, seeded(), |progress| {
        reports.push(progress);
        ControlFlow::Continue(())
    });
    assert_eq!(model, fit(&points, seeded()));
    let last = reports.pop().unwrap();
    assert!(last.done && last.step == last.total_steps);
    assert!(reports[0].step == 0 && reports.is_sorted_by(|a, b| a.step < b.step && !b.done));
    let cancelled =
        fit_with_progress(&points, seeded().epochs(10_000_000), |_| ControlFlow::Break(()));
    assert_eq!(cancelled, Err(Error::Cancelled));
}

#[test]
fn a_table_with_a_line_in_it_is_fitted() {
    let rows = Dice::new(1).rows(100, |dice| {
        let x = dice.uniform();
        [x, 2.0 * x + 0.1 * dice.normal()]
    });
    let predictor = fit_table(&table("x t", &rows), for_t()).unwrap();
    near(ask(&predictor, "x", &[0.5]).quantile(0.5).unwrap(), 1.0, 0.05);
}

#[test]
fn the_three_clusters_train() {
    let points = example(Example::ThreeClusters, 150, 1);
    let classic = seeded().hidden_units(vec![5]).components(5).batch_size(150).epochs(1000);
    let mut trainer = Trainer::new(
        &points,
        classic.learning_rate(0.001).schedule(Schedule::Constant).validation(0.0),
    )
    .unwrap();
    let (start, end) = (trainer.step(0), trainer.step(u64::MAX));
    assert!(end.step == 1000 && end.loss < start.loss - 0.5, "{start:?} {end:?}");

    let (model, mut near_centre) = (fit(&points, seeded()).unwrap(), 0);
    for (n, x) in points.x().rows().into_iter().enumerate() {
        for t in model.predict(x).unwrap().sample(20, 1.0, Some(n as u64)).unwrap() {
            let distance = |[a, b, c]: [f64; 3]| (x[0] - a).hypot(x[1] - b).hypot(t - c);
            near_centre += usize::from(
                [[0.0, 1.2, 0.0], [-1.2, 0.0, 0.0], [0.0, 0.0, -1.2]]
                    .map(distance)
                    .iter()
                    .any(|&d| d <= 1.0),
            );
        }
    }
    assert!(near_centre >= 2850, "{near_centre} of 3000");
}

#[test]
fn a_change_of_units_changes_only_the_units() {
    let points = sinusoid(500, 1);
    let moved = data(points.x().to_owned(), points.t().mapv(|t| 1000.0 * t + 1e6));
    let [model, other] = [&points, &moved].map(|data| train(data, seeded()));
    near(other.nll(&moved).unwrap() - model.nll(&points).unwrap(), 1000_f64.ln(), 1e-3);
    let mean = |model: &Model| model.predict(array![0.4].view()).unwrap().mean()[0];
    near(mean(&other), 1000.0 * mean(&model) + 1e6, 1.0);
}

#[test]
fn full_covariance_learns_a_correlation_and_least_squares_its_residuals() {
    let noise = example(Example::ThreeClusters, 3000, 1);
    let u = |n: usize, k: usize| {
        4.0 * (noise.x()[[n, k]] - [[0.0, 1.2], [-1.2, 0.0], [0.0, 0.0]][n % 3][k])
    };
    let t = Array2::from_shape_fn((3000, 2), |(n, k)| {
        if k == 0 { u(n, 0) } else { 8.0 * u(n, 0) + 6.0 * u(n, 1) }
    });
    let points = data(noise.t().to_owned(), t);
    for loss in [Loss::Likelihood, Loss::SquaredError] {
        let model = train(
            &points,
            seeded().components(1).covariance(Covariance::Full).loss(loss).hidden_units(vec![2]),
        );
        let covariance = model.predict(array![-0.3].view()).unwrap().covariance();
        for (found, expected) in covariance.iter().zip([1.0, 8.0, 8.0, 100.0]) {
            near(*found, expected, 0.15 * expected);
        }
    }
}

#[test]
fn tied_targets_keep_sigma_at_its_floor() {
    let points = sinusoid(600, 1);
    let tied = data(points.x().to_owned(), points.t().mapv(|t| if t < 0.5 { 0.25 } else { t }));
    let model = train(&tied, seeded().jitter(NO_JITTER).min_sigma(0.01));
    assert!(codes(&model).contains(&"sigma-floor") && codes(&model).contains(&"tied-targets"));
    let floor = 0.01 * tied.t().std(0.0);
    assert!(
        model
            .predict_all(tied.x())
            .unwrap()
            .iter()
            .flat_map(|m| m.covariances())
            .all(|v| v.sqrt() >= 0.999_999 * floor)
    );
}

#[test]
fn a_constant_column_trains_with_a_notice() {
    let points = sinusoid(600, 1);
    let padded = data(
        concatenate![Axis(1), points.x(), Array2::from_elem((600, 1), 0.1)],
        points.t().to_owned(),
    );
    let model = train(&padded, seeded());
    assert_eq!(codes(&model), ["constant-column"]);
    assert_eq!(model.notices()[0].finding(), Some(Finding::ConstantColumn { column: "x2".into() }));
    assert!(model.notices()[0].message.contains("x2") && model.nll(&padded).unwrap() < -1.0);
}

#[test]
fn each_notice_has_its_cause() {
    let points = sinusoid(1000, 1);
    assert!(train(&points, seeded()).notices().is_empty());
    assert!(codes(&train(&sinusoid(5, 1), seeded())).contains(&"too-few-points"));
    assert!(
        codes(&train(&points, seeded().components(6).learning_rate(0.3)))
            .contains(&"unused-component")
    );
    assert!(
        codes(&train(&sinusoid(40, 1), seeded().jitter(NO_JITTER).weight_decay(0.0).epochs(5000)))
            .contains(&"overfitting")
    );
    let mut t = points.t().to_owned();
    t[[7, 0]] = 9999.0;
    assert!(codes(&train(&data(points.x().to_owned(), t), seeded())).contains(&"outliers"));
}

#[test]
fn a_diverged_run_keeps_its_last_good_weights() {
    let points = sinusoid(1000, 1);
    for rate in [10.0, 1e6, 1e300] {
        let mut trainer = Trainer::new(&points, seeded().learning_rate(rate)).unwrap();
        let (start, end) = (trainer.step(0), trainer.step(u64::MAX));
        assert!(end.done && end.step < end.total_steps);
        let model = trainer.model();
        assert!(
            codes(&model)[0] == "diverged"
                && model.notices()[0].message.contains("Lower the learning rate")
        );
        assert!(model.nll(&points).unwrap() <= start.loss + 3.1);
    }
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let refusal =
        |x: Array2<f64>, t: Array2<f64>| Data::new(x.view(), t.view()).unwrap_err().to_string();
    assert!(refusal(Array2::zeros((0, 1)), Array2::zeros((0, 1))).starts_with("x is empty"));
    assert!(
        refusal(Array2::zeros((3, 1)), Array2::zeros((2, 1))).starts_with("t is 2 points long")
    );
    assert!(
        refusal(array![[0.0, 1.0], [2.0, f64::NAN]], Array2::zeros((2, 1)))
            .starts_with("x[1][1] is NaN")
    );
    assert!(
        refusal(Array2::zeros((1, 257)), Array2::zeros((1, 1))).starts_with("Too many inputs: 257")
    );

    // As wasm the crate is the JavaScript package, and has its names.
    let [rate, units] = match cfg!(target_arch = "wasm32") {
        true => ["The option learningRate is NaN", "The option hiddenUnits is [513]"],
        false => ["The option learning_rate is NaN", "The option hidden_units is [513]"],
    };
    let points = sinusoid(20, 1);
    // Programs match on the field, which is spelt the same everywhere.
    let error = fit(&points, seeded().learning_rate(f64::NAN)).unwrap_err();
    assert!(
        matches!(error, mixture_density::Error::InvalidOption { field, .. } if field == "learningRate")
    );
    for (options, start) in [
        (seeded().components(0), "The option components is 0"),
        (seeded().components(65), "The option components is 65"),
        (seeded().learning_rate(f64::NAN), rate),
        (seeded().hidden_units(vec![513]), units),
        (seeded().validation(1.0), "The option validation is 1"),
    ] {
        assert!(fit(&points, options).unwrap_err().to_string().starts_with(start), "{start}");
    }
    let wide = data(Array2::zeros((2, 1)), Array2::zeros((2, 64)));
    let huge = seeded().components(64).covariance(Covariance::Full).hidden_units(vec![512]);
    assert!(fit(&wide, huge).unwrap_err().to_string().starts_with("Too many parameters"));
}

#[test]
fn the_last_loss_is_that_of_the_finished_model_on_every_point() {
    let data = example(Example::RobotArm, 3000, 1);
    for widening in [1.0, 1.7] {
        let options = Options::new().epochs(2).validation(0.0).widening(widening).seed(1);
        let mut trainer = Trainer::new(&data, options).unwrap();
        let loss = trainer.step(u64::MAX).loss;
        assert!((loss - trainer.model().nll(&data).unwrap()).abs() < 1e-4);
    }
}
