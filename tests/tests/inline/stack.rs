//! Inlining raises the stack use of a program by no more than its stated bound.

use ir_core::prelude::*;
use ir_core::testing::run;

use crate::INLINE_ONLY;

const SMALL: &str = "%slot = memref.alloca() : memref<32xi64>";
const LARGE: &str = "%slot = memref.alloca() : memref<33xi64>";
const DYNAMIC: &str = "%slot = memref.alloca(%n) : memref<?xi64>";
const CALL: &str = "func.call @leaf(%n) : (index) -> ()\n";

/// How many slots all functions but `@leaf` have after three runs of the pass.
fn slots_taken_in(leaf: &str, rest: &str) -> usize {
    let input = format!("func.func @leaf(%n: index) {{ {leaf}  return }}\n{rest}");
    let outcome = run(&input.replace("CALL", CALL), [INLINE_ONLY; 3].join(",").as_str());
    assert_eq!(outcome.error(), None);
    let slots = |(_, unit): (Op, &IsolatedOp)| unit.ops_of_type::<memref::Alloca>().count();
    outcome.ir.isolated_ops().skip(1).map(slots).sum()
}

fn caller(body: &str) -> String {
    format!("func.func @f(%n: index, %c: i1, %g: () -> ()) {{ {body}  return }}")
}

#[test]
fn only_small_slots_share_a_frame() {
    for body in ["CALL CALL", "scf.if %c { CALL } else { CALL }"] {
        assert_eq!(slots_taken_in(SMALL, &caller(body)), 2, "{body}");
        for leaf in [
            LARGE,
            DYNAMIC,
            "%slot = memref.alloca() {alignment = 4096} : memref<i8>",
            "%slot = memref.alloca() : memref<2xi8, strided<[100000]>>",
            "%slot = memref.alloca() : memref<vector<1024xf32>>",
            "%slot = memref.alloca() : memref<4611686018427387904x8xi64>",
            "scf.forall (%i) in (%n) { %slot = memref.alloca() : memref<i8> }",
        ] {
            assert_eq!(slots_taken_in(leaf, &caller(body)), 0, "{leaf} at {body}");
        }
    }
}

#[test]
fn the_one_call_of_a_caller_brings_any_memory_if_it_runs_once() {
    for leaf in [LARGE, DYNAMIC] {
        assert_eq!(slots_taken_in(leaf, &caller("CALL")), 1);
        assert_eq!(slots_taken_in(leaf, &caller("scf.for %i = %n to %n step %n { CALL }")), 0);
        assert_eq!(slots_taken_in(leaf, &caller(&format!("CALL {DYNAMIC}"))), 1, "only its own");
    }
}

#[test]
fn no_slot_enters_a_parallel_loop_or_a_frame_that_may_recur() {
    let again = "func.call @f(%n, %c, %g) : (index, i1, () -> ()) -> ()";
    for body in [
        "scf.forall (%i) in (%n) { CALL }",
        "scf.parallel (%i) = (%n) to (%n) step (%n) { CALL }",
        &format!("scf.if %c {{ CALL }} else {{ {again} }}"),
        "CALL func.call_indirect %g() : () -> ()",
        "CALL func.call @apply(%g) : (() -> ()) -> ()",
        r#"CALL "other.call"() {callee = @f} : () -> ()"#,
    ] {
        let apply = "func.func @apply(%g: () -> ()) attributes {no_inline} {
            call_indirect %g() : () -> ()  return }";
        assert_eq!(slots_taken_in(SMALL, &(caller(body) + apply)), 0, "{body}");
    }
}

#[test]
fn many_branches_stay_within_the_bound() {
    let slots = slots_taken_in(SMALL, &caller(&"scf.if %c { CALL }\n".repeat(100)));
    assert!((1..=4096 / 256).contains(&slots), "{slots}");
}

#[test]
fn a_long_chain_of_callers_shares_the_bound() {
    let link = |index: usize| {
        format!(
            "func.func @f{index}(%n: index) attributes {{no_inline}} {{
               CALL  call @f{}(%n) : (index) -> ()  return }}\n",
            index + 1
        )
    };
    let chain = (0..100).map(link).collect::<String>() + "func.func private @f100(index)";
    let slots = slots_taken_in(SMALL, &chain);
    assert!((1..=4096 / 256).contains(&slots), "{slots}");
}
