//! Turning affine ops into `arith`, `scf`, `memref` and `vector`.

mod control;
mod expand;
mod memory;

use ir_core::conversion::{Conversion, Rewriter, Target};
use ir_core::ir::{Values, VerifyResult};
use ir_core::prelude::*;

use crate::maps::value_map;
use crate::{Apply, DelinearizeIndex, For, If, LinearizeIndex, Max, Min, Parallel};

/// Turns every affine op into ops of `arith`, `scf`, `memref` and `vector`.
///
/// Divisions keep their rounding for negative dividends. A loop keeps its discardable attributes.
#[derive(Pass)]
#[non_exhaustive]
pub struct LowerAffine {
    /// Ops lowered.
    #[statistic]
    num_lowered: Counter,
    conversion: Conversion,
}

impl Run for LowerAffine {
    fn initialize(&mut self, _: &mut InitContext) -> PassResult {
        let others = Target::new().others_legal_if(|_, _, _| true);
        self.conversion = Conversion::new(others.illegal_dialects(["affine"]))
            .pattern_for_any(|op: Op, r: &mut Rewriter| lower(op, r));
        Ok(())
    }

    fn run(&mut self, ir: &mut IsolatedOp, _: &mut PassContext) -> PassResult {
        self.num_lowered.add(self.conversion.apply_partial(ir)? as u64);
        Ok(())
    }
}

/// Replaces one op, before which the builder stands. The ops in its regions move as they are.
pub(crate) fn lower(op: Op, b: &mut Builder) -> VerifyResult {
    memory::check_ranks(b, op)?;
    let results = [lower_control, lower_computation, lower_memory].iter().find_map(|it| it(op, b));
    b.replace_op(op, &results.ok_or("it is not an op that this pass knows")?);
    Ok(())
}

fn lower_control(op: Op, b: &mut Builder) -> Option<Values> {
    if let Some(op) = b.cast::<For>(op) {
        Some(control::lower_for(op, b))
    } else if let Some(op) = b.cast::<If>(op) {
        Some(control::lower_if(op, b))
    } else {
        Some(control::lower_parallel(b.cast::<Parallel>(op)?, b))
    }
}

fn lower_memory(op: Op, b: &mut Builder) -> Option<Values> {
    let new = memory::lower_access(op, b).or_else(|| memory::lower_dma(op, b))?;
    Some(b.results(new).collect())
}

fn lower_computation(op: Op, b: &mut Builder) -> Option<Values> {
    let value = if b.is::<Apply>(op) || b.is::<Min>(op) {
        expand::least(b, &value_map(b, op, 0))
    } else if b.is::<Max>(op) {
        expand::greatest(b, &value_map(b, op, 0))
    } else if let Some(op) = b.cast::<LinearizeIndex>(op) {
        expand::linearize(op, b)
    } else {
        return Some(expand::delinearize(b.cast::<DelinearizeIndex>(op)?, b));
    };
    Some(Values::from_elem(value, 1))
}
