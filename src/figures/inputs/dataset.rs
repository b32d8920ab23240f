//! The data that a figure shows, with its axes and, if it is known, its true density. It never changes.

use std::cell::OnceCell;

use ndarray::{Array2, ArrayView1};

use super::simulation::Simulation;
use super::truth::Truth;
use super::view::View;
use crate::data::formula::Formula;
use crate::data::scale::Scale;
use crate::data::{Data, Example};
use crate::figures::plot::axes::rounded;
use crate::figures::plot::frame::{Range, extent, steps};
use crate::math::outliers::inliers;
use crate::math::statistics::{argmax, quantile, sorted};
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::model::Model;
use crate::model::scaling::{Scaling, Units};

/// More points than this would only be a darker cloud, and slower to draw.
const MOST_POINTS: usize = 2500;
/// Another's model is asked at this many even steps, besides the points that are drawn.
const KNOTS: usize = 501;

/// The share of their range by which the axes of x and of t reach beyond the points.
const MARGINS: [f64; 2] = [0.015, 0.06];

/// Where one input's values lie.
#[derive(Debug, serde::Serialize, tsify::Tsify)]
pub struct Landmarks {
    low: f64,
    high: f64,
    median: f64,
    /// Its value at the point that is nearest to all the medians.
    typical: f64,
    /// Its quantiles at 0.2, 0.5 and 0.8, as round as their tags write them.
    slices: [f64; 3],
}

pub struct Dataset {
    pub all: Data,
    /// The points that are drawn.
    pub points: Data,
    /// More points of an example or a formula, or those that were set aside of a table. No search and no run sees them.
    pub fresh: Option<Data>,
    pub example: Option<Example>,
    /// The noise that the example was made with.
    pub noise: f64,
    pub truth: Truth,
    /// The range of each input's axis, and of each target's.
    pub x_ranges: Vec<Range>,
    pub t_ranges: Vec<Range>,
    best_loss: OnceCell<Option<f64>>,
}

impl Dataset {
    pub fn new(data: Data) -> Self {
        let points = data.thinned(MOST_POINTS);
        let ranges = |values: &Array2<f64>, margin| {
            (0..values.ncols())
                .map(|k| extent(&mut values.column(k).iter().copied(), margin))
                .collect()
        };
        Self {
            x_ranges: ranges(&points.x, MARGINS[0]),
            t_ranges: ranges(&points.t, MARGINS[1]),
            all: data,
            points,
            fresh: None,
            example: None,
            noise: 0.0,
            truth: Truth::Unknown,
            best_loss: OnceCell::new(),
        }
    }

    /// Points that the reader draws in the unit square. There may be none yet.
    pub fn of_sketch(data: Data) -> Self {
        Self { x_ranges: vec![[0.0, 1.0]], t_ranges: vec![[0.0, 1.0]], ..Self::new(data) }
    }

    /// An example, with more of its points that no run trains on.
    pub fn of_example(data: Data, example: Example, noise: f64, fresh: Data) -> Result<Self> {
        let dataset = match example.formula(noise).filter(|_| example.truth(noise).is_none()) {
            Some(text) => Self::of_formula(data, Formula::new(&text, None, None)?, fresh),
            None => Self {
                truth: example.truth(noise).map_or(Truth::Unknown, Truth::Exact),
                ..Self::with_fresh(data, fresh)
            },
        };
        Ok(Self { example: Some(example), noise, ..dataset })
    }

    /// The same for a formula.
    pub fn of_formula(data: Data, formula: Formula, fresh: Data) -> Self {
        let truth = Truth::Simulated(Box::new(Simulation::new(formula, &fresh)));
        Self { truth, ..Self::with_fresh(data, fresh) }
    }

    /// The fresh points set the axes, which so stay put when there are few points, or new ones.
    /// A simulator's outliers are no slips that a reader should see, so they are left beyond the axes.
    fn with_fresh(data: Data, fresh: Data) -> Self {
        let ranges = |values: &Array2<f64>, margin| {
            let range = |column: ArrayView1<f64>| {
                extent(&mut inliers(&sorted(column.to_vec())).iter().copied(), margin)
            };
            values.columns().into_iter().map(range).collect()
        };
        let (x_ranges, t_ranges) = (ranges(&fresh.x, MARGINS[0]), ranges(&fresh.t, MARGINS[1]));
        Self { fresh: Some(fresh), x_ranges, t_ranges, ..Self::new(data) }
    }

    /// No points, and axes that span what the model was trained on.
    pub fn of_model(model: &Model) -> Self {
        let Scaling { x, t, scales, .. } = &model.network.scaling;
        let none = |units: &Units| Array2::zeros((0, units.mean.len()));
        let ranges = |Units { mean, scale }: &Units, sds: f64| {
            let range = |(mean, scale): (&f64, &f64)| {
                extent(&mut [mean - sds * scale, mean + sds * scale].into_iter(), 0.0)
            };
            mean.iter().zip(scale).map(range).collect()
        };
        let data = Data {
            x_names: model.x_names.clone(),
            t_names: model.t_names.clone(),
            ..Data::unchecked(none(x), none(t))
        };
        let known = |scale: &Scale| extent(&mut scale.range.into_iter(), 0.0);
        let x_ranges =
            if scales.is_empty() { ranges(x, 2.0) } else { scales.iter().map(known).collect() };
        Self { x_ranges, t_ranges: ranges(t, 3.0), ..Self::new(data) }
    }

    /// Refuses a view that was made for other data.
    pub fn check_view(&self, view: &View) -> Result<()> {
        let (inputs, targets) = (self.x_ranges.len(), self.t_ranges.len());
        if view.plot_x < inputs && view.plot_t < targets && view.held.len() == inputs {
            return Ok(());
        }
        Err(Error::option("held", view.held.len().to_string(), phrase::number_for_each_input()))
    }

    /// Refuses data that this figure cannot show.
    pub fn check_shape(&self, figure: &str, inputs: usize, targets: usize) -> Result<()> {
        if (self.x_ranges.len(), self.t_ranges.len()) == (inputs, targets) {
            return Ok(());
        }
        let expected = phrase::used_with_dimensions(inputs, targets);
        Err(Error::option("figure", figure, expected))
    }

    /// The same for a figure that is about one example.
    pub fn check_example(&self, figure: &str, example: Example, name: &str) -> Result<()> {
        match self.example == Some(example) {
            true => Ok(()),
            false => Err(Error::option("figure", figure, phrase::used_with_example(name))),
        }
    }

    /// The inputs at which to ask an author's model: those of the data, and any more that the axis shows.
    pub fn knots(&self, axis: Option<Range>) -> Vec<f64> {
        let mut knots = sorted(
            [
                steps(self.span(axis), KNOTS),
                self.span(axis).to_vec(),
                self.points.x.column(0).to_vec(),
            ]
            .concat(),
        );
        knots.dedup();
        knots
    }

    /// The inputs that the data and the axis cover together.
    pub fn span(&self, axis: Option<Range>) -> Range {
        let xs = self.all.x.column(0).into_iter().copied().chain(axis.into_iter().flatten());
        xs.map(|x| [x, x])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
            .unwrap_or(self.x_ranges[0])
    }

    pub fn best_loss(&self) -> Option<f64> {
        *self.best_loss.get_or_init(|| self.truth.exact().map(|truth| truth.best_loss()))
    }

    pub fn landmarks(&self) -> Vec<Landmarks> {
        let observations = &self.fresh.as_ref().unwrap_or(&self.points).x;
        let scales: Vec<Scale> = observations
            .columns()
            .into_iter()
            .filter(|x| !x.is_empty())
            .map(Scale::of_column)
            .collect();
        let nearness = |x: ArrayView1<f64>| {
            -x.iter().zip(&scales).map(|(&x, scale)| scale.squashed(x).powi(2)).sum::<f64>()
        };
        let typical = argmax(&observations.outer_iter().map(nearness).collect::<Vec<f64>>());
        let of_column = |k: usize| {
            let [low, high] = self.x_ranges[k];
            let values = sorted(self.points.x.column(k).to_vec());
            let at = |p| {
                if values.is_empty() { low + p * (high - low) } else { quantile(&values, p) }
            };
            // A value that many points have exactly is a place of its own.
            let round = |x: f64| match values.iter().filter(|&&other| other == x).count() {
                ..=1 => rounded(x, [low, high]),
                _ => x,
            };
            Landmarks {
                typical: observations.get([typical, k]).copied().unwrap_or(at(0.5)),
                low: at(0.0),
                high: at(1.0),
                median: at(0.5),
                slices: [0.2, 0.5, 0.8].map(at).map(round),
            }
        };
        (0..self.points.x.ncols()).map(of_column).collect()
    }
}
