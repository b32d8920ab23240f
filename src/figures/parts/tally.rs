//! Each method's score at each held-out point. A flow takes many passes for one, so they are worked out in turns.

use super::entrant::{Entrant, Lineup};
use crate::data::Data;
use crate::figures::inputs::budget::Budget;
use crate::figures::inputs::fit::Fit;
use crate::figures::rivals::Method;
use crate::math::random::{Random, Stream};
use crate::messages::error::Result;

/// The passes through a flow's network in one turn. They take about five milliseconds.
pub const PASSES_A_TURN: usize = 7000;

/// Gives a method's score at each of some points.
pub type Scorer<'a> = dyn Fn(Entrant, &Data, &mut Random) -> Result<Vec<f64>> + 'a;

/// How a figure scores a method.
pub struct Measure<'a> {
    pub points: &'a Data,
    /// The paths of a flow that it takes to score one point.
    pub paths: usize,
    pub score: &'a Scorer<'a>,
}

#[derive(Default)]
pub struct Tally {
    /// The number of the fit, the methods and the flow's steps that it is for.
    asked: Option<(u64, Vec<Method>, usize)>,
    judged: usize,
    /// For each method: its scores at the first `judged` points, and its own random numbers.
    methods: Vec<(Vec<f64>, Random)>,
}

impl Tally {
    /// Scores more points while the budget lasts. A new fit always gets one turn, so there is a score to show.
    pub fn advance(
        &mut self,
        fit: &Fit,
        lineup: &Lineup,
        measure: &Measure,
        budget: &Budget,
    ) -> Result<()> {
        let methods = lineup.methods.iter().map(|&(method, _)| method).collect();
        let asked = Some((fit.number, methods, lineup.flow_steps));
        if self.asked != asked {
            let start = |_| (Vec::new(), Random::new(0, Stream::Samples));
            *self = Self { asked, judged: 0, methods: lineup.methods.iter().map(start).collect() };
            budget.take_turn();
        }
        let entrants: Vec<_> =
            lineup.methods.iter().map(|(method, _)| lineup.entrant(fit, *method)).collect();
        let Some(passes) = entrants.iter().flatten().map(|entrant| entrant.passes()).max() else {
            return Ok(());
        };
        let (all, turn) = (measure.points.points(), PASSES_A_TURN.div_ceil(passes * measure.paths));
        while self.judged < all && (self.judged == 0 || budget.allows_turn()) {
            let rows: Vec<usize> = (self.judged..all).take(turn).collect();
            let points = measure.points.subset(&rows);
            for ((scores, random), entrant) in self.methods.iter_mut().zip(&entrants) {
                let Some(entrant) = *entrant else { continue };
                scores.extend((measure.score)(entrant, &points, random)?);
            }
            self.judged += rows.len();
        }
        Ok(())
    }

    /// The scores of the method at this position, if it has any. All are judged on the same points.
    pub fn scores(&self, position: usize) -> Option<&[f64]> {
        self.methods.get(position).map(|(scores, _)| &scores[..]).filter(|all| !all.is_empty())
    }
}
