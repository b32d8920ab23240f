//! One dimension of a mixture, which is a mixture of ordinary normal densities.

use ndarray::Array2;

use super::cut::{Bound, OPEN};
use super::{Gaussian, Mixture};
use crate::math::normal::{self, CdfTable, LN_SQRT_TAU};
use crate::math::statistics::{bisect, log_sum_exp, softmax, sorted, sorted_by};

/// A quantile takes about five steps of Newton's method. One that has had this many is left to bisection.
const NEWTON_STEPS: usize = 30;
/// Each step squares the tail's relative error, so from this one a last step leaves only rounding.
const NEWTON_ERROR: f64 = 1e-9;
/// A cdf counts as flat where it would gain less than this share of the tail over one SD.
const FLAT: f64 = 1e-3;
/// This many σ from its centre, a normal density and its tail are below the smallest `f64`.
const UNDERFLOW: f64 = 39.0;

/// One weighted normal density, α N(t; μ, σ²).
#[derive(Clone, Copy, Debug)]
pub struct Component {
    pub alpha: f64,
    pub mu: f64,
    pub sigma: f64,
}

impl Component {
    pub fn pdf(&self, t: f64) -> f64 {
        self.alpha * normal::pdf(self.u(t)) / self.sigma
    }

    /// With its weight and its width multiplied by these.
    pub fn scaled(self, weight: f64, width: f64) -> Self {
        Self { alpha: weight * self.alpha, mu: self.mu, sigma: width * self.sigma }
    }

    /// How many σ t is above the centre.
    #[inline(always)]
    fn u(&self, t: f64) -> f64 {
        (t - self.mu) / self.sigma
    }

    /// The one component with the weight, the mean and the variance of both.
    fn joined(self, other: Self) -> Self {
        let (alpha, gap) = (self.alpha + other.alpha, other.mu - self.mu);
        let share = other.alpha / alpha;
        let own = (1.0 - share) * self.sigma.powi(2) + share * other.sigma.powi(2);
        Self {
            alpha,
            mu: self.mu + share * gap,
            sigma: (own + share * (1.0 - share) * gap * gap).sqrt(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Marginal {
    pub components: Vec<Component>,
}

impl Marginal {
    /// From each component's (α, μ, σ).
    pub fn new(parts: impl Iterator<Item = (f64, f64, f64)>) -> Self {
        Self {
            components: parts.map(|(alpha, mu, sigma)| Component { alpha, mu, sigma }).collect(),
        }
    }

    /// The same distribution as a mixture in one dimension.
    pub fn mixture(&self) -> Mixture {
        let gaussian = |component: &Component| Gaussian {
            mean: vec![component.mu],
            factor: Array2::from_elem((1, 1), component.sigma),
        };
        let alpha = self.components.iter().map(|component| component.alpha).collect();
        Mixture::unchecked(alpha, self.components.iter().map(gaussian).collect())
    }

    /// The same, cut at these bounds.
    pub fn mixture_within(&self, bound: Bound) -> Mixture {
        self.mixture().cut_at(if bound == OPEN { Vec::new() } else { vec![bound] })
    }

    /// Nearly the same distribution in fewer components.
    ///
    /// With d² = (Δμ² + 4 Δσ²) / σ² for the narrower σ, joining two components changes the density by about α d⁴ nats,
    /// for the lighter α. They are joined if d is under 2, and that change under 0.002.
    pub fn merged(self) -> Self {
        let mut components: Vec<Component> = Vec::with_capacity(self.components.len());
        for component in self.components.into_iter().filter(|component| component.alpha > 1e-12) {
            let is_alike = |other: &&mut Component| {
                let (mu, sigma) = (component.mu - other.mu, component.sigma - other.sigma);
                let unit = component.sigma.min(other.sigma);
                let d2 = (mu * mu + 4.0 * sigma * sigma) / (unit * unit);
                d2 < 4.0 && d2 * d2 * component.alpha.min(other.alpha) < 2e-3
            };
            match components.iter_mut().find(is_alike) {
                Some(other) => *other = other.joined(component),
                None => components.push(component),
            }
        }
        Self { components }
    }

    pub fn mean(&self) -> f64 {
        self.components.iter().map(|component| component.alpha * component.mu).sum()
    }

    pub fn sd(&self) -> f64 {
        let mean = self.mean();
        let term = |b: &Component| b.alpha * (b.sigma.powi(2) + (b.mu - mean).powi(2));
        self.components.iter().map(term).sum::<f64>().sqrt()
    }

    /// The range that reaches this many σ beyond every centre.
    pub fn span(&self, sigmas: f64) -> [f64; 2] {
        let widen = |[low, high]: [f64; 2], b: &Component| {
            [low.min(b.mu - sigmas * b.sigma), high.max(b.mu + sigmas * b.sigma)]
        };
        self.components.iter().fold([f64::MAX, f64::MIN], widen)
    }

    pub fn pdf(&self, t: f64) -> f64 {
        self.components.iter().map(|component| component.pdf(t)).sum()
    }

    pub fn log_pdf(&self, t: f64) -> f64 {
        self.log_total(&|component| {
            -0.5 * component.u(t).powi(2) - LN_SQRT_TAU - component.sigma.ln()
        })
    }

    /// d ln p / dt = −Σᵢ γᵢ uᵢ / σᵢ, which keeps its sign where the density has rounded to 0.
    pub fn log_slope(&self, t: f64) -> f64 {
        let log_term =
            |b: &Component| (b.alpha / b.sigma).ln() - 0.5 * b.u(t).powi(2).min(f64::MAX);
        let gamma = softmax(&self.components.iter().map(log_term).collect::<Vec<f64>>());
        self.components.iter().zip(gamma).map(|(b, gamma)| -gamma * b.u(t) / b.sigma).sum()
    }

    /// ln of the probability between two values, which stays finite far into the tails.
    pub fn log_mass(&self, from: f64, to: f64) -> f64 {
        self.log_total(&|component| normal::log_mass(component.u(from), component.u(to)))
    }

    /// Σᵢ αᵢ Φ((t − μᵢ) / σᵢ).
    pub fn cdf(&self, t: f64) -> f64 {
        self.tail(t, 1.0).min(1.0)
    }

    /// The cdf from a table, to within 2·10⁻⁶.
    pub fn rough_cdf(&self, t: f64) -> f64 {
        let (table, mut cdf) = (CdfTable::get(), 0.0);
        for component in &self.components {
            cdf += component.alpha * table.at(component.u(t));
        }
        cdf.min(1.0)
    }

    /// The cdf and the density at once, leaving out what is below 10⁻¹⁶.
    pub fn cdf_and_pdf(&self, t: f64) -> (f64, f64) {
        let (mut cdf, mut pdf) = (0.0, 0.0);
        for component in &self.components {
            match component.u(t) {
                ..-8.5 => {}
                8.5.. => cdf += component.alpha,
                u => (cdf, pdf) = (cdf + component.alpha * normal::cdf(u), pdf + component.pdf(t)),
            }
        }
        (cdf, pdf)
    }

    /// The t with cdf(t) = p. Where the cdf is flat at p, between two far modes, the middle of the flat.
    ///
    /// It is Newton's method on the log of the nearer tail. That tail keeps the digits that 1 − tail would lose,
    /// and its log is nearly straight far out.
    pub fn quantile(&self, p: f64) -> f64 {
        if p == 0.0 || p == 1.0 {
            return (p - 0.5) * f64::INFINITY;
        }
        let (side, wanted) = if p <= 0.5 { (1.0, p) } else { (-1.0, 1.0 - p) };
        let span @ [mut low, mut high] = self.span(UNDERFLOW);
        // The start is the quantile of a logistic curve with the same mean and SD.
        let sd = self.sd();
        let mut t = (self.mean() + 0.55 * sd * (p / (1.0 - p)).ln()).clamp(low, high);
        for _ in 0..NEWTON_STEPS {
            let (tail, pdf) = (self.tail(t, side), self.pdf(t));
            let error = side * (tail / wanted).ln();
            let newton = t - error * tail / pdf;
            if error.abs() < NEWTON_ERROR && pdf * sd > FLAT * tail {
                return newton;
            }
            *(if error < 0.0 { &mut low } else { &mut high }) = t;
            // A step that would leave the bracket halves it instead.
            t = if low < newton && newton < high { newton } else { low.midpoint(high) };
        }
        // The cdf is too flat, or too steep, for its slope to say where it passes p.
        let excess = |t| side * (self.tail(t, side) - wanted);
        let first = bisect(span[0], span[1], 100, &|t| excess(t) >= 0.0);
        first.midpoint(bisect(span[0], span[1], 100, &|t| excess(t) > 0.0))
    }

    /// The density's local maxima, highest first.
    ///
    /// The second derivative is negative at a maximum, and a component's is only negative within σ of its centre.
    /// So the slope is evaluated on a grid around each centre, and each change of its sign is bisected.
    pub fn modes(&self) -> Vec<f64> {
        let mut grid = Vec::new();
        for component in self.components.iter().filter(|component| component.alpha > 0.0) {
            grid.extend((-9..=9).map(|i| component.mu + component.sigma * f64::from(i) / 8.0));
        }
        let grid: Vec<(f64, [f64; 2])> =
            sorted(grid).into_iter().map(|t| (t, self.derivatives(t))).collect();
        let (mut modes, is_falling) = (Vec::new(), |t| self.derivatives(t)[0] <= 0.0);
        for pair in grid.windows(2) {
            let ((a, [slope_a, curvature_a]), (b, [slope_b, curvature_b])) = (pair[0], pair[1]);
            // At a shallow mode the slope changes sign twice between two grid points. Its own extreme, where the
            // second derivative is 0, then lies between the two changes.
            let extreme =
                || bisect(a, b, 30, &|t| (self.derivatives(t)[1] > 0.0) == (curvature_b > 0.0));
            let around = match (slope_a > 0.0, slope_b > 0.0) {
                (true, false) => Some([a, b]),
                (true, true) if curvature_a < 0.0 && curvature_b > 0.0 => {
                    Some([a, extreme()]).filter(|&[_, t]| is_falling(t))
                }
                (false, false) if curvature_a > 0.0 && curvature_b < 0.0 => {
                    Some([extreme(), b]).filter(|&[t, _]| !is_falling(t))
                }
                _ => None,
            };
            modes.extend(around.map(|[a, b]| bisect(a, b, 44, &is_falling)));
        }
        if modes.is_empty() {
            // Components that are narrower than the gaps between floats have no slope to follow.
            modes.extend(
                self.components
                    .iter()
                    .filter(|component| component.alpha > 0.0)
                    .map(|component| component.mu),
            );
        }
        sorted_by(&modes, |mode| -self.pdf(mode))
    }

    /// dp/dt = −Σᵢ αᵢ Nᵢ uᵢ / σᵢ, and d²p/dt² = Σᵢ αᵢ Nᵢ (uᵢ² − 1) / σᵢ².
    fn derivatives(&self, t: f64) -> [f64; 2] {
        let (mut slope, mut curvature) = (0.0, 0.0);
        for component in &self.components {
            let u = component.u(t);
            if u.abs() < UNDERFLOW {
                let term = component.pdf(t) / component.sigma;
                (slope, curvature) =
                    (slope - term * u, curvature + term * (u * u - 1.0) / component.sigma);
            }
        }
        [slope, curvature]
    }

    /// ln Σᵢ αᵢ exp(term of component i).
    fn log_total(&self, term: &dyn Fn(&Component) -> f64) -> f64 {
        log_sum_exp(
            &self
                .components
                .iter()
                .map(|component| component.alpha.ln() + term(component))
                .collect::<Vec<f64>>(),
        )
    }

    /// The mass below t if `side` is 1, and above t if it is −1.
    fn tail(&self, t: f64, side: f64) -> f64 {
        self.components.iter().map(|b| b.alpha * normal::cdf(side * b.u(t))).sum()
    }
}
