//! Pass managers, pipelines, and passes that are written in C.

use ir_core::pass::{PassResult, ReportLayout};

use super::prelude::*;
use crate::context::DialectName;
use crate::graph::Flags;
use crate::passes::{Callbacks, Description, Execution, Level, Manager, Pass, PassKind};

fn answer(result: PassResult, callback: Writer, data: Data) -> Outcome {
    result.inspect_err(|error| callback.send(format!("{error}\n"), data)).is_ok().into()
}

export! {
    /// A manager for any isolated operation, which the caller owns.
    fn mlirPassManagerCreate(context: Context) -> Manager = Manager::new(context, "any");
    /// A manager for operations of this name, which the caller owns.
    fn mlirPassManagerCreateOnOperation(context: Context, anchor: Text) -> Manager =
        Manager::new(context, &anchor.text());
    /// Frees the manager and its passes.
    fn mlirPassManagerDestroy(manager: Option<Manager>) = manager.map_or((), Manager::destroy);
    /// The manager's outermost pipeline.
    fn mlirPassManagerGetAsOpPassManager(manager: Option<Manager>) -> Option<Level> =
        manager.map(Manager::outermost);
    /// Runs the pipeline. Handles to all that the passes keep stay valid.
    fn mlirPassManagerRunOnOp(manager: Manager, op: Op) -> Outcome = manager.run(op).into();

    /// Dumps the IR around passes: to standard error, or to files under `tree_path` unless that is
    /// empty. The two `only_on` choices narrow `after_all`.
    fn mlirPassManagerEnableIRPrinting(
        manager: Manager, before_all: bool, after_all: bool, module_scope: bool,
        only_on_change: bool, only_on_failure: bool, flags: Flags, tree_path: Text,
    ) = if before_all || after_all {
        let folder = tree_path.text();
        manager.set_print_options(flags.options.get());
        manager.switch_on(|switches| {
            switches.print_before_all = before_all;
            switches.print_after_all = after_all;
            switches.print_module_scope = module_scope;
            switches.print_after_change = after_all && only_on_change && !only_on_failure;
            switches.print_after_failure = after_all && only_on_failure;
            switches.print_tree_dir = (!folder.is_empty()).then(|| folder.into_owned().into());
        });
    };
    /// Chooses whether the IR is verified after each pass. At first it is.
    fn mlirPassManagerEnableVerifier(manager: Manager, enable: bool) = manager.set_verifier(enable);
    /// Reports the time of each pass to standard error, after each run.
    fn mlirPassManagerEnableTiming(manager: Manager) = manager.switch_on(|it| it.timing = true);
    /// Reports the passes' counters to standard error, after each run.
    fn mlirPassManagerEnableStatistics(manager: Manager, mode: DisplayMode) = {
        let layout =
            if mode == DisplayMode::List { ReportLayout::List } else { ReportLayout::Tree };
        manager.switch_on(|switches| switches.statistics_layout = Some(layout));
    };

    /// Appends a pipeline for the nested operations of this name, and gives it.
    fn mlirPassManagerGetNestedUnder(manager: Manager, anchor: Text) -> Level =
        manager.outermost().nest(&anchor.text());
    /// Appends a pipeline for the nested operations of this name, and gives it.
    fn mlirOpPassManagerGetNestedUnder(pipeline: Level, anchor: Text) -> Level =
        pipeline.nest(&anchor.text());
    /// Appends a pass, which the manager then owns. It must not be anchored on another operation.
    fn mlirPassManagerAddOwnedPass(manager: Manager, pass: Pass) = manager.outermost().add(pass);
    /// Appends a pass, which the manager then owns. It must not be anchored on another operation.
    fn mlirOpPassManagerAddOwnedPass(pipeline: Level, pass: Pass) = pipeline.add(pass);
    /// Appends elements such as `cse,func.func(sccp)`. An error goes to the callback.
    fn mlirOpPassManagerAddPipeline(
        pipeline: Level, elements: Text, callback: Writer, data: Data,
    ) -> Outcome =
        answer(pipeline.append(&elements.text()), callback, data);
    /// Replaces the pipeline with `anchor(element, ...)`. An error goes to the callback.
    fn mlirParsePassPipeline(pipeline: Level, text: Text, callback: Writer, data: Data) -> Outcome =
        answer(pipeline.replace(&text.text()), callback, data);
    /// Prints the pipeline as text that `mlirParsePassPipeline` reads.
    fn mlirPrintPassPipeline(pipeline: Level, callback: Writer, data: Data) =
        callback.send(pipeline.text(), data);

    /// A new pass, for a manager to own. An empty `anchor` lets it run on any isolated operation.
    /// The dialects are loaded before it runs. Nothing in this API reads the id or the description.
    fn mlirCreateExternalPass(
        _id: MlirTypeID, name: Text, argument: Text, _description: Text, anchor: Text,
        count: usize, dialects: ArrayMut<DialectName> [count], callbacks: PassCallbacks, data: Data,
    ) -> Pass = {
        require(callbacks.run.is_some(), "the pass has no `run` callback");
        let given = |text: Text| Some(text.text().into_owned()).filter(|it| !it.is_empty());
        let description = Description {
            name: name.text().into_owned(),
            argument: given(argument).unwrap_or_else(|| format!("unknown<{}>", name.text())),
            anchor: given(anchor),
            dialects,
        };
        Pass::new(PassKind::External(description, Instance::construct(callbacks, data)))
    };
    /// Makes the pass fail when its `run` callback returns.
    fn mlirExternalPassSignalFailure(pass: Execution) = pass.has_failed.set(true);
}

struct Instance(PassCallbacks, Data);

impl Instance {
    fn construct(callbacks: PassCallbacks, data: Data) -> Box<Self> {
        callbacks.construct.inspect(|construct| construct(data.get()));
        Box::new(Self(callbacks, data))
    }
}

impl Callbacks for Instance {
    fn initialize(&self, context: Context) -> bool {
        self.0.initialize.is_none_or(|call| call(context.into_c(), self.1.get()).is_success())
    }

    fn run(&self, op: Op, execution: Execution) {
        required(self.0.run)(op.into_c(), execution.into_c(), self.1.get());
    }

    fn duplicate(&self) -> Box<dyn Callbacks> {
        let clone = self.0.clone.unwrap_or_else(|| misuse("the pass has no `clone` callback"));
        Self::construct(self.0, Data::new(clone(self.1.get())))
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        self.0.destruct.inspect(|destruct| destruct(self.1.get()));
    }
}
