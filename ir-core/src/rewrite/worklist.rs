//! The ops that the greedy driver has yet to look at.

use crate::ir::{Change, IsolatedOp, Op, SideTable};

/// A stack in which an op is at most once.
#[derive(Default)]
pub(super) struct Worklist {
    stack: Vec<Op>,
    waiting: SideTable<Op, bool>,
    /// The journal that is not with the IR, so that neither is allocated again.
    spare: Vec<Change>,
}

impl Worklist {
    pub(super) fn clear(&mut self) {
        self.stack.clear();
        self.waiting.clear();
    }

    #[inline]
    pub(super) fn push(&mut self, op: Op) {
        if !std::mem::replace(&mut self.waiting[op], true) {
            self.stack.push(op);
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<Op> {
        self.stack.pop().inspect(|&op| self.waiting[op] = false)
    }

    pub(super) fn reverse(&mut self) {
        self.stack.reverse();
    }

    /// Adds each op that the changes in the journal may have opened to a rewrite.
    pub(super) fn absorb(&mut self, ir: &mut IsolatedOp) {
        let mut changes =
            ir.swap_journal(Some(std::mem::take(&mut self.spare))).unwrap_or_default();
        // Last first, so that new ops come off the stack in the order they were made.
        for change in changes.drain(..).rev() {
            match change {
                Change::Inserted(op) | Change::Modified(op) => self.push(op),
                Change::Released(value) if ir.is_erased(value) => {}
                Change::Released(value) => {
                    let mut users = ir.users(value);
                    if let (last, None) = (users.next(), users.next()) {
                        let owner = || ir.block_owner(ir.defining_block(value)?);
                        let affected = ir.defining_op(value).or_else(owner).into_iter().chain(last);
                        affected.for_each(|op| self.push(op));
                    }
                }
            }
        }
        self.spare = changes;
    }
}
