//! The predictor file: versioned JSON with the encodings and the networks. See docs/predictor-file.md.

use serde::Serialize;

use super::Predictor;
use super::encoding::{Levels, Scale};
use super::input::{Encoding, Input, width};
use super::line::Line;
use super::member::Member;
use super::score::Score;
use super::target::{Link, Support, Target};
use crate::document::Document;
use crate::error::Result;
use crate::limits::{self, is_usable};
use crate::model::{self, Model};
use crate::notice::Notice;

const FORMAT: &str = "mixture-density-predictor";
const VERSION: u64 = 1;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct File<'a> {
    format: &'a str,
    version: u64,
    t: &'a str,
    weight: &'a Option<String>,
    missing: &'a [String],
    seed: u64,
    support: Support,
    link: Link,
    inputs: &'a [Input],
    held_out: Score,
    baseline: Score,
    calibration: &'a [f64],
    notices: &'a [Notice],
    /// A gap is NaN, which JSON writes as null.
    donors: &'a [Vec<f64>],
    folds: Vec<Vec<StoredMember<'a>>>,
}

#[derive(Serialize)]
struct StoredMember<'a> {
    weight: f64,
    bumps: bool,
    line: &'a Option<Line>,
    model: model::file::File<'a>,
}

impl Predictor {
    /// The predictor as JSON. [`Predictor::from_json`] gives back exactly the same predictions.
    pub fn to_json(&self) -> String {
        let Self { t, weight, missing, inputs, calibration, notices, donors, .. } = self;
        let folds = self.members.chunk_by(|a, b| a.fold == b.fold).map(|members| {
            members
                .iter()
                .map(|m| StoredMember {
                    weight: m.weight,
                    bumps: m.has_bumps,
                    line: &m.line,
                    model: m.model.file(),
                })
                .collect()
        });
        let (Target { support, link }, Self { seed, held_out, baseline, .. }) = (self.target, self);
        let file = File {
            format: FORMAT,
            version: VERSION,
            folds: folds.collect(),
            seed: *seed,
            held_out: *held_out,
            baseline: *baseline,
            t,
            weight,
            missing,
            support,
            link,
            inputs,
            calibration,
            notices,
            donors,
        };
        serde_json::to_string(&file).expect("a predictor is plain data")
    }

    /// Reads a predictor file, and checks every size and every number in it.
    ///
    /// # Errors
    ///
    /// If the file is damaged, comes from a later release, or is past a limit.
    pub fn from_json(json: &str) -> Result<Self> {
        let mut file = Document::open(json, FORMAT, VERSION)?;
        let support = file.part("support").such_that(|support: &Support| support.is_sound())?;
        let link = file.part("link").such_that(|link: &Link| link.suits(support))?;
        let inputs: Vec<Input> = file.part("inputs").each(|input| input.such_that(is_sound))?;
        limits::check_data(1, inputs.len(), 1)?;
        let donors =
            file.part("donors").each(|donor| donor.checked(|row| read_donor(row, &inputs)))?;
        let mut members = Vec::new();
        for (fold, parts) in file.part("folds").each(Ok)?.into_iter().enumerate() {
            let damage = parts.damage();
            let found = parts.each(|part| read_member(part, fold, &inputs))?;
            if (found.iter().map(|member| member.weight).sum::<f64>() - 1.0).abs() > 1e-9 {
                return Err(damage);
            }
            members.extend(found);
        }
        Ok(Self {
            t: file.part("t").read()?,
            weight: file.part("weight").read()?,
            missing: file.part("missing").read()?,
            seed: file.part("seed").read()?,
            held_out: file.part("heldOut").read()?,
            baseline: file.part("baseline").read()?,
            calibration: file
                .part("calibration")
                .such_that(|shares: &Vec<f64>| shares.len() == 21)?,
            notices: file.part("notices").read()?,
            target: Target { support, link },
            inputs,
            members,
            donors,
        })
    }
}

fn is_sound(input: &Input) -> bool {
    let is_scale = |Scale { center, spread, range, .. }: &Scale| {
        [*center, *spread, range[0], range[1]].into_iter().all(is_usable)
            && *spread > 0.0
            && range[0] <= range[1]
    };
    let are_levels = |Levels { names, indicators, effects }: &Levels| {
        *indicators <= names.len()
            && [0, names.len()].contains(&effects.len())
            && effects.iter().copied().all(is_usable)
    };
    (0.0..1e3).contains(&input.importance)
        && match &input.encoding {
            Encoding::Number(scale) | Encoding::Date(scale, ..) => is_scale(scale),
            Encoding::Category(levels) => are_levels(levels),
        }
}

fn read_donor(row: Vec<Option<f64>>, inputs: &[Input]) -> Option<Vec<f64>> {
    let fits = |(value, input): (&Option<f64>, &Input)| match (value, &input.encoding) {
        (Some(level), Encoding::Category(levels)) => {
            (0.0..levels.names.len() as f64).contains(level)
        }
        _ => value.is_none_or(is_usable),
    };
    (row.len() == inputs.len() && row.iter().zip(inputs).all(fits))
        .then(|| row.iter().map(|value| value.unwrap_or(f64::NAN)).collect())
}

fn read_member(mut part: Document, fold: usize, inputs: &[Input]) -> Result<Member> {
    let (has_bumps, stored) = (part.part("bumps").read()?, part.part("model"));
    let (damage, model) = (stored.damage(), Model::read(stored)?);
    if [model.x_names.len(), model.t_names.len()] != [width(inputs, has_bumps), 1] {
        return Err(damage);
    }
    let weight = part.part("weight").such_that(|weight: &f64| *weight > 0.0)?;
    let is_line = |Line(terms): &Line| {
        terms.len() == width(inputs, false) + 1 && terms.iter().all(|term| term.abs() < 1e200)
    };
    let line = part.part("line").such_that(|line: &Option<Line>| line.iter().all(is_line))?;
    Ok(Member { model, has_bumps, line, fold, weight })
}
