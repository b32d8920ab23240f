//! The small plots beside the main one: a slice on its own axes, and the loss.

use super::marks::{self, MODEL, TRUTH};
use super::slices::{self, Profile};
use super::subject::Subject;
use super::view::{Drawing, View};
use crate::model::options::Loss;
use crate::plot::axes::{legend, legend_width, number, x_axis_at, y_axis, y_margin};
use crate::plot::frame::{Frame, Range, Rect, extent};
use crate::plot::scene::{Anchor, Color, DASHED, Font, Pen, Scene};
use crate::train::monitor::Checkpoint;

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
    let left = y_margin(y, cell.height() - 50.0).max(36.0);
    let title = Font::TITLE.fitted(title, cell.width() - 12.0);
    let start = left.min(cell.width() - Font::TITLE.width(&title) - 4.0);
    scene.text([cell.left + start, cell.top + 12.0], &title, Font::TITLE);
    let is_beside = start + Font::TITLE.width(&title) + legend_width(key) < cell.width() - 4.0;
    let drop = if is_beside || key.is_empty() { 0.0 } else { 15.0 };
    legend(scene, [cell.right - 6.0, cell.top + 12.0 + drop], key);
    Frame { rect: cell.inset(left, 25.0 + drop, 9.0, 23.0), x, y }
}

pub fn slice_title([x_name, t_name]: [&str; 2], x: f64, range: Range, room: f64) -> String {
    let x = slices::position(x, range);
    let full = format!("p({t_name} | {x_name} = {x})");
    let name = Font::TITLE.fitted(x_name, room - 50.0 - Font::TITLE.width(&x));
    if Font::TITLE.width(&full) < room - 40.0 { full } else { format!("{name} = {x}") }
}

/// p(t | x) at one x. `answer` is what least squares says there.
#[allow(clippy::too_many_arguments, reason = "each is a separate part of the picture")]
pub fn slice(
    scene: &mut Scene,
    cell: Rect,
    view: &View,
    title: &str,
    profile: &Profile,
    range: Range,
    answer: Option<f64>,
    has_key: bool,
) -> Frame {
    let key = [(view.word("truth"), TRUTH)];
    let key = if has_key && !profile.truth.is_empty() { &key[..] } else { &[] };
    let top =
        if profile.peak() > 1e-200 { 1.08 * profile.peak() } else { 1.0 / (range[1] - range[0]) };
    let frame = titled(
        scene,
        cell,
        title,
        key,
        range,
        [0.0, if answer.is_some() { 1.2 * top } else { top }],
    );
    marks::axes(scene, &frame, ["", ""]);
    profile.draw(scene, &|t, p| frame.at(t, p));
    if let Some(t) = answer.filter(|t| (range[0]..=range[1]).contains(t)) {
        let ([x, top], name) = (frame.at(t, frame.y[1]), view.word("leastSquares"));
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

/// The training and the held-out loss against the step, which is on a log scale.
pub fn loss(out: &mut Drawing, cell: Rect, subject: &Subject, view: &View) {
    let run = subject.runs().first();
    let history = run.map_or(&[][..], |run| &run.history);
    let is_likelihood = run.is_some_and(|run| run.model.options.loss == Loss::Likelihood);
    let best = is_likelihood.then(|| subject.best_loss()).flatten();
    let first = history.first().map(|start| start.loss);
    let lows = history.iter().flat_map(|at| [Some(at.loss), at.held_out_loss]).flatten();
    let low = lows.clone().chain(best).fold(f64::MAX, f64::min);
    // A loss that soars leaves the plot, so that the rest stays readable.
    let ceiling = first.map_or(f64::MAX, |first| first + (first - low).max(0.5));
    let mut y = extent(&mut lows.chain(best).map(|loss| loss.min(ceiling)), 0.05);
    if best.is_some() {
        y[0] -= (y[1] - y[0]) * 14.0 / (cell.height() - 62.0).max(30.0);
    }
    let decades = (run.map_or(1000, |run| run.total_steps).max(10) as f64).log10();

    let (training, held_out) =
        (Pen::new(Color::Muted, 1.2).faded(0.6), Pen::new(Color::Density, 2.0));
    let key = [(view.word("training"), training), (view.word("heldOut"), held_out)];
    let has_held_out = history.first().is_none_or(|start| start.held_out_loss.is_some());
    let scene = &mut out.scene;
    let frame = titled(
        scene,
        cell,
        view.word("loss"),
        &key[..1 + usize::from(has_held_out)],
        [0.0, decades],
        y,
    );
    let stride = (decades * 30.0 / frame.rect.width()).ceil() as usize;
    let tick = |power: u32| {
        let label = match power {
            0 => view.word("firstStep").to_owned(),
            1..3 => 10_u32.pow(power).to_string(),
            3..6 => format!("{}k", 10_u32.pow(power - 3)),
            _ => format!("1e{power}"),
        };
        (f64::from(power), label)
    };
    x_axis_at(
        scene,
        &frame,
        &(0..=decades as u32).step_by(stride.max(1)).map(tick).collect::<Vec<_>>(),
        "",
    );
    y_axis(scene, &frame, -1.0, "");
    let curve = |loss: &dyn Fn(&Checkpoint) -> Option<f64>| {
        history
            .iter()
            .filter_map(|at| Some(frame.at((at.step.max(1) as f64).log10(), loss(at)?)))
            .collect()
    };
    scene.clip(Some(frame.rect));
    scene.line(curve(&|at| Some(at.loss)), training);
    scene.line(curve(&|at| at.held_out_loss), held_out);
    scene.clip(None);
    if let Some(best) = best {
        let ([left, y], [right, _]) = (frame.at(0.0, best), frame.at(decades, best));
        scene.segment([left, y], [right, y], Pen::new(Color::Muted, 1.0).dashed(DASHED));
        let text = format!("{} {}", view.word("best"), number(best, 0.01));
        scene.text(
            [left + 4.0, y + 9.0],
            &text,
            Font { size: 10.5, has_halo: true, ..Font::TICK.anchored(Anchor::Start) },
        );
    }
}
