//! The change between the user's units and the standardised ones that the network works in.

use ndarray::{Array2, ArrayView2};

use super::options::Covariance;
use crate::data::Data;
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
}

impl Scaling {
    /// Scales each column by its SD. Isotropic targets share one scale, the root of their mean
    /// variance, so that a round Gaussian stays round in the user's units.
    ///
    /// Also gives each column's SD once standardised, inputs first: 0 where it is constant.
    pub fn of(data: &Data, covariance: Covariance) -> (Self, Vec<f64>) {
        let mut spreads = Vec::new();
        let mut columns = |values: &Array2<f64>, is_shared: bool| {
            let (mean, sds): (Vec<f64>, Vec<f64>) =
                (0..values.ncols()).map(|k| mean_and_sd(values.column(k))).unzip();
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
        let x = columns(&data.x, false);
        let t = columns(&data.t, covariance == Covariance::Isotropic);
        (Self { x, t }, spreads)
    }

    /// Writes point n as the kernel takes it: standardised in `f64`, and only then narrowed.
    pub fn write_row(&self, data: &Data, n: usize, row: &mut [f32]) {
        let (x, t) = row.split_at_mut(self.x.mean.len());
        for (part, columns, values) in [(x, &self.x, &data.x), (t, &self.t, &data.t)] {
            for (k, slot) in part.iter_mut().enumerate() {
                *slot = columns.standardise(k, values[[n, k]]) as f32;
            }
        }
    }

    /// What to add to a negative log-likelihood in standardised units to have it in the user's.
    pub fn log_volume(&self) -> f64 {
        self.t.scale.iter().map(|scale| scale.ln()).sum()
    }
}
