//! A formula as a list of operations on a stack of numbers, and how that is run for one point.

use super::tokens::Place;
use crate::error::Result;
use crate::math::random::Random;
use crate::phrase;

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
    Uniform,
    Normal(Place),
    /// One of this many values, each as likely.
    Choice(usize),
}

impl Operation {
    /// How many values it takes off the stack.
    pub fn arguments(self) -> usize {
        match self {
            Self::Number(_) | Self::Load(_) => 0,
            Self::Store(_) | Self::Unary(_) => 1,
            Self::Arithmetic(_) | Self::Binary(_) | Self::Uniform | Self::Normal(_) => 2,
            Self::Choice(count) => count,
        }
    }
}

/// What a name before a bracket stands for.
#[derive(Clone, Copy)]
pub enum Function {
    Unary(fn(f64) -> f64),
    Binary(fn(f64, f64) -> f64),
    /// Of two values or more, taken in pairs.
    Fold(fn(f64, f64) -> f64),
    Uniform,
    Normal,
    Choice,
}

/// Each with its name and its arguments. libm gives the same digits on every platform.
pub const FUNCTIONS: [(&str, &str, Function); 15] = [
    ("sin", "a", Function::Unary(libm::sin)),
    ("cos", "a", Function::Unary(libm::cos)),
    ("tan", "a", Function::Unary(libm::tan)),
    ("atan2", "y, x", Function::Binary(libm::atan2)),
    ("exp", "a", Function::Unary(libm::exp)),
    ("log", "a", Function::Unary(libm::log)),
    ("sqrt", "a", Function::Unary(f64::sqrt)),
    ("abs", "a", Function::Unary(f64::abs)),
    ("tanh", "a", Function::Unary(libm::tanh)),
    ("floor", "a", Function::Unary(f64::floor)),
    // Unlike `f64::min`, these do not hide a value that is not a number.
    ("min", "a, b, …", Function::Fold(|a, b| if a < b || a.is_nan() { a } else { b })),
    ("max", "a, b, …", Function::Fold(|a, b| if a > b || a.is_nan() { a } else { b })),
    ("uniform", "low, high", Function::Uniform),
    ("normal", "mean, sd", Function::Normal),
    ("choice", "a, b, …", Function::Choice),
];

pub fn arithmetic(left: f64, sign: char, right: f64) -> f64 {
    match sign {
        '+' => left + right,
        '-' => left - right,
        '*' => left * right,
        _ => left / right,
    }
}

/// Works out every variable for one new point. The parser has seen to it that the stack never runs out.
pub fn run(
    program: &[Operation],
    variables: &mut [f64],
    stack: &mut Vec<f64>,
    random: &mut Random,
) -> Result<()> {
    let pop = |stack: &mut Vec<f64>| stack.pop().unwrap_or(f64::NAN);
    for &operation in program {
        let value = match operation {
            Operation::Number(value) => value,
            Operation::Load(variable) => variables[variable],
            Operation::Store(variable) => {
                variables[variable] = pop(stack);
                continue;
            }
            Operation::Arithmetic(sign) => {
                let right = pop(stack);
                arithmetic(pop(stack), sign, right)
            }
            Operation::Unary(f) => f(pop(stack)),
            Operation::Binary(f) => {
                let right = pop(stack);
                f(pop(stack), right)
            }
            Operation::Uniform => {
                let high = pop(stack);
                random.uniform(pop(stack), high)
            }
            Operation::Normal(place) => match (pop(stack), pop(stack)) {
                (sd, _) if sd < 0.0 => {
                    return Err(place.fault(phrase::negative_sd()));
                }
                (sd, mean) => mean + sd * random.normal(),
            },
            Operation::Choice(count) => {
                let first = stack.len() - count;
                let chosen = stack[first + random.below(count)];
                stack.truncate(first);
                chosen
            }
        };
        stack.push(value);
    }
    Ok(())
}
