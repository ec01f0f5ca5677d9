//! What the dry run, which finds aliases and resources, can pass over.

use super::printer::generic_attributes;
use crate::ir::{IsolatedOp, Op};
use crate::stack::with_room;
use crate::text::PrintOptions;
use crate::text::format::Syntax;

impl PrintOptions {
    /// False only if nothing in the unit needs an alias or a resource.
    pub(super) fn may_need_definitions(&self, ir: &IsolatedOp) -> bool {
        self.debug_info || ir.contents().needs_definition || self.generic && implies_attributes(ir)
    }

    /// The same for an op's own attributes and types, apart from its regions.
    pub(super) fn op_needs_definitions(&self, ir: &IsolatedOp, op: Op) -> bool {
        let (own, inside) = ir.enter(op);
        let attributes =
            if self.generic { generic_attributes(own, inside) } else { own.attributes(inside) };
        let mut types = ir.operand_types(op).chain(ir.result_types(op));
        self.debug_info
            || attributes.summary().needs_definition
            || ir.properties(op).is_some_and(|value| value.summary().needs_definition)
            || types.any(|ty| ty.summary().needs_definition)
    }
}

/// Whether the generic form of any op shows attributes that are not stored.
fn implies_attributes(ir: &IsolatedOp) -> bool {
    ir.stored_ops().any(|op| {
        ir.name(op).extension::<Syntax>().is_some_and(|syntax| syntax.generic_attributes.is_some())
            || ir.isolated(op).is_some_and(|unit| with_room(|| implies_attributes(unit)))
    })
}
