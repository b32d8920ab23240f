//! Model files: they reload exactly, version 1 stays readable, and damage is named.

use crate::support::{example, near, train};
use mixture_density::ndarray::array;
use mixture_density::{Covariance, Example, Loss, Model, Options};
use serde_json::{Value, json};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen_test::wasm_bindgen_test as test;

/// Never change this file: it stands for the files that users have saved.
const VERSION_1: &str = include_str!("../fixtures/model-v1.json");

#[test]
fn a_saved_model_is_the_same_model() {
    let points = example(Example::RobotArm, 25, 1)
        .with_names(vec!["\"a\"".into(), "长".into()], vec!["b".into(), "c".into()])
        .unwrap();
    for covariance in [Covariance::Isotropic, Covariance::Diagonal, Covariance::Full] {
        for loss in [Loss::Likelihood, Loss::SquaredError] {
            let model = train(&points, Options::new().covariance(covariance).loss(loss).epochs(50));
            assert!(!model.notices().is_empty());
            assert_eq!(Model::from_json(&model.to_json()).unwrap(), model);
        }
    }
}

/// The expected numbers come from the NumPy code in docs/model-file.md.
#[test]
fn a_version_1_file_predicts_as_it_always_has() {
    let model = Model::from_json(VERSION_1).unwrap();
    assert_eq!((model.x_names()[1].as_str(), model.t_names()[0].as_str()), ("y (m)", "θ1"));
    assert_eq!((model.options().seed, model.notices()[0].code.as_str()), (7, "too-few-points"));
    let mixture = model.predict(array![0.6, 0.65].view()).unwrap();
    near(mixture.weights()[0], 0.592_446_152_270_228, 1e-12);
    near(mixture.means()[[1, 1]], 2.335_941_947_481_811, 1e-12);
    near(mixture.covariances()[[0, 0, 1]], -0.025_992_147_810_865, 1e-12);
}

#[test]
fn a_file_keeps_a_huge_batch_size_and_a_notice_from_another_release() {
    let mut file: Value = serde_json::from_str(VERSION_1).unwrap();
    file["options"]["batchSize"] = json!(u64::MAX as f64);
    file["notices"][0] = json!({ "code": "new", "message": "Hello.", "values": [1, "a"] });
    let model = Model::from_json(&file.to_string()).unwrap();
    assert_eq!((model.options().batch_size, model.notices()[0].finding()), (u64::MAX, None));
    assert_eq!(
        serde_json::from_str::<Value>(&model.to_json()).unwrap()["notices"],
        file["notices"]
    );
}

#[test]
fn damage_is_named() {
    for (path, value, code, cause) in [
        ("/version", json!(5), "newer-model", "version 5"),
        ("/format", json!("onnx"), "invalid-model", "onnx"),
        ("/options/components", json!(1e9), "invalid-model", "components"),
        ("/options/hiddenUnits", json!([512, 512]), "invalid-model", "layers"),
        ("/options", json!(null), "invalid-model", "missing"),
        ("/x", json!({ "names": ["a", "b"], "mean": [0, 0] }), "invalid-model", "part x.scale is"),
        ("/t/scale/0", json!(0), "invalid-model", "scale"),
        ("/x/mean", json!([]), "invalid-model", "mean"),
        ("/layers/0/weights/1/0", json!("1"), "invalid-model", "layers[0]"),
        ("/layers/1/biases/0", json!(1e300), "invalid-model", "layers[1]"),
        ("/notices/0", json!(3), "invalid-model", "notices"),
    ] {
        let mut file: Value = serde_json::from_str(VERSION_1).unwrap();
        *file.pointer_mut(path).unwrap() = value;
        let error = Model::from_json(&file.to_string()).unwrap_err();
        assert!(error.code() == code && error.to_string().contains(cause), "{path}: {error}");
    }
    for text in
        ["", &VERSION_1[..VERSION_1.len() / 2], &("[".repeat(100_000) + &"]".repeat(100_000))]
    {
        assert_eq!(Model::from_json(text).unwrap_err().code(), "invalid-model");
    }
}
