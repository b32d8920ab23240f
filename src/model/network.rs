//! The numbers of a trained network, and its forward pass from inputs to mixtures.

use ndarray::{Array2, ArrayView2, Axis};

use super::head::Head;
use super::scaling::Scaling;
use crate::checks::limits;
use crate::data::domain::Domain;
use crate::data::scale::{MARGIN, Scale};
use crate::data::{Data, check_values};
use crate::math::statistics::dot;
use crate::math::triangular::entries;
use crate::messages::error::{Error, Result};
use crate::messages::notice::{Finding, Notice};
use crate::messages::phrase;
use crate::messages::words::{listed, numeral};
use crate::mixture::Mixture;
use crate::mixture::cut::Bound;
use crate::mixture::marginal::Component;

/// Inputs go through the network this many at a time, so that memory does not grow with their number.
const CHUNK: usize = 128;

/// All that a prediction needs. Whatever it is given must be as wide as it was in training.
#[derive(Clone, Debug, PartialEq)]
pub struct Network {
    /// One matrix for each layer: a row for each unit, with its bias in the last column.
    pub layers: Vec<Array2<f64>>,
    pub head: Head,
    pub scaling: Scaling,
    /// One for each target, or none at all.
    pub bounds: Vec<Bound>,
}

impl Network {
    pub fn targets(&self) -> usize {
        self.scaling.t.mean.len()
    }

    /// Refuses to hold more predictions at once than fit in memory.
    pub fn check_prediction_size(&self, points: usize) -> Result<()> {
        limits::check(phrase::points(), points as u64, limits::POINTS)?;
        let numbers = self.head.mixture().components * (1 + self.targets()).pow(2);
        limits::check(phrase::predicted_numbers(), points as u64 * numbers as u64, limits::VALUES)
    }

    /// Calls `visit` with each row's position and prediction.
    pub fn for_each_prediction(
        &self,
        x: ArrayView2<f64>,
        visit: &mut dyn FnMut(usize, Mixture),
    ) -> Result<()> {
        check_values("x", x)?;
        for (chunk, rows) in x.axis_chunks_iter(Axis(0), CHUNK).enumerate() {
            for (n, z) in entries(&self.outputs(rows)).chunks(self.head.outputs()).enumerate() {
                visit(chunk * CHUNK + n, self.mixture(z)?);
            }
        }
        Ok(())
    }

    /// For a network with one target: calls `visit` with each row's position and each of its components.
    pub fn for_each_component(&self, x: ArrayView2<f64>, visit: &mut dyn FnMut(usize, Component)) {
        for (n, z) in entries(&self.outputs(x)).chunks(self.head.outputs()).enumerate() {
            let components = self.head.mixture().components_of(z, &self.scaling.t, 0);
            components.for_each(|component| visit(n, component));
        }
    }

    /// The mean of −ln p(t | x) over the points.
    pub fn nll(&self, data: &Data) -> Result<f64> {
        let mut loss = 0.0;
        self.for_each_prediction(data.x(), &mut |n, mixture| {
            loss -= mixture.scored_log_p(&data.t.row(n).to_vec()) / data.points() as f64;
        })?;
        Ok(loss)
    }

    /// Each layer's values for each row of `x`, from the standardised inputs to the outputs z.
    pub fn activations(&self, x: ArrayView2<f64>) -> Vec<Array2<f64>> {
        let mut all =
            vec![Array2::from_shape_fn(x.dim(), |(n, k)| self.scaling.input(k, x[[n, k]]))];
        for (depth, layer) in self.layers.iter().enumerate() {
            let is_hidden = depth + 1 < self.layers.len();
            let mut a = Vec::with_capacity(x.nrows() * layer.nrows());
            for input in entries(&all[depth]).chunks(layer.ncols() - 1) {
                for unit in entries(layer).chunks(layer.ncols()) {
                    let sum = dot(input, unit) + unit[input.len()];
                    a.push(if is_hidden { sum.tanh() } else { sum });
                }
            }
            let a = Array2::from_shape_vec((x.nrows(), layer.nrows()), a);
            all.push(a.expect("each unit has a value for each row"));
        }
        all
    }

    /// The outputs z for each row of `x`.
    pub fn outputs(&self, x: ArrayView2<f64>) -> Array2<f64> {
        self.activations(x).swap_remove(self.layers.len())
    }

    /// The mixture that the outputs z stand for.
    pub fn answer(&self, z: &[f64]) -> Mixture {
        self.head.mixture().answer(z, &self.scaling.t).cut_at(self.bounds.clone())
    }

    /// What to know about the prediction at x, given the names of the inputs and of the targets.
    pub fn notices(
        &self,
        domain: &Domain,
        x: &[f64],
        mixture: &Mixture,
        names: [&[String]; 2],
    ) -> Vec<Notice> {
        let of_input = |((scale, &x), name): ((&Scale, &f64), &String)| {
            scale.is_outside(x, domain.tolerance * MARGIN).then(|| Finding::OutsideData {
                column: name.clone(),
                value: scale.written(x),
                range: Some(scale.range.map(|end| scale.written(end))),
            })
        };
        let scales = &self.scaling.scales;
        let mut findings: Vec<Finding> =
            scales.iter().zip(x).zip(names[0]).filter_map(of_input).collect();
        let broken = if findings.is_empty() { domain.broken(scales, x) } else { Vec::new() };
        findings.extend((!broken.is_empty()).then(|| Finding::FarFromData {
            column: listed(broken.iter().map(|&k| &names[0][k]), 5),
            value: listed(broken.iter().map(|&k| numeral(x[k])), 5),
            inputs: broken.len(),
        }));
        findings.into_iter().chain(mixture.stray_targets(names[1])).map(Notice::from).collect()
    }

    fn mixture(&self, z: &[f64]) -> Result<Mixture> {
        let mixture = self.answer(z);
        if !mixture.gaussians.iter().all(|g| g.mean.iter().chain(&g.factor).all(|v| v.is_finite()))
        {
            let value = phrase::overflowing();
            let expected = phrase::nearer_to_the_data();
            return Err(Error::argument("x", value, expected));
        }
        Ok(mixture)
    }
}
