//! What every saved file shares: it is JSON, it names its format and version, and damage is named.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::error::{Error, Result};
use crate::limits;
use crate::words::phrase;

/// Room for the largest network, even when every number is indented on a line of its own.
const MOST_BYTES: usize = 50 * limits::PARAMETERS;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Label {
    format: Value,
    version: Value,
}

/// Reads a file that has to be of this format and version.
pub fn read<T: DeserializeOwned>(json: &str, format: &str, supported: u64) -> Result<T> {
    let json = json.trim_start_matches('\u{feff}');
    check_label(json, format, supported)?;
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(
        |error| {
            // serde names a missing field between backticks, and gives the path to its parent.
            let message = error.inner().to_string();
            let field =
                message.strip_prefix("missing field `").and_then(|rest| rest.split('`').next());
            let path = format!("{}.{}", error.path(), field.unwrap_or(""));
            damaged(path.trim_matches('.'))
        },
    )
}

/// The error for a file whose part at `path` cannot be used.
pub fn damaged(path: &str) -> Error {
    Error::model(phrase!("its part {} is missing or damaged", path))
}

fn check_label(json: &str, format: &str, supported: u64) -> Result<()> {
    limits::check(phrase!("bytes in a model file"), json.len() as u64, MOST_BYTES)?;
    // Every value follows a comma or an opening bracket, so this bounds what parsing allocates.
    let values = json.bytes().filter(|byte| matches!(byte, b',' | b'[' | b'{')).count();
    limits::check(phrase!("values in a model file"), values as u64, limits::PARAMETERS * 5 / 4)?;

    let label: Label = serde_json::from_str(json).map_err(|error| {
        Error::model(match error.is_eof() && !json.trim().is_empty() {
            true => phrase!("it is cut short, and so is not JSON").to_owned(),
            false => {
                phrase!("it is not JSON, from line {}, column {}", error.line(), error.column())
            }
        })
    })?;
    if label.format != format {
        return Err(Error::model(phrase!(
            "its format is {}, not {}",
            label.format,
            Value::from(format)
        )));
    }
    match label.version.as_u64() {
        Some(version) if version == supported => Ok(()),
        Some(version) if version > supported => Err(Error::NewerModel { version, supported }),
        _ => Err(Error::model(phrase!("its version is {}", label.version))),
    }
}
