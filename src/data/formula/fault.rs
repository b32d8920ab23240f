//! A fault, and its place in the text.

use std::rc::Rc;

use crate::messages::error::Error;
use crate::messages::text::Text;

/// It is shared, since all that is made from a line that cannot be read carries that line's fault.
pub type Fault = Rc<Error>;
pub type Result<T> = std::result::Result<T, Fault>;

/// Where something stands in the text. Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn error(self, reason: Text) -> Error {
        Error::InvalidFormula { line: self.line, column: self.column, reason }
    }

    pub fn fault(self, reason: Text) -> Fault {
        Rc::new(self.error(reason))
    }
}
