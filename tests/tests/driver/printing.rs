//! The flags that shape printed IR.

use crate::tool::*;

const INPUT: &str = r#"
func.func @f(%x: i32 loc("a b"), %c: i1) -> i32 {
  %y = arith.addi %x, %x : i32 loc(callsite("a b"("m.py":3:9) at "m.py":4:1))
  %r = scf.if %c -> i32 {
    %s, %o = arith.addui_extended %y, %x : i32, i1 loc("1é")
    scf.yield %s : i32
  } else {
    %b = arith.subi %y, %x : i32
    scf.yield %b : i32
  }
  return %r : i32
}
func.func @g(%x: i32) { return }
"#;

#[test]
fn users_are_listed() {
    let expected = "\
module {
  func.func @f(%arg0: i32, %arg1: i1) -> i32 {
    // %arg0 is used by %5, %sum, %overflow, %2
    // %arg1 is used by %3
    %2 = arith.addi %arg0, %arg0 : i32 // users: %5, %sum, %overflow
    %3 = scf.if %arg1 -> (i32) {
      %sum, %overflow = arith.addui_extended %2, %arg0 : i32, i1 // users: (%5), (unused)
      scf.yield %sum : i32 // id: %5
    } else {
      %5 = arith.subi %2, %arg0 : i32 // user: %6
      scf.yield %5 : i32 // id: %6
    } // user: %4
    return %3 : i32 // id: %4
  }
  func.func @g(%arg0: i32) {
    // %arg0 is unused
    return
  }
}

";
    assert_eq!(out(INPUT, &["--mlir-print-value-users"]), expected);
}

#[test]
fn values_are_numbered_or_named_as_asked() {
    let unique = out(INPUT, &["--mlir-print-unique-ssa-ids"]);
    assert_has(&unique, &["@f(%arg1: i32, %arg2: i1)", "@g(%arg0: i32)"]);
    let named = out(INPUT, &["--mlir-use-nameloc-as-prefix"]);
    assert_has(&named, &["@f(%a_b: i32, %arg1: i1)", "%a_b_0 = ", "%_1C3A9, %_1C3A9_1 = "]);
    let clash = r#"func.func @f(%a: i8 loc("arg1"), %b: i8) { return }"#;
    assert_has(&out(clash, &["--mlir-use-nameloc-as-prefix"]), &["(%arg1: i8, %arg1_0: i8)"]);
    for text in [unique, named] {
        assert_eq!(out(&text, &[]), out(INPUT, &[]));
    }
}

#[test]
fn regions_are_skipped_and_locations_are_pretty() {
    assert_eq!(out(INPUT, &["--mlir-print-skip-regions"]), "module {...}\n\n");
    let flags = ["--mlir-print-debuginfo", "--mlir-pretty-debuginfo", "--mlir-print-local-scope"];
    assert_has(&out(INPUT, &flags), &[r#": i32 "a b"(m.py:3:9) at m.py:4:1"#]);
}

#[test]
fn the_limit_for_hex_can_be_moved() {
    let print = |elements: &str, count: usize, limit: i64| {
        let input = format!("%0 = arith.constant dense<{elements}> : tensor<{count}xi8>");
        out(&input, &["--mlir-print-elementsattrs-with-hex-if-larger", &limit.to_string()])
    };
    assert_has(&print("[1, 2]", 2, 1), &[r#"dense<"0x0102">"#]);
    assert_has(&print("[1, 2]", 2, 2), &["dense<[1, 2]>"]);
    assert_has(&print("1", 2, 0), &["dense<1>"]);
    assert_has(&print(&format!("[{}2]", "1, ".repeat(199)), 200, -1), &["1, 2]>"]);
}

#[test]
fn long_resources_are_left_out() {
    let input = r#"%0 = arith.constant dense_resource<blob> : tensor<1xi8>
        {-# dialect_resources: { builtin: { blob: "0x0100000007" } },
            external_resources: { tool: { text: "a\n" } } #-}"#;
    for (limit, kept) in
        [(14, [true, true]), (13, [false, true]), (6, [false, true]), (5, [false; 2])]
    {
        let text = out(input, &[&format!("--mlir-elide-resource-strings-if-larger={limit}")]);
        assert_eq!(["blob: ", "text: "].map(|key| text.contains(key)), kept, "{limit}");
        out(&text, &[]);
    }
}

#[test]
fn invalid_ir_prints_in_custom_form_if_it_is_assumed_valid() {
    let mut reader = ir_core::text::ParseOptions::default();
    reader.verify = false;
    let module = reader.parse(b"func.func @f() -> i8 { return }").unwrap();
    let mut options = ir_core::text::PrintOptions::default();
    assert_has(&options.print(&module), &["\"func.func\"()"]);
    options.assume_verified = true;
    assert_has(&options.print(&module), &["func.func @f()"]);
    assert_eq!(out(INPUT, &["--mlir-print-assume-verified"]), out(INPUT, &[]));
}
