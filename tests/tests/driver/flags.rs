//! Each flag of the driver's own.

use crate::tool::*;

#[test]
fn the_input_is_printed_in_a_module() {
    assert_eq!(out(FUNCTION, &[]), PRINTED);
    assert_eq!(out(FUNCTION, &["-", "-o", "-", "--verify-roundtrip"]), PRINTED);
}

#[test]
fn llvms_spellings_work() {
    let generic = out(FUNCTION, &["--mlir-print-op-generic"]);
    assert!(generic.starts_with("\"builtin.module\"()"), "{generic}");
    for flags in [
        &["-mlir-print-op-generic", "-verify-each=0", "-p", "any()"][..],
        &["--mlir-print-op-generic=true", "--mlir-print-op-generic", "--o=-"],
    ] {
        assert_eq!(out(FUNCTION, flags), generic);
    }
    assert_eq!(out(FUNCTION, &["-mlir-print-op-generic", "-mlir-print-op-generic=false"]), PRINTED);
    assert_has(&err(FUNCTION, &["-split-inptu-file"]), &["'--split-input-file'"]);
}

#[test]
fn unknown_dialects_need_their_flag() {
    let input = "\"a.b\"() : () -> ()";
    assert_has(&err(input, &[]), &["<stdin>:1:", "--allow-unregistered-dialect"]);
    assert_has(&out(input, &["--allow-unregistered-dialect"]), &[input]);
}

#[test]
fn without_an_implicit_module_the_one_op_is_the_root() {
    let run = run(FUNCTION, &["--no-implicit-module", "--print-ir", "--dump-pass-pipeline"]);
    assert_eq!((run.code, run.out), (0, format!("{FUNCTION}\n")));
    assert_has(&run.err, &["Pass Manager with 1 passes:\nfunc.func(\n  print-ir"]);
    assert_has(
        &err(FUNCTION, &["-p", "func.func(print-ir)"]),
        &["builtin.module(func.func(print-ir"],
    );
}

#[test]
fn printing_flags_reach_the_result_and_the_dumps() {
    let input =
        "module attributes {a.m = affine_map<(d) -> (d)>, a.d = dense<[1, 2]> : tensor<2xi8>} {}";
    assert_has(&out(input, &[]), &["a.m = #map", "dense<[1, 2]>"]);
    for (flag, sign) in [
        ("--mlir-print-local-scope", "a.m = affine_map<"),
        ("--mlir-print-debuginfo", "loc(\"<stdin>\":1:1)"),
        ("--mlir-elide-elementsattrs-if-larger=1", "dense_resource<__elided__>"),
    ] {
        let run = run(input, &[flag, "--print-ir", "--mlir-print-ir-after-all"]);
        assert_has(&run.out, &[sign]);
        assert_eq!(run.err.matches(sign).count(), 2, "{}", run.err);
    }
}

#[test]
fn chunks_are_independent_and_keep_their_line_numbers() {
    let run = run(&format!("{FUNCTION}// -----\n?\n// -----\n{FUNCTION}"), &["--split-input-file"]);
    assert_eq!((run.code, run.out), (1, format!("{PRINTED}// -----\n// -----\n{PRINTED}")));
    assert!(
        run.err.starts_with("<stdin>:3:1: error: ") && run.err.ends_with("\n?\n^\n"),
        "{}",
        run.err
    );

    let flags = ["--split-input-file=// cut", "--output-split-marker=// next"];
    let input = format!("{FUNCTION}// cut here\r\n{FUNCTION}");
    assert_eq!(out(&input, &flags), format!("{PRINTED}// next\n{PRINTED}"));
}

#[test]
fn timing_covers_the_whole_process_once() {
    let run = run(&format!("{FUNCTION}// -----\n"), &["--split-input-file", "--mlir-timing"]);
    let rows: Vec<_> =
        run.err.lines().filter_map(|line| Some(line.rsplit_once("%)  ")?.1)).collect();
    assert_eq!(rows, ["Parser", "'builtin.module' Pipeline", "Output", "Rest", "Total"]);
}

#[test]
fn questions_about_the_tool_need_no_input() {
    for (flag, answer) in [
        ("--version", "test-opt (ir-passes "),
        ("-help", "--mlir-print-ir-after-all"),
        ("--show-dialects", "builtin,"),
        ("--list-passes", "composite-fixed-point-pass"),
        ("--completions=bash", "--split-input-file"),
    ] {
        assert_has(&out("not MLIR", &[flag]), &[answer]);
    }
}

#[test]
fn the_syntax_of_each_dialect_makes_the_round_trip() {
    let golden = |name: &str| {
        let file = format!("{}/golden/{name}.mlir", env!("CARGO_MANIFEST_DIR"));
        std::fs::read_to_string(file).unwrap()
    };
    let most = ["arith", "cf", "func", "memref", "scf"].map(|it| golden(&format!("{it}/syntax")));
    let ub = "func.func @f() { %0 = ub.poison {my.note} : i32  ub.unreachable {my.note} }";
    for text in most.into_iter().chain([golden("text/structure"), ub.to_owned()]) {
        let flags = ["--split-input-file", "--allow-unregistered-dialect", "--verify-roundtrip"];
        assert_has(&out(&text, &flags), &["module"]);
    }
}

#[test]
fn an_anchor_inside_an_option_is_checked() {
    for pass in ["--inline=op-pipelines=", "--composite-fixed-point-pass=pipeline="] {
        let misspelt = run(FUNCTION, &[&format!("{pass}func.fnuc(cse)")]);
        assert_eq!(
            (misspelt.code, misspelt.err.matches("did you mean 'func.func'?").count()),
            (0, 1)
        );
        assert_has(&err(FUNCTION, &[&format!("{pass}arith.addi(cse)")]), &["not isolated"]);
    }
    let refused = err("func.func @f() { return }", &["--inline=default-pipeline=symbol-dce"]);
    assert_has(&refused, &["pass 'symbol-dce' cannot run on 'func.func' @f"]);
}

#[test]
fn dumps_keep_up_with_large_inputs() {
    let functions: String = (0..10_000).map(|n| format!("func.func private @f{n}()\n")).collect();
    let dump = ["--mlir-print-ir-after-failure", "--mlir-print-ir-module-scope"];
    let printed = out(&functions, &[dump[0], dump[1], "-p", "builtin.module(func.func(cse))"]);
    assert_eq!(printed.matches("func.func").count(), 10_000);

    // Erasing the first op renumbers all others.
    let ops: String =
        (0..20_000).map(|n| format!("%v{} = arith.muli %v{n}, %v0 : i8\n", n + 1)).collect();
    let text = format!(
        "func.func @f(%v0: i8) -> i8 {{ %x = arith.addi %v0, %v0 : i8 {ops} return %v20000 : i8 }}"
    );
    assert_has(&run(&text, &["--cse", "--print-ir-diff"]).err, &["\n-    %0 = arith.addi"]);
}

#[test]
fn a_long_label_comes_in_lines_and_pieces_that_graphviz_takes() {
    let input = format!("module attributes {{a.text = \"{}\"}} {{}}", "z".repeat(40_000));
    let graph = run(&input, &["--view-op-graph=max-label-len=100000"]).err;
    assert_eq!(graph.matches('z').count(), 40_000);
    assert!(graph.split("\" + \"").all(|piece| piece.len() < 16_000));
    assert!(graph.split("\\l").all(|line| line.len() < 1000));
}

#[test]
fn patterns_are_traced_and_verified() {
    let input = "func.func @f(%x: i8) -> i8 { %y = arith.andi %x, %x : i8  return %y : i8 }";
    let traced = run(input, &["--canonicalize", "--trace-patterns"]);
    assert_has(&traced.err, &["'canonicalize' on 'func.func' @f:", ":1:35: fold of 'arith.andi'"]);
    assert_eq!(traced.out, out(input, &["--canonicalize", "--verify-patterns"]));
}
