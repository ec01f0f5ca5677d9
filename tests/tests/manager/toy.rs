//! A tree of numbers as an IR, passes made from closures, and one way to run them.

use std::num::NonZero;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use clap::{Args, Command, FromArgMatches};
use ir_core::diagnostic::{Diagnostic, nearest};
use ir_core::pass::*;

/// A `module` or a `func`. Its value must not be negative, and its children's names must differ.
pub(crate) struct Node {
    anchor: &'static str,
    pub(crate) name: String,
    pub(crate) value: i64,
    pub(crate) children: Vec<Node>,
    pub(crate) tracks_changes: bool,
    pub(crate) verified: AtomicUsize,
    id: u64,
    revision: u64,
}

pub(crate) fn func(name: &str, value: i64) -> Node {
    Node { anchor: "func", value, ..module(name, []) }
}

pub(crate) fn module(name: &str, children: impl IntoIterator<Item = Node>) -> Node {
    static IDS: AtomicU64 = AtomicU64::new(0);
    Node {
        anchor: "module",
        name: name.into(),
        value: 0,
        children: children.into_iter().collect(),
        tracks_changes: true,
        verified: AtomicUsize::new(0),
        id: IDS.fetch_add(1, Relaxed),
        revision: 0,
    }
}

/// `module top {func a = 1, func b = 2, func c = 3}`
pub(crate) fn abc() -> Node {
    module("top", [func("a", 1), func("b", 2), func("c", 3)])
}

impl Node {
    pub(crate) fn set(&mut self, value: i64) {
        self.value = value;
        self.revision += 1;
    }

    pub(crate) fn values(&self) -> Vec<i64> {
        self.children.iter().map(|child| child.value).collect()
    }
}

impl Unit for Node {
    fn anchor(&self) -> &str {
        self.anchor
    }

    fn label(&self) -> Option<String> {
        Some(format!("@{}", self.name))
    }

    fn nested(&mut self) -> Vec<&mut dyn Unit> {
        self.children.iter_mut().map(|child| child as _).collect()
    }

    fn verify(&self) -> PassResult {
        self.verified.fetch_add(1, Relaxed);
        if self.value < 0 {
            return Err(format!("{} is negative", self.name).into());
        }
        match self.children.windows(2).find(|pair| pair[0].name == pair[1].name) {
            Some(pair) => Err(format!("two are called {}", pair[0].name).into()),
            None => Ok(()),
        }
    }

    fn print(&self, out: &mut String, _: PrintScope) {
        *out += &format!("{} = {}\n", self.name, self.value);
        self.children.iter().for_each(|child| child.print(out, PrintScope::Local));
    }

    fn revision(&self) -> Option<u64> {
        let nested: u64 = self.children.iter().filter_map(Unit::revision).sum();
        self.tracks_changes.then_some(self.revision + nested)
    }

    fn id(&self) -> Option<u64> {
        Some(self.id)
    }

    fn size(&self) -> usize {
        self.value.unsigned_abs() as usize
    }

    fn classify_anchor(&self, anchor: &str) -> AnchorKind {
        match anchor {
            "module" | "func" | "global" => AnchorKind::Unit,
            "loop" => AnchorKind::NotIsolated,
            _ => AnchorKind::Unknown { nearest: nearest(anchor, ["func"]).map(Into::into) },
        }
    }
}

type Body = dyn Fn(&mut Node, &mut PassContext) -> PassResult + Send + Sync;

/// A pass that runs a closure.
#[derive(Clone)]
pub(crate) struct Closure {
    name: &'static str,
    body: Arc<Body>,
    pub(crate) anchor: Option<&'static str>,
    pub(crate) reads: Vec<AnalysisKey>,
    /// The calls of `initialize` and `clone_pass`.
    pub(crate) calls: Arc<Mutex<Vec<&'static str>>>,
}

pub(crate) fn pass(
    name: &'static str,
    body: impl Fn(&mut Node, &mut PassContext) -> PassResult + Send + Sync + 'static,
) -> Closure {
    Closure { name, body: Arc::new(body), anchor: None, reads: Vec::new(), calls: Arc::default() }
}

/// A pass that does something with the unit alone, and succeeds.
pub(crate) fn edit(
    name: &'static str,
    body: impl Fn(&mut Node) + Send + Sync + 'static,
) -> Closure {
    pass(name, move |node, _| {
        body(node);
        Ok(())
    })
}

pub(crate) fn idle(name: &'static str) -> Closure {
    edit(name, |_| {})
}

pub(crate) fn double() -> Closure {
    edit("double", |node| node.set(node.value * 2))
}

pub(crate) fn fail_on_b() -> Closure {
    pass("picky", |node, _| if node.name == "b" { Err("not b".into()) } else { Ok(()) })
}

impl DynPass for Closure {
    fn argument(&self) -> &str {
        self.name
    }

    fn name(&self) -> &str {
        self.name
    }

    fn anchor(&self) -> Option<&str> {
        self.anchor
    }

    fn accepts(&self, unit: &dyn Unit) -> bool {
        self.anchor.is_none_or(|anchor| anchor == unit.anchor())
    }

    fn parent_analyses(&self) -> Vec<AnalysisKey> {
        self.reads.clone()
    }

    fn clone_pass(&self) -> Box<dyn DynPass> {
        self.calls.lock().unwrap().push("clone");
        Box::new(self.clone())
    }

    fn initialize(&mut self, _: &mut InitContext) -> PassResult {
        self.calls.lock().unwrap().push("initialize");
        if self.name == "unready" { Err("no licence".into()) } else { Ok(()) }
    }

    fn run(&mut self, unit: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        (self.body)(unit.downcast_mut().unwrap(), cx)
    }
}

impl Step for Closure {
    fn __add_to(self, pipeline: &mut Pipeline) -> PassResult {
        (Box::new(self) as Box<dyn DynPass>).__add_to(pipeline)
    }
}

/// `on!("module": on!("func": double()), idle("x"))`
macro_rules! on {
    ($anchor:literal: $($step:expr),*) => {{
        let mut pipeline = ir_core::pass::Pipeline::new($anchor);
        $(pipeline.add($step).unwrap();)*
        pipeline
    }};
}
pub(crate) use on;

/// A manager that is set up by these command-line flags.
pub(crate) fn manager(pipeline: Pipeline, flags: &[&str]) -> Result<PassManager, Diagnostic> {
    let command = Switches::augment_args(Command::new("toy").no_binary_name(true));
    let switches = Switches::from_arg_matches(&command.try_get_matches_from(flags).unwrap());
    let mut switches = switches.unwrap();
    switches.color = false;
    let mut manager = PassManager::new(pipeline);
    manager.set_threads(threads(2));
    switches.apply(&mut manager)?;
    Ok(manager)
}

pub(crate) fn threads(count: usize) -> Threads {
    Threads::new(NonZero::new(count).unwrap()).unwrap()
}

/// All that a run says, and then how it fails if it does.
pub(crate) fn log_of<Shape>(manager: &mut PassManager, root: &mut impl Unit<Shape>) -> String {
    let mut log = String::new();
    let result = manager.run_with(root, |output| match output {
        Output::Diagnostic(diagnostic) => log += &format!("{diagnostic}\n"),
        Output::Stdout(text) | Output::Stderr(text) => log += &text,
        other => panic!("{other:?}"),
    });
    log + &result.err().map(|failure| format!("=> {failure}\n")).unwrap_or_default()
}

pub(crate) fn run(pipeline: Pipeline, root: &mut Node, flags: &[&str]) -> String {
    log_of(&mut manager(pipeline, flags).unwrap(), root)
}
