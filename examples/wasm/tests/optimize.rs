//! The optimizer shrinks a module and keeps what it computes.

use std::fs;
use std::process::Command;

use wasmi::{Engine, Linker, Module, Store};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/sample.wat");
const PIPELINE: &str =
    "--pass-pipeline=wasm.module(wasm.func(fold-constants,make-tees),drop-unused)";

/// The optimized sample, and the log.
fn optimize(flags: &[&str]) -> (Vec<u8>, String) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("out.wasm");
    let mut command = Command::new(env!("CARGO_BIN_EXE_wasm-example"));
    let output = command.args([SAMPLE, "-o"]).arg(&file).args(flags).output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success(), "{log}");
    (fs::read(file).unwrap(), log)
}

/// What `main` returns for a few arguments, with `None` for a trap.
fn results(wasm: &[u8]) -> [Option<i32>; 3] {
    let engine = Engine::default();
    let module = Module::new(&engine, wasm).unwrap();
    let mut store = Store::new(&engine, ());
    let instance = Linker::new(&engine).instantiate_and_start(&mut store, &module).unwrap();
    let main = instance.get_typed_func::<i32, i32>(&store, "main").unwrap();
    [0, 1, -7].map(|argument| main.call(&mut store, argument).ok())
}

#[test]
fn the_module_shrinks_and_computes_the_same() {
    let expected = [None, Some(i32::MIN + 9), Some(i32::MAX - 86)];
    assert_eq!(results(&wat::parse_file(SAMPLE).unwrap()), expected);
    let (optimized, _) = optimize(&[PIPELINE]);
    assert_eq!(results(&optimized), expected);
    assert!(optimized.len() < optimize(&[]).0.len());
}

#[test]
fn reports_cover_the_passes() {
    let (_, log) = optimize(&[PIPELINE, "--mlir-pass-statistics", "--mlir-timing"]);
    for line in ["(S) 3 folded", "(S) 1 replaced", "(S) 1 removed", "%)      FoldConstants"] {
        assert!(log.contains(line), "{line} is not in {log}");
    }
}

#[test]
fn dumps_are_the_same_on_any_number_of_threads() {
    let [one, many] =
        ["--threads=1", "--threads=8"].map(|it| optimize(&[PIPELINE, "--print-ir-diff", it]));
    assert!(
        one.1.contains("After MakeTees (make-tees) //----- // make-tees on 'wasm.func' $scale"),
        "{}",
        one.1
    );
    assert_eq!(one, many);
}
