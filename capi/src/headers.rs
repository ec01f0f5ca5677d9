//! Tests that generate the headers from the source, and compare them with MLIR's.
//!
//! `BLESS=1` rewrites `include/`. `CAPI_MLIR=prefix` names an installation of MLIR 22.

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Command, Stdio};
use std::{env, fs};

use crate::abi::declaration::{Definition, Definitions, Function, Functions, comment};

const INCLUDE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/include");
const WARNING: &str = "// Generated from the Rust source; do not edit.\n";
const WIDTH: usize = 100;

/// The header that a module of `api` stands for: `api::affine_map` is `AffineMap.h`, and
/// `api::dialect::MemRef` is `Dialect/MemRef.h`.
fn header_of(module: &str) -> String {
    let path: Vec<&str> = module.split("::").skip(2).collect();
    match path[..] {
        ["ir", ..] => "IR.h".to_owned(),
        ["dialect", name] => format!("Dialect/{name}.h"),
        _ => path[0]
            .split('_')
            .map(|it| it[..1].to_uppercase() + &it[1..])
            .chain([".h".into()])
            .collect(),
    }
}

fn functions_by_header() -> BTreeMap<String, Vec<Function>> {
    let mut groups: Vec<_> = inventory::iter::<Functions>().collect();
    groups.sort_by_cached_key(|group| (group.module, group.line, (group.list)()[0].name));
    let mut headers = BTreeMap::<_, Vec<_>>::new();
    for group in groups {
        headers.entry(header_of(group.module)).or_default().extend((group.list)());
    }
    headers
}

fn definitions() -> Vec<Definition> {
    let mut groups: Vec<_> = inventory::iter::<Definitions>().collect();
    groups.sort_by_cached_key(|group| (group.module, group.line, (group.list)().remove(0).text));
    groups.iter().flat_map(|group| (group.list)()).collect()
}

fn prototype(function: &Function) -> String {
    let Function { name, parameters, result, .. } = function;
    let list = if parameters.is_empty() { "void".to_owned() } else { parameters.join(", ") };
    let line = result(&format!("{name}({list});"));
    if line.len() <= WIDTH {
        return line + "\n";
    }
    result(&format!("{name}(\n    {});", parameters.join(",\n    "))) + "\n"
}

/// Each header includes all the others, through `ir_capi.h`, which has the types.
fn header(name: &str, functions: &[Function]) -> String {
    let guard = format!("IR_CAPI_{}", name.replace(['/', '.'], "_").to_uppercase());
    let up = "../".repeat(name.split('/').count());
    let entry =
        |function: &Function| format!("{}{}\n", comment("", function.docs), prototype(function));
    let entries: String = functions.iter().map(entry).collect();
    format!(
        "{WARNING}\n#include \"{up}ir_capi.h\"\n\n#ifndef {guard}\n#define {guard}\n\n\
         #ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{entries}\
         #ifdef __cplusplus\n}}\n#endif\n\n#endif\n"
    )
}

fn main_header<'a>(headers: impl Iterator<Item = &'a String>) -> String {
    let types: String = definitions().iter().map(|it| format!("{}\n", it.text)).collect();
    let includes: String = headers.map(|name| format!("#include \"mlir-c/{name}\"\n")).collect();
    format!(
        "// The types of MLIR's C API as libir_capi implements it, and all of its headers.\n\
         {WARNING}\n\
         #ifndef IR_CAPI_H\n#define IR_CAPI_H\n\n\
         #include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n\n\
         {types}#include \"ir_capi_inline.h\"\n\n{includes}\n#endif\n"
    )
}

fn assert_compiles(compiler: &str, language: &str, include: &str, source: &str) {
    let mut command = Command::new(compiler);
    command.args(["-fsyntax-only", "-Wall", "-Werror", "-I", include, "-x", language, "-"]);
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success(), "{compiler} disagrees with the headers in {include}");
}

/// Each header must declare its functions as the library has them, and lay out the types alike.
fn assert_agree(include: &str) {
    let mut includes = String::new();
    let mut prototypes = String::new();
    for (name, functions) in functions_by_header() {
        let line = format!("#include \"mlir-c/{name}\"\n");
        let mention = |it: &Function| format!("extern __typeof__({0}) {0};\n", it.name);
        let mentions: String = functions.iter().map(mention).collect();
        assert_compiles("cc", "c", include, &format!("{line}{mentions}"));
        includes += &line;
        prototypes.extend(functions.iter().map(prototype));
    }
    let facts = definitions().into_iter().flat_map(|definition| definition.facts);
    let asserts: String = facts.map(|fact| format!("_Static_assert({fact}, \"\");\n")).collect();
    assert_compiles("cc", "c", include, &(includes + &prototypes + &asserts));
}

#[test]
fn headers_are_current_and_agree_with_the_library() {
    let headers = functions_by_header();
    let files = headers.iter().map(|(name, it)| (format!("mlir-c/{name}"), header(name, it)));
    for (name, text) in files.chain([("ir_capi.h".to_owned(), main_header(headers.keys()))]) {
        let path = format!("{INCLUDE}/{name}");
        if env::var_os("BLESS").is_some() {
            fs::write(&path, &text).unwrap();
        }
        assert!(fs::read_to_string(&path).is_ok_and(|it| it == text), "{name} needs BLESS=1");
    }
    assert_agree(INCLUDE);
    assert_compiles("c++", "c++", INCLUDE, "#include \"mlir-c/Pass.h\"\n");
}

#[test]
fn the_library_agrees_with_the_headers_of_mlir() {
    if let Ok(prefix) = env::var("CAPI_MLIR") {
        assert_agree(&format!("{prefix}/include"));
    }
}
