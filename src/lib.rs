//! Mixture density networks (Bishop 1994): neural networks that predict a whole distribution.
//!
//! Where one input has several right answers, least squares learns their average, which may be no
//! answer at all. A mixture density network predicts
//!
//! p(t | x) = Σᵢ αᵢ(x) N(t; μᵢ(x), Σᵢ(x))
//!
//! and so can give each answer a Gaussian of its own.
//!
//! # A tour
//!
//! [`Data`] holds one point in each row. Here x = t², so each x has two answers, t = ±√x.
//!
//! ```
//! use mixture_density::ndarray::{Array1, Axis, array};
//! use mixture_density::{Data, Model, Options, fit};
//!
//! let t = Array1::linspace(-1.0_f64, 1.0, 400).insert_axis(Axis(1));
//! let x = t.mapv(|t| t * t);
//! let data = Data::new(x.view(), t.view())?;
//!
//! // `fit` chooses every option that is left out. A seed makes it repeatable.
//! let model = fit(&data, Options::new().components(2).seed(1))?;
//!
//! // A prediction is a `Mixture`. Its mean is useless here, but its modes are the two answers.
//! let mixture = model.predict(array![0.25].view())?;
//! assert!(mixture.mean()[0].abs() < 0.1);
//! let modes = mixture.modes();
//! assert_eq!(modes.nrows(), 2);
//! assert!(modes.iter().all(|t| (t.abs() - 0.5).abs() < 0.02));
//!
//! // It also has a density, quantiles and samples.
//! assert!(mixture.pdf(array![0.0].view())? < 1e-6);
//! assert!(mixture.quantile(0.9, 0)? > 0.45);
//! assert_eq!(mixture.sample(100, 1.0, Some(7))?.dim(), (100, 1));
//!
//! // Notices say in plain words what looks wrong with a fit, and what to do about it.
//! for notice in model.notices() {
//!     println!("{}", notice.message);
//! }
//!
//! // A model file holds everything, so the copy predicts exactly the same.
//! let copy = Model::from_json(&model.to_json())?;
//! assert_eq!(copy.predict(array![0.25].view())?, mixture);
//! # Ok::<(), mixture_density::Error>(())
//! ```
//!
//! To watch a network learn, step a [`Trainer`]. [`Table`] reads CSV and its relatives, and
//! [`Example`] has the classic problems. Bad input gives an [`Error`] that names its cause.
//!
//! The feature `web` adds the WebAssembly exports behind the npm package.

// The figures are always built, so that `cargo test` covers them, but only `web` shows them.
#![cfg_attr(not(all(feature = "web", target_arch = "wasm32")), allow(dead_code))]

mod data;
mod error;
mod figures;
mod json;
mod limits;
mod math;
mod mixture;
mod model;
mod notice;
mod plot;
mod train;
#[cfg(all(feature = "web", target_arch = "wasm32"))]
#[doc(hidden)]
pub mod web;

pub use data::{Column, Data, Example, ExampleOptions, Table, TableOptions};
pub use error::{Error, Result};
pub use mixture::Mixture;
pub use model::Model;
pub use model::options::{Covariance, Jitter, Loss, Options, ResolvedOptions, Schedule};
pub use ndarray;
pub use notice::Notice;
pub use train::search::fit;
pub use train::trainer::{Progress, Trainer};
