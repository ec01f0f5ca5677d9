//! Passes that are written in C.
//!
//! They work on nodes, and Rust passes on storages. Each side is brought up to date only when the
//! other has changed something, so a pass that only reads costs next to nothing.

use std::sync::Arc;
use std::{error, fmt};

use ir_core::diagnostic::{Diagnostic, Severity};
use ir_core::ir::IsolatedOp;
use ir_core::pass::{
    DynPass, Event, Failure, InitContext, Instrument, Output, PassContext, PassResult, Pipeline,
    Unit,
};

use crate::cell::Field;
use crate::context::{Context, DialectName, Message, hold_back};
use crate::graph::{Afterwards, Op, bound_to, repack, unpack};
use crate::pool::node;

/// The error of a pass that gave up. As in MLIR, handlers do not hear of it.
#[derive(Debug)]
struct GaveUp;

impl fmt::Display for GaveUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the external pass failed")
    }
}

impl error::Error for GaveUp {}

/// One instance of a pass in C. Dropping it is `destruct`.
pub(crate) trait Callbacks: Send {
    fn initialize(&self, context: Context) -> bool;
    fn run(&self, op: Op, execution: Execution);
    fn duplicate(&self) -> Box<dyn Callbacks>;
}

node! {
    /// One run of an external pass on one op.
    Execution => ExecutionNode("pass execution") {
        has_failed: Field<bool> = false,
    }
}

/// What all the instances of a pass share.
pub(crate) struct Description {
    pub(crate) name: String,
    pub(crate) argument: String,
    pub(crate) anchor: Option<String>,
    pub(crate) dialects: Vec<DialectName>,
}

/// What external passes know of the manager that they are in.
pub(super) struct Host {
    pub(super) context: Context,
    pub(super) verifies: Field<bool>,
    /// The op that the manager is running on.
    pub(super) root: Field<Option<Op>>,
    pub(super) has_external_passes: Field<bool>,
}

impl Host {
    pub(super) fn new(context: Context) -> Self {
        Self {
            context,
            verifies: Field::new(true),
            root: Field::new(None),
            has_external_passes: Field::new(false),
        }
    }

    /// Passes on the output of a run.
    pub(super) fn deliver(&self, output: Output) {
        let Output::Diagnostic(diagnostic) = output else { return output.print() };
        // The manager's advice on pipelines is nothing that a program for MLIR expects.
        let is_advice =
            diagnostic.severity() == Severity::Warning && diagnostic.position().is_none();
        if let Some(message) = diagnostic.downcast_ref::<Message>() {
            message.emit();
        } else if !is_advice && diagnostic.downcast_ref::<GaveUp>().is_none() {
            let of_root = || self.root.get()?.location.get().position();
            let position = diagnostic.position().cloned().or_else(of_root);
            self.context.report(&diagnostic.at(position));
        }
    }
}

/// Keeps up to date the nodes that an external pass may read around its own op.
pub(super) struct Refresh(pub(super) Arc<Host>);

impl Refresh {
    fn refresh(&self, unit: &dyn Unit, is_needed: fn(&IsolatedOp) -> bool) {
        if self.0.has_external_passes.get()
            && let Some(ir) = unit.downcast_ref::<IsolatedOp>().filter(|ir| is_needed(ir))
            && let Some(op) = bound_to(ir)
        {
            unpack(ir, op, Afterwards::Storage);
        }
    }
}

impl Instrument for Refresh {
    fn after_pass(&self, _: &dyn DynPass, unit: &dyn Unit, _: &mut Event) {
        self.refresh(unit, |ir| ir.isolated_ops().next().is_some());
    }

    fn after_pipeline(&self, _: &Pipeline, unit: &dyn Unit, _: Option<&Failure>, _: &mut Event) {
        self.refresh(unit, |_| true);
    }
}

pub(super) struct External {
    pub(super) description: Arc<Description>,
    pub(super) callbacks: Box<dyn Callbacks>,
    pub(super) host: Arc<Host>,
}

impl External {
    /// Says whether the callback succeeded.
    fn call(&self, op: Op, cx: &mut PassContext) -> bool {
        let is_parallel = self.host.context.is_threaded.get() && self.host.root.get() != Some(op);
        let execution = Execution::allocate();
        let run = || op.in_pass(is_parallel, || self.callbacks.run(op, execution));
        if is_parallel {
            // Each message goes as a note, which keeps its turn in the output and fails nothing.
            for message in hold_back(run) {
                cx.emit(Diagnostic::new(Severity::Note, "").with_error(message));
            }
        } else {
            run();
        }
        let has_failed = execution.has_failed.get();
        execution.free();
        !has_failed
    }
}

impl DynPass for External {
    fn argument(&self) -> &str {
        &self.description.argument
    }

    fn name(&self) -> &str {
        &self.description.name
    }

    fn anchor(&self) -> Option<&str> {
        self.description.anchor.as_deref()
    }

    fn accepts(&self, unit: &dyn Unit) -> bool {
        self.anchor().is_none_or(|anchor| anchor == unit.anchor())
    }

    fn clone_pass(&self) -> Box<dyn DynPass> {
        Box::new(Self {
            description: self.description.clone(),
            callbacks: self.callbacks.duplicate(),
            host: self.host.clone(),
        })
    }

    fn initialize(&mut self, _: &mut InitContext) -> PassResult {
        if self.callbacks.initialize(self.host.context) { Ok(()) } else { Err(GaveUp.into()) }
    }

    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        let ir = unit.downcast_mut::<IsolatedOp>().expect("C has one IR");
        let op = bound_to(ir).expect("the nodes around a unit are up to date");
        unpack(ir, op, Afterwards::Storage);
        let has_succeeded = self.call(op, cx);
        let id = ir.id();
        let refusal = repack(ir, op);
        match refusal {
            _ if !has_succeeded => Err(GaveUp.into()),
            _ if !self.host.verifies.get() => Ok(()),
            Some(refusal) => Err(refusal),
            // The manager verifies only changes, but the input may not have been verified yet.
            None if ir.id() == id => ir.verify(),
            None => Ok(()),
        }
    }
}
