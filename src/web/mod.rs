//! Thin exports for the TypeScript in `www/`. They are not this crate's public interface.
//!
//! Bulk numbers cross in flat arrays. Everything else is a Rust type, whose TypeScript type is generated.

#![allow(
    missing_docs,
    missing_debug_implementations,
    clippy::missing_errors_doc,
    reason = "each export mirrors a documented function of the crate"
)]

mod canvas;
mod constants;
mod data;
mod drawing;
mod figure;
mod kept;
mod lab;
mod mixture;
mod model;
mod predictor;
mod run;
mod search;
mod table;

use std::cell::Cell;

use js_sys::{JSON, Object};
use ndarray::Array2;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

pub use self::canvas::Pass;
pub use self::data::Points;
pub use self::drawing::OpenDrawing;
pub use self::figure::Figure;
pub use self::run::OpenTrainer;
use crate::checks::rules::Rules;
use crate::data::matrix;
use crate::figures::rivals::Method;
use crate::messages::error::{Error, Result};
use crate::messages::phrase;

#[wasm_bindgen]
extern "C" {
    /// In milliseconds. A page, a worker and Node all have it.
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
}

thread_local! {
    static PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

/// Makes a panic print its message, and keep it for [`take_panic`].
#[wasm_bindgen(js_name = reportPanics)]
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        PANIC.set(Some(panic.to_string()));
    }));
}

/// JavaScript sees a panic and a failed allocation as the same trap. Only a panic leaves a message.
#[wasm_bindgen(js_name = takePanic)]
pub fn take_panic() -> Option<String> {
    PANIC.take()
}

/// How many slips of the keyboard lie between two names.
#[wasm_bindgen(js_name = editDistance)]
pub fn edit_distance(one: &str, other: &str) -> usize {
    strsim::osa_distance(one, other)
}

/// A JavaScript `Error` with the variant's `code` and fields, and the `phrases` that translate those.
impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        let thrown = js_sys::Error::new(&error.to_string());
        let mut fields = serde_json::json!(error);
        fields["phrases"] = error.phrases();
        Object::assign(&thrown, plain(&fields).unchecked_ref()).into()
    }
}

fn plain(value: &impl Serialize) -> JsValue {
    let json = serde_json::to_string(value).expect("what crosses is plain data");
    JSON::parse(&json).expect("serde_json writes JSON")
}

fn give<T: Tsify + Serialize>(value: &T) -> Ts<T> {
    Ts::new_unchecked(plain(value))
}

/// Reads an object of a generated type. If it is a user's options, [`options`] words the errors better.
fn take<T: Tsify, U: DeserializeOwned>(value: &Ts<T>) -> Result<U> {
    let json = JSON::stringify(&value.js_value()).ok().and_then(|json| json.as_string());
    let json = json.as_deref().unwrap_or("null");
    let read = match json.parse() {
        Ok(serde_json::Value::Object(fields)) => U::deserialize(&fields).ok(),
        _ => None,
    };
    read.ok_or_else(|| Error::argument("options", json, phrase::plain_data()))
}

fn options<T: Tsify + Rules>(value: &Ts<T>) -> Result<T> {
    T::from_json(&take(value)?)
}

fn method(name: &str) -> Result<Method> {
    Method::deserialize(&serde_json::Value::from(name))
        .map_err(|_| Error::argument("method", name, phrase::plain_data()))
}

/// Calls `work` with a number of steps until it says that it is done, or `budget` milliseconds have passed.
/// A step may take microseconds or seconds, so that number is tuned to take a millisecond or two.
fn work_for(budget: f64, work: &mut dyn FnMut(u64) -> Result<bool>) -> Result<()> {
    let (start, mut steps) = (now(), 1);
    let mut before = start;
    while !work(steps)? && now() < start + budget {
        let after = now();
        steps = if after - before < 1.0 { steps.saturating_mul(2) } else { steps.div_ceil(2) };
        before = after;
    }
    Ok(())
}

fn flat(matrix: Array2<f64>) -> Vec<f64> {
    matrix.into_raw_vec_and_offset().0
}
