//! Figures on a canvas, and as SVG.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::canvas::{self, Cloud};
use super::data::{Points, example};
use super::{give, matrix, method, take};
use crate::data::{Data, ExampleOptions};
use crate::error::Result;
use crate::figures::parts::marks::thumbnail;
use crate::figures::parts::subject::{Landmarks, Run, Subject};
use crate::figures::parts::view::{Drawing, Knob, Tag, View};
use crate::figures::{self, Facts, Request};
use crate::formula::Formula;
use crate::model::Model;
use crate::plot::contour::in_vectors;
use crate::plot::frame::Frame;
use crate::plot::scene::Palette;
use crate::plot::svg::svg;
use crate::train::monitor::Checkpoint;

/// What the page learns from a drawing.
#[derive(Serialize, Tsify)]
pub struct Report {
    frame: Option<Frame>,
    tags: Vec<Tag>,
    knobs: Vec<Knob>,
    facts: Option<Facts>,
    #[serde(rename = "isUnfinished")]
    is_unfinished: bool,
}

#[wasm_bindgen]
pub struct Figure {
    subject: Subject,
    cloud: Cloud,
}

impl Figure {
    fn of(subject: Subject) -> Self {
        Self { subject, cloud: Cloud::default() }
    }
}

#[wasm_bindgen]
impl Figure {
    #[wasm_bindgen(constructor)]
    pub fn new(points: Points) -> Self {
        Self::of(Subject::new(points.0))
    }

    /// `points` were drawn from the example with these options, and `fresh` with another seed.
    #[wasm_bindgen(js_name = ofExample)]
    pub fn of_example(
        points: Points,
        name: &str,
        options: &Ts<ExampleOptions>,
        fresh: Points,
    ) -> Result<Self> {
        let (example, options) = example(name, options)?;
        Ok(Self::of(Subject::of_example(points.0, example, example.size(options)?.1, fresh.0)?))
    }

    /// The same for a formula, of which `x` and `t` are the variables that were drawn.
    #[wasm_bindgen(js_name = ofFormula)]
    pub fn of_formula(
        points: Points,
        formula: &str,
        x: Vec<String>,
        t: Vec<String>,
        fresh: Points,
    ) -> Result<Self> {
        Ok(Self::of(Subject::of_formula(
            points.0,
            Formula::new(formula, Some(&x), Some(&t))?,
            fresh.0,
        )))
    }

    /// Points that the reader draws in the unit square. There may be none yet.
    pub fn sketch(x: Vec<f64>, t: Vec<f64>) -> Self {
        let mut subject = Subject::new(Data::unchecked(matrix(x, 1), matrix(t, 1)));
        (subject.x_ranges, subject.t_ranges) = (vec![[0.0, 1.0]], vec![[0.0, 1.0]]);
        Self::of(subject)
    }

    /// For a model that is shown without its data.
    #[wasm_bindgen(js_name = ofModel)]
    pub fn of_model(json: &str) -> Result<Self> {
        Ok(Self::of(Subject::of_model(&Model::from_json(json)?)))
    }

    /// Sets run `index`, and drops the later ones. The main run is 0.
    #[wasm_bindgen(js_name = setRun)]
    pub fn set_run(
        &mut self,
        index: usize,
        model: &str,
        history: &[f64],
        total_steps: f64,
        held_out_loss: Option<f64>,
    ) -> Result<()> {
        let checkpoint = |&[step, loss, held_out]: &[f64; 3]| Checkpoint {
            step: step as u64,
            loss,
            held_out_loss: Some(held_out).filter(|loss| !loss.is_nan()),
        };
        let history = history.as_chunks().0.iter().map(checkpoint).collect();
        self.subject.set_run(
            index,
            Run {
                model: Model::from_json(model)?,
                history,
                total_steps: total_steps as u64,
                held_out_loss,
            },
        );
        Ok(())
    }

    /// Adds a rival of the main run, after the runs have been set.
    #[wasm_bindgen(js_name = addRival)]
    pub fn add_rival(&mut self, name: &str, weights: &[f32]) -> Result<()> {
        self.subject.add_rival(method(name)?, weights)
    }

    /// The numbers behind a picture, without painting it.
    pub fn facts(&self, request: &Ts<Request>, view: &Ts<View>) -> Result<Option<Ts<Facts>>> {
        Ok(figures::draw(&self.subject, &take(view)?, &take(request)?)?.1.as_ref().map(give))
    }

    /// The inputs at which to ask an author's model. `axis` has the ends that they have set, if any.
    pub fn knots(&self, axis: &[f64]) -> Vec<f64> {
        self.subject.knots(axis.try_into().ok())
    }

    /// Shows that model in place of the runs. `values` has, for each x, its weights, its means and its SDs.
    #[wasm_bindgen(js_name = setGiven)]
    pub fn set_given(&mut self, xs: &[f64], values: &[f64], axis: &[f64]) -> Result<()> {
        self.subject.set_given(xs, values, axis.try_into().ok())
    }

    /// Works a little more on a simulated truth, if that is unfinished. Gives whether it did.
    pub fn refine(&mut self) -> bool {
        self.subject.truth.refine()
    }

    /// Does a turn of the work that the last drawing left unfinished.
    pub fn advance(&self) {
        self.subject.tally.borrow_mut().advance(&self.subject);
    }

    pub fn landmarks(&self) -> Vec<Ts<Landmarks>> {
        self.subject.landmarks().iter().map(give).collect()
    }

    /// Paints the figure over the whole canvas. Only while it trains does it keep a layer, which takes megabytes.
    pub fn draw(
        &mut self,
        context: &CanvasRenderingContext2d,
        request: &Ts<Request>,
        view: &Ts<View>,
        palette: &Ts<Palette>,
        is_training: bool,
    ) -> std::result::Result<Ts<Report>, JsValue> {
        let view: View = take(view)?;
        let (Drawing { scene, frame, tags, knobs, is_unfinished, .. }, facts) =
            figures::draw(&self.subject, &view, &take(request)?)?;
        if !is_training {
            self.cloud = Cloud::default();
        }
        let cloud = is_training.then_some(&mut self.cloud);
        canvas::paint(context, &scene, [view.width, view.height], &take(palette)?, cloud)?;
        Ok(give(&Report { frame, tags, knobs, facts, is_unfinished }))
    }

    /// The points alone, as a small SVG for a gallery.
    pub fn thumbnail(
        &self,
        width: f64,
        height: f64,
        palette: &Ts<Palette>,
    ) -> std::result::Result<String, JsValue> {
        svg(&thumbnail(&self.subject, [width, height]), [width, height], &take(palette)?, &|_| {
            Ok(String::new())
        })
    }

    pub fn svg(
        &self,
        request: &Ts<Request>,
        view: &Ts<View>,
        palette: &Ts<Palette>,
    ) -> std::result::Result<String, JsValue> {
        let (view, palette): (View, Palette) = (take(view)?, take(palette)?);
        let (Drawing { scene, .. }, _) = figures::draw(&self.subject, &view, &take(request)?)?;
        let scene = if view.is_paper { in_vectors(scene) } else { scene };
        let image_url = |shade: &_| canvas::tinted(shade, &palette)?.to_data_url();
        svg(&scene, [view.width, view.height], &palette, &image_url)
    }
}
