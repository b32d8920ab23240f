//! From data and options to a model.

mod adam;
pub(crate) mod defaults;
mod diagnosis;
mod initial;
pub(crate) mod monitor;
mod residuals;
pub(crate) mod rows;
pub(crate) mod search;
pub(crate) mod trainer;
