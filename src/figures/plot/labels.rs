//! Places labels so that they never cover each other.

use super::frame::{Point, Rect};
use super::pins::Spot;
use super::scene::{Font, Scene};

/// Where a label may stand from a point of its curve, across and down. A long one over a slope has to step aside.
const SPOTS: [(f64, f64); 8] = [
    (0.0, -1.0),
    (0.0, 1.0),
    (0.0, -1.9),
    (0.0, 1.9),
    (-0.6, -1.2),
    (0.6, 1.2),
    (0.6, -1.2),
    (-0.6, 1.2),
];

/// What is already on a plot.
pub struct Labels {
    bounds: Rect,
    /// Where no label may go.
    taken: Vec<Rect>,
    /// Points of the data, which a label would rather not cover, and of curves, which it should not cross.
    dots: Vec<Point>,
    curves: Vec<Point>,
}

impl Labels {
    pub fn new(bounds: Rect) -> Self {
        Self { bounds, taken: Vec::new(), dots: Vec::new(), curves: Vec::new() }
    }

    pub fn reserve(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    pub fn avoid_dots(&mut self, centers: &[Point]) {
        self.dots.extend(centers.iter().step_by(centers.len().div_ceil(300).max(1)));
    }

    pub fn avoid(&mut self, curve: &[Point]) {
        // A steep stretch has few points, so it gets more in between.
        for pair in curve.windows(2).filter(|pair| self.bounds.contains(pair[0])) {
            let count = ((pair[1][1] - pair[0][1]).abs() / 5.0).clamp(1.0, 40.0) as u32;
            let between = |i| {
                [
                    pair[0][0],
                    pair[0][1] + (pair[1][1] - pair[0][1]) * f64::from(i) / f64::from(count),
                ]
            };
            self.curves.extend((0..count).map(between));
        }
    }

    /// Writes `text` just beside the curve, at the free spot with the most `appeal` (0 to 1).
    /// Where there is none, it writes nothing.
    pub fn place(
        &mut self,
        scene: &mut Scene,
        curve: &[Point],
        appeal: &dyn Fn(usize) -> f64,
        text: &str,
        font: Font,
    ) {
        let (width, height) = (font.width(text) + 4.0, font.size + 3.0);
        let is_free = |rect: Rect| {
            self.bounds.contains([rect.left, rect.top])
                && self.bounds.contains([rect.right, rect.bottom])
                && !self.taken.iter().any(|taken| taken.overlaps(rect))
        };
        let at = |[share, across, down]: Spot| {
            let [x, y] = curve[(share * curve.len() as f64) as usize];
            Rect::around([x + across, y + down], width, height)
        };
        let mut best: Option<(f64, Spot)> = None;
        for n in
            (0..curve.len()).step_by(curve.len().div_ceil(48).max(1)).filter(|&n| appeal(n) > 0.0)
        {
            for &(shift, side) in &SPOTS[..if width > 2.5 * height { 8 } else { 4 }] {
                let share = (n as f64 + 0.5) / curve.len() as f64;
                let spot = [share, shift * width, side * (height / 2.0 + 4.0)];
                let (rect, hope) = (at(spot), appeal(n) - 0.01 * side - 0.15 * side.abs());
                if best.is_some_and(|(score, _)| hope <= score) || !is_free(rect) {
                    continue;
                }
                let score =
                    hope - 0.1 * covered(rect, &self.dots) - 0.5 * covered(rect, &self.curves);
                if best.is_none_or(|(other, _)| score > other) {
                    best = Some((score, spot));
                }
            }
        }
        let spot = scene.pins.spot(text, font.color, best.map(|(_, spot)| spot));
        if let Some(rect) = spot.filter(|_| !curve.is_empty()).map(at) {
            // A pinned label rides on its curve, and stops at the edge of the plot.
            let Rect { top, bottom, .. } = self.bounds.inset(0.0, height / 2.0, 0.0, height / 2.0);
            let [x, y] = rect.center();
            scene.text([x, y.clamp(top, bottom)], text, font);
            self.taken.push(rect);
        }
    }
}

/// How many of the points lie in the rectangle.
fn covered(Rect { left, top, right, bottom }: Rect, points: &[Point]) -> f64 {
    points.iter().filter(|&&[x, y]| left <= x && x <= right && top <= y && y <= bottom).count()
        as f64
}

/// Moves boxes of the given widths, wanted at the given centres, apart until they fit side by side.
/// `wanted` is in rising order. Boxes that touch move as one block, which is centred on where they are wanted.
pub fn spread_out(wanted: &[f64], widths: &[f64], [left, right]: [f64; 2]) -> Vec<f64> {
    // Each box's centre if they all stood in one row from 0. The shifts from there must never fall.
    let mut total = 0.0;
    let mut packed = Vec::new();
    // The sum of each block's wanted shifts, and its number of boxes.
    let mut blocks: Vec<(f64, usize)> = Vec::new();
    let mean = |(sum, count): (f64, usize)| sum / count as f64;
    for (center, width) in wanted.iter().zip(widths) {
        let mut block = (center - total - width / 2.0, 1);
        while let Some(before) = blocks.pop_if(|before| mean(*before) > mean(block)) {
            block = (block.0 + before.0, block.1 + before.1);
        }
        blocks.push(block);
        packed.push(total + width / 2.0);
        total += width;
    }
    let shift = |block| mean(block).max(left).min(right - total);
    let shifts = blocks.into_iter().flat_map(|block| vec![shift(block); block.1]);
    packed.into_iter().zip(shifts).map(|(center, shift)| center + shift).collect()
}

/// A name as it goes into a formula. One that runs from right to left would otherwise turn its neighbours round with it.
pub fn isolated(name: &str) -> String {
    match name.chars().any(|c| ('\u{590}'..='\u{8ff}').contains(&c)) {
        true => format!("\u{2068}{name}\u{2069}"),
        false => name.to_owned(),
    }
}

/// `letter` with `number` as a subscript, such as α₁₂.
pub fn subscripted(letter: char, number: usize) -> String {
    let lowered = |digit: u8| char::from_u32(0x2080 + u32::from(digit - b'0'));
    std::iter::once(letter).chain(number.to_string().bytes().filter_map(lowered)).collect()
}

/// A name as mathematics sets it: one letter and one digit, such as θ1, become θ₁.
pub fn typeset(name: &str) -> String {
    match name.chars().collect::<Vec<_>>()[..] {
        [letter, digit @ '0'..='9'] if letter.is_lowercase() => {
            subscripted(letter, digit as usize - '0' as usize)
        }
        _ => name.to_owned(),
    }
}
