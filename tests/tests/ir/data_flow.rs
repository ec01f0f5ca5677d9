//! The data-flow passes on ops that are not the standard dialects', and on long functions.

use ir_core::dataflow::{InferIntRange, IntRange, OperandRanges};
use ir_core::ir::{Access, AccessSlot, AllocateSlot, Carry, Flow, Loop, RegionFlow, Target};
use ir_core::prelude::*;
use ir_core::testing::{check, run};
use ir_passes as _;

ir_core::dialect!("flow");

ir_core::op! {
    /// Runs its body at least once.
    Repeat = "flow.repeat" {
        operand start: [ANY];
        result results: [ANY];
        region body;
        traits: RECURSIVE_EFFECTS;
        implements: RegionFlow, Carry, Loop;
    }

    Next = "flow.next" {
        operand values: [ANY];
        traits: RETURN_LIKE, PURE;
    }

    /// A variable that starts as zero.
    Variable = "flow.variable" {
        result address: INDEX;
        effects: allocate(address);
        implements: AllocateSlot;
    }

    Get = "flow.get" {
        operand address: INDEX;
        result value: ANY;
        effects: read(address);
        implements: AccessSlot;
    }

    Set = "flow.set" {
        operand address: INDEX;
        operand value: ANY;
        effects: write(address);
        implements: AccessSlot;
    }
}

impl RegionFlow for Repeat {
    fn enter(&self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Flow {
        Flow::to([Target::Region(self.body(ir))]).passing(0..operands.len())
    }

    fn leave(&self, ir: &IsolatedOp, _: Op, operands: &[Option<Attribute>]) -> Flow {
        Flow::to([Target::Region(self.body(ir)), Target::Results]).passing(0..operands.len())
    }
}

impl Carry for Repeat {}
impl Loop for Repeat {}

impl AllocateSlot for Variable {
    fn slot_type(&self, _: &IsolatedOp) -> Option<Type> {
        Some(Type::I32)
    }

    fn undefined(&self, b: &mut Builder, ty: Type) -> Value {
        arith::Constant::build(b, Attribute::integer(ty, 0)).result(b)
    }
}

impl AccessSlot for Get {
    fn access(&self, _: &IsolatedOp, _: usize) -> Option<Access> {
        Some(Access::Load)
    }
}

impl AccessSlot for Set {
    fn access(&self, _: &IsolatedOp, operand: usize) -> Option<Access> {
        (operand == 0).then_some(Access::Store(1))
    }
}

const ALL: &str = "mem2reg,loop-invariant-code-motion,sccp";

#[test]
fn an_outsiders_loop_and_slots_are_optimized() {
    let outcome = check(
        r#"func.func @f(%a: i32) -> (i32, i32) {
             %sum = "flow.variable"() : () -> index
             %same = "flow.variable"() : () -> index
             "flow.repeat"() ({
               %square = arith.muli %a, %a : i32
               %old = "flow.get"(%sum) : (index) -> i32
               %new = arith.addi %old, %square : i32
               "flow.set"(%sum, %new) : (index, i32) -> ()
               %zero = "flow.get"(%same) : (index) -> i32
               "flow.set"(%same, %zero) : (index, i32) -> ()
               "flow.next"() : () -> ()
             }) : () -> ()
             %x = "flow.get"(%sum) : (index) -> i32
             %y = "flow.get"(%same) : (index) -> i32
             return %x, %y : i32, i32
           }"#,
        ALL,
        r#"func.func @f(%a: i32) -> (i32, i32) {
             %zero = arith.constant 0 : i32
             %also_zero = arith.constant 0 : i32
             %square = arith.muli %a, %a : i32
             %r:2 = "flow.repeat"(%zero, %also_zero) ({
             ^bb0(%old: i32, %same: i32):
               %new = arith.addi %old, %square : i32
               "flow.next"(%new, %zero) : (i32, i32) -> ()
             }) : (i32, i32) -> (i32, i32)
             return %r#0, %zero : i32, i32
           }"#,
    );
    let counts = ["promoted-slots", "new-block-args", "new-results", "hoisted", "replaced"];
    assert_eq!(counts.map(|name| outcome.statistic(name)), [2, 2, 2, 1, 2]);
}

/// Says that variables hold decimal digits.
#[ir_core::attach]
impl InferIntRange for Get {
    fn range(&self, _: &IsolatedOp, value: Value, ranges: &OperandRanges) -> Option<IntRange> {
        Some(IntRange::wrapping(ranges.width(value)?, 0, 9))
    }
}

#[test]
fn an_outsiders_ranges_are_used_and_its_loop_loses_dead_values() {
    check(
        r#"func.func @f(%address: index) -> i32 {
             %ten = arith.constant 10 : i32
             %r:2 = "flow.repeat"(%ten, %ten) ({
             ^bb0(%dead: i32, %last: i32):
               %digit = "flow.get"(%address) : (index) -> i32
               %sum = arith.addi %dead, %last : i32
               "flow.next"(%sum, %digit) : (i32, i32) -> ()
             }) : (i32, i32) -> (i32, i32)
             %rest = arith.remui %r#1, %ten : i32
             return %rest : i32
           }"#,
        "int-range-optimizations,remove-dead-values",
        r#"func.func @f(%address: index) -> i32 {
             %ten = arith.constant 10 : i32
             %r = "flow.repeat"(%ten) ({
             ^bb0(%last: i32):
               %digit = "flow.get"(%address) : (index) -> i32
               "flow.next"(%digit) : (i32) -> ()
             }) : (i32) -> i32
             return %r : i32
           }"#,
    );
}

#[test]
fn nothing_to_do_is_no_change() {
    let mut module = crate::parse(
        "func.func @f(%n: index) -> index {
           %array = memref.alloca() : memref<4xindex>
           %one = arith.constant 1 : index
           %r = scf.for %i = %one to %n step %one iter_args(%sum = %one) -> index {
             %more = arith.addi %sum, %i : index
             scf.yield %more : index
           }
           return %r : index
         }",
    );
    let before = module.revision();
    let pipeline: Pipeline = format!("builtin.module({ALL},func.func({ALL}))").parse().unwrap();
    PassManager::new(pipeline).run(&mut module).unwrap();
    assert_eq!(module.revision(), before);
}

/// Each slot lives across all blocks, and each loop's frontier has all the loops around it.
#[test]
fn many_slots_in_many_blocks_get_only_the_arguments_that_they_need() {
    const COUNT: usize = 3000;
    let each = |line: fn(usize) -> String| (0..COUNT).map(line).collect::<String>();
    let text = [
        "func.func @f(%a: i32, %c: i1) { %deep = memref.alloca() : memref<i32>\n".into(),
        each(|i| format!("%s{i} = memref.alloca() : memref<i32>\n")),
        each(|i| {
            let store = format!("memref.store %a, %s{i}[] : memref<i32>");
            format!("cf.cond_br %c, ^set{i}, ^join{i} ^set{i}: {store} cf.br ^join{i} ^join{i}:\n")
        }),
        each(|i| format!("cf.br ^head{i} ^head{i}:\n")),
        "%old = memref.load %deep[] : memref<i32>  %new = arith.addi %old, %a : i32
         memref.store %new, %deep[] : memref<i32>\n"
            .into(),
        each(|i| format!("cf.cond_br %c, ^head{}, ^out{i} ^out{i}:\n", COUNT - 1 - i)),
        each(|i| format!("%v{i} = memref.load %s{i}[] : memref<i32>\n")),
        each(|i| format!("%w{i} = arith.addi %v{i}, %a : i32\n")),
        "return }".into(),
    ];
    let outcome = run(&text.concat(), ALL);
    assert!(outcome.error().is_none());
    assert_eq!(outcome.statistic("promoted-slots"), COUNT as u64 + 1);
    assert_eq!(outcome.statistic("new-block-args"), 2 * COUNT as u64);
}
