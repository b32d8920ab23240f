//! The pen: a pad with a line of writing, and under it the network going on in the same hand.

mod writer;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::writer::Page;
use self::writer::{Bounds, Manner, next_move};
use crate::data::handwriting::{INPUTS, Mark, sample};
use crate::figures::inputs::fit::Fit;
use crate::figures::inputs::view::{Drawing, View};
use crate::figures::parts::marks::moves;
use crate::figures::parts::panels::bars;
use crate::figures::plot::frame::{Frame, Point, Rect};
use crate::figures::plot::scene::{Anchor, Color, Font, Pen, Scene};
use crate::math::random::{Random, Stream};
use crate::messages::error::Result;
use crate::messages::words::percent;
use crate::mixture::Mixture;

/// The lines in view. Older ones scroll away.
const LINES: usize = 3;
/// The colours of the moves that go on, and of those that lift the pen.
const CHOICES: [Color; 2] = [Color::Density, Color::Muted];
/// The close-up is at least this many steps wide, and shows this many moves that might come next.
const LENS: f64 = 2.4;
const SAMPLED_MOVES: usize = 40;
/// The close-up stops at this many places on each line. If it kept up with the pen, it would only flicker.
const STOPS: f64 = 5.0;

#[derive(Debug, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct PenWords {
    pad: String,
    /// What the pad is called where nobody can write on it.
    printed_pad: String,
    page: String,
    next_move: String,
    go_on: String,
    lift: String,
    too_little_ink: String,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct PenRequest {
    labels: PenWords,
    /// With none, the pad has the sample.
    strokes: Vec<Vec<[f64; 2]>>,
    temperature: f64,
    /// How many lines have been written since the run began.
    written: f64,
}

#[derive(Debug, Serialize, Tsify)]
pub struct PenFacts {
    /// The marks and the strokes in view, and the chance that the next move lifts the pen.
    marks: usize,
    strokes: usize,
    lift: f64,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    request: &PenRequest,
    page: &mut Page,
) -> Result<Option<PenFacts>> {
    let words = &request.labels;
    let pad =
        Rect::new(0.0, 22.0, view.width, 22.0 + (0.3 * (view.height - view.below)).max(130.0));
    let reach = pad.height() / pad.width();
    // What was written on a pad of another shape is shown smaller, and whole.
    let beyond = |&[x, y]: &Point| (x - 1.0).abs().max(y.abs() / reach);
    let zoom = request.strokes.iter().flatten().map(beyond).fold(1.0, f64::max);
    let frame = Frame { rect: pad, x: [1.0 - zoom, 1.0 + zoom], y: [-zoom * reach, zoom * reach] };
    let [room, side] = view.split((200.0 / view.width).max(0.24));
    let (room, side) = (
        Rect { top: pad.bottom + 34.0, ..room },
        Rect { top: side.top.max(pad.bottom + 10.0), ..side },
    );
    out.frame = Some(frame);
    let scene = &mut out.scene;
    let title = if view.is_paper { &words.printed_pad } else { &words.pad };
    scene.text([0.0, 10.0], &Font::TITLE.fitted(title, view.width), Font::TITLE);
    scene.text([0.0, room.top - 12.0], &words.page, Font::TITLE);
    scene.rect(pad, Color::Grid, 0.2);
    scene.clip(Some(pad));
    for stroke in if request.strokes.is_empty() { sample() } else { request.strokes.clone() } {
        ink(
            scene,
            stroke.iter().map(|&[x, y]| frame.at(x, y)).collect(),
            Pen::new(Color::Ink, 1.8),
        );
    }
    scene.clip(None);
    if fit.data.all.points() == 0 {
        scene.text(room.center(), &words.too_little_ink, Font { size: 13.0, ..Font::TICK });
        return Ok(None);
    }
    fit.data.check_shape("pen", INPUTS, 3)?;
    let Some(model) = fit.model() else { return Ok(None) };

    let bounds = Bounds::of(&fit.data.all);
    let [low, high] = bounds.heights;
    let scale = (0.85 * room.height() / LINES as f64 / (high - low)).min(6.0);
    let width = (room.width() - 20.0) / scale;
    let last = request.written as usize;
    let first = (last + 1).saturating_sub(LINES);
    let manner = Manner { options: model.options.clone(), temperature: request.temperature, width };
    page.turn_to(first..=last, request.written, manner);

    let mut facts = PenFacts { marks: 0, strokes: 0, lift: 0.0 };
    for (number, writer) in &mut page.lines {
        writer.write(
            model,
            &bounds,
            request.temperature,
            width,
            (request.written - *number as f64).min(1.0),
        )?;
        let middle = room.cell(1, LINES, *number - first).center()[1];
        let place = |[x, y]: Point| {
            [room.left + 6.0 + scale * x, middle - scale * (y - low.midpoint(high))]
        };
        facts.marks += writer.marks.len();
        facts.strokes += trace(scene, &writer.marks, &place, Pen::new(Color::Density, 1.7));
        if *number == last {
            let stop = (STOPS * request.written.fract() + 1e-9).floor() / STOPS;
            let marks = writer.until(stop * width);
            let mixture = next_move(model, marks)?;
            scene.clip(Some(room));
            choices(scene, &mixture, marks[marks.len() - 1].at, &place);
            scene.clip(None);
            facts.lift = close_up(scene, side, marks, &mixture, words);
        }
    }
    Ok(Some(facts))
}

fn ink(scene: &mut Scene, stroke: Vec<Point>, pen: Pen) {
    match stroke.len() {
        1 => scene.dots(stroke, Pen { width: 1.5 * pen.width, ..pen }),
        _ => scene.line(stroke, pen),
    }
}

/// Draws the marks, and gives the number of strokes.
fn trace(scene: &mut Scene, marks: &[Mark], place: &dyn Fn(Point) -> Point, pen: Pen) -> usize {
    let strokes = marks.chunk_by(|_, next| !next.is_lifted);
    strokes
        .clone()
        .for_each(|stroke| ink(scene, stroke.iter().map(|mark| place(mark.at)).collect(), pen));
    strokes.count()
}

/// Where each component would take the pen.
fn choices(scene: &mut Scene, mixture: &Mixture, tip: Point, place: &dyn Fn(Point) -> Point) {
    moves(scene, mixture, tip, place, &|gaussian| CHOICES[usize::from(gaussian.mean[2] > 0.5)]);
    scene.marker(place(tip), Color::Ink, 5.0);
}

/// The last of the marks, magnified, with the chances of going on and of lifting. Gives the second.
fn close_up(
    scene: &mut Scene,
    cell: Rect,
    marks: &[Mark],
    mixture: &Mixture,
    words: &PenWords,
) -> f64 {
    let (lens, rest) = match cell.width() > 1.5 * cell.height() {
        true => (cell.cell(2, 1, 0).inset(0.0, 24.0, 10.0, 0.0), cell.cell(2, 1, 1)),
        false => (cell.inset(0.0, 24.0, 0.0, 62.0), Rect { top: cell.bottom - 80.0, ..cell }),
    };
    scene.text([lens.left, cell.top + 12.0], &words.next_move, Font::TITLE.anchored(Anchor::Start));
    scene.backdrop(lens);
    // The lens is centred halfway along the mean move, and is wide enough for that.
    let ([x, y], tip, mean) = (lens.center(), marks[marks.len() - 1].at, mixture.mean());
    let scale = lens.width().min(lens.height()) / (1.6 * mean[0].hypot(mean[1])).max(LENS);
    let place = |at: Point| {
        [x + scale * (at[0] - tip[0] - mean[0] / 2.0), y - scale * (at[1] - tip[1] - mean[1] / 2.0)]
    };
    scene.clip(Some(lens));
    trace(
        scene,
        &marks[marks.len().saturating_sub(30)..],
        &place,
        Pen::new(Color::Density, 3.0).faded(0.6),
    );
    for t in mixture.draw(SAMPLED_MOVES, 1.0, &mut Random::new(0, Stream::Samples)).outer_iter() {
        let (end, color) =
            (place([tip[0] + t[0], tip[1] + t[1]]), CHOICES[usize::from(t[2] > 0.5)]);
        scene.segment(place(tip), end, Pen::new(color, 0.8).faded(0.18));
        scene.dots(vec![end], Pen::new(color, 3.0).faded(0.7));
    }
    choices(scene, mixture, tip, &place);
    scene.clip(None);
    let lift = (1.0 - mixture.marginal(2).cdf(0.5)).clamp(0.0, 1.0);
    let row = |name: &str, color, chance: f64| {
        (name.to_owned(), color, chance, format!("{}%", percent(chance)))
    };
    bars(
        scene,
        rest,
        "",
        &[row(&words.go_on, CHOICES[0], 1.0 - lift), row(&words.lift, CHOICES[1], lift)],
    );
    lift
}
