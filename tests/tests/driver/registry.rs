//! What the tool knows of its passes. `BLESS=1` rewrites the reference in the docs.

use std::process::Command;
use std::{env, fs};

use ir_core::pass::Registry;
use ir_passes as _;
use similar::TextDiff;

use crate::tool::*;

const REFERENCE: &str = "../docs/passes.md";
const HEADING: &str = "\
# The standard passes

<!-- Written from the passes' doc comments by `BLESS=1 cargo test -p ir-tests --test driver`. -->

Each is a flag of [`pass-opt`](driver.md), an element of a [pipeline](pipelines.md), and a type in
`ir_passes`. One that lowers a further dialect, such as `lower-affine`, is in that dialect's crate.

";

#[test]
fn the_reference_is_current() {
    let current = HEADING.to_owned() + &Registry::global().unwrap().markdown();
    if env::var_os("BLESS").is_some() {
        fs::write(REFERENCE, &current).unwrap();
    }
    let committed = fs::read_to_string(REFERENCE).unwrap();
    let diff = TextDiff::from_lines(&committed, &current);
    assert!(committed == current, "BLESS=1 rewrites {REFERENCE}:\n{}", diff.unified_diff());
}

#[test]
fn two_definitions_of_one_argument_are_an_error_with_both_places() {
    let file = "tests/src/bin/clash-opt.rs";
    let err = format!(
        "{file}:17:8: error: 'twin' is defined twice\n\
         {file}:7:8: note: the other definition is here\n\
         note: give one of them another `argument`\n"
    );
    for flags in [&[][..], &["--twin"], &["--list-passes"], &["-p", "any(cse)"]] {
        let run = finish(Command::new(env!("CARGO_BIN_EXE_clash-opt")).args(flags));
        assert_eq!(run, Run { code: 1, out: String::new(), err: err.clone() });
    }
}

#[test]
fn a_dump_starts_with_mlirs_header_and_adds_the_options_and_the_unit() {
    let flags = ["-p", "builtin.module(func.func(cse,canonicalize))", "--mlir-print-ir-after-all"];
    assert_has(
        &run(FUNCTION, &flags).err,
        &[
            "// -----// IR Dump After CSE (cse) //----- // cse on 'func.func' @f\nfunc.func",
            "// -----// IR Dump After Canonicalizer (canonicalize) //----- // canonicalize{",
        ],
    );
    assert_has(
        &run(FUNCTION, &[&flags[..], &["--mlir-print-ir-module-scope"]].concat()).err,
        &["// -----// IR Dump After CSE (cse) ('func.func' operation: @f) //----- // cse on"],
    );
}

#[test]
fn help_is_short_and_leads_to_each_pass() {
    let help = out("", &["--help"]);
    assert!(!help.contains("--canonicalize") && help.contains("--help=NAME"), "{help}");
    assert_has(&out("", &["-help=canonicalize"]), &["top-down=<bool> [default: true]", "Example:"]);
    assert_has(&out("", &["--list-passes=complain"]), &["test_opt:\n  --test-complain"]);
    assert_has(&out("", &["--list-passes=cse", "--list-format=markdown"]), &["### `cse`"]);
    assert_has(&out("", &["--completions=bash"]), &["--canonicalize"]);
    assert_has(&err("", &["--help=canon"]), &["did you mean 'canonicalize'?"]);
    assert_has(
        &err("", &["--invariant"]),
        &["'loop-invariant-code-motion'", "use that_crate as _;"],
    );
}

fn own(flags: &[&str]) -> Run {
    finish(Command::new(env!("CARGO_BIN_EXE_own-opt")).args(flags))
}

#[test]
fn a_tool_has_its_own_name_passes_and_flags() {
    assert_eq!(own(&["--version"]).out, "own 7.1\n");
    assert_has(&own(&["--help"]).out, &["Talks.\n\nUsage: own ", "--farewell", "-O <LEVEL>"]);
    assert_eq!(own(&["-farewell=bye", "--say", "-O1", "-O1"]).err, "hello\nfast\nbye\n");
    assert_eq!(own(&["--cse"]).code, 1);
    assert!(!out("", &["--help"]).contains("-O "));
}

#[test]
fn a_pass_takes_any_name_but_those_of_the_first_flags() {
    let flags = ["--x=word=a", "-x=word=b", "--o=word=c", "-o", "-", "--threads=1", "--help-pass"];
    assert_eq!(own(&flags).err, "a\nb\nc\nhello\n");
    let both = own(&["--mlir-print-skip-regions", "--builtin.mlir-print-skip-regions"]);
    assert_eq!((&*both.err, both.out.trim()), ("hello\n", "module {...}"));
    assert_has(&own(&["--help=threads"]).out, &["Says its word."]);
}
