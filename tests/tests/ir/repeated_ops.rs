//! An op whose text or signature repeats an earlier one's is read and written from memory.

use std::sync::atomic::{AtomicUsize, Ordering};

use ir_core::prelude::*;
use ir_core::text::PrintOptions;

use super::{function, try_parse};

ir_core::dialect!("repeat");

static DECLARED_READS: AtomicUsize = AtomicUsize::new(0);
static OWN_READS: AtomicUsize = AtomicUsize::new(0);

ir_core::op! {
    pub Declared = "repeat.declared" {
        operand value: ANY;
        syntax: "$value attr-dict : type($value)";
        after_parse: |_, _| Ok(_ = DECLARED_READS.fetch_add(1, Ordering::Relaxed));
    }

    pub Own = "repeat.own" {
        parse: |_, _| Ok(_ = OWN_READS.fetch_add(1, Ordering::Relaxed));
        print: |_: Own, _, _| {};
    }

    /// Notes whether its operand is a constant, which its text does not tell.
    pub Curious = "repeat.curious" {
        operand value: ANY;
        syntax: "$value attr-dict : type($value)";
        after_parse: |p, state| {
            state.set("constant", Attribute::bool(p.ir().constant_of(state.operands[0]).is_some()));
            Ok(())
        };
    }
}

fn in_function(body: &str) -> String {
    format!(
        "func.func @f(%a: i32, %b: i32, %w: i64, %m: memref<8xi32>, %i: index, %j: index) {{
           %p:2 = \"a.pair\"() : () -> (i32, i32)
           {body}
           return
         }}"
    )
}

fn outcome(text: &str) -> String {
    let mut options = PrintOptions::default();
    options.generic = true;
    options.debug_info = true;
    try_parse(text).map_or_else(|error| error.to_string(), |module| options.print(&module))
}

/// A line that ends in a comment is always parsed.
#[track_caller]
fn assert_same_as_parsed(text: &str) {
    assert_eq!(outcome(text), outcome(&text.replace('\n', " // parsed\n")));
    assert_eq!(outcome(text), outcome(&text.replace('\n', "\r\n")));
}

#[test]
fn a_repeated_line_is_not_parsed_again() {
    let lines = "repeat.declared %a : i32\nrepeat.declared %p#1 : i32\n";
    let ir = function(&in_function(&lines.repeat(50)));
    assert_eq!(ir.ops_of_type::<Declared>().count(), 100);
    // The last one has another token after it.
    assert_eq!(DECLARED_READS.load(Ordering::Relaxed), 2);
}

#[test]
fn a_parse_function_of_the_users_own_is_always_called() {
    function(&in_function(&"repeat.own\n".repeat(50)));
    assert_eq!(OWN_READS.load(Ordering::Relaxed), 50);
}

#[test]
fn syntax_that_looks_at_the_ir_is_always_followed() {
    let ir = function(&in_function(
        "%c = arith.constant 1 : i32
         repeat.curious %a : i32
         repeat.curious %c : i32
         repeat.curious %b : i32",
    ));
    let notes = ir.ops_of_type::<Curious>().map(|op| ir.attribute(op, "constant").unwrap());
    assert_eq!(notes.map(|it| it.as_bool().unwrap()).collect::<Vec<_>>(), [false, true, false]);
}

#[test]
fn a_line_that_only_looks_like_an_earlier_one_gets_its_own_meaning() {
    let pairs = [
        ["arith.subi %a, %b : i32", "arith.subi %b, %a : i32"],
        ["arith.subi %a, %a : i32", "arith.subi %a, %b : i32"],
        ["arith.subi %a, %b : i32", "arith.subi %p#1, %p#0 : i32"],
        ["arith.subi %a, %b : i32", "arith.subi %p#2, %p : i32"],
        ["arith.subi %a, %b : i32", "arith.subi %a, %w : i32"],
        ["arith.subi %a, %b : i32", "arith.subi %a, %late : i32"],
        ["arith.subi %a, %b : i32", "arith.subi %a, %b : i32\nloc(\"next line\")"],
        ["arith.subi %a, %b : i32 loc(\"one\")", "arith.subi %b, %a : i32 loc(\"two\")"],
        ["affine.load %m[%i + %j] : memref<8xi32>", "affine.load %m[%i + %i] : memref<8xi32>"],
        [r#""a.b"(%a) {s = "%b"} : (i32) -> i32"#, r#""a.b"(%b) {s = "%a"} : (i32) -> i32"#],
        [r#""a.b"(%a) {s = "%a"} : (i32) -> i32"#, r#""a.b"(%b) {s = "%b"} : (i32) -> i32"#],
        [r#""a.b"(%a) <{p = 1}> : (i32) -> i32"#, r#""a.b"(%b) <{p = 1}> : (i32) -> i32"#],
        ["arith.subi %p #0, %a : i32", "arith.subi %p#1 #0, %a : i32"],
        ["arith.subi %p #1, %a : i32", "arith.subi %p\n#0, %a : i32"],
        [
            r#""a.b"(%p #1, %p, %p#1) : (i32, i32, i32) -> i32"#,
            r#""a.b"(%p #1, %p, %a) : (i32, i32, i32) -> i32"#,
        ],
        ["arith.constant 1", "arith.constant 1\n: i8"],
    ];
    for [one, other] in pairs {
        for [first, second] in [[one, other], [other, one]] {
            let last = "%late = arith.constant 0 : i32";
            assert_same_as_parsed(&in_function(&format!("%x = {first}\n%y = {second}\n{last}")));
        }
    }
}

#[test]
fn a_short_name_holds_only_where_its_dialect_is_implied() {
    let call = "call @g() : () -> ()\n\"a.b\"() : () -> ()\n";
    let text = in_function(&format!("{call}scf.execute_region {{\n{call}scf.yield\n}}"));
    assert!(outcome(&text).contains("unknown operation 'call'"));
}

#[test]
fn each_op_is_written_as_it_is_alone() {
    let ir = function(&in_function(
        r#"%0 = arith.subi %a, %a : i32
           %1 = arith.subi %a, %b : i32
           %2 = arith.subi %p#1, %0 : i32
           %3 = arith.subi %b, %b : i32
           %4 = arith.subi %a, %b {s = "%arg0"} : i32
           %5 = arith.subi %b, %a {s = "%arg0"} : i32
           %6 = arith.subi %3, %4 {s = "%arg0"} : i32
           memref.store %a, %m[%i] : memref<8xi32>
           memref.store %6, %m[%j] : memref<8xi32>"#,
    ));
    let whole = ir.to_string();
    let lines: Vec<&str> = whole.lines().skip(2).take(9).map(str::trim).collect();
    let ops = ir.children(ir.root()).skip(1).take(9);
    let alone: Vec<String> = ops.map(|op| PrintOptions::default().print_op(&ir, op)).collect();
    assert_eq!(lines, alone);
}
