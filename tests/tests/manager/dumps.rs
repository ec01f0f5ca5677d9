//! Each way to print the IR around passes.

use std::fs;

use ir_core::pass::{PassManager, Switches};

use crate::toy::*;

/// The log of `func(double,idle,picky)` on two functions, with the headers shortened.
fn dumps(flags: &[&str]) -> String {
    let pipeline = on!("module": on!("func": double(), idle("idle"), fail_on_b()));
    let log = run(pipeline, &mut module("top", [func("a", 0), func("b", 2)]), flags);
    let shorten = |line: &str| match line.strip_prefix("// -----// IR Dump ") {
        Some(header) => {
            let (title, label) = (header.split_inclusive(')').next(), header.rsplit(' ').next());
            format!("{} {}: ", title.unwrap(), label.unwrap())
        }
        None => format!("{line}\n"),
    };
    let log = log.lines().map(shorten).collect::<String>().replace("error: not b\n", "");
    log.split("=> ").next().unwrap().replace("\n\n", "; ")
}

#[test]
fn flags_choose_the_dumps() {
    let (double_a, double_b) =
        ("After double (double) @a: a = 0; ", "After double (double) @b: b = 4; ");
    let failed = "After picky Failed (picky) @b: b = 4; ";
    assert_eq!(dumps(&["--mlir-print-ir-after=double"]), [double_a, double_b].concat());
    assert_eq!(
        dumps(&["--mlir-print-ir-before=double"]),
        "Before double (double) @a: a = 0; Before double (double) @b: b = 2; "
    );
    assert_eq!(dumps(&["--mlir-print-ir-after-change"]), [double_b, failed].concat());
    assert_eq!(dumps(&["--mlir-print-ir-after-all", "--mlir-print-ir-after-failure"]), failed);
    assert_eq!(dumps(&["--mlir-print-ir-after-all"]).matches("After ").count(), 6);
    assert_eq!(dumps(&["--mlir-print-ir-before-all"]).matches("Before ").count(), 6);
    assert_eq!(dumps(&["--mlir-print-ir-before=idle,picky"]).matches("Before ").count(), 4);
}

#[test]
fn module_scope_works_with_threads_on() {
    assert_eq!(
        dumps(&["--mlir-print-ir-after=double", "--mlir-print-ir-module-scope", "--threads=4"]),
        "After double (double) @a: top = 0\na = 0\nb = 2; After double (double) @b: top = 0\na = 0\nb = 4; "
    );
}

#[test]
fn a_diff_shows_the_changed_lines() {
    assert_eq!(
        dumps(&["--print-ir-diff", "--mlir-print-ir-after=double"]),
        "After double (double) @b: @@ -1,1 +1,1 @@\n-b = 2\n+b = 4; "
    );
    let mut switches = Switches::default();
    (switches.print_diff, switches.color) = (true, true);
    let mut manager = PassManager::new(on!("func": double()));
    switches.apply(&mut manager).unwrap();
    assert!(log_of(&mut manager, &mut func("a", 1)).contains("\x1b[32m+a = 2\x1b[0m"));
}

#[test]
fn a_tree_of_files_stays_in_its_folder_and_loses_no_dump() {
    let folder = tempfile::tempdir().unwrap();
    let flag = format!("--mlir-print-ir-tree-dir={}", folder.path().display());
    let mut root = module("top", [func("../x", 1), func("..?x", 2)]);
    let pipeline = on!("module": idle("first"), on!("func": double()));
    assert_eq!(run(pipeline, &mut root, &["--mlir-print-ir-after-all", &flag]), "");
    for (file, end) in [
        ("0_first.mlir", "..?x = 2\n\n"),
        ("func____x/0_0_double.mlir", "../x = 2\n\n"),
        ("func____x/0_1_double.mlir", "..?x = 4\n\n"),
    ] {
        let text = fs::read_to_string(folder.path().join("module_top").join(file)).unwrap();
        assert!(text.ends_with(end), "{text}");
    }
}

#[test]
fn flags_that_would_do_nothing_are_reported() {
    assert_eq!(
        dumps(&["--mlir-print-ir-after=doubel"]),
        "warning: nothing to dump: no pass 'doubel' ran\nnote: did you mean 'double'?\n"
    );
    for flag in ["--mlir-print-ir-module-scope", "--mlir-pass-pipeline-local-reproducer"] {
        assert!(manager(on!("module": double()), &[flag]).is_err());
    }
}

#[test]
fn a_dump_of_a_nested_unit_uses_up_the_first_number_of_the_units_around_it() {
    let folder = tempfile::tempdir().unwrap();
    let flag = format!("--mlir-print-ir-tree-dir={}", folder.path().display());
    let pipeline = on!("module": on!("func": double()), idle("mid"), on!("func": double()));
    run(pipeline, &mut module("m", [func("a", 1)]), &["--mlir-print-ir-after-all", &flag]);
    for file in ["func_a/0_0_double.mlir", "1_mid.mlir", "func_a/1_1_double.mlir"] {
        assert!(folder.path().join("module_m").join(file).exists(), "{file}");
    }
}
