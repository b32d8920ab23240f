//! The built-in data sets.

use std::f64::consts::FRAC_PI_2;
use std::str::FromStr;

use ndarray::Array2;
use serde::{Deserialize, Serialize};

use super::truth::{ExactTruth, TruthKind, sinusoid};
use super::{Data, fork, simulate, throw};
use crate::checks::limits;
use crate::checks::rules::{Rules, with_rules};
use crate::data::formula::Formula;
use crate::math::random::{Random, Stream, seed_or_fresh};
use crate::messages::error::{Error, Result};
use crate::messages::phrase;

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
    /// Predict the next step from the position, on paths that pass an obstacle on either side.
    Fork,
    /// Predict t from x = 7 sin 0.75t + 0.5t + ε, which has up to five answers.
    Wave,
    /// Predict the height of a point on two turns of a spiral.
    Spiral,
    /// Predict the height of a point on a circle.
    Ring,
    /// The benchmark of Lueckmann et al. (2021): two targets, which given x lie on two thin crescents.
    TwoMoons,
    /// Predict the height of a point on the dark squares of a chessboard: flat tops and sharp edges.
    Checkers,
    /// Predict a five-link arm's joint angles from the position of its hand.
    LongArm,
    /// Predict the angle of a throw, in degrees, from its distance in metres. The noise is that of its speed, 14 m/s.
    Throw,
}

with_rules! {
    /// How to draw an example. What is left out has the example's own default.
    #[derive(Copy)]
    pub struct ExampleOptions {
        /// How many points to draw.
        pub points: usize, phrase::whole_number_from(1), |points| *points >= 1;
        /// The half-width of uniform noise, or the SD of Gaussian noise.
        pub noise: f64, phrase::number_between(0, 10), |noise| (0.0..=10.0).contains(noise);
        /// Left out, a fresh one.
        pub seed: u64, phrase::whole_number_from(0), |_| true;
    }
}

/// Each example with its default number of points and noise.
const EXAMPLES: [(Example, usize, f64); 13] = [
    (Example::InverseSinusoid, 1000, 0.1),
    (Example::ForwardSinusoid, 1000, 0.1),
    (Example::GaussianSinusoid, 1000, 0.05),
    (Example::ThreeClusters, 150, 0.25),
    (Example::RobotArm, 1000, 0.0),
    (Example::Fork, 960, 0.004),
    (Example::Wave, 1000, 1.0),
    (Example::Spiral, 1000, 0.3),
    (Example::Ring, 1000, 0.05),
    (Example::TwoMoons, 1000, 0.01),
    (Example::Checkers, 4000, 0.0),
    (Example::LongArm, 10_000, 0.0),
    (Example::Throw, 1000, 0.15),
];

pub(crate) const CLUSTER_CENTERS: [[f64; 3]; 3] =
    [[0.0, 1.2, 0.0], [-1.2, 0.0, 0.0], [0.0, 0.0, -1.2]];

/// Where the arm's elbow and hand are at joint angles θ₁ and θ₂.
pub(crate) fn arm(theta1: f64, theta2: f64) -> [[f64; 2]; 2] {
    let elbow = [0.8 * libm::cos(theta1), 0.8 * libm::sin(theta1)];
    let forearm = theta1 + theta2;
    [elbow, [elbow[0] - 0.2 * libm::cos(forearm), elbow[1] - 0.2 * libm::sin(forearm)]]
}

/// Where the long arm's shoulder, joints and hand are. Each link is 0.2 long, and turned from the last by its angle.
#[cfg(feature = "web")]
pub(crate) fn long_arm(angles: &[f64]) -> Vec<[f64; 2]> {
    let (mut joints, mut heading) = (vec![[0.0; 2]], 0.0);
    for (k, angle) in angles.iter().enumerate() {
        heading += angle;
        joints.push([
            joints[k][0] + 0.2 * libm::cos(heading),
            joints[k][1] + 0.2 * libm::sin(heading),
        ]);
    }
    joints
}

/// The range of θ₁. That of θ₂ keeps the forearm from pointing back toward the shoulder.
const SHOULDER: [f64; 2] = [0.3, 1.2];

/// Whether some pose within those ranges puts the hand on the target.
#[cfg(feature = "web")]
pub(crate) fn is_in_reach(target: [f64; 2]) -> bool {
    // As the shoulder turns, the elbow has to pass at exactly a forearm's length from the target.
    let is_close = |i: u32| {
        let theta1 = SHOULDER[0] + (SHOULDER[1] - SHOULDER[0]) * f64::from(i) / 200.0;
        crate::math::statistics::distance(arm(theta1, 0.0)[0], target) <= 0.2
    };
    target[0].hypot(target[1]) >= 0.8_f64.hypot(0.2)
        && (0..200).any(|i| is_close(i) != is_close(i + 1))
}

impl FromStr for Example {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        Self::deserialize(&serde_json::Value::from(name)).map_err(|_| {
            let names = EXAMPLES.map(|(example, ..)| serde_json::json!(example).to_string());
            let expected = phrase::one_of(names.join(", ").replace('"', ""));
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
        self.drawn(options, &|n, random| fork::around(fork::OBSTACLE, n, random))
    }

    /// `path` gives the fork's paths, which a figure lets its reader change.
    pub(crate) fn drawn(self, options: ExampleOptions, path: &fork::Paths) -> Result<Data> {
        let (points, noise) = self.size(options)?;
        let random = &mut Random::new(seed_or_fresh(options.seed)?, Stream::Example);
        if let Some(text) = self.formula(noise) {
            return simulate::drawn(&Formula::new(&text, None, None)?, points, random);
        }
        let mut each = |point: &dyn Fn(usize, &mut Random) -> [f64; 4]| {
            (0..points).map(|n| point(n, random)).collect()
        };
        let (d, c, rows): (_, _, Vec<[f64; 4]>) = match self {
            Self::ThreeClusters => (2, 1, each(&|n, random| cluster_point(n, noise, random))),
            Self::RobotArm => (2, 2, each(&|_, random| arm_point(noise, random))),
            Self::Fork => (2, 2, fork::steps(points, noise, random, path)),
            Self::Throw => {
                let throws = throw::practice(points, noise, random);
                (1, 1, throws.into_iter().map(|[x, t]| [x, t, 0.0, 0.0]).collect())
            }
            _ => (1, 1, each(&|_, random| self.sinusoid_point(noise, random))),
        };
        let columns =
            |first, count| Array2::from_shape_fn((points, count), |(n, k)| rows[n][first + k]);
        let mut data = Data::unchecked(columns(0, d), columns(d, c));
        if self == Self::RobotArm {
            data.t_names = vec!["θ1".to_owned(), "θ2".to_owned()];
        }
        Ok(data)
    }

    /// The text of an example that is a formula.
    pub(crate) fn formula(self, noise: f64) -> Option<String> {
        let text = match self {
            Self::Wave => "t = uniform(-10.5, 10.5)\nx = 7*sin(0.75*t) + 0.5*t + normal(0, NOISE)",
            Self::Spiral => {
                "a = uniform(0, 4*pi)\nx = a*cos(a) + normal(0, NOISE)\nt = a*sin(a) + normal(0, NOISE)"
            }
            Self::Ring => {
                "a = uniform(0, 2*pi)\nx = cos(a) + normal(0, NOISE)\nt = sin(a) + normal(0, NOISE)"
            }
            Self::TwoMoons => {
                "t1 = uniform(-1, 1); t2 = uniform(-1, 1)\na = uniform(-pi/2, pi/2); r = normal(0.1, NOISE)\n\
                 x1 = r*cos(a) + 0.25 - abs(t1 + t2)/sqrt(2)\nx2 = r*sin(a) + (t2 - t1)/sqrt(2)"
            }
            Self::Checkers => {
                "x = uniform(0, 8)\nt = 2*choice(0, 1, 2, 3) + floor(x) % 2 + uniform(0, 1) + normal(0, NOISE)"
            }
            Self::LongArm => {
                "t1 = normal(0, 0.7); t2 = normal(0, 0.7); t3 = normal(0, 0.7); t4 = normal(0, 0.7); t5 = normal(0, 0.7)\n\
                 b = t1 + t2; c = b + t3; d = c + t4; e = d + t5\n\
                 x1 = 0.2*(cos(t1) + cos(b) + cos(c) + cos(d) + cos(e)) + normal(0, NOISE)\n\
                 x2 = 0.2*(sin(t1) + sin(b) + sin(c) + sin(d) + sin(e)) + normal(0, NOISE)"
            }
            _ => return None,
        };
        Some(text.replace("NOISE", &noise.to_string()))
    }

    /// The true p(t | x) at the given noise, for the sinusoids and for the checkers with no noise.
    ///
    /// `None` for the others, and for a sinusoid without noise, which has no density.
    pub fn true_density(self, noise: Option<f64>, x: f64, t: f64) -> Option<f64> {
        let (_, noise) = self.size(ExampleOptions { noise, ..ExampleOptions::default() }).ok()?;
        Some(self.truth(noise)?.slice(x).pdf(t))
    }

    pub(crate) fn truth(self, noise: f64) -> Option<ExactTruth> {
        let kind = match self {
            Self::InverseSinusoid => TruthKind::Inverse,
            Self::ForwardSinusoid => TruthKind::Forward,
            Self::GaussianSinusoid => TruthKind::Gaussian,
            Self::Checkers => {
                return (noise == 0.0).then_some(ExactTruth { kind: TruthKind::Checkers, noise });
            }
            _ => return None,
        };
        (noise > 0.0).then_some(ExactTruth { kind, noise })
    }

    /// The number of points and the noise, with defaults filled in.
    pub(crate) fn size(self, options: ExampleOptions) -> Result<(usize, f64)> {
        options.check()?;
        let (_, points, noise) = EXAMPLES[self as usize];
        let (points, noise) = (options.points.unwrap_or(points), options.noise.unwrap_or(noise));
        limits::check(phrase::points(), points as u64, limits::POINTS)?;
        Ok((points, noise))
    }

    /// A point is its inputs, then its targets, then padding.
    fn sinusoid_point(self, noise: f64, random: &mut Random) -> [f64; 4] {
        let t = random.uniform(0.0, 1.0);
        let is_gaussian = self == Self::GaussianSinusoid;
        let epsilon = if is_gaussian { random.normal() } else { random.uniform(-1.0, 1.0) };
        let x = sinusoid(t) + noise * epsilon;
        if self == Self::ForwardSinusoid { [t, x, 0.0, 0.0] } else { [x, t, 0.0, 0.0] }
    }
}

fn cluster_point(n: usize, noise: f64, random: &mut Random) -> [f64; 4] {
    let [a, b, c] = CLUSTER_CENTERS[n % 3].map(|center| center + noise * random.normal());
    [a, b, c, 0.0]
}

fn arm_point(noise: f64, random: &mut Random) -> [f64; 4] {
    let theta1 = random.uniform(SHOULDER[0], SHOULDER[1]);
    let theta2 = random.uniform(FRAC_PI_2, 3.0 * FRAC_PI_2);
    let [x1, x2] = arm(theta1, theta2)[1].map(|x| x + noise * random.normal());
    [x1, x2, theta1, theta2]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pose_of_the_arm_is_in_reach_and_places_beyond_its_joints_are_not() {
        for (theta1, theta2) in [(0.31, 1.6), (0.7, 3.0), (1.19, 4.7), (0.31, 4.0)] {
            assert!(is_in_reach(arm(theta1, theta2)[1]));
        }
        for target in [[0.75, 0.75], [0.5, 0.5], [0.0, 0.9], arm(0.0, 2.0)[1]] {
            assert!(!is_in_reach(target));
        }
    }

    #[test]
    fn the_fork_has_80_paths_that_clear_the_obstacle_half_on_each_side() {
        let data =
            Example::Fork.generate(ExampleOptions { seed: Some(1), ..Default::default() }).unwrap();
        assert!(data.x.rows().into_iter().all(|x| (x[0] - 0.5).hypot(x[1]) > 0.2));
        let beside: Vec<f64> = (0..80).map(|path| data.x[[12 * path + 6, 1]]).collect();
        assert_eq!(beside.iter().filter(|y| (0.23..0.33).contains(*y)).count(), 40);
        assert_eq!(beside.iter().filter(|y| (-0.33..-0.23).contains(*y)).count(), 40);
        assert!((data.t.column(0).sum() - 80.0).abs() < 0.2);
    }
}
