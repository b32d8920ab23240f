//! The true p(t | x) of any formula, by rejection: draw many points, and keep those whose x is nearest.

use std::cell::RefCell;
use std::rc::Rc;

use crate::formula::Formula;
use crate::math::random::{Random, Stream};
use crate::math::statistics::sorted;
use crate::plot::frame::Range;

/// It ends at this many numbers (16 MB) or this many operations, whichever comes first.
const MOST_VALUES: usize = 2_000_000;
const MOST_POINTS: usize = 400_000;
const MOST_WORK: usize = 40_000_000;
/// The operations in one turn, which takes about 10 ms.
const TURN: usize = 400_000;
/// One point in this many is kept. With several inputs, as many would reach too far from x.
const KEPT_OF_ONE_INPUT: usize = 100;
const KEPT_OF_SEVERAL: usize = 1600;
/// The reach is that of this many kept points, which gives their number to within a sixth.
const SAMPLED: usize = 40;
/// If even the nearest is this share of the way to the furthest, x lies outside the data.
const OUTSIDE: f64 = 0.7;
/// A figure asks about the same few slices in every frame.
const REMEMBERED: usize = 16;

/// The simulated points nearest to one x.
#[derive(Default)]
pub struct Neighbours {
    /// A list for each target. They are empty where x cannot occur.
    pub targets: Vec<Vec<f64>>,
    /// How far the furthest lies from x, as a share of the inputs' ranges.
    pub reach: f64,
}

pub struct Simulation {
    formula: Formula,
    random: Random,
    /// The range of each input, which puts them on one scale.
    ranges: Vec<Range>,
    targets: usize,
    rows: [Vec<f64>; 2],
    /// How many points are still to be drawn.
    due: usize,
    answers: RefCell<Vec<(Vec<f64>, Rc<Neighbours>)>>,
}

impl Simulation {
    pub fn new(formula: Formula, ranges: Vec<Range>) -> Self {
        let targets = formula.names()[1].len();
        let due = MOST_POINTS
            .min(MOST_VALUES / (ranges.len() + targets))
            .min(MOST_WORK / formula.operations());
        let random = Random::new(0, Stream::Samples);
        Self {
            formula,
            random,
            ranges,
            targets,
            rows: Default::default(),
            due,
            answers: RefCell::default(),
        }
    }

    /// Draws some more points, unless it has them all. Gives whether it did.
    pub fn refine(&mut self) -> bool {
        let points = self.due.min(TURN / self.formula.operations());
        if points == 0 {
            return false;
        }
        // A fault too rare for the data to have met it ends the simulation with what it has.
        let is_sound = self.formula.draw(points, &mut self.random, &mut self.rows).is_ok();
        self.due = if is_sound { self.due - points } else { 0 };
        self.answers.get_mut().clear();
        true
    }

    pub fn near(&self, x: &[f64]) -> Rc<Neighbours> {
        let mut answers = self.answers.borrow_mut();
        if let Some((_, known)) = answers.iter().find(|(at, _)| at == x) {
            return known.clone();
        }
        let found = Rc::new(self.search(x));
        answers.insert(0, (x.to_vec(), found.clone()));
        answers.truncate(REMEMBERED);
        found
    }

    fn search(&self, x: &[f64]) -> Neighbours {
        let (d, c, [inputs, targets]) = (x.len(), self.targets, &self.rows);
        let scales: Vec<f64> = self.ranges.iter().map(|[low, high]| 1.0 / (high - low)).collect();
        let squared_distance = |n: usize| {
            let mut sum = 0.0;
            for k in 0..d {
                sum += ((inputs[n * d + k] - x[k]) * scales[k]).powi(2);
            }
            sum
        };
        // The points are in random order, so the first of them tell how far to reach.
        let (count, share) =
            (inputs.len() / d, if d == 1 { KEPT_OF_ONE_INPUT } else { KEPT_OF_SEVERAL });
        let mut sample: Vec<f64> = (0..count.min(SAMPLED * share)).map(squared_distance).collect();
        let mut near = Neighbours { targets: vec![Vec::new(); c], reach: 0.0 };
        let Some(rank) = (sample.len() / share).checked_sub(1) else { return near };
        let furthest = *sample.select_nth_unstable_by(rank, f64::total_cmp).1;
        near.reach = furthest.sqrt();
        if sample[..=rank].iter().any(|distance| distance.sqrt() <= OUTSIDE * near.reach) {
            // An input with only a few values has far more points at each than are needed.
            for n in (0..count).filter(|&n| squared_distance(n) <= furthest).take(2 * count / share)
            {
                (0..c).for_each(|k| near.targets[k].push(targets[n * c + k]));
            }
        }
        near
    }
}

/// A smoothed histogram: p(t) = Σₙ max(0, 1 − |t − tₙ| / h) / (N h), as points (t, p) within `range`.
pub fn histogram(values: &[f64], [low, high]: Range) -> Vec<[f64; 2]> {
    let values = sorted(values.to_vec());
    let [first, .., last] = values[..] else { return Vec::new() };
    let count = values.len() as f64;
    // The width suits the stretch that the points cover, without the gaps between their branches.
    let gap = 10.0 * (last - first) / count;
    let covered: f64 = values.windows(2).map(|pair| (pair[1] - pair[0]).min(gap)).sum();
    let h = (0.45 * covered / count.cbrt()).max((high - low) / 400.0);
    let density = |t: f64| {
        let near =
            &values[values.partition_point(|&v| v < t - h)..values.partition_point(|&v| v < t + h)];
        [t, near.iter().map(|v| 1.0 - (t - v).abs() / h).sum::<f64>() / (count * h)]
    };
    crate::plot::frame::steps([low, high], 801).into_iter().map(density).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Example;

    fn finished(text: &str, ranges: Vec<Range>) -> Simulation {
        let mut simulation = Simulation::new(Formula::new(text, None, None).unwrap(), ranges);
        while simulation.refine() {}
        simulation
    }

    #[test]
    fn the_sinusoid_as_a_formula_has_its_exact_slices() {
        let simulation = finished(
            "t = uniform(0, 1); x = t + 0.3 sin(2πt) + uniform(-0.1, 0.1)",
            vec![[-0.1, 1.1]],
        );
        for x in [0.2, 0.5, 0.8] {
            let curve = histogram(&simulation.near(&[x]).targets[0], [-0.1, 1.1]);
            // The exact density has jumps, so it is averaged over each step of the curve.
            let density = |t| Example::InverseSinusoid.true_density(None, x, t).unwrap();
            let exact = |t: f64| {
                (-10..=10).map(|i| density(t + 0.0015 * f64::from(i) / 21.0) / 21.0).sum::<f64>()
            };
            let (mut area, mut ahead, mut worst) = (0.0, 0.0, 0.0_f64);
            for [t, p] in curve {
                (area, ahead) = (area + 0.0015 * p, ahead + 0.0015 * (p - exact(t)));
                worst = worst.max(f64::abs(ahead));
            }
            assert!(
                (area - 1.0).abs() < 0.01 && worst < 0.035,
                "at {x}: area {area}, cdf off by {worst}"
            );
        }
    }

    #[test]
    fn there_is_no_truth_where_x_cannot_occur() {
        let simulation = finished("t = choice(0, 1); x = t + uniform(0, 0.2)", vec![[0.0, 1.2]]);
        assert!(simulation.near(&[0.5]).targets[0].is_empty());
        let kept = &simulation.near(&[1.1]).targets[0];
        assert!(kept.len() > 2000 && kept.iter().all(|&t| t == 1.0));
    }
}
