//! A formula as a list of steps, each an operation on the results of others, and how that is run for one point.

use super::fault::Place;
use crate::math::random::Random;

#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Number(f64),
    /// One of `+ - * /`.
    Arithmetic(char),
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
    Many(fn(&[f64]) -> f64),
    /// Sorting only reorders the points, so it leaves each number as it is.
    Sort,
    /// The place between two ends that this point has on every grid.
    Grid,
    Draw(Draw),
}

#[derive(Clone, Copy, Debug)]
pub struct Draw {
    /// There is none if an argument is out of its range.
    pub sample: fn(&[f64], &mut Random) -> Option<f64>,
    /// The two ends of its density, if it has any.
    pub range: fn(&[f64]) -> Option<[f64; 2]>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub operation: Operation,
    /// The positions of the steps whose results it takes.
    pub arguments: Vec<usize>,
    pub place: Place,
}

impl Operation {
    /// Its value, if that depends on these arguments alone.
    #[inline(always)]
    pub fn apply(self, arguments: &[f64]) -> Option<f64> {
        Some(match self {
            Self::Number(value) => value,
            Self::Arithmetic(sign) => arithmetic(sign, arguments[0], arguments[1]),
            Self::Unary(f) => f(arguments[0]),
            Self::Binary(f) => f(arguments[0], arguments[1]),
            Self::Many(f) => f(arguments),
            Self::Sort => arguments[0],
            Self::Grid | Self::Draw(_) => return None,
        })
    }
}

#[inline(always)]
fn arithmetic(sign: char, a: f64, b: f64) -> f64 {
    match sign {
        '+' => a + b,
        '-' => a - b,
        '*' => a * b,
        _ => a / b,
    }
}

/// Works out the steps in this `order` for one new point, which lies this `share` of the way along the grids.
///
/// `arguments` is room to work in. The error is the place of a draw whose arguments are out of their range.
pub fn run(
    steps: &[Step],
    order: &[usize],
    share: f64,
    results: &mut [f64],
    arguments: &mut [f64],
    random: &mut Random,
) -> Result<(), Place> {
    for &position in order {
        let step = &steps[position];
        // Most steps are arithmetic, which need not gather its two arguments first.
        if let (Operation::Arithmetic(sign), &[a, b]) = (step.operation, &step.arguments[..]) {
            results[position] = arithmetic(sign, results[a], results[b]);
            continue;
        }
        let mut count = 0;
        for &k in &step.arguments {
            (arguments[count], count) = (results[k], count + 1);
        }
        let arguments = &arguments[..count];
        results[position] = match step.operation {
            Operation::Grid => (1.0 - share) * arguments[0] + share * arguments[1],
            Operation::Draw(draw) => match (draw.sample)(arguments, random) {
                Some(value) => value,
                None if arguments.iter().all(|argument| argument.is_finite()) => {
                    return Err(step.place);
                }
                None => f64::NAN,
            },
            pure => pure.apply(arguments).unwrap_or(f64::NAN),
        };
    }
    Ok(())
}
