//! The built-in data sets.

use std::f64::consts::{FRAC_PI_2, TAU};
use std::str::FromStr;

use ndarray::Array2;

use super::Data;
use super::truth::Truth;
use crate::error::{Error, Result};
use crate::json::Json;
use crate::limits;
use crate::math::random::{Random, Stream, seed_or_fresh};

/// A built-in data set. Its name in kebab case parses to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// How to draw an example. What is left out has the example's own default.
#[derive(Clone, Copy, Debug, Default)]
pub struct ExampleOptions {
    /// How many points to draw.
    pub points: Option<usize>,
    /// The half-width of uniform noise, or the SD of Gaussian noise.
    pub noise: Option<f64>,
    /// Left out, a fresh one.
    pub seed: Option<u64>,
}

/// Each example with its name, its points and its noise.
const EXAMPLES: [(Example, &str, usize, f64); 5] = [
    (Example::InverseSinusoid, "inverse-sinusoid", 1000, 0.1),
    (Example::ForwardSinusoid, "forward-sinusoid", 1000, 0.1),
    (Example::GaussianSinusoid, "gaussian-sinusoid", 1000, 0.05),
    (Example::ThreeClusters, "three-clusters", 150, 0.25),
    (Example::RobotArm, "robot-arm", 1000, 0.0),
];

pub(crate) const CLUSTER_CENTERS: [[f64; 3]; 3] =
    [[0.0, 1.2, 0.0], [-1.2, 0.0, 0.0], [0.0, 0.0, -1.2]];

/// t + 0.3 sin 2πt.
pub(crate) fn sinusoid(t: f64) -> f64 {
    t + 0.3 * libm::sin(TAU * t)
}

/// Where the arm's elbow and hand are at joint angles θ₁ and θ₂.
pub(crate) fn arm(theta1: f64, theta2: f64) -> [[f64; 2]; 2] {
    let elbow = [0.8 * libm::cos(theta1), 0.8 * libm::sin(theta1)];
    let forearm = theta1 + theta2;
    [elbow, [elbow[0] - 0.2 * libm::cos(forearm), elbow[1] - 0.2 * libm::sin(forearm)]]
}

impl FromStr for Example {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        EXAMPLES.iter().find(|entry| entry.1 == name).map(|entry| entry.0).ok_or_else(|| {
            let names = EXAMPLES.map(|entry| entry.1).join(", ");
            Error::option("example", format!("\"{name}\""), format!("one of {names}"))
        })
    }
}

impl Example {
    /// Draws the data set.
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
        Some(Truth::of(self, noise)?.slice(x).pdf(t))
    }

    /// The number of points and the noise, with defaults filled in.
    pub(crate) fn size(self, options: ExampleOptions) -> Result<(usize, f64)> {
        let (_, _, points, noise) = EXAMPLES[self as usize];
        let (points, noise) = (options.points.unwrap_or(points), options.noise.unwrap_or(noise));
        limits::check("points", points as u64, limits::POINTS)?;
        if points == 0 {
            return Err(Error::option("points", points, "at least 1"));
        }
        if !(0.0..=10.0).contains(&noise) {
            return Err(Error::option("noise", Json::from(noise), "a number from 0 to 10"));
        }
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
