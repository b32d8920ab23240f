//! The last part of a fit: stacks the networks, and measures how far they can be trusted.

use super::Predictor;
use super::donors;
use super::fitting::Fitting;
use super::line::Line;
use super::member::Member;
use super::prediction::Prediction;
use super::score::{Score, Tally};
use super::target::{Link, Target};
use crate::math::random::{Random, Stream};
use crate::math::statistics::spread;
use crate::mixture::Marginal;
use crate::mixture::marginal::Component;
use crate::notice::{Finding, Notice};

/// The held-out rows on which each input is shuffled.
const SHUFFLED_ROWS: usize = 600;
/// The most that one shuffled row can lose, in nats. Otherwise a single absurd row would decide.
const WORST_LOSS: f64 = 20.0;
/// The rows that one step of the assessment scores.
const STRETCH: usize = 250;

/// A predictor whose scores and importances are being measured, a short step at a time.
pub struct Assessment {
    predictor: Predictor,
    stack: Vec<(usize, f64)>,
    /// What is left to do, last first.
    steps: Vec<Step>,
    tally: Tally,
    baseline: Tally,
    /// Each scored row's place in its prediction, from −½ to ½.
    places: Vec<f64>,
    intervals: Vec<(f64, f64)>,
}

enum Step {
    Score { fold: usize, from: usize },
    Baseline(usize),
    Shuffle(usize),
}

impl Fitting {
    /// A rough predictor from the trials so far.
    #[cfg(feature = "web")]
    pub fn draft(&self) -> Option<Predictor> {
        let stack = self.stack(self.trial_folds);
        (!stack.is_empty()).then(|| self.predictor(&stack, self.trial_folds))
    }

    /// The networks of the first `folds`, stacked. Nothing is known yet of how good they are.
    fn predictor(&self, stack: &[(usize, f64)], folds: usize) -> Predictor {
        let problem = &self.problem;
        let member = |(recipe, weight): (usize, f64), fold| {
            Some(Member { weight, ..self.outcome(recipe, fold)?.member.clone() })
        };
        Predictor {
            t: problem.options.t.clone().expect("a problem has a target"),
            weight: problem.options.weight.clone(),
            missing: problem.options.missing.iter().flatten().cloned().collect(),
            seed: problem.seed,
            inputs: problem.inputs.clone(),
            target: self.latent().target,
            members: (0..folds)
                .flat_map(|fold| stack.iter().filter_map(move |&part| member(part, fold)))
                .collect(),
            donors: donors::choose(problem),
            held_out: Score::default(),
            baseline: Score::default(),
            calibration: vec![0.0; 21],
            notices: problem.findings.iter().cloned().map(Notice::from).collect(),
        }
    }
}

impl Assessment {
    pub fn new(fitting: &Fitting) -> Self {
        let problem = &fitting.problem;
        let stack = fitting.stack(problem.folds.used);
        let mut steps: Vec<Step> = (0..problem.inputs.len()).map(Step::Shuffle).collect();
        steps.extend((0..problem.folds.used).map(Step::Baseline));
        for (fold, rows) in problem.folds.scored.iter().enumerate() {
            steps.extend((0..rows.len()).step_by(STRETCH).map(|from| Step::Score { fold, from }));
        }
        let (predictor, places) =
            (fitting.predictor(&stack, problem.folds.used), vec![f64::NAN; problem.rows()]);
        Self {
            predictor,
            stack,
            steps,
            tally: Tally::default(),
            baseline: Tally::default(),
            places,
            intervals: Vec::new(),
        }
    }

    /// Does a little more, and says whether that was the last of it.
    pub fn step(&mut self, fitting: &Fitting) -> bool {
        match self.steps.pop() {
            Some(Step::Score { fold, from }) => self.score(fitting, fold, from),
            Some(Step::Baseline(fold)) => self.score_baseline(fitting, fold),
            Some(Step::Shuffle(k)) => {
                self.predictor.inputs[k].importance = self.importance(fitting, k)
            }
            None => {}
        }
        self.steps.is_empty()
    }

    pub fn finish(mut self, fitting: &Fitting) -> Predictor {
        let held_out = stored(&self.tally);
        let total: f64 = self.intervals.iter().map(|(_, weight)| weight).sum();
        let share = |level: f64| {
            self.intervals
                .iter()
                .filter(|(p, _)| *p <= level)
                .map(|(_, weight)| weight / total)
                .sum::<f64>()
        };
        self.predictor.calibration =
            (0..=20).map(|i| share(f64::from(i) / 20.0).min(1.0)).collect();
        self.predictor.held_out = held_out;
        self.predictor.baseline = stored(&self.baseline);
        self.predictor.notices.extend(self.ordered_rows(fitting).map(Notice::from));
        self.predictor
    }

    /// The stack's prediction for the i-th scored row of a fold, from the networks that never saw it.
    fn held_out(&self, fitting: &Fitting, fold: usize, i: usize) -> Prediction {
        let mut components = Vec::new();
        for &(recipe, weight) in &self.stack {
            let outcome = fitting.outcome(recipe, fold).expect("a stacked recipe has every fold");
            components.extend(
                outcome.held_out[i]
                    .components
                    .iter()
                    .map(|component| Component { alpha: weight * component.alpha, ..*component }),
            );
        }
        Prediction::new(Marginal { components }, self.predictor.target)
    }

    fn score(&mut self, fitting: &Fitting, fold: usize, from: usize) {
        let problem = &fitting.problem;
        for (i, &n) in problem.folds.scored[fold].iter().enumerate().skip(from).take(STRETCH) {
            let (prediction, t, weight) =
                (self.held_out(fitting, fold, i), problem.t[n], problem.weights[n]);
            self.intervals.push((self.tally.add(&prediction, t, weight), weight));
            self.places[n] = prediction.ranks(t).iter().sum::<f64>() / 2.0 - 0.5;
        }
    }

    /// The straight line to beat: least squares on the same features, with one Gaussian for its errors.
    fn score_baseline(&mut self, fitting: &Fitting, fold: usize) {
        let (problem, rows) = (&fitting.problem, &fitting.problem.folds.scored[fold]);
        let (line, sigma) = Line::fit(problem, fold, |n| problem.t[n]);
        let target = Target { support: problem.support, link: Link::Identity };
        for &n in rows {
            let mut features = Vec::new();
            problem.encode(&problem.row(n), [fold; 2], false, &mut features);
            let latent = Marginal::new([(1.0, line.at(&features), sigma)].into_iter());
            self.baseline.add(&Prediction::new(latent, target), problem.t[n], problem.weights[n]);
        }
    }

    /// The held-out log-likelihood that is lost when input k is taken from another row.
    fn importance(&self, fitting: &Fitting, k: usize) -> f64 {
        let (problem, mut lost, mut total) = (&fitting.problem, 0.0, 0.0);
        let mut random = Random::new(problem.seed, Stream::Batches);
        for (fold, scored) in problem.folds.scored.iter().enumerate() {
            let chosen = spread(scored.len(), SHUFFLED_ROWS / problem.folds.used);
            let shuffled = chosen.iter().map(|&i| {
                let mut row = problem.row(scored[i]);
                row[k] = problem.columns[k][random.below(problem.rows())];
                row
            });
            let features = problem.features(shuffled, fold, self.predictor.has_bumps());
            for (latent, &i) in
                self.predictor.mix(features.view(), Some(fold)).into_iter().zip(&chosen)
            {
                let (t, weight) = (problem.t[scored[i]], problem.weights[scored[i]]);
                let loss = self.held_out(fitting, fold, i).log_p(t)
                    - Prediction::new(latent, self.predictor.target).log_p(t);
                (lost, total) =
                    (lost + weight * loss.clamp(-WORST_LOSS, WORST_LOSS), total + weight);
            }
        }
        (lost / total).max(0.0)
    }

    /// Rows that err like their neighbours are not independent, and random folds then flatter the fit.
    fn ordered_rows(&self, fitting: &Fitting) -> Option<Finding> {
        let (problem, places) = (&fitting.problem, &self.places);
        let is_pair = |&n: &usize| {
            !(places[n - 1] + places[n]).is_nan()
                && problem.folds.original[n - 1] != problem.folds.original[n]
        };
        let pairs: Vec<[f64; 2]> =
            (1..places.len()).filter(is_pair).map(|n| [places[n - 1], places[n]]).collect();
        let mean = |f: &dyn Fn(f64, f64) -> f64| {
            pairs.iter().map(|&[a, b]| f(a, b)).sum::<f64>() / pairs.len() as f64
        };
        let center = mean(&|a, b| a.midpoint(b));
        let correlation = mean(&|a, b| (a - center) * (b - center))
            / mean(&|a, b| (a - center).powi(2).midpoint((b - center).powi(2)));
        let is_clear = correlation > (4.0 / (pairs.len() as f64).sqrt()).max(0.25);
        (is_clear && problem.options.forecast != Some(true) && !problem.is_tally)
            .then(|| Finding::OrderedRows { correlation: (100.0 * correlation).round() / 100.0 })
    }
}

/// A score that a file can hold. One wild target can overflow the likelihood.
fn stored(tally: &Tally) -> Score {
    let score = tally.score().expect("some rows are always scored");
    Score { log_likelihood: score.log_likelihood.max(f64::MIN), ..score }
}
