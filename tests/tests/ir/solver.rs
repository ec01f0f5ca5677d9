//! The data-flow solver, with analyses of each kind that are written as an outsider would.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use ir_core::dataflow::{
    Constants, Dense, DenseAnalysis, Direction, Forward, ForwardFacts, Lattice, LiveValues,
    Liveness, SparseForward,
};
use ir_core::prelude::*;

use crate::parse;

/// Describes each op that has a `probe` attribute, in the order of the text.
fn probes<T>(module: &IsolatedOp, describe: impl Fn(&IsolatedOp, Op) -> T) -> Vec<T> {
    let mut found = Vec::new();
    for (_, ir) in module.isolated_ops() {
        let ops = ir.descendants(ir.root()).filter(|&op| ir.attribute(op, "probe").is_some());
        found.extend(ops.map(|op| describe(ir, op)));
    }
    found
}

/// The most additions that a value can come from, or `u64::MAX` for any number.
#[derive(Clone, Debug, PartialEq)]
struct Depth(u64);

impl Lattice for Depth {
    fn join(&self, other: &Self) -> Self {
        Self(self.0.max(other.0))
    }

    fn widen(&self, _: &Self) -> Self {
        Self(u64::MAX)
    }
}

#[derive(Default)]
struct Additions {
    /// Counts the operands that were read, as a measure of work.
    reads: AtomicUsize,
}

impl SparseForward for Additions {
    type Fact = Depth;

    fn unknown(&self, _: &IsolatedOp, _: Value) -> Depth {
        Depth(0)
    }

    fn transfer(&self, ir: &IsolatedOp, op: Op, facts: &mut ForwardFacts<Depth>) {
        self.reads.fetch_add(ir.num_operands(op), Relaxed);
        if let Some(add) = ir.cast::<arith::AddI>(op) {
            let deepest = facts[add.lhs(ir)].join(&facts[add.rhs(ir)]);
            facts.set(add.result(ir), Depth(deepest.0.saturating_add(1)));
        }
    }
}

fn depths(text: &str) -> Vec<Option<u64>> {
    let module = parse(text);
    let depths = Forward::solve(&Additions::default(), &module, &Constants::new(&module));
    probes(&module, |ir, op| depths.get(ir, ir.operand(op, 0)).map(|depth| depth.0))
}

#[test]
fn facts_go_forward_through_branches_regions_and_calls_but_not_from_dead_code() {
    let found = depths(
        r#"func.func private @once_more(%x: i8) -> i8 {
             %y = arith.addi %x, %x : i8
             return {probe} %y : i8
           }
           func.func private @uncalled(%x: i8) -> i8 { return {probe} %x : i8 }
           func.func @main(%a: i8, %c: i1) -> i8 {
             %no = arith.constant false
             %one = arith.addi %a, %a : i8
             %two = scf.if %c -> i8 {
               %sum = arith.addi %one, %a : i8
               scf.yield %sum : i8
             } else { scf.yield %a : i8 }
             cf.cond_br %no, ^dead, ^end(%two : i8)
           ^dead:
             %three = arith.addi %two, %a : i8
             cf.br ^end(%three : i8) {probe}
           ^end(%joined: i8):
             %r = call @once_more(%joined) {probe} : (i8) -> i8
             return {probe} %r : i8
           }"#,
    );
    assert_eq!(found, [Some(3), None, None, Some(2), Some(3)]);
}

#[test]
fn loops_and_recursion_are_widened_and_what_is_stable_is_not() {
    let found = depths(
        "func.func private @again(%x: i8) {
           %y = arith.addi %x, %x : i8
           call @again(%y) {probe} : (i8) -> ()
           return
         }
         func.func @main(%a: i8, %c: i1, %n: index) {
           call @again(%a) : (i8) -> ()
           %r:2 = scf.for %i = %n to %n step %n iter_args(%x = %a, %y = %a) -> (i8, i8) {
             %more = arith.addi %x, %a : i8
             %same = arith.addi %a, %a : i8
             scf.yield %more, %same : i8, i8
           }
           %stable = arith.addi %r#1, %a {probe} : i8
           %grown = arith.addi %r#0, %a {probe} : i8
           cf.br ^loop(%a : i8)
         ^loop(%z: i8):
           %next = arith.addi %z, %a {probe} : i8
           cf.br ^loop(%next : i8)
         }",
    );
    assert_eq!(found, [Some(u64::MAX), Some(1), Some(u64::MAX), Some(u64::MAX)]);
}

#[test]
fn a_join_of_many_paths_is_not_widened() {
    let arm = |i: usize| {
        let next = i + 1;
        format!(
            "%v{next} = arith.addi %v{i}, %v0 : i8  cf.cond_br %c, ^end(%v{next} : i8), ^b{i} ^b{i}:\n"
        )
    };
    let arms: String = (0..100).map(arm).collect();
    let text = format!(
        "func.func @f(%v0: i8, %c: i1) -> i8 {{ {arms} return %v0 : i8 ^end(%x: i8): return {{probe}} %x : i8 }}"
    );
    assert_eq!(depths(&text), [Some(100)]);
}

/// The results of a recursive function change one in each round, and many ops take all of them.
#[test]
fn wide_ops_are_not_visited_for_each_operand() {
    let reads = |count: usize| {
        let list =
            |item: &dyn Fn(usize) -> String| (0..count).map(item).collect::<Vec<_>>().join(", ");
        let types = list(&|_| "i8".into());
        let shifted = list(&|i| if i == 0 { "%sum".into() } else { format!("%r#{}", i - 1) });
        let module = parse(&format!(
            r#"func.func private @relay(%a: i8, %c: i1) -> ({types}) {{
                 %r:{count} = call @shift(%a, %c) : (i8, i1) -> ({types})
                 return {all} : {types}
               }}
               func.func @shift(%a: i8, %c: i1) -> ({types}) {{
                 cf.cond_br %c, ^end, ^more
               ^end: return {same} : {types}
               ^more:
                 %sum = arith.addi %a, %a : i8
                 %r:{count} = call @relay(%a, %c) : (i8, i1) -> ({types})
                 %used = "a.use"({all}) : ({types}) -> i8
                 return {shifted} : {types}
               }}"#,
            all = list(&|i| format!("%r#{i}")),
            same = list(&|_| "%a".into()),
        ));
        let analysis = Additions::default();
        Forward::solve(&analysis, &module, &Constants::new(&module));
        analysis.reads.into_inner()
    };
    assert!(reads(800) < 5 * reads(200));
}

#[test]
fn liveness_goes_back_through_regions_branches_and_calls() {
    let module = parse(
        "func.func private @first(%x: i8, %y: i8) -> (i8, i8) { return %x, %y : i8, i8 }
         func.func @main(%a: i8, %n: index, %m: memref<i8>) -> i8 {
           %no = arith.constant false
           %returned = arith.addi %a, %a {probe} : i8
           %ignored = arith.addi %a, %a {probe} : i8
           %circling = arith.addi %a, %a {probe} : i8
           %never_stored = arith.addi %a, %a {probe} : i8
           %bound = arith.addi %n, %n {probe} : index
           %r:2 = call @first(%returned, %ignored) : (i8, i8) -> (i8, i8)
           scf.if %no { memref.store %never_stored, %m[] : memref<i8> }
           %s:2 = scf.for %i = %n to %bound step %n iter_args(%x = %r#0, %y = %circling) -> (i8, i8) {
             %z = arith.addi %y, %x : i8
             scf.yield %x, %z : i8, i8
           }
           cf.br ^end(%s#0, %s#1 : i8, i8)
         ^end(%kept: i8, %lost: i8):
           return %kept : i8
         }",
    );
    let liveness = Liveness::solve(&LiveValues, &module, &Constants::new(&module));
    let found = probes(&module, |ir, op| liveness.is_live(ir, ir.result(op, 0)));
    assert_eq!(found, [true, false, false, false, true]);
}

/// The `mark` attributes of the ops that may have run, or backward that may yet run.
#[derive(Default)]
struct Marks<const FORWARD: bool>;

impl<const FORWARD: bool> DenseAnalysis for Marks<FORWARD> {
    type State = BTreeSet<i64>;
    const DIRECTION: Direction = if FORWARD { Direction::Forward } else { Direction::Backward };

    fn boundary(&self, _: &IsolatedOp) -> Self::State {
        BTreeSet::new()
    }

    fn transfer(&self, ir: &IsolatedOp, op: Op, marks: &mut Self::State) {
        marks.extend(ir.attribute(op, "mark").and_then(Attribute::as_i64));
    }
}

fn marks<const FORWARD: bool>(text: &str) -> Vec<String> {
    let module = parse(text);
    let marks = Dense::solve(&Marks::<FORWARD>, &module, &Constants::new(&module));
    probes(&module, |ir, op| marks.before(ir, op).map_or("dead".into(), |it| format!("{it:?}")))
}

const MARKED: &str = r#"
    func.func private @helper() { "a.op"() {mark = 1, probe} : () -> ()  return }
    func.func @main(%c: i1, %n: index) {
      %no = arith.constant false
      "a.op"() {mark = 2, probe} : () -> ()
      scf.if %no { "a.op"() {mark = 3, probe} : () -> () }
      scf.for %i = %n to %n step %n {
        "a.op"() {mark = 4, probe} : () -> ()
        func.call @helper() : () -> ()
      }
      "a.region"() ({ "a.op"() {mark = 5} : () -> () }) : () -> ()
      cf.cond_br %c, ^spin, ^end
    ^spin:
      "a.op"() {mark = 6, probe} : () -> ()
      cf.br ^spin
    ^end:
      return {mark = 7, probe}
    }"#;

#[test]
fn states_go_forward() {
    let expected = ["{1, 2, 4}", "{}", "dead", "{1, 2, 4}", "{1, 2, 4, 5, 6}", "{1, 2, 4, 5}"];
    assert_eq!(marks::<true>(MARKED), expected);
}

#[test]
fn states_go_backward_even_from_a_loop_that_never_ends() {
    let in_loop = "{1, 4, 5, 6, 7}";
    assert_eq!(
        marks::<false>(MARKED),
        [in_loop, "{1, 2, 4, 5, 6, 7}", "dead", in_loop, "{6}", "{7}"]
    );
}

#[test]
fn solutions_are_cached_until_the_ir_changes() {
    /// Asks for analyses before and after a change.
    #[derive(Pass)]
    struct AskTwice;

    impl Run for AskTwice {
        fn run(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
            let first = cx.analysis::<Forward<Additions>>(ir)?;
            cx.analysis::<Liveness>(ir)?;
            cx.analysis::<Dense<Marks<true>>>(ir)?;
            assert!(Arc::ptr_eq(&first, &cx.analysis(ir)?));
            ir.set_attribute(ir.root(), "a.changed", Attribute::unit());
            assert!(!Arc::ptr_eq(&first, &cx.analysis(ir)?));
            Ok(())
        }
    }

    assert!(ir_core::testing::run("func.func @f() { return }", AskTwice).error().is_none());
}
