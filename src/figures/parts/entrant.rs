//! The mixture and its rivals behind one face, so that a figure treats them all alike.

use ndarray::Array2;

use crate::data::Data;
use crate::figures::inputs::fit::Fit;
use crate::figures::plot::scene::Color;
use crate::figures::rivals::flow::Flow;
use crate::figures::rivals::{Method, Rival};
use crate::math::random::Random;
use crate::math::triangular::entries;
use crate::messages::error::Result;
use crate::mixture::slice::Slice;
use crate::model::Model;
use crate::model::options::{Optimizer, ResolvedOptions};
use crate::train::batches::total_steps;
use crate::train::holdout;

/// Who takes part beside the mixture, and in how many steps a flow is solved.
#[derive(Debug, serde::Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Lineup {
    /// Each with its name, the mixture first.
    pub methods: Vec<(Method, String)>,
    pub flow_steps: usize,
}

/// One method's result: its held-out loss, its miss or its hits, as the figure measures it.
#[derive(Clone, Debug, serde::Serialize, tsify::Tsify)]
pub struct Standing {
    pub method: Method,
    pub value: f64,
    /// The network's evaluations for one sample.
    pub passes: usize,
}

#[derive(Clone, Copy)]
pub enum Entrant<'a> {
    Model(&'a Model),
    /// Bins or quantiles.
    Head(&'a Rival),
    Flow(Flow<'a>),
}

impl Lineup {
    /// The network of this method, once it is there.
    pub fn entrant<'a>(&self, fit: &'a Fit, method: Method) -> Option<Entrant<'a>> {
        let rival = || fit.rivals.iter().find(|rival| rival.method == method);
        match method {
            Method::Mixture => fit.model().map(Entrant::Model),
            Method::LeastSquares => fit.least_squares().map(Entrant::Model),
            Method::Bins | Method::Quantiles => rival().map(Entrant::Head),
            Method::Flow => {
                rival().map(|rival| Entrant::Flow(Flow { rival, steps: self.flow_steps }))
            }
        }
    }
}

impl Method {
    /// The same in every figure. A rival takes the colour of a component that few mixtures have.
    pub fn color(self) -> Color {
        match self {
            Self::Mixture => Color::Density,
            Self::LeastSquares => Color::Ink,
            _ => Color::Component(6),
        }
    }
}

impl Entrant<'_> {
    /// p(t | x) for one input and one target, with no bounds. A flow's has this many `knots`.
    pub fn slices(self, xs: &[f64], knots: usize) -> Vec<Box<dyn Slice>> {
        let x = Array2::from_shape_fn((xs.len(), 1), |(n, _)| xs[n]);
        match self {
            Self::Model(Model { network, .. }) => {
                let slice = |z| network.head.slice(z, &network.scaling.t, 0);
                entries(&network.outputs(x.view()))
                    .chunks(network.head.outputs())
                    .map(slice)
                    .collect()
            }
            Self::Head(rival) => rival.slices(&x),
            Self::Flow(flow) => {
                flow.slices(xs, knots).into_iter().map(|one| Box::new(one) as _).collect()
            }
        }
    }

    /// The same at each point's own target.
    pub fn densities(self, data: &Data) -> Vec<f64> {
        let t = entries(&data.t);
        match self {
            Self::Flow(flow) => flow.densities(&data.x, t),
            _ => self
                .slices(entries(&data.x), 0)
                .iter()
                .zip(t)
                .map(|(slice, &t)| slice.pdf(t))
                .collect(),
        }
    }

    /// One answer for each row of `x`, row after row. Only a mixture has a temperature, and least squares has no noise.
    pub fn samples(
        self,
        x: &Array2<f64>,
        temperature: f64,
        random: &mut Random,
    ) -> Result<Vec<f64>> {
        let mut all = Vec::new();
        match self {
            Self::Model(Model { network, .. }) => {
                let temperature = if network.head.is_likelihood() { temperature } else { 0.0 };
                network.for_each_prediction(x.view(), &mut |_, mixture| {
                    all.extend(entries(&mixture.draw(1, temperature, random)));
                })?;
            }
            Self::Head(rival) => {
                rival.slices(x).iter().for_each(|one| all.extend(one.samples(1, random)))
            }
            Self::Flow(flow) => all = flow.samples(x, random),
        }
        Ok(all)
    }

    pub fn passes(self) -> usize {
        if let Self::Flow(flow) = self { flow.passes() } else { 1 }
    }

    pub fn weights(self) -> usize {
        self.parts().0.iter().map(|(rows, columns)| rows * columns).sum()
    }

    /// The floating-point operations of its whole run on so many points.
    ///
    /// Each weight takes a multiplication and an addition for each point: once forward, and twice backward.
    /// In each step SOAP also multiplies a layer's gradient by three square matrices on each side.
    pub fn operations(self, points: usize) -> f64 {
        let (layers, options) = self.parts();
        let seen =
            options.epochs as f64 * (points - holdout::count(points, options.validation)) as f64;
        let sides: f64 =
            layers.iter().map(|(rows, columns)| (rows * columns * (rows + columns)) as f64).sum();
        let steps =
            if options.optimizer == Optimizer::Soap { total_steps(points, options) } else { 0 };
        6.0 * (seen * self.weights() as f64 + steps as f64 * sides)
    }

    fn parts(&self) -> (Vec<(usize, usize)>, &ResolvedOptions) {
        match self {
            Self::Model(model) => {
                (model.network.layers.iter().map(Array2::dim).collect(), &model.options)
            }
            Self::Head(rival) | Self::Flow(Flow { rival, .. }) => {
                (rival.shape.layers().collect(), &rival.options)
            }
        }
    }
}
