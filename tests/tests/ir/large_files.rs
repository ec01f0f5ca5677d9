//! A large file is read in excerpts and written in batches, with the same result as in one go.

use ir_core::pass::Threads;
use ir_core::text::PrintOptions;

use super::weights::{parse_file, with_locations};
use super::{parse, try_parse};

/// About 600 KB of functions, whose last op ends with `suffix`.
fn functions(prefix: &str, suffix: &str) -> String {
    let function = |number| {
        let comment = "// padding ".repeat(300);
        format!(
            "func.func @{prefix}{number}(%a: i32) {{\n  {comment}\n  \
             %b = arith.addi %a, %a : i32\n  \"a.use\"(%b) {suffix}\n  return\n}}\n"
        )
    };
    (0..180).map(function).collect()
}

const PLAIN: &str = ": (i32) -> ()";

#[test]
fn no_layout_and_no_fault_gives_another_result() {
    let first = functions("f", PLAIN);
    let second = functions("g", PLAIN);
    let both = format!("{first}{second}");
    let indented = |text: &str| format!("module {{\n  {}\n}}\n", text.replace('\n', "\n  "));
    let aliased = functions("g", "{x = #alias} : (i32) -> ()");
    let located = functions("g", ": (i32) -> () loc(#place)");
    let distinct = |value| format!("{{x = distinct[0]<{value}>}} : (i32) -> ()");
    let texts = [
        both.clone(),
        format!("\u{feff}{}", both.replace('\n', "\r\n")),
        both.replace('\n', "\r"),
        indented(&both),
        indented(&first) + &indented(&second),
        format!("#alias = 1\n{}", indented(&format!("{first}{aliased}"))),
        format!("{first}#alias = 1\n{aliased}"),
        format!("{first}{aliased}#alias = 1\n"),
        format!("{}#place = loc(\"far\")\n", indented(&format!("{first}{located}"))),
        format!("{first}{located}"),
        functions("f", &distinct(1)) + &functions("g", &distinct(1)),
        functions("f", &distinct(1)) + &functions("g", &distinct(2)),
        format!("%b = arith.constant 1 : i8\n{both}"),
        format!("{first}%top = arith.constant 1 : i8\n{second}"),
        format!("{first}{first}"),
        format!("{first}func.func @open() {{\n{second}"),
        format!("{first}func.func @bad() {{ return %nothing : i32 }}\n{second}"),
        format!("{first}func.func @invalid() -> i32 {{ return }}\n{second}"),
        format!("{both}func.func @invalid() -> i32 {{ return }}\n"),
    ];
    for (index, text) in texts.iter().enumerate() {
        assert!(
            with_locations(parse_file(text)) == with_locations(try_parse(text)),
            "text {index}"
        );
    }
}

#[test]
fn a_writer_gets_the_text_of_many_batches_in_order() {
    let body = "\"a.op\"() : () -> ()\n".repeat(100);
    let function = |number| {
        format!("func.func @f{number}() {{ {body} return }}\n\"a.between\"() : () -> ()\n")
    };
    let module = parse(&(0..500).map(function).collect::<String>());
    let mut bytes = Vec::new();
    let threads = Threads::new(2.try_into().unwrap()).unwrap();
    threads.install(|| PrintOptions::default().write(&module, &mut bytes)).unwrap();
    assert!(bytes == Threads::none().unwrap().install(|| module.to_string()).into_bytes());
}
