//! Text and back, through JavaScript's `JSON`.

use js_sys::{Array, JSON, Object, Reflect};
use wasm_bindgen::{JsCast, JsValue};

use super::Json;

/// No document of ours is nested half as deep, and a hostile one must not overflow the stack.
const DEEPEST: usize = 16;

pub fn parse(text: &str) -> Result<Json, String> {
    let value = JSON::parse(text)
        .map_err(|error| String::from(error.unchecked_into::<js_sys::Error>().message()))?;
    Ok(tree(&value, DEEPEST))
}

pub fn write(json: &Json) -> String {
    JSON::stringify(&json.into()).map(String::from).unwrap_or_default()
}

fn tree(value: &JsValue, depth: usize) -> Json {
    if let Some(number) = value.as_f64() {
        Json::Number(number)
    } else if let Some(text) = value.as_string() {
        Json::Text(text)
    } else if depth == 0 || !value.is_object() {
        value.as_bool().map_or(Json::Null, Json::Bool)
    } else if let Some(items) = value.dyn_ref::<Array>() {
        Json::List(items.iter().map(|item| tree(&item, depth - 1)).collect())
    } else {
        let field = |entry: JsValue| {
            let entry: Array = entry.unchecked_into();
            (entry.get(0).as_string().unwrap_or_default(), tree(&entry.get(1), depth - 1))
        };
        Json::Object(Object::entries(value.unchecked_ref::<Object>()).iter().map(field).collect())
    }
}

impl From<&Json> for JsValue {
    fn from(json: &Json) -> Self {
        match json {
            Json::Null => Self::NULL,
            Json::Bool(value) => (*value).into(),
            Json::Number(value) => (*value).into(),
            Json::Text(text) => text.into(),
            Json::List(items) => items.iter().map(Self::from).collect::<Array>().into(),
            Json::Object(fields) => {
                let object = Object::new();
                for (name, value) in fields {
                    // Setting a field of a plain object cannot fail.
                    let _ = Reflect::set(&object, &name.into(), &value.into());
                }
                object.into()
            }
        }
    }
}
