//! Each method's score at each held-out point. A flow takes many passes for one, so they are worked out in turns.

use super::entrant::{Entrant, Lineup};
use crate::data::Data;
use crate::figures::inputs::budget::Budget;
use crate::figures::inputs::fit::Fit;
use crate::figures::rivals::Method;
use crate::math::random::{Random, Stream};
use crate::messages::error::Result;

/// The passes through a flow's network in one turn. They take about ten milliseconds.
pub const PASSES_A_TURN: usize = 12_000;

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
    methods: Vec<Method>,
    /// The number of the fit, and the flow's steps, that the scores are of.
    scored: Option<(u64, usize)>,
    judged: usize,
    /// For each method: its scores at the first `judged` points, and its own random numbers.
    scores: Vec<(Vec<f64>, Random)>,
}

impl Tally {
    /// Scores more points while the budget lasts. The scores of an earlier fit stay until a new one has had a turn.
    pub fn advance(
        &mut self,
        fit: &Fit,
        lineup: &Lineup,
        measure: &Measure,
        budget: &Budget,
    ) -> Result<()> {
        let methods: Vec<Method> = lineup.methods.iter().map(|&(method, _)| method).collect();
        if self.methods != methods {
            *self = Self { methods, ..Self::default() };
        }
        let entrants: Vec<_> =
            self.methods.iter().map(|&method| lineup.entrant(fit, method)).collect();
        let Some(passes) = entrants.iter().flatten().map(|entrant| entrant.passes()).max() else {
            return Ok(());
        };
        let (all, turn) = (measure.points.points(), PASSES_A_TURN.div_ceil(passes * measure.paths));
        let wanted = Some((fit.number, lineup.flow_steps));
        while (self.scored != wanted || self.judged < all) && budget.allows_turn() {
            if std::mem::replace(&mut self.scored, wanted) != wanted {
                self.judged = 0;
                self.scores = vec![(Vec::new(), Random::new(0, Stream::Samples)); entrants.len()];
            }
            let rows: Vec<usize> = (self.judged..all).take(turn).collect();
            let points = measure.points.subset(&rows);
            for ((scores, random), entrant) in self.scores.iter_mut().zip(&entrants) {
                let Some(entrant) = *entrant else { continue };
                scores.extend((measure.score)(entrant, &points, random)?);
            }
            self.judged += rows.len();
        }
        Ok(())
    }

    /// The scores of the method at this position, if it has any. All are judged on the same points.
    pub fn scores(&self, position: usize) -> Option<&[f64]> {
        self.scores.get(position).map(|(scores, _)| &scores[..]).filter(|all| !all.is_empty())
    }
}
