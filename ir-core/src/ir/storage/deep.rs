//! Walks that go on into nested isolated ops, such as the functions of a module.

use super::IsolatedOp;
use crate::ir::{Op, OpType};
use crate::stack::with_room;

impl IsolatedOp {
    /// As [`descendants`](Self::descendants), but also inside nested isolated ops. Each op comes
    /// with the storage that it is in.
    pub fn descendants_deep(&self, op: Op) -> impl Iterator<Item = (&IsolatedOp, Op)> {
        let (ir, op) = self.enter(op);
        let mut stack = vec![(ir, ir.descendants(op))];
        std::iter::from_fn(move || {
            loop {
                let (ir, rest) = stack.last_mut()?;
                let ir = *ir;
                let Some(op) = rest.next() else {
                    stack.pop();
                    continue;
                };
                stack.extend(ir.isolated(op).map(|unit| (unit, unit.descendants(unit.root()))));
                return Some((ir, op));
            }
        })
    }

    /// As [`ops_of_type`](Self::ops_of_type), but also inside nested isolated ops. Each op comes
    /// with the storage that it is in.
    ///
    /// ```
    /// use ir_core::prelude::*;
    ///
    /// let module = ir_core::text::parse("func.func @f() { call @f() : () -> ()  return }")?;
    /// assert_eq!(module.ops_of_type::<func::Call>().count(), 0);
    /// for (ir, call) in module.ops_of_type_deep::<func::Call>() {
    ///     assert_eq!(call.callee(ir).0.as_str(), "f");
    /// }
    /// # Ok::<(), Diagnostic>(())
    /// ```
    pub fn ops_of_type_deep<T: OpType>(&self) -> impl Iterator<Item = (&IsolatedOp, T)> {
        self.descendants_deep(self.root()).filter_map(|(ir, op)| Some((ir, ir.cast(op)?)))
    }

    /// Visits the same ops, with leave to change each one's storage in any way. Ops that a visit
    /// makes or erases there are not visited.
    pub fn ops_of_type_deep_mut<T: OpType>(&mut self, mut visit: impl FnMut(&mut IsolatedOp, T)) {
        self.visit_deep(&mut visit);
    }

    fn visit_deep<T: OpType>(&mut self, visit: &mut dyn FnMut(&mut IsolatedOp, T)) {
        let matters = |&op: &Op| self.is::<T>(op) || self.isolated(op).is_some();
        let ops: Vec<Op> = self.descendants(self.root()).filter(matters).collect();
        for op in ops {
            if !self.is_erased(op)
                && let Some(op) = self.cast(op)
            {
                visit(self, op);
            }
            if !self.is_erased(op)
                && let Some(unit) = self.isolated_mut(op)
            {
                with_room(|| unit.visit_deep(visit));
            }
        }
    }
}
