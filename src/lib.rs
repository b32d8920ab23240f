//! x

#![cfg_attr(not(feature = "web"), allow(dead_code))]
mod data;
mod error;
mod limits;
mod math;
mod mixture;
mod model;
mod notice;
mod train;

pub use data::{Data, Example, ExampleOptions};
pub use error::{Error, Result};
pub use mixture::Mixture;
pub use model::Model;
pub use model::options::{Covariance, Jitter, Loss, Options, ResolvedOptions, Schedule};
pub use ndarray;
pub use notice::Notice;
pub use train::trainer::{Progress, Trainer};
