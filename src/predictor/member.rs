//! One network of a stack.

use ndarray::{ArrayView2, Axis};

use super::line::Line;
use crate::mixture::marginal::Component;
use crate::model::Model;

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub model: Model,
    pub has_bumps: bool,
    /// If it has one, the network only says how far z lies above it.
    pub line: Option<Line>,
    /// The fold that it never saw.
    pub fold: usize,
    /// Its recipe's weight. Within a fold these sum to 1.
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
            // A component that no data holds in check may be anywhere, and a link would blow that up.
            let mu = heights[n] + component.mu.clamp(center - 40.0 * sd, center + 40.0 * sd);
            visit(n, Component { mu, sigma: component.sigma.min(3.0 * sd), ..component });
        });
    }
}
