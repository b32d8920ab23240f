//! The built-in data sets.

use std::f64::consts::FRAC_PI_2;
use std::str::FromStr;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::Data;
use super::truth::{Sinusoid, Truth, sinusoid};
use crate::error::{Error, Result};
use crate::limits;
use crate::math::random::{Random, Stream, seed_or_fresh};
use crate::rules::{Rules, with_rules};
use crate::words::phrase;

/// A built-in data set. Its name in kebab case parses to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "web", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Example {
    /// Predict t from x = t + 0.3 sin 2πt + ε, with t ~ U(0, 1) and ε ~ U(−0.1, 0.1).
    InverseSinusoid,
    /// The same points with the axes swapped, so that each input has one answer.
    ForwardSinusoid,
    /// The inverse sinusoid with ε ~ N(0, 0.05²).
    GaussianSinusoid,
    /// Predict the third coordinate of points around three centres from the first two.
    ThreeClusters,
    /// Predict a two-link arm's joint angles from the position of its hand.
    RobotArm,
}

with_rules! {
    /// How to draw an example. What is left out has the example's own default.
    #[derive(Copy)]
    pub struct ExampleOptions {
        /// How many points to draw.
        pub points: usize, phrase!("a whole number, at least {}", 1), |points| *points >= 1;
        /// The half-width of uniform noise, or the SD of Gaussian noise.
        pub noise: f64, phrase!("a number from {} to {}", 0, 10), |noise| (0.0..=10.0).contains(noise);
        /// Left out, a fresh one.
        pub seed: u64, phrase!("a whole number, at least {}", 0), |_| true;
    }
}

/// Each example with its default number of points and noise.
const EXAMPLES: [(Example, usize, f64); 5] = [
    (Example::InverseSinusoid, 1000, 0.1),
    (Example::ForwardSinusoid, 1000, 0.1),
    (Example::GaussianSinusoid, 1000, 0.05),
    (Example::ThreeClusters, 150, 0.25),
    (Example::RobotArm, 1000, 0.0),
];

pub(crate) const CLUSTER_CENTERS: [[f64; 3]; 3] =
    [[0.0, 1.2, 0.0], [-1.2, 0.0, 0.0], [0.0, 0.0, -1.2]];

/// Where the arm's elbow and hand are at joint angles θ₁ and θ₂.
pub(crate) fn arm(theta1: f64, theta2: f64) -> [[f64; 2]; 2] {
    let elbow = [0.8 * libm::cos(theta1), 0.8 * libm::sin(theta1)];
    let forearm = theta1 + theta2;
    [elbow, [elbow[0] - 0.2 * libm::cos(forearm), elbow[1] - 0.2 * libm::sin(forearm)]]
}

impl FromStr for Example {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        serde_json::from_value(name.into()).map_err(|_| {
            let names = EXAMPLES.map(|(example, ..)| serde_json::json!(example).to_string());
            let expected = phrase!("one of {}", names.join(", ").replace('"', ""));
            Error::option("example", format!("\"{name}\""), expected)
        })
    }
}

impl Example {
    /// Draws the data set.
    ///
    /// # Errors
    ///
    /// If an option is out of range, or no fresh seed can be had.
    pub fn generate(self, options: ExampleOptions) -> Result<Data> {
        let (points, noise) = self.size(options)?;
        let mut random = Random::new(seed_or_fresh(options.seed)?, Stream::Example);
        let (d, c) = match self {
            Self::ThreeClusters => (2, 1),
            Self::RobotArm => (2, 2),
            _ => (1, 1),
        };
        let rows: Vec<[f64; 4]> = (0..points).map(|n| self.point(n, noise, &mut random)).collect();
        let columns =
            |first, count| Array2::from_shape_fn((points, count), |(n, k)| rows[n][first + k]);
        let mut data = Data::unchecked(columns(0, d), columns(d, c));
        if self == Self::RobotArm {
            data.t_names = vec!["θ1".to_owned(), "θ2".to_owned()];
        }
        Ok(data)
    }

    /// The true p(t | x) at the given noise, for the examples with one input and one target.
    ///
    /// `None` for the others, and without noise, where there is no density.
    pub fn true_density(self, noise: Option<f64>, x: f64, t: f64) -> Option<f64> {
        let (_, noise) = self.size(ExampleOptions { noise, ..ExampleOptions::default() }).ok()?;
        Some(self.truth(noise)?.slice(x).pdf(t))
    }

    pub(crate) fn truth(self, noise: f64) -> Option<Truth> {
        let kind = match self {
            Self::InverseSinusoid => Sinusoid::Inverse,
            Self::ForwardSinusoid => Sinusoid::Forward,
            Self::GaussianSinusoid => Sinusoid::Gaussian,
            _ => return None,
        };
        (noise > 0.0).then_some(Truth { kind, noise })
    }

    /// The number of points and the noise, with defaults filled in.
    pub(crate) fn size(self, options: ExampleOptions) -> Result<(usize, f64)> {
        options.check()?;
        let (_, points, noise) = EXAMPLES[self as usize];
        let (points, noise) = (options.points.unwrap_or(points), options.noise.unwrap_or(noise));
        limits::check(phrase!("points"), points as u64, limits::POINTS)?;
        Ok((points, noise))
    }

    /// Point n: its inputs, then its targets, then padding.
    fn point(self, n: usize, noise: f64, random: &mut Random) -> [f64; 4] {
        match self {
            Self::InverseSinusoid | Self::ForwardSinusoid | Self::GaussianSinusoid => {
                let t = random.uniform(0.0, 1.0);
                let is_gaussian = self == Self::GaussianSinusoid;
                let epsilon = if is_gaussian { random.normal() } else { random.uniform(-1.0, 1.0) };
                let x = sinusoid(t) + noise * epsilon;
                if self == Self::ForwardSinusoid { [t, x, 0.0, 0.0] } else { [x, t, 0.0, 0.0] }
            }
            Self::ThreeClusters => {
                let [a, b, c] =
                    CLUSTER_CENTERS[n % 3].map(|center| center + noise * random.normal());
                [a, b, c, 0.0]
            }
            Self::RobotArm => {
                let theta1 = random.uniform(0.3, 1.2);
                let theta2 = random.uniform(FRAC_PI_2, 3.0 * FRAC_PI_2);
                let [x1, x2] = arm(theta1, theta2)[1].map(|x| x + noise * random.normal());
                [x1, x2, theta1, theta2]
            }
        }
    }
}
