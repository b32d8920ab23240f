//! What only the page's lab needs: a predictor's pictures and form, and predictions for a whole file.

use js_sys::Function;
use ndarray::Array1;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::canvas::Pass;
use super::predictor::OpenPredictor;
use super::table::Columns;
use super::{canvas, give, take};
use crate::figures::plot::scene::Palette;
use crate::messages::error::Result;
use crate::messages::notice::{Finding, Notice};
use crate::model::Model;
use crate::tables::portrait::{Portrait, Pose};
use crate::tables::predictor::input::Encoding;
use crate::tables::table::{DateOrder, Table};

/// What a form needs to ask for one input.
#[derive(Serialize, Tsify)]
pub struct Field {
    /// A category's levels, or the lowest and the highest number or date.
    values: Vec<String>,
    /// Its value in a typical row, which is empty if that has a gap.
    typical: String,
    /// What its numbers are in, which may be nothing. Times of day and durations have one too.
    unit: String,
}

/// What the lab needs to put a question to a predictor, and to word its answer.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Form {
    /// One for each input.
    fields: Vec<Field>,
    /// What parts two neighbouring values of the target, or 0.
    step: f64,
    /// A value within the bounds that has a probability of its own.
    point_mass: Option<f64>,
    has_decimal_commas: bool,
}

#[wasm_bindgen]
impl OpenPredictor {
    pub fn form(&self) -> Ts<Form> {
        let field = |(input, &typical): (&crate::Input, &f64)| {
            let write = |value: f64| match &input.encoding {
                _ if value.is_nan() => String::new(),
                Encoding::Category(levels) => levels.names[value as usize].clone(),
                _ => input.written(value),
            };
            let values = match &input.encoding {
                Encoding::Category(levels) => levels.names.clone(),
                Encoding::Date(scale, ..) | Encoding::Number(scale) => {
                    scale.range.map(write).into()
                }
            };
            Field { values, typical: write(typical), unit: input.unit.clone().unwrap_or_default() }
        };
        give(&Form {
            fields: self.0.inputs().iter().zip(self.0.typical_row()).map(field).collect(),
            step: self.0.target.step,
            point_mass: self.0.target.point_mass.map(|point_mass| point_mass.value),
            has_decimal_commas: self.0.has_decimal_commas,
        })
    }

    /// Calls `take` for each stretch of rows, with their notices. Each row has its likeliest value, its mean, and
    /// its quantiles at these levels. `is_day_first` is the user's answer, if the dates were in doubt.
    pub fn summarise(
        &mut self,
        columns: Columns,
        levels: &[f64],
        is_day_first: Option<bool>,
        #[wasm_bindgen(unchecked_param_type = "Take")] take: &Function,
    ) -> Result<()> {
        let table = columns.table()?;
        let order =
            |is_day_first| if is_day_first { DateOrder::DayFirst } else { DateOrder::MonthFirst };
        self.0.settle_dates(&table, is_day_first.map(order))?;
        let mut outbox = Outbox::new(take, &table);
        self.0.for_each_prediction(&table, &mut |n, prediction| {
            let quantiles = levels.iter().map(|&p| prediction.value_at(p));
            outbox.add(
                n,
                [prediction.modes()[0], prediction.mean()].into_iter().chain(quantiles).collect(),
                prediction.notices,
            );
        })
    }
}

/// As a predictor's summary, with the mean, the SD, the mode and the quantiles of each target in turn or, without
/// `levels`, one draw. A row with a gap has no answer.
#[wasm_bindgen(js_name = summariseModel)]
pub fn summarise_model(
    file: &str,
    columns: Columns,
    levels: Option<Vec<f64>>,
    #[wasm_bindgen(unchecked_param_type = "Take")] take: &Function,
) -> Result<()> {
    let (model, table) = (Model::from_json(file)?, columns.table()?);
    let inputs = model.x_names.iter().map(|name| table.values(name)).collect::<Result<Vec<_>>>()?;
    let mut outbox = Outbox::new(take, &table);
    for n in 0..table.row_count() {
        let x: Array1<f64> = inputs.iter().map(|column| column[n]).collect();
        if let Some(k) = x.iter().position(|value| value.is_nan()) {
            let finding =
                Finding::UnreadableCell { column: model.x_names[k].clone(), value: String::new() };
            outbox.add(n, Vec::new(), vec![finding.into()]);
            continue;
        }
        let mixture = model.predict(x.view())?;
        let notices = mixture.notices().to_vec();
        let Some(levels) = &levels else {
            outbox.add(n, mixture.sample(1, 1.0, None)?.row(0).to_vec(), notices);
            continue;
        };
        let (mean, covariance, modes) = (mixture.mean(), mixture.covariance(), mixture.modes());
        let mode = modes
            .outer_iter()
            .next()
            .map_or_else(|| mixture.tallest_center(), |mode| mode.to_owned());
        let of_target = |k: usize| {
            let quantiles = levels.iter().map(|&p| mixture.quantile(p, k));
            let summaries = [mean[k], covariance[[k, k]].sqrt(), mode[k]];
            summaries.map(Ok).into_iter().chain(quantiles).collect::<Result<Vec<f64>>>()
        };
        outbox.add(
            n,
            (0..mean.len()).map(of_target).collect::<Result<Vec<_>>>()?.concat(),
            notices,
        );
    }
    Ok(())
}

#[wasm_bindgen(typescript_custom_section)]
const TAKE: &str = "export type Take = (rows: Answers) => void;";

/// Some rows' numbers and notices.
#[derive(Default, Serialize, Tsify)]
pub struct Answers(Vec<(Vec<f64>, Vec<Notice>)>);

/// Hands rows to JavaScript a few hundred at a time, so that wasm's memory stays small.
struct Outbox<'a> {
    take: &'a Function,
    rows: usize,
    waiting: Answers,
}

impl<'a> Outbox<'a> {
    fn new(take: &'a Function, table: &Table) -> Self {
        Self { take, rows: table.row_count(), waiting: Answers::default() }
    }

    fn add(&mut self, n: usize, numbers: Vec<f64>, notices: Vec<Notice>) {
        self.waiting.0.push((numbers, notices));
        if self.waiting.0.len() == 500 || n + 1 == self.rows {
            self.take
                .call1(&JsValue::NULL, &give(&std::mem::take(&mut self.waiting)).into())
                .unwrap_throw();
        }
    }
}

#[wasm_bindgen]
pub struct OpenPortrait(Portrait);

#[wasm_bindgen]
impl OpenPortrait {
    #[wasm_bindgen(constructor)]
    pub fn new(predictor: &OpenPredictor, sample: Option<Columns>) -> Result<Self> {
        Portrait::new(predictor.0.clone(), sample.map(Columns::table).transpose()?.as_ref())
            .map(Self)
    }

    /// Paints a picture over the whole canvas. `question` is one row.
    pub fn draw(
        &self,
        context: &CanvasRenderingContext2d,
        pose: &Ts<Pose>,
        question: Columns,
        palette: &Ts<Palette>,
    ) -> std::result::Result<(), JsValue> {
        let pose: Pose = take(pose)?;
        canvas::paint(
            context,
            &self.0.draw(&pose, &question.table()?)?,
            [pose.width, pose.height],
            &take(palette)?,
            Pass::Whole,
        )
    }
}
