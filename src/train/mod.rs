//! From data and options to a model.

mod adam;
pub(crate) mod defaults;
mod diagnosis;
pub(crate) mod holdout;
mod initial;
pub(crate) mod monitor;
mod residuals;
mod rows;
pub(crate) mod search;
pub(crate) mod trainer;
mod underfit;
