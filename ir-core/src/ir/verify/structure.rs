//! The rules for blocks, branches and the uses of values, and the walk that applies all rules.

use std::cell::OnceCell;

use super::{VerifyResult, declared};
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Dominance, IsolatedOp, Op, Region, SideTable, Traits, Value};
use crate::stack::with_room;

/// Checks `top` and what is in it, but not the inside of nested isolated ops.
pub(super) fn check(ir: &IsolatedOp, top: Op) -> VerifyResult {
    let (homes, current, trees, dominance) = Default::default();
    Checker { ir, top, homes, current, trees, dominance }.op(top)
}

struct Checker<'a> {
    ir: &'a IsolatedOp,
    top: Op,
    /// The block of each value whose definition the walk has passed.
    homes: SideTable<Value, Option<Block>>,
    /// The block that the walk is in, for each region that it is in.
    current: SideTable<Region, Option<Block>>,
    /// Dominance of blocks alone, for uses that follow their definition in the text.
    trees: OnceCell<Dominance>,
    /// For all other uses, which are rare.
    dominance: OnceCell<Dominance>,
}

impl Checker<'_> {
    #[inline]
    fn op(&mut self, op: Op) -> VerifyResult {
        let (ir, block) = (self.ir, self.ir.block_of(op));
        for (index, value) in ir.operands(op).enumerate() {
            if !self.homes[value].is_some_and(|home| Some(home) == block || self.dominates(home)) {
                self.unusual_operand(op, index, value)?;
            }
        }
        if !declared::is_plainly_valid(ir, op) {
            return self.op_in_full(op);
        }
        let verify = ir.name(op).definition().verify;
        verify.map_or(Ok(()), |verify| verify(op, ir)).map_err(|error| ir.error(op, error))
    }

    fn op_in_full(&mut self, op: Op) -> VerifyResult {
        let ir = self.ir;
        let blame = |error| ir.error(op, error);
        let name = ir.name(op);
        let has_own_storage = ir.isolated(op).is_some();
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
            with_room(|| self.region(op, index, region))?;
        }
        if let Some(verify) = name.definition().verify.filter(|_| !has_own_storage) {
            verify(op, ir).map_err(blame)?;
        }
        if ir.num_successors(op) > 0 {
            self.edges(op).map_err(blame)?;
        }
        Ok(())
    }

    fn region(&mut self, owner: Op, index: usize, region: Region) -> VerifyResult {
        let ir = self.ir;
        if let Some(edge) = ir.entry_block(region).and_then(|entry| ir.incoming_edges(entry).next())
        {
            return Err(ir.error(edge.op, "branches to the entry block of a region"));
        }
        let needs_terminator =
            !(ir.single_block(region).is_some() && ir.name(owner).may_have(Traits::NO_TERMINATOR));
        for block in ir.blocks(region) {
            self.current[region] = Some(block);
            ir.arguments(block).for_each(|argument| self.homes[argument] = Some(block));
            for op in ir.ops(block) {
                let ends_block = ir.has(op, Traits::TERMINATOR) || ir.num_successors(op) > 0;
                if ends_block && ir.next_op(op).is_some() {
                    return Err(ir.error(op, "must be the last op in its block"));
                }
                self.op(op)?;
                ir.results(op).for_each(|result| self.homes[result] = Some(block));
            }
            if needs_terminator && ir.terminator(block).is_none() {
                return Err(match ir.last_op(block) {
                    Some(last) => ir.error(last, "ends its block, but is not a terminator"),
                    None => ir.error(owner, format!("has an empty block in region #{index}")),
                }
                .note("every block must end in a terminator"));
            }
        }
        self.current[region] = None;
        Ok(())
    }

    /// Whether a block dominates the place that the walk is at.
    #[inline]
    fn dominates(&self, home: Block) -> bool {
        let Some(region) = self.ir.parent_region(home) else { return false };
        self.current[region].is_some_and(|block| {
            block == home
                || self.ir.previous_block(home).is_none()
                || self
                    .trees
                    .get_or_init(|| Dominance::of_blocks(self.ir))
                    .block_dominates(home, block)
        })
    }

    fn edges(&self, op: Op) -> VerifyResult {
        let ir = self.ir;
        for (index, successor) in ir.successors(op).enumerate() {
            let near = ir.parent_region(successor) == ir.region_of(op);
            crate::ensure!(near || op == self.top, "has successor #{index} in another region");
        }
        declared::check_branch(ir, op)
    }

    fn unusual_operand(&self, op: Op, index: usize, value: Value) -> VerifyResult {
        if op == self.top || self.dominance().is_available(self.ir, value, op) {
            return Ok(());
        }
        self.excuse(op, value).ok_or_else(|| self.unavailable(op, index, value))
    }

    fn dominance(&self) -> &Dominance {
        self.dominance.get_or_init(|| Dominance::within(self.ir, self.top))
    }

    /// Order means nothing in code that never runs, and values from outside `top` are not ours.
    #[cold]
    fn excuse(&self, op: Op, value: Value) -> Option<()> {
        let ir = self.ir;
        let home = ir.defining_block(value);
        let unreachable =
            |block: Block| home == Some(block) && !self.dominance().is_reachable(block);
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
