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

/// Replaces its operand's definition with a `subf`, when all other ops have been looked at.
fn late_change() -> Pattern {
    Pattern::any("late", |op, b| {
        (b.name(op).as_str() == "t.late").then_some(())?;
        let product = b.defined_by::<arith::MulF>(b.operand(op, 0))?;
        let x = product.lhs(b);
        b.move_to(InsertPoint::Before(product.op()));
        let difference = arith::SubF::build(b, x, x);
        b.replace_with(product, difference);
        Some(())
    })
}

#[test]
fn a_late_change_reaches_patterns_at_any_distance() {
    let far = Pattern::new("far", |op: arith::DivF, b| {
        let before = |&value: &Value| Some(b.defined_by::<arith::AddF>(value)?.lhs(b));
        let start = std::iter::successors(Some(op.lhs(b)), before).last()?;
        b.defined_by::<arith::SubF>(start)?;
        b.replace_op(op, &[start]);
        Some(())
    });
    for links in [0, 1, 2, 3, 4, 5, 6, 100] {
        let link = |n: usize| format!("%v{} = arith.addf %v{n}, %x : f32\n", n + 1);
        let text = format!(
            r#"func.func @f(%x: f32) -> f32 {{
                 %v0 = arith.mulf %x, %x : f32
                 {}
                 %end = arith.divf %v{links}, %x : f32
                 "t.late"(%v0) : (f32) -> ()
                 return %end : f32
               }}"#,
            (0..links).map(link).collect::<String>()
        );
        for far in [far.clone(), far.clone().local()] {
            let mut ir = function(&text);
            assert!(!Greedy::new([late_change().local(), far]).run(&mut ir).hit_limit);
            assert_eq!(outline(&ir), "subf late return", "{links} links");
        }
    }
}

#[test]
fn a_pattern_on_a_pure_op_may_look_at_unrelated_ops() {
    let mut ir = function(
        r#"func.func @f(%x: f32, %y: f32) -> f32 {
             %end = arith.divf %y, %y : f32
             %v = arith.mulf %x, %x : f32
             "t.late"(%v) : (f32) -> ()
             return %end : f32
           }"#,
    );
    let sibling = Pattern::new("sibling", |op: arith::DivF, b| {
        b.cast::<arith::SubF>(b.next_op(op)?)?;
        let y = op.lhs(b);
        b.replace_op(op, &[y]);
        Some(())
    });
    Greedy::new([late_change().local(), sibling]).run(&mut ir);
    assert_eq!(outline(&ir), "subf late return");
}
