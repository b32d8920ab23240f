//! The largest jobs that the library accepts. Each is checked before the memory for it is taken.

use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::messages::text::Text;

pub const POINTS: usize = 1_000_000;
pub const INPUTS: usize = 256;
pub const TARGETS: usize = 64;
pub const COMPONENTS: usize = 64;
pub const LAYERS: usize = 8;
pub const UNITS: usize = 512;
pub const PARAMETERS: usize = 4_000_000;
/// Points × columns. At 8 bytes each, a few copies still fit the 4 GB that wasm can address.
pub const VALUES: usize = 50_000_000;
/// Beyond this a value's square, and so a variance, would overflow.
pub const MAGNITUDE: f64 = 1e150;
/// The largest whole number that JavaScript holds exactly.
pub const SEED: u64 = (1 << 53) - 1;
/// A draw at this temperature has a thousand times the SD.
pub const TEMPERATURE: f64 = 1e6;

/// A formula's characters, how deep its brackets and signs nest, and its operations times the points drawn.
pub const FORMULA_LENGTH: usize = 2_000;
pub const FORMULA_DEPTH: usize = 32;
pub const FORMULA_WORK: usize = 100_000_000;
/// Its tokens and operations, once each call of one of its own functions is written out.
pub const FORMULA_EXPANSION: usize = 20_000;

/// A predictor needs a few rows in each fold, and gains little from more than it can be shown.
pub const FEWEST_ROWS: usize = 10;
pub const FEWEST_GROUPS: usize = 5;
pub const FITTED_ROWS: usize = 200_000;
/// A prediction takes about a kilobyte.
pub const PREDICTED_ROWS: usize = 200_000;

const TABLE_BYTES: usize = 100_000_000;
pub const TABLE_COLUMNS: usize = 1_000;

/// Refuses `value` if it is past `limit`. Counts are `u64` so that products cannot wrap on wasm.
pub fn check(what: Text, value: u64, limit: usize) -> Result<()> {
    let limit = limit as u64;
    if value > limit {
        return Err(Error::TooLarge { what, value, limit });
    }
    Ok(())
}

/// Refuses a data set of this shape if it is too large in any way.
pub fn check_data(points: usize, inputs: usize, targets: usize) -> Result<()> {
    check(phrase::points(), points as u64, POINTS)?;
    check(phrase::inputs(), inputs as u64, INPUTS)?;
    check(phrase::targets(), targets as u64, TARGETS)?;
    check(phrase::points_times_columns(), points as u64 * (inputs + targets) as u64, VALUES)
}

/// Refuses a table of this many bytes if it is too large.
pub fn check_table_bytes(bytes: u64) -> Result<()> {
    check(phrase::table_bytes(), bytes, TABLE_BYTES)
}

/// Refuses a table of this shape if it is too large in any way.
pub fn check_table(rows: usize, columns: usize) -> Result<()> {
    check(phrase::rows(), rows as u64, POINTS)?;
    check(phrase::columns(), columns as u64, TABLE_COLUMNS)?;
    check(phrase::rows_times_columns(), rows as u64 * columns as u64, VALUES)
}

/// Whether `value` is finite and small enough to square.
pub fn is_usable(value: f64) -> bool {
    value.abs() <= MAGNITUDE
}
