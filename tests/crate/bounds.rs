//! Mixtures that are cut at bounds, against sums over a grid; and bounds on their way from a formula to a prediction.

use crate::support::{Dice, codes, codes_of, near, sinusoid, train};
use mixture_density::ndarray::{Array1, Array2, Array3, array};
use mixture_density::{Data, Loss, Mixture, Model, Options, SimulateOptions, simulate};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

const INF: f64 = f64::INFINITY;

fn on_a_line(parts: &[[f64; 3]], bound: [f64; 2]) -> Mixture {
    let part = |k: usize| parts.iter().map(|part| part[k]).collect::<Array1<f64>>();
    let m = parts.len();
    let (means, variances) =
        (part(1).into_shape_with_order((m, 1)), part(2).pow2().into_shape_with_order((m, 1, 1)));
    Mixture::new(part(0).view(), means.unwrap().view(), variances.unwrap().view())
        .unwrap()
        .with_bounds(&[bound])
        .unwrap()
}

#[test]
fn half_a_normal_has_its_textbook_values() {
    let half = on_a_line(&[[1.0, 0.0, 1.0]], [0.0, INF]);
    let root = (2.0 / std::f64::consts::PI).sqrt();
    near(half.pdf(array![0.0].view()).unwrap(), root, 1e-12);
    near(half.mean()[0], root, 1e-12);
    near(half.variance(), 1.0 - root * root, 1e-12);
    near(half.quantile(0.5, 0).unwrap(), 0.674_489_750_196, 1e-9);
    near(half.cdf(1.0, 0).unwrap(), 0.682_689_492_137, 1e-9);
    assert_eq!([0.0, 1.0].map(|p| half.quantile(p, 0).unwrap()), [0.0, INF]);
    assert_eq!((half.pdf(array![-1e-9].view()), half.cdf(-1.0, 0)), (Ok(0.0), Ok(0.0)));
    assert!(
        half.modes().nrows() == 1 && half.modes()[[0, 0]].abs() < 1e-9 && half.notices().is_empty()
    );
}

#[test]
fn a_centre_beyond_a_bound_is_moved_to_it() {
    let mixture = on_a_line(&[[0.7, 1.1, 0.1], [0.3, 0.3, 0.1]], [0.0, 1.0]);
    assert_eq!((mixture.heaviest_center(), mixture.means()[[0, 0]]), (array![1.0], 1.1));
    assert_eq!(mixture.sample(2, 0.0, Some(1)).unwrap(), array![[1.0], [1.0]]);
    let modes = mixture.modes();
    assert!(modes.nrows() == 2 && modes[[0, 0]] == 1.0 && (modes[[1, 0]] - 0.3).abs() < 1e-6);
    for temperature in [0.3, 1.0, 1e6] {
        assert!(
            mixture
                .sample(500, temperature, Some(1))
                .unwrap()
                .iter()
                .all(|t| (0.0..=1.0).contains(t))
        );
    }
}

#[test]
fn with_hardly_any_mass_inside_it_still_answers_and_says_so() {
    for centre in [6.0, 50.0, 1e6, 1e12] {
        let mixture = on_a_line(&[[1.0, centre, 1.0]], [0.0, 1.0]);
        assert_eq!(codes_of(mixture.notices()), ["outside-data"]);
        // Just inside the bound the density falls away at a rate of about centre − 1.
        let (rate, draws) = (centre - 1.0, mixture.sample(2000, 1.0, Some(1)).unwrap());
        assert!(draws.iter().all(|t| (0.0..=1.0).contains(t)));
        assert_eq!(mixture.modes(), array![[1.0]]);
        for mean in [draws.mean().unwrap(), mixture.mean()[0]] {
            near(mean, 1.0 - 1.0 / rate, 0.15 / rate + 1e-9);
        }
        assert!(
            (0.0..=1.0).contains(&mixture.quantile(0.5, 0).unwrap()) && mixture.variance() >= 0.0
        );
    }
}

#[test]
fn correlated_targets_in_a_box_agree_with_sums_over_a_grid() {
    let (weights, means) = (array![0.6, 0.4], array![[0.9, 1.1], [0.1, 0.3]]);
    let covariances = array![[[0.09, 0.07], [0.07, 0.09]], [[0.04, -0.02], [-0.02, 0.03]]];
    let whole = Mixture::new(weights.view(), means.view(), covariances.view()).unwrap();
    let cut = whole.clone().with_bounds(&[[0.0, 1.0]; 2]).unwrap();
    let places = (0..40_000).map(|n| [n / 200, n % 200].map(|i| (f64::from(i) + 0.5) / 200.0));
    let grid: Vec<_> = places.map(|t| (t, whole.pdf((&t).into()).unwrap() / 40_000.0)).collect();
    let mass: f64 = grid.iter().map(|(_, p)| p).sum();
    let expect =
        |f: &dyn Fn([f64; 2]) -> f64| grid.iter().map(|&(t, p)| p * f(t)).sum::<f64>() / mass;

    let at = array![0.5, 0.5];
    near(whole.pdf(at.view()).unwrap() / cut.pdf(at.view()).unwrap(), mass, 2e-3);
    let (mean, draws) =
        ([0, 1].map(|k| expect(&|t| t[k])), cut.sample(20_000, 1.0, Some(1)).unwrap());
    near(cut.covariance()[[0, 1]], expect(&|t| (t[0] - mean[0]) * (t[1] - mean[1])), 1e-3);
    assert!(draws.iter().all(|t| (0.0..=1.0).contains(t)));
    for k in 0..2 {
        let below = expect(&|t| f64::from(t[k] < 0.6));
        near(cut.mean()[k], mean[k], 1e-3);
        near(draws.column(k).mean().unwrap(), mean[k], 0.01);
        near(cut.cdf(0.6, k).unwrap(), below, 2e-3);
        near(cut.quantile(below, k).unwrap(), 0.6, 5e-3);
    }
    // The first Gaussian's ridge meets the upper bound of the second target at 0.9 − 0.1 · 7/9.
    let modes = cut.modes();
    assert_eq!((modes.nrows(), modes[[1, 1]]), (2, 1.0));
    near(modes[[1, 0]], 0.9 - 0.7 / 9.0, 1e-4);
}

fn drawn(formula: &str) -> Data {
    simulate(formula, SimulateOptions { points: Some(400), seed: Some(1), ..Default::default() })
        .unwrap()
}

#[test]
fn a_target_has_bounds_if_it_is_a_uniform_draw_that_is_scaled_and_shifted() {
    for (target, bounds) in [
        ("t = uniform(0, 1)", Some([0.0, 1.0])),
        ("a = 2; u = uniform(-a, a^2); t = u", Some([-2.0, 4.0])),
        ("t = 1 - 20*uniform(0, 1)/4", Some([-4.0, 1.0])),
        ("t = -uniform(1, 2)", Some([-2.0, -1.0])),
        ("t = uniform(0, 1); t = t + normal(0, 1)", None),
        ("t = 1/uniform(-1, 1)", None),
        ("t = uniform(0, uniform(1, 2))", None),
        ("t = choice(0, 1)", None),
    ] {
        let data = drawn(&format!("{target}; x = t + normal(0, 1)"));
        assert_eq!(data.bounds().map(|bounds| bounds[0]), bounds, "{target}");
    }
    assert_eq!(sinusoid(10, 1).bounds(), None);
}

#[test]
fn a_model_keeps_its_bounds_in_its_file_and_a_target_beyond_them_costs_20_nats() {
    let data = drawn("t = uniform(0, 1); x = t + normal(0, 0.5)");
    let model = Model::from_json(&train(&data, Options::new().seed(1)).to_json()).unwrap();
    let mixture = model.predict(array![1.2].view()).unwrap();
    assert_eq!(mixture.bounds(), Some(&[[0.0, 1.0]][..]));
    let beyond = Data::new(array![[1.2]].view(), array![[1.5]].view()).unwrap();
    let median = mixture.log_pdf(array![mixture.quantile(0.5, 0).unwrap()].view()).unwrap();
    let score = model.score(&beyond).unwrap();
    near(score.log_likelihood, median - 20.0, 1e-9);
    assert_eq!(score.coverage90, 0.0);
    let squares = train(&data, Options::new().loss(Loss::SquaredError).seed(1));
    assert_eq!(squares.predict(array![1.2].view()).unwrap().bounds(), None);
}

#[test]
fn bad_bounds_name_their_target_and_broken_ones_are_dropped_with_a_notice() {
    let data = Data::new(Array2::zeros((1, 1)).view(), Array2::zeros((1, 2)).view()).unwrap();
    for (bounds, cause) in [
        (&[[0.0, 1.0]][..], "each target (t1, t2)"),
        (&[[0.0, 1.0], [2.0, 1.0]], "target \"t2\""),
        (&[[f64::NAN, 1.0], [0.0, 1.0]], "target \"t1\""),
    ] {
        let message = data.clone().with_bounds(bounds).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let model =
        train(&sinusoid(1000, 1).with_bounds(&[[0.0, 0.9]]).unwrap(), Options::new().seed(1));
    assert_eq!(codes(&model), ["broken-bounds"]);
    assert_eq!(model.predict(array![0.5].view()).unwrap().bounds(), None);
}

#[test]
fn the_draws_of_a_centre_far_beyond_a_bound_average_to_its_mean() {
    let (means, covariances) = (array![[0.0, -2.2]], array![[[1.0, 0.9], [0.9, 1.0]]]);
    let mixture = Mixture::new(array![1.0].view(), means.view(), covariances.view()).unwrap();
    let mixture = mixture.with_bounds(&[[-INF, INF], [0.0, INF]]).unwrap();
    // The second lies φ(2.2) / Φ(−2.2) = 2.5515 above its centre, and the first follows by the correlation.
    let exact = [0.9 * 2.5515, 2.5515 - 2.2];
    for (seed, k) in [(1, 0), (2, 0), (3, 1)] {
        near(mixture.mean()[k], exact[k], 1e-3);
        near(
            mixture.sample(5000, 1.0, Some(seed)).unwrap().column(k).mean().unwrap(),
            exact[k],
            0.03,
        );
    }
}

#[test]
fn in_a_box_the_means_and_quantiles_of_random_mixtures_agree_with_their_draws() {
    let mut dice = Dice::new(7);
    for seed in 0..12 {
        // The widths run from those that no bound reaches to those that every bound does.
        let width = [0.05, 0.12, 0.5][seed as usize % 3];
        let means = Array2::from_shape_simple_fn((4, 3), || 1.1 * dice.uniform() - 0.05);
        let roots = [(); 4].map(|()| {
            Array2::from_shape_simple_fn((3, 3), || width * (2.0 * dice.uniform() - 1.0))
        });
        let covariances = Array3::from_shape_fn((4, 3, 3), |(i, j, k)| {
            roots[i].row(j).dot(&roots[i].row(k)) + if j == k { 0.05 * width * width } else { 0.0 }
        });
        let whole =
            Mixture::new(array![0.4, 0.3, 0.2, 0.1].view(), means.view(), covariances.view());
        let whole = whole.unwrap();
        let cut = whole.clone().with_bounds(&[[0.0, 1.0]; 3]).unwrap();
        // These draws know nothing of the integrals: they are those of the whole mixture that fall in the box.
        let draws = whole.sample(100_000, 1.0, Some(seed)).unwrap();
        let inside: Vec<_> =
            draws.outer_iter().filter(|t| t.iter().all(|t| (0.0..=1.0).contains(t))).collect();
        let average = |f: &dyn Fn(f64) -> f64, k: usize| {
            inside.iter().map(|t| f(t[k])).sum::<f64>() / inside.len() as f64
        };
        for k in 0..3 {
            near(cut.mean()[k], average(&|t| t, k), 0.006);
            for p in [0.001, 0.05, 0.5, 0.95] {
                let quantile = cut.quantile(p, k).unwrap();
                near(cut.cdf(quantile, k).unwrap(), p, 2e-5);
                near(average(&|t| f64::from(t <= quantile), k), p, 0.03 * (p * (1.0 - p)).sqrt());
            }
        }
    }
}

#[test]
fn quantiles_are_found_where_the_cut_of_another_target_has_moved_them_far() {
    let (means, covariances) = (array![[0.0, -9.0]], array![[[1.0, 0.99], [0.99, 1.0]]]);
    let mixture = Mixture::new(array![1.0].view(), means.view(), covariances.view()).unwrap();
    let mixture = mixture.with_bounds(&[[-INF, INF], [0.0, INF]]).unwrap();
    // The second's median lies ln 2 / 9 above its bound, and the first follows by the correlation, give or take 0.14.
    near(mixture.quantile(0.5, 0).unwrap(), 0.99 * (9.0 + 2_f64.ln() / 9.0), 0.05);
    let all = [1e-300, 0.01, 0.5, 0.99, 1.0 - 1e-16].map(|p| mixture.quantile(p, 0).unwrap());
    assert!(all.is_sorted() && all.iter().all(|t| t.is_finite()), "{all:?}");
}
