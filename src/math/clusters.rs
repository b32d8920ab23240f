//! Cuts sorted values into groups, one for each component to start from.

/// k-means has settled on a few hundred values by then.
const ROUNDS: usize = 20;
/// Its groups are taken if they leave under this share of the squared error that equal groups do.
const FAR_TIGHTER: f64 = 0.4;
/// A lone value is an outlier, and no cluster.
const FEWEST: usize = 2;

/// Where each of `count` groups starts, and where the last ends. The groups are equally large, unless the values
/// lie in clusters that are not: a component would take most of its training to reach a few large claims.
pub fn edges(ranked: &[f64], count: usize) -> Vec<usize> {
    let equal: Vec<usize> = (0..=count).map(|i| i * ranked.len() / count).collect();
    let mean = |group: &[f64]| group.iter().sum::<f64>() / group.len() as f64;
    let error = |edges: &[usize]| {
        let of_group = |pair: &[usize]| {
            let (group, center) = (&ranked[pair[0]..pair[1]], mean(&ranked[pair[0]..pair[1]]));
            group.iter().map(|value| (value - center).powi(2)).sum::<f64>()
        };
        edges.windows(2).map(of_group).sum::<f64>()
    };
    // Lloyd's algorithm: each edge moves to half way between the means of its two groups.
    let mut edges = equal.clone();
    for i in (0..ROUNDS).flat_map(|_| 1..count) {
        let both = &ranked[edges[i - 1]..edges[i + 1]];
        let (lower, upper) = both.split_at(edges[i] - edges[i - 1]);
        let middle = mean(lower).midpoint(mean(upper));
        let below = both.partition_point(|&value| value < middle);
        if below >= FEWEST && both.len() - below >= FEWEST {
            edges[i] = edges[i - 1] + below;
        }
    }
    if error(&edges) < FAR_TIGHTER * error(&equal) { edges } else { equal }
}

#[cfg(test)]
mod tests {
    #[cfg(target_arch = "wasm32")]
    use wasm_bindgen_test::wasm_bindgen_test as test;

    use super::edges;

    #[test]
    fn groups_are_equal_unless_a_few_values_lie_apart() {
        let even: Vec<f64> = (0..90).map(f64::from).collect();
        assert_eq!(edges(&even, 3), [0, 30, 60, 90]);
        assert_eq!(edges(&[&even[..], &[900.0, 950.0, 990.0]].concat(), 2), [0, 90, 93]);
        assert_eq!(edges(&[&even[..], &[9000.0]].concat(), 2), [0, 45, 91]);
        assert_eq!(edges(&even[..2], 4), [0, 0, 1, 1, 2]);
    }
}
