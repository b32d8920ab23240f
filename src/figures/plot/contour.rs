//! Marching squares: where the values on a grid cross a level.

use std::collections::HashMap;

use super::frame::Point;
use super::scene::{Color, Pen, Scene, Shade, Shape};

/// The opacities, out of 255, along which a shade is outlined in print.
const LEVELS: [f64; 4] = [10.5, 35.5, 70.5, 110.5];

/// The side of a cell, from one grid point to the next clockwise.
type Side = [usize; 2];

pub struct Contour<'a> {
    /// Row by row from the top.
    pub values: &'a [f64],
    pub columns: usize,
    /// Where each grid point is drawn.
    pub place: &'a dyn Fn(usize) -> Point,
    pub level: f64,
}

impl Contour<'_> {
    /// In each cell, a segment between the places where its sides cross the level.
    pub fn segments(&self) -> Vec<[Point; 2]> {
        self.crossed().into_iter().map(|sides| sides.map(|side| self.crossing(side))).collect()
    }

    /// The same joined up, on a grid whose border is below the level. A hole's line runs the other way round.
    fn loops(&self) -> Vec<Vec<Point>> {
        let leads_up = |[a, _]: Side| self.values[a] <= self.level;
        let turned =
            |[one, other]: [Side; 2]| if leads_up(one) { (one, other) } else { (other, one) };
        let pieces: Vec<(Side, Side)> = self.crossed().into_iter().map(turned).collect();
        let (mut unused, mut loops) =
            (HashMap::<Side, Side>::from_iter(pieces.clone()), Vec::new());
        for (mut side, _) in pieces {
            let mut line = vec![self.crossing(side)];
            while let Some([a, b]) = unused.remove(&side) {
                line.push(self.crossing([a, b]));
                // The next cell has that side the other way round.
                side = [b, a];
            }
            loops.extend((line.len() > 1).then_some(line));
        }
        loops
    }

    fn crossed(&self) -> Vec<[Side; 2]> {
        let (columns, mut pairs) = (self.columns, Vec::new());
        for n in (0..self.values.len() - columns).filter(|n| n % columns + 1 < columns) {
            let corners = [n, n + 1, n + 1 + columns, n + columns];
            let sides = (0..4).map(|side| [corners[side], corners[(side + 1) % 4]]);
            let mut crossed = sides
                .filter(|&[a, b]| (self.values[a] > self.level) != (self.values[b] > self.level));
            while let Some((from, to)) = crossed.next().zip(crossed.next()) {
                pairs.push([from, to]);
            }
        }
        pairs
    }

    fn crossing(&self, [a, b]: Side) -> Point {
        let share = (self.level - self.values[a]) / (self.values[b] - self.values[a]);
        let (from, to) = ((self.place)(a), (self.place)(b));
        [0, 1].map(|k| from[k] + share * (to[k] - from[k]))
    }
}

/// The scene with filled contours in the place of each shade.
pub fn in_vectors(scene: Scene) -> Scene {
    let mut vectors = Scene::default();
    for shape in scene.shapes {
        match shape {
            Shape::Shade(shade) => outline(&mut vectors, &shade),
            other => vectors.shapes.push(other),
        }
    }
    vectors
}

fn outline(scene: &mut Scene, Shade { rect, columns, opacities }: &Shade) {
    // A border of zeros, which lies on the edge, closes every line.
    let (rows, wider) = (opacities.len() / columns, columns + 2);
    let mut values = vec![0.0; wider * (rows + 2)];
    for (n, &opacity) in opacities.iter().enumerate() {
        values[(n / columns + 1) * wider + n % columns + 1] = f64::from(opacity);
    }
    let share = |i: usize, count: usize| ((i as f64 - 0.5) / count as f64).clamp(0.0, 1.0);
    let place = |n: usize| {
        [
            rect.left + rect.width() * share(n % wider, *columns),
            rect.top + rect.height() * share(n / wider, rows),
        ]
    };
    for level in LEVELS {
        let loops = Contour { values: &values, columns: wider, place: &place, level }.loops();
        // One area that goes back to its start after each loop, so that the holes stay open.
        let area = loops.iter().flat_map(|line| line.iter().chain([&loops[0][0]]));
        scene.area(area.copied().collect(), Color::Density, 0.13);
        loops
            .into_iter()
            .for_each(|line| scene.line(line, Pen::new(Color::Density, 0.4).faded(0.6)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ring_has_two_closed_lines_that_run_opposite_ways_and_enclose_its_area() {
        let place = |n: usize| [(n % 41) as f64 - 20.0, (n / 41) as f64 - 20.0];
        let values: Vec<f64> =
            (0..41 * 41).map(|n| -(place(n)[0].hypot(place(n)[1]) - 12.0).abs()).collect();
        let loops = Contour { values: &values, columns: 41, place: &place, level: -3.3 }.loops();
        let area = |line: &Vec<Point>| {
            line.windows(2).map(|p| p[0][0] * p[1][1] - p[1][0] * p[0][1]).sum::<f64>() / 2.0
        };
        let ring = std::f64::consts::PI * (15.3 * 15.3 - 8.7 * 8.7);
        assert_eq!(loops.len(), 2);
        assert!((loops.iter().map(area).sum::<f64>().abs() / ring - 1.0).abs() < 0.01);
    }
}
