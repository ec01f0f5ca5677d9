//! A dialect with its own functions and calls, which the inliner knows only by their interfaces.

use ir_core::ir::{Call, Callable, Callee, FunctionType, Inlinable, SymbolName, SymbolRef, Values};
use ir_core::prelude::*;
use ir_core::testing::run;

use crate::INLINE_ONLY;

ir_core::dialect!("task");

ir_core::op! {
    Define = "task.define" {
        attribute sym_name: SymbolName;
        region body;
        traits: ISOLATED, SYMBOL;
        implements: Callable;
        syntax: "$sym_name $body attr-dict";
    }

    Start = "task.start" {
        attribute task: Attribute;
        implements: Call;
        syntax: "$task attr-dict";
    }

    Done = "task.done" {
        traits: RETURN_LIKE;
        parent: Define;
        syntax: "attr-dict";
    }

    Header = "task.header" {
        parent: Define;
        syntax: "attr-dict";
    }

    Work = "task.work" {
        flag pinned;
        implements: Inlinable;
        syntax: "attr-dict";
    }
}

impl Callable for Define {
    fn signature(&self, _: &IsolatedOp) -> &'static FunctionType {
        Type::function([], []).as_function().unwrap()
    }
}

impl Call for Start {
    fn callee(&self, ir: &IsolatedOp) -> Callee {
        let path: &SymbolRef = self.task(ir).as_symbol_ref().unwrap();
        Callee::Symbol(path)
    }

    fn arguments(&self, _: &IsolatedOp) -> Values {
        Values::new()
    }
}

impl Inlinable for Work {
    fn may_inline(&self, ir: &IsolatedOp) -> bool {
        !self.pinned(ir)
    }
}

#[test]
fn interfaces_decide_what_is_inlined() {
    for (callee, inlined) in [
        ("task.define @t { task.work  task.done }", 1),
        ("func.func @t() { task.work  return }", 1),
        ("task.define @t { task.work {pinned}  task.done }", 0),
        ("task.define @t { task.header  task.done }", 0),
        // The dialect offers no jump to put in the place of the return.
        ("task.define @t { cf.br ^end  ^end: task.done }", 0),
        // Nothing verifies that this call fits its callee.
        ("func.func @t(%x: i8) { return }", 0),
    ] {
        let input = format!("{callee}  task.define @main {{ task.start @t  task.done }}");
        let outcome = run(&input, INLINE_ONLY);
        assert_eq!((outcome.error(), outcome.statistic("inlined")), (None, inlined), "{callee}");
    }
}
