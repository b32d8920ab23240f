//! Ordinary tables on which an answer could be wrong without a word.

use mixture_density::{Column, Prediction, Predictor, Table, TableOptions, Value, fit_table};

use crate::support::{Dice, ask, codes_of, for_t, near, on_seeds, range90, table};

fn read(text: &str) -> Table {
    Table::read(text, TableOptions::default()).unwrap()
}

fn has(predictor: &Predictor, code: &str) -> bool {
    codes_of(predictor.notices()).contains(&code)
}

/// exp(3.2 + aN + 0.7 ln items + bN) to the cent, with the first N drawn once for each customer.
fn orders(dice: &mut Dice, name: &str, [customers, each]: [usize; 2], [a, b]: [f64; 2]) -> Table {
    let mut text = "customer,items,t\n".to_owned();
    for customer in 0..customers {
        let own = a * dice.normal();
        for _ in 0..each {
            let items = (1.0 + 8.0 * dice.uniform()).floor();
            let t = (3.2 + own + 0.7 * items.ln() + b * dice.normal()).exp();
            text += &format!("{name}{customer},{items},{t:.2}\n");
        }
    }
    read(&text)
}

fn total_ratio(predictions: &[Prediction], rows: &Table) -> f64 {
    predictions.iter().map(Prediction::mean).sum::<f64>() / rows.values("t").unwrap().sum()
}

#[test]
fn the_means_of_customers_orders_add_up_and_the_groups_are_noticed() {
    on_seeds(|dice, options| {
        for shape in [[200, 6], [50, 12]] {
            let known = orders(dice, "C", shape, [0.8, 0.5]);
            let predictor = fit_table(&known, options.clone()).unwrap();
            near(total_ratio(&predictor.predict_all(&known).unwrap(), &known), 1.0, 0.1);
            assert!(has(&predictor, "grouped-rows"));
            let new = orders(dice, "N", [600, 1], [0.8, 0.5]);
            // Fifty customers say too little of what others spend.
            if shape[0] == 200 {
                near(total_ratio(&predictor.predict_all(&new).unwrap(), &new), 1.0, 0.2);
            }
        }
    });
}

#[test]
fn very_skewed_orders_add_up_and_have_no_mass_at_zero() {
    on_seeds(|dice, options| {
        let known = orders(dice, "C", [150, 5], [1.3, 1.0]);
        let predictions = fit_table(&known, options).unwrap().predict_all(&known).unwrap();
        near(total_ratio(&predictions, &known), 1.0, 0.25);
        for prediction in predictions {
            assert_eq!(prediction.cdf(0.0), Ok(0.0));
            assert!(prediction.modes()[0] > 0.0 && prediction.quantile(0.001).unwrap() > 0.0);
        }
    });
}

#[test]
fn customers_that_are_numbered_or_scattered_through_a_long_table_are_noticed() {
    on_seeds(|dice, options| {
        let own: Vec<f64> = (0..4000).map(|_| dice.normal()).collect();
        for (customers, rows) in [(150, 750), (4000, 12_000)] {
            let row = |n: usize| [(n % customers) as f64, own[n % customers] + dice.normal()];
            let rows: Vec<[f64; 2]> = (0..rows).map(row).collect();
            assert!(has(
                &fit_table(&table("customer t", &rows), options.clone()).unwrap(),
                "grouped-rows"
            ));
        }
    });
}

#[test]
fn rare_rows_that_an_input_explains_are_data() {
    on_seeds(|dice, options| {
        for (rare, noise) in [(-60.0, 10.0), (-60.0, 2.0), (6000.0, 10.0)] {
            let line = |n: usize| {
                let (kind, level) = if n % 125 == 7 { ("rare", rare) } else { ("sale", 60.0) };
                format!("{kind},{:.4},{:.2}\n", dice.uniform(), level + noise * dice.normal())
            };
            let text: String = (0..3000).map(line).collect();
            let predictor =
                fit_table(&read(&format!("kind,x,t\n{text}")), options.clone()).unwrap();
            for (kind, t) in [("rare", rare), ("sale", 60.0)] {
                let row = [("kind", Value::Text(kind)), ("x", Value::Number(0.5))];
                near(
                    predictor.predict(&row).unwrap().quantile(0.5).unwrap(),
                    t,
                    0.12 * f64::abs(t),
                );
            }
            assert_eq!(predictor.notices(), [], "{rare} ± {noise}");
        }
    });
}

#[test]
fn amounts_in_steps_of_ten_are_predicted_in_steps_of_ten() {
    on_seeds(|dice, options| {
        let rows = dice.rows(1500, |dice| {
            let x = dice.uniform();
            [x, 10.0 * (5.0 + 3.0 * x + dice.normal()).round()]
        });
        let fitted = fit_table(&table("x t", &rows), options).unwrap();
        let prediction = ask(&Predictor::from_json(&fitted.to_json()).unwrap(), "x", &[1.0 / 3.0]);
        assert_eq!(prediction.modes(), [60.0]);
        // Φ(½) − Φ(−½).
        near(prediction.log_likelihood(60.0).unwrap().exp(), 0.383, 0.04);
        near(prediction.mean(), 60.0, 1.5);
        assert!(prediction.sample(100, Some(1)).unwrap().iter().all(|t| t % 10.0 == 0.0));
    });
}

#[test]
fn minus_one_beside_positive_values_may_be_a_code_but_not_on_a_scale() {
    on_seeds(|dice, options| {
        let coded = dice.rows(600, |dice| {
            [dice.uniform(), if dice.uniform() < 0.89 { -1.0 } else { 0.2 + dice.normal().exp() }]
        });
        assert!(has(&fit_table(&table("x t", &coded), options.clone()).unwrap(), "missing-code"));
        let scale = dice.rows(600, |dice| [dice.uniform(), (15.0 * dice.uniform()).floor() - 1.0]);
        assert_eq!(fit_table(&table("x t", &scale), options).unwrap().notices(), []);
    });
}

#[test]
fn a_weight_that_does_not_fit_its_size_is_outside_the_data() {
    on_seeds(|dice, options| {
        let mut stones = |count| {
            dice.rows(count, |dice| {
                let carat = (0.55 * dice.normal() - 0.4).exp();
                let [x, y] = [0; 2].map(|_| 6.4 * carat.cbrt() * (1.0 + 0.01 * dice.normal()));
                [
                    carat,
                    x,
                    y,
                    60.0 + dice.normal(),
                    4000.0 * carat.powf(1.7) * (0.15 * dice.normal()).exp(),
                ]
            })
        };
        let mut rows = stones(2000);
        // Some sizes were never measured.
        (0..2000).step_by(100).for_each(|n| rows[n][1 + n / 100 % 2] = 0.0);
        let predictor = fit_table(&table("carat x y depth t", &rows), options).unwrap();
        let is_outside =
            |row: &[f64]| !ask(&predictor, "carat x y depth", row).notices().is_empty();
        assert!(is_outside(&[2.0, 5.7, 5.7, 60.0]) && !is_outside(&[0.7, 5.7, 5.7, 60.0]));
        assert!(stones(500).iter().filter(|row| is_outside(&row[..4])).count() < 10);
    });
}

#[test]
fn warnings_stay_rare_on_a_wide_table_with_many_rare_levels() {
    on_seeds(|dice, options| {
        let mut wide = |rows: usize| {
            let numbers: Vec<Vec<f64>> =
                (0..35).map(|_| (0..rows).map(|_| dice.normal().exp()).collect()).collect();
            let mut columns: Vec<Column> =
                (0..35).map(|k| Column::numbers(&format!("x{k}"), numbers[k].clone())).collect();
            for k in 0..35 {
                let level = |_| format!("v{}", (-5.0 * (1.0 - dice.uniform()).ln()) as usize);
                columns.push(Column::texts(&format!("c{k}"), (0..rows).map(level)));
            }
            columns.push(Column::numbers(
                "t",
                (0..rows).map(|n| numbers[0][n].ln() + 0.5 * dice.normal()),
            ));
            Table::from_columns(columns).unwrap()
        };
        let predictions = fit_table(&wide(1000), options).unwrap().predict_all(&wide(500)).unwrap();
        let warned = predictions
            .iter()
            .filter(|one| codes_of(one.notices()).contains(&"outside-data"))
            .count();
        assert!(warned < 25, "{warned}");
    });
}

#[test]
fn targets_under_a_limit_are_a_point_mass_on_it() {
    on_seeds(|dice, options| {
        let line = |_| match (1.8 + 0.6 * dice.normal()).exp() {
            ..5.0 => format!("{:.4},<5\n", dice.uniform()),
            t => format!("{:.4},{t:.2}\n", dice.uniform()),
        };
        let rows = read(&format!("x,t\n{}", (0..2000).map(line).collect::<String>()));
        let predictor = fit_table(&rows, options).unwrap();
        let prediction = ask(&predictor, "x", &[0.5]);
        near(prediction.quantile(0.5).unwrap(), 6.05, 0.35);
        near(prediction.cdf(5.0).unwrap(), 0.375, 0.04);
        assert_eq!(codes_of(predictor.notices()), ["censored-targets"]);
        assert!(predictor.score(&rows).is_ok());
    });
}

#[test]
fn a_cell_in_another_unit_is_a_gap() {
    let mut dice = Dice::new(1);
    let trips = dice.rows(200, |dice| [(1.0 + 19.0 * dice.uniform()).round(), dice.normal()]);
    for (name, unit) in [("way", " km"), ("way (km)", "")] {
        let line = |(n, [km, noise]): (usize, &[f64; 2])| match n % 50 {
            7 => "900 m,3\n".to_owned(),
            _ => format!("{km}{unit},{:.2}\n", 3.0 * km + noise),
        };
        let text: String = trips.iter().enumerate().map(line).collect();
        let fitted = fit_table(&read(&format!("{name},t\n{text}")), for_t()).unwrap();
        assert!(
            fitted
                .notices()
                .iter()
                .any(|notice| notice.message.contains(r#""900 m" could not be read"#))
        );
        let predictor = Predictor::from_json(&fitted.to_json()).unwrap();
        let at = |cell| predictor.predict(&[(name, cell)]).unwrap();
        assert_eq!(
            (range90(&at(Value::Text("9 km"))), at(Value::Text("9 km")).notices()),
            (range90(&at(Value::Number(9.0))), &[][..])
        );
        let in_metres =
            predictor.predict_all(&read(&format!("{name},u\n900 m,1\n800 m,2"))).unwrap();
        for prediction in [&at(Value::Text("900 m")), &in_metres[0]] {
            assert_eq!(range90(prediction), range90(&at(Value::Missing)));
            assert_eq!(codes_of(prediction.notices()), ["ignored-unit"]);
        }
    }
    assert!(read("cost,u\n$5,1\n$6,2\n€7,3").values("cost").unwrap()[2].is_nan());
}

#[test]
fn an_infinite_cell_is_named_even_beside_gaps() {
    let line = |n: usize| format!("{},{}\n", ["", "inf", "3", "4.5", "7", "9"][n % 6], n % 7);
    let predictor =
        fit_table(&read(&format!("x,t\n{}", (0..120).map(line).collect::<String>())), for_t())
            .unwrap();
    assert!(predictor.notices().iter().any(|notice| notice.message.contains(r#""inf""#)));
}
