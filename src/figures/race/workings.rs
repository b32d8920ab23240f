//! What the race works out in turns: each method's held-out loss, and the flow's picture.

use crate::data::Data;
use crate::figures::inputs::budget::Budget;
use crate::figures::inputs::fit::Fit;
use crate::figures::parts::entrant::{Entrant, Lineup};
use crate::figures::parts::tally::{Measure, PASSES_A_TURN, Tally};
use crate::figures::plot::frame::{Range, steps};
use crate::figures::rivals::Method;
use crate::math::comparison::capped;
use crate::math::random::Random;
use crate::messages::error::Result;
use crate::mixture::slice::Slice;

/// The paths that it takes to find a flow's density at one point.
const PATHS_A_POINT: usize = 10;

/// The resolution of the flow's picture.
struct Resolution {
    columns: usize,
    knots: usize,
}

/// At first, and in the end.
const ROUGH: Resolution = Resolution { columns: 36, knots: 24 };
const FINE: Resolution = Resolution { columns: 120, knots: 48 };

#[derive(Default)]
pub struct Workings {
    tally: Tally,
    /// Whether the picture went first in the last drawing. A slow machine has time for only one of the two in each.
    was_picture_first: bool,
    /// The horizontal axis of the flow's picture, and the number of the fit and the flow's steps that it shows.
    axis: Range,
    pictured: Option<(u64, usize)>,
    rough: Vec<Box<dyn Slice>>,
    fine: Vec<Box<dyn Slice>>,
}

impl Workings {
    /// Works on both while the budget lasts. What an earlier fit gave stays until a new one has had a turn.
    pub fn advance(
        &mut self,
        fit: &Fit,
        lineup: &Lineup,
        axis: Range,
        budget: &Budget,
    ) -> Result<()> {
        if std::mem::replace(&mut self.axis, axis) != axis {
            self.pictured = None;
            self.rough.clear();
            self.fine.clear();
        }
        self.was_picture_first = !self.was_picture_first && self.tally.scores(0).is_some();
        if self.was_picture_first {
            self.picture(fit, lineup, budget);
        }
        self.score(fit, lineup, budget)?;
        self.picture(fit, lineup, budget);
        Ok(())
    }

    /// The mean loss of the method at this position, on the held-out points that have been scored.
    pub fn loss(&self, position: usize) -> Option<f64> {
        let losses = self.tally.scores(position)?;
        Some(losses.iter().sum::<f64>() / losses.len() as f64).filter(|loss| !loss.is_nan())
    }

    /// The flow's slices, evenly along the axis. They are few and rough until the fine ones are all there.
    pub fn flow_slices(&self) -> &[Box<dyn Slice>] {
        if self.fine.len() == FINE.columns { &self.fine } else { &self.rough }
    }

    fn score(&mut self, fit: &Fit, lineup: &Lineup, budget: &Budget) -> Result<()> {
        // The points that the mixture holds out would flatter it, since it stops early by them.
        let Some(points) = &fit.data.fresh else { return Ok(()) };
        let [low, high] = fit.data.t_ranges[0];
        let loss = |p: f64| -capped(p.ln(), -(high - low).ln());
        let score = &|entrant: Entrant, points: &Data, _: &mut Random| {
            Ok(entrant.densities(points).into_iter().map(loss).collect())
        };
        self.tally.advance(fit, lineup, &Measure { points, paths: PATHS_A_POINT, score }, budget)
    }

    fn picture(&mut self, fit: &Fit, lineup: &Lineup, budget: &Budget) {
        let Some(flow) = lineup.entrant(fit, Method::Flow) else { return };
        let paths = PASSES_A_TURN / flow.passes();
        let wanted = Some((fit.number, lineup.flow_steps));
        while (self.pictured != wanted || self.fine.len() < FINE.columns) && budget.allows_turn() {
            if std::mem::replace(&mut self.pictured, wanted) != wanted {
                let xs = steps(self.axis, (paths / ROUGH.knots).clamp(6, ROUGH.columns));
                self.rough = flow.slices(&xs, ROUGH.knots);
                self.fine.clear();
            } else {
                let rest = &steps(self.axis, FINE.columns)[self.fine.len()..];
                let turn = paths.div_ceil(FINE.knots).min(rest.len());
                self.fine.extend(flow.slices(&rest[..turn], FINE.knots));
            }
        }
    }
}
