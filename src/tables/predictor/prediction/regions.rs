//! Where a prediction is highest: its modes, and the smallest regions that hold a given probability.

use super::Prediction;
use crate::math::statistics::{argmax, bisect, sorted_by};
use crate::messages::error::Result;
use crate::mixture::checked_probability;

/// A count with at most this many likely values is gone through one by one.
const MOST_LISTED: f64 = 400.0;
/// A peak or a point mass has to hold this much probability to be a mode, and this much to come before the others.
/// Otherwise a few takings of one dollar would be likelier than any other sum.
const FAINT: f64 = 0.01;
const MAJOR: f64 = 0.1;

/// A local maximum, with the probability from the valley before it to the valley after it.
#[derive(Clone, Copy)]
struct Peak {
    value: f64,
    height: f64,
    mass: f64,
}

/// The distribution at one z.
#[derive(Clone, Copy)]
struct Node {
    z: f64,
    /// The density of z, and ln of the density of t.
    pdf: f64,
    height: f64,
    /// It leaves out a point mass within the bounds.
    cdf: f64,
}

impl Prediction {
    /// The likeliest values: each peak, or value with a probability of its own, that holds a hundredth of
    /// the probability. Those that hold a tenth come first. Within each kind, the highest does.
    pub fn modes(&self) -> Vec<f64> {
        let mut found = match self.listed() {
            Some((first, heights)) => {
                let masses: Vec<f64> = heights.iter().map(|height| height.exp()).collect();
                peaks(&heights, &masses, &|k| self.target.after(first, k as f64))
            }
            None => self.density_peaks(),
        };
        let most = found.iter().map(|peak| peak.mass).fold(0.0, f64::max);
        found.retain(|peak| peak.mass >= FAINT.min(most));
        let (major, minor): (Vec<Peak>, Vec<Peak>) =
            sorted_by(&found, |peak| -peak.height).into_iter().partition(|peak| peak.mass >= MAJOR);
        // Between a bound and the row nearest to it, no data says where a peak is.
        let [low, high] = self.target.nearest;
        let within =
            |peak: &Peak| peak.value.max(low.unwrap_or(f64::MIN)).min(high.unwrap_or(f64::MAX));
        major.iter().chain(&minor).map(within).collect()
    }

    fn density_peaks(&self) -> Vec<Peak> {
        let nodes = self.nodes();
        let summit = |i: usize| {
            let (left, right) =
                (nodes[i.saturating_sub(1)].z, nodes[(i + 1).min(nodes.len() - 1)].z);
            let nudge = 1e-6 * (right - left);
            let is_past = |z| self.node(z + nudge).height < self.node(z - nudge).height;
            let z = match (is_past(left), is_past(right)) {
                (true, _) if i == 0 => left,
                (_, false) if i + 1 == nodes.len() => right,
                _ => bisect(left, right, 24, &is_past),
            };
            // A peak that is no further from a point mass than its cell is wide is only what that has spilt.
            let [from, to] = self.target.opening();
            self.end_value(if (from - z).max(z - to) < to - from { from } else { z })
        };
        let heights: Vec<f64> = nodes.iter().map(|node| node.height).collect();
        let masses: Vec<f64> = (0..nodes.len())
            .map(|i| nodes[(i + 1).min(nodes.len() - 1)].cdf - nodes[i].cdf)
            .collect();
        let mut found = peaks(&heights, &masses, &summit);
        found.dedup_by(|next, last| {
            last.mass += if next.value == last.value { next.mass } else { 0.0 };
            next.value == last.value
        });
        let heaviest = found.iter().map(|peak| peak.mass).fold(0.0, f64::max);
        for (value, mass) in self.point_masses() {
            // A major point mass stands above any density, and a lesser one is ranked below them. A density that
            // falls away from it does not change that, unless no other peak holds as much.
            let height = if mass >= MAJOR { f64::MAX * mass } else { f64::MIN * (1.0 - mass) };
            match found.iter_mut().find(|peak| peak.value == value) {
                Some(peak) => {
                    let own = if peak.mass == heaviest { height.max(peak.height) } else { height };
                    *peak = Peak { value, height: own, mass: mass + peak.mass }
                }
                None => found.push(Peak { value, height, mass }),
            }
        }
        found
    }

    /// The smallest set of values that holds this probability, as ranges from the lowest up. Where one
    /// error bar would span the gap between two answers, this gives a range for each.
    ///
    /// # Errors
    ///
    /// If `probability` is not from 0 to 1.
    pub fn regions(&self, probability: f64) -> Result<Vec<[f64; 2]>> {
        let mut ranges = match (checked_probability("probability", probability)?, self.listed()) {
            (0.0, _) => return Ok(Vec::new()),
            (1.0, _) => return Ok(vec![self.target.support.bounds()]),
            (_, Some((first, masses)))
                if masses.iter().map(|mass| mass.exp()).sum::<f64>() >= probability =>
            {
                let value = |k: usize| self.target.after(first, k as f64);
                let values = (0..masses.len()).map(|k| (value(k), masses[k].exp()));
                likeliest(values.collect(), probability).0
            }
            _ => {
                // A point mass takes no room, so those go in first.
                let masses =
                    self.point_masses().into_iter().filter(|&(_, mass)| mass >= 1e-3 * probability);
                let (mut ranges, held) = likeliest(masses.collect(), probability);
                ranges.extend(self.densest(probability - held));
                ranges
            }
        };
        ranges = sorted_by(&ranges, |[low, _]| low);
        ranges.dedup_by(|next, last| {
            let meets = next[0] <= self.target.after(last[1], 1.0);
            last[1] = if meets { last[1].max(next[1]) } else { last[1] };
            meets
        });
        Ok(ranges)
    }

    /// For a count with few likely values: the first, and ln of each one's probability.
    pub(super) fn listed(&self) -> Option<(f64, Vec<f64>)> {
        let ends = || [1e-4, 1.0 - 1e-4].map(|p| self.value_at(p));
        let step = self.target.step;
        let [first, last] = (step > 0.0).then(ends).filter(|[a, b]| b - a < MOST_LISTED * step)?;
        let at_most = |k: i32| self.at_most(self.target.after(first, f64::from(k)));
        let cdfs: Vec<f64> = (-1..=((last - first) / step).round() as i32).map(at_most).collect();
        Some((first, cdfs.windows(2).map(|pair| (pair[1] - pair[0]).max(0.0).ln()).collect()))
    }

    /// Each bound that rows lie on and any other point mass, with its probability, the lightest first.
    pub(crate) fn point_masses(&self) -> Vec<(f64, f64)> {
        let inner = self.target.point_mass.map(|point_mass| point_mass.value);
        let values = self.target.massed_bounds().into_iter().chain([inner]).flatten();
        let masses: Vec<(f64, f64)> = values.map(|t| (t, self.log_p(t).exp())).collect();
        sorted_by(&masses, |(_, mass)| mass)
    }

    /// The ranges above the level of density that leaves them this much probability.
    fn densest(&self, probability: f64) -> Vec<[f64; 2]> {
        let nodes = if probability > 0.0 { self.nodes() } else { return Vec::new() };
        let top = nodes.iter().map(|node| node.height).fold(f64::MIN, f64::max);
        let held =
            |level| above(&nodes, level).iter().map(|[from, to]| to.cdf - from.cdf).sum::<f64>();
        let level = bisect(top - 50.0, top, 30, &|level| held(level) < probability) - 1e-7;
        above(&nodes, level)
            .into_iter()
            .map(|ends| ends.map(|node| self.end_value(node.z)))
            .collect()
    }

    /// The value at z. The nodes may end on a bound, which has to come back exactly.
    fn end_value(&self, z: f64) -> f64 {
        let is_at = |&bound: &f64| self.target.cell(bound).contains(&z);
        self.target.support.bounds().into_iter().find(is_at).unwrap_or_else(|| self.target.value(z))
    }

    /// The distribution between the bounds, at steps that are short wherever a narrow component is near.
    fn nodes(&self) -> Vec<Node> {
        let ([lower, upper], [first, last]) =
            (self.target.support.bounds(), self.latent.whole.span(6.0));
        let edge = |bound: f64, side: usize| {
            if bound.is_finite() { self.target.cell(bound)[side] } else { bound }
        };
        let (mut z, end) = (first.max(edge(lower, 1)), last.min(edge(upper, 0)));
        let (mut nodes, [from, to]) = (Vec::new(), self.target.opening());
        while z < end {
            nodes.push(self.node(z));
            let components =
                self.latent.whole.components.iter().filter(|component| component.alpha > 1e-4);
            let step = components
                .map(|b| (0.4 * b.sigma).max(0.4 * (z - b.mu).abs() - 0.6 * b.sigma))
                .fold(f64::MAX, f64::min);
            z = match (z + step).max(z.next_up()) {
                next if z < from => next.min(from),
                _ if z < to => to,
                next => next,
            };
        }
        nodes.extend((!nodes.is_empty()).then(|| self.node(end)));
        nodes
    }

    fn node(&self, z: f64) -> Node {
        let (whole, [from, to]) = (&self.latent.whole, self.target.opening());
        let (mut cdf, pdf) = whole.cdf_and_pdf(z);
        if z > from {
            cdf -= whole.cdf(z.min(to)) - whole.cdf(from);
        }
        let (cdf, pdf) = (self.latent.share_of(cdf), pdf / self.latent.mass().unwrap_or(1.0));
        Node { z, pdf, cdf, height: (pdf / self.target.slope(z)).max(1e-300).ln() }
    }
}

/// The local maxima of some heights. `masses` holds each position's probability, and `value` finds its value.
fn peaks(heights: &[f64], masses: &[f64], value: &dyn Fn(usize) -> f64) -> Vec<Peak> {
    let is_valley = |&i: &usize| heights[i - 1] > heights[i] && heights[i] <= heights[i + 1];
    let valleys = (1..heights.len().saturating_sub(1)).filter(is_valley);
    let edges: Vec<usize> = [0].into_iter().chain(valleys).chain([heights.len()]).collect();
    let peak = |pair: &[usize]| {
        let top = pair[0] + argmax(&heights[pair[0]..pair[1]]);
        Peak {
            value: value(top),
            height: heights[top],
            mass: masses[pair[0]..pair[1]].iter().sum(),
        }
    };
    edges.windows(2).filter(|pair| pair[0] < pair[1]).map(peak).collect()
}

/// The fewest of these (value, probability) that reach `wanted`, and what they hold.
fn likeliest(values: Vec<(f64, f64)>, wanted: f64) -> (Vec<[f64; 2]>, f64) {
    let (mut ranges, mut held) = (Vec::new(), 0.0);
    for (value, probability) in sorted_by(&values, |(_, probability)| -probability) {
        if held < wanted {
            ranges.push([value; 2]);
            held += probability;
        }
    }
    (ranges, held)
}

/// The two ends of each stretch whose height is above `level`.
fn above(nodes: &[Node], level: f64) -> Vec<[Node; 2]> {
    let is_above = |node: &&Node| node.height > level;
    let crossings = nodes.windows(2).filter(|pair| is_above(&&pair[0]) != is_above(&&pair[1]));
    let crossings = crossings.map(|pair| crossing(pair[0], pair[1], level));
    let [first, last] = [nodes.first(), nodes.last()].map(|end| end.filter(is_above).copied());
    first.into_iter().chain(crossings).chain(last).collect::<Vec<Node>>().as_chunks().0.to_vec()
}

/// Where the height passes `level` between two nodes. The cdf there is on the cubic with their slopes.
fn crossing(a: Node, b: Node, level: f64) -> Node {
    let (s, width) = ((level - a.height) / (b.height - a.height), b.z - a.z);
    let bend = width * s * (1.0 - s) * ((1.0 - s) * a.pdf - s * b.pdf);
    let cdf = a.cdf + (b.cdf - a.cdf) * s * s * (3.0 - 2.0 * s) + bend;
    Node { z: a.z + s * width, cdf: cdf.max(a.cdf).min(b.cdf), ..a }
}
