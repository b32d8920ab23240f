//! Demonstrated paths past an obstacle. Each point is a position x, and its target t is the next step.

use crate::math::random::Random;
#[cfg(feature = "web")]
use crate::math::statistics::distance;

pub type Place = [f64; 2];
/// Gives path n, which has at least two places.
pub type Paths<'a> = dyn Fn(usize, &mut Random) -> Vec<Place> + 'a;

/// The obstacle is a disc, which stands here unless it has been moved.
pub const OBSTACLE: Place = [0.5, 0.0];
#[cfg(feature = "web")]
pub const RADIUS: f64 = 0.18;
const STEPS: u32 = 12;
/// The shortest and the longest step along a drawn line.
#[cfg(feature = "web")]
const STRIDES: [f64; 2] = [0.04, 0.2];
/// The data has room for no more lines than this.
#[cfg(feature = "web")]
const MOST_LINES: usize = 80;
/// A walk ends after this many steps, however long its line is.
#[cfg(feature = "web")]
pub const MOST_STEPS: usize = 100;
/// How far apart, across and up, two tracings of one path may be. One step after they part, the built-in paths are
/// twice as far apart as that.
#[cfg(feature = "web")]
const WOBBLE: [f64; 2] = [0.03, 0.12];

/// Path n from (0, 0) to (1, 0). Even ones pass above the obstacle, and odd ones below.
///
/// y = y₀(1 − u) + (c ± h) u, where u is a bump that is 1 beside the obstacle and c is the obstacle's height.
pub fn around([across, up]: Place, n: usize, random: &mut Random) -> Vec<Place> {
    let start = 0.02 * random.normal();
    let peak = up + random.uniform(0.25, 0.31) * if n.is_multiple_of(2) { 1.0 } else { -1.0 };
    let place = |step| {
        let x = f64::from(step) / f64::from(STEPS);
        let u = (1.0 - ((x - across) / 0.33).powi(2)).max(0.0);
        [x, start * (1.0 - u) + peak * u]
    };
    (0..=STEPS).map(place).collect()
}

/// The places at which walkers step along some drawn lines.
///
/// No hand draws two lines exactly together, and a network would read the side from the slightest gap. So lines that
/// run within a wobble of each other are one path there.
#[cfg(feature = "web")]
pub fn footsteps(lines: &[Vec<Place>]) -> Vec<Vec<Place>> {
    let paths: Vec<Vec<Place>> = lines.iter().take(MOST_LINES).map(|line| in_step(line)).collect();
    let merged = |&[x, y]: &Place| {
        let is_near =
            |other: &&Place| (other[0] - x).abs() < WOBBLE[0] && (other[1] - y).abs() < WOBBLE[1];
        let near: Vec<&Place> = paths.iter().flatten().filter(is_near).collect();
        [0, 1].map(|k| near.iter().map(|place| place[k]).sum::<f64>() / near.len() as f64)
    };
    paths.iter().map(|path| path.iter().map(merged).collect()).collect()
}

/// A step ends wherever one of the built-in paths' does, or else once it is as long as their longest.
#[cfg(feature = "web")]
pub fn in_step(line: &[Place]) -> Vec<Place> {
    let column = |[x, _]: Place| (x * f64::from(STEPS)).floor();
    let (mut path, mut before) = (Vec::from_iter(line.first().copied()), 0.0);
    for pair in line.windows(2) {
        let parts = (distance(pair[0], pair[1]) / 0.002).ceil().clamp(1.0, 1000.0);
        for part in 0..=parts as u32 {
            let place =
                [0, 1].map(|k| pair[0][k] + (pair[1][k] - pair[0][k]) * f64::from(part) / parts);
            let length = distance(place, path[path.len() - 1]);
            if length > STRIDES[1] || (length > STRIDES[0] && column(place) != before) {
                path.push(place);
            }
            before = column(place);
        }
    }
    path.truncate(MOST_STEPS);
    path
}

/// One of many slightly different walks in those footsteps. It sways up and down, with an SD of 0.016.
#[cfg(feature = "web")]
pub fn along(footsteps: &[Place], random: &mut Random) -> Vec<Place> {
    let mut sway = random.normal();
    let place = |&[x, y]: &Place| {
        sway = 0.8 * sway + 0.6 * random.normal();
        [x, y + 0.016 * sway]
    };
    footsteps.iter().map(place).collect()
}

/// `points` rows of a position and its step, from path after path, with noise of this SD on each position.
pub fn steps(points: usize, noise: f64, random: &mut Random, path: &Paths) -> Vec<[f64; 4]> {
    let (mut rows, mut n) = (Vec::new(), 0);
    while rows.len() < points {
        let mut places = path(n, random);
        places.as_flattened_mut().iter_mut().for_each(|value| *value += noise * random.normal());
        for pair in places.windows(2) {
            let ([x, y], [next_x, next_y]) = (pair[0], pair[1]);
            rows.push([x, y, next_x - x, next_y - y]);
        }
        n += 1;
    }
    rows.truncate(points);
    rows
}
