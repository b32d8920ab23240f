//! Rectangles, and the one mapping between values and pixels that drawing and pointing share.

use ndarray::Array2;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

/// A position in CSS pixels, from the top left.
pub type Point = [f64; 2];

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Tsify)]
pub struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn new(left: f64, top: f64, right: f64, bottom: f64) -> Self {
        Self { left, top, right, bottom }
    }

    pub fn around([x, y]: Point, width: f64, height: f64) -> Self {
        Self::new(x - width / 2.0, y - height / 2.0, x + width / 2.0, y + height / 2.0)
    }

    pub fn width(self) -> f64 {
        self.right - self.left
    }

    pub fn height(self) -> f64 {
        self.bottom - self.top
    }

    pub fn center(self) -> Point {
        [self.left.midpoint(self.right), self.top.midpoint(self.bottom)]
    }

    /// Smaller by the given margins, but never less than a pixel across.
    pub fn inset(self, left: f64, top: f64, right: f64, bottom: f64) -> Self {
        let (left, top) = (self.left + left, self.top + top);
        Self::new(
            left,
            top,
            (self.right - right).max(left + 1.0),
            (self.bottom - bottom).max(top + 1.0),
        )
    }

    /// Cell `index` of a grid, counted along the rows.
    pub fn cell(self, columns: usize, rows: usize, index: usize) -> Self {
        let (width, height) = (self.width() / columns as f64, self.height() / rows as f64);
        let left = self.left + width * (index % columns) as f64;
        let top = self.top + height * (index / columns) as f64;
        Self::new(left, top, left + width, top + height)
    }

    pub fn contains(self, [x, y]: Point) -> bool {
        (self.left..=self.right).contains(&x) && (self.top..=self.bottom).contains(&y)
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.left < other.right
            && other.left < self.right
            && self.top < other.bottom
            && other.top < self.bottom
    }
}

/// The values at the two ends of an axis.
pub type Range = [f64; 2];

/// The range of the values, widened at each end by the share `margin`. It is never empty.
pub fn extent(values: &mut dyn Iterator<Item = f64>, margin: f64) -> Range {
    let [low, high] = values.fold([f64::MAX, f64::MIN], |[low, high], v| [low.min(v), high.max(v)]);
    let size = low.abs().max(high.abs());
    match high - low {
        _ if low > high => [0.0, 1.0],
        span if span <= 1e-13 * size + 1e-150 => [low - 1.0 - 0.1 * size, high + 1.0 + 0.1 * size],
        span => [low - margin * span, high + margin * span],
    }
}

/// `count` values from one end of the range to the other.
pub fn steps([from, to]: Range, count: usize) -> Vec<f64> {
    (0..count).map(|i| from + (to - from) * i as f64 / (count - 1) as f64).collect()
}

/// A rectangle that shows a range of x from left to right, and of y from bottom to top.
#[derive(Clone, Copy, Debug, Serialize, Tsify)]
pub struct Frame {
    pub rect: Rect,
    pub x: [f64; 2],
    pub y: [f64; 2],
}

impl Frame {
    /// Around a centre, with this many pixels for one unit along both axes.
    pub fn to_scale(rect: Rect, [x, y]: [f64; 2], scale: f64) -> Self {
        let [across, up] = [rect.width(), rect.height()].map(|pixels| 0.5 * pixels / scale);
        Self { rect, x: [x - across, x + across], y: [y - up, y + up] }
    }

    /// The nearest values that it shows.
    pub fn clamped(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        [x.clamp(self.x[0], self.x[1]), y.clamp(self.y[0], self.y[1])]
    }

    pub fn x_pixel(&self, x: f64) -> f64 {
        self.rect.left + self.rect.width() * share(self.x, x)
    }

    pub fn y_pixel(&self, y: f64) -> f64 {
        self.rect.bottom - self.rect.height() * share(self.y, y)
    }

    pub fn at(&self, x: f64, y: f64) -> Point {
        [self.x_pixel(x), self.y_pixel(y)]
    }

    /// Each row of two columns as a point.
    pub fn scatter(&self, rows: &Array2<f64>) -> Vec<Point> {
        (0..rows.nrows()).map(|n| self.at(rows[[n, 0]], rows[[n, 1]])).collect()
    }

    pub fn curve(&self, xs: &[f64], y: &dyn Fn(usize) -> f64) -> Vec<Point> {
        xs.iter().enumerate().map(|(n, &x)| self.at(x, y(n))).collect()
    }
}

/// How far along the range a value is. A wild one stays near, where canvases draw it properly.
fn share([from, to]: Range, value: f64) -> f64 {
    let share = (value - from) / (to - from);
    if share.is_nan() { -20.0 } else { share.clamp(-20.0, 20.0) }
}
