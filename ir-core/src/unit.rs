//! What makes an [`IsolatedOp`] something that the pass manager can run on.

use crate::diagnostic::{Diagnostic, Position, nearest};
use crate::ir::{CallGraph, DataScope, Dominance, IsolatedOp, OpName, SymbolTable, Traits};
use crate::pass::{Analyses, Analysis, AnchorKind, PrintScope, Stage, Unit};
use crate::stack::with_room;
use crate::text::PrintOptions;

impl Unit for IsolatedOp {
    #[inline]
    fn anchor(&self) -> &str {
        self.name(self.root()).as_str()
    }

    fn label(&self) -> Option<String> {
        self.symbol_name(self.root()).map(|name| format!("@{name}"))
    }

    fn position(&self) -> Option<Position> {
        self.location(self.root()).position()
    }

    fn nested(&mut self) -> Vec<&mut dyn Unit> {
        let ops = self.isolated_children();
        self.isolated_many_mut(&ops).into_iter().map(|(_, unit)| unit as &mut dyn Unit).collect()
    }

    fn nested_at(&mut self, index: usize) -> Option<&mut dyn Unit> {
        self.isolated_child_mut(index).map(|unit| unit as &mut dyn Unit)
    }

    fn retain_nested(&mut self, keep: &mut dyn FnMut() -> bool) {
        for op in self.isolated_children() {
            if !keep() && !self.results(op).any(|result| self.is_used(result)) {
                self.erase_op(op);
            }
        }
    }

    fn verify(&self) -> Result<(), Diagnostic> {
        IsolatedOp::verify(self)
    }

    /// The IR's verifier skips what has not changed, and works in parallel.
    fn verify_all(&mut self) -> Result<(), Diagnostic> {
        IsolatedOp::verify(self)
    }

    fn print(&self, out: &mut String, scope: PrintScope) {
        let options = PrintOptions {
            local_scope: scope == PrintScope::Local,
            debug_info: scope == PrintScope::Reproducer,
            ..PrintOptions::default()
        };
        out.push_str(&options.print(self));
    }

    #[inline]
    fn revision(&self) -> Option<u64> {
        Some(IsolatedOp::revision(self))
    }

    fn data_bytes(&self) -> usize {
        IsolatedOp::data_bytes(self)
    }

    fn scope(&self) -> Option<Box<dyn std::any::Any>> {
        Some(Box::new(DataScope::for_run(|| self.data_bytes())?))
    }

    fn id(&self) -> Option<u64> {
        Some(IsolatedOp::id(self))
    }

    fn size(&self) -> usize {
        IsolatedOp::size(self)
    }

    fn classify_anchor(&self, anchor: &str) -> AnchorKind {
        match OpName::registered(anchor) {
            Some(name) if name.has(Traits::ISOLATED) => AnchorKind::Unit,
            Some(_) => AnchorKind::NotIsolated,
            None => {
                let isolated = OpName::all().into_iter().filter(|name| name.has(Traits::ISOLATED));
                let nearest = nearest(anchor, isolated.map(OpName::as_str)).map(str::to_owned);
                AnchorKind::Unknown { nearest }
            }
        }
    }

    fn check_nested_anchor(&self, anchor: &str) -> Result<(), Diagnostic> {
        if OpName::registered(anchor).is_some() {
            return Ok(());
        }
        let blocks = self.regions(self.root()).flat_map(|region| self.blocks(region));
        let mut ops = blocks.flat_map(|block| self.ops(block));
        let Some(op) = ops.find(|&op| self.name(op).as_str() == anchor) else { return Ok(()) };
        let hint = "link its dialect, or run the passes on the function or module around it";
        Err(self.error(op, "is unregistered, so passes cannot run on it").note(hint))
    }

    fn after_nested(&mut self) -> Result<(), Diagnostic> {
        self.mend_placement();
        self.add_requested_symbols()
    }

    fn after_run(&mut self) -> Result<(), Diagnostic> {
        self.keep_data_of_products();
        self.check_no_requests("but no symbol table is around it: run the pipeline on the module")
    }

    fn path_to(&mut self, anchor: &str) -> Option<Vec<String>> {
        path_to(self, anchor)
    }
}

fn path_to(ir: &IsolatedOp, anchor: &str) -> Option<Vec<String>> {
    ir.isolated_ops().find_map(|(op, unit)| {
        let mut path =
            if unit.anchor() == anchor { Vec::new() } else { with_room(|| path_to(unit, anchor))? };
        for op in std::iter::once(op).chain(ir.ancestors(op)).filter(|&op| op != ir.root()) {
            path.insert(0, ir.name(op).to_string());
        }
        Some(path)
    })
}

/// A module as a stage, for a front end that lowers its own IR to this one, or a back end.
impl Stage for IsolatedOp {
    const ANCHOR: &str = "builtin.module";

    fn holds(anchor: &str) -> bool {
        OpName::registered(anchor).is_some_and(|name| name.has(Traits::ISOLATED))
    }
}

impl Analysis for Dominance {
    type Unit = IsolatedOp;

    fn compute(ir: &IsolatedOp, _: &mut Analyses) -> Result<Self, Diagnostic> {
        Ok(Self::new(ir))
    }
}

/// The symbols directly in the unit.
impl Analysis for SymbolTable {
    type Unit = IsolatedOp;

    fn compute(ir: &IsolatedOp, _: &mut Analyses) -> Result<Self, Diagnostic> {
        Ok(Self::new(ir, ir.root()))
    }
}

impl Analysis for CallGraph {
    type Unit = IsolatedOp;

    fn compute(ir: &IsolatedOp, _: &mut Analyses) -> Result<Self, Diagnostic> {
        Ok(Self::new(ir))
    }
}
