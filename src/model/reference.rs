//! The whole network in plain `f64`, to be read: the forward pass, the loss and its gradient.
//!
//! This is Bishop's model, with m round Gaussians in c dimensions, for one point (x, t). Training runs
//! the same sums on 64 points at a time in `kernel/`, which is tested against this file.

use std::f64::consts::TAU;

/// A row of weights for each unit, with its bias last.
pub type Layer = Vec<Vec<f64>>;

/// Each layer's values, from the input x to the outputs z: aⱼ = tanh(Σᵢ wⱼᵢ aᵢ + bⱼ), and no tanh in the last.
pub fn forward(layers: &[Layer], x: &[f64]) -> Vec<Vec<f64>> {
    let mut a = vec![x.to_vec()];
    for (l, layer) in layers.iter().enumerate() {
        let sum = |w: &Vec<f64>| w.iter().zip(with_one(&a[l])).map(|(w, a)| w * a).sum::<f64>();
        let activate = |sum: f64| if l + 1 < layers.len() { sum.tanh() } else { sum };
        a.push(layer.iter().map(sum).map(activate).collect());
    }
    a
}

/// The loss E = −ln Σᵢ αᵢ Nᵢ, where Nᵢ = N(t; μᵢ, σᵢ²), and its gradient ∂E/∂z.
pub fn loss(z: &[f64], t: &[f64], sigma_min: f64) -> (f64, Vec<f64>) {
    let (c, m) = (t.len(), z.len() / (t.len() + 2));
    let (z_alpha, mu, z_sigma) = (&z[..m], &z[m..m + m * c], &z[m + m * c..]);
    let log_alpha = |i: usize| z_alpha[i] - log_sum_exp(z_alpha);
    let sigma = |i: usize| sigma_min + z_sigma[i].exp();
    // ‖t − μᵢ‖² / σᵢ², how far t is from component i in its own widths.
    let far = |i: usize| (0..c).map(|k| ((t[k] - mu[i * c + k]) / sigma(i)).powi(2)).sum::<f64>();
    let log_n = |i: usize| -0.5 * far(i) - c as f64 * (sigma(i) * TAU.sqrt()).ln();

    let log_terms: Vec<f64> = (0..m).map(|i| log_alpha(i) + log_n(i)).collect();
    let log_p = log_sum_exp(&log_terms);
    // The responsibility γᵢ = αᵢ Nᵢ / p(t | x) is the share of this point that pulls on component i.
    let gamma = |i: usize| (log_terms[i] - log_p).exp();

    let d_alpha = (0..m).map(|i| log_alpha(i).exp() - gamma(i));
    let d_mu = (0..m * c).map(|j| gamma(j / c) * (mu[j] - t[j % c]) / sigma(j / c).powi(2));
    let d_sigma = (0..m).map(|i| gamma(i) * (c as f64 - far(i)) * z_sigma[i].exp() / sigma(i));
    (-log_p, d_alpha.chain(d_mu).chain(d_sigma).collect())
}

/// ∂E/∂wⱼᵢ = δⱼ aᵢ for every weight. δ starts as ∂E/∂z, and goes down a layer by δᵢ = (1 − aᵢ²) Σⱼ wⱼᵢ δⱼ.
pub fn backward(layers: &[Layer], a: &[Vec<f64>], mut delta: Vec<f64>) -> Vec<Layer> {
    let mut gradient = Vec::new();
    for (layer, a) in layers.iter().zip(a).rev() {
        gradient.insert(0, delta.iter().map(|d| with_one(a).map(|a| d * a).collect()).collect());
        let pull = |i: usize| layer.iter().zip(&delta).map(|(w, d)| w[i] * d).sum::<f64>();
        delta = (0..a.len()).map(|i| (1.0 - a[i] * a[i]) * pull(i)).collect();
    }
    gradient
}

/// A bias is a weight whose input is always 1.
fn with_one(a: &[f64]) -> impl Iterator<Item = f64> {
    a.iter().copied().chain([1.0])
}

/// ln Σ exp(vᵢ). Far from every centre each exp would round to 0, so the largest v is taken out first.
fn log_sum_exp(v: &[f64]) -> f64 {
    let largest = v.iter().copied().fold(f64::MIN, f64::max);
    largest + v.iter().map(|v| (v - largest).exp()).sum::<f64>().ln()
}
