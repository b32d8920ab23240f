//! Figures on a canvas, and as SVG.

use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::data::{Points, example, matrix};
use super::{canvas, parse};
use crate::data::Data;
use crate::error::{Error, Result};
use crate::figures;
use crate::figures::subject::{Run, Subject};
use crate::figures::view::{Drawing, View};
use crate::json::Json;
use crate::model::Model;
use crate::plot::frame::Rect;
use crate::plot::scene::Palette;
use crate::plot::svg::svg;
use crate::train::monitor::Checkpoint;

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

    /// Sets run `index`, and drops the later ones. The main run is 0.
    #[wasm_bindgen(js_name = setRun)]
    pub fn set_run(
        &mut self,
        index: usize,
        model: &str,
        history: &[f64],
        total_steps: f64,
    ) -> Result<()> {
        let checkpoint = |&[step, loss, held_out]: &[f64; 3]| Checkpoint {
            step: step as u64,
            loss,
            held_out_loss: Some(held_out).filter(|loss| !loss.is_nan()),
        };
        let history = history.as_chunks().0.iter().map(checkpoint).collect();
        self.0.set_run(
            index,
            Run { model: Model::from_json(model)?, history, total_steps: total_steps as u64 },
        );
        Ok(())
    }

    pub fn landmarks(&self) -> String {
        Json::of_each(&self.0.landmarks(), |marks| marks[..].into()).to_string()
    }

    /// Paints the figure over the whole canvas, and gives its frame, its tags and its facts.
    pub fn draw(
        &self,
        context: &CanvasRenderingContext2d,
        request: &str,
    ) -> std::result::Result<JsValue, JsValue> {
        let (view, palette) = read_request(request)?;
        let drawing = figures::draw(&self.0, &view)?;
        canvas::paint(context, &drawing.scene, [view.width, view.height], &palette)?;
        Ok((&report(&drawing)).into())
    }

    pub fn svg(&self, request: &str) -> Result<String> {
        let (view, palette) = read_request(request)?;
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

fn read_request(request: &str) -> Result<(View, Palette)> {
    let json = parse(request)?;
    let (number, numbers) = (|name| json.get(name).number(), |name| json.get(name).numbers());
    let read = || {
        let view = View {
            figure: json.get("figure").text()?.to_owned(),
            width: number("width")?,
            height: number("height")?,
            below: number("below")?,
            show: json.get("show").texts()?,
            panels: json.get("panels").texts()?,
            band: json.get("band").bool()?,
            slices: numbers("slices")?,
            active: number("active")? as usize,
            plot_x: number("plotX")? as usize,
            plot_t: number("plotT")? as usize,
            held: numbers("held")?,
            pick: numbers("pick")?.try_into().ok()?,
            words: json.get("words").clone(),
        };
        let (colors, font) =
            (json.get("colors").texts()?.try_into().ok()?, json.get("font").text()?.to_owned());
        Some((view, Palette { colors, font }))
    };
    read().ok_or_else(|| Error::argument("the view", request, "complete"))
}

fn report(Drawing { frame, tags, facts, .. }: &Drawing) -> Json {
    let rect = |r: &Rect| {
        Json::object(vec![
            ("left", r.left.into()),
            ("top", r.top.into()),
            ("right", r.right.into()),
            ("bottom", r.bottom.into()),
        ])
    };
    let frame = frame.map(|f| {
        Json::object(vec![("rect", rect(&f.rect)), ("x", f.x[..].into()), ("y", f.y[..].into())])
    });
    let facts =
        Json::object(facts.iter().map(|(name, numbers)| (*name, numbers[..].into())).collect());
    Json::object(vec![
        ("frame", frame.unwrap_or(Json::Null)),
        ("tags", Json::of_each(tags, rect)),
        ("facts", facts),
    ])
}
