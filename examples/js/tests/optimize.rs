//! Each pass by itself, and the tool as a whole. With `JS_NODE` set, node runs the results.

use std::process::{Command, Output};
use std::{env, fs};

use ir_core::testing::check_with;
use oxc_allocator::Allocator;

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/sample.js");

#[track_caller]
fn check(passes: &str, input: &str, expected: &str) {
    let allocator = Allocator::default();
    let parse = |text| js_example::parse(&allocator, "test.js", text).unwrap();
    check_with(parse, input, passes, expected);
}

#[track_caller]
fn check_unchanged(passes: &str, input: &str) {
    check(passes, input, input);
}

fn tool(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_js-example")).args(args).output().unwrap()
}

#[test]
fn constants_fold_as_javascript_computes_them() {
    let input = "f(2 * 3 + 1, 'a' + 'b', 0 * -1, 0 === -0, 1 << 33, !'', null ?? x, 0 ? a : b)";
    check("fold-constants", input, "f(7, 'ab', -0, true, 2, true, x, b)");
    check_unchanged("fold-constants", "f(0 / 0, 1 / 0, 1 / 3, 1 == '1', undefined ? a : b)");
}

#[test]
fn folding_makes_no_reference_and_names_no_function() {
    let input =
        "(1 && a.b)(); (1 && eval)(x); typeof (1 && y); delete (1 && a.b); f = 1 && class {}";
    check_unchanged("fold-constants", input);
}

#[test]
fn node_still_finds_the_exports() {
    check_unchanged("O2", "0 && (module.exports = { a }); define(exports, { enumerable: true })");
}

#[test]
fn dead_code_leaves_what_it_declares() {
    let passes = "remove-dead-code,flatten-blocks";
    check(passes, "if (0) { var [a, b] = f(); let c } else g()", "var a, b; g()");
    check(passes, "while (false) f(() => { var a })", "");
    check(passes, "throw e; f(); var a = 1; let b = 2", "throw e; var a; let b = 2");
    check_unchanged(passes, "if (0) { function f() {} } if (1) function g() {}");
    check_unchanged(passes, "throw e; function f() {} export { f }; import 'x'");
}

#[test]
fn a_block_that_is_a_scope_stays() {
    check("flatten-blocks", "{ a(); { var b } } { let c }", "a(); var b; { let c }");
}

#[test]
fn ifs_become_expressions() {
    check("convert-ifs", "if (a) b(); if (a) b(); else c()", "a && b(); a ? b() : c()");
    let chain = "if (a) return 1; if (b) return 2; return 3";
    check("convert-ifs", chain, "return a ? 1 : b ? 2 : 3");
    check("convert-ifs{max-chain=1}", chain, "if (a) return 1; return b ? 2 : 3");
    check_unchanged("convert-ifs", "if (a) return; return c");
}

#[test]
fn only_declarations_of_one_kind_join() {
    check("join-declarations", "var a; var b = 1; let c; let d", "var a, b = 1; let c, d");
}

#[test]
fn functions_are_units() {
    let input = "f(true, () => { g(true) }, function () { g(false) })";
    check("function(shorten-booleans)", input, "f(true, () => { g(!0) }, function () { g(!1) })");
}

#[test]
fn the_passes_feed_each_other() {
    check("O2", "var a; if (1 < 2) { var b = true } else { f() } var c", "var a, b = !0, c");
}

#[test]
fn the_sample_gets_smaller_and_prints_the_same() {
    let reprinted = tool(&[SAMPLE, "-O0", "--compact"]).stdout;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.js").display().to_string();
    assert!(tool(&[SAMPLE, "-O2", "--compact", "-o", &path]).status.success());
    assert!(fs::read(&path).unwrap().len() < reprinted.len());
    assert_eq!(tool(&[SAMPLE, "-O2", "--compact", "--pass-bisect-limit=0"]).stdout, reprinted);

    if let Some(node) = env::var_os("JS_NODE") {
        let run = |file| Command::new(&node).arg(file).output().unwrap();
        let expected = run(SAMPLE);
        assert!(expected.status.success(), "{expected:?}");
        assert_eq!(run(&path), expected);
    }
}

#[test]
fn errors_point_into_the_source() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("bad.js").display().to_string();
    for (text, expected) in [
        ("f();\r\nlet x = ;", "bad.js:2:9: error: Unexpected token"),
        ("\u{feff}let x; let x;", "bad.js:1:12: error: Identifier `x` has already been declared"),
    ] {
        fs::write(&path, text).unwrap();
        let output = tool(&[&path, "-O2"]);
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && log.contains(expected), "{log}");
    }
}
