//! Lower-triangular matrices: all the linear algebra that a Gaussian needs.

use ndarray::{Array2, ArrayView2};

/// A matrix's rows, one after the other.
pub fn entries(matrix: &Array2<f64>) -> &[f64] {
    matrix.as_slice().expect("its rows lie one after the other")
}

/// The lower-triangular L with L Lᵀ = `matrix`, or `None` if it is not positive definite.
pub fn cholesky(matrix: ArrayView2<f64>) -> Option<Array2<f64>> {
    let mut l = Array2::<f64>::zeros(matrix.dim());
    for k in 0..matrix.nrows() {
        for j in 0..=k {
            let rest = matrix[[k, j]] - (0..j).map(|i| l[[k, i]] * l[[j, i]]).sum::<f64>();
            l[[k, j]] = if j < k { rest / l[[j, j]] } else { rest.sqrt() };
        }
        if !l[[k, k]].is_normal() {
            return None;
        }
    }
    Some(l)
}

/// Replaces v by L⁻¹v, by forward substitution.
pub fn solve(l: ArrayView2<f64>, v: &mut [f64]) {
    for k in 0..v.len() {
        v[k] = (v[k] - (0..k).map(|j| l[[k, j]] * v[j]).sum::<f64>()) / l[[k, k]];
    }
}

/// Replaces v by L⁻ᵀv, by back substitution. If v is shorter than L, that is L's top left corner.
pub fn solve_transposed(l: ArrayView2<f64>, v: &mut [f64]) {
    for k in (0..v.len()).rev() {
        v[k] = (v[k] - (k + 1..v.len()).map(|j| l[[j, k]] * v[j]).sum::<f64>()) / l[[k, k]];
    }
}

/// L⁻¹, which is lower-triangular too.
pub fn inverse(l: ArrayView2<f64>) -> Array2<f64> {
    let mut inverse = Array2::<f64>::zeros(l.dim());
    for k in 0..l.nrows() {
        inverse[[k, k]] = 1.0 / l[[k, k]];
        for j in 0..k {
            let sum: f64 = (j..k).map(|i| l[[k, i]] * inverse[[i, j]]).sum();
            inverse[[k, j]] = -sum / l[[k, k]];
        }
    }
    inverse
}

/// AᵀA, from products of columns, which round the same way on every processor.
pub fn gram(a: ArrayView2<f64>) -> Array2<f64> {
    Array2::from_shape_fn((a.ncols(), a.ncols()), |(j, k)| a.column(j).dot(&a.column(k)))
}
