//! The syntax of an op, a type or an attribute as data, which the macros compile from the `syntax`
//! string and which the parser and the printer both follow.
//!
//! Generated code names these items, so they are public, but hidden.

use super::reading::Reading;
use super::{OpParser, OpPrinter, ParseResult, Parser, Printer};
use crate::ir::definition::fields::{Arity, AttributeField, FieldRef};
use crate::ir::{Attribute, Dictionary, IsolatedOp, Op, OpName, OpState, Value};

type ParseOp = fn(&mut OpParser, &mut OpState) -> ParseResult;
type PrintOp = fn(Op, &IsolatedOp, &mut OpPrinter);

/// The extension of an op's definition that says how the op is written.
pub struct Syntax {
    pub form: Form,
    /// The dialect whose prefix the ops directly inside may leave out.
    pub default_dialect: &'static str,
    /// Appends the name of one result, or nothing to have it numbered.
    pub result_name: Option<fn(Op, &IsolatedOp, usize, &mut String)>,
    /// The same for an argument of one of its entry blocks.
    pub argument_name: Option<fn(Op, &IsolatedOp, Value, &mut String)>,
    /// The attributes that the generic form shows, if they are not just the stored ones.
    pub generic_attributes: Option<fn(Op, &IsolatedOp) -> Dictionary>,
}

pub enum Form {
    GenericOnly,
    Declared(Format),
    Custom { parse: ParseOp, print: PrintOp },
}

pub struct Format {
    pub steps: &'static [Step],
    /// The attributes that the steps write, which the dictionary then leaves out.
    pub written: &'static [&'static str],
    /// Whether the op's `infer` function gives the results.
    pub infers: bool,
    /// Whether the steps cannot say all that some ops have, which then need the generic form.
    pub may_not_fit: bool,
    /// Whether any step is the op's own code.
    pub has_directives: bool,
    /// The op that a region may leave out at its end.
    pub terminator: Option<fn() -> OpName>,
    pub after_parse: Option<ParseOp>,
}

pub enum Step {
    /// Fixed text: as it is printed, and as the tokens that are expected.
    Text(&'static str, &'static [&'static str]),
    Newline,
    Field(FieldRef),
    /// A region whose entry arguments earlier steps name.
    NamedRegion(usize),
    /// An attribute in full.
    Qualified(usize),
    Types(FieldRef),
    TypeList(Typed),
    /// ` -> type` or ` -> (types)`, if there are any. A list has parentheses even for one.
    Arrow {
        types: Typed,
        is_list: bool,
    },
    /// `(inputs) -> results`.
    Signature(Typed, Typed),
    /// An array attribute's numbers, with an operand of a field in place of each dynamic one.
    Mixed {
        operands: usize,
        numbers: usize,
    },
    /// `%i, %j`, which have the type of a field, or else `index`.
    BlockArguments(Arguments, Option<FieldRef>),
    /// `%x = %a, %y = %b`.
    Assignments {
        arguments: Arguments,
        operands: usize,
        /// Whether no step names earlier arguments.
        is_first: bool,
    },
    Dictionary {
        keyword: bool,
    },
    Group(Group),
    AnyOrder(&'static [Group]),
    Custom {
        /// Whether a space comes first, if anything is written.
        is_spaced: bool,
        parse: for<'a> fn(&mut OpParser<'a>, &mut Reading<'a>, &mut OpState) -> ParseResult,
        print: PrintOp,
    },
}

/// Whose types a step writes.
#[derive(Clone, Copy)]
pub enum Typed {
    One(FieldRef),
    /// Two fields that have the same.
    Both(FieldRef, FieldRef),
    Operands,
    Results,
}

/// The entry arguments of a region, less one at the end for each operand of the `later` fields.
#[derive(Clone, Copy)]
pub struct Arguments {
    pub region: usize,
    pub later: &'static [usize],
}

/// Steps that are there if the anchor is, and others for when it is not.
pub struct Group {
    pub anchor: FieldRef,
    pub then: &'static [Step],
    pub otherwise: &'static [Step],
    /// The other fields that only one of the branches writes.
    pub only_then: &'static [FieldRef],
    pub only_otherwise: &'static [FieldRef],
}

/// How a type or an attribute is written after its name.
pub struct ValueFormat {
    pub parameters: &'static [Parameter],
    pub steps: &'static [ValueStep],
}

/// One that is optional or a list is stored as an array.
pub struct Parameter {
    pub field: AttributeField,
    pub arity: Arity,
}

pub enum ValueStep {
    Text(&'static str, &'static [&'static str]),
    Parameter {
        index: usize,
        is_qualified: bool,
    },
    /// `a = 1, b = 2`, in any order.
    KeyValues(&'static [usize]),
    Group {
        anchor: usize,
        then: &'static [ValueStep],
        otherwise: &'static [ValueStep],
    },
    Custom {
        is_spaced: bool,
        parse: fn(&mut Parser, &mut [Option<Attribute>]) -> ParseResult,
        print: fn(&mut Printer, &[Attribute]),
    },
}

impl Parameter {
    /// What is stored if the text leaves the parameter out.
    pub(super) fn absent(&self) -> Option<Attribute> {
        match self.arity {
            Arity::One => self.field.default.map(|default| default()),
            Arity::Optional | Arity::Many => Some(Attribute::array([])),
        }
    }
}
