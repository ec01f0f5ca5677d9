//! Ops that give the value of a map.

use ir_core::ensure;
use ir_core::ir::{AffineMap, VerifyResult};
use ir_core::prelude::*;

use crate::maps::{value_map, verify_inputs};
use crate::simplify::{self, extremes};
use crate::{ValueMap, syntax};

ir_core::op! {
    template OfMap {
        attribute map: &'static AffineMap;
        /// The dimensions, and then the symbols.
        operand operands: [INDEX];
        result result: INDEX;
        traits: NO_EFFECTS;
        fold: simplify::fold_map;
    }

    template Extreme: OfMap {
        syntax: "custom<syntax::LooseMap>($map, $operands) attr-dict";
        verify: verify_extreme;
        patterns: simplify::simplify_maps, extremes::merge_nested, extremes::apply_single_result;
    }

    /// The one result of a map. Undefined if a divisor is not positive.
    pub Apply = "affine.apply": OfMap {
        syntax: "custom<syntax::Applied>($map, $operands) attr-dict";
        verify: verify_apply;
        patterns: simplify::simplify_maps;
    }

    /// The least result of a map.
    pub Min = "affine.min": Extreme {}

    /// The greatest result of a map.
    pub Max = "affine.max": Extreme {}
}

fn verify_apply(op: Apply, ir: &IsolatedOp) -> VerifyResult {
    let results = op.map(ir).results.len();
    ensure!(results == 1, "needs a map with one result, but it has {results}");
    verify_inputs(ir, op.op(), 0)
}

fn verify_extreme(op: Op, ir: &IsolatedOp) -> VerifyResult {
    verify_inputs(ir, op, 0)?;
    ensure!(!value_map(ir, op, 0).map.results.is_empty(), "needs a map with at least one result");
    Ok(())
}

impl ValueMap {
    /// Gives a value for each result: an operand, a constant, or an [`Apply`] of just the operands
    /// that it needs.
    pub fn apply(&self, b: &mut Builder) -> ir_core::ir::Values {
        let value = |&result| {
            let single = self.with_results(vec![result]).simplified(b);
            match simplify::as_plain(&single) {
                Some(plain) => plain.value(b),
                None => Apply::build(b, single.map.intern(), &single.operands).result(b),
            }
        };
        self.map.results.iter().map(value).collect()
    }
}
