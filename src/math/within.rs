//! Keeping a number inside a range.

pub trait Within {
    /// Like `clamp`, but it cannot panic, and NaN becomes `low`.
    ///
    /// `clamp`'s panic message would also pull the standard library's printing of floats into the
    /// wasm, which is a twentieth of the script. clippy.toml keeps it out.
    fn within(self, low: Self, high: Self) -> Self;
}

impl Within for f64 {
    #[inline(always)]
    fn within(self, low: Self, high: Self) -> Self {
        if self > high {
            high
        } else if self > low {
            self
        } else {
            low
        }
    }
}
