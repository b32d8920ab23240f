//! The outputs as a mixture of Gaussians, trained by its likelihood (Bishop 1994).

use std::ops::Range;

use ndarray::{Array2, ArrayView2};

use super::HeadKind;
use crate::math::clusters;
use crate::math::lanes::{Lanes, exp, ln, splat, sum};
use crate::math::normal::LN_SQRT_TAU;
use crate::math::random::Random;
use crate::math::statistics::{dot, order, softmax};
use crate::math::triangular::{cholesky, gram, inverse};
use crate::mixture::marginal::Component;
use crate::mixture::{Gaussian, Mixture};
#[cfg(feature = "web")]
use crate::mixture::{Marginal, slice::Slice};
use crate::model::kernel::{Block, Objective, Softmax, VECTORS, ZEROS};
use crate::model::options::{Covariance, ResolvedOptions};
use crate::model::scaling::Units;

/// σ = σ_min + exp(z), with z held in this range so that σ stays finite and above zero.
const LOG_SIGMA_RANGE: [f32; 2] = [-30.0, 12.0];

/// The outputs z are all α, then all μ, all σ and all shears.
///
/// With residuals r = t − μ, a component's density is that of c independent normal variables
///
/// uₖ = (rₖ + Σ_{j<k} aₖⱼ rⱼ) / σₖ.
///
/// The shears a exist only under full covariance. Under isotropic covariance all k share one σ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MixtureHead {
    /// m.
    pub components: usize,
    /// c.
    pub targets: usize,
    /// The number of σ in each component.
    pub sigmas: usize,
    /// The number of a in each component.
    pub shears: usize,
    /// σ_min, in standardised units.
    pub min_sigma: f64,
}

impl MixtureHead {
    pub fn new(targets: usize, options: &ResolvedOptions) -> Self {
        let (sigmas, shears) = match options.covariance {
            Covariance::Isotropic => (1, 0),
            Covariance::Diagonal => (targets, 0),
            Covariance::Full => (targets, targets * (targets - 1) / 2),
        };
        let ResolvedOptions { components, min_sigma, .. } = *options;
        Self { components, targets, sigmas, shears, min_sigma }
    }

    /// Where component i's mean in dimension k is. Its α is simply at i.
    pub fn mu(self, i: usize, k: usize) -> usize {
        self.components + i * self.targets + k
    }

    pub fn sigma(self, i: usize, k: usize) -> usize {
        self.components * (1 + self.targets) + i * self.sigmas + k.min(self.sigmas - 1)
    }

    /// Dimension k is sheared by this many of the dimensions before it: all of them, or none.
    pub fn shears_in(self, k: usize) -> usize {
        if self.shears == 0 { 0 } else { k }
    }

    /// Where component i's aₖⱼ is.
    pub fn shear(self, i: usize, k: usize, j: usize) -> usize {
        self.components * (1 + self.targets + self.sigmas) + i * self.shears + k * (k - 1) / 2 + j
    }

    /// The mixture that the outputs z stand for, in the user's units.
    pub fn answer(self, z: &[f64], t: &Units) -> Mixture {
        let c = self.targets;
        let gaussian = |i: usize| {
            // u = W (t − μ) is standard normal, so W⁻¹ is the covariance's factor.
            let mut w = Array2::zeros((c, c));
            for k in 0..c {
                let sigma = self.width(z[self.sigma(i, k)]);
                w[[k, k]] = 1.0 / (sigma * t.scale[k]);
                for j in 0..self.shears_in(k) {
                    w[[k, j]] = z[self.shear(i, k, j)] / (sigma * t.scale[j]);
                }
            }
            let mean = (0..c).map(|k| t.mean[k] + t.scale[k] * z[self.mu(i, k)]).collect();
            Gaussian { mean, factor: inverse(w.view()) }
        };
        let gaussians = (0..self.components).map(gaussian).collect();
        Mixture::unchecked(softmax(&z[..self.components]), gaussians)
    }

    /// The same for a target k that has no shears, as the first never has. It needs no matrix.
    pub fn components_of(self, z: &[f64], t: &Units, k: usize) -> impl Iterator<Item = Component> {
        let component = move |(i, alpha)| Component {
            alpha,
            mu: t.mean[k] + t.scale[k] * z[self.mu(i, k)],
            sigma: t.scale[k] * self.width(z[self.sigma(i, k)]),
        };
        softmax(&z[..self.components]).into_iter().enumerate().map(component)
    }

    /// Gives every component, at every input, the covariance of these errors in standardised units.
    pub fn set_covariance(self, last_layer: &mut Array2<f64>, errors: ArrayView2<f64>) {
        let c = self.targets;
        let squares = gram(errors);
        let pooled = squares.diag().sum() / c as f64;
        let covariance = Array2::from_shape_fn((c, c), |(j, k)| {
            let sum = match (j == k, self.sigmas, self.shears) {
                (true, 1, _) => pooled,
                (false, _, 0) => 0.0,
                _ => squares[[j, k]],
            };
            // The ridge keeps it positive definite when a fit is exact or two targets are the same.
            if j == k { sum * (1.0 + 1e-9) + 1e-30 } else { sum }
        }) / errors.nrows() as f64;
        let Some(factor) = cholesky(covariance.view()) else { return };
        let whitener = inverse(factor.view());

        let bias = last_layer.ncols() - 1;
        let mut set_constant = |output: usize, value: f64| {
            last_layer.row_mut(output).fill(0.0);
            last_layer[[output, bias]] = value;
        };
        for (i, k) in (0..self.components).flat_map(|i| (0..c).map(move |k| (i, k))) {
            let sigma = factor[[k, k]];
            set_constant(self.sigma(i, k), (sigma - self.min_sigma).max(1e-30).ln());
            for j in 0..self.shears_in(k) {
                set_constant(self.shear(i, k, j), sigma * whitener[[k, j]]);
            }
        }
    }

    /// Each output of a σ, and what to add to its bias to widen it by this factor: f exp(z) = exp(z + ln f).
    pub fn widening(self, factor: f64) -> impl Iterator<Item = (usize, f64)> {
        let first = self.sigma(0, 0);
        (first..first + self.components * self.sigmas)
            .map(move |output| (output, libm::log(factor)))
    }

    /// σ = σ_min + exp(z).
    fn width(self, z: f64) -> f64 {
        self.min_sigma + z.clamp(LOG_SIGMA_RANGE[0].into(), LOG_SIGMA_RANGE[1].into()).exp()
    }
}

impl HeadKind for MixtureHead {
    fn outputs(&self) -> usize {
        self.components * (1 + self.targets + self.sigmas + self.shears)
    }

    fn objective(&self, _: &Units) -> Box<dyn Objective> {
        let blocks = |each| vec![ZEROS; self.components * each];
        Box::new(Likelihood {
            head: *self,
            log_sigma: blocks(self.sigmas),
            inverse_sigma: blocks(self.sigmas),
            u: blocks(self.targets),
            log_terms: blocks(1),
            alpha: Softmax::new(self.components),
            gamma: Softmax::new(self.components),
        })
    }

    /// Components that start in one place let one of them win all the points. So the targets are ranked along
    /// the direction in which they branch, and component i starts at the mean of the i-th of m groups.
    fn first_biases(&self, sample: &[Vec<f64>], d: usize, random: &mut Random) -> Vec<f64> {
        let (m, mut biases) = (self.components, vec![0.0; self.outputs()]);
        let direction = branching_direction(sample, d, random);
        let along: Vec<f64> = sample.iter().map(|row| dot(&direction, &row[d..])).collect();
        let ranked = order(&along);
        let edges = clusters::edges(&ranked.iter().map(|&n| along[n]).collect::<Vec<f64>>(), m);
        for i in 0..m {
            let group = &ranked[edges[i]..edges[i + 1].max(edges[i] + 1)];
            for k in 0..self.targets {
                let sum: f64 = group.iter().map(|&n| sample[n][d + k]).sum();
                biases[self.mu(i, k)] = sum / group.len() as f64;
                biases[self.sigma(i, k)] = -0.5 * (m as f64).ln();
            }
        }
        biases
    }

    fn mixing_outputs(&self) -> Range<usize> {
        0..self.components
    }

    fn covariance_outputs(&self) -> Range<usize> {
        self.sigma(0, 0)..self.outputs()
    }

    fn is_likelihood(&self) -> bool {
        true
    }

    /// Three nats for each target.
    fn tolerated_rise(&self, _: &Units) -> f64 {
        3.0 * self.targets as f64
    }

    #[cfg(feature = "web")]
    fn slice(&self, z: &[f64], t: &Units, k: usize) -> Box<dyn Slice> {
        Box::new(match self.shears_in(k) {
            0 => Marginal { components: self.components_of(z, t, k).collect() },
            _ => self.answer(z, t).marginal(k),
        })
    }
}

/// E = −ln Σᵢ αᵢ Nᵢ, where ln Nᵢ = −Σₖ (½ uᵢₖ² + ln σᵢₖ + ln √2π). [`MixtureHead`] defines u.
struct Likelihood {
    head: MixtureHead,
    log_sigma: Vec<Block>,
    inverse_sigma: Vec<Block>,
    u: Vec<Block>,
    /// zᵅᵢ + ln Nᵢ, which is ln αᵢ Nᵢ up to a term that all components share.
    log_terms: Vec<Block>,
    alpha: Softmax,
    /// The responsibilities γᵢ = αᵢ Nᵢ / Σⱼ αⱼ Nⱼ.
    gamma: Softmax,
}

impl Objective for Likelihood {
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

    /// ∂E/∂zᵅ = α − γ, ∂E/∂μ = −γ u/σ, ∂E/∂ln σ = γ (1 − u²), and ∂E/∂aₖⱼ = γ (uₖ/σₖ) rⱼ.
    ///
    /// Past its cap z^σ keeps the gradient that it has at the cap, which pulls it back.
    fn backward(&self, z: &[Block], t: &[Block], mask: &Block, dz: &mut [Block]) {
        let (head, floor, one) = (self.head, splat(self.head.min_sigma as f32), Lanes::ONE);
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

impl Likelihood {
    /// σ = σ_min + exp(z), kept as ln σ and 1/σ.
    fn set_sigmas(&mut self, z: &[Lanes]) {
        let sigma = self.log_sigma.as_flattened_mut();
        let inverse = self.inverse_sigma.as_flattened_mut();
        let (floor, lowest, highest) = (
            splat(self.head.min_sigma as f32),
            splat(LOG_SIGMA_RANGE[0]),
            splat(LOG_SIGMA_RANGE[1]),
        );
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
}

/// The direction in which the targets of neighbouring inputs differ most. Branches lie apart along it.
fn branching_direction(sample: &[Vec<f64>], d: usize, random: &mut Random) -> Vec<f64> {
    let c = sample[0].len() - d;
    if c == 1 {
        return vec![1.0];
    }
    let gap_to_neighbour = |n: usize| {
        let distance =
            |m: usize| (0..d).map(|k| (sample[n][k] - sample[m][k]).powi(2)).sum::<f64>();
        let others = (0..sample.len()).filter(|&m| m != n).map(|m| (distance(m), m));
        let (_, nearest) =
            others.fold((f64::MAX, n), |best, next| if next.0 < best.0 { next } else { best });
        (d..d + c).map(|k| sample[n][k] - sample[nearest][k]).collect()
    };
    let gaps: Vec<Vec<f64>> = (0..sample.len()).map(gap_to_neighbour).collect();
    // Power iteration finds the gaps' first principal axis.
    let mut direction: Vec<f64> = (0..c).map(|_| random.normal()).collect();
    for _ in 0..20 {
        let along: Vec<f64> = gaps.iter().map(|gap| dot(gap, &direction)).collect();
        let next: Vec<f64> =
            (0..c).map(|k| gaps.iter().zip(&along).map(|(gap, a)| a * gap[k]).sum()).collect();
        let length = dot(&next, &next).sqrt().max(f64::MIN_POSITIVE);
        direction = next.iter().map(|value| value / length).collect();
    }
    direction
}
