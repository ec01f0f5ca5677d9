//! Turning affine ops into `arith`, `scf`, `memref` and `vector`.

mod control;
mod expand;

use ir_core::conversion::{Conversion, Rewriter, Target};
use ir_core::ir::{Values, VerifyResult};
use ir_core::prelude::*;
use ir_vector as vector;

use crate::maps::value_map;
use crate::memory::verify_ranks;
use crate::{
    Apply, DelinearizeIndex, DmaStart, DmaWait, For, If, LinearizeIndex, Load, Max, Min, Parallel,
    Prefetch, Store, Transfer, VectorLoad, VectorStore,
};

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
    let results = if b.num_regions(op) > 0 { lower_control(op, b) } else { lower_plain(op, b)? };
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

fn lower_plain(op: Op, b: &mut Builder) -> Result<Option<Values>, Diagnostic> {
    if b.is::<DmaStart>(op) || b.is::<DmaWait>(op) {
        // MLIR's verifier lets this pass, but that of `memref` does not.
        verify_ranks(b, op)?;
    }
    Ok(lower_computation(op, b).or_else(|| {
        let new = lower_access(op, b).or_else(|| lower_dma(op, b))?;
        Some(b.results(new).collect())
    }))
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

fn lower_access(op: Op, b: &mut Builder) -> Option<Op> {
    let indices = |b: &mut Builder| expand::results(b, &value_map(b, op, 0));
    Some(if let Some(op) = b.cast::<Load>(op) {
        let indices = indices(b);
        memref::Load::build(b, op.memref(b), &indices).op()
    } else if let Some(op) = b.cast::<Store>(op) {
        let indices = indices(b);
        memref::Store::build(b, op.value(b), op.memref(b), &indices).op()
    } else if let Some(op) = b.cast::<VectorLoad>(op) {
        let indices = indices(b);
        vector::Load::build(b, op.memref(b), &indices, b.type_of(op.result(b))).op()
    } else if let Some(op) = b.cast::<VectorStore>(op) {
        let indices = indices(b);
        vector::Store::build(b, op.value(b), op.memref(b), &indices).op()
    } else {
        let op = b.cast::<Prefetch>(op)?;
        let indices = indices(b);
        memref::Prefetch::build(
            b,
            op.memref(b),
            &indices,
            op.access(b),
            op.locality(b),
            op.cache(b),
        )
        .op()
    })
}

fn lower_dma(op: Op, b: &mut Builder) -> Option<Op> {
    if let Some(op) = b.cast::<DmaWait>(op) {
        let (tag, indices) = op.tag(b);
        let indices = expand::results(b, &indices);
        return Some(memref::DmaWait::build(b, tag, &indices, op.num_elements(b)).op());
    }
    let Transfer { source, target, tag, num_elements, stride } =
        b.cast::<DmaStart>(op)?.transfer(b);
    let [source, target, tag] = [source, target, tag]
        .map(|(memref, indices)| [&[memref], &expand::results(b, &indices)[..]].concat());
    let stride = stride.map_or(Vec::new(), |(stride, count)| vec![stride, count]);
    let operands = [source, target, vec![num_elements], tag, stride].concat();
    Some(memref::DmaStart::build(b, &operands).op())
}
