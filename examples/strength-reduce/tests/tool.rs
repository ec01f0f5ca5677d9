//! Runs the tool as a user would.

use std::io::Write;
use std::process::{Command, Stdio};

const SAMPLE: &str = include_str!("../sample.mlir");

fn run(input: &str, passes: &str) -> String {
    let mut tool = Command::new(env!("CARGO_BIN_EXE_strength-reduce"))
        .arg(format!("--pass-pipeline=builtin.module(func.func({passes}))"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    tool.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = tool.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

/// What becomes of the sample's multiplications.
fn arithmetic(options: &str) -> Vec<String> {
    let output = run(SAMPLE, &format!("strength-reduce{{{options}}}"));
    let ops = output.lines().filter_map(|line| line.split_once("arith.")?.1.split_once(" : "));
    ops.map(|(op, _)| op.to_owned()).filter(|op| !op.starts_with("constant")).collect()
}

#[test]
fn by_default_positive_powers_become_shifts_that_keep_their_flags() {
    let expected = [
        "shli %arg0, %c3_i32 overflow<nsw>",
        "shli %arg0, %c10_i32",
        "muli %arg0, %c-4_i32 overflow<nsw>",
        "muli %arg0, %c6_i32",
        "shli %arg0, %c1_i64",
    ];
    assert_eq!(arithmetic(""), expected);
}

#[test]
fn each_option_counts() {
    let expected = [
        "shli %arg0, %c3_i32 overflow<nsw>",
        "muli %c1024_i32, %arg0",
        "shli %arg0, %c2_i32",
        "subi %c0_i32, %2",
        "muli %arg0, %c6_i32",
        "muli %arg0, %c2_i64",
    ];
    assert_eq!(arithmetic("max-shift=8 mode=fast skip=a,b"), expected);
}

#[test]
fn every_narrow_product_keeps_its_value() {
    let mut input = String::new();
    for width in [1, 2, 5] {
        for (x, y) in (0..1 << width).flat_map(|x| (0..1 << width).map(move |y| (x, y))) {
            input += &format!(
                "func.func @f{width}_{x}_{y}() -> i{width} {{
                   %x = arith.constant {x} : i{width}
                   %y = arith.constant {y} : i{width}
                   %p = arith.muli %x, %y : i{width}
                   return %p : i{width}
                 }}\n"
            );
        }
    }
    let folded = run(&input, "canonicalize");
    assert!(!folded.contains("arith.muli"));
    assert_eq!(run(&input, "strength-reduce{mode=fast},canonicalize"), folded);
}
