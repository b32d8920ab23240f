//! Data from a formula.

use super::{Data, matrix};
use crate::checks::limits;
use crate::checks::rules::{Rules, with_rules};
use crate::data::formula::{Formula, POINTS};
use crate::math::random::{Random, Stream, seed_or_fresh};
use crate::messages::error::Result;
use crate::messages::phrase;

with_rules! {
    /// How to draw from a formula.
    pub struct SimulateOptions {
        /// How many points to draw. Left out, the size of its arrays, or else 1,000.
        pub points: usize, phrase::whole_number_from(1), |points| *points >= 1;
        /// Left out, a fresh one.
        pub seed: u64, phrase::whole_number_from(0), |_| true;
        /// The variables that are inputs. Left out, those that a cell plots or returns, or those called x, x1, x2, ….
        pub x: Vec<String>, phrase::list_of_columns(), |x| !x.is_empty();
        /// The targets. Left out, likewise, with the names t, t1, t2, …, or else the last variable.
        pub t: Vec<String>, phrase::list_of_columns(), |t| !t.is_empty();
    }
}

/// Draws points from a forward process, which is written as assignments, or as a cell of NumPy, PyTorch or R.
/// `docs/formulas.md` has the language.
///
/// A target that is a bounded draw, perhaps scaled and shifted, gets its [`Data::bounds`].
/// Points that are not finite are dropped, and [`Data::notices`] says so.
///
/// ```
/// use mixture_density::{SimulateOptions, simulate};
///
/// let data = simulate("t = uniform(-1, 1); x = t^2 + normal(0, 0.05)", SimulateOptions::default())?;
/// assert_eq!(data.x().dim(), (1000, 1));
/// # Ok::<(), mixture_density::Error>(())
/// ```
///
/// # Errors
///
/// [`InvalidFormula`](crate::Error::InvalidFormula) if the text cannot be read or gives no finite point. Otherwise if an option is out of
/// range, or the work is past a limit.
pub fn simulate(formula: &str, options: SimulateOptions) -> Result<Data> {
    options.check()?;
    let formula = Formula::new(formula, options.x.as_deref(), options.t.as_deref())?;
    let random = &mut Random::new(seed_or_fresh(options.seed)?, Stream::Example);
    drawn(&formula, options.points.or(formula.points).unwrap_or(POINTS), random)
}

pub(super) fn drawn(formula: &Formula, points: usize, random: &mut Random) -> Result<Data> {
    let ([x_names, t_names], mut rows) = (formula.names(), Default::default());
    limits::check_data(points, x_names.len(), t_names.len())?;
    formula.draw(points, &|n| n as f64 / (points - 1).max(1) as f64, random, &mut rows)?;
    let [x, t] = rows;
    let data = Data::unchecked(matrix(x, x_names.len()), matrix(t, t_names.len()));
    Ok(Data { dropped: points - data.points(), bounds: formula.bounds(), x_names, t_names, ..data })
}
