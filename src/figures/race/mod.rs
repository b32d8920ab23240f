//! The race: each method's density on the same axes, one slice through them all, and what each scores and costs.

mod workings;

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

pub use self::workings::Workings;
use crate::figures::inputs::fit::Fit;
use crate::figures::inputs::truth::TruthWords;
use crate::figures::inputs::view::{Drawing, View};
use crate::figures::parts::entrant::{Entrant, Lineup, Standing};
use crate::figures::parts::marks::{self, TRUTH};
use crate::figures::parts::slices::{self, Profile, TAGS};
use crate::figures::parts::sweep::{CELL, shade};
use crate::figures::plot::axes::{legend, number, x_axis};
use crate::figures::plot::frame::{Frame, Point, Rect, steps};
use crate::figures::plot::labels::isolated;
use crate::figures::plot::scene::{Anchor, Color, Font, Pen, Scene, Shape};
use crate::figures::rivals::Method;
use crate::figures::rivals::flow::Flow;
use crate::math::random::{Random, Stream};
use crate::math::statistics::{argmax, evenly_spaced, sorted};
use crate::messages::error::Result;

/// The height of a title, and of each line of numbers.
const LINE: f64 = 18.0;
/// A cell that is lower than this leaves out its costs, so that its two plots stay readable.
const LOW_CELL: f64 = 250.0;
/// The height of a slice with its axis, at least.
const LOWEST_STRIP: f64 = 64.0;
/// The width of a name that fits beside a small axis.
const SHORT_NAME: f64 = 20.0;
/// The flow's samples that are seen travelling, and the knots of its slice.
const TRAVELLERS: usize = 40;
const KNOTS: usize = 96;
/// The points in each panel. More would hide the shading.
const DOTS: usize = 400;

#[derive(Debug, Deserialize, Tsify)]
pub struct RaceWords {
    loss: String,
    weights: String,
    training: String,
    passes: String,
    noise: String,
}

#[derive(Debug, Deserialize, Tsify)]
pub struct RaceRequest {
    lineup: Lineup,
    labels: RaceWords,
    truth: TruthWords,
    /// How far the flow's samples have got, from 0 to 1.
    travelled: f64,
    /// Each journey has its own, and so new noise.
    seed: u32,
}

#[derive(Debug, Serialize, Tsify)]
pub struct RaceFacts {
    x: f64,
    /// There are none if no point is held out.
    standings: Vec<Standing>,
    /// The number of those points.
    scored: usize,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    request: &RaceRequest,
    workings: &mut Workings,
) -> Result<Option<RaceFacts>> {
    fit.data.check_shape("race", 1, 1)?;
    let Lineup { methods, .. } = &request.lineup;
    let rooms = rooms(heading(&mut out.scene, fit, view), methods.len());
    let planes: Vec<Frame> =
        rooms.iter().map(|room| marks::plane(fit, view, room[0], false)).collect();
    let first = planes[0];
    let x = slices::positions(view, first.x).first().copied().unwrap_or(first.x[0]);
    let entrants: Vec<_> =
        methods.iter().map(|(method, _)| request.lineup.entrant(fit, *method)).collect();
    let profile = |entrant: &Option<Entrant>| {
        let slice = entrant.map(|entrant| entrant.slices(&[x], KNOTS).remove(0));
        Profile::new(slice.as_deref(), fit.data.truth.curve(view, x, first.y), first.y)
    };
    let mut profiles: Vec<Profile> = entrants.iter().map(profile).collect();
    // One scale for all, which one method's needle does not set.
    let drawn = profiles.iter().filter(|profile| !profile.total.is_empty());
    let peaks = sorted(drawn.map(Profile::peak).collect());
    let top =
        1.35 * peaks.get(peaks.len().saturating_sub(1) / 2).copied().unwrap_or(profiles[0].peak());
    profiles.iter_mut().for_each(|profile| profile.cap(1.1 * top));
    workings.advance(fit, &request.lineup, first.x, &view.budget)?;
    let losses: Vec<_> = (0..methods.len()).map(|i| entrants[i].and(workings.loss(i))).collect();
    let best = argmax(
        &losses.iter().map(|loss| loss.map_or(f64::MIN, |loss| -loss)).collect::<Vec<f64>>(),
    );

    let (scene, mut standings) = (&mut out.scene, Vec::new());
    for (i, (method, name)) in methods.iter().enumerate() {
        let (frame, [_, strip, table]) = (planes[i], rooms[i]);
        let across = |room: Rect| Rect { left: frame.rect.left, right: frame.rect.right, ..room };
        let title = Font { size: 13.0, ..Font::TITLE };
        let lift = if frame.rect.top == first.rect.top { TAGS } else { 4.0 };
        scene.text([frame.rect.left, frame.rect.top - lift - LINE / 2.0], name, title);
        marks::axes(scene, &frame, ["", ""]);
        scene.clip(Some(frame.rect));
        if let Some(entrant) = entrants[i] {
            let is_flow = *method == Method::Flow;
            let xs = steps(frame.x, ((frame.rect.width() / CELL) as usize).clamp(24, 200));
            let own = if is_flow { Vec::new() } else { entrant.slices(&xs, 0) };
            let columns: Vec<_> = if is_flow { workings.flow_slices() } else { &own }
                .iter()
                .map(Box::as_ref)
                .collect();
            scene.shapes.extend(
                (!columns.is_empty()).then(|| Shape::Shade(shade(&frame, &columns, &|t| t))),
            );
        }
        let dots = evenly_spaced(fit.data.points.points(), DOTS).into_iter();
        let dots = dots.map(|n| frame.at(fit.data.points.x[[n, 0]], fit.data.points.t[[n, 0]]));
        // The fewer the points, the more ink each can have without hiding the shading.
        let sparse = (DOTS as f64 / dots.len().max(1) as f64).sqrt().min(3.0);
        let opacity = sparse * if entrants[i].is_some() { 0.16 } else { 0.3 };
        scene.dots(dots.collect(), Pen::new(Color::Ink, 1.6 * sparse.sqrt()).faded(opacity));
        scene.clip(None);
        slices::rule(scene, &frame, x);

        let rect = across(strip).inset(0.0, 6.0, 0.0, 23.0);
        let strip = Frame { rect, x: frame.y, y: [0.0, top.max(1.0 / (frame.y[1] - frame.y[0]))] };
        slice(scene, &strip, &profiles[i], *method, marks::names(fit, view)[1]);
        if i == 0 && !profiles[i].truth.is_empty() {
            legend(
                scene,
                [rect.right, rect.top + 4.0],
                &[(request.truth.name(&fit.data.truth), TRUTH)],
            );
        }
        if let Some(doubt) = fit.data.truth.doubt(view, x).filter(|_| i == 0) {
            let font = Font { has_halo: true, ..Font::TICK.anchored(Anchor::End) };
            scene.text([rect.right, rect.top + 4.0], request.truth.reason(doubt), font);
        }
        let Some(entrant) = entrants[i] else { continue };
        if let Entrant::Flow(flow) = entrant {
            journey(scene, &strip, flow, x, request);
        }
        let (words, operations) = (&request.labels, entrant.operations(fit.data.all.points()));
        let rows = [
            (&words.loss, losses[i].map_or("–".to_owned(), |loss| number(loss, 0.01))),
            (&words.weights, entrant.weights().to_string()),
            (&words.training, flops(operations)),
            (&words.passes, entrant.passes().to_string()),
        ];
        let rows = &rows[..((table.height() / LINE).round() as usize).min(rows.len())];
        numbers(scene, across(table), rows, i == best && losses[i].is_some() && !fit.is_training());
        standings.extend(losses[i].map(|value| Standing {
            method: *method,
            value,
            passes: entrant.passes(),
        }));
    }
    slices::tags(out, &first, &[x], marks::names(fit, view)[0], 0);
    out.frame = Some(first);
    let scored = fit.data.fresh.as_ref().map_or(0, |fresh| fresh.points());
    Ok(fit.model().map(|_| RaceFacts { x, standings, scored }))
}

/// Names that are too long for the small axes stand once, above them all. Gives the room that is left.
fn heading(scene: &mut Scene, fit: &Fit, view: &View) -> Rect {
    let names = marks::names(fit, view);
    if names.iter().all(|name| Font::AXIS.width(name) <= SHORT_NAME) {
        return view.rect();
    }
    let [x, t] = names.map(|name| isolated(&Font::AXIS.fitted(name, view.width / 2.0 - 20.0)));
    scene.text([view.width / 2.0, LINE / 2.0], &format!("p({t} | {x})"), Font::AXIS);
    view.rect().inset(0.0, LINE + 4.0, 0.0, 0.0)
}

fn flops(operations: f64) -> String {
    let (value, unit) =
        if operations < 1e8 { (operations / 1e6, 'M') } else { (operations / 1e9, 'G') };
    format!("{} {unit}FLOP", number(value, (value / 10.0).clamp(1e-2, 1.0)))
}

/// For each method the room of its plane, of its slice and of its numbers, in a grid whose cells are nearest to upright.
fn rooms(room: Rect, count: usize) -> Vec<[Rect; 3]> {
    let all = room.inset(0.0, TAGS - 4.0, 0.0, 0.0);
    let cell = |rows: usize, i| all.cell(count.div_ceil(rows), rows, i);
    let fitness = |rows| -(cell(rows, 0).width() / cell(rows, 0).height() / 0.55).ln().abs();
    let rows = 1 + argmax(&(1..=count).map(fitness).collect::<Vec<f64>>());
    let room = |i| {
        let cell = cell(rows, i).inset(0.0, LINE + 4.0, 0.0, 8.0);
        let table = cell.bottom - if cell.height() < LOW_CELL { LINE } else { 4.0 * LINE };
        let strip = table - (0.38 * (table - cell.top)).max(LOWEST_STRIP);
        [
            Rect { bottom: strip, ..cell },
            Rect { top: strip, bottom: table, ..cell },
            Rect { top: table, ..cell },
        ]
    };
    (0..count).map(room).collect()
}

fn slice(scene: &mut Scene, strip: &Frame, profile: &Profile, method: Method, t_name: &str) {
    x_axis(scene, strip, "");
    if Font::AXIS.width(t_name) <= SHORT_NAME {
        scene.text([strip.rect.left - 14.0, strip.rect.bottom], t_name, Font::AXIS);
    }
    scene.clip(Some(strip.rect.inset(0.0, 0.0, 0.0, -1.0)));
    profile.draw(scene, &|t, p| strip.at(t, p));
    if method != Method::Mixture {
        let curve = profile.total.iter().map(|&[t, p]| strip.at(t, p)).collect();
        scene.band(curve, strip.x.map(|t| strip.at(t, 0.0)).to_vec(), Color::Density, 0.3);
    }
    scene.clip(None);
}

/// Samples on their way from the noise, at the top, to the axis of t.
fn journey(scene: &mut Scene, strip: &Frame, flow: Flow, x: f64, request: &RaceRequest) {
    let (mut random, color) =
        (Random::new(request.seed.into(), Stream::Samples), Method::Flow.color());
    let noise = (0..TRAVELLERS).map(|_| random.normal()).collect();
    let path = flow.path(&Array2::from_elem((TRAVELLERS, 1), x), noise);
    let (rect, reached) = (
        strip.rect.inset(0.0, 3.0, 0.0, 0.0),
        request.travelled.clamp(0.0, 1.0) * flow.steps as f64,
    );
    let at = |n: usize, step: f64| -> Point {
        let (before, after) = (path[step as usize][n], path[step.ceil() as usize][n]);
        [
            strip.x_pixel(before + step.fract() * (after - before)),
            rect.top + rect.height() * step / flow.steps as f64,
        ]
    };
    scene.clip(Some(strip.rect.inset(0.0, 0.0, 0.0, -3.0)));
    for n in 0..TRAVELLERS {
        let steps = (0..=reached as usize).map(|step| step as f64).chain([reached]);
        scene.line(steps.map(|step| at(n, step)).collect(), Pen::new(color, 0.8).faded(0.3));
    }
    scene.dots((0..TRAVELLERS).map(|n| at(n, reached)).collect(), Pen::new(color, 4.0).faded(0.85));
    scene.clip(None);
    let font = Font { has_halo: true, ..Font::TICK.colored(color).anchored(Anchor::Start) };
    scene.text([rect.left - 24.0, rect.top + 1.0], &request.labels.noise, font);
}

fn numbers(scene: &mut Scene, table: Rect, rows: &[(&String, String)], is_best: bool) {
    for (i, (name, value)) in rows.iter().enumerate() {
        let (row, is_bold) = (table.cell(1, rows.len(), i), is_best && i == 0);
        let font = Font { size: 12.0, is_bold, ..Font::AXIS.anchored(Anchor::End) };
        if is_bold {
            scene.rect(row.inset(-4.0, 0.0, -4.0, 0.0), Color::Density, 0.16);
        }
        scene.text([row.left, row.center()[1]], name, Font::TICK.anchored(Anchor::Start));
        scene.text([row.right, row.center()[1]], value, font);
    }
}
