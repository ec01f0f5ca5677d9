//! The adapter: all that the pass manager needs to know about walrus's IR.

use std::fmt::Write;

use ir_core::diagnostic::Diagnostic;
use ir_core::pass::{AnchorKind, PrintScope, Unit};
use ref_cast::RefCast;
use walrus::ir::{Instr, InstrSeq, Visitor, dfs_in_order};
use walrus::{FunctionKind, LocalFunction};

pub(crate) const MODULE: &str = "wasm.module";
const FUNCTION: &str = "wasm.func";

pub(crate) struct Module(pub(crate) walrus::Module);

/// A function with a body. `RefCast` lends out walrus's own as this type, which can have our traits.
#[derive(RefCast)]
#[repr(transparent)]
pub(crate) struct Function(walrus::Function);

impl Function {
    pub(crate) fn body_mut(&mut self) -> &mut LocalFunction {
        self.0.kind.unwrap_local_mut()
    }

    fn body(&self) -> &LocalFunction {
        self.0.kind.unwrap_local()
    }
}

fn has_body(function: &walrus::Function) -> bool {
    matches!(function.kind, FunctionKind::Local(_))
}

impl Unit for Module {
    fn anchor(&self) -> &str {
        MODULE
    }

    fn nested(&mut self) -> Vec<&mut dyn Unit> {
        let functions = self.0.funcs.iter_mut().filter(|function| has_body(function));
        functions.map(|function| Function::ref_cast_mut(function) as _).collect()
    }

    fn print(&self, out: &mut String, scope: PrintScope) {
        for function in self.0.funcs.iter().filter(|function| has_body(function)) {
            Function::ref_cast(function).print(out, scope);
        }
    }

    fn verify(&self) -> Result<(), Diagnostic> {
        let exists = |id| self.0.funcs.iter().any(|function| function.id() == id);
        match self.0.start {
            Some(start) if !exists(start) => Err("the start function is gone".into()),
            _ => Ok(()),
        }
    }

    fn classify_anchor(&self, anchor: &str) -> AnchorKind {
        match ir_core::diagnostic::nearest(anchor, [MODULE, FUNCTION]) {
            Some(nearest) if nearest == anchor => AnchorKind::Unit,
            nearest => AnchorKind::Unknown { nearest: nearest.map(str::to_owned) },
        }
    }
}

impl Unit for Function {
    fn anchor(&self) -> &str {
        FUNCTION
    }

    fn label(&self) -> Option<String> {
        let index = || self.0.id().index().to_string();
        Some(format!("${}", self.0.name.clone().unwrap_or_else(index)))
    }

    fn size(&self) -> usize {
        self.body().size() as usize
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        let _ = writeln!(out, "func {}", self.label().unwrap_or_default());
        dfs_in_order(&mut Printer { out, depth: 0 }, self.body(), self.body().entry_block());
    }
}

/// Prints one instruction a line, indented by its depth.
struct Printer<'a> {
    out: &'a mut String,
    depth: usize,
}

impl Visitor<'_> for Printer<'_> {
    fn start_instr_seq(&mut self, _: &InstrSeq) {
        self.depth += 1;
    }

    fn visit_instr(&mut self, instr: &Instr, _: &walrus::InstrLocId) {
        let _ = writeln!(self.out, "{}{instr:?}", "  ".repeat(self.depth));
    }

    fn end_instr_seq(&mut self, _: &InstrSeq) {
        self.depth -= 1;
        let _ = writeln!(self.out, "{}end", "  ".repeat(self.depth));
    }
}
