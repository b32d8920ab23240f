//! What is known of a value before any point is drawn.

use super::program::Operation;
use crate::limits::is_usable;
use crate::mixture::cut::{Bound, OPEN};

#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub known: Known,
    /// The length of its array, if the text gives one.
    pub size: Option<usize>,
    /// The operation that made it. Two variables with the same are one array.
    pub origin: usize,
}

#[derive(Clone, Copy, Debug)]
pub enum Known {
    Constant(f64),
    /// A draw with a density between these ends, in either order, perhaps scaled and shifted since.
    Between([f64; 2]),
    Nothing,
}

impl Known {
    /// What an operation gives for such arguments.
    pub fn after(operation: Operation, arguments: &[Value]) -> Self {
        let constants: Option<Vec<f64>> = arguments.iter().map(|value| value.constant()).collect();
        let moved = |ends: [f64; 2], pair: &dyn Fn(f64) -> [f64; 2]| {
            Self::Between(ends.map(|end| operation.apply(&pair(end)).unwrap_or(f64::NAN)))
        };
        match (operation, constants) {
            (Operation::Draw(draw), Some(all)) => {
                (draw.range)(&all).map_or(Self::Nothing, Self::Between)
            }
            (Operation::Grid, Some(ends)) => Self::Between([ends[0], ends[1]]),
            (_, Some(all)) => operation.apply(&all).map_or(Self::Nothing, Self::Constant),
            (Operation::Arithmetic(sign), None) => match (arguments[0].known, arguments[1].known) {
                (Self::Between(ends), Self::Constant(b)) => moved(ends, &|a| [a, b]),
                (Self::Constant(a), Self::Between(ends)) if sign != '/' => moved(ends, &|b| [a, b]),
                _ => Self::Nothing,
            },
            _ => Self::Nothing,
        }
    }
}

impl Value {
    pub fn constant(self) -> Option<f64> {
        if let Known::Constant(value) = self.known { Some(value) } else { None }
    }

    pub fn bound(self) -> Bound {
        let is_end = |end: f64| end.is_infinite() || is_usable(end);
        match self.known {
            Known::Between([a, b]) if a != b && is_end(a) && is_end(b) => [a.min(b), a.max(b)],
            _ => OPEN,
        }
    }
}
