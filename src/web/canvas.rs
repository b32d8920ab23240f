//! Paints a [`Scene`] on a canvas.

use std::cell::OnceCell;
use std::f64::consts::{FRAC_PI_2, TAU};

use js_sys::Array;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

use crate::plot::frame::Point;
use crate::plot::scene::{Anchor, Color, Font, Palette, Pen, Scene, Shade, Shape};
use crate::plot::thinning::stride;

/// A context, with the settings that it has now. Each is sent as text that the browser has to parse, and most
/// shapes have those of the last one.
struct Brush<'a> {
    context: &'a CanvasRenderingContext2d,
    palette: &'a Palette,
    fill: Option<Color>,
    stroke: Option<Color>,
    face: Option<(f64, bool)>,
    anchor: Option<Anchor>,
}

impl<'a> Brush<'a> {
    fn new(context: &'a CanvasRenderingContext2d, palette: &'a Palette) -> Self {
        Self { context, palette, fill: None, stroke: None, face: None, anchor: None }
    }

    fn set_fill(&mut self, color: Color, opacity: f64) {
        if self.fill.replace(color) != Some(color) {
            self.context.set_fill_style_str(self.palette.css(color));
        }
        self.context.set_global_alpha(opacity.min(1.0));
    }

    fn set_stroke(&mut self, pen: Pen) {
        if self.stroke.replace(pen.color) != Some(pen.color) {
            self.context.set_stroke_style_str(self.palette.css(pen.color));
        }
        self.context.set_global_alpha(pen.opacity);
        self.context.set_line_width(pen.width);
    }

    fn set_font(&mut self, Font { size, is_bold, anchor, .. }: Font) {
        if self.face.replace((size, is_bold)) != Some((size, is_bold)) {
            let weight = if is_bold { 600 } else { 400 };
            self.context.set_font(&format!("{weight} {size}px {}", self.palette.font));
        }
        if self.anchor.replace(anchor) != Some(anchor) {
            self.context.set_text_align(["left", "center", "right"][anchor as usize]);
        }
    }

    fn write(&mut self, [x, y]: Point, text: &str, font: Font) -> Result<(), JsValue> {
        let context = self.context;
        self.set_font(font);
        self.set_fill(font.color, 1.0);
        if font.has_halo {
            self.set_stroke(Pen::new(Color::Paper, 3.0));
        }
        // A quarter turn swaps the axes.
        let [x, y] = if font.is_upright { [-y, x] } else { [x, y] };
        if font.is_upright {
            context.save();
            context.rotate(-FRAC_PI_2)?;
        }
        let baseline = y + 0.35 * font.size;
        if font.has_halo {
            context.stroke_text(text, x, baseline)?;
        }
        context.fill_text(text, x, baseline)?;
        if font.is_upright {
            context.restore();
        }
        Ok(())
    }
}

/// Scales a scene of `size` CSS pixels to however many pixels the canvas has, and paints it.
pub fn paint(
    context: &CanvasRenderingContext2d,
    scene: &Scene,
    size: Point,
    palette: &Palette,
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
            Shape::Dots(centers, pen) => {
                brush.set_fill(pen.color, pen.opacity);
                // Browsers have a fast way to fill a lone circle, and none for a path of thousands.
                for &[x, y] in centers {
                    context.begin_path();
                    context.arc(x, y, (pen.width / 2.0).max(0.0), 0.0, TAU)?;
                    context.fill();
                }
            }
            Shape::Text(at, text, font) => brush.write(*at, text, *font)?,
            Shape::Shade(shade) => {
                let (image, rect) = (tinted(shade, palette)?, shade.rect);
                context.set_global_alpha(1.0);
                context.draw_image_with_html_canvas_element_and_dw_and_dh(
                    &image,
                    rect.left,
                    rect.top,
                    rect.width(),
                    rect.height(),
                )?;
            }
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

thread_local! {
    static SCRATCH: OnceCell<HtmlCanvasElement> = const { OnceCell::new() };
}

/// A canvas that holds the shade until the next call. The browser does the tinting, so any CSS colour works.
pub fn tinted(shade: &Shade, palette: &Palette) -> Result<HtmlCanvasElement, JsValue> {
    let canvas = match SCRATCH.with(|scratch| scratch.get().cloned()) {
        Some(canvas) => canvas,
        None => {
            let document = web_sys::window()
                .and_then(|window| window.document())
                .ok_or("there is no document")?;
            let canvas: HtmlCanvasElement = document.create_element("canvas")?.unchecked_into();
            SCRATCH.with(|scratch| scratch.get_or_init(|| canvas).clone())
        }
    };
    let (width, height) = (shade.columns as u32, (shade.opacities.len() / shade.columns) as u32);
    if (canvas.width(), canvas.height()) != (width, height) {
        canvas.set_width(width);
        canvas.set_height(height);
    }
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or("there is no 2D context")?.unchecked_into();
    let mut pixels = vec![0; 4 * shade.opacities.len()];
    let (rgba, opacities) = (&mut pixels[..], &shade.opacities[..]);
    // A plain loop, as a build for size would call a function for each pixel of an iterator.
    let mut i = 0;
    while i < opacities.len() {
        rgba[4 * i + 3] = opacities[i];
        i += 1;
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
