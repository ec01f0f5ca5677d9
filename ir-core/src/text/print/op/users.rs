//! The comments that list the users of each value.

use std::cmp::Reverse;

use super::OpPrinter;
use super::printer::View;
use crate::ir::{Block, Op, Value};

impl OpPrinter<'_, '_> {
    /// Writes a line for each argument.
    #[cold]
    pub(super) fn users_of_arguments(&mut self, block: Block) {
        let ir = self.own.ir;
        for argument in ir.arguments(block) {
            self.indent(self.style.indent);
            self.text("// ");
            self.value(argument);
            self.text(if ir.is_used(argument) { " is used by " } else { " is " });
            self.users(argument);
            self.text("\n");
        }
    }

    /// Writes the comment after an op: its users or, if it has no result, what others call it.
    #[cold]
    pub(super) fn users_of_op(&mut self, op: Op) {
        let View { ir, names } = self.own;
        if ir.num_results(op) == 0 {
            if ir.num_operands(op) > 0 {
                self.text(" // id: ");
                self.text(names.id(op));
            }
            return;
        }
        let mut users = ir.results(op).flat_map(|result| ir.users(result));
        let Some(first) = users.next() else { return self.text(" // unused") };
        if ir.num_results(op) == 1 {
            let is_single = ir.num_results(first) <= 1 && users.all(|user| user == first);
            self.text(if is_single { " // user: " } else { " // users: " });
            return self.users(ir.result(op, 0));
        }
        self.text(" // users: ");
        self.separated(ir.results(op), |p, result| {
            p.text("(");
            p.users(result);
            p.text(")");
        });
    }

    /// The last user comes first, as in MLIR for IR that was just read.
    fn users(&mut self, value: Value) {
        let View { ir, names } = self.own;
        let mut users: Vec<Op> = ir.users(value).collect();
        users.sort_by_key(|&user| Reverse(names.rank(user)));
        users.dedup();
        if users.is_empty() {
            self.text("unused");
        }
        self.separated(users, |p, user| match ir.num_results(user) {
            0 => p.text(names.id(user)),
            _ => p.values(ir.results(user)),
        });
    }
}
