//! The last part of a fit: stacks the networks, and measures how far they can be trusted.

use super::design::Design;
use super::trials::Fitting;
use super::{line, trust};
use crate::math::comparison::Gain;
use crate::math::random::{Random, Stream};
use crate::math::statistics::spread;
use crate::mixture::Marginal;
use crate::notice::Notice;
use crate::predictor::Predictor;
use crate::predictor::imputation::{IMPUTATIONS, KEPT, Smoothing};
use crate::predictor::member::Member;
use crate::predictor::prediction::Prediction;
use crate::predictor::prediction::score::{Score, Scorer};
use crate::predictor::prediction::target::{Link, Target};
use crate::train::search::widening::best_widening;

/// The held-out rows on which each input is shuffled.
const SHUFFLED_ROWS: usize = 600;
/// Those that the widening is chosen on.
const WIDENED_ROWS: usize = 1500;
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
        let stack = self.search.stack(self.search.trial_folds);
        (!stack.is_empty()).then(|| self.predictor(&stack, self.search.trial_folds))
    }

    /// The networks of the first `folds`, stacked. Nothing is known yet of how good they are.
    fn predictor(&self, stack: &[(usize, f64)], folds: usize) -> Predictor {
        let schema = &self.design.schema;
        let kept = Random::new(schema.seed, Stream::Example).weighted_subset(&schema.weights, KEPT);
        let member = |(candidate, weight): (usize, f64), fold| {
            Some(Member { weight, ..self.outcome(candidate, fold)?.member.clone() })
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
            smoothing: Smoothing::Least,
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
        let design = &fitting.design;
        let stack = fitting.search.stack(design.folds.used);
        let inputs = 0..design.schema.inputs.len();
        let mut steps: Vec<Step> =
            inputs.clone().map(Step::Gaps).chain(inputs.map(Step::Shuffle)).collect();
        steps.extend((0..design.folds.used).map(Step::Baseline));
        for (fold, rows) in design.folds.scored.iter().enumerate() {
            steps.extend((0..rows.len()).step_by(STRETCH).map(|from| Step::Score { fold, from }));
        }
        let (predictor, pits) =
            (fitting.predictor(&stack, design.folds.used), vec![f64::NAN; design.schema.rows()]);
        let mut assessment = Self {
            predictor,
            stack,
            steps,
            scorer: Scorer::default(),
            baseline: Scorer::default(),
            pits,
            intervals: Vec::new(),
        };
        assessment.predictor.widening = assessment.widening(fitting);
        assessment
    }

    /// The factor on every σ that the held-out rows call for.
    fn widening(&self, fitting: &Fitting) -> f64 {
        let Design { schema, folds, .. } = &fitting.design;
        let mut rows = Vec::new();
        for (fold, scored) in folds.scored.iter().enumerate() {
            let chosen = spread(scored.len(), WIDENED_ROWS / folds.used);
            rows.extend(chosen.into_iter().map(|i| (fold, i, scored[i])));
        }
        let weights: Vec<f64> = rows.iter().map(|&(.., n)| schema.weights[n]).collect();
        best_widening(&weights, &|factor| {
            let log_p = |&(fold, i, n): &(usize, usize, usize)| {
                self.widened(fitting, fold, i, factor).log_p(schema.t[n])
            };
            rows.iter().map(log_p).collect()
        })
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
        self.widened(fitting, fold, i, self.predictor.widening)
    }

    fn widened(&self, fitting: &Fitting, fold: usize, i: usize, factor: f64) -> Prediction {
        let mut components = Vec::new();
        for &(candidate, weight) in &self.stack {
            let outcome =
                fitting.outcome(candidate, fold).expect("a stacked candidate has every fold");
            components.extend(
                outcome.held_out[i]
                    .components
                    .iter()
                    .map(|component| component.scaled(weight, factor)),
            );
        }
        Prediction::new(Marginal { components }, self.predictor.target)
    }

    fn score(&mut self, fitting: &Fitting, fold: usize, from: usize) {
        let design = &fitting.design;
        for (i, &n) in design.folds.scored[fold].iter().enumerate().skip(from).take(STRETCH) {
            let (prediction, t, weight) =
                (self.held_out(fitting, fold, i), design.schema.t[n], design.schema.weights[n]);
            self.intervals.push((self.scorer.add(&prediction, t, weight), weight));
            self.pits[n] = prediction.ranks(t).iter().sum::<f64>() / 2.0 - 0.5;
        }
    }

    /// The straight line to beat: least squares on the same features, with one Gaussian for its errors.
    fn score_baseline(&mut self, fitting: &Fitting, fold: usize) {
        let (design, rows) = (&fitting.design, &fitting.design.folds.scored[fold]);
        let (line, sigma) = line::fit(design, fold, |n| design.schema.t[n]);
        let target = Target { link: Link::Identity, nearest: [None; 2], ..self.predictor.target };
        for &n in rows {
            let features = design.encode(&design.schema.row(n), [fold; 2], false);
            let latent = Marginal::new([(1.0, line.at(&features), sigma)].into_iter());
            self.baseline.add(
                &Prediction::new(latent, target),
                design.schema.t[n],
                design.schema.weights[n],
            );
        }
    }

    /// The held-out log-likelihood that is lost when input k is taken from another row.
    fn importance(&self, fitting: &Fitting, k: usize) -> f64 {
        let (design, mut points) = (&fitting.design, Vec::new());
        let mut random = Random::new(design.schema.seed, Stream::Batches);
        for (fold, scored) in design.folds.scored.iter().enumerate() {
            let chosen = spread(scored.len(), SHUFFLED_ROWS / design.folds.used);
            let shuffled = chosen.iter().map(|&i| {
                let mut row = design.schema.row(scored[i]);
                row[k] = design.schema.columns[k][random.below(design.schema.rows())];
                row
            });
            let features = design.features(shuffled, fold, self.predictor.has_rbf());
            for (latent, &i) in
                self.predictor.mix(features.view(), Some(fold)).into_iter().zip(&chosen)
            {
                let (t, weight) = (design.schema.t[scored[i]], design.schema.weights[scored[i]]);
                let shuffled = Prediction::new(latent, self.predictor.target).log_p(t);
                points.push((self.held_out(fitting, fold, i).log_p(t), shuffled, weight));
            }
        }
        Gain::weighted(points.into_iter()).mean.max(0.0)
    }

    /// A few dozen gaps cannot teach a network the target's whole distribution in a gap. So input k's are imputed,
    /// unless the networks do better than that on the held-out ones, by two standard errors.
    fn judge_gaps(&mut self, fitting: &Fitting, k: usize) {
        let Design { schema, folds, .. } = &fitting.design;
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
