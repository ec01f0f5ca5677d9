//! An op's syntax as data, which [`op!`](crate::op) compiles from the `syntax` string and which the
//! parser and the printer both follow.
//!
//! Generated code names these items, so they are public, but hidden.

use super::{OpParser, OpPrinter, ParseResult};
use crate::ir::definition::fields::FieldRef;
use crate::ir::{IsolatedOp, Op, OpState};

/// The extension of an op's definition that says how the op is written.
pub struct Syntax {
    pub form: Form,
    /// The dialect whose prefix the ops directly inside may leave out.
    pub default_dialect: &'static str,
    /// Appends the name of one result, or nothing to have it numbered.
    pub result_name: Option<fn(Op, &IsolatedOp, usize, &mut String)>,
}

pub enum Form {
    GenericOnly,
    Declared {
        steps: &'static [Step],
        /// The attributes that the steps write, which the dictionary then leaves out.
        written: &'static [&'static str],
    },
    Custom {
        parse: fn(&mut OpParser, &mut OpState) -> ParseResult,
        print: fn(Op, &IsolatedOp, &mut OpPrinter),
    },
}

pub enum Step {
    /// Fixed text: as it is printed, and as the tokens that are expected.
    Text(&'static str, &'static [&'static str]),
    Field(FieldRef),
    Types(FieldRef),
    /// `(inputs) -> results`.
    Signature(FieldRef, FieldRef),
    /// An array attribute's numbers, with an operand of a field in place of each dynamic one.
    Mixed {
        operands: usize,
        numbers: usize,
    },
    Dictionary {
        keyword: bool,
    },
    /// Steps that are there if the field is.
    Optional(FieldRef, &'static [Step]),
}
