//! Tables on which other libraries, or one network, are confidently wrong.

use mixture_density::{
    Options, Prediction, Predictor, Support, Table, TableOptions, Value, fit, fit_table,
};

use crate::support::{Dice, codes, codes_of, for_t, near, table};

const QUIET: [&str; 0] = [];

/// Predicts t from x, with default options.
fn predictor(rows: &[[f64; 2]]) -> Predictor {
    fit_table(&table("x t", rows), for_t()).unwrap()
}

fn at(predictor: &Predictor, x: f64) -> Prediction {
    predictor.predict(&[("x", Value::Number(x))]).unwrap()
}

impl Dice {
    fn poisson(&mut self, rate: f64) -> f64 {
        let mut time = 0.0;
        let mut is_in_time = |_: &u32| {
            time -= (1.0 - self.uniform()).ln();
            time < rate
        };
        (0..).take_while(&mut is_in_time).count() as f64
    }
}

/// Rows of a uniform x, and the t that goes with it.
fn drawn(seed: u64, count: usize, t: impl Fn(f64, &mut Dice) -> f64) -> Vec<[f64; 2]> {
    Dice::new(seed).rows(count, |dice| {
        let x = dice.uniform();
        [x, t(x, dice)]
    })
}

fn sinusoid(seed: u64, count: usize) -> Vec<[f64; 2]> {
    let x = |t: f64, dice: &mut Dice| {
        t + 0.3 * (std::f64::consts::TAU * t).sin() + 0.2 * dice.uniform() - 0.1
    };
    drawn(seed, count, x).into_iter().map(|[t, x]| [x, t]).collect()
}

#[test]
fn a_pile_of_zeros_has_a_probability_of_its_own() {
    let amount = |x: f64, dice: &mut Dice| match dice.uniform() < 0.7 - 0.4 * x {
        true => 0.0,
        false => (6.0 + x + dice.normal() / 2.0).exp(),
    };
    let predictor = predictor(&drawn(1, 3000, amount));
    let prediction = at(&predictor, 0.5);
    near(prediction.log_likelihood(0.0).unwrap().exp(), 0.5, 0.06);
    assert_eq!((prediction.quantile(0.05).unwrap(), prediction.modes()[0]), (0.0, 0.0));
    near(prediction.mean() / (1.0 - prediction.cdf(0.0).unwrap()), 6.625_f64.exp(), 60.0);
    let regions = prediction.regions(0.9).unwrap();
    assert!(matches!(regions[..], [[0.0, 0.0], [from, _]] if from > 100.0), "{regions:?}");
    assert_eq!(codes_of(predictor.notices()), QUIET);
}

#[test]
fn a_skewed_target_keeps_its_lower_tail() {
    let predictor = predictor(&drawn(1, 3000, |x, dice| (8.0 + 4.0 * x + dice.normal()).exp()));
    near(at(&predictor, 0.1).quantile(0.05).unwrap(), 858.0, 200.0);
    assert_eq!(codes_of(predictor.notices()), QUIET);
}

#[test]
fn counts_are_whole() {
    let predictor = predictor(&drawn(1, 3000, |x, dice| dice.poisson(1.0 + 3.0 * x)));
    let prediction = at(&predictor, 0.5);
    near(prediction.log_likelihood(2.0).unwrap().exp(), 0.257, 0.035);
    near(prediction.mean(), 2.5, 0.15);
    assert_eq!(predictor.support(), Support { lower: Some(0.0), upper: None, whole: true });
    assert_eq!(prediction.log_likelihood(2.5).unwrap(), f64::NEG_INFINITY);
    assert_eq!(codes_of(predictor.notices()), QUIET);
}

#[test]
fn a_share_stays_between_0_and_1() {
    let fits = [1, 2, 3]
        .map(|seed| predictor(&drawn(seed, 3000, |x, dice| dice.uniform().powf(0.2 + 3.0 * x))));
    for x in [0.02, 0.5, 0.98] {
        let predictions = fits.each_ref().map(|predictor| at(predictor, x));
        assert!(
            predictions
                .iter()
                .all(|prediction| [-1e-9, 1.0].map(|t| prediction.cdf(t).unwrap()) == [0.0, 1.0])
        );
        // At the edge of x one sample's median has an SD of about 0.03, so the mean of three is tested.
        let median =
            predictions.iter().map(|prediction| prediction.quantile(0.5).unwrap() / 3.0).sum();
        near(median, 0.5_f64.powf(0.2 + 3.0 * x), 0.05);
    }
    assert!(fits.iter().all(|predictor| codes_of(predictor.notices()) == QUIET));
}

#[test]
fn repeated_rows_do_not_narrow_the_intervals() {
    let rows = |seed, count| {
        Dice::new(seed).rows(count, |dice| {
            let [a, b, c, d, e] = [0; 5].map(|_| dice.normal());
            [a, b, c, d, e, a + dice.normal() / 2.0]
        })
    };
    let repeated: Vec<[f64; 6]> = rows(1, 100).into_iter().flat_map(|row| [row; 10]).collect();
    let predictor = fit_table(&table("a b c d e t", &repeated), for_t()).unwrap();
    assert!(predictor.score(&table("a b c d e t", &rows(2, 2000))).unwrap().coverage90 >= 0.8);
    assert_eq!(codes_of(predictor.notices()), QUIET);
    assert!(predictor.inputs()[0].importance() > 0.5 && predictor.inputs()[1].importance() < 0.1);
}

#[test]
fn rows_that_repeat_by_chance_are_not_taken_for_copies() {
    let rows = Dice::new(1).rows(2000, |dice| {
        let x = (3.0 * dice.uniform()).floor();
        [x, f64::from(dice.uniform() < 0.1 + 0.3 * x)]
    });
    let predictor = predictor(&rows);
    for (x, p) in [(0.0, 0.1), (1.0, 0.4), (2.0, 0.7)] {
        near(at(&predictor, x).mean(), p, 0.05);
    }
}

#[test]
fn a_forecast_is_honest_about_later_rows() {
    let mut state = [0.0; 6];
    let rows = Dice::new(1).rows(2000, |dice| {
        state = state.map(|last| 0.95 * last + (1.0 - 0.95_f64.powi(2)).sqrt() * dice.normal());
        let [a, b, c, d, e, noise] = state;
        [a, b, c, d, e, a + noise / 2.0]
    });
    let [past, future] = [&rows[..1000], &rows[1000..]].map(|rows| table("a b c d e t", rows));
    let forecast = fit_table(&past, for_t().forecast(true)).unwrap();
    assert!(forecast.score(&future).unwrap().coverage90 >= 0.78);
    assert_eq!(codes_of(forecast.notices()), QUIET);
    assert_eq!(codes_of(fit_table(&past, for_t()).unwrap().notices()), ["ordered-rows"]);
}

#[test]
fn weights_count() {
    let rows = Dice::new(1).rows(2000, |dice| {
        let (t, weight) = if dice.uniform() < 0.5 { (1.0, 9.0) } else { (-1.0, 1.0) };
        [dice.uniform(), t + 0.1 * dice.normal(), weight]
    });
    let predictor = fit_table(&table("x t w", &rows), for_t().weight("w")).unwrap();
    near(at(&predictor, 0.5).cdf(0.0).unwrap(), 0.1, 0.025);
    assert_eq!(predictor.inputs().len(), 1);
}

#[test]
fn one_wild_value_moves_nothing() {
    let clean = table("x t", &sinusoid(2, 3000));
    for (column, notices) in [(0, &QUIET[..]), (1, &["wild-targets"])] {
        let mut rows = sinusoid(1, 1000);
        rows[7][column] = 1e6;
        let predictor = predictor(&rows);
        assert!(predictor.score(&clean).unwrap().log_likelihood >= 0.95);
        assert_eq!(codes_of(predictor.notices()), notices);
        assert_eq!(codes_of(at(&predictor, 5.0).notices()), ["outside-data"]);
        assert!([0.0, 0.5, 1.05].into_iter().all(|x| at(&predictor, x).notices().is_empty()));
    }
}

/// Fresh rows get at least this log-likelihood from `fit_table`, and three components say that they have missed something.
fn assert_follows(rows: impl Fn(u64) -> Vec<[f64; 2]>, least: f64) {
    let found = predictor(&rows(1)).score(&table("x t", &rows(2))).unwrap().log_likelihood;
    assert!(found >= least, "{found}");
    let data = table("x t", &rows(1)).select(&["x"], &["t"]).unwrap();
    assert!(
        codes(&fit(&data, Options::new().components(3).seed(1)).unwrap()).contains(&"underfit")
    );
}

#[test]
fn many_waves_are_followed() {
    let waves = |seed| drawn(seed, 2000, |x, dice| (100.0 * x).sin() + 0.1 * dice.normal());
    assert_follows(|seed| waves(seed).into_iter().map(|[x, t]| [100.0 * x, t]).collect(), 0.55);
}

#[test]
fn five_branches_are_found() {
    let row = |dice: &mut Dice| {
        let t = 21.0 * dice.uniform() - 10.5;
        [7.0 * (0.75 * t).sin() + t / 2.0 + dice.normal(), t]
    };
    assert_follows(|seed| Dice::new(seed).rows(2500, row), -1.45);
}

#[test]
fn a_code_for_missing_is_noticed_and_an_option_mends_it() {
    let rows = drawn(1, 700, |x, dice| x + 0.05 * dice.normal());
    let line = |(n, [x, t]): (usize, &[f64; 2])| {
        format!("{},{t}\n", if n % 7 == 0 { -9999.0 } else { *x })
    };
    let text = "x,t\n".to_owned() + &rows.iter().enumerate().map(line).collect::<String>();
    let coded = Table::read(&text, TableOptions::default()).unwrap();
    for notices in [coded.notices(), fit_table(&coded, for_t()).unwrap().notices()] {
        assert_eq!(codes_of(notices), ["missing-code"]);
        assert!(notices[0].message.contains(r#"missing to ["-9999"]"#));
    }
    let mended = Table::read_with_missing(&text, TableOptions::default(), &["-9999.0"]).unwrap();
    assert_eq!(codes_of(mended.notices()), ["missing-values"]);
    let predictor = fit_table(&coded, for_t().missing(&["-9999"])).unwrap();
    let unknown = predictor.predict(&[("x", Value::Missing)]).unwrap();
    assert_eq!(at(&predictor, -9999.0).quantile(0.9), unknown.quantile(0.9));
    near(unknown.quantile(0.9).unwrap(), 0.9, 0.1);
    assert_eq!(codes_of(predictor.notices()), QUIET);
}

#[test]
fn a_straight_line_is_as_good_as_its_baseline() {
    let predictor = predictor(&drawn(1, 3000, |x, dice| 3.0 * x - 5.0 + 2.0 * dice.normal()));
    // For a Gaussian they are −ln σ√(2πe) and σ/√π.
    for score in [predictor.held_out(), predictor.baseline()] {
        near(score.log_likelihood, -2.112, 0.04);
        near(score.crps, 1.128, 0.04);
        near(score.coverage50, 0.5, 0.03);
        near(score.coverage90, 0.9, 0.02);
    }
    assert_eq!(codes_of(predictor.notices()), QUIET);
}
