//! The functions and draws that every spelling comes down to. libm gives the same digits on every platform.

use rand_distr::{Beta, Binomial, Gamma, Poisson, StudentT};

use super::program::{Draw, Operation};
use crate::math::random::Random;

/// Those that need more than their arguments' values, and so are the compiler's.
#[cfg(test)]
pub const SPECIAL: [&str; 3] = ["len", "range", "sorted"];

/// A shape, a rate or a count lies within this factor of 1. The samplers are not made for more.
const MOST: f64 = 1e12;
const POSITIVE: [f64; 2] = [0.0, f64::INFINITY];

/// The operation of an operator or a function with so many arguments.
pub fn primitive(name: &str, count: usize) -> Option<Operation> {
    use Operation::{Arithmetic, Binary, Many, Unary};
    let draw = |arguments, sample, range| Operation::Draw(Draw { arguments, sample, range });
    Some(match name {
        "+" | "-" | "*" | "/" => Arithmetic(name.chars().next()?),
        "^" => Binary(libm::pow),
        // As in Python and R, these round down.
        "//" => Binary(|a, b| (a / b).floor()),
        "%" => {
            Binary(|a, b| if a % b != 0.0 && (a < 0.0) != (b < 0.0) { a % b + b } else { a % b })
        }
        "<" => Binary(|a, b| f64::from(a < b)),
        "<=" => Binary(|a, b| f64::from(a <= b)),
        ">" => Binary(|a, b| f64::from(a > b)),
        ">=" => Binary(|a, b| f64::from(a >= b)),
        "==" => Binary(|a, b| f64::from(a == b)),
        "!=" => Binary(|a, b| f64::from(a != b)),
        "&" => Binary(|a, b| f64::from(a != 0.0 && b != 0.0)),
        "|" => Binary(|a, b| f64::from(a != 0.0 || b != 0.0)),
        "sin" => Unary(libm::sin),
        "cos" => Unary(libm::cos),
        "tan" => Unary(libm::tan),
        "asin" => Unary(libm::asin),
        "acos" => Unary(libm::acos),
        "atan" => Unary(libm::atan),
        "sinh" => Unary(libm::sinh),
        "cosh" => Unary(libm::cosh),
        "tanh" => Unary(libm::tanh),
        "asinh" => Unary(libm::asinh),
        "exp" => Unary(libm::exp),
        "expm1" => Unary(libm::expm1),
        "log" => Unary(libm::log),
        "log1p" => Unary(libm::log1p),
        "log2" => Unary(libm::log2),
        "log10" => Unary(libm::log10),
        "sqrt" => Unary(f64::sqrt),
        "abs" => Unary(f64::abs),
        "floor" => Unary(f64::floor),
        "ceil" => Unary(f64::ceil),
        "trunc" => Unary(f64::trunc),
        "sign" => Unary(|a| if a == 0.0 { 0.0 } else { a.signum() }),
        "atan2" => Binary(libm::atan2),
        "hypot" => Binary(libm::hypot),
        "round" => Binary(|a, digits| {
            (a * libm::pow(10.0, digits)).round_ties_even() / libm::pow(10.0, digits)
        }),
        // Unlike `f64::min`, these do not hide a value that is not a number.
        "min" => Many(count, |all| {
            all.iter().fold(all[0], |a, &b| if a < b || a.is_nan() { a } else { b })
        }),
        "max" => Many(count, |all| {
            all.iter().fold(all[0], |a, &b| if a > b || a.is_nan() { a } else { b })
        }),
        "where" => Many(3, |all| if all[0] != 0.0 { all[1] } else { all[2] }),
        // The first counts the others from 0.
        "pick" => Many(count, |all| {
            *all[1..].get(all[0] as usize).filter(|_| all[0] >= 0.0).unwrap_or(&f64::NAN)
        }),
        "grid" => Operation::Grid,
        "uniform" => draw(2, |p, random| Some(random.uniform(p[0], p[1])), |p| Some([p[0], p[1]])),
        "normal" => draw(2, normal, |_| None),
        "lognormal" => draw(2, |p, random| normal(p, random).map(libm::exp), |_| Some(POSITIVE)),
        "gamma" => draw(
            1,
            |p, random| Some(random.sample(Gamma::new(usual(p[0])?, 1.0).ok()?)),
            |_| Some(POSITIVE),
        ),
        "beta" => draw(
            2,
            |p, random| Some(random.sample(Beta::new(usual(p[0])?, usual(p[1])?).ok()?)),
            |_| Some([0.0, 1.0]),
        ),
        "student" => {
            draw(1, |p, random| Some(random.sample(StudentT::new(usual(p[0])?).ok()?)), |_| None)
        }
        "poisson" => draw(1, poisson, |_| None),
        "binomial" => draw(2, binomial, |_| None),
        "choice" => draw(count, |all, random| Some(all[random.below(all.len())]), |_| None),
        "category" => draw(count, category, |_| None),
        _ => return None,
    })
}

fn usual(parameter: f64) -> Option<f64> {
    (1.0 / MOST..=MOST).contains(&parameter).then_some(parameter)
}

fn normal(p: &[f64], random: &mut Random) -> Option<f64> {
    (p[1] >= 0.0 || p[1].is_nan()).then(|| p[0] + p[1] * random.normal())
}

fn poisson(p: &[f64], random: &mut Random) -> Option<f64> {
    if (0.0..1.0 / MOST).contains(&p[0]) {
        Some(0.0)
    } else {
        Some(random.sample(Poisson::new(usual(p[0])?).ok()?))
    }
}

fn binomial(p: &[f64], random: &mut Random) -> Option<f64> {
    let trials = ((0.0..=MOST).contains(&p[0]) && p[0].fract() == 0.0).then_some(p[0] as u64)?;
    Some(random.sample::<u64>(Binomial::new(trials, p[1]).ok()?) as f64)
}

/// A position, drawn by these weights.
fn category(weights: &[f64], random: &mut Random) -> Option<f64> {
    let total: f64 = weights.iter().sum();
    let chances: Vec<f64> = weights.iter().map(|weight| weight / total).collect();
    chances.iter().all(|&chance| chance >= 0.0).then(|| random.pick(&chances).unwrap_or(0) as f64)
}
