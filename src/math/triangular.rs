//! Lower-triangular matrices: all the linear algebra that a Gaussian needs.

use ndarray::{Array2, ArrayView2};

use super::statistics::dot;

/// A matrix's rows, one after the other.
pub fn entries(matrix: &Array2<f64>) -> &[f64] {
    matrix.as_slice().expect("its rows lie one after the other")
}

/// The lower-triangular L with L Lᵀ = `matrix`, or `None` if it is not positive definite. It reads only the
/// entries on and below the diagonal.
pub fn cholesky(matrix: ArrayView2<f64>) -> Option<Array2<f64>> {
    let d = matrix.nrows();
    let mut l = vec![0.0; d * d];
    for k in 0..d {
        for j in 0..=k {
            let rest = matrix[[k, j]] - dot(&l[k * d..][..j], &l[j * d..]);
            l[k * d + j] = if j < k { rest / l[j * d + j] } else { rest.sqrt() };
        }
        if !l[k * d + k].is_normal() {
            return None;
        }
    }
    Array2::from_shape_vec((d, d), l).ok()
}

/// Replaces v by L⁻¹v, by forward substitution.
pub fn solve(l: &Array2<f64>, v: &mut [f64]) {
    let (rows, width) = (entries(l), l.ncols());
    for k in 0..v.len() {
        let row = &rows[k * width..];
        v[k] = (v[k] - dot(&v[..k], row)) / row[k];
    }
}

/// Replaces v by L⁻ᵀv, by back substitution. If v is shorter than L, that is L's top left corner.
pub fn solve_transposed(l: ArrayView2<f64>, v: &mut [f64]) {
    for k in (0..v.len()).rev() {
        v[k] = (v[k] - (k + 1..v.len()).map(|j| l[[j, k]] * v[j]).sum::<f64>()) / l[[k, k]];
    }
}

/// (L Lᵀ)⁻¹v.
pub fn cholesky_solve(l: &Array2<f64>, mut v: Vec<f64>) -> Vec<f64> {
    solve(l, &mut v);
    solve_transposed(l.view(), &mut v);
    v
}

/// The diagonal of (L Lᵀ)⁻¹. Entry j is the squared length of column j of L⁻¹, which starts at the diagonal.
pub fn inverse_diagonal(l: &Array2<f64>) -> Vec<f64> {
    let d = l.nrows();
    (0..d)
        .map(move |j| {
            let mut v = Vec::with_capacity(d - j);
            for (k, row) in entries(l).chunks(d).enumerate().skip(j) {
                v.push((f64::from(k == j) - dot(&v, &row[j..])) / row[k]);
            }
            dot(&v, &v)
        })
        .collect()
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
