//! A predictor says when not to trust it, and stays quiet otherwise.

use std::f64::consts::TAU;

use mixture_density::{Column, Predictor, Table, TableOptions, Value, fit_table};

use crate::support::{Dice, ask, codes_of, for_t, near, on_seeds, table};

fn has(predictor: &Predictor, code: &str) -> bool {
    codes_of(predictor.notices()).contains(&code)
}

fn read(text: &str) -> Table {
    Table::read(text, TableOptions::default()).unwrap()
}

/// Ten rows for each person, whose age and height give them away. Each has an effect of this SD.
fn people(dice: &mut Dice, count: usize, effect: f64) -> Table {
    let mut text = "person,age,height,dose,t\n".to_owned();
    for person in 0..count {
        let (age, height, own) =
            (20.0 + 50.0 * dice.uniform(), 170.0 + 9.0 * dice.normal(), effect * dice.normal());
        for _ in 0..10 {
            let dose = dice.uniform();
            text += &format!(
                "P{person},{age},{height},{dose},{}\n",
                0.1 * age + 2.0 * dose + own + dice.normal()
            );
        }
    }
    read(&text)
}

#[test]
fn groups_are_noticed_and_the_option_makes_the_ranges_hold_for_new_ones() {
    on_seeds(|dice, options| {
        let known = people(dice, 60, 3.0);
        let grouped = fit_table(&known, options.clone().group("person")).unwrap();
        let held = grouped.score(&people(dice, 300, 3.0)).unwrap().coverage90;
        assert!(held >= 0.82, "{held}");
        near(grouped.held_out().coverage90, held, 0.08);
        assert_eq!((grouped.inputs().len(), grouped.notices()), (3, &[][..]));
        for options in [options.clone(), options.clone().x(&["age", "height", "dose"])] {
            let notices = fit_table(&known, options).unwrap().notices().to_vec();
            assert_eq!(codes_of(&notices), ["grouped-rows"]);
            assert!(notices[0].message.contains("same person"));
        }
        assert_eq!(fit_table(&people(dice, 60, 0.0), options).unwrap().notices(), []);
    });
    let error = fit_table(&people(&mut Dice::new(1), 3, 1.0), for_t().group("Person")).unwrap_err();
    assert!(error.to_string().contains(r#"groups in "person" is 3"#), "{error}");
}

#[test]
fn repeated_points_on_a_curve_are_no_groups() {
    on_seeds(|dice, options| {
        let rows: Vec<[f64; 2]> = (0..300)
            .map(|n| f64::from(n * 7 % 30))
            .map(|x| [x, (x / 3.0).sin() + 0.1 * dice.normal()])
            .collect();
        assert_eq!(fit_table(&table("x t", &rows), options).unwrap().notices(), []);
    });
}

#[test]
fn a_row_unlike_any_in_the_data_is_outside_it() {
    on_seeds(|dice, options| {
        let mut rows = |count| {
            dice.rows(count, |dice| {
                let a = 10.0 * dice.uniform();
                let b = a + 0.3 * dice.normal();
                [a, b, 100.0 * dice.uniform(), a * b + dice.normal()]
            })
        };
        let predictor = fit_table(&table("a b age t", &rows(600)), options).unwrap();
        let codes = |row: &[f64]| codes_of(ask(&predictor, "a b age", row).notices()).concat();
        assert_eq!([codes(&[9.0, 1.0, 50.0]), codes(&[5.0, 5.0, -5.0])], ["outside-data"; 2]);
        assert!(rows(300).iter().all(|row| codes(row).is_empty()));
    });
}

#[test]
fn a_number_that_its_level_never_has_is_outside_the_data() {
    on_seeds(|dice, options| {
        // Walks are up to 3 km long, and rides up to 12.
        let journey = |n: usize| {
            let (mode, longest, pace) =
                if n.is_multiple_of(3) { ("walk", 3.0, 12.0) } else { ("ride", 12.0, 4.0) };
            let km = longest * dice.uniform();
            format!("{mode},{km:.4},{:.4}\n", 5.0 + pace * km + dice.normal())
        };
        let text: String = (0..400).map(journey).collect();
        let predictor = fit_table(&read(&format!("mode,km,t\n{text}")), options).unwrap();
        let said = |mode, km| {
            let row = [("mode", Value::Text(mode)), ("km", Value::Number(km))];
            predictor.predict(&row).unwrap().notices().first().map(|notice| notice.message.clone())
        };
        assert!(said("walk", 10.0).unwrap().contains("in km, mode (10, walk)"));
        assert_eq!([said("walk", 2.5), said("ride", 10.0)], [None, None]);
    });
}

#[test]
fn too_little_data_holds_or_says_that_it_may_not() {
    on_seeds(|dice, options| {
        let few = dice.rows(15, |dice| [dice.normal(), dice.normal()]);
        let wide = dice.rows::<102>(60, |dice| [0; 102].map(|_| dice.normal()));
        let names: Vec<String> = (0..101).map(|k| format!("x{k}")).collect();
        let mut weighed = dice.rows(300, |dice| [dice.normal(), dice.normal(), 1.0]);
        weighed[0][2] = 1e6;
        for (table, options) in [
            (table("x t", &few), options.clone()),
            (table(&(names.join(" ") + " t"), &wide), options.clone()),
            (table("x t w", &weighed), options.weight("w")),
        ] {
            assert!(has(&fit_table(&table, options).unwrap(), "poor-fit"));
        }
    });
}

#[test]
fn a_random_walk_is_a_drifting_level_and_a_steady_season_is_not() {
    on_seeds(|dice, options| {
        for step in [1.0, 0.0] {
            let mut level = 100.0;
            let row = |week: f64| {
                level += step * dice.normal();
                [
                    1.6e9 + 604_800.0 * week,
                    level + 5.0 * (TAU * week / 52.18).sin() + 0.5 * dice.normal(),
                ]
            };
            let weeks = table("when t", &(0..260).map(f64::from).map(row).collect::<Vec<_>>());
            let options = options.clone().forecast(true).kind("when", mixture_density::Kind::Date);
            assert_eq!(has(&fit_table(&weeks, options).unwrap(), "drifting-level"), step > 0.0);
        }
    });
}

#[test]
fn the_readers_notices_and_censored_targets_reach_the_predictor() {
    let line = |n: usize| match n % 3 {
        0 => format!("{n}.5,$1,2,3\n"),
        _ if n < 9 => format!("{n}.5,$7,<5\n"),
        k => format!("{n}.5,{}{},{}\n", ["$", "€"][k - 1], n % 7, n * 37 % 101),
    };
    let text = "x,cost,t\n".to_owned() + &(1..=100).map(line).collect::<String>();
    let predictor = fit_table(&read(&text), for_t()).unwrap();
    assert!(
        ["ragged-rows", "mixed-units", "censored-targets"].iter().all(|code| has(&predictor, code))
    );
    assert!(!has(&fit_table(&read(&text), for_t().x(&["x"])).unwrap(), "mixed-units"));
}

#[test]
fn common_levels_are_learnt_in_a_wide_table() {
    on_seeds(|dice, options| {
        let level = |n: usize, k: usize| (n * (2 * k + 1) + n / (k + 7)) % 10;
        let mut columns: Vec<Column> = (0..70)
            .map(|k| {
                Column::texts(&format!("c{k}"), (0..1000).map(|n| format!("v{}", level(n, k))))
            })
            .collect();
        columns.push(Column::numbers(
            "t",
            (0..1000).map(|n| 3.0 * level(n, 0) as f64 + dice.normal()),
        ));
        let predictor = fit_table(&Table::from_columns(columns).unwrap(), options).unwrap();
        for (value, t) in [("v1", 3.0), ("v5", 15.0), ("v9", 27.0)] {
            let row: Vec<_> =
                predictor.inputs().iter().map(|input| (input.name(), Value::Text(value))).collect();
            let prediction = predictor.predict(&row).unwrap();
            near(prediction.mean(), t, 2.0);
            assert_eq!(prediction.notices(), []);
        }
    });
}
