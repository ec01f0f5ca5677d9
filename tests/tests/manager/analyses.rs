//! When analyses are computed, kept and dropped.

use ir_core::diagnostic::Diagnostic;
use ir_core::pass::*;

use crate::toy::*;

/// The values of a node and of its children, added up.
pub(crate) struct Sum(i64);

impl Analysis for Sum {
    type Unit = Node;

    fn compute(node: &Node, _: &mut Analyses) -> Result<Self, Diagnostic> {
        Ok(Self(node.value + node.values().iter().sum::<i64>()))
    }
}

struct Twice(i64);

impl Analysis for Twice {
    type Unit = Node;

    fn compute(node: &Node, analyses: &mut Analyses) -> Result<Self, Diagnostic> {
        Ok(Self(2 * analyses.get::<Sum>(node)?.0))
    }
}

/// Prints the name of each analysis as it is computed.
struct Computations;

impl Instrument for Computations {
    fn before_analysis(&self, name: &str, _: &dyn Unit, event: &mut Event) {
        event.emit(Output::Stderr(format!("{name} ")));
    }
}

pub(crate) fn show() -> Closure {
    pass("show", |node, cx| {
        let sum = cx.analysis::<Sum>(node)?;
        cx.print(format!("{} ", sum.0));
        Ok(())
    })
}

fn trace_on(mut root: Node, pipeline: Pipeline) -> String {
    log_of(manager(pipeline, &[]).unwrap().add_instrument(Computations), &mut root)
}

fn trace(pipeline: Pipeline) -> String {
    trace_on(module("top", [func("a", 1)]), pipeline)
}

fn double_preserving<A: Analysis>() -> Closure {
    pass("keep", |node, cx| {
        cx.preserve::<A>();
        node.set(node.value * 2);
        Ok(())
    })
}

#[test]
fn an_analysis_lasts_until_a_change_that_does_not_preserve_it() {
    let between = |pass| trace(on!("module": on!("func": show(), pass, show())));
    assert_eq!(between(idle("idle")), "Sum 1 1 ");
    assert_eq!(between(double()), "Sum 1 Sum 2 ");
    assert_eq!(between(double_preserving::<Sum>()), "Sum 1 1 ");
    assert_eq!(between(double_preserving::<Twice>()), "Sum 1 Sum 2 ");
}

#[test]
fn a_pass_sees_its_own_changes_and_can_hold_the_old_result() {
    let both = pass("both", |node, cx| {
        let before = cx.analysis::<Sum>(node)?;
        node.set(9);
        let after = cx.analysis::<Sum>(node)?;
        cx.print(format!("{}>{} ", before.0, after.0));
        Ok(())
    });
    assert_eq!(trace(on!("module": on!("func": both, show()))), "Sum Sum 1>9 9 ");
}

#[test]
fn analyses_outlast_a_module_pass_that_leaves_their_unit_alone() {
    let between = |pass| trace(on!("module": on!("func": show()), pass, on!("func": show())));
    assert_eq!(between(double()), "Sum 1 1 ");
    assert_eq!(between(edit("reach-in", |node| node.children[0].set(5))), "Sum 1 Sum 5 ");
    let peek = pass("peek", |node, cx| cx.analysis::<Twice>(&node.children[0]).map(drop));
    assert_eq!(between(peek), "Sum 1 Twice 1 ");
}

#[test]
fn a_nested_change_drops_the_parents_analyses() {
    assert_eq!(trace(on!("module": show(), on!("func": double()), show())), "Sum 1 Sum 2 ");
    assert_eq!(trace(on!("module": show(), on!("func": idle("idle")), show())), "Sum 1 1 ");
}

fn trace_untracked(pipeline: Pipeline) -> String {
    let mut root = func("a", 1);
    root.tracks_changes = false;
    trace_on(root, pipeline)
}

fn compute_and_keep() -> Closure {
    pass("keeps", |node, cx| {
        cx.preserve_all();
        cx.analysis::<Twice>(node).map(drop)
    })
}

#[test]
fn without_revisions_an_analysis_is_never_stale() {
    let change_then_ask = pass("change", |node, cx| {
        for _ in 0..2 {
            node.value += 1;
            let twice = cx.analysis::<Twice>(node)?;
            cx.print(format!("{} ", twice.0));
        }
        Ok(())
    });
    assert_eq!(
        trace_untracked(on!("func": compute_and_keep(), change_then_ask)),
        "Twice Sum Twice Sum 4 Twice Sum 6 "
    );
}

#[test]
fn without_revisions_the_passes_promises_keep_an_analysis() {
    let early = || {
        pass("early", |node, cx| {
            let sum = cx.analysis_before_change::<Sum>(node)?;
            cx.print(format!("{} ", sum.0));
            Ok(())
        })
    };
    let says_so = pass("says-so", |_, cx| {
        cx.mark_unchanged();
        Ok(())
    });
    let between = |pass| trace_untracked(on!("func": compute_and_keep(), pass, early()));
    assert_eq!(between(says_so), "Twice Sum 1 ");
    assert_eq!(between(idle("silent")), "Twice Sum Sum 1 ");
}

#[test]
fn a_pass_reads_the_ancestor_that_it_names() {
    let read = |key: AnalysisKey| {
        let mut reader = pass("reader", |_, cx| {
            cx.print(format!("{} ", cx.parent_analysis::<Sum>()?.0));
            Ok(())
        });
        reader.reads = vec![key];
        let mut outer = func("outer", 10);
        outer.children = vec![func("inner", 5)];
        let mut root = module("top", [outer]);
        root.value = 100;
        run(on!("module": on!("func": on!("func": reader))), &mut root, &[])
    };
    assert_eq!(read(AnalysisKey::of::<Sum>()), "15 ");
    assert_eq!(read(AnalysisKey::of::<Sum>().on("module")), "110 ");
    assert!(read(AnalysisKey::of::<Sum>().on("global")).contains("no unit around this one"));
}

#[test]
fn a_cache_keeps_analyses_from_one_run_and_manager_to_the_next() {
    let cache = AnalysisCache::new();
    let mut root = abc();
    let trace = |root: &mut Node, session: Option<u8>| {
        let mut manager = manager(on!("module": on!("func": show())), &[]).unwrap();
        session.map(|it| manager.set_session(std::sync::Arc::new(it)));
        log_of(manager.add_instrument(Computations).set_analysis_cache(cache.clone()), root)
    };
    assert_eq!(trace(&mut root, None), "Sum 1 Sum 2 Sum 3 ");
    root.children[1].set(7);
    assert_eq!(trace(&mut root, None), "1 Sum 7 3 ");
    assert_eq!(trace(&mut root, Some(1)), "Sum 1 Sum 7 Sum 3 ");
    assert_eq!(trace(&mut module("other", [func("a", 4)]), None), "Sum 4 ");
}

#[test]
fn a_nested_pass_reads_only_the_parent_analyses_that_it_declares() {
    let mut reader = pass("reader", |_, cx| {
        cx.print(format!("{} ", cx.parent_analysis::<Twice>()?.0));
        Ok(())
    });
    assert!(trace(on!("module": on!("func": reader.clone()))).contains("does not declare"));
    reader.reads = vec![AnalysisKey::of::<Twice>()];
    let pipeline = on!("module": on!("func": double()), on!("func": reader));
    assert_eq!(trace_on(abc(), pipeline), "Twice Sum 24 24 24 ");
}

#[test]
fn a_cycle_is_an_error_that_names_its_members() {
    struct Hen;
    struct Egg;
    impl Analysis for Hen {
        type Unit = Node;
        fn compute(node: &Node, analyses: &mut Analyses) -> Result<Self, Diagnostic> {
            analyses.get::<Egg>(node).map(|_| Self)
        }
    }
    impl Analysis for Egg {
        type Unit = Node;
        fn compute(node: &Node, analyses: &mut Analyses) -> Result<Self, Diagnostic> {
            analyses.get::<Hen>(node).map(|_| Self)
        }
    }
    let log = trace(on!("module": pass("ask", |node, cx| cx.analysis::<Hen>(node).map(drop))));
    assert!(log.contains("error: analyses need each other: Hen -> Egg -> Hen\n"), "{log}");
}
