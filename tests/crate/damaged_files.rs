//! Whatever one value of a file is changed to, the file is either refused or answers with finite numbers.

use mixture_density::ndarray::{Array2, array};
use mixture_density::{Column, Model, Options, Predictor, Table, fit_table};
use serde_json::{Value, json};

use crate::support::{Dice, data, for_t, train};

const ABSURD: [f64; 9] = [0.0, -1.0, 1e-320, 1e-140, 1e12, 1e38, -1e38, 1e140, -1e140];

/// The path of each number, truth and null. Of a long list, only the first and the last entry count.
fn leaves(value: &Value, path: String) -> Vec<String> {
    let within = |key: String, part| leaves(part, format!("{path}/{key}"));
    match value {
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, part)| within(key.clone(), part)).collect()
        }
        Value::Array(parts) => (parts.iter().enumerate())
            .filter(|&(i, _)| parts.len() <= 4 || i == 0 || i + 1 == parts.len())
            .flat_map(|(i, part)| within(i.to_string(), part))
            .collect(),
        Value::String(_) => Vec::new(),
        _ => vec![path],
    }
}

/// `answers` opens a file and gives all that it says of some ordinary rows.
fn damage(json: &str, answers: impl Fn(&str) -> mixture_density::Result<Vec<f64>>) {
    let sound: Value = serde_json::from_str(json).unwrap();
    assert!(answers(json).unwrap().iter().all(|value| value.is_finite()));
    let mut faults = Vec::new();
    for path in leaves(&sound, String::new()) {
        let values = match sound.pointer(&path).unwrap() {
            Value::Bool(truth) => vec![json!(!truth)],
            _ => ABSURD.map(|value| json!(value)).to_vec(),
        };
        for value in values {
            let mut file = sound.clone();
            *file.pointer_mut(&path).unwrap() = value.clone();
            match answers(&file.to_string()) {
                Ok(all) if all.iter().all(|value| value.is_finite()) => {}
                Err(error) if error.code() == "invalid-model" => {}
                Ok(all) => faults.push(format!("{path} = {value}: {all:?}")),
                Err(error) => faults.push(format!("{path} = {value}: {error}")),
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_damaged_model_with_bounds() {
    for targets in [1, 2] {
        let dice = &mut Dice::new(1);
        let t = Array2::from_shape_simple_fn((100, targets), || dice.uniform());
        let x = Array2::from_shape_fn((100, 2), |(n, _)| t.row(n).sum() + 0.1 * dice.normal());
        let points = data(x, t).with_bounds(&vec![[0.0, 1.0]; targets]).unwrap();
        let model =
            train(&points, Options::new().components(2).hidden_units(vec![2]).epochs(50).seed(1));
        damage(&model.to_json(), |json| {
            let mixture = Model::from_json(json)?.predict(array![0.7, 0.8].view())?;
            let mut all = vec![mixture.variance(), mixture.quantile(0.9, 0)?, mixture.cdf(0.5, 0)?];
            all.push(mixture.pdf(mixture.mean().view())?);
            all.extend(mixture.mean().iter().chain(&mixture.modes()).chain(&mixture.covariances()));
            all.extend(mixture.sample(2, 1.0, Some(1))?);
            Ok(all)
        });
    }
}

#[test]
fn a_damaged_predictor() {
    for (rows, bend) in [(40, 0.0), (120, 2.0)] {
        let dice = &mut Dice::new(1);
        let x: Vec<f64> = (0..rows).map(|_| dice.normal()).collect();
        let t = x.iter().map(|x| (x + bend * x.abs() + 0.2 * dice.normal()).exp());
        let table = |rows: usize, t: Vec<f64>| {
            let days = (0..rows).map(|n| format!("2024-{:02}-{:02}", n % 12 + 1, n % 28 + 1));
            Table::from_columns(vec![
                Column::numbers("x", (0..rows).map(|n| if n == 1 { f64::NAN } else { x[n] })),
                Column::texts("day", days),
                Column::texts("shop", (0..rows).map(|n| ["a", "b", "c"][n % 3])),
                Column::numbers("t", t),
            ])
            .unwrap()
        };
        let mut file: Value =
            serde_json::from_str(&fit_table(&table(rows, t.collect()), for_t()).unwrap().to_json())
                .unwrap();
        // One fold and a few rows are as good as all, and quicker to read.
        file["folds"].as_array_mut().unwrap().truncate(1);
        file["donors"].as_array_mut().unwrap().truncate(5);
        file["imputations"] = json!(2);
        let asked = table(2, vec![1.0; 2]);
        damage(&file.to_string(), |json| {
            let mut all = Vec::new();
            for prediction in Predictor::from_json(json)?.predict_all(&asked)? {
                all.extend([prediction.mean(), prediction.quantile(0.9)?, prediction.cdf(1.0)?]);
                all.extend(prediction.modes().into_iter().chain(prediction.sample(2, Some(1))?));
                all.extend(prediction.regions(0.9)?.concat());
            }
            Ok(all)
        });
    }
}
