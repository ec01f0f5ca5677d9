//! Simplifying the least or the greatest of several results.

use ir_core::dialects::Extent;
use ir_core::ir::{AffineExpr, AffineKind, AffineOperator};
use ir_core::prelude::*;
use rustc_hash::FxHashMap;

use super::as_plain;
use super::compose::is_top_level;
use crate::interval::Bounds;
use crate::maps::{slots, value_map};
use crate::value_map::Numbering;
use crate::{Apply, ValueMap};

/// Merging gives no op more results than this, so that a chain takes linear time.
const MAX_RESULTS: usize = 32;

/// The map without the results that another is sure to beat or to equal.
pub(super) fn without_redundant(ir: &IsolatedOp, map: &ValueMap, keeps_least: bool) -> ValueMap {
    if map.map.results.len() < 2 {
        return map.clone();
    }
    // With the sign turned, the greatest is the least.
    let oriented = |number: i64| if keeps_least { i128::from(number) } else { -i128::from(number) };

    // Of results that differ only by a constant, one is enough.
    let mut kept: Vec<(AffineExpr, i128)> = Vec::new();
    let mut positions = FxHashMap::default();
    for &result in &map.map.results {
        let (base, offset) = split_offset(result);
        let position = *positions.entry(base).or_insert(kept.len());
        match kept.get_mut(position) {
            Some(best) if best.1 <= oriented(offset) => {}
            Some(best) => *best = (result, oriented(offset)),
            None => kept.push((result, oriented(offset))),
        }
    }

    let bounds = Bounds::of_operands(ir, map);
    let span = |result| {
        let (low, high) = bounds.of(result);
        if keeps_least { (oriented(low), oriented(high)) } else { (oriented(high), oriented(low)) }
    };
    let mut results: Vec<_> = kept.into_iter().map(|(result, _)| result).collect();
    if let Some(best) = results.iter().copied().min_by_key(|&result| span(result).1) {
        let limit = span(best).1;
        results.retain(|&result| result == best || span(result).0 < limit);
    }
    map.with_results(results).without_unused_operands()
}

fn split_offset(expression: AffineExpr) -> (AffineExpr, i64) {
    match expression.kind() {
        AffineKind::Constant(offset) => (AffineExpr::constant(0), offset),
        AffineKind::Binary(AffineOperator::Add, base, last) => {
            last.as_constant().map_or((expression, 0), |offset| (base, offset))
        }
        _ => (expression, 0),
    }
}

/// A minimum of a minimum is one minimum.
pub(crate) fn merge_nested(op: Op, b: &mut Builder) -> Option<()> {
    let outer = value_map(b, op, 0);
    let count = outer.map.results.len();
    (count <= MAX_RESULTS).then_some(())?;
    // Only the first of a chain is taken in, which ends cycles and keeps a chain linear.
    let nested = |map: &ValueMap, result| {
        let Extent::Dynamic(value) = as_plain(&map.with_results(vec![result]))? else {
            return None;
        };
        b.defining_op(value).filter(|&inner| b.name(inner) == b.name(op))
    };
    let (position, inner) =
        outer.map.results.iter().enumerate().find_map(|(position, &result)| {
            let inner = nested(&outer, result)?;
            // The size comes first, since a wide op may have many users.
            let size = b.attribute(inner, "map")?.as_affine_map()?.results.len();
            let inner = (count + size <= MAX_RESULTS).then(|| value_map(b, inner, 0))?;
            let is_first = inner.map.results.iter().all(|&it| nested(&inner, it).is_none());
            is_first.then_some((position, inner))
        })?;
    let mut numbering = Numbering::default();
    let mut number = |value, is_symbol| numbering.input(value, is_symbol || is_top_level(b, value));
    let mut results = outer.results_with(&mut number);
    results.remove(position);
    results.extend(inner.results_with(number));
    slots(b, op)[0].set(b, op, numbering.finish(results).without_unused_operands());
    Some(())
}

pub(crate) fn apply_single_result(op: Op, b: &mut Builder) -> Option<()> {
    let ValueMap { map, operands } = value_map(b, op, 0);
    let apply = (map.results.len() == 1).then(|| Apply::build(b, map.intern(), &operands))?;
    b.replace_with(op, apply);
    Some(())
}
