//! How long one drawing may spend on slow work, such as simulating a truth or scoring a flow.
//!
//! That work is done in short turns, and each drawing goes on where the last one stopped. A screen draws again for as
//! long as a drawing is unfinished. An export has no deadline, and so is always whole.

use std::cell::Cell;

#[derive(Clone, Debug, Default)]
pub struct Budget {
    /// A clock, and its time at which no new turn begins.
    deadline: Option<(fn() -> f64, f64)>,
    has_worked: Cell<bool>,
    is_unfinished: Cell<bool>,
}

impl Budget {
    pub fn of(time: f64, clock: fn() -> f64) -> Self {
        Self { deadline: Some((clock, clock() + time)), ..Self::default() }
    }

    /// Whether another turn may begin. The first always may, so that even a slow machine gets to the end.
    pub fn allows_turn(&self) -> bool {
        let is_late = self.deadline.is_some_and(|(clock, end)| clock() >= end);
        let is_refused = self.has_worked.replace(true) && is_late;
        self.is_unfinished.set(self.is_unfinished.get() || is_refused);
        !is_refused
    }

    /// Whether there is time for work that takes seconds. A drawing with a deadline leaves that to others.
    pub fn allows_all(&self) -> bool {
        self.is_unfinished.set(self.is_unfinished.get() || self.deadline.is_some());
        self.deadline.is_none()
    }

    /// Whether a turn has been refused, so that drawing again would add to the picture.
    pub fn is_unfinished(&self) -> bool {
        self.is_unfinished.get()
    }
}
