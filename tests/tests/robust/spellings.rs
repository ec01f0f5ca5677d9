//! What editors save reads as the clean file does, or is named.

use crate::optimize;

const CLEAN: &str = r#"// Adds three.
#map = affine_map<(d0) -> (d0 + 1)>
func.func @f(%a: i32) -> i32 attributes {a.map = #map, a.text = "x  y"} {
    %one = arith.constant 1 : i32 // A comment after an op.
    %two = arith.constant 2 : i32
    %b = arith.addi %a, %one : i32 loc(#late)
    %c = arith.addi %b, %two : i32
    return %c : i32
}
#late = loc("a":1:2)
// The end.
"#;

const OPTIMIZED: &str = r#"#map = affine_map<(d0) -> (d0 + 1)>
module {
  func.func @f(%arg0: i32) -> i32 attributes {a.map = #map, a.text = "x  y"} {
    %c3_i32 = arith.constant 3 : i32
    %0 = arith.addi %arg0, %c3_i32 : i32
    return %0 : i32
  }
}
"#;

#[test]
fn line_ends_marks_and_tabs_change_nothing() {
    for text in [
        CLEAN.to_owned(),
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        format!("\u{feff}{CLEAN}"),
        CLEAN.replace("    ", "\t").replace(" = ", "\t=\t"),
        CLEAN.trim_end().to_owned(),
        CLEAN.replace("\n// The end.\n", ""),
    ] {
        assert_eq!(optimize(&text).as_deref(), Ok(OPTIMIZED), "for {text:?}");
    }
}

#[test]
fn a_comment_may_hold_any_byte() {
    let bytes: Vec<u8> = (0..=u8::MAX).filter(|byte| !b"\r\n".contains(byte)).collect();
    let pieces: Vec<_> = CLEAN.split("//").map(str::as_bytes).collect();
    let text = pieces.join(&[b"//", &*bytes].concat()[..]);
    assert_eq!(optimize(text).as_deref(), Ok(OPTIMIZED));
}

#[test]
fn utf16_and_utf32_are_named_with_or_without_a_mark() {
    for text in [format!("\u{feff}{CLEAN}"), CLEAN.to_owned()] {
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let text: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            assert_eq!(optimize(text).unwrap_err(), "this file is UTF-16; save it as UTF-8");
        }
        for order in [u32::to_le_bytes, u32::to_be_bytes] {
            let text: Vec<u8> = text.chars().map(u32::from).flat_map(order).collect();
            assert_eq!(optimize(text).unwrap_err(), "this file is UTF-32; save it as UTF-8");
        }
    }
}

#[test]
fn bytecode_is_named() {
    let error = optimize(b"ML\xEFR\x0DMLIR22.1.0\0").unwrap_err();
    assert_eq!(error, "this is MLIR bytecode, and only text can be read");
}
