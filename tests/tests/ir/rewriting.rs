use ir_core::prelude::*;
use ir_core::rewrite::{Greedy, Pattern};

use super::{function, outline};

const SUM: &str =
    "func.func @f(%x: i32, %y: i32) -> i32 { %z = arith.addi %x, %y : i32  return %z : i32 }";

/// A pattern that turns one binary op into another.
macro_rules! turn {
    ($from:ident into $to:ident) => {
        Pattern::new("turn", |op: arith::$from, b| {
            let (lhs, rhs) = (op.lhs(b), op.rhs(b));
            let new = arith::$to::build(b, lhs, rhs);
            b.replace_with(op, new);
            Some(())
        })
    };
}

#[test]
fn the_highest_benefit_wins_and_new_ops_are_rewritten_too() {
    let mut ir = function(SUM);
    let patterns =
        [turn!(AddI into SubI), turn!(AddI into MulI).with_benefit(2), turn!(MulI into OrI)];
    let outcome = Greedy::new(patterns).run(&mut ir);
    assert_eq!(
        (outline(&ir).as_str(), outcome.rewritten, outcome.hit_limit),
        ("ori return", 2, false)
    );
}

#[test]
fn patterns_that_undo_each_other_end_at_the_limit() {
    let mut ir = function(SUM);
    let mut greedy = Greedy::new([turn!(AddI into SubI), turn!(SubI into AddI)]);
    greedy.options.max_iterations = None;
    assert!(greedy.run(&mut ir).hit_limit);
    ir.verify().unwrap();
}

#[test]
fn limits_count_rewrites_in_each_sweep() {
    let mut ir = function(SUM);
    let mut greedy =
        Greedy::new([turn!(AddI into SubI), turn!(SubI into MulI), turn!(MulI into OrI)]);
    (greedy.options.max_rewrites, greedy.options.max_iterations) = (Some(1), Some(2));
    assert!(greedy.run(&mut ir).hit_limit);
    assert_eq!(outline(&ir), "muli return");
}

#[test]
fn a_pattern_for_any_op_sees_unregistered_ones() {
    let mut ir = function(r#"func.func @f() { "t.noise"() : () -> ()  return }"#);
    let quiet =
        Pattern::any("quiet", |op, b| (!b.name(op).is_registered()).then(|| b.erase_op(op)));
    Greedy::new([quiet]).run(&mut ir);
    assert_eq!(outline(&ir), "return");
}
