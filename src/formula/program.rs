//! A formula as a list of operations on a stack of numbers, and how that is run for one point.

use crate::math::random::Random;

#[derive(Clone, Copy, Debug)]
pub enum Operation {
    Number(f64),
    /// Pushes a variable, by its position.
    Load(usize),
    Store(usize),
    /// One of `+ - * /`.
    Arithmetic(char),
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
    Many(usize, fn(&[f64]) -> f64),
    /// The place between two ends that this point has on every grid.
    Grid,
    Draw(Draw),
}

#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub arguments: usize,
    /// There is none if an argument is out of its range.
    pub sample: fn(&[f64], &mut Random) -> Option<f64>,
    /// The two ends of its density, if it has any.
    pub range: fn(&[f64]) -> Option<[f64; 2]>,
}

impl Operation {
    /// How many values it takes off the stack.
    pub fn arguments(self) -> usize {
        match self {
            Self::Number(_) | Self::Load(_) => 0,
            Self::Store(_) | Self::Unary(_) => 1,
            Self::Arithmetic(_) | Self::Binary(_) | Self::Grid => 2,
            Self::Many(count, _) | Self::Draw(Draw { arguments: count, .. }) => count,
        }
    }

    /// Its value, if that depends on these arguments alone.
    #[inline(always)]
    pub fn apply(self, arguments: &[f64]) -> Option<f64> {
        Some(match self {
            Self::Number(value) => value,
            Self::Arithmetic('+') => arguments[0] + arguments[1],
            Self::Arithmetic('-') => arguments[0] - arguments[1],
            Self::Arithmetic('*') => arguments[0] * arguments[1],
            Self::Arithmetic(_) => arguments[0] / arguments[1],
            Self::Unary(f) => f(arguments[0]),
            Self::Binary(f) => f(arguments[0], arguments[1]),
            Self::Many(_, f) => f(arguments),
            Self::Load(_) | Self::Store(_) | Self::Grid | Self::Draw(_) => return None,
        })
    }
}

/// Works out every variable for one new point, which lies this `share` of the way along the grids.
///
/// The compiler has seen to it that `stack` is high enough. The error is the position of a draw whose arguments
/// are out of their range.
pub fn run(
    program: &[Operation],
    share: f64,
    variables: &mut [f64],
    stack: &mut [f64],
    random: &mut Random,
) -> Result<(), usize> {
    let mut height = 0;
    for (position, &operation) in program.iter().enumerate() {
        let first = height - operation.arguments();
        let arguments = &stack[first..height];
        stack[first] = match operation {
            Operation::Load(variable) => variables[variable],
            Operation::Store(variable) => {
                (variables[variable], height) = (arguments[0], first);
                continue;
            }
            Operation::Grid => (1.0 - share) * arguments[0] + share * arguments[1],
            Operation::Draw(draw) => match (draw.sample)(arguments, random) {
                Some(value) => value,
                None if arguments.iter().all(|argument| argument.is_finite()) => {
                    return Err(position);
                }
                None => f64::NAN,
            },
            pure => pure.apply(arguments).unwrap_or(f64::NAN),
        };
        height = first + 1;
    }
    Ok(())
}
