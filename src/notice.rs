//! Things that a user should know about a result, which are not errors.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// A finding about a fit or a table, in plain words and with its remedy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Notice {
    /// A stable name, such as `sigma-floor`.
    pub code: String,
    /// What was found, and what to do about it.
    pub message: String,
    /// The values that the message names, for programs and translations.
    pub values: Map<String, Value>,
}

impl Notice {
    /// Fills each `{name}` of `template` from `values`, in one pass, so braces in a value stay text.
    pub(crate) fn new(code: &str, template: &str, values: &[(&str, Value)]) -> Self {
        let mut map = Map::new();
        for (name, value) in values {
            map.insert((*name).to_owned(), value.clone());
        }
        let mut message = String::new();
        for (position, piece) in template.split(['{', '}']).enumerate() {
            match map.get(piece).filter(|_| position % 2 == 1) {
                Some(Value::String(text)) => message.push_str(text),
                Some(Value::Array(items)) => {
                    let shown: Vec<String> = items.iter().take(10).map(Value::to_string).collect();
                    message.push_str(&shown.join(", "));
                    message.push_str(if items.len() > shown.len() { ", …" } else { "" });
                }
                Some(value) => message.push_str(&value.to_string()),
                None => message.push_str(piece),
            }
        }
        Self { code: code.to_owned(), message, values: map }
    }
}
