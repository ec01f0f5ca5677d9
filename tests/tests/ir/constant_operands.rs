//! No pass makes an op invalid by finding that an operand is constant.

use ir_core::ir::{ConstantOperands, VerifyResult};
use ir_core::prelude::*;
use ir_core::testing::run;
use ir_passes as _;

ir_core::dialect!("clock");

ir_core::op! {
    Wait = "clock.wait" {
        operand ticks: INDEX;
        implements: ConstantOperands;
        syntax: "$ticks attr-dict";
        verify: verify_wait;
    }
}

impl ConstantOperands for Wait {
    fn accepts(&self, _: &IsolatedOp, _: usize, constant: Attribute) -> bool {
        constant.as_i64() != Some(0)
    }

    fn stand_in(&self, b: &mut Builder, _: usize) -> Value {
        ub::Poison::build(b, Type::INDEX).result(b)
    }
}

fn verify_wait(op: Wait, ir: &IsolatedOp) -> VerifyResult {
    let ticks = ir.constant_of(op.ticks(ir));
    ir_core::ensure!(ticks.is_none_or(|it| op.accepts(ir, 0, it)), "needs some ticks");
    Ok(())
}

/// Ops that refuse `%x` if it is zero.
const USERS: [&str; 2] = [
    "scf.parallel (%i) = (%x) to (%n) step (%x) { func.call @work() : () -> () }",
    "clock.wait %x",
];

/// Passes, each with a body in which it finds that `%x` is `%k`.
const ROUTES: [(&str, &str); 10] = [
    ("canonicalize", "%x = arith.addi %k, %zero : index  USER"),
    ("canonicalize", "%x = scf.execute_region -> index { scf.yield %k : index }  USER"),
    ("canonicalize", "cf.br ^next(%k : index)  ^next(%x: index): USER"),
    ("canonicalize", "scf.for %x = %k to %next step %one { USER }"),
    (
        "canonicalize",
        "%x = scf.if %c -> index { func.call @work() : () -> ()  scf.yield %k : index }
         else { %r = func.call @get() : () -> index  scf.yield %r : index }
         scf.if %c { USER }",
    ),
    ("sccp", "%x = arith.muli %k, %k : index  USER"),
    ("sccp", "call @callee(%k, %n) : (index, index) -> ()"),
    ("inline{default-pipeline=}", "call @callee(%k, %n) : (index, index) -> ()"),
    (
        "mem2reg",
        "%slot = memref.alloca() : memref<index>
         memref.store %k, %slot[] : memref<index>
         %x = memref.load %slot[] : memref<index>  USER",
    ),
    (
        "reconcile-unrealized-casts",
        "%y = builtin.unrealized_conversion_cast %k : index to i64
         %x = builtin.unrealized_conversion_cast %y : i64 to index  USER",
    ),
];

#[test]
fn only_a_refused_constant_gets_a_stand_in() {
    for (user, (pass, body)) in USERS.iter().flat_map(|user| ROUTES.map(|route| (user, route))) {
        for constant in [0, 1] {
            let input = format!(
                "func.func private @work()
                 func.func private @get() -> index
                 func.func private @callee(%x: index, %n: index) {{ USER  return }}
                 func.func @f(%c: i1, %n: index) {{
                   %zero = arith.constant 0 : index
                   %one = arith.constant 1 : index
                   %k = arith.constant {constant} : index
                   %next = arith.addi %k, %one : index
                   {body}
                   return
                 }}"
            );
            let outcome = run(&input.replace("USER", user), pass);
            assert_eq!(outcome.error(), None, "{pass}: {body}");
            let text = outcome.ir.to_string();
            // `canonicalize` goes on to erase a loop whose step is poison.
            let is_erased = pass == "canonicalize" && user.starts_with("scf.parallel");
            assert_eq!(text.contains("ub.poison"), constant == 0 && !is_erased, "{pass}: {text}");
            assert!(!text.contains("= (%0)"), "a lower bound may be zero: {text}");
        }
    }
}

#[test]
fn the_parser_does_not_mend_a_constant_that_is_defined_later() {
    let text = "func.func @f() {
          cf.br ^define
        ^use:
          clock.wait %x
          return
        ^define:
          %x = arith.constant 0 : index
          cf.br ^use
        }";
    assert!(super::try_parse(text).unwrap_err().to_string().contains("needs some ticks"));
}
