//! Each pass by itself, and the tool as a whole.

use std::fs;
use std::process::Command;

use ir_core::pass::{PassManager, Pipeline, Staged};
use ir_core::testing::{check_with, run_on};
use naga::front::wgsl::{ParseError, parse_str};
use shader_example::{Module, SpirV, Wgsl, from_source_to_binary};

const SAMPLE: &str = include_str!("../sample.wgsl");
const SPIRV_MAGIC: [u8; 4] = 0x0723_0203_u32.to_le_bytes();

fn shader(body: &str) -> String {
    format!(
        "const TWO = 2; var<private> out: i32; fn next() -> i32 {{ out += 1; return out; }}
         @compute @workgroup_size(1) fn main() {{ {body} }}"
    )
}

fn module(body: &str) -> Module {
    Module(parse_str(&shader(body)).unwrap())
}

/// The binary, if the tool wrote one, and its log.
fn tool(source: &str, flags: &[&str]) -> (Option<Vec<u8>>, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("in.wgsl"), source).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_shader-example"));
    let output = command.current_dir(&folder).arg("in.wgsl").args(flags).output().unwrap();
    let binary = fs::read(folder.path().join("out.spv")).ok();
    assert_eq!(output.status.code(), Some(i32::from(binary.is_none())), "{output:?}");
    (binary, String::from_utf8(output.stderr).unwrap())
}

fn binary(body: &str, passes: &str) -> Vec<u32> {
    let chosen = Pipeline::parse(&format!("module({passes})")).unwrap();
    let mut root = Staged::new(Wgsl(shader(body)));
    PassManager::new(from_source_to_binary(chosen).unwrap()).run(&mut root).unwrap();
    root.into_inner::<SpirV>().unwrap().0
}

#[track_caller]
fn check_optimized(body: &str, expected: &str) {
    assert_eq!(binary(body, "O2"), binary(expected, "drop-unused"));
}

#[test]
fn constants_fold_through_the_modules_tables() {
    check_optimized("let a = TWO; out = a * 3 - 7;", "out = -1;");
    check_optimized("let a = 2147483647; out = a + TWO;", "out = -2147483647;");
    check_optimized("let a = -7; out = a / 2 * 10 + a % 2;", "out = -31;");
}

#[test]
fn folding_makes_no_literal_that_is_an_error() {
    for body in [
        "let a = 2; out = out / (a - 2);",
        "let a = 2; out = (vec2(out) % vec2(1, a - 2)).x;",
        "let a = 20u; out = out << (a + a);",
        "let a = 2; var list = array(1, 2); out = list[a + a];",
    ] {
        assert_eq!(binary(body, "O2"), binary(body, "drop-unused"), "{body}");
    }
}

#[test]
fn dead_branches_go_with_their_calls() {
    check_optimized("let a = TWO; if a > 2 { out = 1 / next(); } else { out = 5; }", "out = 5;");
    check_optimized("out = 5; if TWO == 2 { return; } out = next();", "out = 5;");
}

#[test]
fn pruning_keeps_what_variables_and_loops_need() {
    for body in [
        "if false { var v = vec2(1, 2); out = v.x; }",
        "loop { if true { break; } let a = next(); continuing { out = a; } }",
        "loop { { if true { break; } } let a = next(); continuing { break if a > 0; } }",
    ] {
        assert!(binary(body, "O2").len() <= binary(body, "O0").len(), "{body}");
    }
}

#[test]
fn passes_are_tested_on_the_module_alone() {
    check_with(module, "let a = 1; out = a;", "forget-names", "out = 1;");
    let outcome = run_on(module("let a = 1; out = a + a + next();"), "fold-constants");
    assert_eq!(outcome.statistic("folded"), 1);
}

#[test]
fn every_level_emits_a_shader() {
    let plain = tool(SAMPLE, &[]).0.unwrap();
    let optimized = tool(SAMPLE, &["-O2"]).0.unwrap();
    assert!(optimized.starts_with(&SPIRV_MAGIC) && optimized.len() < plain.len());
    assert_eq!(tool(SAMPLE, &["-O0"]).0.unwrap(), plain);
    assert_eq!(tool(SAMPLE, &["-O2", "--pass-bisect-limit=0"]).0.unwrap(), plain);
}

#[test]
fn a_library_keeps_its_functions_however_long_their_sums() {
    let source = format!("fn f(a: i32) -> i32 {{ return a{}; }}", " + a".repeat(5000));
    assert!(tool(&source, &["-O2"]).0.unwrap().len() > 5000);
}

#[test]
fn a_pipeline_for_another_unit_is_not_put_between_the_stages() {
    let error = from_source_to_binary(Pipeline::new("spirv")).unwrap_err();
    assert!(error.message().contains("runs on 'spirv', but the stage here is 'module'"), "{error}");
}

#[test]
fn threads_change_neither_the_binary_nor_the_dumps() {
    let run = |threads| tool(SAMPLE, &["-O2", "--mlir-print-ir-after-all", threads]);
    let (binary, log) = run("--threads=4");
    assert!(log.contains("'function' main") && log.contains("const QUALITY"), "{log}");
    assert_eq!((binary, log), run("--mlir-disable-threading"));
}

#[test]
fn stages_that_do_not_fit_are_refused() {
    let (binary, log) = tool(SAMPLE, &["-p", "wgsl(parse-wgsl,emit-spirv,drop-unused)"]);
    assert!(binary.is_none() && log.contains("the stage here is 'spirv'"), "{log}");
}

#[test]
fn errors_point_into_the_source() {
    for (source, expected) in [
        ("\u{feff}fn f() {\r\n  let a = b;\r\n}", "in.wgsl:2:11: error[parse]: no definition"),
        ("fn f(a: f32) -> bool {\n  return !a;\n}", "in.wgsl:2:10: error["),
        ("\n@group(0) @binding(0) var<uniform> a: bool;", "in.wgsl:2:23: error[validate]"),
    ] {
        let (binary, log) = tool(source, &["-O2"]);
        assert!(binary.is_none() && log.contains(expected), "{log}");
    }
}

#[test]
fn the_host_gets_nagas_error_back() {
    let outcome = run_on(Staged::new(Wgsl("fn".into())), "parse-wgsl");
    assert!(outcome.error().unwrap().downcast_ref::<ParseError>().is_some());
}
