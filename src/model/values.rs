//! The values that options take, and how JSON spells them.

use std::f64::consts::PI;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

/// The form of each component's covariance matrix Σᵢ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Covariance {
    /// σᵢ² I, as in Bishop's paper.
    Isotropic,
    /// One σ for each target.
    Diagonal,
    /// Targets may be correlated.
    Full,
}

/// What training minimises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Loss {
    /// The mean of −ln p(t | x).
    Likelihood,
    /// The mean of ‖t − μ(x)‖². The model predicts one Gaussian with the residuals' spread.
    SquaredError,
}

/// What turns a gradient into a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Optimizer {
    /// Scales each weight's step by the size of its recent gradients.
    Adam,
    /// Adam in the eigenbasis of each layer's gradients. A step costs about twice as much, and goes much
    /// further where the data is sharp.
    Soap,
}

/// What is done to each input before it is standardised.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum InputScaling {
    /// Nothing.
    Standard,
    /// One that spans powers of ten is logged, and values far from the others are drawn in.
    Robust,
}

/// How the learning rate changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Schedule {
    /// It falls to zero along half a cosine wave.
    Cosine,
    /// It stays as it is.
    Constant,
}

impl Schedule {
    /// The share of the first learning rate that is left at this step.
    pub(crate) fn factor(self, step: u64, total_steps: u64) -> f64 {
        match self {
            Self::Cosine => 0.5 + 0.5 * libm::cos(PI * step as f64 / total_steps as f64),
            Self::Constant => 1.0,
        }
    }
}

/// Gaussian noise added to each point in training, in SDs of the data. It smooths the fit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(deny_unknown_fields)]
pub struct Jitter {
    /// On the inputs.
    pub x: f64,
    /// On the targets.
    pub t: f64,
}

/// One number for both x and t, or one for each.
pub fn one_or_two<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Jitter>, D::Error> {
    let value = Value::deserialize(json)?;
    match value.as_f64() {
        Some(sd) => Ok(Some(Jitter { x: sd, t: sd })),
        None => Deserialize::deserialize(&value).map_err(Error::custom),
    }
}

/// A huge batch size means "all the points", and JSON spells it as a float.
pub fn whole_of_any_size<'de, D: Deserializer<'de>>(json: D) -> Result<Option<u64>, D::Error> {
    match Option::<f64>::deserialize(json)? {
        Some(size) if size.fract() != 0.0 => Err(Error::custom("not a whole number")),
        size => Ok(size.map(|size| size as u64)),
    }
}
