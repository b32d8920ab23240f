//! The true p(t | x), where a figure can know it: exactly for some examples, and by simulation for a formula.

use std::rc::Rc;

use super::estimate::Doubt;
use super::simulation::{Neighbours, Simulation};
use super::view::View;
use crate::data::truth::{self, TrueSlice};
use crate::plot::frame::{Point, Range, steps};

pub enum Truth {
    Unknown,
    Exact(truth::Truth),
    Simulated(Box<Simulation>),
}

impl Truth {
    pub fn exact(&self) -> Option<truth::Truth> {
        if let Self::Exact(truth) = self { Some(*truth) } else { None }
    }

    /// Works a little more on a simulation, if that is unfinished. Gives whether it did.
    pub fn refine(&mut self) -> bool {
        if let Self::Simulated(simulation) = self { simulation.refine() } else { false }
    }

    /// A search of the simulated points takes a frame's time, so a drawing that is hurried makes only one.
    pub fn start_drawing(&self, is_hurried: bool) {
        if let Self::Simulated(simulation) = self {
            simulation.allowance.set(if is_hurried { 1 } else { i32::MAX });
        }
    }

    /// Whether the drawing has had to do without one.
    pub fn is_wanted(&self) -> bool {
        matches!(self, Self::Simulated(simulation) if simulation.allowance.get() < 0)
    }

    /// The simulated points whose inputs are nearest to x, once they are all drawn.
    pub fn neighbours(&self, x: &[f64]) -> Option<Rc<Neighbours>> {
        if let Self::Simulated(simulation) = self { simulation.near(x) } else { None }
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
        self.neighbours(&view.inputs(&[x]).row(0).to_vec())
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
