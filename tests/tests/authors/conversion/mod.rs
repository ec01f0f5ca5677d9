//! Dialect conversion, with a small dialect that packs values into tuples.

mod failures;
mod patterns;
mod regions;
mod structure;

use ir_core::conversion::{Conversion, ConversionResult, Rewriter, Target, TypeConverter};
use ir_core::prelude::*;
use ir_core::text::ParseOptions;

ir_core::op! {
    pub Pack = "bundle.pack" {
        operand fields: [ANY];
        result tuple: ANY;
        syntax: "($fields) attr-dict : signature($fields, $tuple)";
    }

    pub Unpack = "bundle.unpack" {
        operand tuple: ANY;
        result fields: [ANY];
        syntax: "($tuple) attr-dict : signature($tuple, $fields)";
    }
}

fn lower_pack(op: Pack, r: &mut Rewriter) -> ConversionResult {
    let fields = r.flattened(&op.fields(r))?;
    r.replace_op(op, &fields);
    Ok(())
}

fn lower_unpack(op: Unpack, r: &mut Rewriter) -> ConversionResult {
    r.forward_operands(op)
}

fn target() -> Target {
    Target::new().legal_dialects(["func", "arith", "cf", "scf"]).illegal_dialects(["bundle"])
}

fn flat_types() -> TypeConverter {
    TypeConverter::new().expand(|ty| Some(ty.as_tuple()?.to_vec()))
}

fn flatten() -> Conversion {
    Conversion::new(target()).with_types(flat_types()).pattern(lower_pack).pattern(lower_unpack)
}

/// `!p` is a pair, and `!e` an empty tuple.
fn parse(text: &str) -> IsolatedOp {
    let mut options = ParseOptions::default();
    options.allow_unregistered = true;
    options.parse(format!("!p = tuple<i8, f32> !e = tuple<>\n{text}").as_bytes()).unwrap()
}

#[track_caller]
fn check(conversion: &Conversion, input: &str, expected: &str) {
    let mut ir = parse(input);
    conversion.apply_partial(&mut ir).unwrap();
    ir.verify().unwrap();
    assert_eq!(ir.to_string(), parse(expected).to_string());
    assert_eq!(conversion.apply_partial(&mut ir).unwrap(), 0);
}
