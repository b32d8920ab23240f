//! The shade, which is made on a small canvas of its own and then stretched over the plot.

use std::cell::Cell;

use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData, OffscreenCanvas};

use crate::figures::plot::scene::{Color, Palette, Shade};

thread_local! {
    static SCRATCH: Cell<Option<HtmlCanvasElement>> = const { Cell::new(None) };
}

/// A worker has no document. Its kind of canvas has all the methods that painting calls.
fn new_canvas() -> Result<HtmlCanvasElement, JsValue> {
    match web_sys::window().and_then(|window| window.document()) {
        Some(document) => document.create_element("canvas").map(JsCast::unchecked_into),
        None => OffscreenCanvas::new(0, 0).map(JsCast::unchecked_into),
    }
}

/// A canvas that holds the shade until the next call. The browser does the tinting, so any CSS colour works.
pub fn tinted(shade: &Shade, palette: &Palette) -> Result<HtmlCanvasElement, JsValue> {
    let (width, height) = (shade.columns as u32, (shade.opacities.len() / shade.columns) as u32);
    let canvas = SCRATCH.take().map_or_else(new_canvas, Ok)?;
    SCRATCH.set(Some(canvas.clone()));
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or("there is no 2D context")?.unchecked_into();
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
