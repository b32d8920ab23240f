//! Tables whose answers are sharp, rare or counted up, and which smoothing would blur.

use mixture_density::{Column, Prediction, Predictor, Table, TableOptions, Value, fit_table};

use crate::support::{Dice, codes_of, for_t, near, table};

fn at(predictor: &Predictor, x: f64) -> Prediction {
    predictor.predict(&[("x", Value::Number(x))]).unwrap()
}

fn read(text: String) -> Table {
    Table::read(&text, TableOptions::default()).unwrap()
}

#[test]
fn a_precise_line_is_predicted_as_precisely() {
    let rows = Dice::new(1).rows(500, |dice| {
        let x = dice.uniform();
        [x, 1000.0 * x + 0.1 * dice.normal()]
    });
    let fitted = fit_table(&table("x t", &rows), for_t()).unwrap();
    let predictor = Predictor::from_json(&fitted.to_json()).unwrap();
    near(at(&predictor, 0.5).quantile(0.05).unwrap(), 500.0 - 0.164, 0.05);
    near(at(&predictor, 0.5).quantile(0.95).unwrap(), 500.0 + 0.164, 0.05);
}

#[test]
fn a_forecast_follows_a_trend_along_a_column_that_counts_the_rows() {
    for seed in 1..4 {
        let mut dice = Dice::new(seed);
        let row = |x: f64| [x, dice.uniform(), 100.0 + 0.1 * x + dice.normal()];
        let rows: Vec<[f64; 3]> = (1..=730).map(f64::from).map(row).collect();
        let predictor = fit_table(&table("x u t", &rows), for_t().forecast(true)).unwrap();
        let later = [("x", Value::Number(760.0)), ("u", Value::Number(0.5))];
        near(predictor.predict(&later).unwrap().quantile(0.5).unwrap(), 176.0, 0.5);
    }
}

#[test]
fn a_rare_event_keeps_its_rate() {
    let rows: Vec<[f64; 2]> =
        (0..1000).map(|n| [f64::from(n) * 0.618_034 % 1.0, f64::from(n % 100 == 7)]).collect();
    let predictor = fit_table(&table("x t", &rows), for_t()).unwrap();
    let rate: f64 = rows.iter().map(|row| at(&predictor, row[0]).mean() / 1000.0).sum();
    near(rate, 0.01, 0.004);
    assert_eq!(codes_of(predictor.notices()), [""; 0]);
    let too_rare = fit_table(&table("x t", &rows[..400]), for_t()).unwrap();
    assert_eq!(codes_of(too_rare.notices()), ["wild-targets"]);
}

#[test]
fn a_tally_is_fitted_as_the_rows_that_it_counts() {
    let successes = [10, 50, 200, 500, 800, 990];
    let lines = successes.map(|k| format!("g{k},1,{k}\ng{k},0,{}\n", 1000 - k)).concat();
    let predictor = fit_table(&read(format!("g,t,w\n{lines}")), for_t().weight("w")).unwrap();
    for k in successes {
        let prediction = predictor.predict(&[("g", Value::Text(&format!("g{k}")))]).unwrap();
        near(prediction.mean(), f64::from(k) / 1000.0, 0.03);
    }
    assert_eq!(codes_of(predictor.notices()), [""; 0]);
}

#[test]
fn half_stars_stay_on_their_scale() {
    let rows = Dice::new(2).rows(400, |dice| {
        let x = dice.uniform();
        [x, ((2.0 * (1.0 + 4.0 * x + 0.7 * dice.normal())).round() / 2.0).clamp(1.0, 5.0)]
    });
    let support = fit_table(&table("x t", &rows), for_t()).unwrap().support();
    assert_eq!([support.lower, support.upper], [Some(1.0), Some(5.0)]);
}

#[test]
fn a_level_with_too_few_rows_says_so() {
    let mut dice = Dice::new(3);
    let line =
        |n: usize| format!("{},{}\n", if n < 3 { "z" } else { ["a", "b"][n % 2] }, dice.normal());
    let predictor =
        fit_table(&read("g,t\n".to_owned() + &(0..300).map(line).collect::<String>()), for_t())
            .unwrap();
    let codes = |level| {
        codes_of(predictor.predict(&[("g", Value::Text(level))]).unwrap().notices()).concat()
    };
    assert_eq!([codes("z"), codes("a")], ["rare-level", ""]);
}

#[test]
fn levels_that_mean_nothing_reveal_no_held_out_target() {
    let mut dice = Dice::new(4);
    let line = |n: usize| format!("g{},{}\n", n % 400, dice.normal());
    let text = "g,t\n".to_owned() + &(0..1600).map(line).collect::<String>();
    let predictor = fit_table(&read(text), for_t()).unwrap();
    // No honest score of a standard Gaussian is far above −½ ln 2πe.
    near(predictor.held_out().log_likelihood, -1.419, 0.05);
}

#[test]
fn one_cell_cannot_turn_the_other_dates_round() {
    let line = |n: usize| format!("{}/{}/2024,{n}.5\n", 1 + n % 28, 1 + n / 28);
    let predictor =
        fit_table(&read("d,t\n".to_owned() + &(0..200).map(line).collect::<String>()), for_t())
            .unwrap();
    let ask = |cells: [&str; 2]| {
        predictor.predict_all(&Table::from_columns(vec![Column::texts("d", cells)]).unwrap())
    };
    assert!(ask(["03/04/2024", "25/06/2024"]).is_ok());
    assert!(
        ask(["03/04/2024", "06/25/2024"]).unwrap_err().to_string().contains("order is in doubt")
    );
}

#[test]
fn an_input_is_never_taken_for_the_target_by_its_letter_case() {
    let rows = Dice::new(5).rows(50, |dice| [dice.uniform(), dice.normal()]);
    let predictor = fit_table(&table("T t", &rows), for_t()).unwrap();
    assert!(predictor.score(&table("T", &[[0.5]])).unwrap_err().to_string().contains("missing"));
}
