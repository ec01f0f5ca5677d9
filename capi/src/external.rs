//! Passes that are written in C, and what they may do while they run.

use std::cell::RefCell;
use std::sync::Arc;

use ir_core::diagnostic::{Diagnostic, Severity};
use ir_core::ir::IsolatedOp;
use ir_core::pass::{DynPass, Event, Instrument, Output, PassContext, PassResult, Unit};

use crate::context::{Context, Place};
use crate::graph::{Afterwards, Op, bound_to, pack_for_run, unpack};
use crate::guard::require;
use crate::pool::{Field, Locked, node};

/// The error of a pass that gave up. As in MLIR, handlers do not hear of it.
const GAVE_UP: &str = "the external pass failed";

/// One instance of a pass in C. Dropping it is `destruct`.
pub(crate) trait Callbacks: Send {
    fn initialize(&self, context: Context) -> bool;
    fn run(&self, op: Op, execution: Execution);
    fn duplicate(&self) -> Box<dyn Callbacks>;
}

node! {
    /// One run of an external pass on one op.
    Execution => ExecutionNode("pass execution") {
        has_failed: Locked<bool> = false,
    }
}

/// What all the instances of a pass share.
pub(crate) struct Description {
    pub(crate) name: String,
    pub(crate) argument: String,
    pub(crate) anchor: Option<String>,
    pub(crate) dialects: Vec<&'static str>,
}

/// What external passes know of the manager that they are in.
pub(crate) struct Host {
    pub(crate) context: Context,
    pub(crate) verifies: Field<bool>,
    /// The op that the manager is running on.
    pub(crate) root: Field<Option<Op>>,
    pub(crate) has_external_passes: Field<bool>,
    /// The errors of parallel passes. A note with its index keeps each one's turn in the output.
    held_errors: Locked<Vec<Held>>,
}

type Held = (Place, Vec<u8>);

impl Host {
    pub(crate) fn new(context: Context) -> Self {
        Self {
            context,
            verifies: Field::new(true),
            root: Field::new(None),
            has_external_passes: Field::new(false),
            held_errors: Locked::new(Vec::new()),
        }
    }

    /// Passes on the output of a run.
    pub(crate) fn deliver(&self, output: Output) {
        let Output::Diagnostic(diagnostic) = output else { return output.print() };
        match (diagnostic.severity(), diagnostic.message().parse::<usize>()) {
            (Severity::Note, Ok(index)) => {
                let (place, message) = self.held_errors.lock()[index].clone();
                place.emit(Severity::Error, &message);
            }
            // The manager's advice on pipelines, which a program for MLIR does not expect.
            (Severity::Warning, _) if diagnostic.position().is_none() => {}
            _ if diagnostic.message() == GAVE_UP => {}
            _ => {
                let of_root = || self.root.get()?.location.get().position();
                let position = diagnostic.position().cloned().or_else(of_root);
                self.context.report(&diagnostic.at(position));
            }
        }
    }

    pub(crate) fn end_run(&self) {
        self.root.set(None);
        self.has_external_passes.set(false);
        self.held_errors.lock().clear();
    }

    fn hold(&self, error: Held, cx: &mut PassContext) {
        let mut held = self.held_errors.lock();
        let note = Diagnostic::new(Severity::Note, held.len().to_string());
        held.push(error);
        drop(held);
        cx.emit(note);
    }
}

/// Keeps the nodes up to date between passes, since an external pass may read the ops around its own.
pub(crate) struct Refresh(pub(crate) Arc<Host>);

impl Instrument for Refresh {
    fn after_pass(&self, _: &dyn DynPass, unit: &dyn Unit, _: &mut Event) {
        if self.0.has_external_passes.get()
            && let Some(ir) = unit.downcast_ref()
            && let Some(op) = bound_to(ir)
        {
            unpack(ir, op, Afterwards::Storage);
        }
    }
}

/// The external pass that a thread is in.
struct Running {
    op: Op,
    /// Present if siblings run at the same time.
    errors: Option<Vec<Held>>,
}

thread_local!(static RUNNING: RefCell<Option<Running>> = const { RefCell::new(None) });

/// The op of this thread's pass, if other threads may be changing its siblings.
pub(crate) fn parallel_unit() -> Option<Op> {
    RUNNING.with_borrow(|running| running.as_ref().filter(|it| it.errors.is_some()).map(|it| it.op))
}

/// Emits an error: at once, or from a parallel pass in the order of the module.
pub(crate) fn emit_error(place: Place, message: &[u8]) {
    let held = RUNNING.with_borrow_mut(|running| {
        running.as_mut()?.errors.as_mut().map(|errors| errors.push((place, message.to_vec())))
    });
    if held.is_none() {
        place.emit(Severity::Error, message);
    }
}

/// Stops a pass that is about to change `op` or its content, if that is in the hands of other passes.
pub(crate) fn check_may_change(op: Option<Op>) {
    if RUNNING.with_borrow(Option::is_some) {
        let unit = op.and_then(|op| op.and_ancestors().find(|op| op.is_isolated()));
        let is_taken = unit.is_some_and(|unit| unit.binding.is_some());
        require(!is_taken, "a pass may change only the operation that it runs on");
    }
}

pub(crate) struct External {
    pub(crate) description: Arc<Description>,
    pub(crate) callbacks: Box<dyn Callbacks>,
    pub(crate) host: Arc<Host>,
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
        let (description, host) = (self.description.clone(), self.host.clone());
        Box::new(Self { description, callbacks: self.callbacks.duplicate(), host })
    }

    fn initialize(&mut self, _: &mut ir_core::pass::InitContext) -> PassResult {
        if self.callbacks.initialize(self.host.context) { Ok(()) } else { Err(GAVE_UP.into()) }
    }

    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        let ir: &mut IsolatedOp = unit.downcast_mut().expect("C has one IR");
        let op = bound_to(ir).expect("the nodes are refreshed after each pass");
        unpack(ir, op, Afterwards::Nodes);

        let is_parallel = self.host.context.is_threaded.get() && self.host.root.get() != Some(op);
        let outer = RUNNING.replace(Some(Running { op, errors: is_parallel.then(Vec::new) }));
        let execution = Execution::allocate();
        self.callbacks.run(op, execution);
        let has_failed = *execution.has_failed.lock();
        execution.free();
        let errors = RUNNING.replace(outer).and_then(|running| running.errors);
        errors.into_iter().flatten().for_each(|error| self.host.hold(error, cx));

        let refusal;
        (*ir, refusal) = pack_for_run(op);
        if has_failed {
            return Err(GAVE_UP.into());
        }
        refusal.filter(|_| self.host.verifies.get()).map_or(Ok(()), Err)
    }
}
