//! The crate's public interface, natively and as wasm.

mod formula;
mod mixture;
mod model_file;
#[cfg(not(target_arch = "wasm32"))]
mod predictor_cases;
mod predictor_inputs;
#[cfg(not(target_arch = "wasm32"))]
mod predictor_money;
#[cfg(not(target_arch = "wasm32"))]
mod predictor_sharpness;
#[cfg(not(target_arch = "wasm32"))]
mod predictor_trust;
#[cfg(not(target_arch = "wasm32"))]
mod properties;
#[cfg(not(target_arch = "wasm32"))]
mod search;
mod support;
mod table;
mod table_awkward;
mod training;
