//! The true p(t | x) of any formula, by rejection: draw many points, and keep those whose x is nearest.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::budget::Budget;
use super::estimate::{Doubt, estimate};
use crate::data::Data;
use crate::data::formula::Formula;
use crate::figures::plot::frame::Point;
use crate::math::random::{Random, Stream};
use crate::math::statistics::{GOLDEN_SECTION, order, quantile, sorted};

/// It ends at this many numbers (16 MB) or this many operations, whichever comes first.
const MOST_VALUES: usize = 4_000_000;
const MOST_WORK: usize = 60_000_000;
/// The operations in one turn, which takes about 8 ms.
const TURN: usize = 250_000;
/// The points that are kept at one x. They give a smooth density to about 0.015 in total variation.
const KEPT: usize = 24_000;
/// The first of the points tell how far to reach.
const SAMPLE: usize = 20_000;
/// A value that this many of those share is a point mass, and says nothing of the values beside it.
const POINT_MASS: usize = 4;
/// x cannot occur if there is room for this many points between it and the nearest.
const EMPTY_ROOM: f64 = 50.0;
/// A figure asks about the same few slices in every frame.
const REMEMBERED: usize = 16;

/// The simulated points nearest to one x.
pub struct Neighbours {
    /// For each target, its values from the nearest point on. They are empty where x cannot occur.
    pub targets: Vec<Vec<f64>>,
    /// How far each point lies from x, in widths of the middle 90% of the inputs.
    pub distances: Vec<f64>,
    /// Each target's density as points (t, p), or why the draws cannot give it.
    pub curves: Vec<Result<Vec<Point>, Doubt>>,
}

/// It draws no point until a figure asks for the truth, and remembers its last few answers.
pub struct Simulation {
    is_asked_for: Cell<bool>,
    draws: RefCell<Draws>,
    answers: RefCell<Vec<(Vec<f64>, Rc<Neighbours>)>>,
}

/// The points so far.
struct Draws {
    formula: Formula,
    random: Random,
    inputs: usize,
    /// Each column's median and width. Measured from those, a value keeps its digits in an `f32`.
    scales: Vec<[f64; 2]>,
    /// The inputs and then the targets.
    columns: Vec<Vec<f32>>,
    /// How many points have been tried, and how many are to be.
    tried: usize,
    wanted: usize,
    /// The values of each input that have a probability of their own, in rising order.
    point_masses: Vec<Vec<f64>>,
}

impl Simulation {
    /// `data` has some of the formula's points.
    pub fn new(formula: Formula, data: &Data) -> Self {
        let draws = RefCell::new(Draws::new(formula, data));
        Self { is_asked_for: Cell::new(false), draws, answers: RefCell::default() }
    }

    /// Draws some more points, if the truth has been asked for and some are missing. Gives whether it did.
    pub fn advance(&self) -> bool {
        let mut draws = self.draws.borrow_mut();
        let is_under_way = self.is_asked_for.get() && !draws.are_all_there();
        if is_under_way {
            draws.draw_more();
        }
        is_under_way
    }

    /// It takes all the points to be drawn, and then one more turn to search them.
    pub fn near(&self, x: &[f64], budget: &Budget) -> Option<Rc<Neighbours>> {
        self.is_asked_for.set(true);
        while !self.draws.borrow().are_all_there() {
            budget.allows_all().then(|| self.advance())?;
        }
        let mut answers = self.answers.borrow_mut();
        if answers.iter().all(|(at, _)| at != x) && budget.allows_turn() {
            answers.insert(0, (x.to_vec(), Rc::new(self.draws.borrow().search(x))));
            answers.truncate(REMEMBERED);
        }
        answers.iter().find(|(at, _)| at == x).map(|(_, known)| known.clone())
    }
}

impl Draws {
    fn new(formula: Formula, data: &Data) -> Self {
        let scale = |column: ndarray::ArrayView1<f64>| {
            let ranked = sorted(column.to_vec());
            let width = quantile(&ranked, 0.95) - quantile(&ranked, 0.05);
            // A power of two keeps whole numbers exact.
            [quantile(&ranked, 0.5), if width > 0.0 { width.log2().round().exp2() } else { 1.0 }]
        };
        let scales: Vec<[f64; 2]> =
            data.x.columns().into_iter().chain(data.t.columns()).map(scale).collect();
        Self {
            wanted: (MOST_VALUES / scales.len()).min(MOST_WORK / formula.operations()),
            formula,
            random: Random::new(0, Stream::Samples),
            inputs: data.x.ncols(),
            columns: vec![Vec::new(); scales.len()],
            scales,
            tried: 0,
            point_masses: Vec::new(),
        }
    }

    fn are_all_there(&self) -> bool {
        self.tried == self.wanted
    }

    fn draw_more(&mut self) {
        let (tried, mut rows) = (self.tried, <[Vec<f64>; 2]>::default());
        let points = (self.wanted - tried).min(TURN / self.formula.operations());
        let share = |n: usize| ((tried + n) as f64 * GOLDEN_SECTION).fract();
        // A fault too rare for the data to have met it ends the simulation with what it has.
        let is_sound = self.formula.draw(points, &share, &mut self.random, &mut rows).is_ok();
        self.tried = if is_sound { tried + points } else { self.wanted };
        let (d, c) = (self.inputs, self.columns.len() - self.inputs);
        for (k, (column, [median, width])) in self.columns.iter_mut().zip(&self.scales).enumerate()
        {
            let values = if k < d {
                rows[0].iter().skip(k).step_by(d)
            } else {
                rows[1].iter().skip(k - d).step_by(c)
            };
            column.reserve_exact(self.wanted - column.len());
            column.extend(values.map(|value| ((value - median) / width) as f32));
        }
        if self.are_all_there() {
            self.point_masses =
                self.columns[..d].iter().map(|column| point_masses(column)).collect();
        }
    }

    fn search(&self, x: &[f64]) -> Neighbours {
        let (rows, distances) = self.nearest(x);
        let values = |(column, [median, width]): (&Vec<f32>, &[f64; 2])| {
            rows.iter().map(|&n| median + width * f64::from(column[n])).collect()
        };
        let targets: Vec<Vec<f64>> =
            self.columns.iter().zip(&self.scales).skip(self.inputs).map(values).collect();
        Neighbours {
            curves: targets.iter().map(|values| estimate(values)).collect(),
            targets,
            distances,
        }
    }

    /// The nearest points, in order, and their distances.
    fn nearest(&self, x: &[f64]) -> (Vec<usize>, Vec<f64>) {
        let at: Vec<f32> = x
            .iter()
            .zip(&self.scales)
            .map(|(x, [median, width])| ((x - median) / width) as f32)
            .collect();
        let (first, count) = (&self.columns[0], self.columns[0].len());
        let is_mass = |k: usize, value: f32| {
            self.point_masses[k].binary_search_by(|mass| mass.total_cmp(&value.into())).is_ok()
        };
        let on_mass: Vec<bool> = (0..at.len()).map(|k| is_mass(k, at[k])).collect();
        let distance = |n: usize| {
            let square = |k: usize| match self.columns[k][n] {
                value if value != at[k] && (on_mass[k] || is_mass(k, value)) => f64::INFINITY,
                value => f64::from(value - at[k]).powi(2),
            };
            (0..at.len()).map(square).sum::<f64>().sqrt()
        };
        let mut sample: Vec<f64> =
            (0..count.min(SAMPLE)).map(distance).filter(|distance| distance.is_finite()).collect();
        let rank = (KEPT * count.min(SAMPLE) / count.max(1)).min(sample.len().saturating_sub(1));
        let reach = if sample.is_empty() {
            0.0
        } else {
            *sample.select_nth_unstable_by(rank, f64::total_cmp).1
        };
        // The first input alone rules out nearly all the points, and quickly.
        let (center, limit, mut rows, mut distances) =
            (at[0], reach as f32, Vec::new(), Vec::new());
        for (n, value) in first.iter().enumerate() {
            if (value - center).abs() <= limit && rows.len() < 2 * KEPT && distance(n) <= reach {
                rows.push(n);
                distances.push(distance(n));
            }
        }
        let ranks = order(&distances);
        let dimensions = on_mass.iter().filter(|&&is| !is).count() as i32;
        let room = |&i: &usize| {
            if reach > 0.0 {
                (distances[i] / reach).powi(dimensions) * ranks.len() as f64
            } else {
                0.0
            }
        };
        let occurs = ranks.first().is_some_and(|nearest| room(nearest) < EMPTY_ROOM);
        ranks.iter().filter(|_| occurs).map(|&i| (rows[i], distances[i])).unzip()
    }
}

fn point_masses(column: &[f32]) -> Vec<f64> {
    let ranked = sorted(column.iter().take(SAMPLE).map(|&value| value.into()).collect());
    ranked.chunk_by(|a, b| a == b).filter(|run| run.len() >= POINT_MASS).map(|run| run[0]).collect()
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use std::f64::consts::{PI, TAU};

    use super::*;
    use crate::math::normal::pdf;
    use crate::{SimulateOptions, simulate};

    fn simulation_of(text: &str) -> Simulation {
        let data = simulate(text, SimulateOptions { seed: Some(1), ..Default::default() }).unwrap();
        Simulation::new(Formula::new(text, None, None).unwrap(), &data)
    }

    /// From the density that is proportional to `joint` within this range of t, if a curve is drawn at all.
    fn total_variation(
        simulation: &Simulation,
        x: f64,
        [low, high]: [f64; 2],
        joint: &dyn Fn(f64, f64) -> f64,
    ) -> Option<f64> {
        let curve = simulation.near(&[x], &Budget::default()).unwrap().curves[0].clone().ok()?;
        let drawn = |t: f64| match curve.partition_point(|point| point[0] < t) {
            i if i == 0 || i == curve.len() => 0.0,
            i => {
                let ([a, p], [b, q]) = (curve[i - 1], curve[i]);
                p + (q - p) * (t - a) / (b - a)
            }
        };
        let step = (high - low) / 40_000.0;
        let ts: Vec<f64> = (0..40_000).map(|i| low + (f64::from(i) + 0.5) * step).collect();
        let total: f64 = ts.iter().map(|&t| joint(x, t) * step).sum();
        // For two densities, the total variation is what one has above the other.
        Some(ts.iter().map(|&t| (joint(x, t) / total - drawn(t)).max(0.0) * step).sum())
    }

    type Case<'a> = (&'a str, &'a [f64], [f64; 2], &'a dyn Fn(f64, f64) -> f64);

    fn errors(cases: &[Case]) -> Vec<Option<f64>> {
        let of_case = |&(text, xs, range, joint): &Case| {
            let simulation = simulation_of(text);
            xs.iter().map(|&x| total_variation(&simulation, x, range, joint)).collect::<Vec<_>>()
        };
        cases.iter().flat_map(of_case).collect()
    }

    #[test]
    fn an_easy_truth_is_drawn_and_is_right() {
        let errors = errors(&[
            (
                "t = uniform(0, 1); x = t + 0.3 sin(2πt) + uniform(-0.1, 0.1)",
                &[0.2, 0.5, 0.8],
                [0.0, 1.0],
                &|x, t| f64::from((x - t - 0.3 * (TAU * t).sin()).abs() < 0.1),
            ),
            (
                "t = uniform(-10.5, 10.5); x = 7 sin(0.75t) + 0.5t + normal(0, 1)",
                &[-6.0, 0.0, 3.0],
                [-10.5, 10.5],
                &|x, t| pdf(x - 7.0 * (0.75 * t).sin() - 0.5 * t),
            ),
            (
                "t = normal(0, 1); x = t + normal(0, 0.5)",
                &[-1.5, 0.0, 1.0],
                [-6.0, 6.0],
                &|x, t| pdf(t) * pdf(2.0 * (x - t)),
            ),
            (
                "t = uniform(-1, 1); x = t^2 + normal(0, 0.05)",
                &[0.05, 0.3, 0.7],
                [-1.0, 1.0],
                &|x, t| pdf(20.0 * (x - t * t)),
            ),
            (
                "x = uniform(0, 3); t = sin(2x) + (0.1 + 0.1x) normal(0, 1)",
                &[0.6, 1.5, 2.4],
                [-4.0, 4.0],
                &|x, t| pdf((t - (2.0 * x).sin()) / (0.1 + 0.1 * x)),
            ),
        ]);
        assert!(errors.iter().all(|error| error.is_some_and(|error| error < 0.05)), "{errors:.3?}");
        println!("{errors:.3?}");
    }

    #[test]
    fn a_hard_truth_is_right_or_is_not_drawn() {
        let errors = errors(&[
            (
                "t = normal(0, 1); x = exp(t + normal(0, 0.05))",
                &[0.1, 1.0, 3.0, 6.0, 10.0, 15.0, 25.0],
                [-5.0, 5.0],
                &|x, t| pdf(t) * pdf(20.0 * (x.ln() - t)),
            ),
            (
                "x = uniform(0, 1); t = x + 0.1 tan(uniform(-π/2, π/2))",
                &[0.2, 0.5],
                [-50.0, 50.0],
                &|x, t| 0.1 / PI / (0.01 + (t - x).powi(2)),
            ),
            (
                "t = uniform(-1, 1); x = t + 0.1 tan(uniform(-π/2, π/2))",
                &[0.0, 0.7, 1.2, 5.0],
                [-1.0, 1.0],
                &|x, t| 1.0 / (0.01 + (t - x).powi(2)),
            ),
            (
                "t = uniform(-1, 1); x = max(0, t + normal(0, 0.1))",
                &[0.0, 0.001, 0.01, 0.05],
                [-1.0, 1.0],
                &|x, t| {
                    if x == 0.0 { crate::math::normal::cdf(-10.0 * t) } else { pdf(10.0 * (x - t)) }
                },
            ),
            ("t = uniform(0, 1); x = t + normal(0, 0.002)", &[0.5], [0.45, 0.55], &|x, t| {
                pdf(500.0 * (x - t))
            }),
        ]);
        assert!(errors.iter().flatten().all(|&error| error < 0.05), "{errors:.3?}");
        assert!(errors.iter().flatten().count() >= 9, "{errors:.3?}");
        println!("{errors:.3?}");
    }

    #[test]
    fn a_truth_that_is_found_in_turns_is_the_one_that_is_found_at_once() {
        let text = "t = normal(0, 1); x = t^2 + normal(0, 0.5)";
        let simulation = simulation_of(text);
        assert!(!simulation.advance(), "nothing is simulated before it is asked for");
        // With no time at all, each drawing makes one turn.
        let turn = || {
            let budget = Budget::of(0.0, || 0.0);
            let near = simulation.near(&[1.0], &budget);
            assert_eq!(near.is_none(), budget.is_unfinished());
            near
        };
        assert!(turn().is_none());
        while simulation.advance() {}
        let at_once = simulation_of(text).near(&[1.0], &Budget::default()).unwrap();
        assert_eq!(turn().unwrap().curves, at_once.curves);
    }

    #[test]
    fn a_truth_that_is_absent_has_its_reason() {
        let doubt = |text, x| {
            simulation_of(text).near(&[x], &Budget::default()).unwrap().curves[0].clone().err()
        };
        assert_eq!(
            doubt("t = choice(0, 1); x = t + uniform(0, 0.2)", 0.5),
            Some(Doubt::Impossible)
        );
        assert_eq!(doubt("t = uniform(-1, 1); x = max(0, t)", -0.01), Some(Doubt::Impossible));
        assert_eq!(
            doubt("x = uniform(0, 1); t = max(0, normal(x, 1))", 0.5),
            Some(Doubt::PointMass)
        );
        assert_eq!(doubt("t = uniform(-1, 1); x = t^3", 0.5), Some(Doubt::TooSharp));
        assert_eq!(doubt("x = uniform(0, 1); t = poisson(3x)", 0.5), None);
    }
}
