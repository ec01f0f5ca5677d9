//! The ops that have been read, by their text without the names of values.
//!
//! Most lines of a large file repeat an earlier one but for those names. Such a line needs no
//! parsing: its op gets the earlier one's attributes and types. Whatever is unusual about a line
//! sends it to the op's own parser, so this path gives no errors.

use memchr::{memchr, memmem};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::OpParser;
use crate::ir::{Attribute, Dictionary, List, Location, Op, OpName, Type, Value};
use crate::text::format::{Form, Syntax};
use crate::text::memo::{self, MAX_BYTES};
use crate::text::parse::cursor::MAX_DEPTH;

const MAX_OPERANDS: usize = 16;

#[derive(Default)]
pub(super) struct Memo {
    ops: FxHashMap<Box<[u8]>, Template>,
    /// The text of the line at hand. In place of each name it has the first place of that name among
    /// the `values`. After it comes the next token, since a parser may go by that.
    key: Vec<u8>,
    /// The values that the line names, in order.
    values: SmallVec<[Value; MAX_OPERANDS]>,
}

/// All of an op but its operands and its location.
struct Template {
    name: OpName,
    attributes: Dictionary,
    properties: Option<Attribute>,
    /// For each, its place among the values of the line, and its type.
    operands: Box<[(u8, Type)]>,
    results: Box<[Type]>,
    /// The dialect that its name leaves out, if any.
    implied_dialect: Option<&'static str>,
    /// Where it was read. Before that, an alias in it may not be defined.
    place: usize,
}

/// An op at the cursor that may end with its line, or at the `loc(…)` there.
#[derive(Clone, Copy)]
pub(super) struct Line {
    start: usize,
    end: usize,
}

impl OpParser<'_> {
    /// Makes the line at the cursor the one at hand, unless it cannot be remembered.
    #[inline]
    pub(super) fn plain_line(&mut self) -> Option<Line> {
        let start = self.offset;
        let line = &self.parser.text[start..self.lines.end];
        // Only parsing finds what nests too deeply, and each level takes at least a byte.
        let may_be_too_deep = self.depth as usize + line.len() >= MAX_DEPTH as usize;
        if line.len() > MAX_BYTES || may_be_too_deep {
            return None;
        }
        let mut rest = line.trim_ascii_end();
        match rest.last()? {
            b'{' => return None,
            b')' => rest = &rest[..memmem::rfind(rest, b" loc(").unwrap_or(rest.len())],
            _ => {}
        }
        let end = start + rest.len();
        self.scratch.memo.key.clear();
        self.scratch.memo.values.clear();
        while let Some(gap) = memchr(b'%', rest) {
            self.scratch.memo.key.extend_from_slice(&rest[..=gap]);
            let (value, length) = self.value_at(end - rest.len() + gap)?;
            let Memo { key, values, .. } = &mut self.scratch.memo;
            if values.len() == MAX_OPERANDS {
                return None;
            }
            key.push(values.iter().position(|&it| it == value).unwrap_or(values.len()) as u8);
            values.push(value);
            rest = rest.get(gap + length..)?;
        }
        self.scratch.memo.key.extend_from_slice(rest);
        self.add_token_after(end)?;
        Some(Line { start, end })
    }

    /// Adds the next token to the key, unless it takes more than a byte or a word to tell what that is.
    #[inline]
    fn add_token_after(&mut self, end: usize) -> Option<()> {
        let next = self.parser.token_from(end);
        self.scratch.memo.key.push(b'\n');
        match self.byte_at(next) {
            first @ (b'%' | b'}' | b'^' | b'"') => self.scratch.memo.key.push(first),
            b'a'..=b'z' => self.scratch.memo.key.extend_from_slice(self.parser.keyword_at(next)),
            _ => return None,
        }
        Some(())
    }

    /// Takes the line at hand and makes its op, if one like it has been read.
    #[inline]
    pub(super) fn repeat_op(&mut self, line: Line, location: Location) -> Option<Op> {
        let Memo { ops, key, values } = &self.scratch.memo;
        let template = ops.get(key.as_slice())?;
        if template.place > self.place_in_file(line.start)
            || template.implied_dialect.is_some_and(|it| it != self.default_dialect)
        {
            return None;
        }
        let mut operands: List<Value> = List::new();
        for &(place, ty) in &template.operands {
            let value = values[usize::from(place)];
            operands.push(Some(value).filter(|&value| self.ir.type_of(value) == ty)?);
        }
        let Template { name, attributes, properties, ref results, .. } = *template;
        let op = self.ir.create_leaf(name, attributes, properties, location, &operands, results);
        self.parser.advance(line.end - line.start);
        Some(op)
    }

    /// Notes the op that was made of just the line at hand, if it follows from the key alone.
    pub(super) fn remember(&mut self, line: Line, op: Op) {
        let ir = &self.ir;
        let Memo { ops, key, values } = &mut self.scratch.memo;
        let name = ir.name(op);
        let attributes = ir.attributes(op);
        let properties = ir.properties(op);
        // Each time that such data is read, it counts against the budget.
        let has_large_data = attributes.summary().has_large_data
            || properties.is_some_and(Attribute::has_large_data);
        // Otherwise a `%` was part of a string, or the op merged its operands.
        let is_used_as_often = |value: &Value| {
            let named = values.iter().filter(|&other| other == value).count();
            named == ir.operands(op).filter(|operand| operand == value).count()
        };
        let uses_each_name =
            ir.num_operands(op) == values.len() && values.iter().all(is_used_as_often);
        if has_large_data || !uses_each_name || has_users_parser(name) {
            return;
        }
        let place = |operand| {
            let place = values.iter().position(|&value| value == operand)?;
            Some((place as u8, ir.type_of(operand)))
        };
        let Some(operands) = ir.operands(op).map(place).collect() else { return };
        let is_in_full = key.starts_with(b"\"") || key.starts_with(name.as_str().as_bytes());
        let template = Template {
            name,
            attributes,
            properties,
            operands,
            results: ir.result_types(op).collect(),
            implied_dialect: (!is_in_full).then_some(self.default_dialect),
            place: self.parser.place_in_file(line.start),
        };
        memo::insert(ops, key.as_slice().into(), template);
    }
}

/// A `parse` function of the user's own may have any effect.
fn has_users_parser(name: OpName) -> bool {
    name.extension::<Syntax>().is_some_and(|syntax| matches!(syntax.form, Form::Custom { .. }))
        && !name.definition().origin.is_some_and(|origin| origin.is_built_in())
}

impl Line {
    #[inline]
    pub(super) fn ends_at(self, offset: usize) -> bool {
        self.end == offset
    }
}
