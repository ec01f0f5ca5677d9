//! Writing a whole file, or one op out of it.

use std::{fmt, io};

use super::OpPrinter;
use super::names::Names;
use super::printer::{Style, View};
use super::stream::{Batch, Output, Sink};
use crate::ir::{Block, IsolatedOp, Op, Value};
use crate::stack::with_room;
use crate::text::{PrintOptions, Printer};

/// What [`PrintOptions::print_within`] prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// An op, with all that is in it.
    Op(Op),
    /// A block, with its label.
    Block(Block),
}

impl PrintOptions {
    /// The text of an isolated op. If it is not valid, that is the generic form.
    ///
    /// ```
    /// let module = ir_core::text::parse("module {}")?;
    /// let mut options = ir_core::text::PrintOptions::default();
    /// options.generic = true;
    /// assert!(options.print(&module).starts_with("\"builtin.module\"()"));
    /// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
    /// ```
    pub fn print(&self, ir: &IsolatedOp) -> String {
        self.file(ir, None)
    }

    /// The same, passed to a writer piece by piece. Large files are written in parallel.
    pub fn write(&self, ir: &IsolatedOp, writer: &mut dyn io::Write) -> io::Result<()> {
        let mut output = Output(writer, Ok(()));
        self.file(ir, Some(&mut output));
        output.1
    }

    /// The text of one op, with no aliases, and with the names that values have in their isolated op.
    pub fn print_op(&self, ir: &IsolatedOp, op: Op) -> String {
        self.excerpt(ir, Subject::Op(op), op)
    }

    /// The same for a block with its label.
    pub fn print_block(&self, ir: &IsolatedOp, block: Block) -> String {
        self.excerpt(ir, Subject::Block(block), ir.block_owner(block).unwrap_or(ir.root()))
    }

    /// The name that a value has when its isolated op is printed by itself.
    pub fn print_value(&self, ir: &IsolatedOp, value: Value) -> String {
        let mut names = Names::default();
        names.assign_top(ir, ir.root(), &self.suited_to(ir, ir.root()));
        names.value(value).to_owned()
    }

    /// The text of a part of `top`, with the names that values have when all of `top` is printed.
    ///
    /// `path` lists the nested isolated ops to enter, outermost first, to reach the storage that
    /// has `subject`. Unless the scope is local, the text is a file, with the aliases that it needs.
    #[doc(hidden)] // For the C library.
    pub fn print_within(&self, ir: &IsolatedOp, top: Op, path: &[Op], subject: Subject) -> String {
        self.suited_to(ir, top).run(ir, top, path, subject, None)
    }

    /// The names that values have when all of `top` is printed. For each op, outer ones first, come
    /// those of its results and then those of its blocks' arguments.
    #[doc(hidden)] // For the C library.
    pub fn value_names(&self, ir: &IsolatedOp, top: Op) -> Vec<String> {
        let options = self.suited_to(ir, top);
        let mut names = Names::default();
        names.assign_top(ir, top, &options);
        let mut all = Vec::new();
        options.list_names(ir, top, &names, &mut all);
        all
    }

    fn list_names(&self, ir: &IsolatedOp, top: Op, names: &Names, all: &mut Vec<String>) {
        for op in std::iter::once(top).chain(ir.descendants(top)) {
            let blocks = ir.regions(op).flat_map(|region| ir.blocks(region));
            let values = ir.results(op).chain(blocks.flat_map(|block| ir.arguments(block)));
            all.extend(values.map(|value| names.value(value).to_owned()));
            if let Some(unit) = ir.isolated(op) {
                let mut inner = Names::default();
                inner.assign(unit, unit.root(), names.start_of(op), self);
                with_room(|| self.list_names(unit, unit.root(), &inner, all));
            }
        }
    }

    /// These options, but with the generic form if `top` is not valid.
    fn suited_to(&self, ir: &IsolatedOp, top: Op) -> Self {
        let is_valid =
            || if top == ir.root() { ir.is_well_formed() } else { ir.verify_op(top).is_ok() };
        Self { generic: self.generic || !(self.assume_verified || is_valid()), ..*self }
    }

    fn excerpt(&self, ir: &IsolatedOp, subject: Subject, inside: Op) -> String {
        let top = ir.ancestors(inside).last().unwrap_or(inside);
        Self { local_scope: true, ..*self }.print_within(ir, top, &[], subject)
    }

    fn file(&self, ir: &IsolatedOp, sink: Option<&mut dyn Sink>) -> String {
        self.suited_to(ir, ir.root()).run(ir, ir.root(), &[], Subject::Op(ir.root()), sink)
    }

    fn run(
        &self,
        mut ir: &IsolatedOp,
        top: Op,
        path: &[Op],
        subject: Subject,
        mut sink: Option<&mut dyn Sink>,
    ) -> String {
        let metadata = ir.metadata();
        let mut names = Names::default();
        names.assign_top(ir, top, self);
        for &nested in path {
            let start = names.start_of(nested).clone();
            ir = ir.isolated(nested).expect("the path leads through isolated ops");
            names.assign(ir, ir.root(), &start, self);
        }
        let view = View { ir, names: &names };
        let mut collector = Printer::collecting(self);
        // Many files need no alias or resource, and skip the dry run.
        if self.may_need_definitions(ir) {
            subject.write(&mut collector, view, None);
        }
        let aliases = collector.into_aliases();
        let mut printer = Printer::with_aliases(self, &aliases);
        printer.pending_hex = sink.is_some().then(Default::default);
        printer.definitions_before();
        subject.write(&mut printer, view, sink.as_deref_mut().map(|sink| sink as &mut dyn Sink));
        if !self.local_scope {
            printer.text("\n");
            printer.definitions_after(metadata);
        }
        if let Some(sink) = sink {
            sink.take(&mut printer);
        }
        printer.out
    }
}

impl Subject {
    fn write(self, printer: &mut Printer, own: View, sink: Option<&mut dyn Sink>) {
        let style =
            Style { generic: printer.options.generic, indent: 0, default_dialect: "builtin" };
        let sink = sink.map(|sink| sink as &mut dyn Sink);
        let mut p =
            OpPrinter { printer, own, outside: None, style, spare_names: &mut Vec::new(), sink };
        match self {
            Self::Op(op) => p.op(op, &mut Batch::alone()),
            Self::Block(block) => p.block(block, true, false),
        }
    }
}

/// The op as a whole file, in custom form.
impl fmt::Display for IsolatedOp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&PrintOptions::default().print(self))
    }
}

impl fmt::Debug for IsolatedOp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
