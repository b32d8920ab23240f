//! Paints a [`Scene`] on a canvas.

mod brush;
mod shade;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use self::brush::Brush;
pub use self::shade::tinted;
use crate::figures::plot::frame::Point;
use crate::figures::plot::scene::{Palette, Scene, Shape};
use crate::figures::plot::thinning::stride;

/// Which of a scene's shapes to paint. A worker cannot see the page's fonts, so it leaves the labels to the page.
#[wasm_bindgen]
#[derive(Clone, Copy, PartialEq)]
pub enum Pass {
    Whole,
    Shapes,
    /// They go over what is on the canvas.
    Labels,
}

/// Scales a scene of `size` CSS pixels to however many pixels the canvas has, and paints it.
pub fn paint(
    context: &CanvasRenderingContext2d,
    scene: &Scene,
    size: Point,
    palette: &Palette,
    pass: Pass,
) -> Result<(), JsValue> {
    let canvas = context.canvas().ok_or("the context has no canvas")?;
    let [x_scale, y_scale] =
        [f64::from(canvas.width()) / size[0], f64::from(canvas.height()) / size[1]];
    context.set_transform(x_scale, 0.0, 0.0, y_scale, 0.0, 0.0)?;
    if pass != Pass::Labels {
        context.clear_rect(0.0, 0.0, size[0], size[1]);
    }
    context.set_line_cap("round");
    context.set_line_join("round");
    // Each point is a call to the browser, and an edge for it to paint.
    let trace = |mut points: &[Point]| {
        context.begin_path();
        while let [[x, y], ..] = *points {
            context.line_to(x, y);
            points = &points[stride(points)..];
        }
    };
    let mut brush = Brush::new(context, palette);
    let is_in_pass = |shape: &&Shape| match shape {
        Shape::Clip(_) => true,
        Shape::Text(..) => pass != Pass::Shapes,
        _ => pass != Pass::Labels,
    };
    for shape in scene.shapes.iter().filter(is_in_pass) {
        match shape {
            Shape::Line(points, pen) => {
                trace(points);
                brush.set_stroke(*pen);
                if pen.dash.pattern().is_empty() {
                    context.stroke();
                } else {
                    context.set_line_dash(
                        &pen.dash
                            .pattern()
                            .iter()
                            .copied()
                            .map(JsValue::from_f64)
                            .collect::<Array>(),
                    )?;
                    context.stroke();
                    context.set_line_dash(&Array::new())?;
                }
            }
            Shape::Area(points, color, opacity) => {
                trace(points);
                brush.set_fill(*color, *opacity);
                context.fill();
            }
            Shape::Dots(centers, pen) => brush.dots(centers, *pen)?,
            Shape::Text(at, text, font) => brush.write(*at, text, *font)?,
            Shape::Shade(shade) => brush.show(&tinted(shade, palette)?, shade.rect)?,
            Shape::Clip(Some(rect)) => {
                context.save();
                context.begin_path();
                // An edge inside a pixel would send every shape through a slow, soft mask.
                let [left, right] =
                    [rect.left, rect.right].map(|x| (x * x_scale).round() / x_scale);
                let [top, bottom] =
                    [rect.top, rect.bottom].map(|y| (y * y_scale).round() / y_scale);
                context.rect(left, top, right - left, bottom - top);
                context.clip();
            }
            Shape::Clip(None) => {
                context.restore();
                brush = Brush::new(context, palette);
            }
        }
    }
    Ok(())
}
