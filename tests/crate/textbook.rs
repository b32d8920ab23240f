//! Default fits on tables that a textbook model gets right. Each is scored on fresh rows, over several seeds.

use mixture_density::ndarray::{Array1, Array2, array};
use mixture_density::{Column, Data, Options, PredictorOptions, Table, fit, fit_table};

use crate::support::{Dice, ask, codes, codes_of, data, for_t, table};

fn seeds(count: u64) -> impl Iterator<Item = (Dice, u64)> {
    let first: u64 = std::env::var("FIRST").map_or(1, |s| s.parse().unwrap());
    (first..first + count).map(|seed| (Dice::new(seed), seed))
}

fn day(dice: &mut Dice) -> String {
    let [year, month, day] = [2.0, 12.0, 28.0].map(|count| (count * dice.uniform()) as usize + 1);
    format!("{}-{month:02}-{day:02}", 2022 + year)
}

/// Each customer has three to eight orders of 30 × items × a segment's factor × exp(0.7N for the customer + 0.7N).
/// The date says nothing.
fn orders(customers: usize, dice: &mut Dice) -> (Table, f64) {
    let mut rows = Vec::new();
    for customer in 0..customers {
        let (segment, effect) = ((3.0 * dice.uniform()) as usize, 0.7 * dice.normal());
        for _ in 0..3 + (6.0 * dice.uniform()) as usize {
            let items = (5.0 * dice.uniform()).floor() + 1.0;
            let amount =
                30.0 * items * [1.0, 2.0, 5.0][segment] * (effect + 0.7 * dice.normal()).exp();
            rows.push((customer, segment, items, day(dice), (100.0 * amount).round() / 100.0));
        }
    }
    dice.shuffle(&mut rows);
    let columns = vec![
        Column::texts("customer", rows.iter().map(|row| format!("C{}", row.0))),
        Column::texts("segment", rows.iter().map(|row| ["home", "shop", "firm"][row.1])),
        Column::numbers("items", rows.iter().map(|row| row.2)),
        Column::texts("date", rows.iter().map(|row| &row.3)),
        Column::numbers("t", rows.iter().map(|row| row.4)),
    ];
    (Table::from_columns(columns).unwrap(), rows.iter().map(|row| row.4).sum())
}

fn total_of_means(table: &Table, options: PredictorOptions) -> f64 {
    let predictions = fit_table(table, options).unwrap().predict_all(table).unwrap();
    predictions.iter().map(|prediction| prediction.mean()).sum()
}

#[test]
fn the_means_of_sixty_customers_add_up_to_their_orders() {
    let ratio = |(mut dice, seed)| {
        let (table, total) = orders(60, &mut dice);
        total_of_means(&table, for_t().seed(seed)) / total
    };
    let ratios: Vec<f64> = seeds(8).map(ratio).collect();
    println!("orders {ratios:.2?}");
    assert!(ratios.iter().all(|ratio| (0.8..=1.2).contains(ratio)), "{ratios:?}");
}

#[test]
fn so_do_those_of_forty_that_are_held_out_as_groups() {
    let ratio = |(mut dice, seed)| {
        let (table, total) = orders(40 + seed as usize % 11, &mut dice);
        total_of_means(&table, for_t().seed(seed).group("customer")) / total
    };
    let ratios: Vec<f64> = seeds(8).map(ratio).collect();
    println!("groups {ratios:.2?}");
    assert!(ratios.iter().all(|ratio| (0.75..=1.25).contains(ratio)), "{ratios:?}");
}

#[test]
fn the_regions_of_bounded_targets_hold_what_they_say() {
    let mut all = Vec::new();
    for targets in [2, 4, 6] {
        for (mut dice, seed) in seeds(3) {
            let mut draw = |n| {
                let t = Array2::from_shape_simple_fn((n, targets), || dice.uniform());
                let x =
                    Array2::from_shape_fn((n, 1), |(n, _)| t.row(n).sum() + 0.3 * dice.normal());
                data(x, t).with_bounds(&vec![[0.0, 1.0]; targets]).unwrap()
            };
            let model = fit(&draw(1000), Options::new().seed(seed)).unwrap();
            let score = model.score(&draw(600)).unwrap();
            println!(
                "box {targets} {score:.2?} {} {}",
                model.options().widening,
                model.options().components
            );
            all.push(score.coverage90);
        }
    }
    assert!(all.iter().all(|share| (0.86..=0.96).contains(share)), "{all:?}");
}

/// Specimens with a = 10U and b = 2a + N, each read five times. Those of `fresh` are read once.
fn readings(specimens: usize, times: usize, blur: f64, dice: &mut Dice) -> Vec<[f64; 2]> {
    let truths = dice.rows(specimens, |dice| {
        let a = 10.0 * dice.uniform();
        [a, 2.0 * a + dice.normal()]
    });
    let read = |n: usize| {
        let [a, b] = truths[n / times];
        [a + blur * dice.normal(), b + 0.05 * dice.normal()]
    };
    let mut rows: Vec<[f64; 2]> = (0..specimens * times).map(read).collect();
    dice.shuffle(&mut rows);
    rows
}

fn pairs(rows: &[[f64; 2]]) -> Data {
    let [x, t] = [0, 1].map(|k| Array2::from_shape_fn((rows.len(), 1), |(n, _)| rows[n][k]));
    data(x, t)
}

#[test]
fn five_readings_of_a_specimen_are_one_point() {
    let mut all = Vec::new();
    for blur in [0.0, 0.01] {
        for (mut dice, seed) in seeds(6) {
            let (own, fresh) =
                (readings(40, 5, blur, &mut dice), readings(2000, 1, blur, &mut dice));
            let nll =
                fit(&pairs(&own), Options::new().seed(seed)).unwrap().nll(&pairs(&fresh)).unwrap();
            let predictor = fit_table(&table("a t", &own), for_t().seed(seed)).unwrap();
            let (said, found) =
                (predictor.held_out(), predictor.score(&table("a t", &fresh)).unwrap());
            println!(
                "specimens {blur} nll {nll:.2} said {:.2} {:.2} found {:.2} {:.2} {:?}",
                said.coverage90,
                said.log_likelihood,
                found.coverage90,
                found.log_likelihood,
                codes_of(predictor.notices())
            );
            // The truth has an NLL of 1.42.
            all.push(
                nll <= 1.6
                    && found.coverage90 >= 0.82
                    && (said.log_likelihood - found.log_likelihood).abs() < 0.35,
            );
        }
    }
    assert!(all.iter().all(|&holds| holds));
}

#[test]
fn a_precise_line_keeps_its_precision() {
    let mut all = Vec::new();
    for points in [30, 80, 200] {
        for (mut dice, seed) in seeds(4) {
            let rows = dice.rows(points, |dice| {
                let x = 1000.0 * dice.uniform();
                [x, 2.0 * x + 5.0 + 0.1 * dice.normal()]
            });
            let model = fit(&pairs(&rows), Options::new().seed(seed)).unwrap();
            all.push(model.predict(array![500.0].view()).unwrap().variance().sqrt());
            assert_eq!(codes(&model), [""; 0]);
        }
    }
    println!("precise {all:.3?}");
    assert!(all.iter().all(|sd| (0.07..=0.13).contains(sd)), "{all:?}");
}

#[test]
fn rare_large_amounts_keep_their_total() {
    let ratio = |(mut dice, seed): (Dice, u64)| {
        let rows = dice.rows(2000, |dice| {
            let group = (3.0 * dice.uniform()).floor();
            let is_claim = dice.uniform() < 0.01 * (group + 1.0);
            [group, dice.normal(), if is_claim { (8.0 + dice.normal()).exp() } else { 0.0 }]
        });
        let columns = vec![
            Column::texts("group", rows.iter().map(|row| format!("G{}", row[0]))),
            Column::numbers("x", rows.iter().map(|row| row[1])),
            Column::numbers("t", rows.iter().map(|row| row[2])),
        ];
        total_of_means(&Table::from_columns(columns).unwrap(), for_t().seed(seed))
            / rows.iter().map(|row| row[2]).sum::<f64>()
    };
    let mut ratios: Vec<f64> = seeds(15).map(ratio).collect();
    ratios.sort_by(f64::total_cmp);
    println!("rare {ratios:.2?}");
    assert!(ratios[7] >= 0.92 && ratios[0] >= 0.7 && ratios[14] <= 1.0 / 0.7, "{ratios:?}");
}

#[test]
fn three_zeros_among_many_amounts_are_never_the_likeliest_value() {
    let mut all = Vec::new();
    for spread in [0.7, 1.3] {
        for (mut dice, seed) in seeds(4) {
            let mut rows = dice.rows(843, |dice| {
                let x = dice.normal();
                [
                    x,
                    dice.normal(),
                    10.0 + (100.0 * (4.0 + x + spread * dice.normal()).exp()).round() / 100.0,
                ]
            });
            rows[..3].iter_mut().for_each(|row| row[2] = 0.0);
            let predictor = fit_table(&table("x y t", &rows), for_t().seed(seed)).unwrap();
            let is_wrong = |row: &&[f64; 3]| {
                let prediction = ask(&predictor, "x y", &row[..2]);
                prediction.modes()[0] == 0.0 && prediction.cdf(0.0).unwrap() < 0.1
            };
            all.push(rows.iter().filter(is_wrong).count());
        }
    }
    println!("zeros {all:?}");
    assert!(all.iter().all(|&count| count == 0), "{all:?}");
}

#[test]
fn inputs_that_are_impossible_together_are_outside_the_data() {
    for (mut dice, seed) in seeds(3) {
        let t = Array2::from_shape_simple_fn((1000, 1), || dice.uniform());
        let x = Array2::from_shape_fn((1000, 2), |(n, _)| t[[n, 0]] + 0.02 * dice.normal());
        let model = fit(&data(x, t), Options::new().seed(seed)).unwrap();
        let model = mixture_density::Model::from_json(&model.to_json()).unwrap();
        let notices = |x: Array1<f64>| model.predict(x.view()).unwrap().notices().to_vec();
        println!("{:?}", notices(array![0.1, 0.9]));
        assert_eq!(codes_of(&notices(array![0.1, 0.9])), ["outside-data"]);
        assert_eq!(notices(array![0.1, 0.13]), []);
        assert!(model.to_json().len() < 20_000);
    }
}

#[test]
fn ten_cycles_are_found_or_said_to_be_missed() {
    let mut all = Vec::new();
    for (mut dice, seed) in seeds(5) {
        let mut draw = |n| {
            pairs(&dice.rows(n, |dice| {
                let x = 10.0 * dice.uniform();
                [x, (std::f64::consts::TAU * x).sin() + 0.2 * dice.normal()]
            }))
        };
        let model = fit(&draw(300), Options::new().seed(seed)).unwrap();
        let nll = model.nll(&draw(1000)).unwrap();
        println!("waves {nll:.2} {:?}", codes(&model));
        // The truth has an NLL of −0.19, and a flat line one of 1.1.
        all.push(nll < 0.2 || codes(&model).contains(&"underfit"));
    }
    assert!(all.iter().all(|&holds| holds));
}

#[test]
fn a_target_with_two_values_beside_smooth_ones_is_still_learned() {
    let chance = |(mut dice, seed): (Dice, u64)| {
        let rows = dice.rows(3000, |dice| {
            let [a, b, c] =
                [2.0 * dice.uniform() - 1.0, 2.0 * dice.uniform() - 1.0, dice.uniform()];
            let sign = if a * a + b * b < 0.12 && c < 0.25 { -1.0 } else { 1.0 };
            [a, b, c, (2.0 * a).sin() + c + 0.1 * dice.normal(), a * b + 0.1 * dice.normal(), sign]
        });
        let [x, t] = [0, 3].map(|k| Array2::from_shape_fn((3000, 3), |(n, j)| rows[n][k + j]));
        let model = fit(&data(x, t), Options::new().seed(seed)).unwrap();
        model.predict(array![0.0, 0.0, 0.12].view()).unwrap().cdf(0.0, 2).unwrap()
    };
    let chances: Vec<f64> = seeds(9).map(chance).collect();
    println!("binary {chances:.2?}");
    assert!(chances.iter().all(|&chance| chance >= 0.8), "{chances:?}");
}
