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
//! For a real table, with categories, dates and gaps, call [`fit_table`]. It needs no settings.
//!
//! To watch a network learn, step a [`Trainer`]. [`Table`] reads CSV and its relatives, and
//! [`Example`] has the classic problems. Bad input gives an [`Error`] that names its cause.
//!
//! # Reading the source
//!
//! Start with [`reference`](mod@reference): the forward pass, the loss and its gradient, on one screen.
//! `examples/gradient_descent.rs` trains it, and `src/train/trainer.rs` is the same loop made fast.
//!
//! The feature `web` adds the figures and the WebAssembly exports behind the npm package.

// What every part uses.
mod checks;
mod math;
mod messages;

// The model: what it learns from, what it predicts, the network, and its training.
mod data;
mod mixture;
mod model;
mod train;

// The figures.
#[cfg(feature = "web")]
mod figures;

// Tables: reading one, and predicting one of its columns.
mod tables;

// The bridge to the web.
#[cfg(feature = "web")]
#[doc(hidden)]
pub mod web;

pub use data::simulate::{SimulateOptions, simulate};
pub use data::{Data, Example, ExampleOptions};
pub use messages::error::{Error, Result};
pub use messages::notice::{Finding, Lines, Notice, Uselessness, Weakness};
pub use messages::text::Text;
pub use mixture::Mixture;
pub use model::options::{
    Covariance, InputScaling, Jitter, Loss, Optimizer, Options, ResolvedOptions, Schedule,
};
pub use model::score::ModelScore;
pub use model::{Model, reference};
pub use ndarray;
pub use tables::predictor::fit::{TableProgress, fit_table, fit_table_with_progress};
pub use tables::predictor::input::Input;
pub use tables::predictor::options::{Kind, PredictorOptions};
pub use tables::predictor::prediction::Prediction;
pub use tables::predictor::prediction::score::Score;
pub use tables::predictor::prediction::target::Support;
pub use tables::predictor::{Predictor, Value};
pub use tables::table::{Column, DateOrder, Table, TableOptions};
pub use train::fit::{fit, fit_with_progress};
pub use train::monitor::Progress;
pub use train::trainer::Trainer;

/// This makes the manual's Rust example a doctest.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct Manual;
