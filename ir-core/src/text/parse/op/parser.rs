//! Reading one op, and the pieces that custom syntax is made of.

use std::ops::{Deref, DerefMut};

use smallvec::SmallVec;

use super::excerpts::Excerpts;
use super::lines::Lines;
use super::memo::{Line, Memo};
use super::scope::{Operand, Scope};
use crate::diagnostic::{Diagnostic, nearest};
use crate::ir::{
    Block, Dialect, Dictionary, IsolatedOp, List, Location, Op, OpName, OpState, Room, Traits, Type,
};
use crate::text::format::{Form, Syntax};
use crate::text::parse::lists::Lists;
use crate::text::{ParseResult, Parser};

pub(super) const MODULE: &str = "builtin.module";
/// Of ordinary text, to guess how many ops are still to come.
const BYTES_PER_OP: usize = 40;

/// What an op's own `parse` function reads with. It dereferences to a [`Parser`].
///
/// ```
/// use ir_core::ir::{IsolatedOp, OpState};
/// use ir_core::text::{OpParser, OpPrinter, ParseResult};
///
/// ir_core::dialect!("demo");
///
/// ir_core::op! {
///     /// Shows a value.
///     pub Show = "demo.show" {
///         operand value: ANY;
///         parse: parse_show;
///         print: print_show;
///     }
/// }
///
/// fn parse_show(p: &mut OpParser, state: &mut OpState) -> ParseResult {
///     let ty = p.ty()?;
///     let value = p.operand()?;
///     state.operands.push(p.resolve(value, ty)?);
///     p.attribute_dictionary(state)
/// }
///
/// fn print_show(op: Show, ir: &IsolatedOp, p: &mut OpPrinter) {
///     p.text(" ");
///     p.ty(ir.type_of(op.value(ir)));
///     p.text(" ");
///     p.value(op.value(ir));
///     p.attribute_dictionary(op, &[]);
/// }
///
/// let ir = ir_core::text::parse("%0 = arith.constant 1 : i8  demo.show i8 %0")?;
/// assert!(ir.to_string().contains("demo.show i8 %c1_i8"));
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
pub struct OpParser<'a> {
    pub(super) parser: Parser<'a>,
    /// The innermost isolated op that is being read.
    pub(super) ir: IsolatedOp,
    pub(super) scope: Scope<'a>,
    pub(super) outer_scopes: Vec<Scope<'a>>,
    /// Empty ones, kept for their memory.
    pub(super) spare_scopes: Vec<Scope<'a>>,
    pub(super) default_dialect: &'static str,
    pub(super) lines: Lines,
    /// Where the text that this parser is to read seems to end.
    pub(super) limit: usize,
    /// How many levels deep the text may still be cut into [pieces](super::pieces).
    pub(super) cut_levels: u8,
    /// Whether the result is to be verified.
    pub(super) verifies: bool,
    /// What has been cut out of the text and is still to be read, and where.
    pub(super) excerpts: Option<(usize, &'a Excerpts<'a>)>,
    pub(super) scratch: Scratch,
    /// Set when an op's own code gets the IR, on which its result may then depend.
    has_lent_ir: bool,
}

/// What the parser of one piece of a file leaves to that of the next.
#[derive(Default)]
pub(in crate::text::parse) struct Scratch {
    pub(super) memo: Memo,
    /// One for each level of isolated ops.
    pub(super) rooms: Vec<Room>,
}

/// `%name` or `%name:2` before the `=`.
struct ResultName<'a> {
    name: &'a [u8],
    count: u32,
}

impl<'a> OpParser<'a> {
    /// A parser that is in no isolated op yet.
    pub(super) fn new(parser: Parser<'a>, lines: Lines) -> Self {
        Self {
            limit: parser.text.len(),
            scratch: parser.definitions.scratch().take(),
            has_lent_ir: false,
            parser,
            ir: IsolatedOp::vacant(),
            scope: Scope::default(),
            outer_scopes: Vec::new(),
            spare_scopes: Vec::new(),
            default_dialect: "builtin",
            lines,
            cut_levels: 0,
            verifies: false,
            excerpts: None,
        }
    }

    /// The location of the cursor.
    #[inline]
    pub(super) fn location(&mut self) -> Location {
        self.lines.locate(self.parser.text, self.parser.offset)
    }

    /// The storage that the op is being read into, for syntax that implies further ops.
    pub fn ir(&mut self) -> &mut IsolatedOp {
        self.has_lent_ir = true;
        &mut self.ir
    }

    /// Reads an op and appends it to `block`.
    pub(super) fn op(&mut self, block: Block) -> ParseResult {
        let start = self.offset();
        let mut names: SmallVec<[ResultName; 2]> = SmallVec::new();
        if self.peek() == b'%' {
            self.separated(|p| p.result_name().map(|name| names.push(name)))?;
            self.expect("=")?;
        }
        if self.ir.is_large_and_full() {
            self.make_room();
        }
        let location = self.location();
        let line = self.plain_line();
        let op = match line.and_then(|line| self.repeat_op(line, location)) {
            Some(op) => op,
            None => self.new_op(line, location)?,
        };
        if self.peek() == b'l'
            && let Some(location) = self.eat_location()?
        {
            self.ir.set_location(op, location);
        }

        let named: usize = names.iter().map(|name| name.count as usize).sum();
        let results = self.ir.num_results(op);
        if !names.is_empty() && results != named {
            let name = self.ir.name(op);
            let message = format!("'{name}' has {results} results here, but {named} are named");
            return Err(self.error_at(start, message));
        }
        self.ir.append_new(op, block);
        let mut index = 0;
        for &ResultName { name, count } in &names {
            self.define(name, self.ir.result(op, index), count)?;
            index += count as usize;
        }
        Ok(())
    }

    /// Parses an op from its name up to its location, and makes it.
    #[inline(never)]
    fn new_op(&mut self, line: Option<Line>, location: Location) -> ParseResult<Op> {
        let offset = self.offset();
        let revision = self.ir.local_revision();
        self.has_lent_ir = false;
        let generic = self.peek() == b'"';
        let name = if generic { self.generic_name()? } else { self.custom_name()? };
        let mut state = OpState::new(name, location);
        if generic {
            self.generic_op(&mut state)?
        } else {
            self.custom_op(&mut state, offset)?
        }
        if state.attributes.len() > 1 {
            self.check_distinct(&state, offset)?;
        }
        let is_leaf = state.regions.is_empty()
            && state.successors.is_empty()
            && !state.name.has(Traits::ISOLATED);
        let is_by_text =
            !self.has_lent_ir && self.ir.local_revision() == revision && state.location == location;
        let op = self.ir.create_from(&mut state);
        if let Some(line) = line.filter(|it| is_leaf && is_by_text && it.ends_at(self.previous_end))
        {
            self.remember(line, op);
        }
        Ok(op)
    }

    /// A long body grows in few steps, since each leaves the old tables behind.
    #[cold]
    fn make_room(&mut self) {
        let expected = self.limit.saturating_sub(self.offset) / BYTES_PER_OP;
        let ops = expected.min(128 * self.ir.local_size());
        self.ir.reserve(ops);
        self.scope.reserve(ops);
    }

    #[inline]
    fn result_name(&mut self) -> ParseResult<ResultName<'a>> {
        let offset = self.offset();
        let name = self.value_name()?;
        let count = if self.eat(":") { self.integer()? } else { 1 };
        let count = u32::try_from(count).ok().filter(|&count| count > 0);
        let count =
            count.ok_or_else(|| self.error_at(offset, "expected a positive result count"))?;
        Ok(ResultName { name, count })
    }

    fn check_distinct(&self, state: &OpState, offset: usize) -> ParseResult {
        let mut entries = state.attributes.clone();
        Dictionary::sort(&mut entries);
        match entries.array_windows().find(|[one, next]| one.0 == next.0) {
            Some([(key, _), _]) => {
                Err(self.error_at(offset, format!("attribute '{key}' is given twice")))
            }
            None => Ok(()),
        }
    }

    #[inline]
    fn custom_name(&mut self) -> ParseResult<OpName> {
        let word = self.peek_keyword();
        let name = OpName::registered(word).map_or_else(|| self.short_name(word), Ok)?;
        self.advance(word.len());
        Ok(name)
    }

    fn short_name(&self, word: &[u8]) -> ParseResult<OpName> {
        let parts = [self.default_dialect.as_bytes(), b".", word];
        let full: SmallVec<[u8; 64]> = parts.into_iter().flatten().copied().collect();
        let name = OpName::registered(&full).filter(|_| !word.contains(&b'.'));
        name.ok_or_else(|| self.unknown_custom_op(&String::from_utf8_lossy(word)))
    }

    #[cold]
    fn unknown_custom_op(&self, word: &str) -> Diagnostic {
        if word.is_empty() {
            return self.expected("an operation").at(self.position(self.offset()));
        }
        let all = OpName::all();
        let full_names = all.iter().map(|name| name.as_str());
        let error = self.error(format!("unknown operation '{word}'"));
        let Some((dialect, _)) = word.split_once('.') else {
            let short = |name: &'static str| name.split_once('.').map_or(name, |(_, rest)| rest);
            let near = nearest(word, full_names.clone().map(short));
            return match full_names.clone().find(|&name| Some(short(name)) == near) {
                Some(name) => error.note(format!("did you mean '{name}'?")),
                None => error,
            };
        };
        let error = error.suggest(word, full_names);
        let reason = match Dialect::find(dialect) {
            None => "is not linked",
            Some(linked) if linked.accepts_undeclared(true) => "does not declare it",
            Some(_) => return error,
        };
        error.note(format!(
            "the dialect '{dialect}' {reason}, so its custom syntax cannot be read; print the \
             file with --mlir-print-op-generic and read that with --allow-unregistered-dialect"
        ))
    }

    #[inline]
    fn custom_op(&mut self, state: &mut OpState, offset: usize) -> ParseResult {
        let syntax = state.name.extension::<Syntax>();
        let inner = syntax.map_or("", |syntax| syntax.default_dialect);
        let outer = std::mem::replace(&mut self.default_dialect, inner);
        match syntax.map(|syntax| &syntax.form) {
            Some(Form::Declared(format)) => self.declared_op(format, state)?,
            Some(Form::Custom { parse, .. }) => parse(self, state)?,
            Some(Form::GenericOnly) | None => {
                let message = format!("'{}' has only the generic form", state.name);
                return Err(self.error_at(offset, message));
            }
        }
        self.default_dialect = outer;
        Ok(())
    }

    /// Takes one or more items with commas between them.
    #[inline]
    pub fn separated(&mut self, item: impl FnMut(&mut Self) -> ParseResult) -> ParseResult {
        Lists::separated(self, item)
    }

    /// Takes `open`, any number of items with commas between them, and `close`.
    pub fn delimited(
        &mut self,
        open: &str,
        close: &str,
        item: impl FnMut(&mut Self) -> ParseResult,
    ) -> ParseResult {
        Lists::delimited(self, open, close, item)
    }

    /// Takes any number of operands with commas between them.
    #[inline]
    pub fn operands(&mut self) -> ParseResult<List<Operand<'a>>> {
        let mut operands = List::new();
        if self.peek() == b'%' {
            self.separated(|p| p.operand().map(|operand| operands.push(operand)))?;
        }
        Ok(operands)
    }

    /// Takes one or more types with commas between them.
    pub fn types(&mut self) -> ParseResult<List<Type>> {
        let mut types = List::new();
        self.separated(|p| p.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    fn parenthesized_types(&mut self) -> ParseResult<List<Type>> {
        let mut types = List::new();
        self.delimited("(", ")", |p| p.ty().map(|ty| types.push(ty)))?;
        Ok(types)
    }

    /// Takes `-> type` or `-> (types)` if an arrow is next.
    pub fn arrow_types(&mut self) -> ParseResult<List<Type>> {
        match self.eat("->") {
            true if self.peek() == b'(' => self.parenthesized_types(),
            true => Ok(List::from_slice(&[self.ty()?])),
            false => Ok(List::new()),
        }
    }

    /// Takes a function type, and gives its inputs and results.
    pub fn signature(&mut self) -> ParseResult<(List<Type>, List<Type>)> {
        if self.peek() != b'(' {
            let offset = self.offset();
            let function = self.ty()?.as_function();
            let function =
                function.ok_or_else(|| self.error_at(offset, "expected a function type"))?;
            return Ok((function.inputs.clone(), List::from_slice(&function.results)));
        }
        let inputs = self.parenthesized_types()?;
        if !self.is_at("->") {
            return Err(self.expected("'->'"));
        }
        Ok((inputs, self.arrow_types()?))
    }

    /// Takes `{…}` if it is next.
    #[inline]
    pub fn optional_dictionary(&mut self) -> ParseResult<Dictionary> {
        if self.peek() == b'{' && !self.is_at("{-#") {
            self.dictionary()
        } else {
            Ok(Dictionary::EMPTY)
        }
    }

    /// Takes `{…}` if it is next, and adds its entries to the op's attributes.
    #[inline]
    pub fn attribute_dictionary(&mut self, state: &mut OpState) -> ParseResult {
        if self.peek() == b'{' {
            state.attributes.extend(self.optional_dictionary()?.iter());
        }
        Ok(())
    }

    /// Takes `attributes {…}` if it is next, and adds its entries to the op's attributes.
    pub fn keyword_dictionary(&mut self, state: &mut OpState) -> ParseResult {
        if self.eat("attributes") {
            state.attributes.extend(self.dictionary()?.iter());
        }
        Ok(())
    }
}

impl<'a> Lists<'a> for OpParser<'a> {
    #[inline]
    fn cursor(&mut self) -> &mut Parser<'a> {
        &mut self.parser
    }
}

impl<'a> Deref for OpParser<'a> {
    type Target = Parser<'a>;

    #[inline]
    fn deref(&self) -> &Parser<'a> {
        &self.parser
    }
}

impl DerefMut for OpParser<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.parser
    }
}
