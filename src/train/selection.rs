//! The search as `fit` poses it: which options make the one network that predicts held-out points best.

use std::borrow::Borrow;

use super::batches::total_steps;
use super::defaults::{self, resolve};
use super::search::candidates::{CANDIDATES, Candidate, Features, LINE};
use super::search::folds::Folds;
use super::search::scores::{Effort, Score};
use super::search::{Goal, Problem, Search, Trial, eligible};
use crate::checks::limits;
use crate::data::Data;
use crate::data::scale::Scale;
use crate::math::random::seed_or_fresh;
use crate::math::statistics::{mean_and_sd, thinned};
use crate::math::triangular::entries;
use crate::messages::error::Result;
use crate::mixture::cut::Bound;
use crate::model::Model;
use crate::model::network::Network;
use crate::model::options::{Covariance, InputScaling, Loss, Options, ResolvedOptions};
use crate::model::shape::Shape;

/// What the less usual covariance has to gain, in nats a point. The probes are too smooth to show all that it loses.
const OTHER_COVARIANCE: f64 = 0.03;
/// An input has wild values if its SD is this many times that of its middle.
const WILD: f64 = 1.5;
/// A reader does not wait for a candidate that costs this many thousands of steps.
const SLOW: f64 = 5.0;
/// The scored points times the entries of a covariance, at most. Their predictions are all held at once.
const MOST_ENTRIES: usize = 2_000_000;
/// The mass within the bounds is slow to find, and changes with the widening much alike at every point. So while
/// widenings are compared, this many points share one.
const SHARING_A_MASS: usize = 12;

/// `D` owns the data, or borrows it.
pub struct Selection<D> {
    data: D,
    given: Options,
    seed: u64,
    /// What each variant adds to the options that are given.
    variants: Vec<Options>,
    /// Those that the model will have.
    bounds: Vec<Bound>,
    folds: Folds,
    search: Search,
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
        folds.score_only(&|n| originals[n] == n, MOST_ENTRIES / data.t.ncols().pow(2));

        // With many targets or wide layers, the larger candidates may be past the limit on parameters.
        let is_possible = |candidate: &Candidate| {
            let (n, d, c) = (data.points(), data.x.ncols(), data.t.ncols());
            variants.iter().try_for_each(|variant| {
                let options = candidate.options(n, n, given.clone().or(variant.clone()));
                Shape::new(d, c, &resolve(data, options)?).map(drop)
            })
        };
        is_possible(&CANDIDATES[LINE])?;
        let wanted = eligible(data.points(), |candidate| {
            candidate.features == Features::Own
                && (goal != Goal::Quick || candidate.cost() < SLOW)
                && is_possible(candidate).is_ok()
        });
        let search = Search::new(goal, wanted, handicaps, &folds, &|_| 1.0);
        let bounds = data.model_bounds(given.loss != Some(Loss::SquaredError));
        Ok(Self { data: owner, given, seed, variants, bounds, folds, search })
    }

    pub fn data(&self) -> &Data {
        self.data.borrow()
    }

    /// The options of the run on all the points.
    pub fn winner(&self) -> Result<ResolvedOptions> {
        let &Score { variant, candidate, ref alone, .. } = self.search.winner();
        let (data, n) = (self.data.borrow(), self.data.borrow().points());
        let given = self.given.clone().or(self.variants[variant].clone().widening(alone.factor));
        resolve(data, CANDIDATES[candidate].options(n, n, given))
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
}

impl<D: Borrow<Data> + Sync> Problem for Selection<D> {
    fn search(&self) -> &Search {
        &self.search
    }

    fn training(&self, trial: Trial) -> (Data, Options) {
        let (data, rows) = (self.data.borrow(), self.folds.rows_outside(trial.fold));
        let points = self.search.points(trial, rows.len(), data.x.ncols() + data.t.ncols());
        let rows = thinned(&rows, points);
        let given =
            Options { epochs: None, validation: None, widening: None, ..self.given.clone() };
        let given = given.seed(trial.seed(self.seed)).or(self.variants[trial.variant].clone());
        (data.subset(&rows), CANDIDATES[trial.candidate].options(data.points(), points, given))
    }

    /// A point is scored as it would be by the finished model: widened, and then cut at the bounds.
    fn absorb(&mut self, trial: Trial, model: Model) {
        let scored = self.data.borrow().subset(&self.folds.scored[trial.fold]);
        let mut mixtures = Vec::new();
        let network = Network { bounds: self.bounds.clone(), ..model.network };
        let predicted =
            network.for_each_prediction(scored.x(), &mut |_, mixture| mixtures.push(mixture));
        // A trial that diverged gives no point any likelihood.
        let has_failed =
            predicted.is_err() || model.notices.iter().any(|notice| notice.code == "diverged");
        let given = self.given.widening;
        let held_out = move |factor, effort| {
            let (factor, mut log_mass) = (given.unwrap_or(factor), 0.0);
            let log_p = |(n, t): (usize, &[f64])| {
                if has_failed {
                    return f64::NEG_INFINITY;
                } else if effort == Effort::Full || n.is_multiple_of(SHARING_A_MASS) {
                    log_mass = mixtures[n].log_mass_widened(factor);
                }
                mixtures[n].log_height_widened(t, factor) - log_mass
            };
            entries(&scored.t).chunks(scored.t.ncols()).enumerate().map(log_p).collect()
        };
        self.search.record(trial, Box::new(held_out));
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
