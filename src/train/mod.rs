//! From data and options to a model.

mod adam;
pub(crate) mod annealing;
pub(crate) mod batches;
pub(crate) mod defaults;
mod diagnosis;
mod export;
pub(crate) mod fit;
pub(crate) mod holdout;
pub(crate) mod initial;
mod line;
pub(crate) mod monitor;
pub(crate) mod optimizer;
pub(crate) mod rows;
pub(crate) mod search;
pub(crate) mod selection;
mod soap;
pub(crate) mod trainer;
mod underfit;
