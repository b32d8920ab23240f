//! Round-numbered ticks, the axes that carry them, and legends.

use super::frame::{Frame, Point, Range};
use super::scene::{Anchor, Color, Font, Pen, Scene};

/// `value` with a true minus sign, and with enough decimals to tell steps of `resolution` apart.
pub fn number(value: f64, resolution: f64) -> String {
    let size = value.abs();
    if size < 0.5 * resolution {
        return "0".to_owned();
    }
    let exponent = if (1e-4..1e7).contains(&size) { 0 } else { size.log10().floor() as i32 };
    let unit = 10_f64.powi(exponent);
    let decimals = (-(resolution / unit).log10() - 1e-6).ceil().clamp(0.0, 12.0) as u32;
    let suffix = if exponent == 0 { String::new() } else { format!("e{exponent}") };
    let mut text = fixed(value / unit, decimals);
    // Thousands are marked from five digits on, which leaves a year as it is.
    let (start, point) = (usize::from(value < 0.0), text.find('.').unwrap_or(text.len()));
    if point - start > 4 {
        (start + 1..=point).rev().step_by(3).skip(1).for_each(|at| text.insert(at, ','));
    }
    (text + &suffix).replace('-', "−")
}

/// A slice's position, to about a hundredth of the axis. On a long axis, one near 0 keeps a digit of its own.
pub fn position(x: f64, [low, high]: Range) -> String {
    let span = high - low;
    let text = number(x, (x.abs() / 2.0).clamp(span / 1e4, span / 100.0));
    if text.contains('.') && !text.contains('e') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

/// The value that [`position`] writes.
pub fn rounded(x: f64, range: Range) -> f64 {
    position(x, range).replace('−', "-").replace(',', "").parse().unwrap_or(x)
}

/// `value`, rounded to this many decimals.
pub fn fixed(value: f64, decimals: u32) -> String {
    // `format!` alone would round halves to even, and keep the sign of −0.001.
    let scale = 10_f64.powi(decimals as i32);
    format!("{:.*}", decimals as usize, (value * scale).round() / scale + 0.0)
}

/// At most about `most` multiples of 1, 2 or 5 times a power of ten, each with its label.
pub fn ticks(range @ [low, high]: Range, most: f64) -> Vec<(f64, String)> {
    let mut all = multiples(range, (high - low) / most.max(2.0));
    // One tick gives no scale, so the axis gets the outer two of a finer set, which always has two.
    if all.len() < 2 {
        all = multiples(range, (high - low) / 5.0);
        while all.len() > 2 {
            all.remove(1);
        }
    }
    all
}

/// The ticks whose step is the first round number from `least` on.
fn multiples([low, high]: Range, least: f64) -> Vec<(f64, String)> {
    let power = power_below(least);
    let step = power * [1.0, 2.0, 5.0].into_iter().find(|m| m * power >= least).unwrap_or(10.0);
    let values = (0..=40).map(|i| ((low / step).ceil() + f64::from(i)) * step);
    values.take_while(|&value| value <= high).map(|value| (value, number(value, step))).collect()
}

/// The largest power of ten that is at most `value`.
fn power_below(value: f64) -> f64 {
    10_f64.powi(value.log10().floor() as i32)
}

pub fn y_ticks(range: Range, height: f64) -> Vec<(f64, String)> {
    ticks(range, (height / 28.0).min(6.5))
}

/// The room that a vertical axis needs for its tick labels.
pub fn y_margin(range: Range, height: f64) -> f64 {
    margin_for(&y_ticks(range, height))
}

pub fn margin_for(ticks: &[(f64, String)]) -> f64 {
    9.0 + widest(ticks).max(14.0)
}

fn widest(ticks: &[(f64, String)]) -> f64 {
    ticks.iter().map(|(_, label)| Font::TICK.width(label)).fold(0.0, f64::max)
}

pub fn x_ticks(range: Range, width: f64) -> Vec<(f64, String)> {
    ticks(range, (width / (widest(&ticks(range, 6.0)) + 16.0)).min(8.0))
}

pub fn x_axis(scene: &mut Scene, frame: &Frame, name: &str) {
    x_axis_at(scene, frame, &x_ticks(frame.x, frame.rect.width()), name);
}

pub fn x_axis_at(scene: &mut Scene, frame: &Frame, ticks: &[(f64, String)], name: &str) {
    let (rect, pen) = (frame.rect, Pen::new(Color::Grid, 1.0));
    let y = crisp(rect.bottom);
    scene.segment([rect.left, y], [rect.right, y], pen);
    for (value, label) in ticks {
        let x = crisp(frame.x_pixel(*value));
        scene.segment([x, y], [x, y + 4.0], pen);
        // The last label leans inward rather than leave the picture.
        let x = x.min(rect.right + 8.0 - Font::TICK.width(label) / 2.0);
        scene.text([x, y + 13.0], label, Font::TICK);
    }
    if !name.is_empty() {
        scene.text(
            [rect.center()[0], y + 30.0],
            &Font::AXIS.fitted(name, rect.width()),
            Font::AXIS,
        );
    }
}

/// The vertical axis, on the left if `side` is −1 and on the right if it is 1.
pub fn y_axis(scene: &mut Scene, frame: &Frame, side: f64, name: &str) {
    y_axis_at(scene, frame, side, &y_ticks(frame.y, frame.rect.height()), name);
}

pub fn y_axis_at(scene: &mut Scene, frame: &Frame, side: f64, ticks: &[(f64, String)], name: &str) {
    let (rect, pen) = (frame.rect, Pen::new(Color::Grid, 1.0));
    let (x, anchor) = if side < 0.0 {
        (crisp(rect.left), Anchor::End)
    } else {
        (crisp(rect.right), Anchor::Start)
    };
    scene.segment([x, rect.top], [x, rect.bottom], pen);
    for (value, label) in ticks {
        let y = crisp(frame.y_pixel(*value));
        scene.segment([x, y], [x + 4.0 * side, y], pen);
        scene.text([x + 7.0 * side, y], label, Font::TICK.anchored(anchor));
    }
    if !name.is_empty() {
        // A single letter reads best the right way up.
        let font = Font { is_upright: name.chars().count() > 2, ..Font::AXIS };
        let x = x + side * (margin_for(ticks) + 9.0);
        scene.text([x, rect.center()[1]], &font.fitted(name, rect.height()), font);
    }
}

/// A row of line samples with their names, which ends at `right`.
pub fn legend(scene: &mut Scene, [mut right, y]: Point, entries: &[(&str, Pen)]) {
    for &(name, pen) in entries.iter().rev() {
        let left = right - Font::TICK.width(name);
        scene.text([left, y], name, Font::TICK.anchored(Anchor::Start));
        scene.segment([left - 18.0, y], [left - 5.0, y], pen);
        right = left - 24.0;
    }
}

pub fn centered_legend(scene: &mut Scene, [x, y]: Point, entries: &[(&str, Pen)]) {
    legend(scene, [x + legend_width(entries) / 2.0, y], entries);
}

pub fn legend_width(entries: &[(&str, Pen)]) -> f64 {
    entries.iter().map(|(name, _)| Font::TICK.width(name) + 24.0).sum()
}

/// The middle of the nearest pixel, where a thin line is sharp.
pub fn crisp(position: f64) -> f64 {
    position.floor() + 0.5
}

#[cfg(test)]
mod tests {
    use super::ticks;
    use crate::math::random::{Random, Stream};

    #[test]
    fn every_axis_has_two_ticks_however_short_it_is() {
        let mut random = Random::new(1, Stream::Samples);
        for _ in 0..2000 {
            let low = random.uniform(-1e4, 1e4);
            let high = low + 10_f64.powf(random.uniform(-3.0, 5.0));
            let all = ticks([low, high], random.uniform(0.0, 4.0));
            assert!(all.len() >= 2 && all[0].1 != all[1].1, "{low} to {high}: {all:?}");
        }
    }
}
