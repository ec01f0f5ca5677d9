//! Functions, calls and returns of an own dialect.

use ir_passes as _;

use crate::error;

ir_core::op! {
    Define = "own.define": FunctionLike { default_dialect: "own"; }
    Invoke = "own.invoke": CallLike {}
    Leave = "own.leave": ReturnLike {}
}

#[test]
fn the_standard_passes_work_through_them() {
    ir_core::testing::check(
        "own.define private @twice(%x: i8) -> i8 {
           %0 = arith.addi %x, %x : i8
           leave %0 : i8
         }
         own.define private @outside(i8 {a.b}) -> (i8 {a.c})
         own.define @main(%x: i8) -> i8 {
           %0 = invoke @twice(%x) : (i8) -> i8
           %1 = invoke @outside(%0) : (i8) -> i8
           leave %1 : i8
         }",
        "inline",
        "own.define private @outside(i8 {a.b}) -> (i8 {a.c})
         own.define @main(%x: i8) -> i8 {
           %0 = arith.addi %x, %x : i8
           %1 = invoke @outside(%0) : (i8) -> i8
           leave %1 : i8
         }",
    );
}

#[test]
fn they_are_verified() {
    let cases = [
        ("own.define @f()", "has no body, so it must be 'private'"),
        ("own.define @f() -> i8 { leave }", "has 0 operands, but the function needs 1"),
        ("own.invoke @g() : () -> ()", "'g' does not reference a valid function"),
        ("own.define @f(%x: i8) { invoke @f() : () -> ()  leave }", "but the callee needs 1"),
        ("scf.execute_region { own.leave }", "must be directly inside a function"),
    ];
    for (text, message) in cases {
        assert!(error(text).ends_with(message), "{}", error(text));
    }
}
