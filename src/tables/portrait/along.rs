//! The density against one input, with the others held at the question's values.

use super::axis::Axis;
use super::{Portrait, Pose};
use crate::figures::parts::marks::dot_size;
use crate::figures::parts::slices::rule;
use crate::figures::parts::sweep::shade;
use crate::figures::plot::axes::{margin_for, ticks, x_axis_at, x_ticks, y_axis_at, y_ticks};
use crate::figures::plot::frame::{Frame, Point, Range, Rect, steps};
use crate::figures::plot::scene::{Color, Dash, Font, Pen, Scene, Shape};
use crate::math::random::{Random, Stream};
use crate::math::statistics::sorted;
use crate::tables::predictor::input::Encoding;
use crate::tables::predictor::prediction::Prediction;
use crate::tables::table::{Date, Order, clock, written};

/// The room that one level of a category needs, in pixels.
const LEVEL: f64 = 46.0;
const EDGE: Pen = Pen { color: Color::Density, opacity: 0.7, width: 1.0, dash: Dash::Solid };

pub fn draw(scene: &mut Scene, room: Rect, portrait: &Portrait, row: &[f64], pose: &Pose) {
    let Portrait { predictor, axis, .. } = portrait;
    let (y, height) = (&axis.range, room.height() - 48.0);
    let t_ticks = axis.log_ticks(height / 28.0).unwrap_or_else(|| y_ticks(*y, height));
    let (k, input) = (pose.input, &predictor.inputs()[pose.input]);
    let rect = room.inset(margin_for(&t_ticks) + 19.0, 8.0, 9.0, 40.0);
    let predict = |values: &[f64]| {
        let with = |&value: &f64| [&row[..k], &[value], &row[k + 1..]].concat();
        predictor.predict_rows(&values.iter().map(with).collect::<Vec<_>>())
    };
    let frame = match &input.encoding {
        Encoding::Category(levels) => {
            // The commonest that fit, and always the one that was asked about.
            let mut shown: Vec<f64> = (0..levels.names.len().min((rect.width() / LEVEL) as usize))
                .map(|i| i as f64)
                .collect();
            if let Some(last) = shown.last_mut().filter(|last| row[k] > **last) {
                *last = row[k];
            }
            let frame = Frame { rect, x: [-0.5, shown.len() as f64 - 0.5], y: *y };
            let place = |value: f64| {
                shown.iter().position(|&level| level == value).map_or(f64::NAN, |i| i as f64)
            };
            scene.clip(Some(rect));
            points(scene, &frame, portrait, k, &place, 0.3);
            boxes(scene, &frame, *axis, &predict(&shown), place(row[k]));
            scene.clip(None);
            let name = |&level: &f64| {
                Font::TICK
                    .fitted(&levels.names[level as usize], rect.width() / shown.len() as f64 - 4.0)
            };
            x_axis_at(
                scene,
                &frame,
                &shown.iter().map(|level| (place(*level), name(level))).collect::<Vec<_>>(),
                input.name(),
            );
            frame
        }
        Encoding::Number(scale) | Encoding::Date(scale, ..) => {
            let is_date = matches!(input.encoding, Encoding::Date(..));
            let kept =
                predictor.kept_rows.iter().map(|row| row[k]).filter(|x| !is_date && !x.is_nan());
            let across = Axis::new(&sorted(kept.collect()), scale.range, 0.0);
            let frame = Frame { rect, x: across.range, y: *y };
            // Dates have seasons to show, and so get more columns.
            let xs = steps(frame.x, if is_date { 181 } else { 81 });
            let predictions = predict(&xs.iter().map(|&x| across.value(x)).collect::<Vec<f64>>());
            scene.clip(Some(rect));
            scene.shapes.push(Shape::Shade(shaded(&frame, *axis, &predictions)));
            points(scene, &frame, portrait, k, &|value| across.place(value), 0.0);
            curves(scene, &frame, *axis, &xs, &predictions);
            if !row[k].is_nan() {
                rule(scene, &frame, across.place(row[k]));
            }
            scene.clip(None);
            let ticks = match is_date {
                true if input.is_clock() => clock_ticks(frame.x, rect.width()),
                true => date_ticks(frame.x, rect.width()),
                false => across
                    .log_ticks(rect.width() / 70.0)
                    .unwrap_or_else(|| x_ticks(frame.x, rect.width())),
            };
            x_axis_at(scene, &frame, &ticks, input.name());
            frame
        }
    };
    y_axis_at(scene, &frame, -1.0, &t_ticks, predictor.target());
}

fn shaded(
    frame: &Frame,
    axis: Axis,
    predictions: &[Prediction],
) -> crate::figures::plot::scene::Shade {
    let target = predictions[0].target;
    let ([lower, upper], [from, to], half) =
        (target.support.bounds(), target.extent(), target.step / 2.0);
    // All that lies beyond a bound is cut off, or falls in the cell that holds the bound.
    let z = |place: f64| match axis.value(place) {
        t if t < lower - half => from.max(f64::MIN),
        t if t > upper + half => to.min(f64::MAX),
        t => target.z(t),
    };
    shade(
        frame,
        &predictions.iter().map(|prediction| &prediction.latent.whole as _).collect::<Vec<_>>(),
        &z,
    )
}

/// The data. `place` gives a value's position, which is scattered this far to each side.
fn points(
    scene: &mut Scene,
    frame: &Frame,
    portrait: &Portrait,
    k: usize,
    place: &dyn Fn(f64) -> f64,
    scatter: f64,
) {
    let mut random = Random::new(1, Stream::Samples);
    let known = portrait
        .points
        .iter()
        .map(|row| place(row[k]))
        .zip(&portrait.targets)
        .filter(|(x, t)| !(x + *t).is_nan());
    let dots: Vec<Point> = known
        .map(|(x, &t)| frame.at(x + random.uniform(-scatter, scatter), portrait.axis.place(t)))
        .collect();
    // With other inputs held, the rows are only a backdrop.
    let opacity = if portrait.predictor.inputs().len() == 1 { 0.4 } else { 0.22 };
    let pen = Pen::new(Color::Ink, dot_size(dots.len(), frame).min(4.0)).faded(opacity);
    scene.dots(dots, pen);
}

/// The median, and the edges of the central 90%.
fn curves(scene: &mut Scene, frame: &Frame, axis: Axis, xs: &[f64], predictions: &[Prediction]) {
    for (p, pen) in [(0.05, EDGE), (0.95, EDGE), (0.5, Pen::new(Color::Density, 2.0))] {
        scene.line(frame.curve(xs, &|n| axis.place(predictions[n].value_at(p))), pen);
    }
}

/// For each level: its central 90% and 50%, and its median.
fn boxes(scene: &mut Scene, frame: &Frame, axis: Axis, predictions: &[Prediction], asked: f64) {
    let half = (0.3 * frame.rect.width() / predictions.len() as f64).min(26.0);
    for (i, prediction) in predictions.iter().enumerate() {
        let (x, y) =
            (frame.x_pixel(i as f64), |p: f64| frame.y_pixel(axis.place(prediction.value_at(p))));
        for (p, opacity) in [(0.05, 0.25), (0.25, 0.4)] {
            scene.rect(Rect::new(x - half, y(1.0 - p), x + half, y(p)), Color::Density, opacity);
        }
        let color = if i as f64 == asked { Color::Ink } else { Color::Density };
        scene.segment([x - half, y(0.5)], [x + half, y(0.5)], Pen::new(color, 2.5));
    }
}

/// Ticks on round numbers of hours, minutes or seconds.
fn clock_ticks([first, last]: Range, width: f64) -> Vec<(f64, String)> {
    let in_a_day =
        [24.0, 1440.0].into_iter().find(|count| (last - first) * count >= 3.0).unwrap_or(86_400.0);
    let counts = ticks([first * in_a_day, last * in_a_day], (width / 70.0).min(8.0));
    counts.into_iter().map(|(count, _)| (count / in_a_day, clock(count / in_a_day))).collect()
}

/// Ticks on whole years, months, days or hours.
fn date_ticks([first, last]: Range, width: f64) -> Vec<(f64, String)> {
    // Each unit in days, with the part of a written date that names it.
    let (unit, part) = match last - first {
        900.0.. => (365.2425, 0..4),
        75.0.. => (365.2425 / 12.0, 0..7),
        2.0.. => (1.0, 0..10),
        _ => (1.0 / 24.0, 11..16),
    };
    let most = (width / (9.0 * part.len() as f64 + 22.0)).min(8.0);
    let tick = |(count, _): (f64, String)| {
        // Years and months differ in length, so each starts on the first day of the one that it falls in.
        let text = written(count * unit + if unit > 1.0 { 15.0 } else { 0.0 }) + " 00:00";
        let label = text.get(part.clone()).filter(|_| count.fract() == 0.0)?;
        let day =
            if unit > 1.0 { Date::of_known(label).days(Order::DayFirst)? } else { count * unit };
        (first..=last).contains(&day).then(|| (day, label.to_owned()))
    };
    ticks([first / unit - 0.01, last / unit], most).into_iter().filter_map(tick).collect()
}
