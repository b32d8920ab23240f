//! A [`Scene`] as an SVG file.

use super::frame::Point;
use super::scene::{Anchor, Color, Palette, Pen, Scene, Shade, Shape};

/// `image_url` turns a shade into a URL that holds its picture.
pub fn svg(
    scene: &Scene,
    [width, height]: Point,
    palette: &Palette,
    image_url: &dyn Fn(&Shade) -> String,
) -> String {
    let css = |color| escaped(palette.css(color));
    let stroke = |pen: &Pen, d: String| {
        let dash: Vec<String> = pen.dash.iter().map(f64::to_string).collect();
        let dash = if dash.is_empty() { "none".to_owned() } else { dash.join(" ") };
        format!(
            r#"<path d="{d}" fill="none" stroke="{}" stroke-width="{:.2}" stroke-dasharray="{dash}" opacity="{:.2}"/>"#,
            css(pen.color),
            pen.width,
            pen.opacity
        )
    };
    let mut lines = vec![format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="{}" stroke-linecap="round" stroke-linejoin="round"><rect width="100%" height="100%" fill="{}"/>"#,
        escaped(&palette.font),
        css(Color::Paper)
    )];
    for (id, shape) in scene.shapes.iter().enumerate() {
        lines.push(match shape {
            Shape::Line(points, pen) => stroke(pen, path(points, "L", "")),
            // A round cap on a line of no length is a disc.
            Shape::Dots(centers, pen) => stroke(pen, path(centers, "M", "h0")),
            Shape::Area(points, color, opacity) => {
                format!(r#"<path d="{}" fill="{}" opacity="{opacity:.2}"/>"#, path(points, "L", ""), css(*color))
            }
            Shape::Text([x, y], text, font) => {
                let anchor = match font.anchor {
                    Anchor::Start => "start",
                    Anchor::Middle => "middle",
                    Anchor::End => "end",
                };
                let (turn, weight) = (if font.is_upright { -90 } else { 0 }, if font.is_bold { 600 } else { 400 });
                let halo = if font.has_halo { css(Color::Paper) } else { "none".to_owned() };
                format!(
                    r#"<text transform="translate({x:.1} {y:.1}) rotate({turn})" dy="0.35em" font-size="{}" font-weight="{weight}" text-anchor="{anchor}" fill="{}" stroke="{halo}" stroke-width="3" paint-order="stroke">{}</text>"#,
                    font.size, css(font.color), escaped(text)
                )
            }
            Shape::Shade(shade) => format!(
                r#"<image x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" preserveAspectRatio="none" href="{}"/>"#,
                shade.rect.left, shade.rect.top, shade.rect.width(), shade.rect.height(), escaped(&image_url(shade))
            ),
            Shape::Clip(Some(rect)) => format!(
                r#"<clipPath id="clip{id}"><rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}"/></clipPath><g clip-path="url(#clip{id})">"#,
                rect.left, rect.top, rect.width(), rect.height()
            ),
            Shape::Clip(None) => "</g>".to_owned(),
        });
    }
    lines.join("\n") + "\n</svg>\n"
}

fn path(points: &[Point], command: &str, suffix: &str) -> String {
    let part = |(n, [x, y]): (usize, &Point)| {
        format!("{}{x:.1} {y:.1}{suffix}", if n == 0 { "M" } else { command })
    };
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
