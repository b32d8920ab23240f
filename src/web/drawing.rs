//! One drawing of a figure, which the page paints, or sends to a worker to paint.

use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use super::canvas::{self, Pass};
use super::{give, take};
use crate::figures::Facts;
use crate::figures::inputs::view::{Knob, Tag};
use crate::figures::plot::frame::{Frame, Point};
use crate::figures::plot::highlight::Part;
use crate::figures::plot::scene::{Palette, Scene};

/// What the page learns from a drawing.
#[derive(Default, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub frame: Option<Frame>,
    pub tags: Vec<Tag>,
    pub knobs: Vec<Knob>,
    pub facts: Option<Facts>,
    /// Whether drawing again would add to it.
    pub is_unfinished: bool,
}

#[wasm_bindgen]
pub struct OpenDrawing {
    pub(super) scene: Scene,
    /// In CSS pixels.
    pub(super) size: Point,
    pub(super) report: Report,
}

#[wasm_bindgen]
impl OpenDrawing {
    pub fn report(&self) -> Ts<Report> {
        give(&self.report)
    }

    /// The parts that are drawn at this point, in CSS pixels.
    #[wasm_bindgen(js_name = partsAt)]
    pub fn parts_at(&self, x: f64, y: f64) -> Vec<Ts<Part>> {
        self.scene.parts_at([x, y]).iter().map(give).collect()
    }

    /// Paints over the whole canvas.
    pub fn paint(
        &self,
        #[wasm_bindgen(
            unchecked_param_type = "CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D"
        )]
        context: &CanvasRenderingContext2d,
        palette: &Ts<Palette>,
        pass: Pass,
    ) -> Result<(), JsValue> {
        canvas::paint(context, &self.scene, self.size, &take(palette)?, pass)
    }

    /// All that a worker needs to paint it.
    #[wasm_bindgen(js_name = toBytes)]
    pub fn to_bytes(&self) -> Vec<u8> {
        postcard::to_allocvec(&(&self.scene, self.size)).expect("a scene is plain data")
    }

    #[wasm_bindgen(js_name = fromBytes)]
    pub fn from_bytes(bytes: &[u8]) -> Self {
        let (scene, size) = postcard::from_bytes(bytes).expect("the bytes are from `to_bytes`");
        Self { scene, size, report: Report::default() }
    }
}
