//! The change between the user's units and the standardised ones that the network works in.

use ndarray::{Array2, ArrayView1, ArrayView2};

use super::options::{Covariance, InputScaling, ResolvedOptions};
use crate::data::Data;
use crate::data::scale::Scale;
use crate::math::statistics::mean_and_sd;

/// A column that varies by less than this counts as constant: its variance would underflow.
const SMALLEST_SD: f64 = 1e-150;

/// For each column: standardised = (value − mean) / scale.
#[derive(Clone, Debug, PartialEq)]
pub struct Units {
    pub mean: Vec<f64>,
    pub scale: Vec<f64>,
}

impl Units {
    #[inline(always)]
    pub fn standardise(&self, k: usize, value: f64) -> f64 {
        // The clamp keeps a wild input from overflowing in the first layer.
        ((value - self.mean[k]) / self.scale[k]).clamp(-1e30, 1e30)
    }

    pub fn standardise_all(&self, values: ArrayView2<f64>) -> Array2<f64> {
        Array2::from_shape_fn(values.dim(), |(n, k)| self.standardise(k, values[[n, k]]))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scaling {
    pub x: Units,
    pub t: Units,
    /// Where each input's values lay. Old files and the networks of a predictor have none.
    pub scales: Vec<Scale>,
    /// Whether each input is squashed by its scale before it is standardised.
    pub is_robust: bool,
}

impl Scaling {
    /// Scales each column by its SD. Isotropic targets share one scale, the root of their mean
    /// variance, so that a round Gaussian stays round in the user's units.
    ///
    /// Also gives each column's SD once standardised, inputs first: 0 where it is constant.
    pub fn of(data: &Data, options: &ResolvedOptions, wants_ranges: bool) -> (Self, Vec<f64>) {
        let is_robust = options.input_scaling == InputScaling::Robust;
        let inputs = data.x.columns().into_iter().filter(|_| is_robust || wants_ranges);
        let scales: Vec<Scale> = inputs.map(Scale::of_column).collect();
        let of_input = |(k, x): (usize, ArrayView1<f64>)| match is_robust {
            true => mean_and_sd(x.mapv(|x| scales[k].squashed(x)).view()),
            false => mean_and_sd(x),
        };
        let mut spreads = Vec::new();
        let mut units = |(mean, sds): (Vec<f64>, Vec<f64>), is_shared: bool| {
            let shared = (sds.iter().map(|sd| sd * sd).sum::<f64>() / sds.len() as f64).sqrt();
            let mut scale = Vec::new();
            for sd in sds {
                let wanted = if is_shared { shared } else { sd };
                let used = if wanted < SMALLEST_SD { 1.0 } else { wanted };
                spreads.push(if sd < SMALLEST_SD { 0.0 } else { sd / used });
                scale.push(used);
            }
            Units { mean, scale }
        };
        let x = units(data.x.columns().into_iter().enumerate().map(of_input).unzip(), false);
        let is_shared = options.covariance == Covariance::Isotropic;
        let t = units(data.t.columns().into_iter().map(mean_and_sd).unzip(), is_shared);
        (Self { x, t, scales, is_robust }, spreads)
    }

    /// A value of input k as the first layer takes it.
    #[inline(always)]
    pub fn input(&self, k: usize, x: f64) -> f64 {
        self.x.standardise(k, if self.is_robust { self.scales[k].squashed(x) } else { x })
    }

    /// Writes point n as the kernel takes it: standardised in `f64`, and only then narrowed.
    pub fn write_row(&self, data: &Data, n: usize, row: &mut [f32]) {
        let (x, t) = row.split_at_mut(self.x.mean.len());
        for (k, slot) in x.iter_mut().enumerate() {
            *slot = self.input(k, data.x[[n, k]]) as f32;
        }
        for (k, slot) in t.iter_mut().enumerate() {
            *slot = self.t.standardise(k, data.t[[n, k]]) as f32;
        }
    }

    /// What to add to a negative log-likelihood in standardised units to have it in the user's.
    pub fn log_volume(&self) -> f64 {
        self.t.scale.iter().map(|scale| scale.ln()).sum()
    }
}
