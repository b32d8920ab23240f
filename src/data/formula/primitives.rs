//! The operators, functions and draws that every spelling comes down to. libm gives the same digits on every platform.

use std::ops::{Add, Div, Mul, Sub};

use rand_distr::{Beta, Binomial, Gamma, Poisson, StudentT};

use super::graph::{Term, Type};
use super::program::Operation::{Arithmetic, Binary, Many, Unary};
use super::program::{Draw, Operation};
use crate::math::random::Random;

/// A shape, a rate or a count lies within this factor of 1. The samplers are not made for more.
const MOST: f64 = 1e12;
const POSITIVE: [f64; 2] = [0.0, f64::INFINITY];

macro_rules! arithmetic {
    ($($operator:ident $method:ident $sign:literal),*) => {$(
        impl<Right: Into<Term>> $operator<Right> for Term {
            type Output = Self;

            fn $method(self, right: Right) -> Self {
                Self::Apply(Arithmetic($sign), vec![self, right.into()])
            }
        }
    )*};
}

arithmetic!(Add add '+', Sub sub '-', Mul mul '*', Div div '/');

pub fn number(value: f64) -> Term {
    Term::Number(value)
}

pub fn typed(dtype: Type, a: Term) -> Term {
    Term::As(dtype, Box::new(a))
}

/// Converts as `astype` does.
pub fn cast(dtype: Type, a: Term) -> Term {
    match dtype {
        Type::Bool => operator("!=", a, number(0.0)),
        Type::Integer => typed(dtype, unary(f64::trunc, a)),
        Type::Float => typed(dtype, a),
    }
}

pub fn unary(f: fn(f64) -> f64, a: Term) -> Term {
    Term::Apply(Unary(f), vec![a])
}

pub fn binary(f: fn(f64, f64) -> f64, a: Term, b: Term) -> Term {
    Term::Apply(Binary(f), vec![a, b])
}

/// `~` negates its left side, and ignores its right.
pub fn operator(sign: &str, a: Term, b: Term) -> Term {
    let test: fn(f64, f64) -> f64 = match sign {
        "+" => return a + b,
        "-" => return a - b,
        "*" => return a * b,
        "/" => return a / b,
        "^" | "**" => return binary(libm::pow, a, b),
        // As in Python and R, these round down.
        "//" => return binary(|a, b| (a / b).floor(), a, b),
        "%" => {
            let modulo =
                |a, b| if a % b != 0.0 && (a < 0.0) != (b < 0.0) { a % b + b } else { a % b };
            return binary(modulo, a, b);
        }
        "<" => |a, b| f64::from(a < b),
        "<=" => |a, b| f64::from(a <= b),
        ">" => |a, b| f64::from(a > b),
        ">=" => |a, b| f64::from(a >= b),
        "==" => |a, b| f64::from(a == b),
        "!=" => |a, b| f64::from(a != b),
        "&" => |a, b| f64::from(a != 0.0 && b != 0.0),
        "|" => |a, b| f64::from(a != 0.0 || b != 0.0),
        _ => |a, _| f64::from(a == 0.0),
    };
    typed(Type::Bool, binary(test, a, b))
}

/// Unlike most functions of one number, `abs` and `sign` keep its type.
pub fn abs(a: Term) -> Term {
    Term::Apply(Many(|a| a[0].abs()), vec![a])
}

pub fn sign(a: Term) -> Term {
    Term::Apply(Many(|a| if a[0] == 0.0 { 0.0 } else { a[0].signum() }), vec![a])
}

pub fn round(a: Term, digits: Term) -> Term {
    let round =
        |a, digits| f64::round_ties_even(a * libm::pow(10.0, digits)) / libm::pow(10.0, digits);
    binary(round, a, digits)
}

/// Unlike `f64::min`, this does not hide a value that is not a number.
pub fn min(all: Vec<Term>) -> Term {
    Term::Apply(
        Many(|all| all.iter().fold(all[0], |a, &b| if a < b || a.is_nan() { a } else { b })),
        all,
    )
}

pub fn max(all: Vec<Term>) -> Term {
    Term::Apply(
        Many(|all| all.iter().fold(all[0], |a, &b| if a > b || a.is_nan() { a } else { b })),
        all,
    )
}

pub fn select(condition: Term, a: Term, b: Term) -> Term {
    Term::Apply(Many(|all| if all[0] != 0.0 { all[1] } else { all[2] }), vec![condition, a, b])
}

/// The item at a position, which counts from 0.
pub fn pick(position: Term, items: Term) -> Term {
    let pick =
        |all: &[f64]| *all[1..].get(all[0] as usize).filter(|_| all[0] >= 0.0).unwrap_or(&f64::NAN);
    Term::Apply(Many(pick), vec![position, items])
}

pub fn grid(start: Term, stop: Term) -> Term {
    Term::Apply(Operation::Grid, vec![start, stop])
}

pub fn sort(a: Term) -> Term {
    Term::Apply(Operation::Sort, vec![a])
}

type Sampler = fn(&[f64], &mut Random) -> Option<f64>;

fn draw(
    dtype: Type,
    parameters: Vec<Term>,
    sample: Sampler,
    range: fn(&[f64]) -> Option<[f64; 2]>,
) -> Term {
    typed(dtype, Term::Apply(Operation::Draw(Draw { sample, range }), parameters))
}

fn usual(parameter: f64) -> Option<f64> {
    (1.0 / MOST..=MOST).contains(&parameter).then_some(parameter)
}

pub fn uniform(low: Term, high: Term) -> Term {
    draw(
        Type::Float,
        vec![low, high],
        |p, random| Some(random.uniform(p[0], p[1])),
        |p| Some([p[0], p[1]]),
    )
}

pub fn standard_uniform() -> Term {
    uniform(number(0.0), number(1.0))
}

/// A whole number from `low` up to `high`, which is left out.
pub fn integer(low: Term, high: Term) -> Term {
    typed(Type::Integer, unary(f64::floor, uniform(low, high)))
}

pub fn bernoulli(p: Term) -> Term {
    typed(Type::Float, operator("<", standard_uniform(), p))
}

fn gaussian(p: &[f64], random: &mut Random) -> Option<f64> {
    (p[1] >= 0.0 || p[1].is_nan()).then(|| p[0] + p[1] * random.normal())
}

pub fn normal(mean: Term, sd: Term) -> Term {
    draw(Type::Float, vec![mean, sd], gaussian, |_| None)
}

pub fn standard_normal() -> Term {
    normal(number(0.0), number(1.0))
}

pub fn lognormal(mean: Term, sd: Term) -> Term {
    draw(
        Type::Float,
        vec![mean, sd],
        |p, random| gaussian(p, random).map(libm::exp),
        |_| Some(POSITIVE),
    )
}

/// With a scale of 1.
pub fn gamma(shape: Term) -> Term {
    let sample: Sampler = |p, random| Some(random.sample(Gamma::new(usual(p[0])?, 1.0).ok()?));
    draw(Type::Float, vec![shape], sample, |_| Some(POSITIVE))
}

/// With a mean of 1.
pub fn exponential() -> Term {
    gamma(number(1.0))
}

pub fn beta(a: Term, b: Term) -> Term {
    let sample: Sampler =
        |p, random| Some(random.sample(Beta::new(usual(p[0])?, usual(p[1])?).ok()?));
    draw(Type::Float, vec![a, b], sample, |_| Some([0.0, 1.0]))
}

pub fn student(df: Term) -> Term {
    let sample: Sampler = |p, random| Some(random.sample(StudentT::new(usual(p[0])?).ok()?));
    draw(Type::Float, vec![df], sample, |_| None)
}

pub fn poisson(mean: Term) -> Term {
    let sample: Sampler = |p, random| match (0.0..1.0 / MOST).contains(&p[0]) {
        true => Some(0.0),
        false => Some(random.sample(Poisson::new(usual(p[0])?).ok()?)),
    };
    draw(Type::Integer, vec![mean], sample, |_| None)
}

pub fn binomial(trials: Term, chance: Term) -> Term {
    let sample: Sampler = |p, random| {
        let trials =
            ((0.0..=MOST).contains(&p[0]) && p[0].fract() == 0.0).then_some(p[0] as u64)?;
        Some(random.sample::<u64>(Binomial::new(trials, p[1]).ok()?) as f64)
    };
    draw(Type::Integer, vec![trials, chance], sample, |_| None)
}

/// One of these, whose type it keeps.
pub fn choice(items: Vec<Term>) -> Term {
    let sample: Sampler = |all, random| Some(all[random.below(all.len())]);
    Term::Apply(Operation::Draw(Draw { sample, range: |_| None }), items)
}

/// A position, drawn by these weights.
pub fn category(weights: Term) -> Term {
    let sample: Sampler = |weights, random| {
        let total: f64 = weights.iter().sum();
        let chances: Vec<f64> = weights.iter().map(|weight| weight / total).collect();
        chances
            .iter()
            .all(|&chance| chance >= 0.0)
            .then(|| random.pick(&chances).unwrap_or(0) as f64)
    };
    draw(Type::Integer, vec![weights], sample, |_| None)
}
