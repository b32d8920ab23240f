//! Random draws from a mixture.

use ndarray::Array2;

use super::Mixture;
use super::cut::CutGaussian;
use crate::checks::limits;
use crate::math::random::{Random, Stream, seed_or_fresh};
use crate::math::statistics::{argmax, softmax};
use crate::messages::error::{Error, Result};
use crate::messages::phrase;
use crate::messages::words::numeral;

/// A draw that falls outside the bounds is made again, at most this often. After that a component is picked by its
/// mass within them, and is asked for a draw there, which is slower.
const TRIES: usize = 100;

impl Mixture {
    /// `count` draws, one in each row. Without a seed, each call gives new ones.
    ///
    /// At temperature T, component i is picked in proportion to αᵢ^(1/T) and has covariance T Σᵢ.
    /// T = 1 draws from the mixture itself, and T = 0 always gives the heaviest centre.
    /// Every draw lies within the bounds.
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
        if !(0.0..=limits::TEMPERATURE).contains(&temperature) {
            return Err(Error::argument(
                "temperature",
                numeral(temperature),
                phrase::number_between(0, limits::TEMPERATURE),
            ));
        }
        Ok(self.draw(count, temperature, &mut Random::new(seed_or_fresh(seed)?, Stream::Samples)))
    }

    pub(crate) fn draw(&self, count: usize, temperature: f64, random: &mut Random) -> Array2<f64> {
        let c = self.dimensions();
        if temperature == 0.0 {
            let center = self.heaviest_center();
            return Array2::from_shape_fn((count, c), |(_, k)| center[k]);
        }
        let (tempered, heaviest) = (self.tempered(temperature), argmax(&self.alpha));
        let (mut draws, mut noise) = (Array2::zeros((count, c)), vec![0.0; c]);
        let mut shares = None;
        for mut row in draws.rows_mut() {
            let t = row.as_slice_mut().expect("rows are contiguous");
            let attempt = |_| {
                let gaussian = &self.gaussians[random.pick(&tempered.alpha).unwrap_or(heaviest)];
                // t = μ + √T · Lε, where ε is standard normal.
                (0..c).all(|k| {
                    noise[k] = temperature.sqrt() * random.normal();
                    let offset: f64 = (0..=k).map(|j| gaussian.factor[[k, j]] * noise[j]).sum();
                    t[k] = gaussian.mean[k] + offset;
                    let [low, high] = self.bound(k);
                    (low..=high).contains(&t[k])
                })
            };
            if !(0..TRIES).any(attempt) {
                let i = random.pick(shares.get_or_insert_with(|| tempered.shares()));
                let gaussian = &tempered.gaussians[i.unwrap_or(heaviest)];
                let draw = CutGaussian::new(gaussian, &self.bounds).draw(random);
                t.copy_from_slice(&self.clamped(draw));
            }
        }
        draws
    }

    /// The mixture that the draws at this temperature come from.
    pub(crate) fn tempered(&self, temperature: f64) -> Self {
        let most = self.alpha[argmax(&self.alpha)];
        let logit = |alpha: &f64| ((alpha / most).ln() / temperature).max(f64::MIN);
        let alpha = softmax(&self.alpha.iter().map(logit).collect::<Vec<f64>>());
        let wider = self.gaussians.iter().map(|g| g.widened(temperature.sqrt()));
        Self::unchecked(alpha, wider.collect()).cut_at(self.bounds.clone())
    }
}
