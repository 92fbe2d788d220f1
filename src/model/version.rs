//! How Kubernetes API versions rank.

use std::cmp::{Ordering, Reverse};

/// How far an API version can be relied on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Maturity {
    /// Such as `v1`.
    Stable,
    /// Such as `v1beta2`.
    Beta,
    /// Such as `v2alpha1`.
    Alpha,
}

/// The maturity of a version, or `None` for text that is no Kubernetes version.
pub fn maturity(version: &str) -> Option<Maturity> {
    rank(version).map(|(maturity, ..)| maturity)
}

/// Orders versions from the one to prefer: stable, beta, alpha, each highest first; then any others by name.
pub fn compare_versions(a: &str, b: &str) -> Ordering {
    let key = |version| {
        let rank = rank(version);
        (rank.is_none(), rank, version)
    };
    key(a).cmp(&key(b))
}

fn rank(version: &str) -> Option<(Maturity, Reverse<u32>, Reverse<u32>)> {
    let numbers = version.strip_prefix('v')?;
    let (maturity, major, minor) = match (numbers.split_once("alpha"), numbers.split_once("beta")) {
        (Some((major, minor)), _) => (Maturity::Alpha, major, minor),
        (_, Some((major, minor))) => (Maturity::Beta, major, minor),
        _ => (Maturity::Stable, numbers, "0"),
    };
    Some((maturity, Reverse(major.parse().ok()?), Reverse(minor.parse().ok()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_rank_as_the_api_server_ranks_them() {
        let expected = ["v10", "v2", "v1", "v2beta1", "v1beta2", "v1beta1", "v1alpha3", "foo1", "foo10"];
        let mut versions = expected;
        versions.reverse();
        versions.sort_by(|a, b| compare_versions(a, b));
        assert_eq!(versions, expected);
    }
}
