//! `--keep-names`.

use crate::tool::*;

const ANY: &str = "--allow-unregistered-dialect";

const INPUT: &str = r#"module {
  %global = "a.global"() : () -> i32
  func.func @f(%x: i32, %arg7: i1) -> i32 {
    %5 = arith.addi %x, %x : i32
    %pair:2, %last = "a.three"() : () -> (i32, i32, i32)
    %r = scf.if %arg7 -> (i32) {
      %r = arith.muli %5, %pair#1 : i32
      scf.yield %r : i32
    } else {
      scf.yield %last : i32
    }
    cf.br ^head
  ^exit(%result: i32):  // pred: ^head
    %sum = arith.addi %later, %result : i32
    return %sum : i32
  ^head:  // pred: ^bb0
    %later = arith.constant 2 : i32
    cf.br ^exit(%r : i32)
  }
}

"#;

/// The text with kept names, which must mean the same as that without.
#[track_caller]
fn kept(input: &str, passes: &[&str]) -> String {
    let text = out(input, &[&[ANY, "--keep-names", "--verify-roundtrip"], passes].concat());
    assert_eq!(out(&text, &[ANY]), out(input, &[&[ANY], passes].concat()), "{text}");
    text
}

#[test]
fn names_come_out_as_they_went_in() {
    assert_eq!(kept(INPUT, &[]), INPUT);
    let generic = out(INPUT, &[ANY, "--keep-names", "--mlir-print-op-generic"]);
    assert_eq!(kept(&generic, &[]), INPUT);
}

#[test]
fn names_reach_dumps_and_survive_threads() {
    let function = |n| format!("func.func @f{n}(%in{n}: i8) -> i8 {{\nreturn %in{n} : i8\n}}\n");
    let input: String = (0..3000).map(function).collect();
    let [one, many] = ["--threads=1", "--threads=4"].map(|threads| {
        run(&input, &[threads, "--keep-names", "--cse", "--mlir-print-ir-after-all"])
    });
    assert_has(&one.out, &["return %in2999"]);
    assert_has(&one.err, &["return %in2999"]);
    assert_eq!(one, many);
}

#[test]
fn inlined_names_give_way_to_the_callers() {
    let input = "
        func.func private @square(%v: i32) -> i32 {
          %t = arith.muli %v, %v : i32
          %0 = arith.muli %t, %v : i32
          %cube = arith.muli %0, %t : i32
          return %cube : i32
        }
        func.func @main(%x: i32) -> i32 {
          %a = call @square(%x) : (i32) -> i32
          %b = call @square(%a) : (i32) -> i32
          %t = arith.subi %a, %b : i32
          %0 = arith.subi %t, %x : i32
          return %0 : i32
        }";
    let parts =
        ["%t_0 = arith.muli %x, %x", "%1 = arith.muli %t_0", "%t = arith.subi %cube, %cube_0"];
    assert_has(&kept(input, &["--inline"]), &parts);
}

#[test]
fn what_passes_make_gets_a_name_that_is_free() {
    let lowered = kept(INPUT, &["--convert-scf-to-cf"]);
    assert_has(&lowered, &["%5 = arith.addi", "^exit(%result", "%r = arith.muli", "(%r_0: i32)"]);
    let input = "
        func.func @f() -> (i8, i8) {
          %c2_i8 = arith.constant 1 : i8
          %sum = arith.addi %c2_i8, %c2_i8 : i8
          return %c2_i8, %sum : i8, i8
        }";
    assert_has(&kept(input, &["--canonicalize"]), &["return %c2_i8, %c2_i8_0"]);
}
