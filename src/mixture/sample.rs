//! Random draws from a mixture.

use ndarray::Array2;

use super::Mixture;
use crate::error::{Error, Result};
use crate::limits;
use crate::math::random::{Random, Stream, seed_or_fresh};
use crate::math::statistics::{argmax, softmax};
use crate::phrase;
use crate::words::numeral;

impl Mixture {
    /// `count` draws, one in each row. Without a seed, each call gives new ones.
    ///
    /// At temperature T, component i is picked in proportion to αᵢ^(1/T) and has covariance T Σᵢ.
    /// T = 1 draws from the mixture itself, and T = 0 always gives the heaviest centre.
    ///
    /// # Errors
    ///
    /// If the temperature is not from 0 to 10⁶, or the draws would be too many.
    pub fn sample(&self, count: usize, temperature: f64, seed: Option<u64>) -> Result<Array2<f64>> {
        limits::check(
            phrase::samples_times_targets(),
            count as u64 * self.dimensions() as u64,
            limits::VALUES,
        )?;
        if !(0.0..=1e6).contains(&temperature) {
            return Err(Error::argument(
                "temperature",
                numeral(temperature),
                phrase::number_between(0, 1e6),
            ));
        }
        Ok(self.draw(count, temperature, &mut Random::new(seed_or_fresh(seed)?, Stream::Samples)))
    }

    pub(crate) fn draw(&self, count: usize, temperature: f64, random: &mut Random) -> Array2<f64> {
        let heaviest = argmax(&self.alpha);
        let logit = |i: usize| match i == heaviest {
            true => 0.0,
            // At T = 0 a tie gives 0/0, which `max` turns into "never".
            false => ((self.alpha[i] / self.alpha[heaviest]).ln() / temperature).max(f64::MIN),
        };
        let chances = softmax(&(0..self.alpha.len()).map(logit).collect::<Vec<f64>>());

        let c = self.dimensions();
        let mut draws = Array2::zeros((count, c));
        let mut noise = vec![0.0; c];
        for n in 0..count {
            let gaussian = &self.gaussians[random.pick(&chances).unwrap_or(heaviest)];
            // t = μ + √T · Lε, where ε is standard normal.
            for k in 0..c {
                noise[k] = temperature.sqrt() * random.normal();
                let offset: f64 = (0..=k).map(|j| gaussian.factor[[k, j]] * noise[j]).sum();
                draws[[n, k]] = gaussian.mean[k] + offset;
            }
        }
        draws
    }
}
