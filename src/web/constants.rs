//! What the TypeScript takes from the crate so as not to say it twice: the English catalogue, and the limits.

use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::checks::limits;
use crate::figures::{corner, sample};
use crate::messages::english::{phrase, sentence};

/// The build calls this, and writes it out as TypeScript. A page needs it before the wasm has started.
#[wasm_bindgen]
pub fn constants() -> String {
    let limits = json!({
        "MOST_COMPONENTS": limits::COMPONENTS,
        "MOST_VALUES": limits::VALUES,
        "LARGEST": limits::MAGNITUDE,
        "CORNER_TARGETS": [corner::TARGETS.start(), corner::TARGETS.end()],
        "PICKER_HEIGHT": sample::PICKER_HEIGHT,
    });
    json!({ "phrases": phrase::ALL, "sentences": sentence::ALL, "limits": limits }).to_string()
}
