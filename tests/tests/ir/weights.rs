//! Large data is read from a file and written to a stream without its text being held.

use std::io::{self, Write};

use ir_core::pass::Threads;
use ir_core::prelude::*;
use ir_core::text::{ParseOptions, PrintOptions};

use super::{parse, try_parse};

const BYTES: usize = 600_000;

fn digits(bytes: usize) -> String {
    let mut random = fastrand::Rng::with_seed(bytes as u64);
    (0..bytes).map(|_| format!("{:02X}", random.u8(..))).collect()
}

fn dense(bytes: usize) -> String {
    format!(r#"dense<"0x{}"> : tensor<{bytes}xi8>"#, digits(bytes))
}

pub(super) fn parse_file(text: &str) -> Result<IsolatedOp, Diagnostic> {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let mut options = ParseOptions::default();
    options.allow_unregistered = true;
    options.parse_file(&file)
}

pub(super) fn with_locations(result: Result<IsolatedOp, Diagnostic>) -> String {
    let mut options = PrintOptions::default();
    options.debug_info = true;
    result.map_or_else(|error| error.to_string(), |module| options.print(&module))
}

fn written(module: &IsolatedOp) -> String {
    let mut bytes = Vec::new();
    PrintOptions::default().write(module, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn a_file_reads_as_its_text_does_whatever_its_hex_digits_are() {
    let weights = format!(r#""t.op"() {{a = {}}} : () -> ()"#, dense(BYTES));
    let hex = digits(10_000);
    for rest in [
        r#""t.on_the_same_line"() : () -> ()"#,
        r#""t.op"() {a = dense<"0xHEX"> : tensor<80000xi1>} : () -> ()"#,
        r#""t.op"() {a = dense_resource<a> : tensor<10000xi8>} : () -> ()
           {-# dialect_resources: { builtin: { a: "0x01000000HEX" } } #-}"#,
        r#""t.op"() {a = "0xHEX"} : () -> ()"#,
        r#""t.op"() {a = dense<"0xHEX"> : tensor<1x!t.string>} : () -> ()"#,
        r#""t.op"() {a = dense<"0x\30\31HEX"> : tensor<10001xi8>} : () -> ()"#,
        r#""t.op"() {a = #t.blob<"0xHEX">, b = 0xHEX : ui80000} : () -> ()"#,
        "// HEX",
        r#""t.op"() {a = dense<"0xHEXzzHEX"> : tensor<20001xi8>} : () -> ()"#,
        "oops",
    ] {
        let text = format!("\u{feff}{weights} {}\r\n", rest.replace("HEX", &hex));
        assert!(with_locations(parse_file(&text)) == with_locations(try_parse(&text)), "{rest}");
    }
}

#[test]
fn a_stream_gets_the_same_text_as_a_string() {
    let body = "%0 = arith.constant 1 : i8\n".to_owned() + &r#""t.op"() : () -> () "#.repeat(100);
    let function = |index: usize| {
        let value = dense(2000 + index);
        format!("func.func @f{index}() attributes {{t.a = {value}}} {{ {body} return }}\n")
    };
    let module = parse(&(0..100).map(function).collect::<String>());
    let threads = Threads::new(3.try_into().unwrap()).unwrap();
    assert!(threads.install(|| written(&module)) == module.to_string());
}

#[test]
fn writing_does_not_hold_the_text_of_weights() {
    let module = parse(&format!("module attributes {{t.a = {}}} {{}}", dense(4 * BYTES)));
    let write = || PrintOptions::default().write(&module, &mut io::sink()).unwrap();
    let peak = allocation_counter::measure(write).bytes_max;
    assert!(peak < 2 * BYTES as u64, "{peak} bytes");
}

#[test]
fn a_long_list_is_read_in_order_and_its_first_error_is_reported() {
    let rows: Vec<Vec<i64>> = (0..200).map(|row| (200 * row..200 * row + 200).collect()).collect();
    let list: Attribute = format!("dense<{rows:?}> : tensor<200x200xi32>").parse().unwrap();
    let values = list.as_dense_elements().unwrap().values();
    assert!(values.map(|it| it.as_i64().unwrap()).eq(0..40_000));

    let text = format!("dense<{rows:?}> : tensor<200x200xsi15>");
    let error = text.parse::<Attribute>().unwrap_err().to_string();
    assert!(error.contains(&format!(":1:{}:", text.find("16384").unwrap() + 1)), "{error}");
}
