//! Writing one op, in either form, and the pieces that custom syntax is made of.

use std::ops::{Deref, DerefMut, Range};

use super::fitting::is_unwritten;
use super::names::Names;
use super::stream::Sink;
use crate::ir::definition::fields::Presence;
use crate::ir::{Attribute, Block, Dictionary, IsolatedOp, List, Name, Op, OpName, Type, Value};
use crate::text::Printer;
use crate::text::format::{Form, Syntax};
use crate::text::print::printer::separated;

/// What an op's own `print` function writes with. It dereferences to a [`Printer`].
///
/// The op's results and name are already written; the function goes on from there, usually with a
/// space. [`OpParser`](crate::text::OpParser) has an example of both.
pub struct OpPrinter<'a, 'p> {
    pub(super) printer: &'a mut Printer<'p>,
    pub(super) own: View<'a>,
    /// The root as its parent sees it, with its operands and results.
    pub(super) outside: Option<(View<'a>, Op)>,
    pub(super) style: Style,
    pub(super) spare_names: &'a mut SpareNames,
    pub(super) sink: Option<&'a mut dyn Sink>,
}

/// For nested isolated ops, kept for their memory.
pub(super) type SpareNames = Vec<Box<Names>>;

#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) ir: &'a IsolatedOp,
    pub(super) names: &'a Names,
}

#[derive(Clone, Copy)]
pub(super) struct Style {
    pub(super) generic: bool,
    pub(super) indent: usize,
    pub(super) default_dialect: &'static str,
}

type Entries = List<(Name, Attribute)>;

impl<'a> OpPrinter<'a, '_> {
    /// Where the op's operands and results are: for an isolated op, in its parent.
    #[inline]
    pub(super) fn subject(&self, op: Op) -> (View<'a>, Op) {
        self.outside.filter(|_| op == self.own.ir.root()).unwrap_or((self.own, op))
    }

    /// Writes `%a, %b:2 = `.
    #[inline]
    pub(super) fn result_names(&mut self, op: Op) {
        let View { ir, names } = self.own;
        if ir.num_results(op) == 1 {
            self.value(ir.result(op, 0));
            return self.text(" = ");
        }
        let mut results = ir.results(op).map(|result| names.value(result)).peekable();
        while let Some(name) = results.next() {
            if let Some(group) = name.strip_suffix("#0") {
                let in_group = |next: &&str| next.contains('#') && !next.ends_with("#0");
                let size = 1 + std::iter::from_fn(|| results.next_if(in_group)).count();
                self.text(group);
                self.text(":");
                self.integer(size as i64);
            } else {
                self.text(name);
            }
            self.text(if results.peek().is_some() { ", " } else { " = " });
        }
    }

    /// Writes a nested op that is not isolated from its name on, for a region that is shown on one
    /// line and implies what becomes of the results.
    pub fn op_without_results(&mut self, op: Op) {
        let dialect = std::mem::take(&mut self.style.default_dialect);
        self.op_body(op);
        self.style.default_dialect = dialect;
    }

    /// Writes an op that has no storage of its own here, from its name on.
    pub(super) fn op_body(&mut self, op: Op) {
        let ir = self.own.ir;
        let name = ir.name(op);
        // The alias of an op's location is numbered before any that is inside the op.
        if self.is_collecting() {
            self.trailing_location(ir.location(op), true);
        }
        let syntax = name.extension::<Syntax>().filter(|_| !self.style.generic);
        match syntax.map(|syntax| &syntax.form) {
            Some(Form::Declared(format)) if self.can_write(op, format) => {
                self.short_name(name);
                match format.has_directives {
                    true => self.steps(op, format.steps, format),
                    false => self.memoized(op, |p| p.steps(op, format.steps, format)),
                }
            }
            Some(Form::Custom { print, .. }) => {
                self.short_name(name);
                print(op, ir, self);
            }
            _ => self.generic_op(op),
        }
        if self.options.debug_info && !self.is_collecting() {
            self.trailing_location(ir.location(op), true);
        }
    }

    #[inline]
    fn short_name(&mut self, name: OpName) {
        let name = name.as_str();
        let dialect = self.style.default_dialect;
        let short = match name.as_bytes().get(dialect.len()) {
            Some(b'.') if name.starts_with(dialect) => &name[dialect.len() + 1..],
            _ => return self.text(name),
        };
        self.text(if short.contains('.') { name } else { short });
    }

    fn generic_op(&mut self, op: Op) {
        let (ir, (view, subject)) = (self.own.ir, self.subject(op));
        let attributes = generic_attributes(ir, op);
        let (inherent, discardable) = split_attributes(ir.name(op), attributes);
        if self.is_collecting() {
            return self.collect_generic_op(op, attributes);
        }
        self.string(ir.name(op).as_str().as_bytes());
        self.text("(");
        self.operands_of(op, 0..view.ir.num_operands(subject));
        self.text(")");
        if view.ir.num_successors(subject) > 0 {
            self.text("[");
            self.separated(view.ir.successors(subject), |p, block| p.label(view, block));
            self.text("]");
        }
        if let Some(properties) = ir.properties(op) {
            self.text(" <");
            self.attribute(properties);
            self.text(">");
        } else if !inherent.is_empty() {
            self.text(" <");
            self.dictionary(inherent);
            self.text(">");
        }
        if ir.num_regions(op) > 0 {
            self.text(" (");
            self.separated(ir.regions(op), |p, region| p.generic_region(region));
            self.text(")");
        }
        if !discardable.is_empty() {
            self.text(" ");
            self.dictionary(discardable);
        }
        self.text(" : ");
        self.signature(view.ir.operand_types(subject), view.ir.result_types(subject));
    }

    /// Aliases are numbered in the order that MLIR meets them, which is not the order of the text.
    fn collect_generic_op(&mut self, op: Op, attributes: Dictionary) {
        let (ir, (view, subject)) = (self.own.ir, self.subject(op));
        ir.regions(op).for_each(|region| self.generic_region(region));
        self.types(view.ir.operand_types(subject).chain(view.ir.result_types(subject)));
        // An op that is unknown here is probably known to MLIR, which sorts its properties in.
        let mut entries: Entries = attributes.iter().collect();
        if let Some(properties) = ir.properties(op) {
            match properties.as_dictionary() {
                Some(inherent) => entries.extend(inherent.iter()),
                None => self.attribute(properties),
            }
            Dictionary::sort(&mut entries);
        }
        self.dictionary(entries);
    }

    /// Writes items with commas between them.
    #[inline]
    pub fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl FnMut(&mut Self, T),
    ) {
        separated(self, |p, text| p.text(text), items, write);
    }

    /// Writes a value's name.
    #[inline]
    pub fn value(&mut self, value: Value) {
        self.printer.text(self.own.names.value(value));
    }

    /// Writes values' names with commas between them.
    pub fn values(&mut self, values: impl IntoIterator<Item = Value>) {
        self.separated(values, Self::value);
    }

    /// Writes some of the op's operands. Unlike [`values`](Self::values), this also serves an
    /// isolated op, whose operands are in its parent.
    #[inline]
    pub fn operands_of(&mut self, op: impl Into<Op>, operands: Range<usize>) {
        let (View { ir, names }, op) = self.subject(op.into());
        self.separated(operands, |p, index| p.text(names.value(ir.operand(op, index))));
    }

    /// The op, and the storage that has its operands and results: for an isolated op, its parent.
    pub fn outside(&self, op: impl Into<Op>) -> (&'a IsolatedOp, Op) {
        let (view, op) = self.subject(op.into());
        (view.ir, op)
    }

    /// Writes types with commas between them.
    pub fn types(&mut self, types: impl IntoIterator<Item = Type>) {
        self.separated(types, |p, ty| p.ty(ty));
    }

    /// Writes the types of values with commas between them.
    pub fn types_of(&mut self, values: impl IntoIterator<Item = Value>) {
        self.separated(values, |p, value| p.printer.ty(p.own.ir.type_of(value)));
    }

    /// Writes `(inputs) -> results`.
    pub fn signature(
        &mut self,
        inputs: impl IntoIterator<Item = Type>,
        results: impl IntoIterator<Item = Type>,
    ) {
        self.text("(");
        self.types(inputs);
        self.text(")");
        self.arrow_types(results);
    }

    /// Writes ` -> type` or ` -> (types)`.
    pub fn arrow_types(&mut self, types: impl IntoIterator<Item = Type>) {
        let types: List<Type> = types.into_iter().collect();
        let bare = matches!(*types, [only] if only.as_function().is_none());
        self.text(if bare { " -> " } else { " -> (" });
        self.types(types);
        self.text(if bare { "" } else { ")" });
    }

    /// Writes `^bb1`.
    pub fn successor(&mut self, block: Block) {
        self.label(self.own, block);
    }

    pub(super) fn label(&mut self, view: View, block: Block) {
        if let Some(label) = view.names.kept_label(block) {
            return self.text(label);
        }
        let Some(number) = view.names.block(block) else { return self.text("INVALIDBLOCK") };
        self.text("^bb");
        self.integer(number.into());
    }

    /// Writes ` {…}` with the op's attributes, less the `written` ones and defaults, if any are left.
    #[inline]
    pub fn attribute_dictionary(&mut self, op: impl Into<Op>, written: &[&str]) {
        let op = op.into();
        if !self.own.ir.attributes(op).is_empty() {
            self.remaining_attributes(op, written, " ");
        }
    }

    /// The same as ` attributes {…}`, for where a region could be mistaken for it.
    pub fn keyword_dictionary(&mut self, op: impl Into<Op>, written: &[&str]) {
        self.remaining_attributes(op.into(), written, " attributes ");
    }

    #[inline]
    fn remaining_attributes(&mut self, op: Op, written: &[&str], prefix: &str) {
        let name = self.own.ir.name(op);
        let entries = self.own.ir.attributes(op).iter();
        let entries = entries.filter(|&entry| is_unwritten(name, written, entry));
        if entries.clone().next().is_some() {
            self.text(prefix);
            self.dictionary(entries);
        }
    }

    /// Starts a new line, indented as the op is.
    pub fn newline(&mut self) {
        self.text("\n");
        self.indent(self.style.indent);
    }

    /// Runs `write` with the lines that it starts indented one step further.
    pub fn indented(&mut self, write: impl FnOnce(&mut Self)) {
        self.style.indent += 2;
        write(self);
        self.style.indent -= 2;
    }

    #[inline]
    pub(super) fn indent(&mut self, mut width: usize) {
        const BLANKS: &str = "                                ";
        while width > 0 {
            let part = width.min(BLANKS.len());
            self.text(&BLANKS[..part]);
            width -= part;
        }
    }
}

pub(super) fn generic_attributes(ir: &IsolatedOp, op: Op) -> Dictionary {
    let own = ir.name(op).extension::<Syntax>().and_then(|syntax| syntax.generic_attributes);
    own.map_or_else(|| ir.attributes(op), |attributes| attributes(op, ir))
}

/// The op's inherent attributes with their defaults, and its discardable ones.
fn split_attributes(name: OpName, attributes: Dictionary) -> (Entries, Entries) {
    let (mut inherent, discardable): (Entries, Entries) =
        attributes.iter().partition(|(key, _)| name.declares_attribute(key.as_str()));
    for field in name.definition().attributes {
        if let (Presence::Defaulted, Some(default), None) =
            (field.presence, field.default, attributes.get(field.name))
        {
            inherent.push((Name::new(field.name), default()));
            Dictionary::sort(&mut inherent);
        }
    }
    (inherent, discardable)
}

impl<'p> Deref for OpPrinter<'_, 'p> {
    type Target = Printer<'p>;

    #[inline]
    fn deref(&self) -> &Printer<'p> {
        self.printer
    }
}

impl DerefMut for OpPrinter<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.printer
    }
}
