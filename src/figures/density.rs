//! The main figure: the data, p(t | x), the mixing coefficients and the slices, with panels beside.

use super::marks::{self, ALPHA, MODEL, broken_line};
use super::slices::{self, Profile, TAGS};
use super::subject::Subject;
use super::sweep::{Sweep, peaks};
use super::view::{Drawing, View};
use super::{calibration, panels};
use crate::data::truth::Truth;
use crate::error::Result;
use crate::math::random::{Random, Stream};
use crate::math::statistics::spread;
use crate::math::within::Within;
use crate::mixture::Marginal;
use crate::model::options::Loss;
use crate::plot::axes::{x_axis_at, y_axis};
use crate::plot::frame::{Frame, Point, Rect};
use crate::plot::labels::Labels;
use crate::plot::scene::{Color, DASHED, Font, Pen, Scene, Shape};

pub fn draw(out: &mut Drawing, subject: &Subject, view: &View) -> Result<()> {
    let xs = slices::positions(view, subject.x_ranges[view.plot_x]);
    let panel_count = usize::from(view.has_panel("slices")) * xs.len()
        + usize::from(view.has_panel("loss"))
        + usize::from(view.has_panel("calibration"));
    let [room, side] =
        if panel_count > 0 { view.split((250.0 / view.width).max(0.29)) } else { [view.rect(); 2] };
    let (frame, alpha_frame) = frames(subject, view, room);
    let names = marks::names(subject, view);

    // Least squares gives one answer and no density, so its slices show only the truth around it.
    let is_mixture = subject.model().is_some_and(|model| model.options.loss == Loss::Likelihood);
    let sweep = subject.model().map(|model| Sweep::across(model, view, &frame)).transpose()?;
    let cuts = subject.model().map(|model| Sweep::at(model, view, xs.clone())).transpose()?;
    let cut = |i: usize| cuts.as_ref().map(|cuts| &cuts.marginals[i]);
    let profile = |i: usize, has_truth: bool| {
        let truth = subject.truth.filter(|_| has_truth).map(|truth| truth.slice(xs[i]));
        Profile::new(cut(i).filter(|_| is_mixture), truth, frame.y)
    };

    let scene = &mut out.scene;
    let mut labels = Labels::new(frame.rect);
    scene.clip(Some(frame.rect));
    if let Some(sweep) = sweep.as_ref().filter(|_| view.shows("density")) {
        scene.shapes.push(Shape::Shade(sweep.shade(&frame)));
    }
    let quantile_curve = sweep
        .as_ref()
        .filter(|_| view.shows("quantiles"))
        .map(|sweep| quantiles(scene, &frame, sweep, !view.shows("density")));
    if view.shows("points") {
        let opacity = if subject.points.points() > 200 { 0.42 } else { 0.7 };
        labels.avoid_dots(&marks::points(scene, &frame, subject, view, opacity));
    }
    let mut named = answers(scene, &frame, subject, view, sweep.as_ref())?;
    named.extend(quantile_curve.into_iter().flatten());
    let shown = |layer| sweep.as_ref().filter(|_| is_mixture && view.shows(layer));
    let means = shown("means").map(|sweep| (sweep, marks::means(scene, &frame, sweep, 2.2)));
    scene.clip(None);

    let mixing =
        shown("mixing").map(|sweep| (sweep, marks::mixing(scene, &alpha_frame, sweep, view.band)));
    let mut band_labels = Labels::new(alpha_frame.rect);
    let whole = Frame { rect: Rect { top: alpha_frame.rect.top, ..frame.rect }, ..frame };
    for (i, &x) in xs.iter().enumerate().filter(|_| view.shows("slices")) {
        slices::rule(scene, &whole, x);
        let reach = (0.1 * frame.rect.width()).within(30.0, 70.0);
        labels.reserve(profile(i, view.shows("truth")).draw_at(scene, &frame, x, reach));
        let line = Rect::around([frame.x_pixel(x), 0.0], 12.0, 2.0 * view.height);
        labels.reserve(line);
        band_labels.reserve(line);
        let Some(cut) = cut(i) else { continue };
        for (k, bell) in
            cut.bells.iter().enumerate().filter(|(_, bell)| mixing.is_some() && bell.alpha >= 0.005)
        {
            scene.marker(alpha_frame.at(x, bell.alpha), Color::Component(k), 7.0);
        }
        if !is_mixture && frame.rect.contains(frame.at(x, cut.mean())) {
            scene.marker(frame.at(x, cut.mean()), Color::Ink, 9.0);
        }
    }

    named.iter().for_each(|(_, curve)| labels.avoid(curve));
    means.iter().flat_map(|(_, curves)| curves).for_each(|curve| labels.avoid(curve));
    if let Some((sweep, curves)) = &mixing {
        marks::label_components(
            scene,
            if view.band { &mut band_labels } else { &mut labels },
            sweep,
            curves,
            'α',
        );
    }
    if let Some((sweep, curves)) = &means {
        marks::label_components(scene, &mut labels, sweep, curves, 'μ');
    }
    for (word, curve) in &named {
        let appeal = |n: usize| 1.0 - (n as f64 / curve.len() as f64 - 0.82).abs();
        labels.place(scene, curve, &appeal, view.word(word), Font { size: 12.0, ..Font::LABEL });
    }

    marks::axes(scene, &frame, names);
    if view.shows("mixing") && view.band {
        x_axis_at(scene, &alpha_frame, &[], "");
        y_axis(scene, &alpha_frame, -1.0, "α");
    } else if view.shows("mixing") {
        y_axis(scene, &alpha_frame, 1.0, view.word("mixing"));
    }
    if view.figure == "sketch" && subject.points.points() == 0 {
        scene.text(frame.rect.center(), view.word("drawHere"), Font { size: 15.0, ..Font::TICK });
    }
    if view.shows("slices") {
        slices::tags(out, &whole, &xs, names[0], view.active);
    }
    out.frame = Some(frame);

    let (columns, rows) = match panel_count {
        1 => (1, 1),
        count if view.below > 0.0 => (2, count.div_ceil(2)),
        count => (1, count),
    };
    let mut cells = (0..panel_count).map(|i| side.cell(columns, rows, i));
    for (i, cell) in (0..xs.len()).filter(|_| view.has_panel("slices")).zip(cells.by_ref()) {
        let title = panels::slice_title(names, xs[i], frame.x, cell.width());
        let answer = cut(i).filter(|_| !is_mixture).map(Marginal::mean);
        panels::slice(
            &mut out.scene,
            cell,
            view,
            &title,
            &profile(i, true),
            frame.y,
            answer,
            i == 0,
        );
    }
    if let Some(cell) = view.has_panel("loss").then(|| cells.next()).flatten() {
        panels::loss(out, cell, subject, view);
    }
    if let Some(cell) = cells.next() {
        calibration::draw(out, cell, subject, view)?;
    }

    if let Some(cuts) = cuts.filter(|cuts| view.active < cuts.xs.len()) {
        let (x, marginal) = (xs[view.active], &cuts.marginals[view.active]);
        slices::state_parameters(out, x, marginal);
        out.state("peaks", cuts.marginals.iter().map(|cut| peaks(cut) as f64).collect());
        out.state(
            "trueDensity",
            subject.truth.iter().map(|truth| truth.slice(x).pdf(marginal.mean())).collect(),
        );
    }
    out.state("slices", xs);
    Ok(())
}

/// The plane of x and t, and the frame of α: the same rectangle, or a band above it.
fn frames(subject: &Subject, view: &View, room: Rect) -> (Frame, Frame) {
    let room = room.inset(0.0, if view.shows("slices") { TAGS } else { 8.0 }, 0.0, 0.0);
    let band = (0.19 * room.height()).within(56.0, 100.0);
    let room = match (view.shows("mixing"), view.band) {
        (true, true) => room.inset(0.0, band + 12.0, 0.0, 0.0),
        (true, false) => room.inset(0.0, 0.0, 36.0, 0.0),
        (false, _) => room,
    };
    let frame = marks::plane(subject, view, room, true);
    let rect = match view.shows("mixing") && view.band {
        true => Rect { top: room.top - band - 12.0, bottom: room.top - 12.0, ..frame.rect },
        false => frame.rect,
    };
    (frame, Frame { rect, y: ALPHA, ..frame })
}

/// A curve with the key of its label.
type Named = (&'static str, Vec<Point>);

/// The central 90% and 50% of p(t | x), and its median.
fn quantiles(scene: &mut Scene, frame: &Frame, sweep: &Sweep, is_alone: bool) -> [Named; 2] {
    // Each quantile is a search, so they get fewer columns than the other curves.
    let mut columns = spread(sweep.xs.len(), 110);
    columns.push(sweep.xs.len() - 1);
    let curve = |p: f64| {
        columns
            .iter()
            .map(|&n| frame.at(sweep.xs[n], sweep.marginals[n].rough_quantile(p)))
            .collect()
    };
    let [low, lower, median, upper, high]: [Vec<Point>; 5] =
        [0.05, 0.25, 0.5, 0.75, 0.95].map(curve);
    scene.band(low.clone(), high.clone(), Color::Density, if is_alone { 0.13 } else { 0.03 });
    scene.band(lower.clone(), upper.clone(), Color::Density, if is_alone { 0.22 } else { 0.06 });
    for edge in [low, lower, upper, high.clone()] {
        scene.line(edge, Pen::new(Color::Density, 1.0).faded(0.6));
    }
    scene.line(median.clone(), Pen::new(Color::Density, 2.0));
    [("median", median), ("upperQuantile", high)]
}

/// The layers that give one answer for each x, and the truth to hold them against.
fn answers(
    scene: &mut Scene,
    frame: &Frame,
    subject: &Subject,
    view: &View,
    sweep: Option<&Sweep>,
) -> Result<Vec<Named>> {
    let mut named = Vec::new();
    for edge in subject.truth.filter(|_| view.shows("truth")).into_iter().flat_map(Truth::edges) {
        scene.line(edge.iter().map(|&[x, t]| frame.at(x, t)).collect(), marks::TRUTH.faded(0.6));
    }
    let Some(sweep) = sweep else { return Ok(named) };
    if view.shows("samples") {
        let mut random = Random::new(1, Stream::Samples);
        let mut dots = Vec::new();
        for (&x, marginal) in sweep.xs.iter().zip(&sweep.marginals) {
            dots.extend(
                marginal.mixture().draw(3, 1.0, &mut random).iter().map(|&t| frame.at(x, t)),
            );
        }
        scene.dots(dots, Pen::new(Color::Density, 3.2).faded(0.9));
    }
    let is_least_squares =
        subject.model().is_some_and(|model| model.options.loss == Loss::SquaredError);
    if view.shows("mean") && !(is_least_squares && view.shows("least-squares")) {
        let curve = sweep.curve(frame, &Marginal::mean);
        scene.line(curve.clone(), Pen { width: 2.5, ..MODEL });
        named.push(("mean", curve));
    }
    if view.shows("mode") {
        let curve = sweep.curve(frame, &|marginal| marginal.modes()[0]);
        broken_line(scene, &curve, Pen { width: 2.5, ..MODEL });
        named.push(("mode", curve));
    }
    if let Some(model) = subject.least_squares().filter(|_| view.shows("least-squares")) {
        let curve = match is_least_squares {
            true => sweep.curve(frame, &Marginal::mean),
            false => Sweep::across(model, view, frame)?.curve(frame, &Marginal::mean),
        };
        scene.line(curve.clone(), Pen::new(Color::Paper, 5.0).faded(0.7));
        scene.line(
            curve.clone(),
            Pen { width: 2.5, ..MODEL.dashed(if is_least_squares { &[] } else { DASHED }) },
        );
        named.push(("leastSquares", curve));
    }
    Ok(named)
}
