//! One dimension of a mixture, which is a mixture of ordinary bell curves.

use crate::math::normal;
use crate::math::statistics::{bisect, order, sorted};

/// One weighted bell curve, α N(t; μ, σ²).
#[derive(Clone, Copy, Debug)]
pub struct Bell {
    pub alpha: f64,
    pub mu: f64,
    pub sigma: f64,
}

impl Bell {
    pub fn pdf(&self, t: f64) -> f64 {
        self.alpha * normal::pdf((t - self.mu) / self.sigma) / self.sigma
    }
}

#[derive(Clone, Debug)]
pub struct Marginal {
    pub bells: Vec<Bell>,
}

impl Marginal {
    /// From each component's (α, μ, σ).
    pub fn new(parts: impl Iterator<Item = (f64, f64, f64)>) -> Self {
        Self { bells: parts.map(|(alpha, mu, sigma)| Bell { alpha, mu, sigma }).collect() }
    }

    pub fn pdf(&self, t: f64) -> f64 {
        self.bells.iter().map(|bell| bell.pdf(t)).sum()
    }

    /// Σᵢ αᵢ Φ((t − μᵢ) / σᵢ).
    pub fn cdf(&self, t: f64) -> f64 {
        self.tail(t, 1.0).min(1.0)
    }

    /// The t with cdf(t) = p. Where the cdf is flat at p, between two far modes, the flat's middle.
    pub fn quantile(&self, p: f64) -> f64 {
        if p == 0.0 || p == 1.0 {
            return (p - 0.5) * f64::INFINITY;
        }
        // Φ(−39) is below the smallest f64, so the answer lies within 39σ of some centre.
        let low = self.bells.iter().map(|b| b.mu - 39.0 * b.sigma).fold(f64::MAX, f64::min);
        let high = self.bells.iter().map(|b| b.mu + 39.0 * b.sigma).fold(f64::MIN, f64::max);
        // The nearer tail is small, so it keeps the digits that 1 − tail would lose.
        let excess =
            |t| if p <= 0.5 { self.tail(t, 1.0) - p } else { (1.0 - p) - self.tail(t, -1.0) };
        let first = bisect(low, high, 100, &|t| excess(t) >= 0.0);
        if excess(first.next_up()) > 0.0 {
            return first;
        }
        first.midpoint(bisect(first, high, 100, &|t| excess(t) > 0.0))
    }

    /// The density's local maxima, highest first.
    ///
    /// At a maximum the density curves down, and a bell only does so within σ of its centre. So it is
    /// enough to follow the slope across those stretches, and to bisect where it turns.
    pub fn modes(&self) -> Vec<f64> {
        let mut grid = Vec::new();
        for bell in self.bells.iter().filter(|bell| bell.alpha > 0.0) {
            grid.extend((-9..=9).map(|i| bell.mu + bell.sigma * f64::from(i) / 8.0));
        }
        let (mut modes, mut rising_at) = (Vec::new(), None);
        for t in sorted(grid) {
            if self.slope(t) > 0.0 {
                rising_at = Some(t);
            } else if let Some(before) = rising_at.take() {
                modes.push(bisect(before, t, 44, &|t| self.slope(t) <= 0.0));
            }
        }
        if modes.is_empty() {
            // Bells that are narrower than the gaps between floats have no slope to follow.
            modes.extend(self.bells.iter().filter(|bell| bell.alpha > 0.0).map(|bell| bell.mu));
        }
        let depths: Vec<f64> = modes.iter().map(|&t| -self.pdf(t)).collect();
        order(&depths).into_iter().map(|i| modes[i]).collect()
    }

    /// dp/dt = −Σᵢ αᵢ Nᵢ uᵢ / σᵢ.
    fn slope(&self, t: f64) -> f64 {
        let mut slope = 0.0;
        for bell in &self.bells {
            let u = (t - bell.mu) / bell.sigma;
            if u.abs() < 39.0 {
                slope -= bell.pdf(t) * u / bell.sigma;
            }
        }
        slope
    }

    /// The mass below t if `side` is 1, and above t if it is −1.
    fn tail(&self, t: f64, side: f64) -> f64 {
        self.bells.iter().map(|b| b.alpha * normal::cdf(side * (t - b.mu) / b.sigma)).sum()
    }
}
