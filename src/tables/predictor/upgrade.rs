//! Rewrites an older predictor file in the newest form, with the same answers, so that nothing else knows of versions.

use serde_json::{Value, json};

use super::prediction::target::Target;
use crate::checks::document::{each, fill};
use crate::model;

/// Each step takes a file to the next version. What is damaged stays as it is, for the reader to name.
pub fn upgrade(file: &mut Value, version: u64) {
    if version < 2 {
        fill(file, json!({ "knee": Target::LAST_KNEE, "widening": 1, "imputations": 20 }));
        each(&mut file["inputs"]).for_each(|input| fill(input, json!({ "imputed": false })));
    }
    if version < 3 {
        let step = u8::from(file["support"]["whole"] == true);
        fill(file, json!({ "step": step, "nearest": [null, null], "smoothing": "added" }));
        for input in each(&mut file["inputs"]) {
            for path in ["/encoding/number", "/encoding/date/0"] {
                input
                    .pointer_mut(path)
                    .into_iter()
                    .for_each(|scale| fill(scale, json!({ "knee": 0 })));
            }
        }
    }
    if version < 4 {
        let bandwidth = match file["smoothing"].as_str() {
            Some("added") => json!({ "least": 0, "added": 0.45 }),
            Some("least") => json!({ "least": 0.45, "added": 0 }),
            _ => Value::Null,
        };
        fill(file, json!({ "bandwidth": bandwidth, "tolerance": 1, "reach": 1 }));
        let is_scaled = |input: &&mut Value| input["encoding"].get("category").is_none();
        let flat = vec![0.0; each(&mut file["inputs"]).filter(is_scaled).count()];
        for member in each(&mut file["folds"]).flat_map(each) {
            fill(member, json!({ "sigmas": [] }));
            if member["line"].is_array() {
                let straight = member.get("straight").filter(|slopes| **slopes != json!([]));
                let straight = straight.cloned().unwrap_or_else(|| json!(flat));
                member["line"] =
                    json!({ "terms": member["line"], "straight": straight, "effects": [] });
            }
        }
    }
    for member in each(&mut file["folds"]).flat_map(each) {
        if let Some(model) = member.get_mut("model") {
            let version = model["version"].as_u64().unwrap_or(1);
            model::file::upgrade(model, version);
        }
    }
}
