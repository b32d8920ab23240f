//! The last part of a fit: stacks the networks, and measures how far they can be trusted.

use super::design::Design;
use super::trials::Fitting;
use super::trust;
use crate::math::comparison::Gain;
use crate::math::random::{Random, Stream};
use crate::math::statistics::{evenly_spaced, thinned};
use crate::messages::notice::Notice;
use crate::mixture::Marginal;
use crate::tables::predictor::encoding::REACH;
use crate::tables::predictor::imputation::{BANDWIDTH, IMPUTATIONS, KEPT};
use crate::tables::predictor::member::{Estimator, Member};
use crate::tables::predictor::prediction::Prediction;
use crate::tables::predictor::prediction::score::{Score, Scorer};
use crate::tables::predictor::{CALIBRATION_STEPS, Predictor, neighbourhood};
use crate::train::search::candidates::LINE;
use crate::train::search::{Stack, Trial};

/// The held-out rows on which each input is shuffled.
const SHUFFLED_ROWS: usize = 600;
/// The rows that tell how unusual an ordinary one can be.
const ORDINARY_ROWS: usize = 2000;
/// With this many gaps in an input, the networks learn what one means. With fewer, they have to show that they did.
const AMPLE_GAPS: usize = 150;
/// The rows that one step of the assessment scores.
const STRETCH: usize = 250;

/// A predictor whose scores and importances are being measured, a short step at a time.
pub struct Assessment {
    predictor: Predictor,
    stack: Stack,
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
    Tolerance,
}

impl Fitting {
    /// A rough predictor from the trials so far.
    #[cfg(feature = "web")]
    pub fn draft(&self) -> Predictor {
        self.predictor(&self.search.stack(self.search.trial_folds), self.search.trial_folds)
    }

    /// The members that never saw each of the first `folds`, stacked. Nothing is known yet of how good they are.
    fn predictor(&self, stack: &Stack, folds: usize) -> Predictor {
        let schema = &self.design.schema;
        let kept = Random::new(schema.seed, Stream::Example).weighted_subset(&schema.weights, KEPT);
        let member = |&(candidate, weight): &(usize, f64), fold| {
            let outcome = self.outcome(Trial { variant: stack.variant, candidate, fold });
            Member { estimator: outcome.estimator.clone(), fold, weight }
        };
        Predictor {
            t: schema.t_name.clone(),
            weight: schema.weight_name.clone(),
            missing: schema.missing.clone(),
            has_decimal_commas: schema.has_decimal_commas,
            seed: schema.seed,
            inputs: schema.inputs.clone(),
            target: self.latents[stack.variant].target,
            members: (0..folds)
                .flat_map(|fold| stack.parts.iter().map(move |part| member(part, fold)))
                .collect(),
            widening: stack.widening,
            reach: REACH,
            kept_rows: kept.into_iter().map(|n| schema.row(n)).collect(),
            imputations: IMPUTATIONS,
            bandwidth: BANDWIDTH,
            neighbourhood: Default::default(),
            tolerance: 1.0,
            held_out: Score::default(),
            baseline: Score::default(),
            calibration: vec![0.0; CALIBRATION_STEPS + 1],
            notices: schema.notices.clone(),
        }
    }
}

impl Assessment {
    pub fn new(fitting: &Fitting) -> Self {
        let design = &fitting.design;
        let stack = fitting.search.stack(design.folds.used);
        let inputs = 0..design.schema.inputs.len();
        let mut steps = vec![Step::Tolerance];
        steps.extend(inputs.clone().map(Step::Gaps).chain(inputs.map(Step::Shuffle)));
        steps.extend((0..design.folds.used).map(Step::Baseline));
        for (fold, rows) in design.folds.scored.iter().enumerate() {
            steps.extend((0..rows.len()).step_by(STRETCH).map(|from| Step::Score { fold, from }));
        }
        let (predictor, pits) =
            (fitting.predictor(&stack, design.folds.used), vec![f64::NAN; design.schema.rows()]);
        Self {
            predictor,
            stack,
            steps,
            scorer: Scorer::default(),
            baseline: Scorer::default(),
            pits,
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
            Some(Step::Gaps(k)) => self.judge_gaps(fitting, k),
            Some(Step::Tolerance) => {
                let schema = &fitting.design.schema;
                let different: Vec<usize> =
                    (0..schema.rows()).filter(|&n| schema.copies[n] == n).collect();
                let rows = thinned(&different, ORDINARY_ROWS).into_iter().map(|n| schema.row(n));
                self.predictor.tolerance =
                    neighbourhood::tolerance(&self.predictor.inputs, &rows.collect::<Vec<_>>());
            }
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
        let levels = (0..=CALIBRATION_STEPS).map(|i| i as f64 / CALIBRATION_STEPS as f64);
        self.predictor.calibration = levels.map(|level| share(level).min(1.0)).collect();
        self.predictor.held_out = held_out;
        self.predictor.baseline = stored(&self.baseline);
        let findings = trust::findings(fitting, self.stack.variant, &self.pits, held_out);
        self.predictor.notices.extend(findings.map(Notice::from));
        // Once it has been measured, the line can have all the rows. Alone, it then needs no folds.
        let (predictor, link) = (&mut self.predictor, self.stack.variant);
        if let [(LINE, _)] = self.stack.parts[..] {
            predictor.members.truncate(1);
            predictor.target = fitting.latents[link].target_of_line();
        }
        for Member { estimator, .. } in &mut predictor.members {
            if let Estimator::Line { .. } = estimator {
                *estimator = fitting.lines[link].whole.estimator();
            }
        }
        self.predictor
    }

    /// The stack's prediction for the i-th scored row of a fold, from the networks that never saw it.
    fn held_out(&self, fitting: &Fitting, fold: usize, i: usize) -> Prediction {
        let mut components = Vec::new();
        for (&(candidate, weight), member) in self.stack.parts.iter().zip(&self.predictor.members) {
            let outcome = fitting.outcome(Trial { variant: self.stack.variant, candidate, fold });
            let widening = member.widening(self.stack.widening);
            components.extend(
                outcome.held_out[i].components.iter().map(|part| part.scaled(weight, widening)),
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

    /// The baseline is the line under the first link, which is the identity.
    fn score_baseline(&mut self, fitting: &Fitting, fold: usize) {
        let Design { schema, folds, .. } = &fitting.design;
        let outcome = fitting.outcome(Trial { variant: 0, candidate: LINE, fold });
        for (latent, &n) in outcome.held_out.iter().zip(&folds.scored[fold]) {
            let prediction = Prediction::new(latent.clone(), fitting.latents[0].target);
            self.baseline.add(&prediction, schema.t[n], schema.weights[n]);
        }
    }

    /// The held-out log-likelihood that is lost when input k is taken from another row.
    fn importance(&self, fitting: &Fitting, k: usize) -> f64 {
        let (design, mut points) = (&fitting.design, Vec::new());
        let mut random = Random::new(design.schema.seed, Stream::Batches);
        for (fold, scored) in design.folds.scored.iter().enumerate() {
            let chosen = evenly_spaced(scored.len(), SHUFFLED_ROWS / design.folds.used);
            let shuffled = chosen.iter().map(|&i| {
                let mut row = design.schema.row(scored[i]);
                row[k] = design.schema.columns[k][random.below(design.schema.rows())];
                row
            });
            let shuffled: Vec<Vec<f64>> = shuffled.collect();
            let features = design.features(&shuffled, fold, self.predictor.has_rbf());
            for (latent, &i) in
                self.predictor.mix(&shuffled, features.view(), Some(fold)).into_iter().zip(&chosen)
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
