//! The options of a fit. One table gives each its name, its type and its valid values.

use serde::Serialize;

pub use super::values::{Covariance, InputScaling, Jitter, Loss, Optimizer, Schedule};
use super::values::{one_or_two, whole_of_any_size};
use crate::checks::limits;
use crate::checks::rules::with_rules;
use crate::messages::phrase;
use crate::messages::words::camel_case;

/// The lowest floor under σ, in SDs of the target. Below it, the rounding of `f32` would show.
pub const LEAST_MIN_SIGMA: f64 = 1e-6;

/// From the table: the options, their builder, and their resolved form.
macro_rules! options {
    ($(#[doc = $doc:literal] $(#[$meta:meta])* $field:ident: $type:ty, $expected:expr, $is_valid:expr;)*) => {
        with_rules! {
            /// The options of a fit. Whatever is left out is chosen from the data.
            #[derive(PartialEq)]
            pub struct Options {
                $(#[doc = $doc] $(#[$meta])* pub(crate) $field: $type, $expected, $is_valid;)*
            }
        }

        /// Every option with its value. Given these, a `Trainer` repeats the fit.
        #[derive(Clone, Debug, PartialEq, Serialize)]
        #[cfg_attr(feature = "web", derive(tsify::Tsify))]
        #[serde(rename_all = "camelCase")]
        #[non_exhaustive]
        pub struct ResolvedOptions {
            $(#[doc = $doc] pub $field: $type,)*
        }

        impl Options {
            $(
                #[doc = $doc]
                #[must_use]
                pub fn $field(mut self, value: $type) -> Self {
                    self.$field = Some(value);
                    self
                }
            )*

            /// These options, with the others' in place of those that are left out.
            pub(crate) fn or(self, others: Self) -> Self {
                Self { $($field: self.$field.or(others.$field),)* }
            }

            /// These options, if none is left out, or else the name in a file of one that is.
            pub(crate) fn complete(self) -> Result<ResolvedOptions, String> {
                Ok(ResolvedOptions {
                    $($field: self.$field.ok_or_else(|| camel_case(stringify!($field)))?,)*
                })
            }
        }

        impl From<ResolvedOptions> for Options {
            fn from(resolved: ResolvedOptions) -> Self {
                Self { $($field: Some(resolved.$field),)* }
            }
        }
    };
}

options! {
    /// The number of Gaussians, m.
    components: usize, phrase::whole_number_between(1, limits::COMPONENTS),
        |m| (1..=limits::COMPONENTS).contains(m);
    /// The number of units in each tanh layer.
    hidden_units: Vec<usize>,
        phrase::list_of_layers(limits::LAYERS, limits::UNITS),
        |layers| layers.len() <= limits::LAYERS && layers.iter().all(|n| (1..=limits::UNITS).contains(n));
    /// The form of each component's covariance.
    covariance: Covariance, phrase::either("isotropic, diagonal", "full"), |_| true;
    /// Whether each component has one covariance for all inputs.
    homoscedastic: bool, phrase::either("true", "false"), |_| true;
    /// Whether a network with no hidden layer is solved in one step, by Bayesian linear regression.
    closed_form: bool, phrase::either("true", "false"), |_| true;
    /// What is done to each input before it is standardised.
    input_scaling: InputScaling, phrase::either("standard", "robust"), |_| true;
    /// What training minimises.
    loss: Loss, phrase::either("likelihood", "squared-error"), |_| true;
    /// What turns a gradient into a step.
    optimizer: Optimizer, phrase::either("adam", "soap"), |_| true;
    /// The size of the first steps.
    learning_rate: f64, phrase::positive_number(), |rate| *rate > 0.0 && rate.is_finite();
    /// How the learning rate changes.
    schedule: Schedule, phrase::either("cosine", "constant"), |_| true;
    /// The points in each step. At or above the number of points, every step takes them all.
    #[serde(deserialize_with = "whole_of_any_size")]
    batch_size: u64, phrase::whole_number_from(1), |size| *size >= 1;
    /// The number of passes over the training points.
    epochs: u64, phrase::whole_number_between(1, 10_000_000), |n| (1..=10_000_000).contains(n);
    /// The share of points held out to pick the best weights. At 0 the last weights are kept.
    validation: f64, phrase::share_below_one(), |share| (0.0..1.0).contains(share);
    /// Noise added to the points in training, in SDs of the data.
    #[serde(deserialize_with = "one_or_two")]
    #[cfg_attr(feature = "web", tsify(type = "number | Jitter"))]
    jitter: Jitter, phrase::jitter(),
        |jitter| [jitter.x, jitter.t].iter().all(|sd| (0.0..=10.0).contains(sd));
    /// Each step shrinks the weights, but not the biases, by this share of the learning rate.
    weight_decay: f64, phrase::number_between(0, 100), |decay| (0.0..=100.0).contains(decay);
    /// The floor under σ, in SDs of the target.
    min_sigma: f64, phrase::number_between(LEAST_MIN_SIGMA, 10), |floor| (LEAST_MIN_SIGMA..=10.0).contains(floor);
    /// The factor on each trained σ, for a network that errs more on new points than on its own.
    widening: f64, phrase::number_between(1, 100), |factor| (1.0..=100.0).contains(factor);
    /// Fixes the first weights, the held-out points and the batches. Left out, a fresh one.
    seed: u64, phrase::whole_number_between(0, "2^53 - 1"), |seed| *seed <= limits::SEED;
}

impl ResolvedOptions {
    /// Whether the weights come from a formula, and not from training.
    pub(crate) fn is_solved(&self) -> bool {
        self.closed_form && self.hidden_units.is_empty()
    }
}

impl Options {
    /// No option set.
    ///
    /// ```
    /// let options = mixture_density::Options::new().components(2).hidden_units(vec![32, 32]);
    /// ```
    pub fn new() -> Self {
        Self::default()
    }
}
