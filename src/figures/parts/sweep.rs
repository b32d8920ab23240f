//! A model's predictions along the horizontal axis, and the shaded picture that they make.

use crate::figures::inputs::conditional::Conditional;
use crate::figures::inputs::view::View;
use crate::figures::plot::frame::{Frame, Point, steps};
use crate::figures::plot::scene::Shade;
use crate::math::normal::CdfTable;
use crate::mixture::slice::Slice;

/// The side of one cell of the shading, in CSS pixels.
pub const CELL: f64 = 2.0;
/// Beyond this many σ a component leaves no mark.
const REACH: f64 = 4.0;

/// p(t | x) for the plotted target at some values of the plotted input, with the other inputs held.
pub struct Sweep {
    pub xs: Vec<f64>,
    pub slices: Vec<Box<dyn Slice>>,
}

impl Sweep {
    pub fn at(model: &dyn Conditional, view: &View, xs: Vec<f64>) -> Self {
        Self { slices: model.slices(view, &xs), xs }
    }

    /// One prediction for each column of cells. A large network gets wider cells, to keep frames short.
    pub fn across(model: &dyn Conditional, view: &View, frame: &Frame) -> Self {
        let count =
            ((frame.rect.width() / CELL) as usize).min(1_000_000 / model.cost()).clamp(24, 600);
        Self::at(model, view, steps(frame.x, count))
    }

    pub fn components(&self) -> usize {
        self.slices[0].components().len()
    }

    pub fn curve(&self, frame: &Frame, value: &dyn Fn(&dyn Slice) -> f64) -> Vec<Point> {
        frame.curve(&self.xs, &|n| value(&*self.slices[n]))
    }

    pub fn shade(&self, frame: &Frame) -> Shade {
        shade(frame, &self.slices.iter().map(Box::as_ref).collect::<Vec<_>>(), &|t| t)
    }
}

/// Shades each cell by the probability that falls in it, so that no narrow component slips through.
/// There is a slice for each column, on a scale that `z` maps the vertical axis to.
pub fn shade(frame: &Frame, slices: &[&dyn Slice], z: &dyn Fn(f64) -> f64) -> Shade {
    let (columns, rows) = (slices.len(), ((frame.rect.height() / CELL) as usize).clamp(2, 600));
    let edges: Vec<f64> = steps([frame.y[1], frame.y[0]], rows + 1).into_iter().map(z).collect();
    let (mut image, masses) = (vec![0; columns * rows], &mut vec![0.0; rows][..]);
    let opacities = &mut image[..];
    for (column, &slice) in slices.iter().enumerate() {
        let [mut top, bottom] = add_masses(slice, &edges, masses);
        while top < bottom {
            opacities[top * columns + column] = opacity(masses[top] * rows as f64);
            (masses[top], top) = (0.0, top + 1);
        }
    }
    // The first and the last column are centred on the frame's edges.
    let overhang = -0.5 * frame.rect.width() / (columns - 1) as f64;
    Shade { rect: frame.rect.inset(overhang, 0.0, overhang, 0.0), columns, opacities: image }
}

/// Adds the probability between each two of the falling `edges` to its row, and gives the rows that got any.
fn add_masses(slice: &dyn Slice, edges: &[f64], masses: &mut [f64]) -> [usize; 2] {
    let (rows, table) = (masses.len(), CdfTable::get());
    if slice.parts().is_empty() {
        let cdf: Vec<f64> = edges.iter().map(|&t| slice.cdf(t)).collect();
        masses.iter_mut().zip(cdf.windows(2)).for_each(|(mass, pair)| *mass += pair[0] - pair[1]);
        return [0, rows];
    }
    // A Gaussian reaches only a few rows, so a mixture is far quicker one component at a time.
    let (mut top, mut bottom) = (rows, 0);
    let [low, high] = slice.bound();
    let edge = |row: usize| edges[row].max(low).min(high);
    for component in slice.parts().iter().filter(|component| component.is_visible()) {
        let first = edges
            .partition_point(|&z| z > component.mu + REACH * component.sigma)
            .saturating_sub(1);
        let (step, end) = (1.0 / component.sigma, component.mu - REACH * component.sigma);
        let mut above = table.at((edge(first) - component.mu) * step);
        let mut row = first;
        while row < rows && edges[row] > end {
            let below = table.at((edge(row + 1) - component.mu) * step);
            masses[row] += component.alpha * (above - below);
            (above, row) = (below, row + 1);
        }
        (top, bottom) = (top.min(first), bottom.max(row));
    }
    [top, bottom]
}

/// 1 is the density of an even spread. The curve flattens, so broad and sharp both show.
#[inline(always)]
pub fn opacity(density: f64) -> u8 {
    (170.0 * density / (density + 3.0)) as i32 as u8
}
