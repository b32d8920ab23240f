//! The options of a fit. One table gives each its names, its type and its valid values.

use super::values::Spelling;
pub use super::values::{Covariance, Jitter, Loss, Schedule};
use crate::error::{Error, Result};
use crate::json::Json;
use crate::limits;

macro_rules! options {
    ($($(#[$doc:meta])* $field:ident: $type:ty, $name:literal, $is_valid:expr, $expected:literal;)*) => {
        /// The options of a fit. Whatever is left out is chosen from the data.
        ///
        /// ```
        /// let options = mixture_density::Options::new().components(2).hidden_units(vec![32, 32]);
        /// ```
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct Options {
            $(pub(crate) $field: Option<$type>,)*
        }

        /// Every option with its value. Given these, a [`Trainer`](crate::Trainer) repeats the fit.
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        pub struct ResolvedOptions {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl Options {
            $(
                $(#[$doc])*
                #[must_use]
                pub fn $field(mut self, value: $type) -> Self {
                    self.$field = Some(value);
                    self
                }
            )*

            pub(crate) fn check(&self) -> Result<()> {
                $(
                    let is_valid: fn(&$type) -> bool = $is_valid;
                    if let Some(value) = self.$field.as_ref().filter(|value| !is_valid(value)) {
                        return Err(Error::option($name, value.to_json(), $expected));
                    }
                )*
                Ok(())
            }

            /// These options, if none is left out, or else the name of one that is.
            pub(crate) fn complete(self) -> std::result::Result<ResolvedOptions, &'static str> {
                Ok(ResolvedOptions { $($field: self.$field.ok_or($name)?,)* })
            }

            fn set(&mut self, name: &str, value: &Json) -> Result<()> {
                match name {
                    $($name => {
                        let refusal = || Error::option($name, value, $expected);
                        self.$field = Some(<$type>::from_json(value).ok_or_else(refusal)?);
                    })*
                    _ => return Err(Error::unknown_option(name, &[$($name),*])),
                }
                Ok(())
            }
        }

        impl ResolvedOptions {
            /// Under their JavaScript names.
            pub(crate) fn to_json(&self) -> Json {
                Json::object(vec![$(($name, self.$field.to_json())),*])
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
    components: usize, "components",
        |m| (1..=limits::COMPONENTS).contains(m), "a whole number from 1 to 64";
    /// The number of units in each tanh layer.
    hidden_units: Vec<usize>, "hiddenUnits",
        |layers| layers.len() <= limits::LAYERS && layers.iter().all(|n| (1..=limits::UNITS).contains(n)),
        "a list of at most 8 layers, each of 1 to 512 units";
    /// The form of each component's covariance.
    covariance: Covariance, "covariance", |_| true, "isotropic, diagonal or full";
    /// What training minimises.
    loss: Loss, "loss", |_| true, "likelihood or squared-error";
    /// The size of Adam's first steps.
    learning_rate: f64, "learningRate", |rate| *rate > 0.0 && rate.is_finite(), "a number above 0";
    /// How the learning rate changes.
    schedule: Schedule, "schedule", |_| true, "cosine or constant";
    /// The points in each step. At or above the number of points, every step takes them all.
    batch_size: u64, "batchSize", |size| *size >= 1, "a whole number, at least 1";
    /// The number of passes over the training points.
    epochs: u64, "epochs", |n| (1..=10_000_000).contains(n), "a whole number from 1 to 10000000";
    /// The share of points held out to pick the best weights. At 0 the last weights are kept.
    validation: f64, "validation", |share| (0.0..1.0).contains(share), "at least 0 and below 1";
    /// Noise added to the points in training.
    jitter: Jitter, "jitter", |j| [j.x, j.t].iter().all(|sd| (0.0..=10.0).contains(sd)),
        "a number from 0 to 10, or { x, t } with one for each";
    /// Each step shrinks the weights, but not the biases, by this share of the learning rate.
    weight_decay: f64, "weightDecay", |decay| (0.0..=100.0).contains(decay), "a number from 0 to 100";
    /// The floor under σ, in SDs of the target.
    min_sigma: f64, "minSigma", |floor| (1e-6..=10.0).contains(floor), "a number from 0.000001 to 10";
    /// Fixes the first weights, the held-out points and the batches.
    seed: u64, "seed", |seed| *seed <= limits::SEED, "a whole number from 0 to 2^53 - 1";
}

impl Options {
    /// No option set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads and checks options under their JavaScript names.
    pub(crate) fn from_json(json: &Json) -> Result<Self> {
        let mut options = Self::new();
        for (name, value) in json.fields() {
            options.set(name, value)?;
        }
        options.check()?;
        Ok(options)
    }
}
