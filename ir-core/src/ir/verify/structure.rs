//! The rules for blocks, branches and the uses of values, and the walk that applies all rules.

use super::{VerifyResult, declared};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Dominance, IsolatedOp, Op, Region, Traits, Value};

/// Checks `top` and what is in it, but not the inside of nested isolated ops.
pub(super) fn check(ir: &IsolatedOp, top: Op) -> VerifyResult {
    Checker { ir, top, dominance: Dominance::within(ir, top) }.op(top)
}

struct Checker<'a> {
    ir: &'a IsolatedOp,
    top: Op,
    dominance: Dominance,
}

impl Checker<'_> {
    fn op(&self, op: Op) -> VerifyResult {
        let ir = self.ir;
        let blame = |error| ir.error(op, error);
        let name = ir.name(op);
        let has_own_storage = ir.isolated(op).is_some();
        for (index, value) in ir.operands(op).enumerate() {
            self.operand(op, index, value)?;
        }
        if name.is_registered() {
            if op != ir.root() {
                declared::check_outside(ir, op).map_err(blame)?;
            }
            if !has_own_storage {
                declared::check_inside(ir, op).map_err(blame)?;
            }
            if op != ir.root() {
                declared::check_types(ir, op).map_err(blame)?;
            }
        }
        for (index, region) in ir.regions(op).enumerate() {
            self.region(op, index, region)?;
        }
        if let Some(verify) = name.definition().verify.filter(|_| !has_own_storage) {
            verify(op, ir).map_err(blame)?;
        }
        if ir.num_successors(op) > 0 {
            self.edges(op).map_err(blame)?;
        }
        Ok(())
    }

    fn region(&self, owner: Op, index: usize, region: Region) -> VerifyResult {
        let ir = self.ir;
        if let Some(edge) = ir.entry_block(region).and_then(|entry| ir.incoming_edges(entry).next())
        {
            return Err(ir.error(edge.op, "branches to the entry block of a region"));
        }
        let needs_terminator =
            !(ir.single_block(region).is_some() && ir.name(owner).may_have(Traits::NO_TERMINATOR));
        for block in ir.blocks(region) {
            for op in ir.ops(block) {
                let ends_block = ir.has(op, Traits::TERMINATOR) || ir.num_successors(op) > 0;
                if ends_block && ir.next_op(op).is_some() {
                    return Err(ir.error(op, "must be the last op in its block"));
                }
                self.op(op)?;
            }
            if needs_terminator && ir.terminator(block).is_none() {
                return Err(match ir.last_op(block) {
                    Some(last) => ir.error(last, "ends its block, but is not a terminator"),
                    None => ir.error(owner, format!("has an empty block in region #{index}")),
                }
                .note("every block must end in a terminator"));
            }
        }
        Ok(())
    }

    fn edges(&self, op: Op) -> VerifyResult {
        let ir = self.ir;
        for (index, successor) in ir.successors(op).enumerate() {
            let near = ir.parent_region(successor) == ir.region_of(op);
            crate::ensure!(near || op == self.top, "has successor #{index} in another region");
        }
        declared::check_branch(ir, op)
    }

    #[inline]
    fn operand(&self, op: Op, index: usize, value: Value) -> VerifyResult {
        if op == self.top || self.dominance.is_available(self.ir, value, op) {
            return Ok(());
        }
        self.excuse(op, value).ok_or_else(|| self.unavailable(op, index, value))
    }

    /// Order means nothing in code that never runs, and values from outside `top` are not ours.
    #[cold]
    fn excuse(&self, op: Op, value: Value) -> Option<()> {
        let ir = self.ir;
        let home = ir.defining_block(value);
        let unreachable = |block: Block| home == Some(block) && !self.dominance.is_reachable(block);
        let owner = home.and_then(|block| ir.block_owner(block));
        let inside = owner.is_some_and(|o| o == self.top || ir.ancestors(o).any(|a| a == self.top));
        (ir.block_of(op).is_some_and(unreachable) || (self.top != ir.root() && !inside))
            .then_some(())
    }

    #[cold]
    fn unavailable(&self, op: Op, index: usize, value: Value) -> Diagnostic {
        let ir = self.ir;
        let note = match ir.defining_block(value) {
            Some(_) => "the operand is defined here",
            None => "the operand is defined by this op, which is not in any block",
        };
        ir.error(op, format!("operand #{index} does not dominate this use"))
            .note_at(ir.value_location(value).position(), note)
    }
}
