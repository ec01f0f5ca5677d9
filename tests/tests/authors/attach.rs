//! Interfaces and patterns for the ops of another crate.

use ir_core::ir::{Interface, OpName, Speculate};
use ir_core::prelude::*;
use ir_core::rewrite::Pattern;
use ir_passes as _;

use crate::parse;

#[ir_core::interface]
trait Describe {
    fn describe(&self, ir: &IsolatedOp) -> String;
}

#[ir_core::attach]
impl Describe for arith::AddI {
    fn describe(&self, ir: &IsolatedOp) -> String {
        format!("a sum of {}", ir.type_of(self.lhs(ir)))
    }
}

macro_rules! describe {
    ($($wrapper:ident $targets:meta => $word:literal;)*) => {$(
        struct $wrapper(Op);

        #[ir_core::attach($targets)]
        impl Describe for $wrapper {
            fn describe(&self, ir: &IsolatedOp) -> String {
                format!("{} {}", $word, ir.name(self.0))
            }
        }
    )*};
}

describe! {
    Pure traits(PURE) => "pure";
    Commutative traits(PURE, COMMUTATIVE) => "commutative";
    Bitwise ops(arith::AndI, arith::OrI) => "bitwise";
}

#[test]
fn the_narrowest_implementation_wins() {
    let ir = parse(
        "%0 = arith.constant 1 : i8
         %1 = arith.addi %0, %0 : i8
         %2 = arith.muli %0, %0 : i8
         %3 = arith.ori %0, %0 : i8
         %4 = memref.alloc() : memref<i8>",
    );
    let describe = |op| ir.interface::<dyn Describe>(op).map(|it| it.describe(&ir));
    let found: Vec<_> = ir.children(ir.root()).map(|op| describe(op).unwrap_or_default()).collect();
    let expected =
        ["pure arith.constant", "a sum of i8", "commutative arith.muli", "bitwise arith.ori", ""];
    assert_eq!(found, expected);
    assert!(!OpName::new("unknown.op").implements::<dyn Describe>());
}

struct Daring(arith::RemUI);

#[ir_core::attach(ops(arith::RemUI))]
impl Speculate for Daring {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        ir.constant_of(self.0.rhs(ir)).is_some()
    }
}

#[test]
fn an_own_implementation_wins_over_a_built_in_one() {
    let ir = parse("%0 = arith.constant 0 : i8  %1 = arith.remui %0, %0 : i8");
    let remainder = ir.children(ir.root()).last().unwrap();
    assert!(ir.interface::<dyn Speculate>(remainder).unwrap().is_speculatable(&ir));
}

#[ir_core::attach]
fn double_by_adding(shift: arith::ShLI, b: &mut Builder) -> Option<()> {
    (b.constant_of(shift.rhs(b))?.as_i64()? == 1).then_some(())?;
    let input = shift.lhs(b);
    let sum = arith::AddI::build(b, input, input);
    b.replace_with(shift, sum);
    Some(())
}

#[ir_core::attach(traits(ELEMENTWISE))]
fn drop_marks(op: Op, b: &mut Builder) -> Option<()> {
    b.attribute(op, "test.mark")?;
    b.set_attribute(op, "test.mark", None);
    Some(())
}

#[test]
fn canonicalize_applies_attached_patterns_after_the_ops_own() {
    ir_core::testing::check(
        "func.func @f(%x: i8) -> i8 {
           %one = arith.constant 1 : i8
           %0 = arith.shli %x, %one : i8
           %1 = arith.muli %0, %x {test.mark} : i8
           return %1 : i8
         }",
        "canonicalize",
        "func.func @f(%x: i8) -> i8 {
           %0 = arith.addi %x, %x : i8
           %1 = arith.muli %0, %x : i8
           return %1 : i8
         }",
    );
    let all = Pattern::canonical();
    let of_shifts = all.iter().filter(|it| it.root() == Some(arith::ShLI::op_name()));
    let names: Vec<_> = of_shifts.map(Pattern::name).collect();
    assert_eq!(names, ["simplify_arith", "double_by_adding", "drop_marks"]);
}

#[test]
fn a_function_can_take_any_interface() {
    fn count<I: ?Sized + Interface>(ir: &IsolatedOp) -> usize {
        ir.children(ir.root()).filter_map(|op| ir.interface::<I>(op)).count()
    }
    let ir = parse("%0 = arith.constant 1 : i8  %1 = arith.remui %0, %0 : i8");
    assert_eq!(count::<dyn Speculate>(&ir), 1);
    assert_eq!(count::<dyn ir_core::ir::Branch>(&ir), 0);
}
