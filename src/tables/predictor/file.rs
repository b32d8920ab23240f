//! The predictor file: versioned JSON with the encodings and the networks. See docs/predictor-file.md.

use serde::{Deserialize, Serialize};

use super::encoding::{Levels, REACH};
use super::imputation::{Bandwidth, KEPT};
use super::input::{Encoding, Input, scaled, width};
use super::member::{Estimator, Line, Member, SIGMAS};
use super::prediction::score::Score;
use super::prediction::target::{Link, PointMass, Support, Target, to_decimals};
use super::upgrade::upgrade;
use super::{CALIBRATION_STEPS, Predictor};
use crate::checks::document::{self, damaged, ensure};
use crate::checks::limits::{self, is_usable};
use crate::data::domain::is_tolerance;
use crate::messages::error::Result;
use crate::messages::notice::Notice;
use crate::model::{self, Model};

const FORMAT: &str = "mixture-density-predictor";
const VERSION: u64 = 4;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    format: String,
    version: u64,
    t: String,
    weight: Option<String>,
    missing: Vec<String>,
    #[serde(default)]
    decimal_commas: bool,
    seed: u64,
    support: Support,
    link: Link,
    knee: f64,
    step: f64,
    nearest: [Option<f64>; 2],
    point_mass: Option<PointMass>,
    widening: f64,
    reach: f64,
    imputations: usize,
    bandwidth: Bandwidth,
    tolerance: f64,
    inputs: Vec<Input>,
    held_out: Score,
    baseline: Score,
    calibration: Vec<f64>,
    notices: Vec<Notice>,
    donors: Vec<Vec<Option<f64>>>,
    folds: Vec<Vec<StoredMember>>,
}

#[derive(Serialize, Deserialize)]
struct StoredMember {
    weight: f64,
    line: Option<Line>,
    /// It has either these, or a model.
    sigmas: Vec<f64>,
    bumps: bool,
    model: Option<model::file::File>,
}

impl Predictor {
    /// The predictor as JSON. [`Predictor::from_json`] gives back exactly the same predictions.
    pub fn to_json(&self) -> String {
        let stored = |&Member { ref estimator, weight, .. }: &Member| {
            let (line, sigmas, model) = match estimator {
                Estimator::Line { line, sigmas } => (Some(line.clone()), sigmas.clone(), None),
                Estimator::Network { model, line, .. } => {
                    (line.clone(), Vec::new(), Some(model.file()))
                }
            };
            StoredMember { weight, line, sigmas, bumps: estimator.has_rbf(), model }
        };
        let folds = self.members.chunk_by(|a, b| a.fold == b.fold);
        let file = File {
            format: FORMAT.to_owned(),
            version: VERSION,
            t: self.t.clone(),
            weight: self.weight.clone(),
            missing: self.missing.clone(),
            decimal_commas: self.has_decimal_commas,
            seed: self.seed,
            support: self.target.support,
            link: self.target.link,
            knee: self.target.knee,
            step: self.target.step,
            nearest: self.target.nearest,
            point_mass: self.target.point_mass,
            widening: self.widening,
            reach: self.reach,
            imputations: self.imputations,
            bandwidth: self.bandwidth,
            tolerance: self.tolerance,
            inputs: self.inputs.clone(),
            held_out: self.held_out,
            baseline: self.baseline,
            calibration: self.calibration.clone(),
            notices: self.notices.clone(),
            // A gap is NaN, which JSON writes as null.
            donors: self
                .kept_rows
                .iter()
                .map(|row| row.iter().copied().map(Some).collect())
                .collect(),
            folds: folds.map(|members| members.iter().map(stored).collect()).collect(),
        };
        serde_json::to_string(&file).expect("a predictor is plain data")
    }

    /// Reads a predictor file, and checks every size and every number in it.
    ///
    /// # Errors
    ///
    /// If the file is damaged, comes from a later release, or is past a limit.
    pub fn from_json(json: &str) -> Result<Self> {
        let file: File = document::open(json, FORMAT, VERSION, upgrade)?;
        let File {
            support,
            link,
            knee,
            step,
            nearest,
            point_mass,
            inputs,
            imputations,
            bandwidth,
            tolerance,
            ..
        } = file;
        ensure(support.is_sound(), "support")?;
        let target = Target { support, link, knee, step, nearest, point_mass };
        let is_step = if support.whole {
            step >= 1.0 && step.fract() == 0.0
        } else {
            step == 0.0 || (step.fract() > 0.0 && step == to_decimals(step))
        };
        let mut bounds = support.lower.into_iter().chain(support.upper);
        ensure(is_step && is_usable(step) && bounds.all(|bound| target.contains(bound)), "step")?;
        ensure(link.suits(support, step), "link")?;
        ensure(nearest.iter().flatten().all(|&t| is_usable(t) && target.contains(t)), "nearest")?;
        let is_inner = |&PointMass { value, width }: &PointMass| {
            let is_bound = support.bounds().contains(&value);
            is_usable(value)
                && target.contains(value)
                && !is_bound
                && width > 0.0
                && is_usable(width)
        };
        ensure(point_mass.iter().all(is_inner), "pointMass")?;
        ensure(
            target.knee.abs() <= Target::LAST_KNEE
                && (target.knee > 0.0 || !matches!(link, Link::Asinh(..))),
            "knee",
        )?;
        ensure(
            [bandwidth.least, bandwidth.added].iter().all(|sds| (0.0..=1.0).contains(sds)),
            "bandwidth",
        )?;
        ensure(is_tolerance(tolerance), "tolerance")?;
        ensure((1.0..=1e3).contains(&file.widening), "widening")?;
        ensure((0.0..=REACH).contains(&file.reach), "reach")?;
        ensure(imputations > 0, "imputations")?;
        ensure(file.donors.len() <= KEPT, "donors")?;
        ensure(file.calibration.len() == CALIBRATION_STEPS + 1, "calibration")?;
        for (part, count) in
            [("inputs", inputs.len()), ("donors", file.donors.len()), ("folds", file.folds.len())]
        {
            ensure(count > 0, part)?;
        }
        limits::check_data(1, inputs.len(), 1)?;
        for (k, input) in inputs.iter().enumerate() {
            ensure(is_sound(input), format!("inputs[{k}]"))?;
        }
        let kept_rows = (file.donors.into_iter().enumerate())
            .map(|(n, row)| read_row(row, &inputs).ok_or_else(|| damaged(format!("donors[{n}]"))))
            .collect::<Result<_>>()?;
        let mut members = Vec::new();
        for (fold, stored) in file.folds.into_iter().enumerate() {
            let total: f64 = stored.iter().map(|member| member.weight).sum();
            for (i, member) in stored.into_iter().enumerate() {
                members.push(read_member(member, fold, &inputs, &format!("folds[{fold}][{i}]"))?);
            }
            ensure((total - 1.0).abs() <= 1e-9, format!("folds[{fold}]"))?;
        }
        Ok(Self {
            t: file.t,
            weight: file.weight,
            missing: file.missing,
            has_decimal_commas: file.decimal_commas,
            seed: file.seed,
            widening: file.widening,
            reach: file.reach,
            held_out: file.held_out,
            baseline: file.baseline,
            calibration: file.calibration,
            notices: file.notices,
            neighbourhood: Default::default(),
            target,
            inputs,
            members,
            kept_rows,
            imputations,
            bandwidth,
            tolerance,
        })
    }
}

fn is_sound(input: &Input) -> bool {
    let are_levels = |Levels { names, indicators, target_means }: &Levels| {
        *indicators <= names.len()
            && [0, names.len()].contains(&target_means.len())
            && target_means.iter().copied().all(is_usable)
    };
    (0.0..1e3).contains(&input.importance)
        && match &input.encoding {
            Encoding::Number(scale) | Encoding::Date(scale, ..) => scale.is_sound(),
            Encoding::Category(levels) => are_levels(levels),
        }
}

fn read_row(row: Vec<Option<f64>>, inputs: &[Input]) -> Option<Vec<f64>> {
    let fits = |(value, input): (&Option<f64>, &Input)| match (value, &input.encoding) {
        (Some(level), Encoding::Category(levels)) => {
            (0.0..levels.names.len() as f64).contains(level)
        }
        _ => value.is_none_or(is_usable),
    };
    (row.len() == inputs.len() && row.iter().zip(inputs).all(fits))
        .then(|| row.iter().map(|value| value.unwrap_or(f64::NAN)).collect())
}

fn read_member(stored: StoredMember, fold: usize, inputs: &[Input], at: &str) -> Result<Member> {
    let StoredMember { weight, line, sigmas, bumps: has_rbf, model } = stored;
    ensure(weight > 0.0, format!("{at}.weight"))?;
    ensure(line.iter().all(|line| fits(line, inputs)), format!("{at}.line"))?;
    let estimator = match (model, line) {
        (Some(model), line) => {
            let model = Box::new(Model::read(model, &format!("{at}.model."))?);
            let sizes = [model.x_names.len(), model.t_names.len()];
            ensure(sizes == [width(inputs, has_rbf), 1], format!("{at}.model"))?;
            Estimator::Network { model, has_rbf, line }
        }
        (None, Some(line)) => {
            let is_whole = sigmas.len() == line.effects.len() + 1;
            ensure(
                is_whole && sigmas.iter().all(|sigma| SIGMAS.contains(sigma)),
                format!("{at}.sigmas"),
            )?;
            Estimator::Line { line, sigmas }
        }
        (None, None) => return Err(damaged(format!("{at}.model"))),
    };
    Ok(Member { estimator, fold, weight })
}

fn fits(Line { terms, straight, category, effects }: &Line, inputs: &[Input]) -> bool {
    let levels = category.map_or(Some(0), |k| match &inputs.get(k)?.encoding {
        Encoding::Category(levels) => Some(levels.names.len()),
        _ => None,
    });
    [terms.len(), straight.len()] == [width(inputs, false) + 1, scaled(inputs)]
        && levels == Some(effects.len())
        && terms.iter().chain(straight).chain(effects).all(|term| term.abs() < 1e200)
}
