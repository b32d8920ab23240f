//! Thin exports for the JavaScript in `www/`. They are not this crate's public interface.
//!
//! Numbers cross in flat arrays, and everything else as JSON.

#![allow(missing_docs, reason = "each export mirrors a documented function of the crate")]

mod canvas;
mod data;
mod figure;
mod model;
mod run;

use js_sys::Object;
use wasm_bindgen::prelude::*;

pub use self::data::Points;
pub use self::figure::Figure;
pub use self::run::Run;
use crate::error::{Error, Result};
use crate::json::Json;

/// A JavaScript `Error` with the variant's `code` and fields.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let text = |text: &String| Json::from(text.as_str());
        let mut fields = match &error {
            Error::InvalidData { field, value, expected }
            | Error::InvalidOption { field, value, expected }
            | Error::InvalidArgument { field, value, expected } => {
                vec![("field", text(field)), ("value", text(value)), ("expected", text(expected))]
            }
            Error::UnknownOption { field, expected } => {
                vec![("field", text(field)), ("expected", text(expected))]
            }
            &Error::TooLarge { what, value, limit } => {
                vec![("what", what.into()), ("value", value.into()), ("limit", limit.into())]
            }
            &Error::NewerModel { version, supported } => {
                vec![("version", version.into()), ("supported", supported.into())]
            }
            Error::InvalidModel { reason }
            | Error::InvalidTable { reason }
            | Error::NoEntropy { reason } => vec![("reason", text(reason))],
            Error::AmbiguousTable { line, value, meanings, option, choices } => vec![
                ("line", (*line).into()),
                ("value", text(value)),
                ("first", text(&meanings[0])),
                ("second", text(&meanings[1])),
                ("option", (*option).into()),
                ("choices", Json::of_each(*choices, |&choice| choice.into())),
            ],
            Error::BinaryTable => Vec::new(),
        };
        fields.push(("code", error.code().into()));
        let fields = Self::from(&Json::object(fields));
        Object::assign(&js_sys::Error::new(&error.to_string()), fields.unchecked_ref()).into()
    }
}

fn parse(json: &str) -> Result<Json> {
    Json::parse(json).map_err(|reason| Error::argument("the argument", reason, "plain data"))
}

/// A JavaScript object of options, none of them misspelt.
struct Fields(Json);

impl Fields {
    fn parse(json: &str, known: &[&str]) -> Result<Self> {
        let json = parse(json)?;
        match json.fields().iter().find(|(name, _)| !known.contains(&name.as_str())) {
            Some((name, _)) => Err(Error::unknown_option(name, known)),
            None => Ok(Self(json)),
        }
    }

    fn get<T>(
        &self,
        name: &str,
        read: fn(&Json) -> Option<T>,
        expected: &str,
    ) -> Result<Option<T>> {
        match self.0.get(name) {
            Json::Null => Ok(None),
            value => read(value).map(Some).ok_or_else(|| Error::option(name, value, expected)),
        }
    }

    fn seed(&self) -> Result<Option<u64>> {
        self.get("seed", Json::whole, "a whole number, at least 0")
    }
}
