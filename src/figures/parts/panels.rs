//! The small plots beside the main one: their titles, and a slice on its own axes.

use super::marks::{self, MODEL, TRUTH};
use super::slices::Profile;
use crate::figures::plot::axes::{legend, legend_width, position, y_margin};
use crate::figures::plot::frame::{Frame, Range, Rect};
use crate::figures::plot::labels::isolated;
use crate::figures::plot::scene::{Anchor, Color, Font, Pen, Scene};

/// Writes a panel's title and key, and gives the frame below them. The key goes on the title's line
/// if there is room.
pub fn titled(
    scene: &mut Scene,
    cell: Rect,
    title: &str,
    key: &[(&str, Pen)],
    x: Range,
    y: Range,
) -> Frame {
    let y = scene.pins.range(title, y);
    let left = y_margin(y, cell.height() - 50.0).max(36.0);
    let title = Font::TITLE.fitted(title, cell.width() - 12.0);
    let start = left.min(cell.width() - Font::TITLE.width(&title) - 4.0);
    scene.text([cell.left + start, cell.top + 12.0], &title, Font::TITLE);
    let is_beside = start + Font::TITLE.width(&title) + legend_width(key) < cell.width() - 10.0;
    let drop = if is_beside || key.is_empty() { 0.0 } else { 15.0 };
    legend(scene, [cell.right - 6.0, cell.top + 12.0 + drop], key);
    Frame { rect: cell.inset(left, 25.0 + drop, 9.0, 23.0), x, y }
}

pub fn slice_title([x_name, t_name]: [&str; 2], x: f64, range: Range, room: f64) -> String {
    let x = position(x, range);
    let full = format!("p({} | {} = {x})", isolated(t_name), isolated(x_name));
    let name = isolated(&Font::TITLE.fitted(x_name, room - 50.0 - Font::TITLE.width(&x)));
    if Font::TITLE.width(&full) < room - 40.0 { full } else { format!("{name} = {x}") }
}

/// p(t | x) at one x. `answer` is what least squares says there, with its name, and `truth` names the
/// true density in a key.
pub fn slice(
    scene: &mut Scene,
    cell: Rect,
    title: &str,
    profile: &Profile,
    range: Range,
    answer: Option<(f64, &str)>,
    truth: Option<&str>,
) -> Frame {
    let key = truth.filter(|_| !profile.truth.is_empty()).map(|name| (name, TRUTH));
    let top =
        if profile.peak() > 1e-200 { 1.08 * profile.peak() } else { 1.0 / (range[1] - range[0]) };
    let frame = titled(
        scene,
        cell,
        title,
        key.as_slice(),
        range,
        [0.0, if answer.is_some() { 1.2 * top } else { top }],
    );
    marks::axes(scene, &frame, ["", ""]);
    profile.draw(scene, &|t, p| frame.at(t, p));
    if let Some((t, name)) = answer.filter(|(t, _)| (range[0]..=range[1]).contains(t)) {
        let [x, top] = frame.at(t, frame.y[1]);
        scene.segment([x, top + 16.0], frame.at(t, 0.0), MODEL);
        scene.marker(frame.at(t, 0.0), Color::Ink, 9.0);
        let half = Font::TICK.width(name) / 2.0 + 3.0;
        scene.text(
            [x.max(frame.rect.left + half).min(frame.rect.right - half), top + 7.0],
            name,
            Font::TICK.colored(Color::Ink),
        );
    }
    frame
}

/// A bar for each row: its name, its colour, its share from 0 to 1, and that in words.
pub fn bars(scene: &mut Scene, cell: Rect, title: &str, rows: &[(String, Color, f64, String)]) {
    let left = rows.iter().map(|row| Font::LABEL.width(&row.0) + 14.0).fold(36.0, f64::max);
    scene.text(
        [cell.left + left.min(cell.width() - Font::TITLE.width(title)), cell.top + 12.0],
        title,
        Font::TITLE,
    );
    let right = Font::AXIS.width("100%") + 11.0;
    let room =
        cell.inset(left, 26.0, right, (cell.height() - 26.0 - 32.0 * rows.len() as f64).max(8.0));
    for (i, (name, color, share, value)) in rows.iter().enumerate() {
        let row = room.cell(1, rows.len(), i);
        let (track, y) =
            (Rect::around(row.center(), row.width(), 0.5 * row.height()), row.center()[1]);
        scene.rect(track, Color::Grid, 0.35);
        scene.rect(Rect { right: track.left + share * track.width(), ..track }, *color, 0.85);
        scene.text([row.left - 7.0, y], name, Font::LABEL.colored(*color).anchored(Anchor::End));
        scene.text([row.right + 7.0, y], value, Font::AXIS.anchored(Anchor::Start));
    }
}
