//! A dialect with its own functions and calls, which the inliner knows only by their interfaces.

use ir_core::ir::{
    Call, Callable, Callee, FunctionType, Inlinable, MakeCast, SymbolName, SymbolRef, Values,
};
use ir_core::prelude::*;
use ir_core::testing::{check, run};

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

    Apply = "task.apply" {
        attribute task: Attribute;
        operand input: ANY;
        result output: ANY;
        implements: Call;
        syntax: "$task, $input attr-dict : type($input) to type($output)";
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

impl Call for Apply {
    fn callee(&self, ir: &IsolatedOp) -> Callee {
        Callee::Symbol(self.task(ir).as_symbol_ref().unwrap())
    }

    fn arguments(&self, ir: &IsolatedOp) -> Values {
        Values::from_slice(&[self.input(ir)])
    }

    fn cast(&self, _: &IsolatedOp, from: Type, to: Type) -> Option<MakeCast> {
        let cast: MakeCast = |b, value, to| {
            let cast = arith::IndexCast::build(b, value, to);
            b.result(cast, 0)
        };
        [from, to].contains(&Type::INDEX).then_some(cast)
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

#[test]
fn the_dialect_casts_between_the_types_of_call_and_callee() {
    check(
        "func.func private @same(%x: index) -> index { return %x : index }
         func.func private @branching(%x: index) -> index { cf.br ^end  ^end: return %x : index }
         func.func @main(%x: i32) -> i8 {
           %y = task.apply @same, %x : i32 to i32
           %z = task.apply @branching, %y : i32 to i8
           return %z : i8
         }",
        INLINE_ONLY,
        "func.func @main(%x: i32) -> i8 {
           %0 = arith.index_cast %x : i32 to index
           %y = arith.index_cast %0 : index to i32
           %1 = arith.index_cast %y : i32 to index
           cf.br ^end
         ^end:
           cf.br ^rest(%1 : index)
         ^rest(%2: index):
           %z = arith.index_cast %2 : index to i8
           return %z : i8
         }",
    );
    let uncastable = "func.func @same(%x: i8) -> i8 { return %x : i8 }
        func.func @main(%x: i32) { %y = task.apply @same, %x : i32 to i8  return }";
    assert_eq!(run(uncastable, INLINE_ONLY).statistic("inlined"), 0);
}
