//! Taking the IR's history out of its use lists.

use super::IsolatedOp;
use super::table::{NONE, Slot};
use crate::ir::Handle;

impl IsolatedOp {
    /// Orders the uses of each value and the edges to each block as if the ops had been made in the
    /// order of the text. A pass whose result depends on the order of uses calls this first.
    ///
    /// It takes time in proportion to the ops, and does not count as a change.
    pub fn sort_uses(&mut self) {
        let top = self.root().index() as Slot;
        let mut op = self.first_child(&self.ops[top], 0);
        // Each use in turn goes to the front of its list.
        while op != NONE {
            let data = self.ops[op];
            for operand in data.operands.slots() {
                let value = self.uses[operand].target;
                self.uses.move_to_front(operand, &mut self.values[value].first_use);
            }
            if data.extra == NONE && data.link.next != NONE {
                op = data.link.next;
                continue;
            }
            for edge in self.extra(&data).successors.slots() {
                let block = self.uses[edge].target;
                self.uses.move_to_front(edge, &mut self.blocks[block].first_use);
            }
            op = self.next_descendant(op, top);
        }
    }
}
