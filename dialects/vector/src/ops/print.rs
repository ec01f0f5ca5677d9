//! Printing, for tests and debugging.

use ir_core::ensure;
use ir_core::ir::{IsolatedOp, Name, TypeConstraint, VerifyResult};

use super::Punctuation;
use crate::types::{is_integer, is_vector};

const PRINTABLE: TypeConstraint = TypeConstraint::new("a number or a vector", |ty| {
    is_vector(ty) || is_integer(ty) || ty.is_float()
});

ir_core::op! {
    /// Writes a number or a vector and then punctuation, or else a string, to standard output.
    pub Print = "vector.print" {
        operand source: Option<PRINTABLE>;
        attribute punctuation: Punctuation = Punctuation::Newline;
        attribute string as "stringLiteral": Option<Name>;
        effects: write;
        syntax: "($source : type($source))? \
            any-order(str $string | punctuation $punctuation) attr-dict";
        verify: verify_print;
    }
}

fn verify_print(op: Print, ir: &IsolatedOp) -> VerifyResult {
    let is_bare = op.source(ir).is_none() && op.punctuation(ir) == Punctuation::Newline;
    ensure!(is_bare || op.string(ir).is_none(), "cannot have a value or punctuation with a string");
    Ok(())
}
