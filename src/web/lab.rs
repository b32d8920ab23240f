//! What only the page's lab needs: a predictor's pictures and form, and predictions for a whole file.

use js_sys::{Float64Array, Function};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::predictor::{OpenPredictor, RowNotices};
use super::table::Columns;
use super::{canvas, give, take};
use crate::error::Result;
use crate::figures::portrait::{Portrait, Pose};
use crate::plot::scene::Palette;
use crate::predictor::input::Encoding;
use crate::table::written;
use crate::words::numeral;

/// What a form needs to ask for one input.
#[derive(Serialize, Tsify)]
pub struct Field {
    /// A category's levels, or the lowest and the highest number or date.
    values: Vec<String>,
    /// Its value in a typical row, which is empty if that has a gap.
    typical: String,
}

#[wasm_bindgen]
impl OpenPredictor {
    pub fn fields(&self) -> Vec<Ts<Field>> {
        let field = |(input, &typical): (&crate::Input, &f64)| {
            let write = |value: f64| match &input.encoding {
                _ if value.is_nan() => String::new(),
                Encoding::Category(levels) => levels.names[value as usize].clone(),
                Encoding::Date(..) => written(value),
                Encoding::Number(_) => numeral(value),
            };
            let values = match &input.encoding {
                Encoding::Category(levels) => levels.names.clone(),
                Encoding::Date(scale, ..) | Encoding::Number(scale) => {
                    scale.range.map(write).into()
                }
            };
            give(&Field { values, typical: write(typical) })
        };
        self.0.inputs().iter().zip(self.0.typical_row()).map(field).collect()
    }

    /// Calls `take` for each stretch of rows, with their notices. Each row has its likeliest value, its mean, and
    /// its quantiles at these levels.
    pub fn summarise(
        &self,
        columns: Columns,
        levels: &[f64],
        #[wasm_bindgen(
            unchecked_param_type = "(numbers: Float64Array, notices: RowNotices) => void"
        )]
        take: &Function,
    ) -> Result<()> {
        let (table, mut numbers, mut notices) = (columns.table()?, Vec::new(), Vec::new());
        self.0.for_each_prediction(&table, &mut |n, prediction| {
            numbers.extend([prediction.modes()[0], prediction.mean()]);
            numbers.extend(levels.iter().map(|&p| prediction.value_at(p)));
            notices.extend(prediction.notices.into_iter().map(|notice| (n, notice)));
            if n % 500 == 499 || n + 1 == table.row_count() {
                let notices = give(&RowNotices(std::mem::take(&mut notices)));
                take.call2(&JsValue::NULL, &Float64Array::from(&numbers[..]), &notices.into())
                    .unwrap_throw();
                numbers.clear();
            }
        })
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
            None,
        )
    }
}
