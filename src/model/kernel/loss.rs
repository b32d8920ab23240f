//! The loss E at the network's outputs z, and its gradient ∂E/∂z.
//!
//! Every pass writes in place. In wasm, copying or zeroing a whole block is a call out of the module.

use super::tiles::{cut, cut_mut, unrolled};
use super::{Block, VECTORS, ZEROS};
use crate::math::lanes::{Lanes, exp, ln, splat, sum};
use crate::math::normal::LN_SQRT_TAU;
use crate::model::options::{Loss, ResolvedOptions};
use crate::model::scaling::Scaling;
use crate::model::shape::{Head, LOG_SIGMA_RANGE};

/// What training minimises. `backward` uses what the last `forward` left.
pub enum Objective {
    Likelihood(Box<Likelihood>),
    SquaredError(SquaredError),
}

impl Objective {
    pub fn of(head: Head, options: &ResolvedOptions, scaling: &Scaling) -> Self {
        match options.loss {
            Loss::Likelihood => Self::likelihood(head, options.min_sigma as f32),
            Loss::SquaredError => {
                Self::squared_error(head, scaling.t.scale.iter().map(|s| s * s).collect())
            }
        }
    }

    pub(super) fn likelihood(head: Head, min_sigma: f32) -> Self {
        let blocks = |each| vec![ZEROS; head.components * each];
        let softmax = || Softmax { shares: blocks(1), shift: ZEROS, total: ZEROS };
        Self::Likelihood(Box::new(Likelihood {
            head,
            min_sigma,
            log_sigma: blocks(head.sigmas),
            inverse_sigma: blocks(head.sigmas),
            u: blocks(head.targets),
            log_terms: blocks(1),
            alpha: softmax(),
            gamma: softmax(),
        }))
    }

    /// `units[k]` weighs target k in the loss that is reported, but not in the gradient.
    pub(super) fn squared_error(head: Head, units: Vec<f64>) -> Self {
        Self::SquaredError(SquaredError { head, units })
    }

    /// The loss, summed over the samples where `mask` is 1.
    pub(super) fn forward(&mut self, z: &[Block], t: &[Block], mask: &Block) -> f64 {
        match self {
            Self::Likelihood(loss) => loss.forward(z, t, mask),
            Self::SquaredError(loss) => loss.forward(z, t, mask),
        }
    }

    pub(super) fn backward(&self, z: &[Block], t: &[Block], mask: &Block, dz: &mut [Block]) {
        match self {
            Self::Likelihood(loss) => loss.backward(z, t, mask, dz),
            Self::SquaredError(loss) => loss.backward(z, t, mask, dz),
        }
    }
}

/// E = −ln Σᵢ αᵢ Nᵢ, where ln Nᵢ = −Σₖ (½ uᵢₖ² + ln σᵢₖ + ln √2π). [`Head`] defines u.
pub struct Likelihood {
    head: Head,
    min_sigma: f32,
    log_sigma: Vec<Block>,
    inverse_sigma: Vec<Block>,
    u: Vec<Block>,
    /// zᵅᵢ + ln Nᵢ, which is ln αᵢ Nᵢ up to a term that all components share.
    log_terms: Vec<Block>,
    alpha: Softmax,
    /// The responsibilities γᵢ = αᵢ Nᵢ / Σⱼ αⱼ Nⱼ.
    gamma: Softmax,
}

impl Likelihood {
    fn forward(&mut self, z: &[Block], t: &[Block], mask: &Block) -> f64 {
        let (head, half) = (self.head, splat(0.5));
        self.set_sigmas(z[head.sigma(0, 0)..].as_flattened());
        let (all_u, log_terms) = (&mut self.u[..], &mut self.log_terms[..]);
        let (inverses, log_sigmas) = (&self.inverse_sigma[..], &self.log_sigma[..]);
        for i in 0..head.components {
            let log_term = &mut log_terms[i];
            for k in 0..head.targets {
                let (u, mu, t_k) = (&mut all_u[i * head.targets + k], &z[head.mu(i, k)], &t[k]);
                for v in 0..VECTORS {
                    u[v] = t_k[v] - mu[v];
                }
                for j in 0..head.shears_in(k) {
                    let (a, t, mu) = (&z[head.shear(i, k, j)], &t[j], &z[head.mu(i, j)]);
                    for v in 0..VECTORS {
                        u[v] += a[v] * (t[v] - mu[v]);
                    }
                }
                let s = head.sigma(i, k) - head.sigma(0, 0);
                let (inverse, log_sigma, z_alpha) = (&inverses[s], &log_sigmas[s], &z[i]);
                for v in 0..VECTORS {
                    u[v] *= inverse[v];
                    let so_far = if k == 0 { z_alpha[v] } else { log_term[v] };
                    log_term[v] = so_far - (half * u[v] * u[v] + log_sigma[v]);
                }
            }
        }

        // E = ln Σ exp(zᵅ) − ln Σ exp(zᵅ + ln N), and one logarithm of the totals' ratio serves both.
        let (alpha, gamma) = (&mut self.alpha, &mut self.gamma);
        alpha.set(z);
        gamma.set(log_terms);
        for v in 0..VECTORS {
            alpha.total[v] /= gamma.total[v];
        }
        ln(&mut alpha.total);
        let (mut total, constant) = (Lanes::ZERO, splat(head.targets as f32 * LN_SQRT_TAU as f32));
        for v in 0..VECTORS {
            total += mask[v] * (alpha.shift[v] - gamma.shift[v] + alpha.total[v] + constant);
        }
        f64::from(sum(total))
    }

    /// σ = σ_min + exp(z), kept as ln σ and 1/σ.
    fn set_sigmas(&mut self, z: &[Lanes]) {
        let sigma = self.log_sigma.as_flattened_mut();
        let inverse = self.inverse_sigma.as_flattened_mut();
        let (floor, lowest, highest) =
            (splat(self.min_sigma), splat(LOG_SIGMA_RANGE[0]), splat(LOG_SIGMA_RANGE[1]));
        for v in 0..sigma.len() {
            sigma[v] = z[v].fast_max(lowest).fast_min(highest);
        }
        exp(sigma);
        for v in 0..sigma.len() {
            sigma[v] += floor;
            inverse[v] = Lanes::ONE / sigma[v];
        }
        ln(sigma);
    }

    /// ∂E/∂zᵅ = α − γ, ∂E/∂μ = −γ u/σ, ∂E/∂ln σ = γ (1 − u²), and ∂E/∂aₖⱼ = γ (uₖ/σₖ) rⱼ.
    ///
    /// Past its cap z^σ keeps the gradient that it has at the cap, which pulls it back.
    fn backward(&self, z: &[Block], t: &[Block], mask: &Block, dz: &mut [Block]) {
        let (head, floor, one) = (self.head, splat(self.min_sigma), Lanes::ONE);
        let (all_u, inverses) = (&self.u[..], &self.inverse_sigma[..]);
        let (alphas, gammas) = (&self.alpha.shares[..], &self.gamma.shares[..]);
        for i in 0..head.components {
            let (alpha, gamma, d_alpha) = (&alphas[i], &gammas[i], &mut dz[i]);
            for v in 0..VECTORS {
                d_alpha[v] = mask[v] * (alpha[v] - gamma[v]);
            }
            for k in 0..head.targets {
                let (u, inverse) =
                    (&all_u[i * head.targets + k], &inverses[head.sigma(i, k) - head.sigma(0, 0)]);
                let (lower, upper) = dz.split_at_mut(head.sigma(i, k));
                let (d_mu, d_sigma) = (&mut lower[head.mu(i, k)], &mut upper[0]);
                // Targets that share a σ add up their gradients.
                let is_shared = k >= head.sigmas;
                for v in 0..VECTORS {
                    let gamma = mask[v] * gamma[v];
                    d_mu[v] = -gamma * u[v] * inverse[v];
                    // d ln σ / dz = exp(z) / σ = 1 − σ_min / σ.
                    let own = gamma * (one - u[v] * u[v]) * (one - floor * inverse[v]);
                    d_sigma[v] = if is_shared { d_sigma[v] + own } else { own };
                }
                for j in 0..head.shears_in(k) {
                    let (a, mu_j, mu_k) = (head.shear(i, k, j), head.mu(i, j), head.mu(i, k));
                    for v in 0..VECTORS {
                        let d_mu = dz[mu_k][v];
                        dz[a][v] = -d_mu * (t[j][v] - z[mu_j][v]);
                        dz[mu_j][v] += z[a][v] * d_mu;
                    }
                }
            }
        }
    }
}

/// sharesᵢ = exp(yᵢ) / Σⱼ exp(yⱼ), and ln Σⱼ exp(yⱼ) = shift + ln total.
struct Softmax {
    shares: Vec<Block>,
    shift: Block,
    total: Block,
}

impl Softmax {
    /// Taking out the largest y first keeps exp from overflowing.
    fn set(&mut self, y: &[Block]) {
        let shares = &mut self.shares[..];
        let y = &y[..shares.len()];
        // The loops over the components are short, so each turn takes four registers.
        for part in 0..VECTORS / 4 {
            let largest = cut_mut::<4>(&mut self.shift, part);
            unrolled!(v in 4 => largest[v] = cut::<4>(&y[0], part)[v]);
            for i in 1..y.len() {
                unrolled!(v in 4 => largest[v] = largest[v].fast_max(cut::<4>(&y[i], part)[v]));
            }
            for i in 0..y.len() {
                let (share, y) = (cut_mut::<4>(&mut shares[i], part), cut::<4>(&y[i], part));
                unrolled!(v in 4 => share[v] = y[v] - largest[v]);
            }
        }
        exp(shares.as_flattened_mut());
        for part in 0..VECTORS / 4 {
            let total = cut_mut::<4>(&mut self.total, part);
            unrolled!(v in 4 => total[v] = cut::<4>(&shares[0], part)[v]);
            for i in 1..shares.len() {
                unrolled!(v in 4 => total[v] += cut::<4>(&shares[i], part)[v]);
            }
            let mut inverse = [Lanes::ONE; 4];
            unrolled!(v in 4 => inverse[v] /= total[v]);
            for i in 0..shares.len() {
                unrolled!(v in 4 => cut_mut::<4>(&mut shares[i], part)[v] *= inverse[v]);
            }
        }
    }
}

/// E = ‖t − μ‖², and ∂E/∂μ = 2(μ − t). Only the first component's μ gets a gradient.
pub struct SquaredError {
    head: Head,
    units: Vec<f64>,
}

impl SquaredError {
    fn forward(&self, z: &[Block], t: &[Block], mask: &Block) -> f64 {
        let mut total = 0.0;
        for k in 0..self.head.targets {
            let (t, mu, mut squares) = (&t[k], &z[self.head.mu(0, k)], Lanes::ZERO);
            for v in 0..VECTORS {
                squares += mask[v] * (t[v] - mu[v]) * (t[v] - mu[v]);
            }
            total += self.units[k] * f64::from(sum(squares));
        }
        total
    }

    fn backward(&self, z: &[Block], t: &[Block], mask: &Block, dz: &mut [Block]) {
        for k in 0..self.head.targets {
            let (t, mu, d_mu) = (&t[k], &z[self.head.mu(0, k)], &mut dz[self.head.mu(0, k)]);
            for v in 0..VECTORS {
                d_mu[v] = splat(2.0) * mask[v] * (mu[v] - t[v]);
            }
        }
    }
}
