//! SOAP (Vyas et al. 2024): Adam in a rotated basis.
//!
//! Adam scales each weight by itself, and so crawls along a narrow valley that lies across its axes. SOAP first turns
//! a layer's gradient G to the axes along which its recent gradients are uncorrelated: the eigenvectors Q of
//!
//! L ← β L + G Gᵀ  and  R ← β R + Gᵀ G.
//!
//! The direction is then Q_L · Adam(Q_Lᵀ G Q_R) · Q_Rᵀ.

use super::adam::Adam;
use crate::math::lanes::splat;
use crate::math::matrix::{Matrix, orthonormalise};
use crate::math::statistics::{dot, order};

const BETA: f32 = 0.99;
/// The eigenvectors change slowly, so they get one power iteration in this many steps.
const PERIOD: u64 = 20;
/// A side of n units costs n² for each weight's one, so a wider side is not rotated.
const WIDEST: usize = 256;
/// This share of the largest eigenvalue is added to all, so that a dead unit or a constant input, whose
/// eigenvalue is 0, keeps an eigenvector.
const SHIFT: f64 = 1e-6;
/// Anything smaller would breed subnormal numbers, which are slow.
const TINY: f32 = 1e-15;

/// The state of one layer.
#[derive(Clone)]
pub struct Soap {
    rows: usize,
    columns: usize,
    left: Option<Basis>,
    right: Option<Basis>,
    /// Its m and v are in the rotated basis.
    adam: Adam,
    steps: u64,
}

impl Soap {
    pub fn new((rows, columns): (usize, usize)) -> Self {
        let [left, right] = [rows, columns].map(|size| (size <= WIDEST).then(|| Basis::new(size)));
        Self {
            rows,
            columns,
            left,
            right,
            adam: Adam::new(Matrix::zeros(rows, columns).lanes.len()),
            steps: 0,
        }
    }

    pub fn len(&self) -> usize {
        self.rows * self.columns
    }

    /// Replaces the layer's gradient, a row for each unit, by the direction of the step.
    pub fn precondition(&mut self, gradient: &mut [f32]) {
        let mut g = Matrix::zeros(self.rows, self.columns);
        for (i, row) in gradient.chunks(self.columns).enumerate() {
            g.row_mut(i).copy_from_slice(row);
        }
        g.lanes.iter_mut().for_each(|g| *g &= g.abs().simd_gt(splat(TINY)));
        self.left.iter_mut().for_each(|left| left.add(&g.transposed()));
        self.right.iter_mut().for_each(|right| right.add(&g));

        let mut rotated = self.rotate(&g, |basis| &basis.q);
        self.adam.precondition(&mut rotated.lanes);
        let direction = self.rotate(&rotated, |basis| &basis.q_transposed);
        for (i, row) in gradient.chunks_mut(self.columns).enumerate() {
            row.copy_from_slice(direction.row(i));
        }

        self.steps += 1;
        if self.steps.is_multiple_of(PERIOD) {
            self.refresh();
        }
    }

    /// Aᵀ X B, where `side` takes A from the left basis and B from the right one. It is (Xᵀ A)ᵀ B.
    fn rotate(&self, x: &Matrix, side: fn(&Basis) -> &Matrix) -> Matrix {
        let turn = |x: &Matrix, basis: &Option<Basis>| match basis {
            Some(basis) => x.transposed_times(side(basis)),
            None => x.transposed(),
        };
        turn(&turn(x, &self.left), &self.right)
    }

    /// Moves to better eigenvectors. Adam's m is turned with them, and its v follows their new order.
    fn refresh(&mut self) {
        let Self { rows, columns, .. } = *self;
        let [m, v] = [&self.adam.m, &self.adam.v].map(|lanes| Matrix {
            rows,
            columns,
            lanes: lanes.clone(),
        });
        let m = self.rotate(&m, |basis| &basis.q_transposed);
        let left = self.left.as_mut().map_or_else(|| (0..rows).collect(), Basis::iterate);
        let right = self.right.as_mut().map_or_else(|| (0..columns).collect(), Basis::iterate);
        self.adam.m = self.rotate(&m, |basis| &basis.q).lanes;
        self.adam.v = Matrix::from_fn(rows, columns, |i, j| v.row(left[i])[right[j]]).lanes;
    }
}

/// One side of a layer: L or R, and its eigenvectors as the columns of Q.
#[derive(Clone)]
struct Basis {
    moments: Matrix,
    q: Matrix,
    q_transposed: Matrix,
}

impl Basis {
    fn new(size: usize) -> Self {
        let identity = Matrix::from_fn(size, size, |i, j| f32::from(i == j));
        Self { moments: Matrix::zeros(size, size), q: identity.clone(), q_transposed: identity }
    }

    /// R ← β R + Gᵀ G.
    fn add(&mut self, g: &Matrix) {
        for (moment, new) in self.moments.lanes.iter_mut().zip(g.gram().lanes) {
            *moment = splat(BETA) * *moment + new;
            *moment &= moment.abs().simd_gt(splat(TINY * TINY));
        }
    }

    /// One power iteration: Q becomes the Q of the QR of R Q, with the largest eigenvalue's column first.
    /// Gives each new column's old position.
    fn iterate(&mut self) -> Vec<usize> {
        let (size, images) = (self.q.rows, self.q.transposed_times(&self.moments));
        let rows = |matrix: &Matrix| -> Vec<Vec<f64>> {
            (0..size)
                .map(|i| matrix.row(i).iter().map(|&value| f64::from(value)).collect())
                .collect()
        };
        let (q, images) = (rows(&self.q_transposed), rows(&images));
        let eigenvalues: Vec<f64> = q.iter().zip(&images).map(|(q, image)| dot(q, image)).collect();
        let positions = order(&eigenvalues.iter().map(|value| -value).collect::<Vec<f64>>());
        let shift = (SHIFT * eigenvalues[positions[0]]).max(TINY.powi(2).into());
        let shifted =
            |&i: &usize| images[i].iter().zip(&q[i]).map(|(image, q)| image + shift * q).collect();
        let mut next: Vec<Vec<f64>> = positions.iter().map(shifted).collect();
        orthonormalise(&mut next);
        let entry = |i: usize, j: usize| {
            Some(next[i][j] as f32).filter(|value| value.abs() > 1e-9).unwrap_or(0.0)
        };
        self.q_transposed = Matrix::from_fn(size, size, entry);
        self.q = self.q_transposed.transposed();
        positions
    }
}

#[cfg(test)]
mod tests {
    use ndarray::{Array1, Array2, Axis};
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;
    use crate::math::random::{Random, Stream};

    /// The formulas as the paper has them, in `f64`, with m kept in the plain basis.
    fn plain(gradients: &[Array2<f64>]) -> Vec<Array2<f64>> {
        let (rows, columns) = gradients[0].dim();
        let (mut m, mut v) =
            (Array2::<f64>::zeros((rows, columns)), Array2::<f64>::zeros((rows, columns)));
        let mut moments = [rows, columns].map(|size| Array2::<f64>::zeros((size, size)));
        let mut q = [rows, columns].map(Array2::<f64>::eye);
        let step = |(t, g): (i32, &Array2<f64>)| {
            moments = [0.99 * &moments[0] + g.dot(&g.t()), 0.99 * &moments[1] + g.t().dot(g)];
            m = 0.9 * &m + 0.1 * g;
            v = 0.99 * &v + 0.01 * q[0].t().dot(g).dot(&q[1]).pow2();
            let m_hat = q[0].t().dot(&m).dot(&q[1]) / (1.0 - 0.9_f64.powi(t));
            let direction =
                q[0].dot(&(m_hat / ((&v / (1.0 - 0.99_f64.powi(t))).sqrt() + 1e-8))).dot(&q[1].t());
            for side in (0..2).filter(|_| t % 20 == 0) {
                let eigenvalues = q[side].t().dot(&moments[side]).dot(&q[side]).into_diag();
                let positions = order(&(-eigenvalues).to_vec());
                v = v.select(Axis(side), &positions);
                let images = moments[side].dot(&q[side].select(Axis(1), &positions));
                for (k, image) in images.columns().into_iter().enumerate() {
                    let earlier = q[side].slice_axis(Axis(1), (..k).into()).to_owned();
                    let rest: Array1<f64> = &image - &earlier.dot(&earlier.t().dot(&image));
                    q[side].column_mut(k).assign(&(&rest / rest.dot(&rest).sqrt()));
                }
            }
            direction
        };
        (1..).zip(gradients).map(step).collect()
    }

    #[test]
    fn a_step_agrees_with_the_plain_formulas() {
        for (seed, size) in [(1, (6, 5)), (2, (9, 13)), (3, (20, 2))] {
            let mut random = Random::new(seed, Stream::Weights);
            let mut normal = |size| Array2::from_shape_simple_fn(size, || random.normal());
            let mixing = normal((size.0, size.0)) * 0.15 + Array2::<f64>::eye(size.0);
            let gradients: Vec<Array2<f64>> =
                (0..90).map(|_| mixing.dot(&normal(size)) + 0.3).collect();
            let mut soap = Soap::new(size);
            for (g, expected) in gradients.iter().zip(plain(&gradients)) {
                let mut found: Vec<f32> = g.iter().map(|&g| g as f32).collect();
                soap.precondition(&mut found);
                assert!(
                    found.iter().zip(&expected).all(|(&a, b)| (f64::from(a) - b).abs() < 2e-3),
                    "{size:?}"
                );
            }
        }
    }

    #[test]
    fn a_weight_with_no_gradient_never_moves() {
        let mut random = Random::new(1, Stream::Weights);
        for (rows, columns) in [(5, 4), (WIDEST + 1, 4)] {
            // Unit 1 is dead, and input 2 is constant.
            let (mut soap, is_idle) =
                (Soap::new((rows, columns)), |n: usize| n / columns == 1 || n % columns == 2);
            for step in 0..100 {
                let gradient =
                    |n| if is_idle(n) || step < 25 { 0.0 } else { random.normal() as f32 };
                let mut g: Vec<f32> = (0..rows * columns).map(gradient).collect();
                soap.precondition(&mut g);
                assert!(
                    g.iter().enumerate().all(|(n, g)| g.is_finite() && (*g == 0.0 || !is_idle(n)))
                );
                assert_eq!(g[0] == 0.0, step < 25);
            }
        }
    }
}
