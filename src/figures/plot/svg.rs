//! A [`Scene`] as an SVG file.

use super::axes::fixed;
use super::frame::{Point, Rect};
use super::scene::{Anchor, Color, Font, Palette, Pen, Scene, Shade, Shape};

/// `page` is the part of the scene's plane that the file shows. `image_url` turns a shade into a URL that holds its picture.
pub fn svg<E>(
    scene: &Scene,
    page: Rect,
    palette: &Palette,
    image_url: &dyn Fn(&Shade) -> Result<String, E>,
) -> Result<String, E> {
    let css = |color| escaped(palette.css(color));
    let stroke = |pen: &Pen, d: String| {
        let dash: Vec<String> = pen.dash.pattern().iter().map(|&length| fixed(length, 1)).collect();
        let dash = if dash.is_empty() { "none".to_owned() } else { dash.join(" ") };
        let (color, width, opacity) = (css(pen.color), fixed(pen.width, 2), fixed(pen.opacity, 2));
        let line = format!(r#"stroke="{color}" stroke-width="{width}" stroke-dasharray="{dash}""#);
        format!(r#"<path d="{d}" fill="none" {line} opacity="{opacity}"/>"#)
    };
    let [left, top, width, height] =
        [page.left, page.top, page.width(), page.height()].map(|size| fixed(size, 0));
    let (font, paper) = (escaped(&palette.font), css(Color::Paper));
    let mut lines = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#),
        format!(r#" viewBox="{left} {top} {width} {height}" font-family="{font}" direction="ltr""#),
        r#" xmlns:xlink="http://www.w3.org/1999/xlink""#.to_owned(),
        r#" stroke-linecap="round" stroke-linejoin="round">"#.to_owned(),
        format!(r#"<rect {} fill="{paper}"/>"#, placed(page)),
    ];
    for (n, shape) in scene.shapes.iter().enumerate() {
        lines.push(match shape {
            Shape::Line(points, pen) => stroke(pen, path(points, "L", "")),
            // A round cap on a line of no length is a disc.
            Shape::Dots(centers, pen) => stroke(pen, path(centers, "M", "h0")),
            Shape::Area(points, color, opacity) => {
                let (d, color, opacity) = (path(points, "L", ""), css(*color), fixed(*opacity, 3));
                format!(r#"<path d="{d}" fill="{color}" opacity="{opacity}"/>"#)
            }
            Shape::Text(at, content, font) => text(*at, content, *font, &css),
            Shape::Shade(shade) => {
                let (place, url) = (placed(shade.rect), escaped(&image_url(shade)?));
                // Drawing programs read SVG 1.1, which has only this form of a link. Browsers read both.
                format!(r#"<image {place} preserveAspectRatio="none" xlink:href="{url}"/>"#)
            }
            Shape::Clip(Some(rect)) => {
                // Pictures that stand in one page share their ids, so an id says which rectangle it is.
                let edges = [rect.left, rect.top, rect.right, rect.bottom].map(|at| fixed(at, 1));
                let id = format!("clip{n}_{}", edges.join("_"));
                let clip = format!(r#"<clipPath id="{id}"><rect {}/></clipPath>"#, placed(*rect));
                format!(r#"{clip}<g clip-path="url(#{id})">"#)
            }
            Shape::Clip(None) => "</g>".to_owned(),
        });
    }
    Ok(lines.join("\n") + "\n</svg>\n")
}

fn text(at: Point, content: &str, font: Font, css: &dyn Fn(Color) -> String) -> String {
    let anchor = match font.anchor {
        Anchor::Start => "start",
        Anchor::Middle => "middle",
        Anchor::End => "end",
    };
    let (at, turn) = (pair(at), if font.is_upright { -90 } else { 0 });
    let (size, weight) = (fixed(font.size, 1), if font.is_bold { 600 } else { 400 });
    let place =
        format!(r#"transform="translate({at}) rotate({turn})" dy="0.35em" text-anchor="{anchor}""#);
    let layer = |paint: String| {
        format!(
            r#"<text {place} font-size="{size}" font-weight="{weight}" {paint}>{}</text>"#,
            escaped(content)
        )
    };
    // SVG 1.1 cannot paint a stroke under its fill, so the halo is a text of its own.
    let halo = format!(
        r#"fill="none" stroke="{}" stroke-width="3" aria-hidden="true""#,
        css(Color::Paper)
    );
    let letters = layer(format!(r#"fill="{}""#, css(font.color)));
    if font.has_halo { layer(halo) + &letters } else { letters }
}

fn placed(rect: Rect) -> String {
    let [x, y, width, height] =
        [rect.left, rect.top, rect.width(), rect.height()].map(|value| fixed(value, 1));
    format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#)
}

fn pair([x, y]: Point) -> String {
    format!("{} {}", fixed(x, 1), fixed(y, 1))
}

fn path(points: &[Point], command: &str, suffix: &str) -> String {
    let part =
        |(n, &point)| format!("{}{}{suffix}", if n == 0 { "M" } else { command }, pair(point));
    points.iter().enumerate().map(part).collect()
}

/// Text that stays text in XML, which also forbids most control characters.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' | '>' | '&' | '"' => format!("&#{};", u32::from(c)),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => " ".to_owned(),
        _ => c.to_string(),
    };
    text.chars().map(escape).collect()
}
