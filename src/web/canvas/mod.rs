//! Paints a [`Scene`] on a canvas.

mod brush;
mod layers;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use web_sys::CanvasRenderingContext2d;

use self::brush::Brush;
pub use self::layers::{Cloud, tinted};
use crate::plot::frame::{Point, Rect};
use crate::plot::scene::{Palette, Scene, Shape};
use crate::plot::thinning::stride;

/// Fewer dots than this are painted faster than a whole layer.
const MANY_DOTS: usize = 300;

/// Scales a scene of `size` CSS pixels to however many pixels the canvas has, and paints it.
///
/// A scene's first large set of dots is its data, which stands still in training. It is kept in `cloud`, if there is one.
pub fn paint(
    context: &CanvasRenderingContext2d,
    scene: &Scene,
    size: Point,
    palette: &Palette,
    mut cloud: Option<&mut Cloud>,
) -> Result<(), JsValue> {
    let canvas = context.canvas().ok_or("the context has no canvas")?;
    let [x_scale, y_scale] =
        [f64::from(canvas.width()) / size[0], f64::from(canvas.height()) / size[1]];
    context.set_transform(x_scale, 0.0, 0.0, y_scale, 0.0, 0.0)?;
    context.clear_rect(0.0, 0.0, size[0], size[1]);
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
    for shape in &scene.shapes {
        match shape {
            Shape::Line(points, pen) => {
                trace(points);
                brush.set_stroke(*pen);
                if pen.dash.is_empty() {
                    context.stroke();
                } else {
                    context.set_line_dash(
                        &pen.dash.iter().copied().map(JsValue::from_f64).collect::<Array>(),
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
            Shape::Dots(centers, pen) => match cloud.take_if(|_| centers.len() >= MANY_DOTS) {
                Some(cloud) => {
                    let layer = cloud.layer(centers, *pen, palette, &canvas, [x_scale, y_scale])?;
                    brush.show(&layer, Rect::new(0.0, 0.0, size[0], size[1]))?
                }
                None => brush.dots(centers, *pen)?,
            },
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
