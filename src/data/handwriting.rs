//! A line of writing as a data set: from the pen's last few moves, predict its next (after Graves 2013).
//!
//! Lengths are in steps, of which about five make the height of a small letter.

use super::fork::Place;
use super::{Data, matrix};
use crate::math::random::{Random, Stream};
use crate::math::statistics::{distance, quantile, sorted};

/// One line is too few points, so it is copied with small changes until there are this many moves.
const MOVES: usize = 6000;
/// The SD of those changes to its width, its height and its slant.
const VARIETY: f64 = 0.04;
/// The inputs are the mean moves between these numbers of steps back: the recent past in detail, and the rest in outline.
const LAGS: [usize; 8] = [0, 1, 2, 3, 5, 8, 12, 18];
/// The height, two numbers for each mean move, and whether the pen was lifted for each of the last two.
pub const INPUTS: usize = 1 + 2 * (LAGS.len() - 1) + 2;
/// A jump counts in the inputs as no longer than this, so that it does not drown the moves around it.
const LONGEST_REMEMBERED: f64 = 2.0;
/// The least ink that shows a hand, as a length. The pad is 2 wide.
const LEAST_INK: f64 = 0.8;

/// "mixtures can write in your hand" in Hershey's script font, which its licence credits: the Hershey Fonts were
/// made by Dr A. V. Hershey at the US National Bureau of Standards, and put in their usual format by James Hurt.
const SAMPLE: &str = include_str!("handwriting.txt");

pub fn sample() -> Vec<Vec<Place>> {
    let stroke = |line: &str| {
        line.split(' ').flat_map(str::parse).collect::<Vec<f64>>().as_chunks().0.to_vec()
    };
    SAMPLE.lines().map(stroke).collect()
}

/// Where the pen is, and whether it came there through the air.
#[derive(Clone, Copy, Debug, Default)]
pub struct Mark {
    pub at: Place,
    pub is_lifted: bool,
}

/// What the network is told about the marks so far. Before the first, the pen stood still.
pub fn inputs(marks: &[Mark]) -> Vec<f64> {
    let back = |lag: usize| marks[(marks.len() - 1).saturating_sub(lag)];
    let moved = |lag: usize| {
        let (to, from) = (back(lag).at, back(lag + 1).at);
        [0, 1].map(|k| (to[k] - from[k]) / (distance(to, from) / LONGEST_REMEMBERED).max(1.0))
    };
    let mut inputs = vec![back(0).at[1]];
    for lags in LAGS.windows(2) {
        let sum = (lags[0]..lags[1]).map(moved).fold([0.0; 2], |a, b| [a[0] + b[0], a[1] + b[1]]);
        inputs.extend(sum.map(|sum| sum / (lags[1] - lags[0]) as f64));
    }
    inputs.extend([0, 1].map(|lag| f64::from(u8::from(back(lag).is_lifted))));
    inputs
}

/// The targets are the move across, the move up, and 1 if the pen is lifted for it. Too little ink gives none.
pub fn moves(strokes: &[Vec<Place>]) -> Option<Data> {
    let ink: f64 = strokes
        .iter()
        .flat_map(|stroke| stroke.windows(2))
        .map(|pair| distance(pair[0], pair[1]))
        .sum();
    if ink < LEAST_INK {
        return None;
    }
    let even = resampled(strokes, ink / 1000.0, 0.0);
    let [xs, ys] = [0, 1].map(|k| sorted(even.iter().map(|mark| mark.at[k]).collect()));
    let (middle, height) = (quantile(&ys, 0.5), quantile(&ys, 0.92) - quantile(&ys, 0.08));
    // Tall, busy characters need shorter steps than their height suggests, and a flat line longer ones.
    let step =
        (height / 5.0).min(ink / 150.0).max((xs[xs.len() - 1] - xs[0]) / 300.0).max(ink / 2000.0);

    let (mut random, mut x, mut t) = (Random::new(0, Stream::Example), Vec::new(), Vec::new());
    while t.len() < 3 * MOVES {
        let [wider, taller, slant] = [1.0, 1.0, 0.0].map(|usual| usual + VARIETY * random.normal());
        let varied = |&[x, y]: &Place| {
            [(wider * x + slant * (y - middle)) / step, taller * (y - middle) / step]
        };
        let copy: Vec<Vec<Place>> =
            strokes.iter().map(|stroke| stroke.iter().map(varied).collect()).collect();
        let marks = resampled(&copy, 1.0, random.uniform(0.0, 1.0));
        for n in 1..marks.len() {
            let (from, to) = (marks[n - 1].at, marks[n].at);
            x.extend(inputs(&marks[..n]));
            t.extend([to[0] - from[0], to[1] - from[1], f64::from(u8::from(marks[n].is_lifted))]);
        }
    }
    let t_names = ["across", "up", "lifted"].map(str::to_owned).to_vec();
    Some(Data { t_names, ..Data::unchecked(matrix(x, INPUTS), matrix(t, 3)) })
}

/// Marks that are `step` apart along each stroke, from a share `phase` of a step on. A dot keeps its one mark.
fn resampled(strokes: &[Vec<Place>], step: f64, phase: f64) -> Vec<Mark> {
    let mut marks = Vec::new();
    for stroke in strokes.iter().filter(|stroke| !stroke.is_empty()) {
        let (first, mut next) = (marks.len(), phase * step);
        for pair in stroke.windows(2) {
            let length = distance(pair[0], pair[1]);
            while next < length {
                let at = [0, 1].map(|k| pair[0][k] + (pair[1][k] - pair[0][k]) * next / length);
                marks.push(Mark { at, is_lifted: marks.len() == first });
                next += step;
            }
            next -= length;
        }
        if marks.len() == first {
            marks.push(Mark { at: stroke[0], is_lifted: true });
        }
    }
    marks
}
