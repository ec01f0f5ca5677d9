//! Lists that name some of the dimensions of a shape.

use ir_core::ensure;
use ir_core::ir::{DYNAMIC, List, VerifyResult};

/// For each of `rank` dimensions, whether it is listed.
pub(crate) fn listed(rank: usize, list: &[i64]) -> List<bool> {
    let mut flags = List::from_elem(false, rank);
    for &dimension in list {
        if let Some(flag) = flags.get_mut(dimension as usize) {
            *flag = true;
        }
    }
    flags
}

/// Those of `rank` dimensions that are not listed.
pub(crate) fn others(rank: usize, list: &[i64]) -> impl Iterator<Item = usize> + use<> {
    let listed = listed(rank, list);
    (0..rank).filter(move |&dimension| !listed[dimension])
}

/// Checks that the list names dimensions below `rank`, each at most once.
pub(crate) fn verify_distinct(name: &str, list: &[i64], rank: usize) -> VerifyResult {
    ensure!(
        others(rank, list).count() + list.len() == rank,
        "'{name}' must name distinct dimensions below {rank}, but is {list:?}"
    );
    Ok(())
}

/// The list that undoes a permutation.
pub(crate) fn inverse(permutation: &[i64]) -> List<usize> {
    let mut inverse: List<usize> = (0..permutation.len()).collect();
    inverse.sort_by_key(|&position| permutation[position]);
    inverse
}

/// A shape as an error shows it: `[4, ?]`.
pub(crate) fn describe(shape: &[i64]) -> String {
    let size = |&size: &i64| if size == DYNAMIC { "?".into() } else { size.to_string() };
    format!("[{}]", shape.iter().map(size).collect::<Vec<_>>().join(", "))
}
