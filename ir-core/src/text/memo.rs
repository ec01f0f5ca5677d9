//! The bounds on what the parser and the printer remember of earlier ops.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// An op with more text than this is not remembered.
pub(super) const MAX_BYTES: usize = 400;
/// With more, a table of 4,096 buckets would double.
const MAX_OPS: usize = 4096 / 8 * 7;

/// Adds an op to a memo, which starts over if it is full.
pub(super) fn insert<K: Hash + Eq, T>(ops: &mut FxHashMap<K, T>, key: K, template: T) {
    if ops.len() == MAX_OPS {
        ops.clear();
    }
    ops.insert(key, template);
}
