//! Writing and replaying reproducers.

use std::fs;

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
