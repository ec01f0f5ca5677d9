//! Reading a whole file.

use std::fs::File;
use std::io::{self, Read, Seek};

use super::OpParser;
use super::excerpts::Excerpts;
use super::lines::Lines;
use super::parser::MODULE;
use super::pieces::{CUT_LEVELS, Pieces};
use crate::diagnostic::{Diagnostic, Position};
use crate::ir::{
    DataScope, Dialect, IsolatedOp, Location, LocationKind, Name, Op, OpName, Settings, Traits,
};
use crate::text::parse::aliases::Definitions;
use crate::text::parse::sparse_text::SparseText;
use crate::text::{ParseResult, Parser, PrintOptions};

/// Reads IR in the core dialects and any other linked ones, and verifies it.
///
/// ```
/// let module = ir_core::text::parse("func.func private @f(i32)")?;
/// assert_eq!(module.to_string(), "module {\n  func.func private @f(i32)\n}\n");
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
pub fn parse(text: impl AsRef<[u8]>) -> Result<IsolatedOp, Diagnostic> {
    ParseOptions::default().parse(text.as_ref())
}

/// How a file is read.
///
/// ```
/// let mut options = ir_core::text::ParseOptions::default();
/// options.file = "input.mlir".into();
/// let text = br#""other.op"() : () -> ()"#;
/// assert!(options.parse(text).unwrap_err().to_string().starts_with("input.mlir:1:1: error:"));
/// options.allow_unregistered = true;
/// assert!(options.parse(text).is_ok());
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ParseOptions {
    /// The file's name in locations and errors.
    pub file: String,
    /// The number of the first line, where the text is part of a file.
    pub first_line: u32,
    /// Keeps the ops, types and attributes of dialects that are not linked. Without it, the IR
    /// does not verify either if a pass creates one.
    pub allow_unregistered: bool,
    /// Puts the ops in a new module unless they are one module. Otherwise the text must be one op;
    /// if that is not isolated from above it still comes back inside a module.
    pub implicit_module: bool,
    /// Verifies what was read.
    pub verify: bool,
    /// Keeps the names of values and blocks, so that the IR prints with them from then on.
    pub keep_names: bool,
    /// Adds a note with the op to each later error about one.
    pub quote_ops: bool,
}

impl Default for ParseOptions {
    fn default() -> Self {
        Self {
            file: "<input>".to_owned(),
            first_line: 1,
            allow_unregistered: false,
            implicit_module: true,
            verify: true,
            keep_names: false,
            quote_ops: false,
        }
    }
}

/// A smaller file is simply read whole.
const LARGE_FILE_BYTES: u64 = 1 << 20;

/// Only the first gives the errors that users see. The others are faster, or take less memory.
#[derive(Clone, Copy)]
enum Mode<'a> {
    InOrder,
    InPieces,
    /// The text has these gaps.
    Sparse(&'a SparseText<'a>),
    /// The text lacks these.
    Remainder(&'a Excerpts<'a>),
}

fn without_byte_order_mark(text: &[u8]) -> &[u8] {
    text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text)
}

/// In generic form, since the op may be invalid, and with no check, which would report it again.
fn quote_op(ir: &IsolatedOp, op: Op) -> String {
    let options = PrintOptions {
        generic: true,
        assume_verified: true,
        elide_elements_above: Some(16),
        ..PrintOptions::default()
    };
    options.print_op(ir, op)
}

impl ParseOptions {
    /// Reads a file's content. Large files are read in parallel.
    pub fn parse(&self, text: &[u8]) -> Result<IsolatedOp, Diagnostic> {
        let text = without_byte_order_mark(text);
        Dialect::check_definitions()?;
        self.check_format(text)?;
        self.verified(self.read(text, Mode::InPieces).or_else(|_| self.read(text, Mode::InOrder))?)
    }

    /// Reads a whole file. A long list of functions is read a few at a time, and weights in hex go
    /// straight into their attributes, so this takes less memory than [`parse`](Self::parse).
    ///
    /// ```no_run
    /// let mut options = ir_core::text::ParseOptions::default();
    /// options.file = "model.mlir".into();
    /// let module = options.parse_file(&std::fs::File::open(&options.file)?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_file(&self, mut file: &File) -> Result<IsolatedOp, Diagnostic> {
        let unreadable = |error: io::Error| format!("cannot read '{}': {error}", self.file);
        let metadata = file.metadata().map_err(unreadable)?;
        if metadata.is_file() {
            file.rewind().map_err(unreadable)?;
        }
        if !metadata.is_file() || metadata.len() < LARGE_FILE_BYTES {
            let mut text = Vec::new();
            file.read_to_end(&mut text).map_err(unreadable)?;
            return self.parse(&text);
        }
        Dialect::check_definitions()?;
        let length = metadata.len().try_into().map_err(io::Error::other).map_err(unreadable)?;
        if let Some(excerpts) = Excerpts::find(file, length) {
            let remainder = excerpts.remainder().map_err(unreadable)?;
            if let Ok(unit) =
                self.read(without_byte_order_mark(&remainder), Mode::Remainder(&excerpts))
                && excerpts.are_read()
            {
                return self.verified(unit);
            }
        }
        let mut sparse = SparseText::read(file, length).map_err(unreadable)?;
        if sparse.has_gaps() {
            if let Ok(unit) =
                self.read(without_byte_order_mark(sparse.text()), Mode::Sparse(&sparse))
                && sparse.is_all_claimed()
            {
                return self.verified(unit);
            }
            sparse.fill_gaps().map_err(unreadable)?;
        }
        self.parse(sparse.text())
    }

    fn verified(&self, unit: IsolatedOp) -> ParseResult<IsolatedOp> {
        if self.verify {
            let _scope = DataScope::open();
            unit.verify()?;
        }
        Ok(unit)
    }

    fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(message).at(Position::new(self.file.as_str(), self.first_line, 1))
    }

    /// Names the formats that people pass by mistake.
    fn check_format(&self, text: &[u8]) -> ParseResult {
        let file = &self.file;
        match text {
            [b'M', b'L', 0xEF, b'R', ..] => Err(self
                .error("this is MLIR bytecode, and only text can be read")
                .note(format!("convert it with: mlir-opt {file} -o text.mlir"))),
            [0xFF, 0xFE, 0, 0, ..]
            | [0, 0, 0xFE, 0xFF, ..]
            | [b'\t'..=b'~', 0, 0, 0, ..]
            | [0, 0, 0, b'\t'..=b'~', ..] => {
                Err(self.error("this file is UTF-32; save it as UTF-8"))
            }
            [0xFF, 0xFE, ..]
            | [0xFE, 0xFF, ..]
            | [b'\t'..=b'~', 0, _, 0, ..]
            | [0, b'\t'..=b'~', 0, ..] => Err(self.error("this file is UTF-16; save it as UTF-8")),
            _ => Ok(()),
        }
    }

    fn read(&self, text: &[u8], mode: Mode) -> ParseResult<IsolatedOp> {
        let _scope = DataScope::open();
        let name = Name::new(&self.file);
        let file = Location::new(LocationKind::File(name, 0, 0));
        let mut parser = Parser::new(text, name, self.first_line);
        parser.allow_unregistered = self.allow_unregistered;
        parser.keep_names = self.keep_names;
        let mut p = OpParser::new(parser, Lines::new(text, file, self.first_line));
        p.cut_levels = CUT_LEVELS;
        match mode {
            Mode::InOrder => p.cut_levels = 0,
            Mode::InPieces => {}
            Mode::Sparse(sparse) => p.sparse_text = Some(sparse),
            Mode::Remainder(excerpts) => {
                p.definitions = Definitions::new(excerpts.file_bytes());
                p.excerpts = Some((excerpts.place_in(&p), excerpts));
            }
        }
        p.verifies = self.verify;
        let mut module = IsolatedOp::new(OpName::new(MODULE), file, 1);
        module.inherit(Settings {
            allow_unregistered: self.allow_unregistered,
            keep_names: self.keep_names,
            quote_op: self.quote_ops.then_some(quote_op),
        });
        let body = module.append_block(module.region(module.root(), 0), &[]);
        p.in_unit(&mut module, |p| {
            p.open_scope();
            let mut pieces = Pieces::of(None);
            while !p.at_end() {
                if !p.eat_definition()? {
                    p.next_ops(body, &mut pieces)?;
                }
            }
            p.close_scope()
        })?;

        let count = module.ops(body).count();
        if !self.implicit_module && count != 1 {
            return Err(self.error(format!("expected one top-level operation, found {count}")));
        }
        let stands_alone = |&op: &_| {
            let fits = module.name(op).as_str() == MODULE || !self.implicit_module;
            let closed = module.num_operands(op) + module.num_results(op) == 0;
            count == 1 && fits && closed && module.has(op, Traits::ISOLATED)
        };
        if let Some(op) = module.first_op(body).filter(stands_alone) {
            module = module.extract(op);
        }
        let metadata = p.parser.finish();
        if metadata != Default::default() {
            *module.metadata_mut() = metadata;
        }
        Ok(module)
    }
}
