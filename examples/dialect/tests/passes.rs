//! The dialect under the standard passes and its own.

use ir_core::testing::{check, run};
use ir_core::text::parse;
use {ir_passes as _, modular as _};

const SAMPLE: &str = include_str!("../sample.mlir");
const LOWER: &str = "inline,lower-modular";

#[test]
fn the_standard_passes_optimize_it() {
    check(
        SAMPLE,
        "inline,cse,canonicalize",
        "!z7 = !modular.int<7>
         func.func @hash(%n: i64) -> i64 {
           %one = modular.constant <1> : !z7
           %three = modular.constant <3> : !z7
           %x = modular.reduce %n : i64 to !z7
           %square = modular.mul %x, %x : !z7
           %a = modular.add %square, %three : !z7
           %c = modular.add %square, %one : !z7
           %product = modular.mul %a, %c : !z7
           %result = modular.lift %product : !z7 to i64
           return %result : i64
         }",
    );
}

#[test]
fn identities_fold_but_not_across_moduli() {
    let function = |body: &str| {
        format!(
            "!z7 = !modular.int<7>
             func.func @f(%x: !z7) -> (!z7, !z7, !modular.int<5>) {{
               %zero = modular.constant <0> : !z7
               %n = modular.lift %x : !z7 to i64
               %other = modular.reduce %n : i64 to !modular.int<5>
               {body} : !z7, !z7, !modular.int<5>
             }}"
        )
    };
    let input = function(
        "%one = modular.constant <1> : !z7
         %a = modular.reduce %n : i64 to !z7
         %b = modular.add %zero, %a : !z7
         %c = modular.mul %b, %one : !z7
         %d = modular.mul %zero, %c : !z7
         return %c, %d, %other",
    );
    check(&input, "canonicalize", &function("return %x, %zero, %other"));
}

#[test]
fn lowering_leaves_only_arith() {
    let lowered = run(SAMPLE, LOWER).ir.to_string();
    assert!(lowered.contains("arith.remui"), "{lowered}");
    assert!(!lowered.contains("modular") && !lowered.contains("cast"), "{lowered}");
}

#[test]
fn the_folders_and_the_lowering_compute_the_same() {
    for n in (0..8).chain([u64::MAX]) {
        let x = n % 7;
        let expected = format!(
            "func.func @main() -> i64 {{
               %r = arith.constant {} : i64
               return %r : i64
             }}",
            (x * x + 3) * (x * x + 8) % 7
        );
        let input = format!(
            "{SAMPLE}
             func.func @main() -> i64 {{
               %n = arith.constant {n} : i64
               %r = call @hash(%n) : (i64) -> i64
               return %r : i64
             }}"
        );
        let hide = "symbol-privatize{exclude=main}";
        for first in ["", "lower-modular,"] {
            let passes = format!("{hide},{first}{LOWER},canonicalize");
            check(&input, passes.as_str(), &expected);
        }
    }
}

#[test]
fn bad_input_is_refused() {
    for (text, message) in [
        (
            "func.func private @f(!modular.int<1>)",
            "'!modular.int' needs a number from 2 to 2147483648",
        ),
        (
            "%c = modular.constant <7> : !modular.int<7>",
            "has the value 7, which '!modular.int<7>' lacks",
        ),
        ("%c = modular.constant <0> : i32", "must be a !modular.int"),
    ] {
        let error = parse(text).err().unwrap();
        assert!(error.message().contains(message), "{error}");
    }
}
