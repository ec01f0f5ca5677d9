//! Pass managers, the pipelines in them, and the passes that wait to be added.

use std::sync::{Arc, LazyLock};

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::{DataScope, IsolatedOp};
use ir_core::pass::{
    DynPass, Element, PassManager, PassResult, Pipeline, PrintScope, Registry, Switches,
};
use ir_core::text::PrintOptions;

use super::external::{Callbacks, Description, External, Host, Refresh};
use crate::cell::Locked;
use crate::context::Context;
use crate::graph::{Afterwards, Op, pack_for_run, unpack};
use crate::guard::misuse;
use crate::pool::{Id, node};

/// The passes that pipeline text can name so far.
static REGISTERED: LazyLock<Locked<Registry>> = LazyLock::new(|| Locked::new(Registry::new()));

fn linked_passes() -> &'static Registry {
    Registry::global().unwrap_or_else(|error| misuse(error))
}

/// Lets pipeline text name the linked passes whose argument `chosen` accepts.
pub(crate) fn register(chosen: impl Fn(&str) -> bool) {
    for definition in linked_passes().iter().filter(|it| chosen(it.argument())) {
        REGISTERED.lock().add(*definition).unwrap_or_else(|error| misuse(error));
    }
}

node! {
    /// A pass that no manager has yet.
    Pass => PassNode("pass") {
        kind: Locked<Option<PassKind>> = None,
    }
}

pub(crate) enum PassKind {
    /// By its argument.
    Standard(&'static str),
    External(Description, Box<dyn Callbacks>),
}

impl Pass {
    pub(crate) fn new(kind: PassKind) -> Self {
        let pass = Self::allocate();
        pass.kind.set(Some(kind));
        pass
    }
}

node! {
    Manager => ManagerNode("pass manager") {
        /// Taken out for each use, so that a callback that comes back to it is caught.
        state: Locked<Option<State>> = None,
        /// The outermost first.
        levels: Locked<Vec<Level>> = Vec::new(),
    }
}

pub(crate) struct State {
    manager: PassManager,
    host: Arc<Host>,
    /// How many dialects the context had loaded when the passes were initialized.
    dialects: usize,
    dumps_ir: bool,
}

node! {
    /// One pipeline in a manager: the outermost or a nested one.
    Level => LevelNode("pipeline") {
        manager: Field<Option<Manager>> = None,
        path: Locked<Vec<Step>> = Vec::new(),
    }
}

/// The way to a nested pipeline. It is no index, as a run merges the pipelines between two passes.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Step {
    passes_before: usize,
    anchor: Option<String>,
    /// How many pipelines on the same anchor come between the last pass and this one.
    twins_before: usize,
}

impl Step {
    /// The indexes of the pipelines on this anchor between the same two passes.
    fn twins<'a>(&'a self, outer: &'a Pipeline) -> impl Iterator<Item = usize> {
        let mut passes = 0;
        outer.elements().iter().enumerate().filter_map(move |(index, element)| {
            let Element::Nested(nested) = element else {
                passes += 1;
                return None;
            };
            (passes == self.passes_before && nested.anchor() == self.anchor.as_deref())
                .then_some(index)
        })
    }

    fn index_in(&self, outer: &Pipeline) -> usize {
        let index = self.twins(outer).take(self.twins_before + 1).last();
        index.unwrap_or_else(|| {
            misuse("the handle is stale: a run merged its pipeline into another")
        })
    }
}

impl Manager {
    pub(crate) fn new(context: Context, anchor: &str) -> Self {
        let this = Self::allocate();
        let host = Arc::new(Host::new(context));
        let mut manager = PassManager::new(Pipeline::new(anchor));
        manager.add_instrument(Refresh(host.clone()));
        this.state.set(Some(State { manager, host, dialects: 0, dumps_ir: false }));
        this.add_level(Vec::new());
        this
    }

    pub(crate) fn destroy(self) {
        // This drops the workers' clones, which MLIR destructs before their originals.
        self.with(|state| _ = state.manager.pipeline_mut());
        self.levels.lock().drain(..).for_each(Id::free);
        self.free();
    }

    pub(crate) fn outermost(self) -> Level {
        self.levels.lock()[0]
    }

    fn add_level(self, path: Vec<Step>) -> Level {
        let level = Level::allocate();
        level.manager.set(Some(self));
        level.path.set(path);
        self.levels.lock().push(level);
        level
    }

    fn with<T>(self, work: impl FnOnce(&mut State) -> T) -> T {
        let state = self.state.lock().take();
        let mut state = state.unwrap_or_else(|| misuse("the pass manager is running"));
        let result = work(&mut state);
        self.state.set(Some(state));
        result
    }

    pub(crate) fn set_verifier(self, verify: bool) {
        self.with(|state| state.host.verifies.set(verify));
    }

    pub(crate) fn switch_on(self, set: impl FnOnce(&mut Switches)) {
        let mut switches = Switches::default();
        set(&mut switches);
        self.with(|state| switches.apply(&mut state.manager)).unwrap_or_else(|error| misuse(error));
    }

    /// Chooses how dumps are printed.
    pub(crate) fn set_print_options(self, options: PrintOptions) {
        self.with(|state| {
            state.dumps_ir = true;
            state.manager.set_printer(move |unit, out, scope| {
                let mut options = options;
                options.local_scope |= scope == PrintScope::Local;
                out.extend(unit.downcast_ref::<IsolatedOp>().map(|ir| options.print(ir)));
            });
        });
    }

    /// Says whether the run succeeded.
    pub(crate) fn run(self, op: Op) -> bool {
        self.with(
            |state| if op.is_isolated() { op.in_run(|| state.run(op)) } else { state.refuse(op) },
        )
    }
}

impl State {
    fn run(&mut self, op: Op) -> bool {
        let Self { manager, host, dialects, dumps_ir } = self;
        let context = host.context;
        for pass in manager.pipeline().passes().filter_map(<dyn DynPass>::downcast_ref::<External>)
        {
            pass.description.dialects.iter().for_each(|&dialect| _ = context.load(dialect));
            host.has_external_passes.set(true);
        }
        // As in MLIR, passes are initialized again once the context has more dialects.
        let loaded = context.loaded_count();
        if std::mem::replace(dialects, loaded) != loaded {
            manager.pipeline_mut();
        }
        // Standard passes rely on valid IR, but an external pass may be there to complete it.
        let first = manager.pipeline().passes().next();
        let needs_valid_input = first.is_some_and(|pass| pass.downcast_ref::<External>().is_none());
        manager.set_verify_input(host.verifies.get() && needs_valid_input);
        manager.set_verify_each(host.verifies.get()).set_threads(context.threads());

        host.root.set(Some(op));
        let _scope = DataScope::open();
        let mut ir = pack_for_run(op);
        if *dumps_ir {
            op.copy_blobs_to(&mut ir);
            unpack(&ir, op, Afterwards::Storage);
        }
        let mut is_done = manager.run_with(&mut ir, |output| host.deliver(output)).is_ok();
        // Passes that have only read nested ops have not had those around them verified.
        if is_done && host.verifies.get() && host.has_external_passes.get() {
            let verdict = context.threads().install(|| ir.verify());
            is_done = verdict.inspect_err(|error| context.report(error)).is_ok();
        }
        unpack(&ir, op, Afterwards::Nodes);
        host.root.set(None);
        host.has_external_passes.set(false);
        is_done
    }

    /// On an op that is not isolated, only an empty pipeline succeeds.
    fn refuse(&self, op: Op) -> bool {
        let pipeline = self.manager.pipeline();
        let name = op.name.get();
        let error = match pipeline.anchor().filter(|&anchor| anchor != name.as_str()) {
            Some(anchor) => format!("the pipeline runs on '{anchor}', but got '{name}'"),
            None if pipeline.is_empty() => return true,
            None => format!("passes cannot run on '{name}', which is not isolated from above"),
        };
        op.place().error(error);
        false
    }
}

impl Level {
    fn manager(self) -> Manager {
        self.manager.get().expect("a level is made with a manager")
    }

    fn change<T>(self, change: impl FnOnce(&mut Pipeline, &Arc<Host>) -> T) -> T {
        self.manager().with(|State { manager, host, .. }| {
            let pipeline = self.path.get().iter().fold(manager.pipeline_mut(), |outer, step| {
                outer.nested_mut(step.index_in(outer)).expect("a step leads to a pipeline")
            });
            change(pipeline, host)
        })
    }

    pub(crate) fn text(self) -> String {
        self.manager().with(|state| {
            let pipeline = self.path.get().iter().fold(state.manager.pipeline(), |outer, step| {
                match &outer.elements()[step.index_in(outer)] {
                    Element::Nested(nested) => nested,
                    _ => unreachable!("a step leads to a pipeline"),
                }
            });
            pipeline.to_string()
        })
    }

    pub(crate) fn nest(self, anchor: &str) -> Self {
        let mut path = self.path.get();
        path.push(self.change(|outer, _| {
            let passes = outer.elements().iter().filter(|it| matches!(it, Element::Pass(_)));
            let passes_before = passes.count();
            let anchor = outer.nest(anchor).anchor().map(str::to_owned);
            let step = Step { passes_before, anchor, twins_before: 0 };
            let twins_before = step.twins(outer).count() - 1;
            Step { twins_before, ..step }
        }));
        self.manager().add_level(path)
    }

    pub(crate) fn add(self, pass: Pass) {
        let kind = pass.kind.lock().take().expect("a pass is made with a kind");
        pass.free();
        let added = self.change(|pipeline, host| match kind {
            PassKind::Standard(name) => {
                pipeline.set_registry(linked_passes()).append(name).map(drop)
            }
            PassKind::External(description, callbacks) => {
                let description = Arc::new(description);
                let host = host.clone();
                let pass: Box<dyn DynPass> = Box::new(External { description, callbacks, host });
                pipeline.add(pass).map(drop)
            }
        });
        added.unwrap_or_else(|error| misuse(error.message()));
    }

    pub(crate) fn append(self, text: &str) -> PassResult {
        let registry = REGISTERED.lock().clone();
        self.change(|pipeline, _| pipeline.set_registry(&registry).append(text).map(drop))
    }

    /// Replaces the pipeline, anchor and all. The handles of those nested in it become stale.
    pub(crate) fn replace(self, text: &str) -> Result<(), Diagnostic> {
        let new = REGISTERED.lock().clone().parse(text)?;
        let manager = self.manager();
        let mut path = self.path.get();
        let is_inside = |level: &mut Self| {
            level.path.get().strip_prefix(&path[..]).is_some_and(|rest| !rest.is_empty())
        };
        manager.levels.lock().extract_if(.., is_inside).for_each(Id::free);
        let Some(last) = path.pop() else {
            self.change(|pipeline, _| *pipeline = new);
            return Ok(());
        };
        // A new anchor means a new last step.
        self.path.set(path.clone());
        path.push(self.change(|outer, _| {
            let index = last.index_in(outer);
            let step = Step { anchor: new.anchor().map(str::to_owned), ..last };
            *outer.nested_mut(index).expect("a step leads to a pipeline") = new;
            let twins_before = step.twins(outer).take_while(|&twin| twin < index).count();
            Step { twins_before, ..step }
        }));
        self.path.set(path);
        Ok(())
    }
}
