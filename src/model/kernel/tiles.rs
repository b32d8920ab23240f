//! How a loop keeps a few registers of a block at hand.

use super::Block;
use crate::math::lanes::Lanes;

/// `for i in 0..count`, written out for a count of up to 8. At opt-level "z" the
/// compiler would keep the loop, and the sums would then live in memory instead of registers.
macro_rules! unrolled {
    ($i:ident in $count:expr => $body:expr) => { unrolled!($i, $count, $body, 0 1 2 3 4 5 6 7) };
    ($i:ident, $count:expr, $body:expr, $($value:literal)*) => {{
        $(if const { $count > $value } {
            let $i = const { $value % $count };
            $body;
        })*
    }};
}
pub(super) use unrolled;

/// One of the equal parts of a block.
#[inline(always)]
pub fn tile<const WIDTH: usize>(block: &Block, part: usize) -> &[Lanes; WIDTH] {
    &block.as_chunks().0[part]
}

#[inline(always)]
pub fn tile_mut<const WIDTH: usize>(block: &mut Block, part: usize) -> &mut [Lanes; WIDTH] {
    &mut block.as_chunks_mut().0[part]
}
