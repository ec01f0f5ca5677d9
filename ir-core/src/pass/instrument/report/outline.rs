//! A unit's text without the bodies of the units in it, which have histories of their own.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::delta::without_numbers;

/// How many places with the right first line are tried for one nested unit.
const MAX_TRIES: usize = 4;

/// A hash of each line that ignores what may differ when a unit is printed inside another.
pub(super) fn fingerprints(text: &str) -> Vec<u64> {
    let lines = text.split_terminator('\n');
    lines.map(|line| FxBuildHasher.hash_one(without_numbers(line.trim()))).collect()
}

/// Cuts each nested unit down to its first line. One that the parent prints otherwise stays whole.
pub(super) fn outline(text: &str, own: &[u64], nested: &[&[u64]]) -> String {
    let lines: Vec<&str> = text.split_terminator('\n').collect();
    let mut places: FxHashMap<u64, Vec<usize>> = FxHashMap::default();
    for first in nested.iter().filter_map(|unit| unit.first()) {
        places.entry(*first).or_default();
    }
    for (index, line) in own.iter().enumerate() {
        places.entry(*line).and_modify(|places| places.push(index));
    }

    let mut out = String::new();
    let mut done = 0;
    for unit in nested.iter().filter(|unit| unit.len() > 1) {
        let places = &places[&unit[0]];
        let mut ahead = places[places.partition_point(|&it| it < done)..].iter().take(MAX_TRIES);
        let Some(&start) = ahead.find(|&&start| own[start..].starts_with(unit)) else { continue };
        out.extend(lines[done..start].iter().flat_map(|&line| [line, "\n"]));
        out.extend([lines[start], " …\n"]);
        done = start + unit.len();
    }
    out.extend(lines[done..].iter().flat_map(|&line| [line, "\n"]));
    out
}
