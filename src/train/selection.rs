//! The search as `fit` poses it: which options make the one network that predicts held-out points best.

use std::borrow::Borrow;

use super::batches::total_steps;
use super::defaults::{self, resolve};
use super::search::candidates::{CANDIDATES, Candidate, Features};
use super::search::folds::Folds;
use super::search::widening::best_widening;
use super::search::{Goal, Problem, Search, Trial, entrants};
use crate::data::scale::Scale;
use crate::data::{Data, copies};
use crate::error::Result;
use crate::limits;
use crate::math::random::seed_or_fresh;
use crate::math::statistics::{log_sum_exp, mean_and_sd, spread};
use crate::mixture::Gaussian;
use crate::model::Model;
use crate::model::options::{Covariance, InputScaling, Options, ResolvedOptions};
use crate::model::shape::Shape;

/// What the less usual covariance has to gain, in nats a point. The probes are too smooth to show all that it loses.
const OTHER_COVARIANCE: f64 = 0.03;
/// An input has wild values if its SD is this many times that of its middle.
const WILD: f64 = 1.5;
/// A reader does not wait for a candidate that costs this many thousands of steps.
const SLOW: f64 = 5.0;
/// With fewer points than this for each input, a line loses so much by each fold that a network may beat it by chance.
const POINTS_AN_INPUT: usize = 3;

/// For each component at one held-out point: ln of its weighted density at its centre, and the point's distance
/// from there in SDs, squared. Those give the point's likelihood under any widening.
type Terms = Vec<[f64; 2]>;

/// `D` owns the data, or borrows it.
pub struct Selection<D> {
    data: D,
    given: Options,
    seed: u64,
    /// What each variant adds to the options that are given.
    variants: Vec<Options>,
    /// The points that are no copies.
    different_points: usize,
    folds: Folds,
    search: Search,
    held_out: Vec<(Trial, Vec<Terms>)>,
}

/// Whether there are enough points to spare some for a search.
pub fn can_search(data: &Data) -> bool {
    data.points() >= limits::FEWEST_ROWS
}

impl<D: Borrow<Data>> Selection<D> {
    pub fn new(owner: D, options: Options, goal: Goal) -> Result<Self> {
        let (data, seed) = (owner.borrow(), seed_or_fresh(options.seed)?);
        let given = options.seed(seed);
        let (variants, handicaps): (Vec<Options>, Vec<f64>) =
            variants(data, &given).into_iter().unzip();
        let originals = data.originals();
        let mut folds = Folds::new(&originals, false, seed);
        folds.score_only(&|n| originals[n] == n);

        // With many targets or wide layers, the larger candidates may be past the limit on parameters.
        let is_possible = |candidate: &Candidate| {
            let (n, d, c) = (data.points(), data.x.ncols(), data.t.ncols());
            variants.iter().try_for_each(|variant| {
                let options = candidate.options(n, n, given.clone().or(variant.clone()));
                Shape::new(d, c, &resolve(data, options)?).map(drop)
            })
        };
        is_possible(&CANDIDATES[0])?;
        // With hardly more points than inputs, a least-squares line passes through them all.
        let is_determined = 4 * copies::count(&originals) >= 5 * (data.x.ncols() + 4);
        let has_points_to_bend = copies::count(&originals) >= POINTS_AN_INPUT * data.x.ncols();
        let wanted = entrants(data.points(), |candidate| {
            candidate.features == Features::Own
                && (is_determined || !candidate.is_least_squares())
                && (has_points_to_bend || candidate.has_line())
                && (goal != Goal::Quick || candidate.thousands() < SLOW)
                && is_possible(candidate).is_ok()
        });
        let search = Search::new(goal, wanted, handicaps, &folds, &|_| 1.0);
        Ok(Self {
            data: owner,
            given,
            seed,
            variants,
            different_points: copies::count(&originals),
            folds,
            search,
            held_out: Vec::new(),
        })
    }

    /// The options of the run on all the points.
    pub fn winner(&self) -> Result<ResolvedOptions> {
        let (variant, candidate) = (self.search.variant(), self.search.winner());
        let (data, n) = (self.data.borrow(), self.data.borrow().points());
        let given = self.given.clone().or(self.variants[variant].clone());
        let options = resolve(data, CANDIDATES[candidate].options(n, n, given))?;
        // A network's excess confidence falls as 1/n, and the last run has more points than the trials.
        let trained_share = 1.0 - 1.0 / self.folds.count as f64;
        let measured = || libm::pow(self.widening(variant, candidate), trained_share);
        let found = self.widening_of_line(&options).unwrap_or_else(measured);
        let widening = self.given.widening.unwrap_or((100.0 * found).round() / 100.0);
        Ok(ResolvedOptions { widening, ..options })
    }

    /// For a least-squares line the factor is known, and folds of a few points would only estimate it.
    ///
    /// With ν = n − d − 1, its own errors have a variance of σ² ν / n, and new ones σ² (n + 1)(n − 2) / n (ν − 1).
    /// σ is itself only known to a share 1 / √(2ν), and too narrow costs more than too wide, so that is added.
    fn widening_of_line(&self, options: &ResolvedOptions) -> Option<f64> {
        let (data, n) = (self.data.borrow(), self.different_points as f64);
        let nu = n - data.x.ncols() as f64 - 1.0;
        let is_line =
            options.homoscedastic && options.hidden_units.is_empty() && options.components == 1;
        let is_plain =
            options.jitter.x == 0.0 && options.weight_decay == 0.0 && data.t.ncols() == 1;
        let factor = ((n + 1.0) * (n - 2.0) / (nu * (nu - 1.0))).sqrt() * (1.0 + (0.5 / nu).sqrt());
        (is_line && is_plain && nu >= 2.0).then_some(factor.min(100.0))
    }

    /// At most how many steps that run takes.
    pub fn last_steps(&self) -> u64 {
        let (data, n) = (self.data.borrow(), self.data.borrow().points());
        let resolved =
            |candidate: &Candidate| resolve(data, candidate.options(n, n, self.given.clone())).ok();
        CANDIDATES
            .iter()
            .filter_map(resolved)
            .map(|options| total_steps(n, &options))
            .max()
            .unwrap_or(0)
    }

    /// The trials of one candidate so far, in the order of their folds.
    fn trials(&self, variant: usize, candidate: usize) -> Vec<&(Trial, Vec<Terms>)> {
        let on = |fold| {
            self.held_out.iter().find(|(trial, _)| *trial == Trial { variant, candidate, fold })
        };
        (0..self.folds.used).filter_map(on).collect()
    }

    fn widening(&self, variant: usize, candidate: usize) -> f64 {
        let trials = self.trials(variant, candidate);
        let log_p =
            |factor| trials.iter().flat_map(|(_, points)| self.log_p(points, factor)).collect();
        let points = trials.iter().map(|(_, points)| points.len()).sum();
        self.given.widening.unwrap_or_else(|| best_widening(&vec![1.0; points], &log_p))
    }

    /// With every σ times w, ln p = ln Σᵢ exp(peakᵢ − c ln w − dᵢ² / 2w²).
    fn log_p(&self, points: &[Terms], w: f64) -> Vec<f64> {
        let log_volume = self.data.borrow().t.ncols() as f64 * w.ln();
        let term = |[peak, squared]: &[f64; 2]| peak - log_volume - squared / (2.0 * w * w);
        points
            .iter()
            .map(|terms| log_sum_exp(&terms.iter().map(term).collect::<Vec<f64>>()))
            .collect()
    }
}

impl<D: Borrow<Data> + Sync> Problem for Selection<D> {
    fn search(&self) -> &Search {
        &self.search
    }

    fn training(&self, trial: Trial) -> (Data, Options) {
        let (data, rows) = (self.data.borrow(), self.folds.rows_outside(trial.fold));
        let points = self.search.points(trial, rows.len(), data.x.ncols() + data.t.ncols());
        let rows: Vec<usize> = spread(rows.len(), points).into_iter().map(|i| rows[i]).collect();
        let given =
            Options { epochs: None, validation: None, widening: None, ..self.given.clone() };
        let given = given.seed(trial.seed(self.seed)).or(self.variants[trial.variant].clone());
        (data.subset(&rows), CANDIDATES[trial.candidate].options(data.points(), points, given))
    }

    /// Each candidate is judged with its own best widening, so it is scored once all its folds are in.
    fn absorb(&mut self, trial: Trial, model: Model) {
        let (scored, mut points) =
            (self.data.borrow().subset(&self.folds.scored[trial.fold]), Vec::new());
        let predicted = model.network.for_each_prediction(scored.x(), &mut |n, mixture| {
            let t = scored.t.row(n).to_vec();
            let terms =
                |(alpha, g): (f64, &Gaussian)| [alpha.ln() + g.log_peak(), g.squared_distance(&t)];
            points.push(mixture.parts().map(terms).collect());
        });
        // A trial that diverged gives no point any likelihood.
        if predicted.is_err() || model.notices.iter().any(|notice| notice.code == "diverged") {
            points = vec![vec![[f64::NEG_INFINITY, 0.0]]; scored.points()];
        }
        self.held_out.push((trial, points));
        let trials = self.trials(trial.variant, trial.candidate);
        if trials.len() == self.search.trial_folds {
            let factor = self.widening(trial.variant, trial.candidate);
            let scores: Vec<_> =
                trials.iter().map(|(trial, points)| (*trial, self.log_p(points, factor))).collect();
            scores.into_iter().for_each(|(trial, log_p)| self.search.record(trial, log_p));
        }
    }
}

/// Each covariance and each scaling of the inputs that is in question, with what it has to gain.
fn variants(data: &Data, given: &Options) -> Vec<(Options, f64)> {
    let covariances = match (given.covariance, defaults::covariance(data.t.ncols())) {
        (None, Covariance::Full) => vec![Covariance::Full, Covariance::Diagonal],
        (None, Covariance::Diagonal) => vec![Covariance::Diagonal, Covariance::Full],
        (given, usual) => vec![given.unwrap_or(usual)],
    };
    let is_awkward = |x| {
        let scale = Scale::of_column(x);
        scale.log || mean_and_sd(x).1 > WILD * scale.spread
    };
    let scalings = match given.input_scaling {
        None if data.x.columns().into_iter().any(is_awkward) => {
            vec![InputScaling::Robust, InputScaling::Standard]
        }
        given => vec![given.unwrap_or(InputScaling::Standard)],
    };
    let mut all = Vec::new();
    for (covariance, handicap) in covariances.into_iter().zip([0.0, OTHER_COVARIANCE]) {
        let variant =
            |&scaling| (Options::new().covariance(covariance).input_scaling(scaling), handicap);
        all.extend(scalings.iter().map(variant));
    }
    all
}
