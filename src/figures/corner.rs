//! The corner plot: at one input, each target's marginal and each pair's contours, over the simulated truth.

use ndarray::aview1;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::inputs::fit::Fit;
use super::inputs::view::{Drawing, Knob, View};
use super::parts::contours::DensityGrid;
use super::parts::marks::{self, MODEL, TRUTH};
use super::parts::slices::Profile;
use crate::data::Data;
use crate::figures::plot::axes::{centered_legend, ticks, x_axis_at, y_axis_at, y_margin};
use crate::figures::plot::frame::{Frame, Range, Rect, extent};
use crate::figures::plot::labels::typeset;
use crate::figures::plot::scene::{Anchor, Color, Dash, Font, Pen, Scene, Shape};
use crate::math::statistics::{quantile, sorted};
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::mixture::Mixture;
use crate::mixture::islands::{Island, VALLEY};

pub const TARGETS: std::ops::RangeInclusive<usize> = 2..=6;
/// The shares of the mass inside the two contours, and that which the zoom may leave out at each end.
const REGIONS: [f64; 2] = [0.5, 0.9];
const TAIL: f64 = 0.004;
/// A target's 90% interval, and its median.
const LEVELS: [f64; 3] = [0.05, 0.5, 0.95];
/// A mode is listed if it has this share of the mass, which leaves the network's stray components out.
const LEAST_SHARE: f64 = 0.03;
/// The simulated points that are drawn, which are the nearest.
const DOTS: usize = 400;
/// In a cell narrower than this, two ticks only fit if they read upward.
const NARROW_CELL: f64 = 84.0;
const HIDDEN: Pen = Pen { color: Color::Component(1), opacity: 1.0, width: 1.5, dash: Dash::Solid };

#[derive(Debug, Deserialize, Tsify)]
pub struct CornerRequest {
    regions: String,
    simulated: String,
    hidden: String,
    input: String,
}

#[derive(Debug, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct CornerFacts {
    x: Vec<f64>,
    /// The number of peaks in each marginal.
    peaks: Vec<usize>,
    /// Each target's name, and its quantiles at 0.05, 0.5 and 0.95.
    intervals: Vec<(String, [f64; 3])>,
    /// Whether each of those intervals spans a valley, so that its median says nothing.
    is_split: Vec<bool>,
    /// The joint modes with their shares of the mass, heaviest first, unless medians do as well.
    modes: Vec<(Vec<f64>, f64)>,
    /// The targets that made this input, if it is an observation. The next observation is another.
    hidden: Option<Vec<f64>>,
    next: Option<Vec<f64>>,
    /// How many simulated points are shown, and how far their inputs lie from x as a share of the range.
    simulated: Option<(usize, f64)>,
    /// The number of held-out points, and their shares within the joint 50% and 90% regions.
    coverage: Option<(usize, [f64; 2])>,
}

pub fn draw(
    out: &mut Drawing,
    fit: &Fit,
    view: &View,
    request: &CornerRequest,
) -> Result<Option<CornerFacts>> {
    let c = fit.data.t_ranges.len();
    if !TARGETS.contains(&c) {
        return Err(Error::option(
            "figure",
            "corner",
            phrase::used_with_targets(TARGETS.start(), TARGETS.end()),
        ));
    }
    let mixture = fit.model().map(|model| model.predict(aview1(&view.held))).transpose()?;
    let intervals: Vec<[f64; 3]> = mixture
        .iter()
        .flat_map(|mixture| (0..c).map(|k| mixture.slice(k)))
        .map(|marginal| LEVELS.map(|p| marginal.quantile(p)))
        .collect();
    let is_split: Vec<bool> = (0..c)
        .map(|k| mixture.as_ref().is_some_and(|mixture| spans_valley(mixture, k, intervals[k])))
        .collect();
    let mut islands = mixture.as_ref().map_or(Vec::new(), |mixture| mixture.islands(LEAST_SHARE));
    if islands.len() == 1 && !is_split.contains(&true) {
        islands.clear();
    }
    let near = fit.data.truth.neighbours(&view.held, &view.budget);
    let truth = |k: usize| {
        near.as_ref().map_or(&[][..], |near| &near.targets[k][..near.distances.len().min(DOTS)])
    };
    let observations = fit.held_out().unwrap_or(&fit.data.points);
    let observed = position_in(observations, fit, &view.held);
    let targets_in = |data: &Data| Some(data.t.row(position_in(data, fit, &view.held)?).to_vec());
    let hidden = targets_in(observations).or_else(|| targets_in(&fit.data.points));
    let zoom = |k| {
        zoomed(mixture.as_ref(), k, truth(k), hidden.as_ref().map(|t| t[k]))
            .unwrap_or(fit.data.t_ranges[k])
    };
    let ranges: Vec<Range> = (0..c).map(zoom).collect();

    let key = [
        (&*request.regions, Pen::new(Color::Density, 2.0)),
        (&*request.simulated, TRUTH),
        (&*request.hidden, HIDDEN),
    ];
    let is_shown = [true, near.is_some(), hidden.is_some()];
    let key: Vec<_> =
        key.into_iter().zip(is_shown).filter_map(|(entry, is)| is.then_some(entry)).collect();
    centered_legend(&mut out.scene, [view.width / 2.0, 10.0], &key);
    let left = 19.0 + ranges.iter().map(|&range| y_margin(range, 100.0)).fold(34.0, f64::max);
    let is_narrow = (view.width - left) / (c as f64) < NARROW_CELL;
    let room = view.rect().inset(left, 26.0, 0.0, view.below + if is_narrow { 56.0 } else { 36.0 });
    // Very wide cells would flatten every shape.
    let spare = (room.width() - 1.25 * room.height()).max(0.0) / 2.0;
    let room = room.inset(spare, 0.0, spare, 0.0);

    let clearest = clearest_pair(&islands, &ranges);
    let scene = &mut out.scene;
    for (k, j) in (0..c).flat_map(|k| (0..=k).map(move |j| (k, j))) {
        let mut frame = Frame {
            rect: room.cell(c, c, k * c + j).inset(0.0, 0.0, 8.0, 8.0),
            x: ranges[j],
            y: ranges[k],
        };
        scene.backdrop(frame.rect);
        scene.clip(Some(frame.rect));
        if j == k {
            let marginal = mixture.as_ref().map(|mixture| mixture.slice(k));
            let profile = Profile::new(
                marginal.as_deref(),
                near.as_ref().map_or(Vec::new(), |near| near.curve(k, frame.x)),
                frame.x,
            );
            frame.y = [0.0, 1.1 * profile.peak()];
            let pixels =
                |curve: &[[f64; 2]]| curve.iter().map(|&[t, p]| frame.at(t, p)).collect::<Vec<_>>();
            scene.band(
                pixels(&profile.total),
                pixels(&frame.x.map(|t| [t, 0.0])),
                Color::Density,
                0.12,
            );
            if let Some(marginal) = marginal.as_ref().filter(|_| !is_split[k]) {
                let [low, median, high] = intervals[k];
                let inside =
                    profile.total.iter().copied().filter(|[t, _]| (low..=high).contains(t));
                let top: Vec<_> = [[low, marginal.pdf(low)]]
                    .into_iter()
                    .chain(inside)
                    .chain([[high, marginal.pdf(high)]])
                    .collect();
                scene.band(pixels(&top), pixels(&[[low, 0.0], [high, 0.0]]), Color::Density, 0.22);
                scene.segment(
                    frame.at(median, 0.0),
                    frame.at(median, frame.y[1]),
                    Pen::new(Color::Density, 1.0).dashed(Dash::Dashed),
                );
            }
            scene.line(pixels(&profile.truth), TRUTH);
            scene.line(pixels(&profile.total), Pen::new(Color::Density, 2.0));
        } else {
            pair(scene, &frame, mixture.as_ref(), [j, k], [truth(j), truth(k)]);
        }
        if let Some(t) = &hidden {
            let ([x, y], Rect { left, top, right, bottom }) = (frame.at(t[j], t[k]), frame.rect);
            scene.segment([x, top], [x, bottom], HIDDEN.faded(0.7));
            if j < k {
                scene.segment([left, y], [right, y], HIDDEN.faded(0.7));
                scene.marker([x, y], HIDDEN.color, 7.0);
            }
        }
        scene.clip(None);
        if Some([j, k]) == clearest {
            mark_modes(scene, &frame, &islands, [j, k]);
        }
        axes(scene, &frame, &fit.data.points.t_names, [j, k], is_narrow);
    }
    let side = (c / 2) as f64 / c as f64;
    let corner = room.inset((1.0 - side) * room.width(), 0.0, 8.0, (1.0 - side) * room.height());
    inputs(
        out,
        fit,
        view,
        if view.below > 0.0 { view.split(0.0)[1] } else { corner },
        &request.input,
    );

    let Some(mixture) = mixture else { return Ok(None) };
    // An input that several points share stands for the last of them, so the others are passed over.
    let count = observations.points();
    let is_own =
        |&n: &usize| position_in(observations, fit, &observations.x.row(n).to_vec()) == Some(n);
    let next = (0..count).map(|i| (i + observed.map_or(0, |n| n + 1)) % count).find(is_own);
    Ok(Some(CornerFacts {
        x: view.held.clone(),
        peaks: (0..c).map(|k| mixture.slice(k).peaks()).collect(),
        intervals: fit
            .data
            .points
            .t_names
            .iter()
            .map(|name| typeset(name))
            .zip(intervals)
            .collect(),
        is_split,
        modes: islands.into_iter().map(|island| (island.mode, island.share)).collect(),
        hidden,
        next: next.map(|n| observations.x.row(n).to_vec()),
        simulated: near.as_ref().map(|near| {
            (truth(0).len(), near.distances[..truth(0).len()].last().copied().unwrap_or(0.0))
        }),
        coverage: fit.coverage(),
    }))
}

/// Whether the density of target k has a valley within its 90% interval.
fn spans_valley(mixture: &Mixture, k: usize, [low, _, high]: [f64; 3]) -> bool {
    let marginal = mixture.slice(k);
    let heights: Vec<f64> =
        (0..=64).map(|i| marginal.pdf(low + (high - low) * f64::from(i) / 64.0)).collect();
    let top = |side: &[f64]| side.iter().copied().fold(0.0, f64::max);
    (0..heights.len()).any(|i| heights[i] < VALLEY * top(&heights[..i]).min(top(&heights[i..])))
}

/// The modes are numbered once, in the pair of targets that keeps them furthest apart.
fn clearest_pair(islands: &[Island], ranges: &[Range]) -> Option<[usize; 2]> {
    let least_gap = |targets: &[usize; 2]| {
        let gap = |one: &Island, other: &Island| {
            let [across, up] =
                targets.map(|k| (one.mode[k] - other.mode[k]) / (ranges[k][1] - ranges[k][0]));
            across.hypot(up)
        };
        let gaps = (0..islands.len())
            .flat_map(|i| (0..i).map(move |j| (i, j)))
            .map(|(i, j)| gap(&islands[i], &islands[j]));
        gaps.fold(f64::MAX, f64::min)
    };
    let pairs = (0..ranges.len()).flat_map(|k| (0..k).map(move |j| [j, k]));
    pairs.max_by(|one, other| least_gap(one).total_cmp(&least_gap(other)))
}

/// Each mode's rank, beside it and toward the middle of the cell. Modes that coincide in this view share a label.
fn mark_modes(scene: &mut Scene, frame: &Frame, islands: &[Island], [j, k]: [usize; 2]) {
    let mut labels: Vec<([f64; 2], String)> = Vec::new();
    for (rank, Island { mode, .. }) in (1..).zip(islands) {
        let at = frame.at(mode[j], mode[k]);
        match labels.iter_mut().find(|([x, y], _)| (x - at[0]).hypot(y - at[1]) < 24.0) {
            Some((_, label)) => *label += &format!(", {rank}"),
            None => labels.push((at, rank.to_string())),
        }
    }
    let step = (frame.rect.height() / 10.0).clamp(9.0, 20.0);
    for ([x, y], label) in labels {
        let (side, anchor) =
            if x < frame.rect.center()[0] { (1.0, Anchor::Start) } else { (-1.0, Anchor::End) };
        let y = y + step * (frame.rect.center()[1] - y).signum();
        scene.text([x + step * side, y], &label, Font::LABEL.anchored(anchor));
    }
}

/// The last point that has this input, to the digits that an attribute keeps.
fn position_in(data: &Data, fit: &Fit, x: &[f64]) -> Option<usize> {
    let is_at = |n: usize, k: usize| {
        (data.x[[n, k]] - x[k]).abs() <= 1e-12 * (fit.data.x_ranges[k][1] - fit.data.x_ranges[k][0])
    };
    (0..data.points()).rfind(|&n| (0..x.len()).all(|k| is_at(n, k)))
}

/// The range of target k that holds nearly all of the model's mass and of the truth's, and the hidden value.
fn zoomed(
    mixture: Option<&Mixture>,
    k: usize,
    truth: &[f64],
    hidden: Option<f64>,
) -> Option<Range> {
    let (marginal, truth) = (mixture?.slice(k), sorted(truth.to_vec()));
    let ends = [TAIL, 1.0 - TAIL].into_iter().flat_map(|p| {
        [Some(marginal.quantile(p)), (!truth.is_empty()).then(|| quantile(&truth, p)), hidden]
    });
    Some(extent(&mut ends.flatten(), 0.1))
}

fn pair(
    scene: &mut Scene,
    frame: &Frame,
    mixture: Option<&Mixture>,
    targets: [usize; 2],
    [across, up]: [&[f64]; 2],
) {
    let grid = mixture.map(|mixture| DensityGrid::new(frame, mixture, targets));
    if let Some(grid) = &grid {
        let peak = grid.peak();
        scene
            .shapes
            .push(Shape::Shade(grid.shade(&|density| (120.0 * (density / peak).sqrt()) as u8)));
    }
    let dots: Vec<_> = across.iter().zip(up).map(|(&x, &y)| frame.at(x, y)).collect();
    scene.dots(
        dots,
        Pen::new(Color::Ink, (frame.rect.height() / 100.0).clamp(1.3, 2.2)).faded(0.55),
    );
    let Some(grid) = grid else { return };
    for (level, width) in grid.levels(REGIONS).into_iter().zip([1.5, 0.9]) {
        for [from, to] in grid.contour(level) {
            scene.segment(from, to, Pen::new(Color::Density, width));
        }
    }
}

/// Only the outer cells have axes, which the others in their row and column share.
fn axes(scene: &mut Scene, frame: &Frame, names: &[String], [j, k]: [usize; 2], is_narrow: bool) {
    let rect = frame.rect;
    if k + 1 == names.len() && is_narrow {
        let (marks, font) =
            (inner_ticks(frame.x, rect.width() / 22.0), Font { is_upright: true, ..Font::TICK });
        x_axis_at(
            scene,
            frame,
            &marks.iter().map(|&(value, _)| (value, String::new())).collect::<Vec<_>>(),
            "",
        );
        for (value, label) in marks {
            scene.text(
                [frame.x_pixel(value), rect.bottom + 7.0],
                &label,
                font.anchored(Anchor::End),
            );
        }
        scene.text(
            [rect.center()[0], rect.bottom + 50.0],
            &Font::AXIS.fitted(&typeset(&names[j]), rect.width()),
            Font::AXIS,
        );
    } else if k + 1 == names.len() {
        x_axis_at(scene, frame, &inner_ticks(frame.x, rect.width() / 46.0), &typeset(&names[j]));
    }
    if j == 0 && k > 0 {
        y_axis_at(
            scene,
            frame,
            -1.0,
            &inner_ticks(frame.y, rect.height() / 28.0),
            &typeset(&names[k]),
        );
    }
}

/// About `most` ticks and at least two, which keep away from the ends, where the next cell's begin.
fn inner_ticks(range: Range, most: f64) -> Vec<(f64, String)> {
    let inner = extent(&mut range.into_iter(), -0.1);
    let mut marks = [1.0, 1.5, 2.5]
        .into_iter()
        .map(|more| ticks(inner, more * most.clamp(2.0, 5.0)))
        .find(|marks| marks.len() >= 2)
        .unwrap_or_default();
    if marks.len() as f64 > most.max(2.0) + 0.5 {
        marks.drain(1..marks.len() - 1);
    }
    marks
}

/// The data in the empty corner, with a knob for the first two inputs. A single input is set against the first target.
fn inputs(out: &mut Drawing, fit: &Fit, view: &View, cell: Rect, title: &str) {
    let data = &fit.data.points;
    let (up, y, name) = match view.held.len() {
        1 => (data.t.column(0), fit.data.t_ranges[0], &data.t_names[0]),
        _ => (data.x.column(1), fit.data.x_ranges[1], &data.x_names[1]),
    };
    let rect = cell.inset(
        y_margin(y, cell.height() - 70.0) + 24.0,
        20.0,
        9.0,
        if view.below > 0.0 { 38.0 } else { 50.0 },
    );
    let (scene, frame) = (&mut out.scene, Frame { rect, x: fit.data.x_ranges[0], y });
    scene.text([rect.left, cell.top + 8.0], title, Font::TITLE);
    let dots =
        data.x.column(0).into_iter().zip(up).take(1000).map(|(&x, &y)| frame.at(x, y)).collect();
    scene.dots(dots, Pen::new(Color::Muted, 1.8).faded(0.35));
    marks::axes(scene, &frame, [&typeset(&data.x_names[0]), &typeset(name)]);
    let at = [view.held[0], view.held.get(1).copied().unwrap_or(y[0].midpoint(y[1]))];
    let at = frame.clamped(at);
    if view.held.len() == 1 {
        super::parts::slices::rule(scene, &frame, at[0]);
    }
    scene.ring(frame.at(at[0], at[1]), 9.0, MODEL);
    scene.marker(frame.at(at[0], at[1]), Color::Ink, 7.0);
    out.frame = Some(frame);
    out.knobs.push(Knob { frame, at });
}
