//! Passes that run pipelines.

use std::sync::Mutex;

use ir_core::pass::Plan;
use ir_core::prelude::*;
use ir_passes::CompositeFixedPointPass;

use crate::analyses::show;
use crate::toy::*;

pub(crate) fn host(pipeline: Pipeline) -> Closure {
    let pipeline = Mutex::new(pipeline);
    pass("host", move |node, cx| {
        let mut plan = Plan::new(pipeline.lock().unwrap().clone());
        cx.run_pipeline(&mut plan, node)
    })
}

#[test]
fn a_pipeline_on_the_own_unit_shares_its_analyses() {
    let pipeline = on!("module": show(), host(on!("any": on!("func": double()), show())), show());
    assert_eq!(run(pipeline, &mut abc(), &[]), "6 12 12 ");
}

#[test]
fn chosen_units_run_in_the_given_order_on_clones_that_are_kept() {
    let inner = double();
    let calls = inner.calls.clone();
    let plan = Mutex::new(Plan::new(on!("func": inner, show())));
    let chooser = pass("chooser", move |node, cx| {
        let plan = &mut *plan.lock().unwrap();
        for _ in 0..2 {
            let chosen = node.children.iter_mut().rev().step_by(2);
            cx.run_pipeline_on_each(plan, chosen.map(|child| child as &mut dyn Unit))?;
        }
        cx.run_pipeline(plan, &mut node.children[1])
    });
    assert_eq!(run(on!("module": chooser), &mut abc(), &[]), "6 2 12 4 4 ");
    assert_eq!(*calls.lock().unwrap(), ["initialize", "clone", "clone"]);
}

#[test]
fn the_inner_pass_gets_the_blame_and_its_error_is_shown_once() {
    let log = run(on!("module": host(on!("any": on!("func": fail_on_b())))), &mut abc(), &[]);
    assert_eq!(log, "error: not b\n=> pass 'picky' failed on 'func' @b: not b\n");
}

#[test]
fn a_pipeline_for_another_unit_is_refused() {
    let log = run(on!("module": host(on!("func": double()))), &mut abc(), &[]);
    assert!(
        log.contains("=> pass 'host' failed on 'module' @top: the pipeline runs on 'func'"),
        "{log}"
    );
}

#[test]
fn the_composite_pass_repeats_until_nothing_changes() {
    let halved = |value, max_iterations, test_convergence| {
        let composite = CompositeFixedPointPass::default()
            .with_pipeline(on!("any": edit("halve", |node| node.set(node.value / 2))))
            .with_max_iterations(max_iterations)
            .with_test_convergence(test_convergence);
        let mut root = func("a", value);
        (run(on!("func": composite), &mut root, &[]), root.value)
    };
    let unsettled = "'CompositeFixedPointPass' did not converge in 2 iterations\n";
    assert_eq!(halved(100, 10, true), (String::new(), 0));
    assert_eq!(halved(100, 2, false), (format!("warning: {unsettled}"), 12));
    assert!(halved(100, 2, true).0.starts_with(&format!("error: {unsettled}=> ")));
    assert!(halved(100, 0, false).0.contains("must be at least 1"));
}

#[test]
fn print_ir_dumps_each_unit_under_its_label() {
    let pipeline = Pipeline::parse("module(func(print-ir{label=here}),print-ir)").unwrap();
    assert_eq!(
        run(pipeline, &mut module("top", [func("a", 1)]), &[]),
        "// -----// IR Dump here //----- //\na = 1\n// -----// IR Dump //----- //\ntop = 0\na = 1\n"
    );
}

/// Runs only on positive values.
#[derive(Pass)]
#[pass(unit = Node, accepts = |node| node.value > 0)]
struct Choosy;

impl Run for Choosy {
    fn run(&mut self, _: &mut Node, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

#[test]
fn a_unit_that_a_pass_does_not_accept_is_an_error_unless_any_nests_it() {
    let log = |pipeline| run(pipeline, &mut module("top", [func("zero", 0)]), &[]);
    let on_child = pass("on-child", |node, cx| {
        cx.run_pipeline(&mut Plan::new(on!("any": Choosy)), &mut node.children[0])
    });
    for pipeline in [on!("module": on_child), on!("module": on!("func": Choosy))] {
        assert!(log(pipeline).starts_with("error: pass 'choosy' cannot run on 'func' @zero\n"));
    }
    assert_eq!(log(on!("module": on!("any": Choosy))), "");
}
