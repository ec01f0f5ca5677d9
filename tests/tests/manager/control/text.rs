//! Comments, files and serde.

use std::fs;

use ir_core::pass::{PassManager, Pipeline};

use super::{assert_has, parse, registry, shown, with_flags};

const FILE: &str = "// The whole (of it, {that's all).
module( // Open.
  one,// At once.
  func // The anchor.
  (two// No comma.
  ),
  group{passes=one},
) // The end.";

fn from_file(bytes: impl AsRef<[u8]>) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.txt");
    fs::write(&path, bytes).unwrap();
    let by_flag = shown(with_flags(&format!("@{}", path.display()), &[]));
    assert_eq!(by_flag, shown(registry().parse_file(&path)).replace("any(...)", "module(...)"));
    by_flag
}

#[test]
fn comments_and_last_commas_stand_between_elements() {
    assert_eq!(parse(FILE), parse("module(one,func(two),group{passes=one})"));
    for bad in ["module(,)", "module(one,,two)", "module(group{passes={one,}})"] {
        assert_has(&shown(registry().parse(bad)), "expected the name of a pass");
    }
}

#[test]
fn options_have_no_comments() {
    let labelled = Pipeline::parse("any(print-ir{label=a//b})");
    assert_eq!(shown(labelled), "any(print-ir{label=a//b})");
    let inner = registry().parse("module(group{passes=one//two})");
    assert_has(&shown(inner), "unknown pass or pipeline 'one//two'");
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(from_file(saved(FILE)), parse(FILE).to_string());
    let two_lines = "module(composite-fixed-point-pass{name='a\nb'})";
    assert_eq!(from_file(saved(two_lines)), parse(two_lines).to_string());
    assert_has(&from_file(saved("module(tow)")), "p.txt:1:8: error: unknown pass");
    assert_has(&from_file(saved("module(\n  one,\n  tow)")), "p.txt:3:3: error: unknown pass");
}

#[test]
fn errors_name_the_file() {
    assert_has(&from_file("module(\n group{passes=one,tow})"), "p.txt:2:19: error");
    assert!(from_file("module(\n one, on-func)").ends_with("nest it: func(on-func)"));
    assert_has(&from_file("// Nothing.\n"), "write module(...)");
    assert_has(&from_file(b"\xff\xfem\0"), "p.txt': it is not UTF-8 text");
    assert_has(&shown(with_flags("@absent.txt", &[])), "cannot read the pipeline in 'absent.txt'");
}

#[test]
fn an_error_from_initializing_names_the_file_too() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, "module(\ncomposite-fixed-point-pass{max-iterations=0})").unwrap();
    let error = PassManager::new(registry().parse_file(&file).unwrap()).initialize().unwrap_err();
    assert_has(&error.to_string(), &format!("{}:2:43: error", file.path().display()));
}

#[test]
fn serde_sees_the_text() {
    let pipeline = Pipeline::parse("module(func(print-ir{label=x}))").unwrap();
    let json = serde_json::to_string(&pipeline).unwrap();
    assert_eq!(json, r#""module(func(print-ir{label=x}))""#);
    assert_eq!(serde_json::from_str::<Pipeline>(&json).unwrap(), pipeline);
    let error = serde_json::from_str::<Pipeline>(r#""module(print-it)""#).unwrap_err();
    assert_has(&error.to_string(), "did you mean 'print-ir'?");
}
