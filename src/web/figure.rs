//! Figures on a canvas, and as SVG.

use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::data::{Points, example, matrix};
use super::{canvas, from_json, to_json};
use crate::data::Data;
use crate::error::Result;
use crate::figures;
use crate::figures::subject::{Run, Subject};
use crate::figures::view::View;
use crate::model::Model;
use crate::plot::scene::Palette;
use crate::plot::svg::svg;

#[wasm_bindgen]
pub struct Figure(Subject);

#[wasm_bindgen]
impl Figure {
    #[wasm_bindgen(constructor)]
    pub fn new(points: Points) -> Self {
        Self(Subject::new(points.0))
    }

    /// `points` were drawn from the example with these options, and `fresh` with another seed.
    #[wasm_bindgen(js_name = ofExample)]
    pub fn of_example(points: Points, name: &str, options: &str, fresh: Points) -> Result<Self> {
        let (example, options) = example(name, options)?;
        Ok(Self(Subject::of_example(points.0, example, example.size(options)?.1, fresh.0)))
    }

    /// Points that the reader draws in the unit square. There may be none yet.
    pub fn sketch(x: Vec<f64>, t: Vec<f64>) -> Self {
        let mut subject = Subject::new(Data::unchecked(matrix(x, 1), matrix(t, 1)));
        (subject.x_ranges, subject.t_ranges) = (vec![[0.0, 1.0]], vec![[0.0, 1.0]]);
        Self(subject)
    }

    /// For a model that is shown without its data.
    #[wasm_bindgen(js_name = ofModel)]
    pub fn of_model(json: &str) -> Result<Self> {
        Ok(Self(Subject::of_model(&Model::from_json(json)?)))
    }

    /// Takes each run's model, history and length, the main run first.
    #[wasm_bindgen(js_name = setRuns)]
    pub fn set_runs(&mut self, runs: &str) -> Result<()> {
        let mut parsed = Vec::new();
        for (model, history, total_steps) in from_json::<Vec<(String, String, u64)>>(runs)? {
            parsed.push(Run {
                model: Model::from_json(&model)?,
                history: from_json(&history)?,
                total_steps,
            });
        }
        self.0.set_runs(parsed);
        Ok(())
    }

    pub fn landmarks(&self) -> String {
        to_json(&self.0.landmarks())
    }

    /// Paints the figure over the whole canvas, and gives its frame, its tags and its facts.
    pub fn draw(
        &self,
        context: &CanvasRenderingContext2d,
        view: &str,
        palette: &str,
    ) -> std::result::Result<String, JsValue> {
        let view: View = from_json(view)?;
        let drawing = figures::draw(&self.0, &view)?;
        canvas::paint(context, &drawing.scene, [view.width, view.height], &from_json(palette)?)?;
        Ok(to_json(&drawing))
    }

    pub fn svg(&self, view: &str, palette: &str) -> Result<String> {
        let (view, palette): (View, Palette) = (from_json(view)?, from_json(palette)?);
        let image_url = |shade: &_| {
            canvas::tinted(shade, &palette)
                .and_then(|image| image.to_data_url())
                .unwrap_or_default()
        };
        Ok(svg(
            &figures::draw(&self.0, &view)?.scene,
            [view.width, view.height],
            &palette,
            &image_url,
        ))
    }
}
