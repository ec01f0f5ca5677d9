//! Parsing, printing and verifying nodes, with MLIR's choice of scope for each.

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::{self, IsolatedOp, Location, LocationKind, Name, Traits, VerifyResult};
use ir_core::text::{ParseOptions, PrintOptions, Subject};

use super::pack::{Focus, Packed, Purpose, pack};
use super::{Afterwards, Block, Op, Origin, Value, unpack};
use crate::context::Context;
use crate::external;

/// Reads a module, or ops to put in one. An error goes to the context's handlers.
pub(crate) fn parse_module(context: Context, text: &[u8]) -> Option<Op> {
    parse(context, text, context.parse_options(""))
}

/// Reads one op of any kind. An error goes to the context's handlers.
pub(crate) fn parse_op(context: Context, text: &[u8], file: &str) -> Option<Op> {
    let mut options = context.parse_options(file);
    options.implicit_module = false;
    let nowhere = Location::new(LocationKind::File(Name::new(&options.file), 0, 0));
    let top = parse(context, text, options)?;
    // An op that is not isolated comes in a module that is not in the text.
    let inner = top.blocks().next().and_then(|body| body.ops.first());
    let Some(op) = inner.filter(|_| top.location.get() == nowhere) else { return Some(top) };
    op.detach();
    top.destroy();
    Some(op)
}

fn parse(context: Context, text: &[u8], options: ParseOptions) -> Option<Op> {
    let parsed = options.parse(text).and_then(|ir| load_dialects(context, &ir).map(|()| ir));
    let ir = parsed.inspect_err(|error| context.report(error)).ok()?;
    let op = Op::new(context, ir.name(ir.root()), Location::UNKNOWN, []);
    unpack(&ir, op, Afterwards::Nodes);
    Some(op)
}

fn load_dialects(context: Context, ir: &IsolatedOp) -> VerifyResult {
    std::iter::once(ir.root()).chain(ir.descendants(ir.root())).try_for_each(|op| {
        let dialect = ir.name(op).dialect();
        if !(context.load_if_registered(dialect) || context.allows_unregistered.get()) {
            let error =
                format!("is in the dialect '{dialect}', which the context has not registered");
            return Err(ir.error(op, error));
        }
        ir.isolated(op).map_or(Ok(()), |unit| load_dialects(context, unit))
    })
}

impl Op {
    /// What is wrong with the op and those in it.
    pub(crate) fn errors(self) -> Vec<Diagnostic> {
        // Some ops have rules about those around them, but none looks beyond an isolated one.
        let mut chain = vec![self];
        for op in self.and_ancestors().skip(1) {
            chain.push(op);
            if op.is_isolated() {
                break;
            }
        }
        let packed = pack(chain[chain.len() - 1], Purpose::Verify(&chain));
        let Some((_, Subject::Op(op))) = packed.focus else { unreachable!("the op was packed") };
        match packed.refusal_of(self, op) {
            Some(refusal) => vec![refusal],
            None => errors(&packed.ir, op),
        }
    }

    pub(crate) fn print(self, mut options: PrintOptions) -> String {
        let top = self.naming_scope(options.local_scope);
        options.local_scope |= self.block.is_some();
        print(top, Focus::Op(self), options)
    }

    /// The op in which values are numbered. It never has siblings that other threads are changing.
    fn naming_scope(self, is_local: bool) -> Self {
        let limit = external::parallel_unit();
        let is_scope = |&op: &Self| {
            Some(op) == limit || (is_local && op.is_isolated()) || op.parent().is_none()
        };
        self.and_ancestors().find(is_scope).unwrap_or(self)
    }
}

impl Block {
    pub(crate) fn print(self) -> String {
        let Some(parent) = self.parent() else { return "<<UNLINKED BLOCK>>\n".to_owned() };
        let mut options = PrintOptions::default();
        options.local_scope = true;
        print(parent.naming_scope(false), Focus::Block(self), options)
    }
}

impl Value {
    pub(crate) fn print(self) -> String {
        match self.origin() {
            Origin::Result(op) => op.print(PrintOptions::default()),
            Origin::Argument(..) => {
                let (ty, index) = (self.ty.get(), self.index.get());
                format!("<block argument> of type '{ty}' at index: {index}")
            }
        }
    }
}

fn print(top: Op, focus: Focus, mut options: PrintOptions) -> String {
    let packed = pack(top, Purpose::Print(focus));
    options.generic = options.generic
        || packed.refusal_of(top, packed.top).is_some()
        || packed.ir.verify_op(packed.top).is_err();
    let (path, subject) = packed.focus.as_ref().expect("the focus is in the packed op");
    options.print_within(&packed.ir, packed.top, path, *subject)
}

/// As in MLIR, each faulty isolated op has its say, and the op around them only if there is none.
fn errors(ir: &IsolatedOp, op: ir::Op) -> Vec<Diagnostic> {
    let Err(first) = ir.verify_op(op) else { return Vec::new() };
    let (ir, op) = ir.enter(op);
    let units = ir.descendants(op).filter_map(|op| ir.isolated(op));
    let nested: Vec<_> = units.flat_map(|unit| errors(unit, unit.root())).collect();
    if nested.is_empty() { vec![first] } else { nested }
}

impl Packed {
    /// Also checks the op's place, which its packed copy does not show.
    fn refusal_of(&self, op: Op, packed: ir::Op) -> Option<Diagnostic> {
        let is_last = op.block.is_some() && op.next().is_none();
        let is_misplaced = op.name.get().has(Traits::TERMINATOR) && !is_last;
        let misplaced =
            is_misplaced.then(|| self.ir.error(packed, "must be the last op in a block"));
        misplaced.or_else(|| self.refusal.clone())
    }
}
