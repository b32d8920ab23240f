//! Figures on a canvas, and as SVG.

use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::data::{Points, example};
use super::drawing::{OpenDrawing, Report};
use super::kept::{Kept, Networks};
use super::{canvas, give, matrix, now, take};
use crate::data::formula::Formula;
use crate::data::{Data, ExampleOptions};
use crate::figures::inputs::budget::Budget;
use crate::figures::inputs::dataset::{Dataset, Landmarks};
use crate::figures::inputs::fit::Fit;
use crate::figures::inputs::view::{Drawing, View};
use crate::figures::parts::marks::thumbnail;
use crate::figures::plot::contour::in_vectors;
use crate::figures::plot::frame::Rect;
use crate::figures::plot::scene::Palette;
use crate::figures::plot::svg::svg;
use crate::figures::{self, Request, States};
use crate::messages::error::Result;

/// The white space around a picture for print, which has no page to give it any.
const MARGIN: f64 = 6.0;

#[wasm_bindgen]
pub struct Figure {
    fit: Fit,
    states: States,
}

impl Figure {
    fn of(data: Dataset) -> Self {
        Self { fit: Fit::new(data), states: States::default() }
    }

    fn drawing(&mut self, request: &Ts<Request>, view: &View) -> Result<OpenDrawing> {
        let (Drawing { scene, frame, tags, knobs, .. }, facts) =
            figures::draw(&self.fit, view, &take(request)?, &mut self.states)?;
        let report =
            Report { frame, tags, knobs, facts, is_unfinished: view.budget.is_unfinished() };
        Ok(OpenDrawing { scene, size: [view.width, view.height], report })
    }
}

#[wasm_bindgen]
impl Figure {
    #[wasm_bindgen(constructor)]
    pub fn new(points: Points, fresh: Option<Points>) -> Self {
        let mut data = Dataset::new(points.0);
        data.fresh = fresh.map(|fresh| fresh.0);
        Self::of(data)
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
        Ok(Self::of(Dataset::of_example(points.0, example, example.size(options)?.1, fresh.0)?))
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
        Ok(Self::of(Dataset::of_formula(
            points.0,
            Formula::new(formula, Some(&x), Some(&t))?,
            fresh.0,
        )))
    }

    /// Points that the reader draws in the unit square. There may be none yet.
    pub fn sketch(x: Vec<f64>, t: Vec<f64>) -> Self {
        Self::of(Dataset::of_sketch(Data::unchecked(matrix(x, 1), matrix(t, 1))))
    }

    /// For a model that is shown without its data.
    #[wasm_bindgen(js_name = ofModel)]
    pub fn of_model(model: &Kept) -> Result<Self> {
        Ok(Self::of(Dataset::of_model(&model.open()?)))
    }

    /// Shows these networks in place of any others.
    #[wasm_bindgen(js_name = setNetworks)]
    pub fn set_networks(&mut self, networks: &Networks) -> Result<()> {
        self.fit = self.fit.with_runs(networks.open_runs()?, &networks.open_rivals()?)?;
        Ok(())
    }

    /// The inputs at which to ask an author's model. `axis` has the ends that they have set, if any.
    pub fn knots(&self, axis: &[f64]) -> Vec<f64> {
        self.fit.data.knots(axis.try_into().ok())
    }

    /// Shows that model in place of the runs. `values` has, for each x, its weights, its means and its SDs.
    #[wasm_bindgen(js_name = setGiven)]
    pub fn set_given(&mut self, xs: &[f64], values: &[f64], axis: &[f64]) -> Result<()> {
        self.fit = self.fit.with_table(xs, values, axis.try_into().ok())?;
        Ok(())
    }

    pub fn landmarks(&self) -> Vec<Ts<Landmarks>> {
        self.fit.data.landmarks().iter().map(give).collect()
    }

    /// Slow work goes on until the drawing has taken `budget` milliseconds, which may be infinite.
    pub fn draw(
        &mut self,
        request: &Ts<Request>,
        view: &Ts<View>,
        budget: f64,
    ) -> Result<OpenDrawing> {
        let budget = if budget.is_finite() { Budget::of(budget, now) } else { Budget::default() };
        self.drawing(request, &View { budget, ..take(view)? })
    }

    /// From now on, the axes reach at least as far as in this drawing, and the labels stay where the first such had them.
    pub fn pin(&mut self, drawing: OpenDrawing) {
        self.states.pins = drawing.scene.pins.handed_on();
    }

    /// Does a turn of the work that an unfinished drawing has left, if that needs no drawing. Gives whether it did.
    pub fn advance(&self) -> bool {
        self.fit.data.truth.advance()
    }

    /// The points alone, as a small SVG for a button.
    pub fn thumbnail(
        &self,
        width: f64,
        height: f64,
        palette: &Ts<Palette>,
    ) -> std::result::Result<String, JsValue> {
        let scene = thumbnail(&self.fit.data, [width, height]);
        svg(&scene, Rect::new(0.0, 0.0, width, height), &take(palette)?, &|_| Ok(String::new()))
    }

    pub fn svg(
        &mut self,
        request: &Ts<Request>,
        view: &Ts<View>,
        palette: &Ts<Palette>,
    ) -> std::result::Result<String, JsValue> {
        let (view, palette): (View, Palette) = (take(view)?, take(palette)?);
        let OpenDrawing { scene, .. } = self.drawing(request, &view)?;
        let (scene, page) = match view.is_paper {
            true => (in_vectors(scene), view.rect().inset(-MARGIN, -MARGIN, -MARGIN, -MARGIN)),
            false => (scene, view.rect()),
        };
        let image_url = |shade: &_| canvas::tinted(shade, &palette)?.to_data_url();
        svg(&scene, page, &palette, &image_url)
    }
}
