//! One prediction: its density, with the ranges that the sentence names filled in.

use super::Pose;
use crate::figures::plot::axes::{number, ticks, x_axis, x_axis_at};
use crate::figures::plot::frame::{Frame, Rect, extent, steps};
use crate::figures::plot::scene::{Color, Dash, Font, Pen, Scene};
use crate::math::outliers::widened;
use crate::math::statistics::sorted;
use crate::tables::predictor::Predictor;

/// A count with at most this many values in view gets a bar for each.
const MOST_BARS: f64 = 70.0;
/// The picture reaches at most this share of the middle 90% beyond it.
const TAIL: f64 = 0.5;

pub fn draw(scene: &mut Scene, room: Rect, predictor: &Predictor, row: Vec<f64>, pose: &Pose) {
    let prediction = predictor.predict_rows(&[row]).remove(0);
    let (support, ranges) = (predictor.support(), pose.ranges.as_chunks::<2>().0);
    let (target, step) = (prediction.target, prediction.target.step);
    // A long tail is cut short, so that it does not squash the peak.
    let [least, low, high, most] = [0.004, 0.05, 0.95, 0.996].map(|p| prediction.value_at(p));
    let reach = (TAIL * (high - low)).max(step);
    let shown = [least.max(low - reach), most.min(high + reach)].map(|t| target.rounded(t));
    let ends = widened(shown, prediction.modes().into_iter().chain(pose.ranges.iter().copied()));
    let has_bars = step > 0.0 && ends[1] - ends[0] <= MOST_BARS * step;
    let half = if has_bars { step / 2.0 } else { 0.0 };
    let x = extent(&mut [ends[0] - half, ends[1] + half].into_iter(), 0.04);
    let height = |t: f64| prediction.log_p(target.rounded(t)).exp();
    let is_named = |t: f64| ranges.iter().any(|&[from, to]| from <= t && t <= to);

    let [lower, upper] = support.bounds();
    let mut ts = match has_bars {
        true => (0..=((ends[1] - ends[0]) / step).round() as u32)
            .map(|k| target.after(ends[0], f64::from(k)))
            .collect(),
        false => sorted([steps(x, 240), pose.ranges.clone()].concat()),
    };
    let inner = target.point_mass.map(|point_mass| point_mass.value);
    ts.retain(|&t| has_bars || (lower + half < t && t < upper && Some(target.rounded(t)) != inner));
    let heights: Vec<f64> = ts.iter().map(|&t| height(t)).collect();
    // A point mass is as tall as its probability, and the curve as tall as what those leave.
    let mut masses = prediction.point_masses();
    masses.retain(|&(t, _)| step == 0.0 || (!has_bars && Some(t) == inner));
    let rest = 1.0 - masses.iter().map(|(_, mass)| mass).sum::<f64>();
    let top = heights.iter().copied().fold(1e-300, f64::max) / rest.max(1e-3).sqrt();
    let frame = Frame { rect: room.inset(9.0, 24.0, 9.0, 40.0), x, y: [0.0, top] };

    let curve = frame.curve(&ts, &|n| heights[n]);
    if has_bars {
        let width = 0.4 * step * frame.rect.width() / (x[1] - x[0]);
        for (&t, &[x, y]) in ts.iter().zip(&curve) {
            scene.rect(
                Rect::new(x - width, y, x + width, frame.rect.bottom),
                Color::Density,
                if is_named(t) { 0.7 } else { 0.22 },
            );
        }
        let mut ticks = ticks(x, (frame.rect.width() / 50.0).min(10.0));
        if support.whole {
            ticks.retain(|(t, _)| t.fract() == 0.0);
            ticks.iter_mut().for_each(|(t, label)| *label = number(*t, 1.0));
        }
        x_axis_at(scene, &frame, &ticks, predictor.target());
    } else {
        for &[from, to] in ranges.iter().filter(|[from, to]| from < to) {
            let inside =
                ts.iter().zip(&curve).filter(|(t, _)| (from..=to).contains(t)).map(|(_, &at)| at);
            scene.band(
                inside.collect(),
                vec![frame.at(from, 0.0), frame.at(to, 0.0)],
                Color::Density,
                0.3,
            );
        }
        scene.line(curve.clone(), Pen::new(Color::Density, 2.0));
        x_axis(scene, &frame, predictor.target());
    }

    let write = |scene: &mut Scene, [x, y]: [f64; 2], text: &str, font: Font| {
        let half = font.width(text) / 2.0;
        scene.text([x.min(room.right - half).max(half), y], text, font);
    };
    let median = prediction.value_at(0.5);
    for (t, mass) in masses.into_iter().filter(|&(_, mass)| mass >= 0.01) {
        let [x, y] = frame.at(t, top * mass.sqrt());
        scene.segment([x, frame.rect.bottom], [x, y], Pen::new(Color::Density, 3.0));
        scene.marker([x, y], Color::Density, 9.0);
        // Where the curve would cross the label, the label stands above it.
        let beside =
            curve.iter().filter(|at| (at[0] - x).abs() < 16.0 && (y - 26.0..y).contains(&at[1]));
        write(
            scene,
            [x, beside.map(|at| at[1]).fold(y, f64::min) - 13.0],
            &format!("{}%", number(100.0 * mass, 1.0)),
            Font { size: 12.0, ..Font::LABEL },
        );
        if t == median {
            return;
        }
    }
    scene.segment(
        frame.at(median, 0.0),
        [frame.x_pixel(median), room.top + 18.0],
        Pen::new(Color::Ink, 1.0).dashed(Dash::Dashed),
    );
    write(
        scene,
        [frame.x_pixel(median), room.top + 9.0],
        &pose.label,
        Font::TICK.colored(Color::Ink),
    );
}
