//! Skewed money, stray rows and gaps: tables on which a good score can hide an absurd answer.

use mixture_density::{Column, Table, TableOptions, Value, fit_table};

use crate::support::{Dice, ask, codes_of, near, on_seeds, range90, table};

/// In this share of the rows t is `low`, and else it is log-normal around e^`level`.
fn takings(dice: &mut Dice, share: f64, low: f64, level: f64) -> Vec<[f64; 2]> {
    let row = |n: usize| {
        let x = dice.normal();
        [
            x,
            if (n as f64) < 400.0 * share {
                low
            } else {
                (level + x / 2.0 + dice.normal() / 2.0).exp().round()
            },
        ]
    };
    let mut rows: Vec<[f64; 2]> = (0..400).map(row).collect();
    rows.sort_by_key(|row| row[0].to_bits() % 1009);
    rows
}

#[test]
fn a_few_tiny_takings_move_neither_the_mean_nor_the_first_mode() {
    on_seeds(|dice, options| {
        for (share, low, level) in [(0.02, 1.0, 10.0), (0.015, 0.0, 17.0)] {
            let rows = takings(dice, share, low, level);
            let predictor = fit_table(&table("x t", &rows), options.clone()).unwrap();
            let (middle, largest) =
                (ask(&predictor, "x", &[0.0]), rows.iter().map(|row| row[1]).fold(0.0, f64::max));
            near(middle.mean() / ((1.0 - share) * (level + 0.125_f64).exp()), 1.0, 0.25);
            for &[x, _] in &rows {
                let prediction = ask(&predictor, "x", &[x]);
                assert!(prediction.mean() < 2.0 * largest);
                assert!(
                    x.abs() > 1.5 || prediction.modes()[0] > 0.25 * (level + x / 2.0).exp(),
                    "at {x}"
                );
            }
        }
    });
}

#[test]
fn takings_from_a_few_dollars_to_a_billion_keep_their_mean() {
    on_seeds(|dice, options| {
        let rows = dice.rows(1000, |dice| {
            let x = dice.normal();
            let flop = if dice.uniform() < 0.2 { 14.0 * dice.uniform() } else { 0.0 };
            [x, ((17.0 + x + dice.normal() - flop).exp() - 100.0).max(0.0).round()]
        });
        let predictor = fit_table(&table("x t", &rows), options).unwrap();
        let predicted: f64 = rows.iter().map(|row| ask(&predictor, "x", &row[..1]).mean()).sum();
        near(predicted / rows.iter().map(|row| row[1]).sum::<f64>(), 1.0, 0.35);
        near(ask(&predictor, "x", &[0.0]).mean() / (0.814 * 17.5_f64.exp()), 1.0, 0.4);
    });
}

#[test]
fn one_stray_row_does_not_remove_a_bound() {
    on_seeds(|dice, options| {
        let mut rows = dice.rows(400, |dice| {
            let x = dice.uniform();
            [x, (2.5 + x + dice.normal() / 2.0).exp()]
        });
        rows[41][1] = -20.0;
        let predictor = fit_table(&table("x t", &rows), options.clone()).unwrap();
        assert!([0.0, 0.5, 1.0].iter().all(|&x| range90(&ask(&predictor, "x", &[x]))[0] > 0.0));
        assert_eq!(codes_of(predictor.notices()), ["wild-targets"]);
        assert!(predictor.notices()[0].message.contains("-20: line 42."));
        assert!(predictor.score(&table("x t", &rows)).unwrap().log_likelihood.is_finite());

        let mut shares = dice.rows(200, |dice| [dice.uniform(), dice.uniform()]);
        shares[0][1] = 57.0;
        assert_eq!(
            fit_table(&table("x t", &shares), options.clone()).unwrap().support().upper,
            Some(1.0)
        );
        // A tail that only just crosses 0 has no bound there.
        let mut mild = dice.rows(200, |dice| [dice.uniform(), (15.0 + 5.0 * dice.normal()).abs()]);
        mild[0][1] = -0.5;
        assert_eq!(fit_table(&table("x t", &mild), options).unwrap().support().lower, None);
    });
}

#[test]
fn a_price_with_cents_among_whole_ones_has_a_likelihood() {
    on_seeds(|dice, options| {
        let predictor = fit_table(&table("x t", &takings(dice, 0.0, 0.0, 12.0)), options).unwrap();
        let [whole, half] = [155_001.0, 155_000.5]
            .map(|t| predictor.score(&table("x t", &[[0.0, t]])).unwrap().log_likelihood);
        near(half, whole, 1e-3);
        near(ask(&predictor, "x", &[0.0]).log_likelihood(155_000.5).unwrap(), whole, 1e-3);
    });
}

#[test]
fn a_line_stays_straight_to_the_edge_of_the_data() {
    on_seeds(|dice, options| {
        for noise in [0.01, 0.0] {
            let mut celsius = dice.rows(2000, |dice| [50.0 + 10.0 * dice.normal()]);
            celsius[0] = [86.0];
            let rows: Vec<[f64; 2]> =
                celsius.iter().map(|&[c]| [c, 1.8 * c + 32.0 + noise * dice.normal()]).collect();
            let predictor = fit_table(&table("c t", &rows), options.clone()).unwrap();
            let [low, high] = range90(&ask(&predictor, "c", &[84.5]));
            assert!(low <= 184.1 && 184.1 <= high && high - low < 0.1, "{low} to {high}");
            assert!(predictor.held_out().log_likelihood > 3.0);
        }
        // A skewed input is logged for the networks, which must not bend the line either.
        let rows = dice.rows(500, |dice| {
            let x = dice.normal().exp();
            [x, 2.0 * x - 9.0 + 0.01 * dice.normal()]
        });
        near(
            ask(&fit_table(&table("x t", &rows), options).unwrap(), "x", &[8.0]).mean(),
            7.0,
            0.02,
        );
    });
}

#[test]
fn many_precise_sensors_give_a_precise_answer() {
    on_seeds(|dice, options| {
        let rows: Vec<[f64; 21]> = dice.rows(3000, |dice| {
            let t = 100.0 * dice.uniform();
            std::array::from_fn(|k| {
                if k == 0 {
                    t
                } else {
                    (t * k as f64 / 200.0 + k as f64 - 1.0).sin() + 0.01 * dice.normal()
                }
            })
        });
        let names: Vec<String> = (1..=20).map(|k| format!("s{k}")).collect();
        let sensors = table(&format!("t {}", names.join(" ")), &rows);
        let predictions = fit_table(&sensors, options).unwrap().predict_all(&sensors).unwrap();
        let sd =
            predictions.iter().map(range90).map(|[low, high]| (high - low) / 3.29).sum::<f64>()
                / 3000.0;
        assert!(sd <= 0.11, "{sd}");
    });
}

#[test]
fn an_empty_input_widens_the_answer_enough() {
    // A gap in each input has this chance.
    let houses = |dice: &mut Dice, rows: usize, gaps: [f64; 2]| {
        let line = |_| {
            let (size, town) = (40.0 + 100.0 * dice.uniform(), (4.0 * dice.uniform()) as usize);
            let t = size * if town == 3 { 6000.0 } else { 3000.0 } * (0.08 * dice.normal()).exp();
            let mut cell =
                |text: String, gap: f64| if dice.uniform() < gap { String::new() } else { text };
            format!(
                "{},{},{t}\n",
                cell(size.to_string(), gaps[0]),
                cell(format!("town {town}"), gaps[1])
            )
        };
        Table::read(
            &format!("size,town,t\n{}", (0..rows).map(line).collect::<String>()),
            TableOptions::default(),
        )
        .unwrap()
    };
    on_seeds(|dice, options| {
        let predictor = fit_table(&houses(dice, 600, [0.06; 2]), options).unwrap();
        for gaps in [[1.0, 0.0], [0.0, 1.0]] {
            let held = predictor.score(&houses(dice, 500, gaps)).unwrap().coverage90;
            assert!(held >= 0.85, "{held}");
        }
        for size in [50.0, 90.0, 130.0] {
            let prediction = predictor
                .predict(&[("size", Value::Number(size)), ("town", Value::Missing)])
                .unwrap();
            assert!(range90(&prediction)[1] > 5500.0 * size, "at {size}");
        }
    });
}

#[test]
fn a_name_alone_never_drops_a_column_that_predicts() {
    on_seeds(|dice, options| {
        let mut rows = dice.rows(100, |dice| {
            let x = (1e5 * dice.uniform()).round();
            [x, dice.uniform(), x / 1e4 + dice.normal()]
        });
        rows.sort_by(|a, b| a[0].total_cmp(&b[0]));
        for name in ["Reynolds number", "price index", "id"] {
            let column =
                |(k, name)| Column::numbers(name, rows.iter().map(|row: &[f64; 3]| row[k]));
            let columns = [name, "u", "t"].into_iter().enumerate().map(column).collect();
            assert_eq!(
                fit_table(&Table::from_columns(columns).unwrap(), options.clone())
                    .unwrap()
                    .inputs()[0]
                    .name(),
                name
            );
        }
    });
}
