//! What the TypeScript takes from the crate so as not to say it twice: the English catalogue, and the limits.

use serde_json::json;
use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::{give, take};
use crate::checks::limits;
use crate::figures::corner;
use crate::messages::english::{phrase, sentence};
use crate::messages::error::Result;
use crate::messages::notice::Notice;

/// The build calls this, and writes it out as TypeScript. A page needs it before the wasm has started.
#[wasm_bindgen]
pub fn constants() -> String {
    let limits = json!({
        "MOST_COMPONENTS": limits::COMPONENTS,
        "MOST_VALUES": limits::VALUES,
        "LARGEST": limits::MAGNITUDE,
        "CORNER_TARGETS": [corner::TARGETS.start(), corner::TARGETS.end()],
    });
    json!({ "phrases": phrase::ALL, "sentences": sentence::ALL, "limits": limits }).to_string()
}

/// The notice with its message written anew, after one of its values has been changed.
#[wasm_bindgen]
pub fn reworded(notice: &Ts<Notice>) -> Result<Ts<Notice>> {
    let notice: Notice = take(notice)?;
    Ok(give(&notice.finding().map_or(notice, Notice::from)))
}
