//! Making and freeing buffers.

use super::types::{ANY_RANK, LINE, count_dynamic, memref_of, shape_of};
use super::{Alignment, mnemonic};
use crate::ensure;
use crate::ir::definition::fields::operand_range;
use crate::ir::{AttributeKind, DYNAMIC, IsolatedOp, Op, Traits, VerifyResult};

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
    }

    /// A new buffer on the heap.
    pub Alloc = "memref.alloc": Allocation {
        verify: verify_allocation;
    }

    /// A new buffer on the stack, freed when control leaves the nearest allocation scope.
    pub Alloca = "memref.alloca": Allocation {
        traits: STACK_ALLOCATION;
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
    }

    /// Frees a buffer on the heap.
    pub Dealloc = "memref.dealloc" {
        operand memref: ANY_RANK;
        effects: free(memref);
        syntax: "$memref attr-dict : type($memref)";
    }
}

fn verify_allocation(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let memref = ir.result(op, 0);
    let symbols = match memref_of(ir, memref).layout.map(|layout| layout.kind()) {
        Some(AttributeKind::AffineMap(map)) => map.symbols as usize,
        Some(AttributeKind::Strided { strides, offset }) => {
            count_dynamic(strides) + usize::from(*offset == DYNAMIC)
        }
        // An unknown dialect's layout may take any number.
        Some(_) => operand_range(ir, op, 1).len(),
        None => 0,
    };
    let ty = ir.type_of(memref);
    let needs = [("size", count_dynamic(shape_of(ir, memref))), ("symbol", symbols)];
    for (field, (what, needed)) in needs.into_iter().enumerate() {
        let given = operand_range(ir, op, field).len();
        ensure!(given == needed, "has {given} {what} operands, but '{ty}' needs {needed}");
    }
    Ok(())
}

fn verify_alloca(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let scoped = ir.ancestors(op).any(|outer| ir.name(outer).may_have(Traits::ALLOCATION_SCOPE));
    ensure!(scoped, "must be inside an allocation scope, such as a function");
    verify_allocation(op, ir)
}

fn verify_realloc(op: Realloc, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = (memref_of(ir, op.source(ir)), memref_of(ir, op.result(ir)));
    ensure!(from.layout.is_none() && to.layout.is_none(), "needs the identity layout");
    ensure!(from.memory_space == to.memory_space, "cannot change the memory space");
    ensure!(from.element == to.element, "cannot change the element type");
    ensure!(
        op.dynamic_size(ir).is_some() == (shape_of(ir, op.result(ir)) == [DYNAMIC]),
        "must have a size operand exactly if the result's size is dynamic"
    );
    Ok(())
}
