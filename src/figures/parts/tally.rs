//! The race's losses, and the flow's picture. A flow takes many passes, so both are worked out over several frames.

use super::entrant::{Entrant, Lineup};
use super::subject::Subject;
use crate::math::comparison::capped;
use crate::mixture::slice::Slice;
use crate::plot::frame::{Range, steps};
use crate::rivals::Method;

/// The passes that one frame spends on the losses, and again on the picture. They take about ten milliseconds.
const PASSES_A_FRAME: usize = 14_000;
/// The paths that it takes to score one point.
const PATHS_A_POINT: usize = 10;
/// The columns and the knots of the picture: at first, and in the end.
const ROUGH: [usize; 2] = [36, 24];
const FINE: [usize; 2] = [120, 48];

/// What is known so far of the present weights.
#[derive(Default)]
pub struct Tally {
    /// The methods, the flow's steps and the axis that it is for.
    asked: Option<(Vec<Method>, usize, Range)>,
    /// Each method's summed loss, on the first `judged` of the held-out points.
    sums: Vec<f64>,
    judged: usize,
    rough: Vec<Box<dyn Slice>>,
    fine: Vec<Box<dyn Slice>>,
    pub is_finished: bool,
}

impl Tally {
    /// Does one frame's work, for a picture with this horizontal `axis`.
    pub fn advance(&mut self, subject: &Subject, lineup: &Lineup, axis: Range) {
        let methods: Vec<Method> = lineup.methods.iter().map(|(method, _)| *method).collect();
        let asked = Some((methods.clone(), lineup.flow_steps, axis));
        if self.asked != asked {
            *self = Self { asked, sums: vec![0.0; methods.len()], ..Self::default() };
        }
        let entrants: Vec<_> =
            methods.iter().map(|&method| lineup.entrant(subject, method)).collect();
        let flow = entrants.iter().flatten().find(|entrant| matches!(entrant, Entrant::Flow(_)));
        let paths = PASSES_A_FRAME / flow.map_or(1, |flow| flow.passes());
        let left = subject.held_out().map_or(0, |held_out| held_out.points() - self.judged);
        if let Some(held_out) = subject.held_out().filter(|_| left > 0) {
            let rows: Vec<usize> = (self.judged..).take(left.min(paths / PATHS_A_POINT)).collect();
            let (points, [low, high]) = (held_out.subset(&rows), subject.t_ranges[0]);
            for (sum, entrant) in self.sums.iter_mut().zip(&entrants) {
                let densities = entrant.map_or(Vec::new(), |entrant| entrant.densities(&points));
                *sum -= densities.iter().map(|p| capped(p.ln(), -(high - low).ln())).sum::<f64>();
            }
            self.judged += rows.len();
        }
        match flow {
            Some(flow) if self.rough.is_empty() => {
                self.rough =
                    flow.slices(&steps(axis, (paths / ROUGH[1]).clamp(6, ROUGH[0])), ROUGH[1]);
            }
            Some(flow) => {
                let rest = &steps(axis, FINE[0])[self.fine.len()..];
                self.fine.extend(flow.slices(&rest[..rest.len().min(paths / FINE[1])], FINE[1]));
            }
            None => {}
        }
        self.is_finished = left == 0 && (flow.is_none() || self.fine.len() == FINE[0]);
    }

    /// The mean held-out loss of the method at this position. All are judged on the same points.
    pub fn loss(&self, position: usize) -> Option<f64> {
        (self.judged > 0).then(|| self.sums[position] / self.judged as f64)
    }

    /// The flow's slices, evenly along the axis.
    pub fn columns(&self) -> &[Box<dyn Slice>] {
        if self.fine.len() == FINE[0] { &self.fine } else { &self.rough }
    }
}
