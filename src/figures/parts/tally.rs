//! The race's losses, and the flow's picture. A flow takes many passes, so both are worked out between its frames.

use super::entrant::{Entrant, Lineup};
use super::subject::Subject;
use crate::math::comparison::capped;
use crate::mixture::slice::Slice;
use crate::plot::frame::{Range, steps};

/// The passes that one turn spends on the losses, and again on the picture. They take about ten milliseconds.
const PASSES_A_TURN: usize = 14_000;
/// The paths that it takes to score one point.
const PATHS_A_POINT: usize = 10;
/// The columns and the knots of the picture: at first, and in the end.
const ROUGH: [usize; 2] = [36, 24];
const FINE: [usize; 2] = [120, 48];

/// What is known so far. It stays on show until the first work on new weights is done.
#[derive(Default)]
pub struct Tally {
    /// The methods and the horizontal axis that it is for.
    asked: Option<(Lineup, Range)>,
    is_current: bool,
    /// Each method's summed loss, on the first `judged` of the held-out points.
    sums: Vec<f64>,
    judged: usize,
    rough: Vec<Box<dyn Slice>>,
    fine: Vec<Box<dyn Slice>>,
    pub is_finished: bool,
}

impl Tally {
    pub fn ask(&mut self, lineup: &Lineup, axis: Range) {
        match &mut self.asked {
            Some((old, along)) if old.methods == lineup.methods && *along == axis => {
                if std::mem::replace(&mut old.flow_steps, lineup.flow_steps) != lineup.flow_steps {
                    self.outdate();
                }
            }
            _ => *self = Self { asked: Some((lineup.clone(), axis)), ..Self::default() },
        }
    }

    pub fn outdate(&mut self) {
        (self.is_current, self.is_finished) = (false, false);
    }

    /// Does one short turn of the work.
    pub fn advance(&mut self, subject: &Subject) {
        let Some((lineup, axis)) = &self.asked else { return };
        let entrants: Vec<_> =
            lineup.methods.iter().map(|(method, _)| lineup.entrant(subject, *method)).collect();
        let flow = entrants.iter().flatten().find(|entrant| matches!(entrant, Entrant::Flow(_)));
        let paths = PASSES_A_TURN / flow.map_or(1, |flow| flow.passes());
        if !std::mem::replace(&mut self.is_current, true) {
            (self.sums, self.judged, self.fine) = (vec![0.0; entrants.len()], 0, Vec::new());
            let xs = steps(*axis, (paths / ROUGH[1]).clamp(6, ROUGH[0]));
            self.rough = flow.map_or(Vec::new(), |flow| flow.slices(&xs, ROUGH[1]));
        } else if let Some(flow) = flow {
            let rest = &steps(*axis, FINE[0])[self.fine.len()..];
            self.fine.extend(flow.slices(&rest[..rest.len().min(paths / FINE[1])], FINE[1]));
        }
        let left = subject.held_out().map_or(0, |held_out| held_out.points() - self.judged);
        if let Some(held_out) = subject.held_out().filter(|_| left > 0) {
            let rows: Vec<usize> = (self.judged..).take(left.min(paths / PATHS_A_POINT)).collect();
            let (points, [low, high]) = (held_out.subset(&rows), subject.t_ranges[0]);
            for (sum, entrant) in self.sums.iter_mut().zip(&entrants) {
                // A method that is not there yet has no loss.
                let densities = entrant.map(|entrant| entrant.densities(&points));
                let log_p = |p: f64| capped(p.ln(), -(high - low).ln());
                *sum -= densities.map_or(f64::NAN, |all| all.into_iter().map(log_p).sum());
            }
            self.judged += rows.len();
        }
        self.is_finished = left == 0 && (flow.is_none() || self.fine.len() == FINE[0]);
    }

    /// The mean held-out loss of the method at this position. All are judged on the same points.
    pub fn loss(&self, position: usize) -> Option<f64> {
        (self.judged > 0)
            .then(|| self.sums[position] / self.judged as f64)
            .filter(|loss| !loss.is_nan())
    }

    /// The flow's slices, evenly along the axis.
    pub fn columns(&self) -> &[Box<dyn Slice>] {
        if self.fine.len() == FINE[0] { &self.fine } else { &self.rough }
    }
}
