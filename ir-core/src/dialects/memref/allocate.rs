//! Making and freeing buffers.

use smallvec::smallvec;

use super::cast::{refine_result, skip_cast};
use super::types::{
    ANY_RANK, LINE, has_identity_layouts, keeps_element, keeps_space, memref_of, shape_of,
    with_shape,
};
use super::{
    Alignment, Cast, CollapseShape, Copy, ExpandShape, ReinterpretCast, Store, SubView, View,
    mnemonic,
};
use crate::dialects::extent::{Extents, count_dynamic};
use crate::ensure;
use crate::ir::{
    AllocateSlot, AttributeKind, Builder, DYNAMIC, IsolatedOp, List, Op, Traits, Type, Use, Value,
    Values, VerifyResult,
};

crate::op! {
    template Allocation {
        /// One for each `?` in the shape.
        operand dynamic_sizes: [INDEX];
        /// One for each symbol or `?` in the layout.
        operand symbols: [INDEX];
        result memref: MEMREF;
        attribute alignment: Option<Alignment>;
        effects: allocate(memref);
        syntax: "($dynamic_sizes)([$symbols])? attr-dict : type($memref)";
        result_name: mnemonic;
        patterns: unread_allocation, allocation_of_constants;
    }

    /// A new buffer on the heap.
    pub Alloc = "memref.alloc": Allocation {
        verify: |op: Alloc, ir| verify_allocation(op.op(), ir, &op.dynamic_sizes(ir));
    }

    /// A new buffer on the stack, freed when control leaves the nearest allocation scope.
    pub Alloca = "memref.alloca": Allocation {
        traits: STACK_ALLOCATION;
        implements: AllocateSlot;
        verify: verify_alloca;
    }

    /// Frees a buffer, and gives one of another size that starts with the same elements.
    pub Realloc = "memref.realloc" {
        operand source: LINE;
        operand dynamic_size: Option<INDEX>;
        result result: LINE;
        attribute alignment: Option<Alignment>;
        effects: read(source), free(source), allocate(result), write(result);
        syntax: "$source(($dynamic_size))? attr-dict : type($source) to type($result)";
        verify: verify_realloc;
        patterns: unread_realloc;
    }

    /// Frees a buffer on the heap.
    pub Dealloc = "memref.dealloc" {
        operand memref: ANY_RANK;
        effects: free(memref);
        syntax: "$memref attr-dict : type($memref)";
        patterns: skip_cast::<0>;
    }
}

fn verify_allocation(op: Op, ir: &IsolatedOp, sizes: &[Value]) -> VerifyResult {
    let memref = ir.result(op, 0);
    let symbols = match memref_of(ir, memref).layout.map(|layout| layout.kind()) {
        Some(AttributeKind::AffineMap(map)) => map.symbols as usize,
        Some(AttributeKind::Strided { strides, offset }) => {
            count_dynamic(strides) + usize::from(*offset == DYNAMIC)
        }
        _ => 0,
    };
    let ty = ir.type_of(memref);
    let given = sizes.len();
    let needed = count_dynamic(shape_of(ir, memref));
    ensure!(given == needed, "has {given} size operands, but '{ty}' needs {needed}");
    let given = ir.num_operands(op) - given;
    ensure!(given == symbols, "has {given} symbol operands, but '{ty}' needs {symbols}");
    Ok(())
}

fn verify_alloca(op: Alloca, ir: &IsolatedOp) -> VerifyResult {
    let scoped =
        ir.ancestors(op.op()).any(|outer| ir.name(outer).may_have(Traits::ALLOCATION_SCOPE));
    ensure!(scoped, "must be inside an allocation scope, such as a function");
    verify_allocation(op.op(), ir, &op.dynamic_sizes(ir))
}

fn verify_realloc(op: Realloc, ir: &IsolatedOp) -> VerifyResult {
    has_identity_layouts(op.op(), ir)?;
    keeps_space(op.op(), ir)?;
    keeps_element(op.op(), ir)?;
    ensure!(
        op.dynamic_size(ir).is_some() == (shape_of(ir, op.result(ir)) == [DYNAMIC]),
        "must have a size operand exactly if the result's size is dynamic"
    );
    Ok(())
}

/// A memref's type with the constants among its dynamic sizes in it, and the other sizes.
pub(super) fn static_sizes(
    ir: &IsolatedOp,
    memref: Value,
    sizes: Values,
) -> Option<(Type, Values)> {
    let count = sizes.len();
    let Extents { numbers, values } = Extents::new(shape_of(ir, memref), sizes).resolved(ir, 0);
    let ty = (values.len() < count).then(|| with_shape(memref_of(ir, memref), &numbers))?;
    Some((ty, values))
}

fn allocation_of_constants(op: Op, b: &mut Builder) -> Option<()> {
    let memref = b.result(op, 0);
    let sizes = b.operands(op).take(count_dynamic(shape_of(b, memref))).collect();
    let (ty, sizes) = static_sizes(b, memref, sizes)?;
    match b.cast::<Alloc>(op) {
        Some(alloc) => alloc.set_dynamic_sizes(b, &sizes),
        None => b.cast::<Alloca>(op)?.set_dynamic_sizes(b, &sizes),
    }
    refine_result(b, op, ty);
    Some(())
}

/// Erases a buffer that is never read, with all that writes or frees it.
fn unread_allocation(op: Op, b: &mut Builder) -> Option<()> {
    let ops = writers(b, op)?;
    b.erase_ops(&ops);
    Some(())
}

fn unread_realloc(op: Realloc, b: &mut Builder) -> Option<()> {
    let source = op.source(b);
    let ops = writers(b, op.op())?;
    Dealloc::build(b, source);
    b.erase_ops(&ops);
    Some(())
}

/// The allocation, its views and their users, if those only write or free it.
fn writers(ir: &IsolatedOp, allocation: Op) -> Option<List<Op>> {
    let mut ops: List<Op> = smallvec![allocation];
    let mut next = 0;
    while let Some(&op) = ops.get(next) {
        next += 1;
        for Use { op, index } in ir.results(op).flat_map(|memref| ir.uses(memref)) {
            let harmless = match index {
                0 => ir.is::<Dealloc>(op) || is_view(ir, op),
                1 => ir.is::<Store>(op) || ir.is::<Copy>(op),
                _ => false,
            };
            harmless.then(|| ops.push(op))?;
        }
    }
    Some(ops)
}

fn is_view(ir: &IsolatedOp, op: Op) -> bool {
    ir.is::<Cast>(op)
        || ir.is::<SubView>(op)
        || ir.is::<ReinterpretCast>(op)
        || ir.is::<View>(op)
        || ir.is::<ExpandShape>(op)
        || ir.is::<CollapseShape>(op)
}
