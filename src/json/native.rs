//! Text and back, through serde_json.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::Json;

pub fn parse(text: &str) -> Result<Json, String> {
    serde_json::from_str(text).map(tree).map_err(|error| error.to_string())
}

pub fn write(json: &Json) -> String {
    serde_json::to_string(json).expect("numbers, strings and lists always serialise")
}

fn tree(value: Value) -> Json {
    match value {
        Value::Null => Json::Null,
        Value::Bool(value) => Json::Bool(value),
        Value::Number(number) => number.as_f64().map_or(Json::Null, Json::Number),
        Value::String(text) => Json::Text(text),
        Value::Array(items) => Json::List(items.into_iter().map(tree).collect()),
        Value::Object(fields) => {
            Json::Object(fields.into_iter().map(|(name, value)| (name, tree(value))).collect())
        }
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(value) => serializer.serialize_bool(*value),
            // 3 and not 3.0, as JavaScript writes it.
            Self::Number(value) if *value == *value as i64 as f64 && value.abs() < 1e18 => {
                serializer.serialize_i64(*value as i64)
            }
            Self::Number(value) => serializer.serialize_f64(*value),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Object(fields) => {
                serializer.collect_map(fields.iter().map(|(name, value)| (name, value)))
            }
        }
    }
}
