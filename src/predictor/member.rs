//! One network of a stack.

use ndarray::{ArrayView2, Axis};

use crate::math::statistics::dot;
use crate::mixture::marginal::Component;
use crate::model::Model;

/// A component that explains no training row gets no gradient, and may drift anywhere. So its μ is held within this many SDs of the
/// network's targets, and its σ to this many.
const MOST_SDS: [f64; 2] = [40.0, 3.0];

/// A linear function of a row's features.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// One for each of the inputs' own features, and then the intercept.
    pub terms: Vec<f64>,
    /// One for each of the straight values that end the row. A version 1 file has none.
    pub straight: Vec<f64>,
}

impl Line {
    pub fn at(&self, features: &[f64]) -> f64 {
        let (intercept, slopes) = self.terms.split_last().expect("a line has an intercept");
        intercept
            + dot(slopes, features)
            + dot(&self.straight, &features[features.len() - self.straight.len()..])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub model: Model,
    pub has_rbf: bool,
    /// If it has one, the network only says how far z lies above it.
    pub line: Option<Line>,
    /// The fold that it never saw.
    pub fold: usize,
    /// Its candidate's weight. Within a fold these sum to 1.
    pub weight: f64,
}

impl Member {
    /// Its components on z for each row of features. A row may have more features than it uses.
    pub fn predict(&self, features: ArrayView2<f64>, visit: &mut dyn FnMut(usize, Component)) {
        let network = &self.model.network;
        let (center, sd) = (network.scaling.t.mean[0], network.scaling.t.scale[0]);
        let used = features.split_at(Axis(1), network.scaling.x.mean.len()).0;
        let height = |row: ndarray::ArrayView1<f64>| {
            self.line
                .as_ref()
                .map_or(0.0, |line| line.at(row.as_slice().expect("rows are contiguous")))
        };
        let heights: Vec<f64> = features.rows().into_iter().map(height).collect();
        network.for_each_component(used, &mut |n, component| {
            let mu = heights[n]
                + component.mu.clamp(center - MOST_SDS[0] * sd, center + MOST_SDS[0] * sd);
            visit(n, Component { mu, sigma: component.sigma.min(MOST_SDS[1] * sd), ..component });
        });
    }
}
