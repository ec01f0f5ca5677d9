//! Response files, and flags that are not here.

use std::fs;

use crate::tool::*;

fn with_files(files: &[(&str, &str)], flags: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    finish(command(FUNCTION, flags).current_dir(&folder))
}

#[test]
fn a_response_file_stands_for_its_words() {
    let pipeline = "builtin.module( cse, print-ir )";
    let expected = run(FUNCTION, &["-p", pipeline, "--mlir-print-op-generic"]);
    let outer = format!("\u{feff}-p '{pipeline}'\r\n@inner\r\n");
    let files = [("outer", &*outer), ("inner", "# a comment\n-mlir-print-op-generic")];
    assert_eq!(with_files(&files, &["@outer"]), expected);
}

#[test]
fn a_pipeline_and_a_file_name_are_no_response_files() {
    for flag in ["-p", "--pass-pipeline"] {
        let run = with_files(&[("words", "any() --version")], &[flag, "@words"]);
        assert_eq!((run.code, &*run.out), (1, ""));
    }
    assert_eq!(with_files(&[("@input", FUNCTION)], &["@input"]).out, PRINTED);
}

#[test]
fn a_bad_response_file_is_named() {
    for (text, cause) in [("@words @words", "nest deeper"), ("-p 'any()", "quote is not closed")] {
        assert_has(&with_files(&[("words", text)], &["@words"]).err, &["file 'words'", cause]);
    }
}

#[test]
fn a_flag_that_only_mlir_opt_has_gets_advice() {
    for (flag, advice) in [
        ("--emit-bytecode", "into mlir-opt --emit-bytecode"),
        ("-load-pass-plugin=a.so", "driver::main()"),
        ("--mlir-debug-counter=a-skip=1", "--pass-bisect-limit"),
        ("--x86-sse2avx", "--list-passes"),
    ] {
        assert_has(&err("", &[flag]), &["not supported", advice]);
    }
}
