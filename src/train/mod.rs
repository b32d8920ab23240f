//! From data and options to a model.

mod adam;
mod batches;
pub(crate) mod defaults;
mod diagnosis;
mod export;
pub(crate) mod fit;
pub(crate) mod holdout;
mod initial;
pub(crate) mod monitor;
mod optimizer;
mod rows;
pub(crate) mod search;
pub(crate) mod selection;
mod soap;
pub(crate) mod trainer;
mod underfit;
