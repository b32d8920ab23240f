//! The parts of a picture that are made on a canvas of their own: the shade, and the data's dots.

use std::cell::Cell;

use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use super::brush::Brush;
use crate::plot::frame::Point;
use crate::plot::scene::{Color, Palette, Pen, Shade};

/// The canvas that `slot` has or now gets, at this size, and its context.
fn sized(
    slot: &mut Option<HtmlCanvasElement>,
    width: u32,
    height: u32,
) -> Result<(HtmlCanvasElement, CanvasRenderingContext2d), JsValue> {
    let canvas = match slot.clone() {
        Some(canvas) => canvas,
        None => {
            let document = web_sys::window().and_then(|window| window.document());
            document.ok_or("there is no document")?.create_element("canvas")?.unchecked_into()
        }
    };
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let context = canvas.get_context("2d")?.ok_or("there is no 2D context")?.unchecked_into();
    *slot = Some(canvas.clone());
    Ok((canvas, context))
}

/// Dots that are painted again only when they have changed.
#[derive(Default)]
pub struct Cloud {
    layer: Option<HtmlCanvasElement>,
    centers: Vec<Point>,
    color: String,
    /// The dots' width and opacity, and the pixels to a CSS pixel.
    look: [f64; 4],
}

impl Cloud {
    /// The dots, alone on a canvas of the same size as `like`.
    pub(super) fn layer(
        &mut self,
        centers: &[Point],
        pen: Pen,
        palette: &Palette,
        like: &HtmlCanvasElement,
        [x_scale, y_scale]: [f64; 2],
    ) -> Result<HtmlCanvasElement, JsValue> {
        let (color, look) = (palette.css(pen.color), [pen.width, pen.opacity, x_scale, y_scale]);
        let is_same = self.centers == centers && self.color == color && self.look == look;
        if let Some(layer) = self.layer.as_ref().filter(|layer| {
            is_same && (layer.width(), layer.height()) == (like.width(), like.height())
        }) {
            return Ok(layer.clone());
        }
        let (layer, context) = sized(&mut self.layer, like.width(), like.height())?;
        context.set_transform(x_scale, 0.0, 0.0, y_scale, 0.0, 0.0)?;
        context.clear_rect(
            0.0,
            0.0,
            f64::from(like.width()) / x_scale,
            f64::from(like.height()) / y_scale,
        );
        Brush::new(&context, palette).dots(centers, pen)?;
        (self.centers, self.color, self.look) = (centers.to_vec(), color.to_owned(), look);
        Ok(layer)
    }
}

thread_local! {
    static SCRATCH: Cell<Option<HtmlCanvasElement>> = const { Cell::new(None) };
}

/// A canvas that holds the shade until the next call. The browser does the tinting, so any CSS colour works.
pub fn tinted(shade: &Shade, palette: &Palette) -> Result<HtmlCanvasElement, JsValue> {
    let (width, height) = (shade.columns as u32, (shade.opacities.len() / shade.columns) as u32);
    let mut scratch = SCRATCH.take();
    let (canvas, context) = sized(&mut scratch, width, height)?;
    SCRATCH.set(scratch);
    let mut pixels = vec![0; 4 * shade.opacities.len()];
    for (rgba, &opacity) in pixels.chunks_exact_mut(4).zip(&shade.opacities) {
        rgba[3] = opacity;
    }
    context.put_image_data(
        &ImageData::new_with_u8_clamped_array(Clamped(&pixels), width)?,
        0.0,
        0.0,
    )?;
    context.set_global_composite_operation("source-in")?;
    context.set_fill_style_str(palette.css(Color::Density));
    context.fill_rect(0.0, 0.0, width.into(), height.into());
    Ok(canvas)
}
