//! Freeing buffers whose owner is known only at run time.

use std::collections::HashMap;
use std::iter::zip;

use ir_core::dialects::{arith, memref};
use ir_core::ensure;
use ir_core::ir::{Attribute, Builder, Inputs, IsolatedOp, Type, Value, Values, VerifyResult};

use crate::memory::BUFFER;

ir_core::op! {
    /// Frees, once, each of `memrefs` whose condition holds, unless it shares its allocation with
    /// one of `retained`.
    pub Dealloc = "bufferization.dealloc" {
        operand memrefs: [BUFFER];
        operand conditions: [I1];
        operand retained: [BUFFER];
        /// For each retained buffer, whether it was kept from being freed.
        result updated_conditions: [I1];
        effects: free(memrefs);
        infer: |op: &Inputs| Some(vec![Type::I1; op.types("retained").len()]);
        syntax: "(($memrefs^ : type($memrefs)) if ($conditions))? \
            (retain ($retained : type($retained)))? attr-dict";
        verify: verify_dealloc;
        patterns: free_nothing, free_less, retain_once;
    }
}

fn verify_dealloc(op: Dealloc, ir: &IsolatedOp) -> VerifyResult {
    let buffers = op.memrefs(ir).len();
    let conditions = op.conditions(ir).len();
    ensure!(buffers == conditions, "has {conditions} conditions for {buffers} memrefs");
    Ok(())
}

fn free_nothing(op: Dealloc, b: &mut Builder) -> Option<()> {
    op.memrefs(b).is_empty().then_some(())?;
    let kept = op
        .retained(b)
        .iter()
        .map(|_| b.constant(Attribute::bool(false), Type::I1))
        .collect::<Option<Values>>()?;
    b.replace_op(op, &kept);
    Some(())
}

/// The allocation that a buffer is the base of, or else the buffer.
fn allocation(ir: &IsolatedOp, buffer: Value) -> Value {
    let source = ir.defined_by::<memref::ExtractStridedMetadata>(buffer).map(|it| it.source(ir));
    let allocates = |op| ir.is::<memref::Alloc>(op) || ir.is::<crate::Clone>(op);
    source.filter(|&source| ir.defining_op(source).is_some_and(allocates)).unwrap_or(buffer)
}

/// Lists each buffer once, and none whose condition is false or that nothing else uses.
fn free_less(op: Dealloc, b: &mut Builder) -> Option<()> {
    let old = op.memrefs(b);
    let mut places = HashMap::new();
    let mut buffers = Values::new();
    let mut conditions = Values::new();
    for (&buffer, condition) in zip(&old, op.conditions(b)) {
        let is_unused = b.defined_by::<memref::Alloc>(buffer).is_some() && b.has_one_use(buffer);
        if is_unused || b.constant_of(condition) == Some(Attribute::bool(false)) {
            continue;
        }
        let buffer = allocation(b, buffer);
        let place = *places.entry(buffer).or_insert(buffers.len());
        if let Some(earlier) = conditions.get_mut(place) {
            *earlier = arith::OrI::build(b, *earlier, condition).result(b);
        } else {
            buffers.push(buffer);
            conditions.push(condition);
        }
    }
    (buffers != old).then(|| {
        op.set_memrefs(b, &buffers);
        op.set_conditions(b, &conditions);
    })
}

fn retain_once(op: Dealloc, b: &mut Builder) -> Option<()> {
    let old = op.retained(b);
    let mut places = HashMap::new();
    let mut retained = Values::new();
    for &buffer in &old {
        places.entry(buffer).or_insert_with(|| {
            retained.push(buffer);
            retained.len() - 1
        });
    }
    (retained != old).then_some(())?;
    let buffers = op.memrefs(b);
    let conditions = op.conditions(b);
    let new = Dealloc::build(b, &buffers, &conditions, &retained);
    let results: Values = old.iter().map(|buffer| b.result(new, places[buffer])).collect();
    b.replace_op(op, &results);
    Some(())
}
