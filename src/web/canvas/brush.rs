//! Colours, text and dots on a canvas.

use std::f64::consts::{FRAC_PI_2, TAU};

use wasm_bindgen::JsValue;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use crate::figures::plot::frame::{Point, Rect};
use crate::figures::plot::scene::{Anchor, Color, Font, Palette, Pen};

/// A context, with the settings that it has now. Each is a call to the browser, often with text to parse,
/// and most shapes have those of the last one.
pub struct Brush<'a> {
    context: &'a CanvasRenderingContext2d,
    palette: &'a Palette,
    fill: Option<Color>,
    stroke: Option<Color>,
    opacity: Option<f64>,
    width: Option<f64>,
    face: Option<(f64, bool)>,
    anchor: Option<Anchor>,
}

impl<'a> Brush<'a> {
    pub fn new(context: &'a CanvasRenderingContext2d, palette: &'a Palette) -> Self {
        Self {
            context,
            palette,
            fill: None,
            stroke: None,
            opacity: None,
            width: None,
            face: None,
            anchor: None,
        }
    }

    pub fn set_fill(&mut self, color: Color, opacity: f64) {
        if self.fill.replace(color) != Some(color) {
            self.context.set_fill_style_str(self.palette.css(color));
        }
        self.set_opacity(opacity);
    }

    pub fn set_stroke(&mut self, pen: Pen) {
        if self.stroke.replace(pen.color) != Some(pen.color) {
            self.context.set_stroke_style_str(self.palette.css(pen.color));
        }
        if self.width.replace(pen.width) != Some(pen.width) {
            self.context.set_line_width(pen.width);
        }
        self.set_opacity(pen.opacity);
    }

    fn set_opacity(&mut self, opacity: f64) {
        if self.opacity.replace(opacity) != Some(opacity) {
            self.context.set_global_alpha(opacity.min(1.0));
        }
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

    pub fn write(&mut self, [x, y]: Point, text: &str, font: Font) -> Result<(), JsValue> {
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

    pub fn dots(&mut self, centers: &[Point], pen: Pen) -> Result<(), JsValue> {
        self.set_fill(pen.color, pen.opacity);
        // Browsers have a fast way to fill a lone circle, and none for a path of thousands.
        for &[x, y] in centers {
            self.context.begin_path();
            self.context.arc(x, y, (pen.width / 2.0).max(0.0), 0.0, TAU)?;
            self.context.fill();
        }
        Ok(())
    }

    /// Stretches another canvas over a rectangle.
    pub fn show(&mut self, layer: &HtmlCanvasElement, rect: Rect) -> Result<(), JsValue> {
        self.set_opacity(1.0);
        let Rect { left, top, .. } = rect;
        self.context.draw_image_with_html_canvas_element_and_dw_and_dh(
            layer,
            left,
            top,
            rect.width(),
            rect.height(),
        )
    }
}
