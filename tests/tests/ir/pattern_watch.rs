//! Tracing patterns, and naming those that are faulty.

use std::num::NonZero;

use ir_core::pass::{Output, Threads};
use ir_core::prelude::*;
use ir_core::rewrite::{Greedy, Pattern, PatternWatch};
use ir_passes as _;

const SUM: &str = "func.func @f(%x: i32, %y: i32) -> i32 {
  %z = arith.addi %x, %y : i32
  return %z : i32
}
";

/// Applies patterns.
#[derive(Pass)]
#[pass(unregistered)]
struct Apply {
    greedy: Greedy,
    has_context: bool,
}

impl Run for Apply {
    fn run(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        if self.has_context {
            self.greedy.run_in(ir, cx);
        } else {
            ir.for_each_nested(|function| {
                self.greedy.clone().run(function);
            });
        }
        Ok(())
    }
}

/// All that a run prints and reports, a line each.
fn said(input: &str, pipeline: Pipeline, watch: Option<PatternWatch>, threads: usize) -> String {
    let mut manager = PassManager::new(pipeline);
    manager.set_threads(Threads::new(NonZero::new(threads).unwrap()).unwrap());
    if let Some(watch) = watch {
        manager.add_instrument(watch);
    }
    let mut text = String::new();
    let take = |output| match output {
        Output::Diagnostic(it) => text += &format!("{:?}: {}\n", it.severity(), it.message()),
        Output::Stderr(printed) => text += &printed,
        other => panic!("{other:?}"),
    };
    let _ = manager.run_with(&mut super::parse(input), take);
    text
}

/// What `run_in` says with no instrument. `run` must say the same with one.
fn complaints(input: &str, patterns: &[Pattern]) -> String {
    let with_context = apply(input, patterns, true, None);
    assert_eq!(apply(input, patterns, false, Some(PatternWatch::default())), with_context);
    assert_eq!(apply(input, patterns, true, Some(PatternWatch::default())), with_context);
    with_context
}

fn apply(input: &str, all: &[Pattern], has_context: bool, watch: Option<PatternWatch>) -> String {
    let mut pipeline = Pipeline::any();
    pipeline.add(Apply { greedy: Greedy::new(all.to_vec()), has_context }).unwrap();
    said(input, pipeline, watch, 1)
}

macro_rules! turn {
    ($name:literal: $from:ident into $to:ident) => {
        Pattern::new($name, |op: arith::$from, b| {
            let lhs = op.lhs(b);
            let rhs = op.rhs(b);
            let new = arith::$to::build(b, lhs, rhs);
            b.replace_with(op, new);
            Some(())
        })
    };
}

#[test]
fn a_trace_shows_and_counts_each_step() {
    let input = SUM.replace("return %z", "%w = arith.andi %z, %z : i32\n  return %w");
    let input = input.clone() + &input.replace("@f", "@g");
    let patterns = [turn!("to_product": AddI into MulI)];
    for has_context in [false, true] {
        assert_eq!(
            apply(&input, &patterns, has_context, Some(PatternWatch::default().trace(true))),
            "'apply' on 'func.func' @f:
  <input>:2:8: pattern 'to_product' on 'arith.addi'
  <input>:3:8: fold of 'arith.andi'
'apply' on 'func.func' @g:
  <input>:7:8: pattern 'to_product' on 'arith.addi'
  <input>:8:8: fold of 'arith.andi'
Patterns and folds that fired: 4
       2  fold of 'arith.andi'
       2  pattern 'to_product' on 'arith.addi'
"
        );
    }
    assert_eq!(complaints(&input, &patterns), "");
}

#[test]
fn a_trace_is_the_same_on_any_number_of_threads() {
    let input = ir_interpreter::generator::program(1, 24, 30);
    for passes in ["canonicalize", "func.func(canonicalize)", "inline"] {
        let [one, many] = [1, 4].map(|threads| {
            let pipeline = format!("builtin.module({passes})").parse().unwrap();
            said(&input, pipeline, Some(PatternWatch::default().trace(true)), threads)
        });
        assert!(one.contains("'canonicalize' on 'func.func' @f23:") && one == many, "{passes}");
    }
}

#[test]
fn a_change_with_no_match_is_named() {
    let sloppy = Pattern::new("sloppy", |op: arith::AddI, b| {
        b.set_attribute(op, "seen", Some(Attribute::bool(true)));
        None
    });
    assert_eq!(
        complaints(SUM, &[sloppy]),
        "Warning: pattern 'sloppy' on 'arith.addi' changed the IR of 'func.func' @f, but reported \
         no match\n"
    );
}

#[test]
fn patterns_that_undo_each_other_are_named() {
    let patterns = [
        turn!("once": AddI into MulI),
        turn!("there": MulI into SubI),
        turn!("back": SubI into MulI),
    ];
    assert_eq!(
        complaints(SUM, &patterns),
        "Warning: pattern 'back' on 'arith.subi' and pattern 'there' on 'arith.muli' undo each \
         other in 'func.func' @f\n"
    );
    assert_eq!(
        complaints(SUM, &[turn!("again": AddI into AddI)]),
        "Warning: pattern 'again' on 'arith.addi' applies without end in 'func.func' @f\n"
    );
}

#[test]
fn a_pattern_that_undoes_the_driver_is_named() {
    let left = Pattern::new("left", |op: arith::AddI, b| {
        let operands = [op.rhs(b), op.lhs(b)];
        b.constant_of(operands[0])?;
        b.set_operands(op, &operands);
        Some(())
    });
    let input =
        SUM.replace("%z = arith.addi %x, %y", "%c = arith.constant 2 : i32 %z = arith.addi %x, %c");
    let text = complaints(&input, &[left]);
    assert!(text.contains("'left' on 'arith.addi' and swap of the operands of"), "{text}");
}

#[test]
fn a_pattern_that_leaves_invalid_ir_is_named() {
    let widen = Pattern::new("widen", |op: arith::MulI, b| {
        let result = Some(op.result(b)).filter(|&it| b.type_of(it) == Type::I32)?;
        b.set_type(result, Type::I64);
        Some(())
    });
    let patterns = [turn!("harmless": AddI into MulI), widen];
    let text = apply(SUM, &patterns, true, None);
    assert!(text.starts_with("Warning: 'func.func' @f is invalid after"), "{text}");
    assert!(text.contains("pattern 'widen' on 'arith.muli'"), "{text}");
    for has_context in [false, true] {
        let text = apply(SUM, &patterns, has_context, Some(PatternWatch::default().verify(true)));
        let blame = "Error: pattern 'widen' on 'arith.muli' left invalid IR in 'func.func' @f\n";
        assert!(text.contains(blame) && !text.contains("harmless"), "{text}");
    }
}
