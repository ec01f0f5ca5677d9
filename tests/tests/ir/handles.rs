//! Handles are checked in every build, and slots are used again.

use std::panic::{AssertUnwindSafe, catch_unwind};

use ir_core::ir::{Handle, Mapping, OpName, OpState, SideTable};
use ir_core::prelude::*;

use super::{find, function, parse};

const SUM: &str = "func.func @f(%a: i32, %b: i32) -> i32 {
  %s = arith.addi %b, %b : i32
  return %s : i32
}";

fn panic_of<T>(work: impl FnOnce() -> T) -> String {
    let payload = catch_unwind(AssertUnwindSafe(work)).err().expect("the handle was accepted");
    *payload.downcast().unwrap()
}

#[test]
fn each_kind_of_handle_is_refused_by_a_twin_and_by_a_clone() {
    let ir = function(SUM);
    let add = find(&ir, "arith.addi");
    let value = ir.operand(add, 0);
    let block = ir.block_of(add).unwrap();
    let region = ir.region_of(add).unwrap();
    for mut other in [function(SUM), ir.clone()] {
        let own = find(&other, "arith.addi");
        for message in [
            panic_of(|| other.name(other.root()) == other.name(ir.root())),
            panic_of(|| other.is_erased(add)),
            panic_of(|| other.type_of(value)),
            panic_of(|| other.first_op(block)),
            panic_of(|| other.entry_block(region)),
            panic_of(|| other.replace_op(add, &[value])),
            panic_of(|| other.set_operands(own, &[value])),
        ] {
            assert!(message.contains("belongs to another isolated op"), "{message}");
        }
        assert_eq!(other.to_string(), ir.to_string());
    }
}

/// Puts a copy in the op's place.
fn rebuild(ir: &mut IsolatedOp, op: Op) -> Op {
    let copy = ir.clone_op(op, &mut Mapping::new());
    ir.insert(copy, InsertPoint::Before(op));
    ir.replace_op(op, &ir.results(copy).collect::<Vec<_>>());
    copy
}

#[test]
fn a_stale_handle_is_caught_in_a_slot_that_is_used_again() {
    let mut ir = function(SUM);
    let old = find(&ir, "arith.addi");
    let result = ir.result(old, 0);
    let between = rebuild(&mut ir, old);
    let new = rebuild(&mut ir, between);
    assert_eq!(new.index(), old.index());
    assert!(ir.is_erased(old) && ir.is_erased(result) && !ir.is_erased(new));
    assert!(panic_of(|| ir.name(old)).contains("is stale"));
    assert!(panic_of(|| ir.type_of(result)).contains("is stale"));
}

#[test]
fn a_side_table_keeps_the_ops_of_one_slot_apart() {
    let mut ir = function(SUM);
    let mut ops = vec![find(&ir, "arith.addi")];
    let mut table = SideTable::<Op, usize>::new();
    for number in 1..=6 {
        let op = ops[number - 1];
        assert_eq!(table[op], 0);
        table[op] += number;
        ops.push(rebuild(&mut ir, op));
    }
    table[ops[0]] += 10;
    assert_eq!(table.remove(ops[2]), 3);
    assert_eq!(ops.iter().map(|&op| table[op]).collect::<Vec<_>>(), [11, 2, 0, 4, 5, 6, 0]);
}

#[test]
fn rewriting_again_and_again_takes_no_more_memory() {
    let mut ir = function(
        r#"func.func @f(%x: i32) {
          %r:20 = "t.outer"(%x, %x, %x) ({
          ^entry(%a: i32):
            "t.branch"(%a)[^next, ^next] : (i32) -> ()
          ^next:
            func.func private @inner()
            "t.end"() : () -> ()
          }) : (i32, i32, i32) -> (i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1, i1)
          return
        }"#,
    );
    let text = ir.to_string();
    let size = ir.size();
    let round = |ir: &mut IsolatedOp| {
        let op = rebuild(ir, find(ir, "t.outer"));
        let x = ir.operand(op, 0);
        [40, 1, 17, 0, 3].into_iter().for_each(|count| ir.set_operands(op, &vec![x; count]));
        let spare = ir.create_op(OpState::new(OpName::new("t.spare"), ir.location(op)));
        (0..20).for_each(|_| ir.add_results(spare, &[Type::I1]));
        ir.erase_op(spare);
    };
    (0..3).for_each(|_| round(&mut ir));
    let growth = allocation_counter::measure(|| (0..300).for_each(|_| round(&mut ir)));
    assert_eq!(growth.bytes_current, 0);
    assert_eq!(ir.size(), size);
    assert_eq!(ir.to_string(), text);
}

#[test]
fn the_size_counts_each_op_of_the_text_once() {
    let mut module = parse(&format!("{SUM} module {{ {SUM} }}"));
    assert_eq!(module.size(), 8);
    let inner = find(&module, "builtin.module");
    module.erase_op(inner);
    assert_eq!(module.size(), 4);
}
