//! `fit` on ordinary problems: lines, no signal, skewed inputs, repeated rows and correlated targets.

use crate::support::{Dice, codes_of, data, train};
use mixture_density::ndarray::{Array1, Array2, Axis, array, concatenate};
use mixture_density::{Covariance, Data, InputScaling, Model, Options, fit};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Line,
    NoSignal,
    Skewed,
    /// A line with each row five times.
    Repeated,
}

/// t = x₁ + 0.3N, or the noise alone.
fn points(kind: Kind, n: usize, d: usize, dice: &mut Dice) -> Data {
    let x = Array2::from_shape_simple_fn((n, d), || match kind {
        Kind::Skewed => (1.5 * dice.normal()).exp(),
        _ => 2.0 * dice.uniform() - 1.0,
    });
    let slope = f64::from(kind != Kind::NoSignal);
    let t = Array2::from_shape_fn((n, 1), |(n, _)| slope * x[[n, 0]] + 0.3 * dice.normal());
    data(x, t)
}

fn fitted(kind: Kind, points: &Data, seed: u64) -> Model {
    let rows = points.x().nrows();
    let copies = if kind == Kind::Repeated { 5 } else { 1 };
    let all: Vec<usize> = (0..copies * rows).map(|n| n % rows).collect();
    let [x, t] = [points.x(), points.t()].map(|values| values.select(Axis(0), &all));
    fit(&data(x, t), Options::new().seed(seed)).unwrap()
}

/// The loss on `fresh` of a Gaussian on the least-squares line, with the unbiased variance. It is solved by Gauss–Jordan.
fn loss_of_line(points: &Data, fresh: &Data) -> f64 {
    let design = |data: &Data| concatenate![Axis(1), data.x(), Array2::ones((data.x().nrows(), 1))];
    let (a, p) = (design(points), points.x().ncols() + 1);
    let mut system = concatenate![Axis(1), a.t().dot(&a), a.t().dot(&points.t())];
    for k in 0..p {
        let pivot = &system.row(k) / system[[k, k]];
        for (j, mut row) in system.rows_mut().into_iter().enumerate() {
            let factor = row[k] - f64::from(j == k);
            row.scaled_add(-factor, &pivot);
        }
    }
    let errors = |data: &Data| &data.t().column(0) - &design(data).dot(&system.column(p));
    let squares = |errors: Array1<f64>| errors.dot(&errors);
    let variance = squares(errors(points)) / (a.nrows() - p) as f64;
    0.5 * (squares(errors(fresh)) / fresh.x().nrows() as f64 / variance
        + (std::f64::consts::TAU * variance).ln())
}

#[test]
fn thirty_six_plain_problems_are_covered_and_no_worse_than_a_line() {
    let (mut coverages, mut worst) = (Vec::new(), f64::MIN);
    for kind in [Kind::Line, Kind::NoSignal, Kind::Skewed, Kind::Repeated] {
        for (n, d) in [50, 200, 1000].into_iter().flat_map(|n| [1, 5, 20].map(|d| (n, d))) {
            let seed = coverages.len() as u64 + 1;
            let dice = &mut Dice::new(seed);
            let (own, fresh) = (points(kind, n, d, dice), points(kind, 2000, d, dice));
            let model = fitted(kind, &own, seed);
            let score = model.score(&fresh).unwrap();
            let excess = -score.log_likelihood - loss_of_line(&own, &fresh);
            println!("{kind:?}, {n} × {d}: {excess:.3} nats worse, covers {}", score.coverage90);
            worst = worst.max(excess);
            coverages.push(score.coverage90);
        }
    }
    let mean = coverages.iter().sum::<f64>() / 36.0;
    assert!((0.87..=0.93).contains(&mean), "{mean}");
    assert!(worst <= 0.1 && coverages.iter().all(|&share| share >= 0.78));
}

#[test]
fn a_line_with_spare_inputs_or_repeated_rows_is_not_memorised() {
    for (kind, n, d, reach) in [
        (Kind::Line, 100, 3, -0.33),
        (Kind::Line, 150, 5, -0.33),
        (Kind::Line, 300, 10, -0.31),
        (Kind::Repeated, 100, 3, -0.36),
    ] {
        let score = |seed| {
            let dice = &mut Dice::new(seed);
            let score = fitted(kind, &points(kind, n, d, dice), seed)
                .score(&points(kind, 2000, d, dice))
                .unwrap();
            assert!(score.coverage90 >= 0.81, "{kind:?}, {n} × {d}, seed {seed}: {score:?}");
            score.log_likelihood / 6.0
        };
        let mean: f64 = (1..=6).map(score).sum();
        assert!(mean >= reach, "{kind:?}, {n} × {d}: {mean}");
    }
}

#[test]
fn ten_rows_that_are_repeated_are_still_only_ten() {
    for (seed, d) in [(1, 1), (2, 5), (3, 20)] {
        let dice = &mut Dice::new(seed);
        let model = fitted(Kind::Repeated, &points(Kind::Line, 10, d, dice), seed);
        let score = model.score(&points(Kind::Line, 2000, d, dice)).unwrap();
        assert!(score.coverage90 > 0.6, "{d} inputs: {score:?}");
    }
}

#[test]
fn ten_correlated_targets_get_a_full_covariance_and_one_mode() {
    let shared_noise = |n, dice: &mut Dice| {
        let rows = dice.rows(n, |dice| [2.0 * dice.uniform() - 1.0, dice.normal()]);
        let noise = |n: usize, dice: &mut Dice| {
            0.9_f64.sqrt() * rows[n][1] + 0.1_f64.sqrt() * dice.normal()
        };
        let t = Array2::from_shape_fn((n, 10), |(n, _)| rows[n][0] + 0.3 * noise(n, dice));
        data(Array2::from_shape_fn((n, 1), |(n, _)| rows[n][0]), t)
    };
    let known_sums = |n, dice: &mut Dice| {
        let t = Array2::from_shape_simple_fn((n, 10), || dice.normal());
        let sum = |(n, k): (usize, usize)| t[[n, 2 * k]] + t[[n, 2 * k + 1]] + 0.2 * dice.normal();
        data(Array2::from_shape_fn((n, 5), sum), t)
    };
    for seed in 1..=2 {
        let (dice, options) = (&mut Dice::new(seed), Options::new().seed(seed));
        let model = fit(&shared_noise(2000, dice), options.clone()).unwrap();
        assert!(model.nll(&shared_noise(4000, dice)).unwrap() <= -6.85);
        assert_eq!(model.options().covariance, Covariance::Full);
        assert_eq!(model.predict(array![0.3].view()).unwrap().modes().nrows(), 1);
        let model = fit(&known_sums(3000, dice), options).unwrap();
        assert!(model.nll(&known_sums(4000, dice)).unwrap() <= 4.65);
    }
}

#[test]
fn an_input_that_spans_powers_of_ten_is_used_also_with_zeros_and_signs() {
    let shapes: [fn(f64, f64) -> f64; 3] = [
        |size, _| size,
        |size, coin| if coin < 0.2 { 0.0 } else { size },
        |size, coin| size.copysign(coin - 0.5),
    ];
    for (seed, shape) in (1..).zip(shapes) {
        let dice = &mut Dice::new(seed);
        let mut draw = |n| {
            let x = Array2::from_shape_simple_fn((n, 1), || {
                shape(1e6_f64.powf(dice.uniform()), dice.uniform())
            });
            let t = x.mapv(|x| (0.3 * (1.0 + x.abs()).ln()).sin() + 0.2 * dice.normal());
            data(x, t)
        };
        let (own, fresh) = (draw(600), draw(2000));
        let model = fit(&own, Options::new().seed(seed)).unwrap();
        // The truth is ln(0.2 √2πe) = −0.19.
        assert!(model.nll(&fresh).unwrap() < -0.05, "shape {seed}: {:?}", model.nll(&fresh));
        assert_eq!(model.options().input_scaling, InputScaling::Robust);
        assert_eq!(train(&own, model.options().clone().into()), model);
        assert_eq!(Model::from_json(&model.to_json()).unwrap(), model);
    }
}

#[test]
fn a_prediction_beyond_the_range_of_an_input_says_so() {
    let model = fitted(Kind::Line, &points(Kind::Line, 200, 2, &mut Dice::new(1)), 1);
    let all = model.predict_all(array![[0.0, 1.05], [0.5, -3.0]].view()).unwrap();
    assert_eq!(
        all.iter().map(|one| codes_of(one.notices())).collect::<Vec<_>>(),
        [vec![], vec!["outside-data"]]
    );
    assert!(all[1].notices()[0].message.starts_with("x2 is -3"));
}

#[test]
fn a_lone_run_holds_the_copies_of_a_point_out_with_it() {
    for seed in 1..=3 {
        let dice = &mut Dice::new(seed);
        let own = points(Kind::Line, 60, 3, dice);
        let all: Vec<usize> = (0..300).map(|n| n / 5).collect();
        let [x, t] = [own.x(), own.t()].map(|values| values.select(Axis(0), &all));
        let model = train(&data(x, t), Options::new().epochs(1000).seed(seed));
        assert!(model.nll(&points(Kind::Line, 2000, 3, dice)).unwrap() < 1.0, "seed {seed}");
    }
}
