//! The manager as a part of someone else's process.

use std::cell::RefCell;
use std::error::Error;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier, Mutex, mpsc};
use std::time::Duration;
use std::{fmt, thread};

use clap::Parser;
use ir_core::dataflow::Constants;
use ir_core::diagnostic::{Diagnostic, Renderer};
use ir_core::ir::IsolatedOp;
use ir_core::pass::*;

use crate::toy::*;

fn say_name() -> Closure {
    pass("say", |node, cx| {
        cx.print(node.name.clone());
        Ok(())
    })
}

#[test]
fn without_threads_everything_is_on_the_callers() {
    let caller = thread::current().id();
    let probe = edit("probe", move |_| {
        let threads = parallel_map(0..100, 1, |_| thread::current().id());
        assert!(threads.iter().all(|&id| id == caller));
    });
    let pipeline = on!("module": probe.clone(), on!("func": probe));
    assert_eq!(run(pipeline, &mut abc(), &["--mlir-disable-threading"]), "");
}

#[test]
fn the_sink_stays_on_the_callers_thread() {
    let said = Rc::new(RefCell::new(Vec::new()));
    let say = say_name();
    let mut manager = manager(on!("module": on!("func": say)), &[]).unwrap();
    manager.run_with(&mut abc(), |output| said.borrow_mut().push(output)).unwrap();
    assert_eq!(*said.borrow(), ["a", "b", "c"].map(|name| Output::Stdout(name.into())));
}

#[test]
fn dumps_are_out_while_a_pass_hangs() {
    for from_a_worker in [false, true] {
        let (release, released) = mpsc::channel();
        let released = Mutex::new(released);
        let hang = edit("hang", move |node| {
            if node.name == "b" {
                released.lock().unwrap().recv_timeout(Duration::from_secs(60)).unwrap();
            }
        });
        let flags = ["--mlir-print-ir-before-all"];
        let mut manager = manager(on!("module": on!("func": hang)), &flags).unwrap();
        manager.set_threads(Threads::global());
        let mut run = || {
            manager.run_with(&mut abc(), |output| {
                if matches!(output, Output::Stderr(dump) if dump.contains("b = 2")) {
                    release.send(()).unwrap();
                }
            })
        };
        if from_a_worker {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
            pool.install(run).unwrap();
        } else {
            run().unwrap();
        }
    }
}

#[test]
fn managers_run_inside_the_hosts_own_parallel_loop() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let logs = pool.broadcast(|_| {
        let say = say_name();
        log_of(&mut PassManager::new(on!("module": on!("func": say))), &mut abc())
    });
    assert_eq!(logs, ["abc", "abc"]);
}

#[test]
fn a_sink_can_work_in_parallel_while_every_worker_waits_for_a_sink() {
    let threads = Threads::new(2.try_into().unwrap()).unwrap();
    let both_are_in_their_sinks = Arc::new(Barrier::new(2));
    let (done, finished) = mpsc::channel();
    for _ in 0..2 {
        let threads = threads.clone();
        let barrier = both_are_in_their_sinks.clone();
        let done = done.clone();
        thread::spawn(move || {
            let mut manager = PassManager::new(on!("module": say_name()));
            let sink = |_| {
                barrier.wait();
                done.send(parallel_map(1..=3, 1, |x| x * x)).unwrap();
            };
            manager.set_threads(threads).run_with(&mut abc(), sink).unwrap();
        });
    }
    for _ in 0..2 {
        assert_eq!(finished.recv_timeout(Duration::from_secs(60)).unwrap(), [1, 4, 9]);
    }
}

#[test]
fn a_panic_of_the_sink_is_not_blamed_on_a_pass() {
    struct Closed;
    for threads in [Threads::none().unwrap(), Threads::global()] {
        let mut manager = PassManager::new(on!("module": on!("func": say_name())));
        manager.set_threads(threads);
        let sink = |output| {
            if let Output::Stdout(_) = output {
                resume_unwind(Box::new(Closed));
            }
        };
        let result = catch_unwind(AssertUnwindSafe(|| manager.run_with(&mut abc(), sink)));
        assert!(result.unwrap_err().is::<Closed>());
    }
}

#[test]
fn a_panic_can_be_let_through_with_its_payload() {
    struct Pending;
    let unwind = edit("unwind", |_| resume_unwind(Box::new(Pending)));
    let mut manager = manager(on!("module": on!("func": unwind)), &[]).unwrap();
    manager.set_catch_panics(false);
    let payload = catch_unwind(AssertUnwindSafe(|| manager.run(&mut abc()))).unwrap_err();
    assert!(payload.is::<Pending>());
}

#[test]
fn a_cancelled_run_starts_no_further_pass_and_says_so() {
    let cancellation = Cancellation::new();
    let switch = cancellation.clone();
    let long = pass("long", move |_, cx| {
        switch.cancel();
        cx.check_cancelled()
    });
    let mut manager = manager(on!("module": on!("func": long, double()), double()), &[]).unwrap();
    let mut root = abc();
    let mut said = Vec::new();
    let failure = manager.set_cancellation(cancellation).run_with(&mut root, |it| said.push(it));
    let failure = failure.unwrap_err();
    assert!(failure.is_cancelled() && failure.blame().is_none());
    assert_eq!(said, [Output::Diagnostic("the run was cancelled".into())]);
    assert_eq!(root.values(), [1, 2, 3]);
}

#[test]
fn typed_results_arrive_in_the_modules_order() {
    let measure = pass("measure", |node, cx| {
        cx.produce("of another type");
        cx.produce(node.value);
        Ok(())
    });
    let mut root = module("top", (0..200).map(|value| func(&value.to_string(), value)));
    let mut manager = manager(on!("module": on!("func": measure)), &[]).unwrap();
    let values: Vec<i64> = manager.collect(&mut root).unwrap();
    assert_eq!(values, root.values());
}

#[derive(Debug, PartialEq)]
struct Shadowed(std::num::ParseIntError);

impl fmt::Display for Shadowed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the name is shadowed")
    }
}

impl Error for Shadowed {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        Some(&self.0)
    }
}

#[test]
fn the_host_gets_its_own_error_back_with_span_and_code() {
    let lint = pass("lint", |node, _| {
        let check = || -> PassResult<i32> { Ok(node.name.parse().map_err(Shadowed)?) };
        check().map(drop).map_err(|it| it.with_span(8..11).with_code("L1").note_span(0..1, "here"))
    });
    let mut manager = manager(on!("module": on!("func": lint)), &[]).unwrap();
    let failure = manager.run_with(&mut abc(), drop).unwrap_err();
    assert!(Diagnostic::from(failure.clone()).downcast_ref::<Shadowed>().is_some());
    assert_eq!(
        Renderer::new().source("a.toy", b"x\r\n let abc = 1").render(failure.error()),
        "a.toy:2:6: error[L1]: the name is shadowed\n let abc = 1\n     ^~~\n\
         note: caused by: invalid digit found in string\n\
         a.toy:1:1: note: here\nx\n^\n"
    );
}

struct Target {
    lanes: i64,
}

struct Lanes(i64);

impl Analysis for Lanes {
    type Unit = Node;

    fn compute(_: &Node, analyses: &mut Analyses) -> Result<Self, Diagnostic> {
        Ok(Self(analyses.session::<Target>()?.lanes))
    }
}

#[derive(Pass)]
#[pass(unit = Node)]
struct Widen {
    lanes: i64,
}

impl Run for Widen {
    fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
        self.lanes = cx.session::<Target>()?.lanes;
        Ok(())
    }

    fn run(&mut self, node: &mut Node, cx: &mut PassContext) -> PassResult {
        let target = cx.session::<Target>()?;
        let lanes = cx.analysis::<Lanes>(node)?;
        node.set(node.value + self.lanes + lanes.0 + target.lanes);
        Ok(())
    }
}

#[derive(NamedPipeline)]
struct ForTarget;

impl Build for ForTarget {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        if pipeline.session::<Target>()?.lanes > 1 {
            pipeline.append("widen")?;
        }
        Ok(())
    }
}

#[derive(Parser)]
struct Tool {
    #[command(flatten)]
    switches: PlainSwitches,
    #[command(flatten)]
    passes: PipelineArgs,
}

#[test]
fn the_session_reaches_passes_that_were_named_in_text() {
    let mut tool = Tool::parse_from(["tool", "-p", "module(func(for-target))"]);
    let error = tool.passes.pipeline("module").unwrap_err();
    assert!(error.message().contains("no session of the type"), "{error}");

    tool.passes.set_session(Arc::new(Target { lanes: 10 }));
    let mut manager = tool.passes.manager("module", &tool.switches).unwrap().unwrap();
    let mut root = abc();
    manager.run(&mut root).unwrap();
    manager.set_session(Arc::new(Target { lanes: 100 })).run(&mut root).unwrap();
    assert_eq!(root.values(), [331, 332, 333]);
}

#[test]
fn plain_switches_have_no_word_of_mlir() {
    let help = <Tool as clap::CommandFactory>::command().render_long_help().to_string();
    assert!(help.contains("--print-ir-after-all") && !help.contains("--mlir"), "{help}");
    let tool = Tool::parse_from(["tool", "--print-ir-module-scope"]);
    let error = tool.switches.apply(&mut PassManager::new(Pipeline::any())).unwrap_err();
    assert!(error.to_string().contains("add --print-ir-after-all"), "{error}");
}

#[test]
fn the_host_can_supply_the_clock() {
    let ticks = AtomicUsize::new(0);
    let mut manager = manager(on!("func": idle("idle")), &["--mlir-timing"]).unwrap();
    manager.set_clock(move || Duration::from_secs(ticks.fetch_add(1, SeqCst) as u64));
    let log = log_of(&mut manager, &mut func("a", 1));
    assert!(log.lines().any(|line| line.ends_with("idle") && line.contains(" 1.0000")), "{log}");
}

#[test]
fn each_failed_run_keeps_its_reproducer() {
    let folder = tempfile::tempdir().unwrap();
    let flag =
        format!("--mlir-pass-pipeline-crash-reproducer={}/crash.txt", folder.path().display());
    let mut manager = manager(on!("func": fail_on_b()), &[&flag]).unwrap();
    for (name, value) in [("b", 1), ("a", 2), ("b", 3)] {
        log_of(&mut manager, &mut func(name, value));
    }
    let read = |name| std::fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("crash.txt").starts_with("b = 1") && read("crash.2.txt").starts_with("b = 3"));
}

#[test]
fn spans_and_events_nest_under_the_hosts_on_any_thread() {
    use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
    use tracing_subscriber::registry::LookupSpan;

    struct Paths(Arc<Mutex<Vec<String>>>);

    impl<S: tracing::Subscriber + for<'a> LookupSpan<'a>> Layer<S> for Paths {
        fn on_event(&self, event: &tracing::Event<'_>, cx: Context<'_, S>) {
            let names: Vec<_> =
                cx.event_scope(event).unwrap().from_root().map(|it| it.name()).collect();
            self.0.lock().unwrap().push(names.join("/"));
        }
    }

    let paths = Arc::new(Mutex::new(Vec::new()));
    let subscriber = tracing_subscriber::registry().with(Paths(paths.clone()));
    let log = edit("log", |_| tracing::info!("here"));
    let mut manager = manager(on!("module": on!("func": log)), &[]).unwrap();
    tracing::subscriber::with_default(subscriber, || {
        let _compile = tracing::info_span!("compile").entered();
        manager.add_instrument(Tracing).run(&mut abc()).unwrap();
        tracing::info!("after");
    });
    let in_pass = "compile/pipeline/pipeline/pass";
    assert_eq!(*paths.lock().unwrap(), [in_pass, in_pass, in_pass, "compile"]);
}

/// Hands the host the text of each constant that folding finds.
#[derive(Pass)]
struct ListFolded;

impl Run for ListFolded {
    fn run(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        for (_, constant) in cx.analysis::<Constants>(ir)?.discovered(ir) {
            cx.produce(constant.to_string());
        }
        Ok(())
    }
}

#[test]
fn cached_constants_keep_their_large_data_for_the_next_run() {
    let numbers: Vec<_> = (0..100).collect();
    let mut module = ir_core::text::parse(format!(
        "%a = arith.constant dense<{numbers:?}> : tensor<100xi32>
         %b = arith.addi %a, %a : tensor<100xi32>"
    ))
    .unwrap();
    let mut manager = PassManager::new("builtin.module(list-folded)".parse().unwrap());
    manager.set_analysis_cache(AnalysisCache::new());
    for _ in 0..2 {
        let folded: Vec<String> = manager.collect(&mut module).unwrap();
        assert!(folded[0].starts_with("dense<[0, 2, 4,"));
    }
}

#[test]
fn a_sink_can_wait_for_the_pool_that_the_run_is_on() {
    let pool = Arc::new(rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap());
    let mut manager = PassManager::new(on!("module": on!("func": say_name())));
    let mut heard = 0;
    manager.set_threads(pool.clone().into());
    manager.run_with(&mut abc(), |_| heard += pool.install(|| 1)).unwrap();
    assert_eq!(heard, 3);
}

#[test]
fn what_was_said_before_a_panic_that_is_let_through_arrives() {
    let unwind = edit("unwind", |node| {
        if node.name == "c" {
            resume_unwind(Box::new(()));
        }
    });
    let mut manager = PassManager::new(on!("module": on!("func": say_name(), unwind)));
    manager.set_catch_panics(false);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    let mut root = module("top", [func("a", 1), func("b", 1), func("c", 1)]);
    let mut heard = 0;
    let run = AssertUnwindSafe(|| manager.run_with(&mut root, |_| heard += 1));
    assert!(pool.install(|| catch_unwind(run).is_err()));
    assert_eq!(heard, 3);
}

#[test]
fn a_pool_on_demand_takes_only_work_that_can_be_shared() {
    let caller = thread::current().id();
    let place = || {
        pass("place", move |_, cx| {
            cx.print(if thread::current().id() == caller { "here " } else { "pool " });
            Ok(())
        })
    };
    let mut manager = PassManager::new(on!("module": place(), on!("func": place())));
    manager.set_threads(Threads::on_demand(2.try_into().unwrap()));
    assert_eq!(log_of(&mut manager, &mut module("top", [func("a", 1)])), "here here ");
    if thread::available_parallelism().unwrap().get() > 1 {
        assert_eq!(log_of(&mut manager, &mut abc()), "here pool pool pool ");
    }
}
