//! The joint density of two targets on a grid, as a shade and as contours.

use super::sweep::CELL;
use crate::figures::plot::contour::Contour;
use crate::figures::plot::frame::{Frame, Point, steps};
use crate::figures::plot::scene::Shade;
use crate::math::statistics::sorted;
use crate::mixture::Mixture;

/// Beyond this many σ a component leaves no mark.
const REACH: f64 = 4.0;

pub struct DensityGrid {
    frame: Frame,
    across: Vec<f64>,
    down: Vec<f64>,
    /// Row by row from the top.
    densities: Vec<f64>,
}

impl DensityGrid {
    /// p(tⱼ, tₖ) = Σ αᵢ N(tⱼ) N(tₖ | tⱼ), where each Gaussian keeps only those two of its dimensions.
    /// It is 0 beyond their bounds, and not scaled up for that.
    pub fn new(frame: &Frame, mixture: &Mixture, [j, k]: [usize; 2]) -> Self {
        let count = |pixels: f64| ((pixels / CELL) as usize).clamp(2, 200);
        let across = steps(frame.x, count(frame.rect.width()));
        let down = steps([frame.y[1], frame.y[0]], count(frame.rect.height()));
        let mut densities = vec![0.0; across.len() * down.len()];
        // A Gaussian that is thinner than a cell would fall between them, so each is blurred by half of one.
        let blur = [&across, &down].map(|places| (0.5 * (places[1] - places[0])).powi(2));
        for (gaussian, alpha) in mixture.gaussians.iter().zip(mixture.weights_for(&[j, k])) {
            let a = (gaussian.covariance(j, j) + blur[0]).sqrt();
            let b = gaussian.covariance(j, k) / a;
            let c = (gaussian.covariance(k, k) + blur[1] - b * b).max(blur[1]).sqrt();
            let peak = alpha / (std::f64::consts::TAU * a * c);
            for (column, t) in across.iter().enumerate() {
                let u = (t - gaussian.mean[j]) / a;
                let middle = gaussian.mean[k] + b * u;
                let first = if u.abs() < REACH {
                    down.partition_point(|&t| t > middle + REACH * c)
                } else {
                    continue;
                };
                for (row, t) in down.iter().enumerate().skip(first) {
                    let v = (t - middle) / c;
                    if v < -REACH {
                        break;
                    }
                    densities[row * across.len() + column] += peak * (-0.5 * (u * u + v * v)).exp();
                }
            }
        }
        let is_inside = |k: usize, t: f64| (mixture.bound(k)[0]..=mixture.bound(k)[1]).contains(&t);
        for (n, density) in densities.iter_mut().enumerate() {
            if !(is_inside(j, across[n % across.len()]) && is_inside(k, down[n / across.len()])) {
                *density = 0.0;
            }
        }
        Self { frame: *frame, across, down, densities }
    }

    pub fn peak(&self) -> f64 {
        self.densities.iter().copied().fold(f64::MIN_POSITIVE, f64::max)
    }

    pub fn shade(&self, opacity: &dyn Fn(f64) -> u8) -> Shade {
        let opacities = self.densities.iter().map(|&density| opacity(density)).collect();
        Shade { rect: self.frame.rect, columns: self.across.len(), opacities }
    }

    /// For each share, the density at the edge of the smallest region that holds that share of the mass.
    pub fn levels(&self, shares: [f64; 2]) -> [f64; 2] {
        let rising =
            sorted(self.densities.iter().copied().filter(|&density| density > 0.0).collect());
        let total: f64 = rising.iter().sum();
        shares.map(|share| {
            let mut mass = 0.0;
            let is_edge = |density: &&f64| {
                mass += **density;
                mass >= share * total
            };
            rising.iter().rev().find(is_edge).copied().unwrap_or(f64::MAX)
        })
    }

    pub fn contour(&self, level: f64) -> Vec<[Point; 2]> {
        let columns = self.across.len();
        let place = |n: usize| self.frame.at(self.across[n % columns], self.down[n / columns]);
        Contour { values: &self.densities, columns, place: &place, level }.segments()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::figures::plot::frame::Rect;
    use crate::mixture::Gaussian;

    #[test]
    fn the_contours_of_a_standard_normal_are_circles_of_the_chi_radii() {
        let gaussian = Gaussian { mean: vec![0.0; 3], factor: ndarray::Array2::eye(3) };
        let mixture = Mixture::unchecked(vec![1.0], vec![gaussian]);
        let frame =
            Frame { rect: Rect::new(-200.0, -200.0, 200.0, 200.0), x: [-5.0, 5.0], y: [-5.0, 5.0] };
        let grid = DensityGrid::new(&frame, &mixture, [0, 2]);
        // r² = −2 ln(1 − p).
        for (level, radius) in grid.levels([0.5, 0.9]).into_iter().zip([1.1774, 2.1460]) {
            let points = grid.contour(level).concat();
            assert!(points.len() > 100);
            assert!(points.iter().all(|[x, y]| (x.hypot(*y) / 40.0 - radius).abs() < 0.02));
        }
    }
}
