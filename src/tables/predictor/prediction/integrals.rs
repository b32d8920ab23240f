//! A prediction's mean and its CRPS. Both are areas under a function of its cdf F.

use super::Prediction;

/// A count's lowest values are summed one by one. Further up, or where they have no probability,
/// an integral stands in for the sum. That is within a fraction of one count.
const SUMMED: f64 = 64.0;
/// The error allowed in each piece of an area, as a share of the distribution's width.
const TOLERANCE: f64 = 2e-5;

impl Prediction {
    /// The mean, which need not be a value that the target can take.
    pub fn mean(&self) -> f64 {
        // E[t] = y + ∫_y^∞ (1 − F) − ∫_−∞^y F, for any y.
        let y = self.value_at(0.5);
        let [lower, upper] = self.target.support.bounds();
        (y + self.area(y, &|gap| gap)).clamp(lower, upper)
    }

    /// The continuous ranked probability score of y: ∫ (F(t) − [t ≥ y])² dt.
    pub(crate) fn crps(&self, y: f64) -> f64 {
        self.area(y, &|gap| gap * gap)
    }

    /// ∫ f([t ≥ y] − F(t)) dt, for an f that is 0 at 0.
    fn area(&self, y: f64, f: &dyn Fn(f64) -> f64) -> f64 {
        let (target, whole) = (self.target, &self.latent.whole);
        let [mut low, high] = whole.span(7.0).map(|z| target.value(z));
        // Beyond its span F is 0 or 1.
        let mut area = f(1.0) * (low - y).max(0.0) + f(-1.0) * (y - high).max(0.0);
        let step = target.step;
        if step > 0.0 && self.at_most(low + SUMMED * step) > 1e-9 {
            let count = ((high - low) / step).round().min(SUMMED) as u32;
            for t in (0..count).map(|k| target.after(low, f64::from(k))) {
                let (cdf, below) = (self.at_most(t), (y - t).clamp(0.0, step));
                area += below * f(-cdf) + (step - below) * f(1.0 - cdf);
            }
            low = high.min(target.after(low, SUMMED));
        }
        let (center, sd) = (whole.mean(), whole.sd());
        let tolerance = TOLERANCE * (target.t(center + sd) - target.t(center - sd)).min(high - low);
        let [from, middle, to] = [low, y.clamp(low, high), high].map(|t| target.z(t));
        // t stands still in the cell of a point mass, so that adds no area.
        let [start, end] = target.opening();
        let around =
            |(a, b, jump): (f64, f64, f64)| [(a, b.min(start), jump), (a.max(end), b, jump)];
        let pieces = [(from, middle, 0.0), (middle, to, 1.0)].into_iter().flat_map(around);
        for (a, b, jump) in pieces.filter(|(a, b, _)| a < b) {
            let height = |z| f(jump - self.latent.share_of(whole.rough_cdf(z))) * target.slope(z);
            area += simpson(&height, a, b, tolerance);
        }
        area
    }
}

/// ∫ f from a to b by Simpson's rule, halving each piece until that changes little.
fn simpson(f: &dyn Fn(f64) -> f64, a: f64, b: f64, tolerance: f64) -> f64 {
    let rule =
        |width: f64, [left, middle, right]: [f64; 3]| width * (left + 4.0 * middle + right) / 6.0;
    let (mut area, mut pieces) = (0.0, vec![(a, b, [f(a), f(a.midpoint(b)), f(b)], 0)]);
    while let Some((a, b, heights, depth)) = pieces.pop() {
        let middle = a.midpoint(b);
        let left = [heights[0], f(a.midpoint(middle)), heights[1]];
        let right = [heights[1], f(middle.midpoint(b)), heights[2]];
        let halves = rule(middle - a, left) + rule(b - middle, right);
        let change = halves - rule(b - a, heights);
        // Five points can agree by chance, so the first halvings are always made.
        if depth < 3 || (depth < 14 && change.abs() > tolerance) {
            pieces.extend([(a, middle, left, depth + 1), (middle, b, right, depth + 1)]);
        } else {
            area += halves + change / 15.0;
        }
    }
    area
}
