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
struct Grid {
    columns: usize,
    knots: usize,
}

/// At first, and in the end.
const ROUGH: Grid = Grid { columns: 36, knots: 24 };
const FINE: Grid = Grid { columns: 120, knots: 48 };

#[derive(Default)]
pub struct Workings {
    tally: Tally,
    /// The number of the fit, the flow's steps and the horizontal axis that the picture is for.
    pictured: Option<(u64, usize, Range)>,
    rough: Vec<Box<dyn Slice>>,
    fine: Vec<Box<dyn Slice>>,
}

impl Workings {
    /// Each method's mean loss on the held-out points that the budget has lasted for.
    pub fn losses(
        &mut self,
        fit: &Fit,
        lineup: &Lineup,
        budget: &Budget,
    ) -> Result<Vec<Option<f64>>> {
        let Some(points) = fit.held_out() else { return Ok(vec![None; lineup.methods.len()]) };
        let [low, high] = fit.data.t_ranges[0];
        let loss = |p: f64| -capped(p.ln(), -(high - low).ln());
        let score = &|entrant: Entrant, points: &Data, _: &mut Random| {
            Ok(entrant.densities(points).into_iter().map(loss).collect())
        };
        self.tally.advance(
            fit,
            lineup,
            &Measure { points, paths: PATHS_A_POINT, score },
            budget,
        )?;
        let mean = |losses: &[f64]| losses.iter().sum::<f64>() / losses.len() as f64;
        let of_method = |i| self.tally.scores(i).map(mean).filter(|loss| !loss.is_nan());
        Ok((0..lineup.methods.len()).map(of_method).collect())
    }

    /// The flow's slices, evenly along the axis. They are few and rough until the budgets have lasted for the fine ones.
    pub fn flow_slices(
        &mut self,
        fit: &Fit,
        lineup: &Lineup,
        axis: Range,
        budget: &Budget,
    ) -> &[Box<dyn Slice>] {
        let Some(flow) = lineup.entrant(fit, Method::Flow) else { return &[] };
        let paths = PASSES_A_TURN / flow.passes();
        let wanted = Some((fit.number, lineup.flow_steps, axis));
        if std::mem::replace(&mut self.pictured, wanted) != wanted {
            // The rough picture is worth two turns.
            let xs = steps(axis, (2 * paths / ROUGH.knots).clamp(6, ROUGH.columns));
            self.rough = flow.slices(&xs, ROUGH.knots);
            self.fine.clear();
            budget.take_turn();
        }
        let xs = steps(axis, FINE.columns);
        while self.fine.len() < xs.len() && budget.allows_turn() {
            let rest = &xs[self.fine.len()..];
            let turn = paths.div_ceil(FINE.knots).min(rest.len());
            self.fine.extend(flow.slices(&rest[..turn], FINE.knots));
        }
        if self.fine.len() == xs.len() { &self.fine } else { &self.rough }
    }
}
