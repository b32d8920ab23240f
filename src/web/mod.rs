//! Thin exports for the JavaScript in `www/`. They are not this crate's public interface.
//!
//! Numbers cross in flat arrays, and everything else as JSON.

mod canvas;
mod data;
mod figure;
mod model;
mod run;
#[cfg(all(test, target_arch = "wasm32"))]
mod tests;

use js_sys::{JSON, Object};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use wasm_bindgen::prelude::*;

use crate::error::Error;

/// A JavaScript `Error` with the variant's `code` and fields.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let fields = JSON::parse(&to_json(&error)).unwrap_or_default();
        Object::assign(&js_sys::Error::new(&error.to_string()), fields.unchecked_ref()).into()
    }
}

fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("numbers, strings and lists always serialise")
}

fn from_json<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Error> {
    serde_json::from_str(json).map_err(|error| Error::argument("the argument", error, "plain data"))
}

/// A JavaScript object of options. Taking each known one out leaves those that are misspelt.
struct Fields {
    fields: Map<String, Value>,
    known: Vec<&'static str>,
}

impl Fields {
    fn parse(json: &str) -> Result<Self, Error> {
        Ok(Self { fields: from_json(json)?, known: Vec::new() })
    }

    fn take<T>(
        &mut self,
        name: &'static str,
        read: fn(&Value) -> Option<T>,
        expected: &str,
    ) -> Result<Option<T>, Error> {
        self.known.push(name);
        let value = self.fields.remove(name);
        value
            .map(|value| read(&value).ok_or_else(|| Error::option(name, &value, expected)))
            .transpose()
    }

    fn seed(&mut self) -> Result<Option<u64>, Error> {
        self.take("seed", Value::as_u64, "a whole number from 0 to 2^53 - 1")
    }

    fn finish(self) -> Result<(), Error> {
        self.fields
            .keys()
            .next()
            .map_or(Ok(()), |name| Err(Error::unknown_option(name, &self.known)))
    }
}
