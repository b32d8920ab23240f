//! What every saved file shares: it is JSON, it names its format and version, and damage is named.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::checks::limits;
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::messages::words::excerpt;

/// Room for the largest network, even when every number is indented on a line of its own.
const MOST_BYTES: usize = 50 * limits::PARAMETERS;

/// Reads a file of this format, in any version from 1 to `newest`. `upgrade` rewrites it from its version to the newest.
pub fn open<T: DeserializeOwned>(
    text: &str,
    format: &str,
    newest: u64,
    upgrade: fn(&mut Value, u64),
) -> Result<T> {
    let text = text.trim_start_matches('\u{feff}');
    limits::check(phrase::model_bytes(), text.len() as u64, MOST_BYTES)?;
    // Every value follows a comma or an opening bracket, so this bounds what parsing allocates.
    let values = text.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    limits::check(phrase::model_values(), values as u64, limits::PARAMETERS * 5 / 4)?;

    let mut json: Value = text.parse().map_err(|error: serde_json::Error| {
        Error::model(match error.is_eof() && !text.trim().is_empty() {
            true => phrase::cut_short(),
            false => phrase::not_json_from(error.line(), error.column()),
        })
    })?;
    let shown = |field: &str| excerpt(&json[field].to_string(), 60);
    if json["format"] != format {
        let reason = phrase::other_format(shown("format"), Value::from(format));
        return Err(Error::model(reason));
    }
    match json["version"].as_u64() {
        Some(version) if version > newest => {
            return Err(Error::NewerModel { version, supported: newest });
        }
        Some(version @ 1..) => upgrade(&mut json, version),
        _ => return Err(Error::model(phrase::other_version(shown("version")))),
    }
    serde_path_to_error::deserialize(&json).map_err(|error| {
        // A field that is missing has no path of its own, and serde names it in its message.
        let (path, message) = (error.path().to_string(), error.inner().to_string());
        let field =
            message.strip_prefix("missing field `").map_or("", |rest| rest.trim_end_matches('`'));
        damaged(format!("{path}.{field}").trim_matches('.'))
    })
}

/// Gives an object those of these fields that it lacks. Anything else is damaged, and stays as it is.
pub fn fill(object: &mut Value, fields: Value) {
    if let (Value::Object(object), Value::Object(fields)) = (object, fields) {
        fields.into_iter().for_each(|(name, value)| _ = object.entry(name).or_insert(value));
    }
}

/// The items of a list. Anything else has none.
pub fn each(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

/// The error for the part at this path, such as `layers[1]`.
pub fn damaged(path: impl Display) -> Error {
    Error::model(phrase::damaged_part(excerpt(&path.to_string(), 200)))
}

/// Refuses the part at this path unless it is sound.
pub fn ensure(is_sound: bool, path: impl Display) -> Result<()> {
    if is_sound { Ok(()) } else { Err(damaged(path)) }
}
