//! A Gaussian mixture in `f64`: what a model predicts for one input.

pub(crate) mod bounded;
pub(crate) mod cut;
mod cut_marginal;
mod gaussian;
#[cfg(feature = "web")]
pub(crate) mod islands;
pub(crate) mod marginal;
mod modes;
#[cfg(feature = "web")]
pub(crate) mod piecewise;
mod sample;
#[cfg(feature = "web")]
pub(crate) mod slice;

use std::sync::OnceLock;

use ndarray::{Array1, Array2, Array3, ArrayView1, ArrayView2, ArrayView3, Axis};

use self::bounded::{Normaliser, check_bounds};
use self::cut::Bound;
pub(crate) use self::cut_marginal::CutMarginal;
pub(crate) use self::gaussian::Gaussian;
pub(crate) use self::marginal::Marginal;
use crate::checks::limits;
use crate::math::statistics::{argmax, false_position, log_sum_exp, softmax};
use crate::math::triangular::cholesky;
use crate::messages::error::{Error, Result};
use crate::messages::notice::Notice;
use crate::messages::phrase;
use crate::messages::words::{listed, numbered, numeral};

/// Where the cdf is a numerical integral, a quantile's nearer tail is met to this share. The integral's own error is
/// about a thousandth.
const TAIL_ERROR: f64 = 1e-5;
/// Or else these many bisections give the quantile to a ten-millionth of its range.
const BISECTIONS: usize = 24;

/// p(t) = Σᵢ αᵢ N(t; μᵢ, Σᵢ), with m components in c dimensions.
///
/// With bounds, it is cut at them and scaled up to a mass of 1. Every method then answers for that distribution,
/// while the weights, means and covariances stay those of the whole Gaussians.
///
/// ```
/// use mixture_density::{Mixture, ndarray::array};
///
/// let (weights, means) = (array![0.7, 0.3], array![[0.0], [5.0]]);
/// let mixture = Mixture::new(weights.view(), means.view(), array![[[1.0]], [[0.01]]].view())?;
/// assert_eq!(mixture.heaviest_center(), array![0.0]);
/// assert_eq!(mixture.tallest_center(), array![5.0]);
/// # Ok::<(), mixture_density::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Mixture {
    pub(crate) alpha: Vec<f64>,
    pub(crate) gaussians: Vec<Gaussian>,
    /// One for each dimension, or none at all.
    bounds: Vec<Bound>,
    normaliser: Cached<Normaliser>,
    /// ln αᵢ Nᵢ(μᵢ), the height of each component at its centre.
    log_peaks: Cached<Vec<f64>>,
    pub(crate) notices: Vec<Notice>,
}

/// What is worked out when it is first needed. It follows from the rest of its mixture, and so has no say in whether
/// two are equal.
#[derive(Clone, Debug)]
struct Cached<T>(OnceLock<T>);

impl<T> PartialEq for Cached<T> {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Mixture {
    /// A mixture from its weights (m), means (m × c) and covariances (m × c × c).
    ///
    /// # Errors
    ///
    /// Unless the sizes agree, the weights sum to 1, and each covariance is symmetric and positive definite.
    pub fn new(
        weights: ArrayView1<f64>,
        means: ArrayView2<f64>,
        covariances: ArrayView3<f64>,
    ) -> Result<Self> {
        let (m, c) = (weights.len(), means.ncols());
        limits::check(phrase::components(), m as u64, limits::COMPONENTS)?;
        limits::check(phrase::targets(), c as u64, limits::TARGETS)?;
        let total = weights.sum();
        if !(weights.iter().all(|&w| w >= 0.0) && (total - 1.0).abs() <= 1e-6) {
            let value = bracketed(weights);
            return Err(Error::argument("weights", value, phrase::weights_that_sum_to_one()));
        }
        if means.nrows() != m || c == 0 {
            let value = format!("{} × {c}", means.nrows());
            return Err(Error::argument("means", value, phrase::point_for_each_weight()));
        }
        if covariances.dim() != (m, c, c) {
            let (a, b, d) = covariances.dim();
            let expected = phrase::matrix_for_each_mean(format!("{m} × {c} × {c}"));
            return Err(Error::argument("covariances", format!("{a} × {b} × {d}"), expected));
        }
        let gaussian = |i: usize| {
            let mean = checked_point(&format!("means[{i}]"), means.row(i), c)?;
            let sigma = covariances.index_axis(Axis(0), i);
            let is_symmetric = sigma.indexed_iter().all(|((j, k), entry)| {
                (entry - sigma[[k, j]]).abs() <= 1e-9 * sigma[[j, j]].max(sigma[[k, k]])
            });
            let factor = cholesky(sigma).filter(|_| is_symmetric).ok_or_else(|| {
                let value = bracketed(sigma);
                let expected = phrase::positive_definite();
                Error::argument(format!("covariances[{i}]"), value, expected)
            })?;
            Ok(Gaussian { mean, factor })
        };
        let gaussians = (0..m).map(gaussian).collect::<Result<_>>()?;
        Ok(Self::unchecked(weights.iter().map(|w| w / total).collect(), gaussians))
    }

    pub(crate) fn unchecked(alpha: Vec<f64>, gaussians: Vec<Gaussian>) -> Self {
        let (normaliser, log_peaks) = (Cached(OnceLock::new()), Cached(OnceLock::new()));
        Self { alpha, gaussians, bounds: Vec::new(), normaliser, log_peaks, notices: Vec::new() }
    }

    /// The same Gaussians, cut at bounds that are known to be sound.
    pub(crate) fn cut_at(self, bounds: Vec<Bound>) -> Self {
        Self { bounds, ..Self::unchecked(self.alpha, self.gaussians) }
    }

    /// The same mixture, cut at the lowest and the highest value of each dimension. An open end is infinite.
    ///
    /// # Errors
    ///
    /// Unless each dimension has a lower end that is below its upper one.
    pub fn with_bounds(self, bounds: &[[f64; 2]]) -> Result<Self> {
        let names = numbered("t", self.dimensions());
        check_bounds(bounds, &names)?;
        let cut = self.cut_at(bounds.to_vec());
        Ok(Self {
            notices: cut.stray_targets(&names).into_iter().map(Notice::from).collect(),
            ..cut
        })
    }

    /// The lowest and the highest value of each dimension, if it has bounds.
    pub fn bounds(&self) -> Option<&[[f64; 2]]> {
        (!self.bounds.is_empty()).then_some(&self.bounds)
    }

    /// `outside-data`, for each input that lies beyond those that the model was trained on, for inputs that are
    /// impossible together, and for each target that has hardly any of its mass within its bounds.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The mixing coefficients αᵢ.
    pub fn weights(&self) -> ArrayView1<'_, f64> {
        ArrayView1::from(&self.alpha)
    }

    /// The centres μᵢ, one in each row.
    pub fn means(&self) -> Array2<f64> {
        let shape = (self.alpha.len(), self.dimensions());
        Array2::from_shape_fn(shape, |(i, k)| self.gaussians[i].mean[k])
    }

    /// The covariance matrices Σᵢ.
    pub fn covariances(&self) -> Array3<f64> {
        let shape = (self.alpha.len(), self.dimensions(), self.dimensions());
        Array3::from_shape_fn(shape, |(i, j, k)| self.gaussians[i].covariance(j, k))
    }

    /// The density p(t).
    ///
    /// # Errors
    ///
    /// If `t` is not a finite point with the mixture's dimensions.
    pub fn pdf(&self, t: ArrayView1<f64>) -> Result<f64> {
        self.log_pdf(t).map(f64::exp)
    }

    /// ln p(t), which stays finite long after p(t) has rounded to 0.
    ///
    /// # Errors
    ///
    /// If `t` is not a finite point with the mixture's dimensions.
    pub fn log_pdf(&self, t: ArrayView1<f64>) -> Result<f64> {
        Ok(self.log_density(&checked_point("t", t, self.dimensions())?))
    }

    /// γᵢ = αᵢ Nᵢ(t) / p(t), the probability that component i made t.
    ///
    /// # Errors
    ///
    /// If `t` is not a finite point with the mixture's dimensions.
    pub fn responsibilities(&self, t: ArrayView1<f64>) -> Result<Array1<f64>> {
        Ok(self.gamma(&checked_point("t", t, self.dimensions())?).into())
    }

    /// P(tₖ ≤ `t`), where k is `dimension`, counted from 0.
    ///
    /// # Errors
    ///
    /// If `t` is NaN, or there is no such dimension.
    pub fn cdf(&self, t: f64, dimension: usize) -> Result<f64> {
        if t.is_nan() {
            return Err(Error::argument("t", "NaN", phrase::a_number()));
        }
        let k = self.checked_dimension(dimension)?;
        Ok(if self.has_plain_marginal(k) {
            self.cut_marginal(k).cdf(t)
        } else {
            self.joint_cdf(t, k)
        })
    }

    /// The value that tₖ lies below with probability `p`. At 0 and 1 it is a bound, or infinite.
    ///
    /// # Errors
    ///
    /// If `p` is not from 0 to 1, or there is no such dimension.
    pub fn quantile(&self, p: f64, dimension: usize) -> Result<f64> {
        checked_probability("p", p)?;
        let k = self.checked_dimension(dimension)?;
        let marginal = self.cut_marginal(k);
        if self.has_plain_marginal(k) || p == 0.0 || p == 1.0 {
            return Ok(marginal.quantile(p));
        }
        // That marginal is usually close to the true one, and then the true cdf is nearly straight against its shares.
        let true_share = |share| self.joint_cdf(marginal.quantile(share), k);
        let share = false_position(p, TAIL_ERROR * p.min(1.0 - p), &true_share);
        let found = share.map(|share| marginal.quantile(share)).filter(|t| t.is_finite());
        Ok(found.unwrap_or_else(|| marginal.solve(BISECTIONS, &|t| self.joint_cdf(t, k) >= p)))
    }

    /// μ̄ = Σᵢ αᵢ μᵢ, which is what least squares learns.
    pub fn mean(&self) -> Array1<f64> {
        self.mean_and_covariance().0
    }

    /// Σᵢ αᵢ (Σᵢ + (μᵢ − μ̄)(μᵢ − μ̄)ᵀ).
    pub fn covariance(&self) -> Array2<f64> {
        self.mean_and_covariance().1
    }

    /// s² = E‖t − μ̄‖², the covariance's trace. For isotropic components it is
    /// Σᵢ αᵢ (c σᵢ² + ‖μᵢ − μ̄‖²); the factor c is often left out in print.
    pub fn variance(&self) -> f64 {
        self.covariance().diag().sum()
    }

    /// The centre of the component with the largest αᵢ.
    pub fn heaviest_center(&self) -> Array1<f64> {
        self.center(argmax(&self.alpha))
    }

    /// The centre of the component with the largest αᵢ / √det Σᵢ, the one that peaks highest.
    pub fn tallest_center(&self) -> Array1<f64> {
        self.center(argmax(self.log_peaks()))
    }

    pub(crate) fn dimensions(&self) -> usize {
        self.gaussians[0].mean.len()
    }

    pub(crate) fn log_density(&self, t: &[f64]) -> f64 {
        if self.allows(t) { self.log_height(t) - self.log_mass() } else { f64::NEG_INFINITY }
    }

    /// ln Σᵢ αᵢ Nᵢ(t). Within the bounds it differs from ln p(t) by a constant, and costs far less.
    pub(crate) fn log_height(&self, t: &[f64]) -> f64 {
        log_sum_exp(&self.log_terms(t))
    }

    pub(crate) fn gamma(&self, t: &[f64]) -> Vec<f64> {
        softmax(&self.log_terms(t))
    }

    /// The distribution of dimension k alone, without any bounds.
    pub(crate) fn marginal(&self, k: usize) -> Marginal {
        Marginal::new(self.parts().map(|(alpha, g)| (alpha, g.mean[k], g.sd(k))))
    }

    /// ln αᵢ Nᵢ(t) for each component.
    fn log_terms(&self, t: &[f64]) -> Vec<f64> {
        let mut u = vec![0.0; t.len()];
        let peaks = self.gaussians.iter().zip(self.log_peaks());
        peaks.map(|(g, log_peak)| log_peak - 0.5 * g.squared_distance_in(t, &mut u)).collect()
    }

    fn log_peaks(&self) -> &[f64] {
        let log_peak = |(alpha, g): (f64, &Gaussian)| alpha.ln() + g.log_peak();
        self.log_peaks.0.get_or_init(|| self.parts().map(log_peak).collect())
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = (f64, &Gaussian)> {
        self.alpha.iter().copied().zip(&self.gaussians)
    }

    fn center(&self, i: usize) -> Array1<f64> {
        self.clamped(self.gaussians[i].mean.clone()).into()
    }

    fn mean_and_covariance(&self) -> (Array1<f64>, Array2<f64>) {
        let (c, shares, moments) = (self.dimensions(), self.shares(), self.moments());
        let parts = || shares.iter().zip(&moments);
        let mean: Array1<f64> =
            (0..c).map(|k| parts().map(|(share, (mu, _))| share * mu[k]).sum()).collect();
        let entry = |(j, k): (usize, usize)| {
            let apart = |mu: &[f64]| (mu[j] - mean[j]) * (mu[k] - mean[k]);
            parts().map(|(share, (mu, sigma))| share * (sigma[[j, k]] + apart(mu))).sum()
        };
        let covariance = Array2::from_shape_fn((c, c), entry);
        (mean, covariance)
    }

    fn checked_dimension(&self, dimension: usize) -> Result<usize> {
        if dimension >= self.dimensions() {
            let expected = phrase::whole_number_between(0, self.dimensions() - 1);
            return Err(Error::argument("dimension", dimension.to_string(), expected));
        }
        Ok(dimension)
    }
}

pub(crate) fn checked_probability(field: &str, p: f64) -> Result<f64> {
    match (0.0..=1.0).contains(&p) {
        true => Ok(p),
        false => Err(Error::argument(field, numeral(p), phrase::a_probability())),
    }
}

fn checked_point(field: &str, point: ArrayView1<f64>, dimensions: usize) -> Result<Vec<f64>> {
    let point = point.to_vec();
    if point.len() != dimensions || !point.iter().copied().all(limits::is_usable) {
        let expected = phrase::finite_point(dimensions);
        return Err(Error::argument(field, bracketed(&point), expected));
    }
    Ok(point)
}

fn bracketed<'a>(values: impl IntoIterator<Item = &'a f64>) -> String {
    format!("[{}]", listed(values.into_iter().copied().map(numeral), 30))
}
