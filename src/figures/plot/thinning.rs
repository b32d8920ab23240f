//! Leaves out the points of a curve that a straight line passes anyway.

use super::frame::Point;

/// How far the line may be from a point that is left out, in pixels.
const TOLERANCE: f64 = 0.04;

/// How many points on from the first the next one is that has to be drawn: 8, 4, 2 or 1.
pub fn stride(points: &[Point]) -> usize {
    let mut stride = 1;
    while stride < 8 && 2 * stride < points.len() && is_straight(points, 2 * stride) {
        stride *= 2;
    }
    stride
}

/// Whether every point p before b lies beside the line from the first, a, to b.
///
/// With d = b − a and r = p − a, it is |d × r| / |d| from that line, and between its ends if 0 ≤ d · r ≤ |d|².
fn is_straight(points: &[Point], end: usize) -> bool {
    let (a, b) = (points[0], points[end]);
    let d = [b[0] - a[0], b[1] - a[1]];
    let square = d[0] * d[0] + d[1] * d[1];
    for p in &points[1..end] {
        let r = [p[0] - a[0], p[1] - a[1]];
        let (cross, dot) = (d[0] * r[1] - d[1] * r[0], d[0] * r[0] + d[1] * r[1]);
        if cross * cross >= TOLERANCE * TOLERANCE * square || dot < 0.0 || dot > square {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::*;

    fn kept(points: &[Point]) -> Vec<usize> {
        let next = |&n: &usize| Some(n + stride(&points[n..])).filter(|&n| n < points.len());
        std::iter::successors(Some(0), next).collect()
    }

    #[test]
    fn a_wave_loses_most_points_and_stays_where_it_was() {
        let wave: Vec<Point> =
            (0..400).map(f64::from).map(|x| [2.0 * x, 30.0 * (x / 60.0).sin()]).collect();
        let kept = kept(&wave);
        assert!(kept.len() < 100 && kept.last() == Some(&399));
        for pair in kept.windows(2) {
            let (a, b) = (wave[pair[0]], wave[pair[1]]);
            for [x, y] in &wave[pair[0]..pair[1]] {
                assert!((a[1] + (b[1] - a[1]) * (x - a[0]) / (b[0] - a[0]) - y).abs() < 0.05);
            }
        }
    }

    #[test]
    fn a_needle_keeps_its_tip() {
        assert_eq!(kept(&[[0.0, 0.0], [0.0, 50.0], [0.0, 0.0]]), [0, 1, 2]);
        assert_eq!(kept(&[[0.0, 0.0], [0.0, 50.0], [0.0, 1.0]]), [0, 1, 2]);
    }
}
