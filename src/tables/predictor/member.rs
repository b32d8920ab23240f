//! One member of a stack: a line, a network, or a network that corrects a line.

use std::ops::RangeInclusive;

use ndarray::{ArrayView2, Axis};
use serde::{Deserialize, Serialize};

use crate::math::statistics::dot;
use crate::mixture::marginal::Component;
use crate::model::Model;

/// A component that explains no training row gets no gradient, and may drift anywhere. So its μ is held within this many SDs of the
/// network's targets, and its σ to this many.
const MOST_SDS: [f64; 2] = [40.0, 3.0];

/// The range of a line's σ, within which its square neither overflows nor rounds to 0.
pub const SIGMAS: RangeInclusive<f64> = 1e-152..=1e152;

/// A linear function of a row's features, plus an effect for its level of one category.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    /// One for each of the inputs' own features, and then the intercept.
    pub terms: Vec<f64>,
    /// One for each of the straight values that end the features.
    pub straight: Vec<f64>,
    /// That category's position among the inputs, and the effect of each of its levels.
    pub category: Option<usize>,
    pub effects: Vec<f64>,
}

impl Line {
    /// `row` holds the inputs' values.
    pub fn at(&self, row: &[f64], features: &[f64]) -> f64 {
        let (intercept, slopes) = self.terms.split_last().expect("a line has an intercept");
        intercept
            + dot(slopes, features)
            + dot(&self.straight, &features[features.len() - self.straight.len()..])
            + self.effects.get(self.level(row)).unwrap_or(&0.0)
    }

    /// The row's level. One with none comes after the last.
    pub fn level(&self, row: &[f64]) -> usize {
        let level = self.category.map(|k| row[k]).filter(|level| !level.is_nan());
        level.map_or(self.effects.len(), |level| level as usize)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Estimator {
    /// A Gaussian on the line, with a σ for each [`Line::level`].
    Line { line: Line, sigmas: Vec<f64> },
    /// If it has a line, the network only says how far z lies above that.
    Network { model: Box<Model>, has_rbf: bool, line: Option<Line> },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub estimator: Estimator,
    /// The fold that it belongs to. A network has never seen that fold.
    pub fold: usize,
    /// Its candidate's weight. Those of a fold sum to 1.
    pub weight: f64,
}

impl Member {
    /// The factor on its σ, given that of the stack. Beside networks, a line is wide enough as it is.
    pub fn widening(&self, of_stack: f64) -> f64 {
        let is_network = matches!(self.estimator, Estimator::Network { .. });
        if is_network || self.weight == 1.0 { of_stack } else { 1.0 }
    }
}

impl Estimator {
    /// Its components on z for each row of values and of features. A row may have more features than it uses.
    pub fn predict(
        &self,
        rows: &[Vec<f64>],
        features: ArrayView2<f64>,
        visit: &mut dyn FnMut(usize, Component),
    ) {
        let heights = |line: &Line| -> Vec<f64> {
            let all = features.as_slice().expect("rows are contiguous").chunks(features.ncols());
            rows.iter().zip(all).map(|(row, features)| line.at(row, features)).collect()
        };
        match self {
            Self::Line { line, sigmas } => {
                for (n, mu) in heights(line).into_iter().enumerate() {
                    visit(n, Component { alpha: 1.0, mu, sigma: sigmas[line.level(&rows[n])] });
                }
            }
            Self::Network { model, line, .. } => {
                let network = &model.network;
                let (center, sd) = (network.scaling.t.mean[0], network.scaling.t.scale[0]);
                let used = features.split_at(Axis(1), network.scaling.x.mean.len()).0;
                let heights = line.as_ref().map_or_else(|| vec![0.0; rows.len()], heights);
                network.for_each_component(used, &mut |n, Component { alpha, mu, sigma }| {
                    let mu = mu.clamp(center - MOST_SDS[0] * sd, center + MOST_SDS[0] * sd);
                    let sigma = sigma.min(MOST_SDS[1] * sd);
                    visit(n, Component { alpha, mu: heights[n] + mu, sigma });
                });
            }
        }
    }

    pub fn has_rbf(&self) -> bool {
        matches!(self, Self::Network { has_rbf: true, .. })
    }
}
