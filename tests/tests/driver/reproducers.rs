//! Writing and replaying reproducers.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use crate::tool::*;

#[test]
fn a_crash_replays_with_its_original_place() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("crash.mlir").display().to_string();
    let write = format!("--mlir-pass-pipeline-crash-reproducer={file}");
    for scope in ["--verify-each", "--mlir-pass-pipeline-local-reproducer"] {
        assert_has(&err(FUNCTION, &["--test-complain=how=panic", &write, scope]), &[&file]);
        let replayed = err("", &["--run-reproducer", &file]);
        assert_has(&replayed, &["<stdin>:1:1: error: pass 'test-complain' panicked on"]);
    }
}

#[test]
fn any_option_value_survives() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("run.mlir");
    let write = format!("--mlir-generate-reproducer={}", file.display());
    let first = run(FUNCTION, &["--print-ir=label='größe \"\\ #-}'", &write]);
    assert_has(&first.err, &["IR Dump größe \"\\ #-} //"]);
    assert_eq!(run(&fs::read_to_string(file).unwrap(), &["--run-reproducer"]), first);
}

#[test]
fn mlirs_form_replays_and_flags_add_to_it() {
    let input = FUNCTION.to_owned()
        + r#"{-# external_resources: { mlir_reproducer: {
            pipeline: "builtin.module(func.func(print-ir{  label=first}))",
            disable_threading: true, verify_each: false } } #-}"#;
    let run = run(&input, &["--run-reproducer", "--print-ir=label=second"]);
    assert_eq!(run.out, PRINTED);
    assert_has(&run.err, &[&format!("first //----- //\n{FUNCTION}// -----// IR Dump second")]);
    assert_has(&err(FUNCTION, &["--run-reproducer"]), &["no reproducer"]);
}

/// MLIR 22's tool, from Debian's package or under `LLVM_PREFIX`.
fn mlir_opt() -> Option<PathBuf> {
    let prefix = env::var_os("LLVM_PREFIX").unwrap_or("/usr/lib/llvm-22".into());
    Some(PathBuf::from(prefix).join("bin/mlir-opt")).filter(|tool| tool.exists())
}

#[test]
fn we_and_mlir_opt_replay_each_others_reproducers() {
    let Some(mlir_opt) = mlir_opt() else { return eprintln!("skipped: there is no mlir-opt 22") };
    let mlir = |flags: &[&str]| finish(Command::new(&mlir_opt).args(flags));
    let folder = tempfile::tempdir().unwrap();
    let [input, file] = ["in", "out"].map(|name| folder.path().join(name).display().to_string());
    let text = "func.func @f(%x: i32) -> (i32, i32) {
                  %a = arith.muli %x, %x : i32
                  %b = arith.muli %x, %x : i32
                  return %a, %b : i32, i32
                }
                func.func private @unused()";
    fs::write(&input, text).unwrap();
    // Each pass prints its options, all of which the other tool must know.
    let pipeline = "--pass-pipeline=builtin.module(inline,sccp,symbol-privatize{exclude=f,g},\
        func.func(canonicalize{top-down=false},cse,mem2reg,loop-invariant-code-motion),\
        composite-fixed-point-pass{pipeline=cse,canonicalize},reconcile-unrealized-casts,\
        strip-debuginfo,symbol-dce,print-ir,print-op-stats,view-op-graph)";
    let write = [&*input, pipeline, &format!("--mlir-generate-reproducer={file}")];
    let replay = [&*file, "--run-reproducer"];

    let ours = |flags: &[&str]| run("", flags);
    type Tool<'a> = &'a dyn Fn(&[&str]) -> Run;
    let pairs: [(Tool, Tool); 2] = [(&ours, &mlir), (&mlir, &ours)];
    for (writer, reader) in pairs {
        for run in [writer(&write), reader(&replay)] {
            assert_eq!(run.code, 0, "{}", run.err);
            assert_has(&run.out, &["return %0, %0 : i32, i32\n  }\n}"]);
        }
        fs::remove_file(&file).unwrap();
    }
}

#[test]
fn passes_added_to_a_replay_keep_their_anchor() {
    let input =
        "{-# external_resources: { mlir_reproducer: { pipeline: \"builtin.module()\" } } #-}";
    let refused = err(input, &["--run-reproducer", "-p", "func.func(cse)"]);
    assert_has(&refused, &["the pipeline runs on 'func.func', but got 'builtin.module'"]);
    let twice =
        run(input, &["--run-reproducer", "-p", "builtin.module(print-ir{label=a label=b})"]);
    assert_has(&twice.err, &["warning:", "IR Dump b"]);
}

#[test]
fn each_failing_part_of_a_split_input_keeps_its_reproducer() {
    let folder = tempfile::tempdir().unwrap();
    let write = format!("--mlir-pass-pipeline-crash-reproducer={}/c.mlir", folder.path().display());
    let input = "func.func private @one()\n// -----\n// -----\nfunc.func private @two()";
    let said = err(input, &["--split-input-file", "--test-complain=how=error", &write]);
    assert_has(&said, &["c.2.mlir", "--run-reproducer replays it"]);
    for (file, name) in [("c.mlir", "@one"), ("c.2.mlir", "@two")] {
        assert_has(&fs::read_to_string(folder.path().join(file)).unwrap(), &[name]);
    }
}

#[test]
fn a_replay_can_be_cut() {
    let input = r#"{-# external_resources: { mlir_reproducer: {
        pipeline: "builtin.module(cse,inline,sccp)" } } #-}"#;
    let cuts = ["--start-after=cse", "--disable-pass=canonicalize", "--stop-after=inline"];
    let run = run(input, &[&["--run-reproducer", "--dump-pass-pipeline"][..], &cuts].concat());
    assert_has(&run.err, &["with 1 passes", "inline{default-pipeline={} "]);
}
