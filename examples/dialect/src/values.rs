//! The dialect's type and attribute.

use std::ops::RangeInclusive;

use ir_core::ir::{Attribute, AttributeSyntax, AttributeValue, Type};
use ir_core::text::{ParseResult, Parser, Printer};

/// Small enough that the product of two residues fits an `i64`.
const MAX_MODULUS: i64 = 1 << 31;

ir_core::define_type! {
    /// `!modular.int<7>`: the integers modulo 7.
    pub static INT = "modular.int" {
        parse: |parser| parse_number(parser, 2..=MAX_MODULUS),
        print: print_number,
    }
}

ir_core::define_attribute! {
    /// `#modular.residue<3>`: one value of such a type.
    pub static RESIDUE = "modular.residue" {
        parse: |parser| parse_number(parser, 0..=MAX_MODULUS - 1),
        print: print_number,
    }
}

/// The modulus of a type, if that is a `!modular.int`.
pub fn modulus(ty: Type) -> Option<i64> {
    ty.parameters(&INT)?.first()?.as_i64()
}

/// A `#modular.residue`, as ops give and take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Residue(pub i64);

impl AttributeValue for Residue {
    const DESCRIPTION: &str = "a #modular.residue";
    const SYNTAX: AttributeSyntax = AttributeSyntax::Body(&RESIDUE);

    fn from_attribute(attribute: Attribute) -> Option<Self> {
        attribute.parameters(&RESIDUE)?.first()?.as_i64().map(Self)
    }

    fn to_attribute(self) -> Attribute {
        RESIDUE.attribute([Attribute::integer(Type::I64, self.0)])
    }
}

fn parse_number(parser: &mut Parser, range: RangeInclusive<i64>) -> ParseResult<Vec<Attribute>> {
    parser.expect("<")?;
    let start = parser.offset();
    let number = parser.attribute_of_type(Type::I64)?;
    if !number.as_i64().is_some_and(|number| range.contains(&number)) {
        let (least, most) = range.into_inner();
        return Err(parser.error_at(start, format!("expected a number from {least} to {most}")));
    }
    parser.expect(">")?;
    Ok(vec![number])
}

fn print_number(printer: &mut Printer, parameters: &[Attribute]) {
    printer.text("<");
    printer.attribute_without_type(parameters[0]);
    printer.text(">");
}
