//! A predictor's inputs, its errors, its threads and its file.

use std::num::NonZero;
use std::ops::ControlFlow;

use mixture_density::{
    Column, DateOrder, Error, Kind, Predictor, PredictorOptions, Support, Table, TableOptions,
    Value, fit_table, fit_table_with_progress,
};
use serde_json::json;

use crate::support::{Dice, codes_of, for_t, near, table};

fn read(text: &str) -> Table {
    Table::read(text, TableOptions::default()).unwrap()
}

fn median(predictor: &Predictor, row: &[(&str, Value)]) -> f64 {
    predictor.predict(row).unwrap().quantile(0.5).unwrap()
}

/// t is 10 for each unit of size, and 30 more in the north. A missing size is a large one.
fn shops(rows: usize) -> Table {
    let mut dice = Dice::new(1);
    let line = |n: usize| {
        let (size, region) = (1.0 + 4.0 * dice.uniform(), ["north", "south", "None"][n % 3]);
        let t = 10.0 * size + if region == "north" { 30.0 } else { 0.0 } + dice.normal();
        let size = if size > 4.6 { "NA".to_owned() } else { size.to_string() };
        format!("{},S{n},{size},{region},was open late on day {n},7,{t}\n", 5000 + n * 37 % 1009)
    };
    read(
        &("CustomerID,label,size,region,remark,same,t\n".to_owned()
            + &(0..rows).map(line).collect::<String>()),
    )
}

#[test]
fn a_rare_spelling_joins_its_level_and_a_common_one_is_reported() {
    let fit = |odd_rows: usize| {
        let mut dice = Dice::new(2);
        let line = |n: usize| {
            let route = if n < odd_rows { "NORD" } else { ["Nord", "Ost"][n % 2] };
            format!("{route},{}\n", dice.normal() + if route == "Ost" { 9.0 } else { 0.0 })
        };
        let rows: String = (0..200).map(line).collect();
        fit_table(&read(&format!("route,t\n{rows}")), for_t()).unwrap()
    };
    let (rare, common) = (fit(2), fit(20));
    let of = |route| median(&rare, &[("route", Value::Text(route))]);
    assert_eq!(of("NORD"), of("Nord"));
    assert_eq!(rare.notices(), []);
    assert_eq!(codes_of(common.notices()), ["similar-levels"]);
    assert!(common.notices()[0].message.contains("Nord and NORD"));
}

#[test]
fn letter_case_is_ignored_in_every_alphabet() {
    let spellings = [["Süd", "SÜD"], ["Юг", "юг"], ["Straße", "STRASSE"], ["Νότος", "ΝΌΤΟΣ"]];
    let mut dice = Dice::new(2);
    let line =
        |n: usize| format!("{},{}\n", spellings[n % 4][0], dice.normal() + 10.0 * (n % 4) as f64);
    let rows: String = (0..200).map(line).collect();
    let predictor = fit_table(&read(&format!("Région,t\n{rows}")), for_t()).unwrap();
    let of = |zone| median(&predictor, &[("RÉGION", zone)]);
    for (k, [fitted, asked]) in spellings.into_iter().enumerate() {
        near(of(Value::Text(asked)), 10.0 * k as f64, 1.0);
        assert_eq!(of(Value::Text(asked)), of(Value::Text(fitted)));
    }
}

#[test]
fn categories_and_gaps_are_used_and_identifiers_are_not() {
    let predictor = fit_table(&shops(600), for_t()).unwrap();
    let inputs: Vec<_> =
        predictor.inputs().iter().map(|input| (input.name(), input.kind())).collect();
    assert_eq!(inputs, [("size", Kind::Number), ("region", Kind::Category)]);
    assert_eq!(codes_of(predictor.notices()), ["left-out"; 4]);
    let row = |size, region| [("SIZE", size), ("region", region)];
    near(median(&predictor, &row(Value::Number(2.0), Value::Text("NORTH"))), 50.0, 1.0);
    near(median(&predictor, &row(Value::Text("2,5"), Value::Text("None"))), 25.0, 1.0);
    near(median(&predictor, &row(Value::Missing, Value::Text("south"))), 48.0, 1.5);

    // Training never saw a gap or a new level here, so the answer covers every region.
    for (region, notices) in [(Value::Missing, &[][..]), (Value::Text("west"), &["outside-data"])] {
        let prediction = predictor.predict(&row(Value::Number(2.0), region)).unwrap();
        assert!(
            prediction.quantile(0.05).unwrap() < 20.0 && prediction.quantile(0.95).unwrap() > 50.0
        );
        assert_eq!(codes_of(prediction.notices()), notices);
    }
    let bad = predictor.predict(&row(Value::Text("big"), Value::Text("south"))).unwrap();
    assert_eq!(codes_of(bad.notices()), ["unreadable-cell"]);
    for (size, notices) in [
        ("2 million", &["ignored-unit"][..]),
        ("2K", &["ignored-unit"]),
        ("1.5 km", &["ignored-unit"]),
        ("0.002e3", &[]),
    ] {
        let prediction = predictor.predict(&row(Value::Text(size), Value::Text("south"))).unwrap();
        assert_eq!(codes_of(prediction.notices()), notices, "{size}");
    }
}

#[test]
fn a_category_with_hundreds_of_levels_still_helps() {
    let mut dice = Dice::new(1);
    let effects: Vec<f64> = (0..400).map(|_| dice.normal()).collect();
    let zip = Column::numbers("zip", (0..4000).map(|n| f64::from(10_000 + n % 400)));
    let t = Column::numbers("t", (0..4000).map(|n| effects[n % 400] + 0.3 * dice.normal()));
    let predictor = fit_table(&Table::from_columns(vec![zip, t]).unwrap(), for_t()).unwrap();
    // Knowing every effect gives −0.21, and knowing none −1.46.
    assert!(
        (-0.55..-0.15).contains(&predictor.held_out().log_likelihood),
        "{:?}",
        predictor.held_out()
    );
}

/// Three years of days, of which t is high in summer and at weekends. 2021 began on a Friday.
fn days(write: impl Fn(usize, usize, usize) -> String) -> Table {
    let lengths = [31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
    let dates = (0..36).flat_map(|month| {
        (1..=lengths[month % 12]).map(move |day| (2021 + month / 12, month % 12 + 1, day))
    });
    let mut dice = Dice::new(1);
    let t = (0..1095).map(|n| {
        let season = -5.0 * (std::f64::consts::TAU * f64::from(n) / 365.0).cos();
        season + if matches!(n % 7, 1 | 2) { 4.0 } else { 0.0 } + 0.5 * dice.normal()
    });
    let when = Column::texts("when", dates.map(|(year, month, day)| write(year, month, day)));
    Table::from_columns(vec![when, Column::numbers("t", t)]).unwrap()
}

#[test]
fn dates_give_the_season_and_the_weekday_in_any_spelling() {
    let predictor =
        fit_table(&days(|y, m, d| format!("{d}/{m}/{y}")), for_t().forecast(true)).unwrap();
    let on = |date| median(&predictor, &[("when", Value::Text(date))]);
    near(on("2023-07-01"), 9.0, 0.5);
    near(on("2024-01-03"), -5.0, 0.7);
    for date in [
        "01/07/2023",
        "1.7.23",
        "2023/7/1",
        "1-Jul-23",
        "July 1st, 2023",
        "Sat, 01 JUL 2023",
        "2023年7月1日",
        "20230701",
        "July 2023",
        "2023-07",
        "2023-Q3",
        "2023-07-01T00:00:00.000Z",
        "2023-07-01 02:00+02:00",
        "1 July 2023 12:00 AM",
        "1688169600",
        "Jul-23",
        "2023-W26-6",
        "2023-06-30 19:00 EST",
        "1.7.2023 01:00 CET",
        "20230701T000000Z",
    ] {
        assert_eq!(on(date), on("2023-07-01"), "{date}");
    }
    for (date, code) in [("2031-01-01", "outside-data"), ("31/02/2023", "unreadable-cell")] {
        assert_eq!(
            codes_of(predictor.predict(&[("when", Value::Text(date))]).unwrap().notices()),
            [code]
        );
    }
}

#[test]
fn dates_that_could_be_either_way_round_get_a_question() {
    let text: String = (0..24)
        .map(|n| format!("01/{:02}/{},{}\n", n % 12 + 1, 2020 + n / 12, n * 5 % 7))
        .collect();
    let table = read(&format!("when,t\n{text}"));
    let error = fit_table(&table, for_t()).unwrap_err();
    assert!(matches!(error, Error::AmbiguousTable { line: 3, option: "dates", .. }));
    assert!(error.to_string().contains("2020-02-01 or 2020-01-02"), "{error}");
    assert_eq!(
        fit_table(&table, for_t().dates(DateOrder::DayFirst)).unwrap().inputs()[0].kind(),
        Kind::Date
    );
}

#[test]
fn short_years_and_weeks_are_read_as_people_mean_them() {
    // The notice on a far date spells out the range that was read.
    let range = |write: &dyn Fn(usize) -> String| {
        let when = Column::texts("when", (0..24).map(write));
        let columns = vec![when, Column::numbers("t", (0..24).map(|n| f64::from(n * 5 % 7)))];
        let predictor = fit_table(&Table::from_columns(columns).unwrap(), for_t()).unwrap();
        let copy = Predictor::from_json(&predictor.to_json()).unwrap();
        let message = |date: &str| {
            copy.predict(&[("when", Value::Text(date))])
                .unwrap()
                .notices()
                .iter()
                .map(|notice| notice.message.clone())
                .collect::<String>()
        };
        assert_eq!(message(&write(5)), "");
        message("2400-01-01")
    };
    assert!(range(&|n| format!("5/20/{}", 55 + n)).contains("1955-05-20 to 1978-05-20"));
    assert!(
        range(&|n| format!("21-{:02}-{:02}", 1 + n / 5, 6 + n % 5 * 5))
            .contains("2021-01-06 to 2021-05-21")
    );
    assert!(
        range(&|n| format!("{:02}-{:02}-21", 6 + n % 5 * 5, 1 + n / 5))
            .contains("2021-01-06 to 2021-05-21")
    );
    assert!(range(&|n| format!("2024-W{:02}", n + 1)).contains("2024-01-01 to 2024-06-10"));
}

#[test]
fn bad_input_is_refused_with_its_cause() {
    let (shops, at_least) =
        (shops(40), |lower| Support { lower: Some(lower), ..Support::default() });
    let signed = table(
        "x t w",
        &Dice::new(1).rows(40, |dice| [dice.normal(), dice.normal(), dice.normal()]),
    );
    for (table, options, cause) in [
        (
            &shops,
            PredictorOptions::new("region"),
            r#"The target "region" is text, such as "north""#,
        ),
        (&shops, PredictorOptions::new("same"), "constant, at 7"),
        (&shops, PredictorOptions::new("sise"), r#"The nearest is "size""#),
        (&shops, for_t().kind("Regoin", Kind::Category), r#"The nearest is "region""#),
        (&shops, for_t().kind("region", Kind::Date), "must be a date"),
        (&shops, for_t().x(&["size", "t"]), "named twice"),
        (&shops, for_t().x(&["label"]), "no identifier"),
        (&shops, for_t().weight("size"), "is missing, but it must be a weight"),
        (&shops, for_t().support(at_least(30.0)), "within the support"),
        (&shops, for_t().support(at_least(f64::NAN)), "The option support"),
        (&signed, for_t().weight("w"), "never negative"),
        (&table("x t", &[[1.0, 2.0], [2.0, 3.0]]), for_t(), "too few rows (2)"),
        (&table("x t", &[[1.0, f64::INFINITY]]), for_t(), r#""t" in row 1 is Infinity"#),
    ] {
        let error = fit_table(table, options).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let error = fit_table(&shops, for_t())
        .unwrap()
        .predict(&[("sizes", Value::Missing)])
        .unwrap_err()
        .to_string();
    assert!(
        error.starts_with(r#"The column "size" is missing"#) && error.contains("sizes"),
        "{error}"
    );
}

#[test]
fn the_smallest_and_oddest_tables_give_finite_answers() {
    let columns: [fn(usize) -> f64; 6] = [
        |n| n as f64 % 2.0,
        |n| 1e140 * (n * n) as f64,
        |n| 1e-140 * n as f64,
        |n| 1e15 + n as f64,
        |n| if n == 3 { 1e9 } else { 0.0 },
        |n| -(n as f64).exp(),
    ];
    for column in columns {
        let rows: Vec<[f64; 2]> = (0..10).map(|n| [column(n), column(n * 3 % 10)]).collect();
        let fitted = fit_table(&table("x t", &rows), for_t()).unwrap();
        let predictor = Predictor::from_json(&fitted.to_json()).unwrap();
        for x in [Value::Number(column(1)), Value::Number(-1e150), Value::Missing] {
            let prediction = predictor.predict(&[("x", x)]).unwrap();
            let (modes, regions) = (prediction.modes(), prediction.regions(0.9).unwrap().concat());
            assert!(!modes.is_empty() && !regions.is_empty(), "{rows:?} {prediction:?}");
            let others =
                [prediction.mean(), prediction.quantile(0.01).unwrap(), predictor.held_out().crps];
            assert!(
                [&modes, &regions, &others[..]].concat().iter().all(|t| t.is_finite()),
                "{rows:?}"
            );
        }
    }
}

#[test]
fn one_thread_or_three_give_the_same_predictor_and_so_does_its_file() {
    let (shops, mut reports) = (shops(150), Vec::new());
    let [one, three] = [1, 3].map(|threads| {
        reports.clear();
        fit_table_with_progress(&shops, for_t(), NonZero::new(threads), |progress| {
            reports.push(progress);
            ControlFlow::Continue(())
        })
        .unwrap()
    });
    assert!(reports.is_sorted_by(|a, b| a.step <= b.step
        && a.step < a.total_steps
        && a.total_steps >= b.total_steps));
    assert!(reports.last().is_some_and(|last| last.step == last.total_steps));
    let copy = Predictor::from_json(&one.to_json()).unwrap();
    assert!(one.to_json() == three.to_json() && copy.to_json() == one.to_json());
    assert_eq!(copy.score(&shops), one.score(&shops));
    let stop = |progress: mixture_density::TableProgress| {
        if progress.step > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    assert_eq!(fit_table_with_progress(&shops, for_t(), None, stop).unwrap_err(), Error::Cancelled);
}

#[test]
fn damage_to_a_file_is_named() {
    let file: serde_json::Value =
        fit_table(&shops(60), for_t()).unwrap().to_json().parse().unwrap();
    for (path, value, cause) in [
        ("/version", json!(5), "version 5"),
        ("/format", json!("mixture-density"), "its format"),
        ("/support", json!({ "lower": "0" }), "support"),
        ("/link", json!({ "log": 5 }), "link"),
        ("/inputs", json!([]), "inputs"),
        ("/inputs/0/encoding/number/spread", json!(0), "inputs[0]"),
        ("/inputs/1/encoding/category/indicators", json!(2), "folds[0][0]"),
        ("/inputs/1/encoding/category/indicators", json!(1e12), "inputs[1]"),
        ("/donors/2/1", json!(3), "donors[2]"),
        ("/folds/0/0/weight", json!(2), "folds[0]"),
        ("/folds/0/0/sigmas", json!([]), "folds[0][0].sigmas"),
        ("/folds/0/0/line/effects", json!([]), "folds[0][0].line"),
        ("/heldOut", json!(null), "heldOut"),
    ] {
        let mut file = file.clone();
        *file.pointer_mut(path).unwrap() = value;
        let error = Predictor::from_json(&file.to_string()).unwrap_err().to_string();
        assert!(error.contains(cause), "{path}: {error}");
    }
}
