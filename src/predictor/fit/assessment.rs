//! The last part of a fit: stacks the networks, and measures how far they can be trusted.

use super::problem::Problem;
use super::rounds::Fitting;
use super::{line, trust};
use crate::math::random::{Random, Stream};
use crate::math::statistics::spread;
use crate::mixture::Marginal;
use crate::notice::Notice;
use crate::predictor::Predictor;
use crate::predictor::member::Member;
use crate::predictor::neighbours::{IMPUTATIONS, KEPT};
use crate::predictor::prediction::Prediction;
use crate::predictor::prediction::score::{Score, Scorer};
use crate::predictor::prediction::target::{Link, Target};
use crate::train::comparison::Gain;

/// The held-out rows on which each input is shuffled.
const SHUFFLED_ROWS: usize = 600;
/// The factors on σ that are tried in turn, on this many held-out rows, while each gains this many nats a row.
const WIDENINGS: [f64; 7] = [1.15, 1.3, 1.5, 2.0, 3.0, 5.0, 10.0];
const WIDENED_ROWS: usize = 1500;
const LEAST_GAIN: f64 = 0.003;
/// With this many gaps in an input, the networks learn what one means. With fewer, they have to show that they did.
const AMPLE_GAPS: usize = 150;
/// The rows that one step of the assessment scores.
const STRETCH: usize = 250;

/// A predictor whose scores and importances are being measured, a short step at a time.
pub struct Assessment {
    predictor: Predictor,
    stack: Vec<(usize, f64)>,
    /// What is left to do, last first.
    steps: Vec<Step>,
    scorer: Scorer,
    baseline: Scorer,
    /// Each scored row's PIT: its prediction's cdf at its target, less ½. It is NaN for the other rows.
    pits: Vec<f64>,
    intervals: Vec<(f64, f64)>,
}

enum Step {
    Score { fold: usize, from: usize },
    Baseline(usize),
    Shuffle(usize),
    Gaps(usize),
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
        let schema = &self.problem.schema;
        let kept = Random::new(schema.seed, Stream::Example).weighted_subset(&schema.weights, KEPT);
        let member = |(recipe, weight): (usize, f64), fold| {
            Some(Member { weight, ..self.outcome(recipe, fold)?.member.clone() })
        };
        Predictor {
            t: schema.t_name.clone(),
            weight: schema.weight_name.clone(),
            missing: schema.missing.clone(),
            seed: schema.seed,
            inputs: schema.inputs.clone(),
            target: self.latent().target,
            members: (0..folds)
                .flat_map(|fold| stack.iter().filter_map(move |&part| member(part, fold)))
                .collect(),
            widening: 1.0,
            kept_rows: kept.into_iter().map(|n| schema.row(n)).collect(),
            imputations: IMPUTATIONS,
            neighbourhood: Default::default(),
            held_out: Score::default(),
            baseline: Score::default(),
            calibration: vec![0.0; 21],
            notices: schema.notices.clone(),
        }
    }
}

impl Assessment {
    pub fn new(fitting: &Fitting) -> Self {
        let problem = &fitting.problem;
        let stack = fitting.stack(problem.folds.used);
        let inputs = 0..problem.schema.inputs.len();
        let mut steps: Vec<Step> =
            inputs.clone().map(Step::Gaps).chain(inputs.map(Step::Shuffle)).collect();
        steps.extend((0..problem.folds.used).map(Step::Baseline));
        for (fold, rows) in problem.folds.scored.iter().enumerate() {
            steps.extend((0..rows.len()).step_by(STRETCH).map(|from| Step::Score { fold, from }));
        }
        let (predictor, pits) =
            (fitting.predictor(&stack, problem.folds.used), vec![f64::NAN; problem.schema.rows()]);
        let mut assessment = Self {
            predictor,
            stack,
            steps,
            scorer: Scorer::default(),
            baseline: Scorer::default(),
            pits,
            intervals: Vec::new(),
        };
        assessment.widen(fitting);
        assessment
    }

    /// Networks are surer than they should be on few rows, or of a new group. This widens them as far as that
    /// raises the held-out likelihood.
    fn widen(&mut self, fitting: &Fitting) {
        let Problem { schema, folds, .. } = &fitting.problem;
        let rows = || {
            let of_fold = |(fold, rows): (usize, &Vec<usize>)| {
                spread(rows.len(), WIDENED_ROWS / folds.used).into_iter().map(move |i| (fold, i))
            };
            folds
                .scored
                .iter()
                .enumerate()
                .flat_map(of_fold)
                .map(|(fold, i)| (fold, i, folds.scored[fold][i]))
        };
        let log_p = |this: &Self| {
            rows()
                .map(|(fold, i, n)| this.held_out(fitting, fold, i).log_p(schema.t[n]))
                .collect::<Vec<f64>>()
        };
        let mut best = log_p(self);
        for factor in WIDENINGS {
            let before = std::mem::replace(&mut self.predictor.widening, factor);
            let wider = log_p(self);
            let points =
                rows().enumerate().map(|(j, (.., n))| (wider[j], best[j], schema.weights[n]));
            if Gain::weighted(points).mean < LEAST_GAIN {
                self.predictor.widening = before;
                return;
            }
            best = wider;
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
            Some(Step::Gaps(k)) => self.judge_gaps(fitting, k),
            None => {}
        }
        self.steps.is_empty()
    }

    pub fn finish(mut self, fitting: &Fitting) -> Predictor {
        let held_out = stored(&self.scorer);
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
        let findings = trust::findings(fitting, &self.pits, held_out, self.predictor.baseline);
        self.predictor.notices.extend(findings.map(Notice::from));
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
                    .map(|component| component.scaled(weight, self.predictor.widening)),
            );
        }
        Prediction::new(Marginal { components }, self.predictor.target)
    }

    fn score(&mut self, fitting: &Fitting, fold: usize, from: usize) {
        let problem = &fitting.problem;
        for (i, &n) in problem.folds.scored[fold].iter().enumerate().skip(from).take(STRETCH) {
            let (prediction, t, weight) =
                (self.held_out(fitting, fold, i), problem.schema.t[n], problem.schema.weights[n]);
            self.intervals.push((self.scorer.add(&prediction, t, weight), weight));
            self.pits[n] = prediction.ranks(t).iter().sum::<f64>() / 2.0 - 0.5;
        }
    }

    /// The straight line to beat: least squares on the same features, with one Gaussian for its errors.
    fn score_baseline(&mut self, fitting: &Fitting, fold: usize) {
        let (problem, rows) = (&fitting.problem, &fitting.problem.folds.scored[fold]);
        let (line, sigma) = line::fit(problem, fold, |n| problem.schema.t[n]);
        let target = Target::new(problem.schema.support, Link::Identity, [0.0; 2]);
        for &n in rows {
            let features = problem.encode(&problem.schema.row(n), [fold; 2], false);
            let latent = Marginal::new([(1.0, line.at(&features), sigma)].into_iter());
            self.baseline.add(
                &Prediction::new(latent, target),
                problem.schema.t[n],
                problem.schema.weights[n],
            );
        }
    }

    /// The held-out log-likelihood that is lost when input k is taken from another row.
    fn importance(&self, fitting: &Fitting, k: usize) -> f64 {
        let (problem, mut points) = (&fitting.problem, Vec::new());
        let mut random = Random::new(problem.schema.seed, Stream::Batches);
        for (fold, scored) in problem.folds.scored.iter().enumerate() {
            let chosen = spread(scored.len(), SHUFFLED_ROWS / problem.folds.used);
            let shuffled = chosen.iter().map(|&i| {
                let mut row = problem.schema.row(scored[i]);
                row[k] = problem.schema.columns[k][random.below(problem.schema.rows())];
                row
            });
            let features = problem.features(shuffled, fold, self.predictor.has_rbf());
            for (latent, &i) in
                self.predictor.mix(features.view(), Some(fold)).into_iter().zip(&chosen)
            {
                let (t, weight) = (problem.schema.t[scored[i]], problem.schema.weights[scored[i]]);
                let shuffled = Prediction::new(latent, self.predictor.target).log_p(t);
                points.push((self.held_out(fitting, fold, i).log_p(t), shuffled, weight));
            }
        }
        Gain::weighted(points.into_iter()).mean.max(0.0)
    }

    /// A few dozen gaps cannot teach a network the target's whole distribution in a gap. So input k's are imputed,
    /// unless the networks do better than that on the held-out ones, by two standard errors.
    fn judge_gaps(&mut self, fitting: &Fitting, k: usize) {
        let Problem { schema, folds, .. } = &fitting.problem;
        let column = &schema.columns[k];
        if !schema.inputs[k].gaps
            || column.iter().filter(|value| value.is_nan()).count() >= AMPLE_GAPS
        {
            return;
        }
        self.predictor.inputs[k].imputed = true;
        let mut points = Vec::new();
        for (fold, scored) in folds.scored.iter().enumerate() {
            for (i, &n) in scored.iter().enumerate().filter(|&(_, &n)| column[n].is_nan()) {
                let imputed = Prediction::new(
                    self.predictor.impute(&schema.row(n), fold..fold + 1),
                    self.predictor.target,
                );
                let t = schema.t[n];
                points.push((
                    self.held_out(fitting, fold, i).log_p(t),
                    imputed.log_p(t),
                    schema.weights[n],
                ));
            }
        }
        self.predictor.inputs[k].imputed = !Gain::weighted(points.into_iter()).exceeds(2.0);
    }
}

/// A score that a file can hold. One outlier can overflow the likelihood.
fn stored(scorer: &Scorer) -> Score {
    let score = scorer.score().expect("some rows are always scored");
    Score { log_likelihood: score.log_likelihood.max(f64::MIN), ..score }
}
