//! From a run's weights to a [`Model`] in the user's units, with its notices.

use ndarray::Array2;

use super::monitor::Monitor;
use super::rows::SAMPLE;
use super::{diagnosis, holdout};
use crate::data::Data;
use crate::data::domain::Domain;
use crate::math::lanes::{Lanes, scalars, scalars_mut};
use crate::messages::notice::{Finding, Notice};
use crate::mixture::cut::Bound;
use crate::model::Model;
use crate::model::head::Head;
use crate::model::network::Network;
use crate::model::options::ResolvedOptions;
use crate::model::scaling::Scaling;
use crate::model::shape::Shape;

#[derive(Clone)]
pub struct Export {
    shape: Shape,
    scaling: Scaling,
    bounds: Vec<Bound>,
    domain: Domain,
    /// Some training points, in the user's units.
    sample: Data,
    /// What there is to say about the data, if the caller wants a diagnosis.
    data_findings: Option<Vec<Finding>>,
}

impl Export {
    pub fn new(
        data: &Data,
        shape: Shape,
        scaling: Scaling,
        spreads: &[f64],
        options: &ResolvedOptions,
        wants_diagnosis: bool,
    ) -> Self {
        let sample = data.subset(&holdout::sample(data, options, false, SAMPLE));
        Self {
            bounds: data.model_bounds(shape.head.is_likelihood()),
            domain: if wants_diagnosis {
                Domain::of(sample.x(), &scaling.scales)
            } else {
                Domain::RANGES
            },
            sample,
            data_findings: wants_diagnosis.then(|| diagnosis::of_data(data, spreads, shape.head)),
            shape,
            scaling,
        }
    }

    #[cfg(feature = "web")]
    pub fn kernel(&self) -> crate::model::kernel::Kernel {
        self.shape.kernel(&self.scaling.t)
    }

    #[cfg(feature = "web")]
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The weights as `model` widens them, but in `f32`, for the kernel to measure.
    pub fn widened(&self, weights: &[Lanes], factor: f64) -> Vec<Lanes> {
        let mut widened = weights.to_vec();
        for (output, shift) in self.shape.head.mixture().widening(factor) {
            scalars_mut(&mut widened)[self.shape.bias_of(output)] += shift as f32;
        }
        widened
    }

    pub fn model(&self, weights: &[Lanes], options: &ResolvedOptions, monitor: &Monitor) -> Model {
        let mut weights = scalars(weights).iter().map(|&w| f64::from(w));
        let mut next = || weights.next().expect("there is a weight for each parameter");
        let mut network = Network {
            layers: self
                .shape
                .layers()
                .map(|size| Array2::from_shape_simple_fn(size, &mut next))
                .collect(),
            head: self.shape.head,
            scaling: self.scaling.clone(),
            bounds: self.bounds.clone(),
        };
        let last = network.layers.len() - 1;
        if let Head::LeastSquares(head) = network.head {
            let z = network.outputs(self.sample.x());
            let t = self.scaling.t.standardise_all(self.sample.t());
            head.set_spread(&mut network.layers[last], &z, t);
        }
        let (mut findings, learning_rate) =
            (self.data_findings.clone().unwrap_or_default(), options.learning_rate);
        if monitor.has_diverged {
            findings.insert(0, Finding::Diverged { step: monitor.progress.step, learning_rate });
        } else if self.data_findings.is_some()
            && monitor.progress.done
            && network.head.is_likelihood()
        {
            findings.extend(diagnosis::of_fit(
                &network,
                &self.sample,
                learning_rate,
                &monitor.history,
                monitor.kept_at,
            ));
        }
        // It comes after the diagnosis, which judges the network on its own points.
        let bias = network.layers[last].ncols() - 1;
        for (output, shift) in network.head.mixture().widening(options.widening) {
            network.layers[last][[output, bias]] += shift;
        }
        Model {
            network,
            domain: self.domain.clone(),
            options: options.clone(),
            x_names: self.sample.x_names.clone(),
            t_names: self.sample.t_names.clone(),
            notices: findings.into_iter().map(Notice::from).collect(),
        }
    }
}
