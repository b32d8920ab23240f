//! The true p(t | x), where a figure can know it: exactly for some examples, and by simulation for a formula.

use std::rc::Rc;

use super::budget::Budget;
use super::estimate::Doubt;
use super::simulation::{Neighbours, Simulation};
use super::view::View;
use crate::data::truth::{ExactTruth, TrueSlice};
use crate::figures::plot::frame::{Point, Range, steps};

pub enum Truth {
    Unknown,
    Exact(ExactTruth),
    Simulated(Box<Simulation>),
}

/// What a figure calls the truth, and each reason for which it draws none.
#[derive(Debug, serde::Deserialize, tsify::Tsify)]
#[serde(rename_all = "camelCase")]
pub struct TruthWords {
    exact: String,
    simulated: String,
    impossible: String,
    point_mass: String,
    too_sharp: String,
}

impl TruthWords {
    pub fn name(&self, truth: &Truth) -> &str {
        if truth.exact().is_some() { &self.exact } else { &self.simulated }
    }

    pub fn reason(&self, doubt: Doubt) -> &str {
        match doubt {
            Doubt::Impossible => &self.impossible,
            Doubt::PointMass => &self.point_mass,
            Doubt::TooSharp => &self.too_sharp,
        }
    }
}

impl Truth {
    pub fn exact(&self) -> Option<ExactTruth> {
        if let Self::Exact(truth) = self { Some(*truth) } else { None }
    }

    /// Goes on with a simulation that a drawing has asked for. Gives whether there was more to do.
    pub fn advance(&self) -> bool {
        matches!(self, Self::Simulated(simulation) if simulation.advance())
    }

    /// The simulated points whose inputs are nearest to x, if the budget lasts to find them.
    pub fn neighbours(&self, x: &[f64], budget: &Budget) -> Option<Rc<Neighbours>> {
        if let Self::Simulated(simulation) = self { simulation.near(x, budget) } else { None }
    }

    /// The slice at this value of the plotted input, as points (t, p) within `range`.
    pub fn curve(&self, view: &View, x: f64, range: Range) -> Vec<Point> {
        match self {
            Self::Unknown => Vec::new(),
            Self::Exact(truth) => exact_curve(&truth.slice(x), range),
            Self::Simulated(_) => {
                self.at(view, x).map_or(Vec::new(), |near| near.curve(view.plot_t, range))
            }
        }
    }

    /// Why a simulation gives no curve there.
    pub fn doubt(&self, view: &View, x: f64) -> Option<Doubt> {
        self.at(view, x)?.curves[view.plot_t].as_ref().err().copied()
    }

    fn at(&self, view: &View, x: f64) -> Option<Rc<Neighbours>> {
        self.neighbours(&view.inputs(&[x]).row(0).to_vec(), &view.budget)
    }
}

impl Neighbours {
    /// The part of target k's curve that lies within a range.
    pub fn curve(&self, k: usize, [low, high]: Range) -> Vec<Point> {
        self.curves[k].iter().flatten().copied().filter(|[t, _]| (low..=high).contains(t)).collect()
    }
}

fn exact_curve(slice: &TrueSlice, range: Range) -> Vec<Point> {
    let TrueSlice::Flat(intervals) = slice else {
        return steps(range, 200).into_iter().map(|t| [t, slice.pdf(t)]).collect();
    };
    let step = |&[a, b]: &[f64; 2]| {
        [(a, 0.0), (a, 1.0), (b, 1.0), (b, 0.0)].map(|(t, on)| [t, on * slice.pdf(a)])
    };
    intervals.iter().flat_map(step).map(|[t, p]| [t.clamp(range[0], range[1]), p]).collect()
}
