//! The loss E at the network's outputs z, and its gradient ∂E/∂z.

use super::{Block, VECTORS, ZEROS};
use crate::math::lanes::{Lanes, exp, ln, splat, sum};
use crate::math::normal::LN_SQRT_TAU;
use crate::model::shape::{Head, LOG_SIGMA_RANGE};

/// What training minimises. `backward` uses what the last `forward` left.
pub enum Objective {
    Likelihood(Box<Likelihood>),
    SquaredError(SquaredError),
}

impl Objective {
    pub fn likelihood(head: Head, min_sigma: f32) -> Self {
        let blocks = |each| vec![ZEROS; head.components * each];
        Self::Likelihood(Box::new(Likelihood {
            head,
            min_sigma,
            alpha: blocks(1),
            gamma: blocks(1),
            r: blocks(head.targets),
            u: blocks(head.targets),
            inverse_sigma: blocks(head.sigmas),
        }))
    }

    /// `units[k]` weighs target k in the loss that is reported, but not in the gradient.
    pub fn squared_error(head: Head, units: Vec<f64>) -> Self {
        Self::SquaredError(SquaredError { head, units, r: vec![ZEROS; head.targets] })
    }

    /// The loss, summed over the samples where `mask` is 1.
    pub(super) fn forward(&mut self, z: &[Block], t: &[Block], mask: &Block) -> f64 {
        match self {
            Self::Likelihood(loss) => loss.forward(z, t, mask),
            Self::SquaredError(loss) => loss.forward(z, t, mask),
        }
    }

    pub(super) fn backward(&self, z: &[Block], mask: &Block, dz: &mut [Block]) {
        match self {
            Self::Likelihood(loss) => loss.backward(z, mask, dz),
            Self::SquaredError(loss) => loss.backward(dz),
        }
    }
}

/// E = −ln Σᵢ αᵢ Nᵢ, where ln Nᵢ = −Σₖ (½ uᵢₖ² + ln σᵢₖ + ln √2π). [`Head`] defines r and u.
pub struct Likelihood {
    head: Head,
    min_sigma: f32,
    alpha: Vec<Block>,
    /// The responsibilities γᵢ = αᵢ Nᵢ / Σⱼ αⱼ Nⱼ.
    gamma: Vec<Block>,
    r: Vec<Block>,
    u: Vec<Block>,
    inverse_sigma: Vec<Block>,
}

impl Likelihood {
    fn forward(&mut self, z: &[Block], t: &[Block], mask: &Block) -> f64 {
        let head = self.head;
        let (c, floor) = (head.targets, splat(self.min_sigma));
        let [lowest, highest] = LOG_SIGMA_RANGE.map(splat);
        let targets_per_sigma = splat((c / head.sigmas) as f32);

        for i in 0..head.components {
            // γ starts as zᵅ + ln N. Softmax's denominator is the same for every i, so it can wait.
            let log_term = &mut self.gamma[i];
            (self.alpha[i], *log_term) = (z[i], z[i]);
            let inverse_sigma = &mut self.inverse_sigma[i * head.sigmas..][..head.sigmas];
            for (k, inverse) in inverse_sigma.iter_mut().enumerate() {
                let z_sigma = &z[head.sigma(i, k)];
                let sigma = map(|v| floor + exp(z_sigma[v].fast_max(lowest).fast_min(highest)));
                for v in 0..VECTORS {
                    inverse[v] = Lanes::ONE / sigma[v];
                    log_term[v] -= targets_per_sigma * ln(sigma[v]);
                }
            }
            let (r, u) = (&mut self.r[i * c..][..c], &mut self.u[i * c..][..c]);
            for k in 0..c {
                let (t, mu, u) = (&t[k], &z[head.mu(i, k)], &mut u[k]);
                r[k] = map(|v| t[v] - mu[v]);
                *u = r[k];
                for (j, a) in head.shears_of(i, k) {
                    add_product(u, &z[a], &r[j]);
                }
                let inverse = &inverse_sigma[k.min(head.sigmas - 1)];
                for v in 0..VECTORS {
                    u[v] *= inverse[v];
                    log_term[v] -= splat(0.5) * u[v] * u[v];
                }
            }
        }

        let (alpha_shift, alpha_sum) = softmax(&mut self.alpha);
        let (gamma_shift, gamma_sum) = softmax(&mut self.gamma);
        let constant = splat(c as f32 * LN_SQRT_TAU as f32);
        let mut total = Lanes::ZERO;
        for v in 0..VECTORS {
            let loss = alpha_shift[v] - gamma_shift[v] + ln(alpha_sum[v] / gamma_sum[v]) + constant;
            total += mask[v] * loss;
        }
        f64::from(sum(total))
    }

    /// ∂E/∂zᵅ = α − γ, ∂E/∂μ = −γ u/σ, ∂E/∂ln σ = γ (1 − u²), and ∂E/∂aₖⱼ = γ (uₖ/σₖ) rⱼ.
    ///
    /// Past its cap z^σ keeps the gradient that it has at the cap, which pulls it back.
    fn backward(&self, z: &[Block], mask: &Block, dz: &mut [Block]) {
        let head = self.head;
        let (c, floor) = (head.targets, splat(self.min_sigma));
        for i in 0..head.components {
            let (alpha, gamma) = (&self.alpha[i], &self.gamma[i]);
            let gamma = map(|v| mask[v] * gamma[v]);
            dz[i] = map(|v| mask[v] * alpha[v] - gamma[v]);
            dz[head.sigma(i, 0)..][..head.sigmas].fill(ZEROS);
            for k in 0..c {
                let u = &self.u[i * c + k];
                let inverse = &self.inverse_sigma[i * head.sigmas + k.min(head.sigmas - 1)];
                let d_sigma = &mut dz[head.sigma(i, k)];
                for v in 0..VECTORS {
                    // d ln σ / dz = exp(z) / σ = 1 − σ_min / σ.
                    let slope = Lanes::ONE - floor * inverse[v];
                    d_sigma[v] += gamma[v] * (Lanes::ONE - u[v] * u[v]) * slope;
                }
                let d_mu = map(|v| -gamma[v] * u[v] * inverse[v]);
                dz[head.mu(i, k)] = d_mu;
                for (j, a) in head.shears_of(i, k) {
                    let r = &self.r[i * c + j];
                    dz[a] = map(|v| -d_mu[v] * r[v]);
                    add_product(&mut dz[head.mu(i, j)], &z[a], &d_mu);
                }
            }
        }
    }
}

/// E = ‖t − μ‖². Only the first component's μ gets a gradient.
pub struct SquaredError {
    head: Head,
    units: Vec<f64>,
    r: Vec<Block>,
}

impl SquaredError {
    fn forward(&mut self, z: &[Block], t: &[Block], mask: &Block) -> f64 {
        let mut total = 0.0;
        for (k, r) in self.r.iter_mut().enumerate() {
            let (t, mu) = (&t[k], &z[self.head.mu(0, k)]);
            *r = map(|v| mask[v] * (t[v] - mu[v]));
            let squares = r.iter().fold(Lanes::ZERO, |sum, &r| sum + r * r);
            total += self.units[k] * f64::from(sum(squares));
        }
        total
    }

    fn backward(&self, dz: &mut [Block]) {
        for (k, r) in self.r.iter().enumerate() {
            dz[self.head.mu(0, k)] = map(|v| splat(-2.0) * r[v]);
        }
    }
}

/// Replaces each yᵢ by exp(yᵢ) / Σⱼ exp(yⱼ). Gives (shift, sum), where ln Σⱼ exp(yⱼ) = shift + ln sum.
fn softmax(y: &mut [Block]) -> (Block, Block) {
    // Terms below e⁻³⁰ become exactly 0. Left alone they breed subnormal numbers, which are slow.
    let cutoff = splat(-30.0);
    let (mut shift, mut sum) = (y[0], ZEROS);
    for y in &y[1..] {
        for v in 0..VECTORS {
            shift[v] = shift[v].fast_max(y[v]);
        }
    }
    for y in y.iter_mut() {
        for v in 0..VECTORS {
            let gap = y[v] - shift[v];
            y[v] = exp(gap) & gap.simd_gt(cutoff);
            sum[v] += y[v];
        }
    }
    let inverse = map(|v| Lanes::ONE / sum[v]);
    for y in y.iter_mut() {
        for v in 0..VECTORS {
            y[v] *= inverse[v];
        }
    }
    (shift, sum)
}

#[inline(always)]
fn map(f: impl Fn(usize) -> Lanes) -> Block {
    let mut block = ZEROS;
    for v in 0..VECTORS {
        block[v] = f(v);
    }
    block
}

fn add_product(sum: &mut Block, a: &Block, b: &Block) {
    for v in 0..VECTORS {
        sum[v] += a[v] * b[v];
    }
}
