//! Seeded random numbers that are the same on every platform.

use std::f64::consts::TAU;

use rand::distr::Distribution;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{SliceRandom, index};
use rand::{Rng, RngExt, SeedableRng};

use crate::messages::error::{Error, Result};

/// What the numbers are for. One seed gives each purpose a sequence of its own, so that data and
/// weights made from the same seed have nothing in common.
#[derive(Clone, Copy)]
pub enum Stream {
    Example = 1,
    Split,
    Weights,
    Batches,
    Samples,
}

#[derive(Clone)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    pub fn new(seed: u64, stream: Stream) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed ^ (stream as u64) << 56))
    }

    /// Uniform on [low, high).
    pub fn uniform(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.random::<f64>()
    }

    /// Standard normal, by the Box–Muller transform.
    pub fn normal(&mut self) -> f64 {
        let radius = (-2.0 * libm::log(1.0 - self.uniform(0.0, 1.0))).sqrt();
        radius * libm::cos(self.uniform(0.0, TAU))
    }

    pub fn sample<T>(&mut self, distribution: impl Distribution<T>) -> T {
        distribution.sample(&mut self.0)
    }

    /// A position, drawn by these chances. `None` is left for what rounding takes from their sum of 1.
    pub fn pick(&mut self, chances: &[f64]) -> Option<usize> {
        let mut ticket = self.uniform(0.0, 1.0);
        chances.iter().position(|chance| {
            ticket -= chance;
            ticket < 0.0
        })
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        items.shuffle(&mut self.0);
    }

    /// `amount` of the positions 0, …, `count` − 1, without replacement, in rising order.
    pub fn subset(&mut self, count: usize, amount: usize) -> Vec<usize> {
        let mut positions = index::sample(&mut self.0, count, amount).into_vec();
        positions.sort_unstable();
        positions
    }

    /// At most `most` positions without replacement, each drawn in proportion to its weight.
    pub fn weighted_subset(&mut self, weights: &[f64], most: usize) -> Vec<usize> {
        index::sample_weighted(&mut self.0, weights.len(), |n| weights[n], most.min(weights.len()))
            .expect("no weight is negative")
            .into_vec()
    }

    /// One of 0, …, `count` − 1. Scaling 32 random bits is uneven by at most `count` in 2³².
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        ((u64::from(self.0.next_u32()) * count as u64) >> 32) as usize
    }
}

/// `seed` if there is one, or else a fresh one from the operating system or the browser.
pub fn seed_or_fresh(seed: Option<u64>) -> Result<u64> {
    let fresh = || getrandom::u32().map_err(|e| Error::NoEntropy { reason: e.to_string() });
    seed.map_or_else(|| fresh().map(u64::from), Ok)
}
