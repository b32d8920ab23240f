//! The predictor file: versioned JSON with the encodings and the networks. See docs/predictor-file.md.

use serde::{Deserialize, Serialize};

use super::Predictor;
use super::encoding::Levels;
use super::imputation::{KEPT, Smoothing};
use super::input::{Encoding, Input, scaled, width};
use super::member::{Line, Member};
use super::prediction::score::Score;
use super::prediction::target::{Link, Support, Target};
use crate::document::{self, damaged, ensure};
use crate::error::Result;
use crate::limits::{self, is_usable};
use crate::model::{self, Model};
use crate::notice::Notice;

const FORMAT: &str = "mixture-density-predictor";
const VERSION: u64 = 3;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct File {
    format: String,
    version: u64,
    t: String,
    weight: Option<String>,
    missing: Vec<String>,
    seed: u64,
    support: Support,
    link: Link,
    // Version 1 lacks these three, and means the values that `from_json` fills in.
    knee: Option<f64>,
    widening: Option<f64>,
    imputations: Option<usize>,
    // Versions 1 and 2 lack these three.
    step: Option<f64>,
    #[serde(default)]
    nearest: [Option<f64>; 2],
    #[serde(default)]
    smoothing: Smoothing,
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
    bumps: bool,
    line: Option<Vec<f64>>,
    #[serde(default)]
    straight: Vec<f64>,
    model: model::file::File,
}

impl Predictor {
    /// The predictor as JSON. [`Predictor::from_json`] gives back exactly the same predictions.
    pub fn to_json(&self) -> String {
        let stored = |member: &Member| StoredMember {
            weight: member.weight,
            bumps: member.has_rbf,
            line: member.line.as_ref().map(|line| line.terms.clone()),
            straight: member.line.as_ref().map_or(Vec::new(), |line| line.straight.clone()),
            model: member.model.file(),
        };
        let folds = self.members.chunk_by(|a, b| a.fold == b.fold);
        let file = File {
            format: FORMAT.to_owned(),
            version: VERSION,
            t: self.t.clone(),
            weight: self.weight.clone(),
            missing: self.missing.clone(),
            seed: self.seed,
            support: self.target.support,
            link: self.target.link,
            knee: Some(self.target.knee),
            widening: Some(self.widening),
            imputations: Some(self.imputations),
            step: Some(self.target.step),
            nearest: self.target.nearest,
            smoothing: self.smoothing,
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
        let file: File = document::open(json, FORMAT, VERSION)?;
        let File { support, link, inputs, nearest, .. } = file;
        ensure(support.is_sound(), "support")?;
        let step = file.step.unwrap_or(support.whole.into());
        let knee = file.knee.unwrap_or(Target::LAST_KNEE);
        let target = Target { support, link, knee, step, nearest };
        let is_step = if support.whole { step >= 1.0 && step.fract() == 0.0 } else { step == 0.0 };
        let mut bounds = support.lower.into_iter().chain(support.upper);
        ensure(is_step && is_usable(step) && bounds.all(|bound| target.contains(bound)), "step")?;
        ensure(link.suits(support, step), "link")?;
        ensure(nearest.iter().flatten().all(|&t| is_usable(t) && target.contains(t)), "nearest")?;
        let (widening, imputations) =
            (file.widening.unwrap_or(1.0), file.imputations.unwrap_or(20));
        ensure(
            target.knee.abs() <= Target::LAST_KNEE
                && (target.knee > 0.0 || !matches!(link, Link::Asinh(..))),
            "knee",
        )?;
        ensure((1.0..=1e3).contains(&widening), "widening")?;
        ensure(imputations > 0, "imputations")?;
        ensure(file.donors.len() <= KEPT, "donors")?;
        ensure(file.calibration.len() == 21, "calibration")?;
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
            seed: file.seed,
            held_out: file.held_out,
            baseline: file.baseline,
            calibration: file.calibration,
            notices: file.notices,
            neighbourhood: Default::default(),
            target,
            inputs,
            members,
            widening,
            kept_rows,
            imputations,
            smoothing: file.smoothing,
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
    let StoredMember { weight, bumps: has_rbf, line, straight, model } = stored;
    let line = line.map(|terms| Line { terms, straight });
    let model = Model::read(model, &format!("{at}.model."))?;
    let is_line = |Line { terms, straight }: &Line| {
        terms.len() == width(inputs, false) + 1
            && [0, scaled(inputs)].contains(&straight.len())
            && terms.iter().chain(straight).all(|term| term.abs() < 1e200)
    };
    ensure(
        [model.x_names.len(), model.t_names.len()] == [width(inputs, has_rbf), 1],
        format!("{at}.model"),
    )?;
    ensure(weight > 0.0, format!("{at}.weight"))?;
    ensure(line.iter().all(is_line), format!("{at}.line"))?;
    Ok(Member { model, has_rbf, line, fold, weight })
}
