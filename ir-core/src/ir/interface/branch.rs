//! Terminators that pass values to other blocks.

use std::ops::Range;

use crate::ir::{Attribute, Block, IsolatedOp, List, Op, Value, Values};

/// A terminator that passes some of its operands to each successor's arguments.
///
/// The verifier checks that their types agree.
///
/// ```
/// use ir_core::ir::Branch;
///
/// let module = ir_core::text::parse(
///     "func.func @f(%c: i1) { cf.cond_br %c, ^end(%c : i1), ^end(%c : i1)  ^end(%d: i1): return }",
/// )?;
/// let (_, func) = module.isolated_ops().next().unwrap();
/// let branch = func.children(func.root()).find_map(|op| func.interface::<dyn Branch>(op)).unwrap();
/// assert_eq!(branch.successor_operands(func, 1), 2..3);
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
#[crate::interface]
pub trait Branch {
    /// Which operands go to this successor.
    fn successor_operands(&self, ir: &IsolatedOp, successor: usize) -> Range<usize>;

    /// Replaces the operands that go to this successor, with any number.
    fn set_successor_operands(&self, ir: &mut IsolatedOp, successor: usize, values: &[Value]);

    /// Does that for every successor. An op with many of them does it in one go.
    fn set_all_successor_operands(&self, ir: &mut IsolatedOp, lists: &[Values]) {
        for (successor, values) in lists.iter().enumerate() {
            self.set_successor_operands(ir, successor, values);
        }
    }

    /// The successor that is taken if the operands are these constants, `None` standing for an
    /// unknown one.
    fn taken_successor(&self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Option<usize>;
}

impl IsolatedOp {
    /// Changes the values that a [`Branch`] passes to each of its successors.
    ///
    /// # Panics
    ///
    /// If the op is not a branch.
    #[track_caller]
    pub fn edit_edges(&mut self, op: Op, mut edit: impl FnMut(&mut Self, Block, &mut Values)) {
        let branch = self.interface::<dyn Branch>(op).expect("the op is not a branch");
        let count = self.num_successors(op);
        let edited = |successor| {
            let passed = branch.successor_operands(self, successor);
            let mut values = passed.map(|index| self.operand(op, index)).collect();
            edit(self, self.successor(op, successor), &mut values);
            values
        };
        let lists: List<Values> = (0..count).map(edited).collect();
        branch.set_all_successor_operands(self, &lists);
    }
}
