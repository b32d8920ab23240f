//! Which variables have bounds. The program is run once, on what is known of each value and not on numbers.

use super::program::{Operation, arithmetic};
use crate::limits::is_usable;
use crate::mixture::cut::{Bound, OPEN};

#[derive(Clone, Copy)]
enum Known {
    Constant(f64),
    /// A draw with a density between these ends, in either order, perhaps scaled and shifted since.
    Between([f64; 2]),
    Nothing,
}

/// The bounds of each variable, as it is at the end.
pub fn bounds(program: &[Operation], variables: usize) -> Vec<Bound> {
    use Known::{Between, Constant, Nothing};
    let (mut known, mut stack) = (vec![Nothing; variables], Vec::new());
    for &operation in program {
        let arguments = stack.split_off(stack.len() - operation.arguments());
        stack.push(match (operation, &arguments[..]) {
            (Operation::Store(variable), &[value]) => {
                known[variable] = value;
                continue;
            }
            (Operation::Number(value), _) => Constant(value),
            (Operation::Load(variable), _) => known[variable],
            (Operation::Unary(f), &[Constant(a)]) => Constant(f(a)),
            (Operation::Binary(f), &[Constant(a), Constant(b)]) => Constant(f(a, b)),
            (Operation::Arithmetic(sign), &[Constant(a), Constant(b)]) => {
                Constant(arithmetic(a, sign, b))
            }
            (Operation::Arithmetic(sign), &[Between(ends), Constant(b)]) => {
                Between(ends.map(|a| arithmetic(a, sign, b)))
            }
            (Operation::Arithmetic(sign), &[Constant(a), Between(ends)]) if sign != '/' => {
                Between(ends.map(|b| arithmetic(a, sign, b)))
            }
            (Operation::Uniform, &[Constant(low), Constant(high)]) => Between([low, high]),
            _ => Nothing,
        });
    }
    let is_end = |end: f64| end.is_infinite() || is_usable(end);
    let bound = |known| match known {
        Between([a, b]) if a != b && is_end(a) && is_end(b) => [a.min(b), a.max(b)],
        _ => OPEN,
    };
    known.into_iter().map(bound).collect()
}
