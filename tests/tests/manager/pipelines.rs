//! Merging nested pipelines, and matching anchors with the input.

use ir_core::pass::{AnalysisKey, Pipeline};

use crate::analyses::Sum;
use crate::toy::*;

fn only(anchor: &'static str, name: &'static str) -> Closure {
    let mut pass = idle(name);
    pass.anchor = Some(anchor);
    pass
}

#[test]
fn adjacent_nested_pipelines_merge_where_that_changes_nothing() {
    let (a, b) = (|| on!("func": idle("a")), || on!("func": idle("b")));
    let mut reader = idle("reader");
    reader.reads = vec![AnalysisKey::of::<Sum>()];
    for (pipeline, merged) in [
        (on!("module": a(), b()), "func(a,b)"),
        (on!("module": a(), on!("global": idle("g")), b()), "func(a,b),global(g)"),
        (on!("module": on!("module": a()), on!("module": b())), "module(func(a,b))"),
        (on!("module": a(), on!("any": only("global", "g")), b()), "func(a,b),any(g)"),
        (on!("module": a(), on!("any": idle("x")), b()), "func(a),any(x),func(b)"),
        (on!("module": on!("any": idle("x")), on!("any": idle("y"))), "any(x),any(y)"),
        (on!("module": a(), idle("m"), b()), "func(a),m,func(b)"),
        (on!("module": a(), on!("func": reader), b()), "func(a),func(reader,b)"),
    ] {
        let mut manager = manager(pipeline, &[]).unwrap();
        manager.run_with(&mut abc(), drop).unwrap();
        assert_eq!(manager.pipeline().to_string(), format!("module({merged})"));
    }
}

#[test]
fn any_takes_the_units_that_all_its_passes_accept() {
    let mut inner = module("inner", []);
    inner.value = 5;
    let mut root = module("top", [func("a", 1), inner]);
    let pipeline = on!("any": on!("any": double()), on!("any": only("func", "f"), double()));
    assert_eq!(run(pipeline, &mut root, &[]), "");
    assert_eq!(root.values(), [4, 10]);
}

#[test]
fn mistaken_anchors_are_explained() {
    let deep = || module("top", [module("inner", [func("a", 1)])]);
    let check = |pipeline: Pipeline, expected: &str| {
        let log = run(pipeline, &mut deep(), &[]);
        assert_eq!(log.split("=> ").next(), Some(expected));
    };
    check(
        on!("func": idle("x")),
        "error: the pipeline runs on 'func', but got 'module'\n\
         note: nest it: module(module(func(x)))\n",
    );
    check(
        on!("module": on!("loop": idle("x"))),
        "error: passes cannot run on 'loop', which is not isolated from above\n\
         note: nest them under the function or module around it\n",
    );
    check(
        on!("module": on!("fnuc": idle("x"))),
        "warning: 'fnuc(...)' ran on nothing: the name is unknown\nnote: did you mean 'func'?\n",
    );
    check(
        on!("module": on!("func": idle("x"))),
        "warning: 'func(...)' ran on nothing: the input has it at another depth\n\
         note: use module(module(func(...)))\n",
    );
    check(on!("module": on!("global": idle("x"))), "");
    check(on!("module": on!("module": on!("func": idle("x")))), "");
}

#[test]
fn an_ir_with_the_fewest_methods_is_verified_and_gets_advice() {
    use ir_core::pass::{PassManager, PassResult, PrintScope, Unit};
    struct Tree(&'static str, Vec<Tree>);

    impl Unit for Tree {
        fn anchor(&self) -> &str {
            self.0
        }

        fn nested(&mut self) -> Vec<&mut dyn Unit> {
            self.1.iter_mut().map(|tree| tree as _).collect()
        }

        fn verify(&self) -> PassResult {
            if self.0 == "rot" { Err("it is rotten".into()) } else { Ok(()) }
        }

        fn print(&self, _: &mut String, _: PrintScope) {}
    }

    let said = |leaf, pipeline: &str| {
        let (mut tree, mut log) =
            (Tree("trunk", vec![Tree("branch", vec![Tree(leaf, vec![])])]), vec![]);
        let _ = PassManager::new(pipeline.parse().unwrap()).run_with(&mut tree, |it| log.push(it));
        format!("{log:?}")
    };
    assert!(said("rot", "trunk()").contains("it is rotten"));
    assert!(said("leaf", "trunk(brnach())").contains("did you mean 'branch'?"));
    assert_eq!(said("leaf", "trunk(root())"), "[]");
}

#[test]
fn a_pipeline_that_comes_before_its_units_are_made_is_warned_of() {
    let lower = || edit("lower", |node| node.children.push(func("late", 1)));
    let log = |pipeline| run(pipeline, &mut module("top", []), &[]);
    assert_eq!(
        log(on!("module": on!("func": idle("check")), lower())),
        "warning: 'func(...)' ran on nothing: only a later pass made such units\n\
         note: move it after that pass\n"
    );
    assert_eq!(log(on!("module": lower(), on!("func": idle("check")))), "");
}

#[test]
fn a_pass_for_the_unit_around_a_group_is_told_to_move_out() {
    let group = crate::dynamic::host(on!("any": only("module", "inline")));
    let log = run(on!("module": on!("func": group)), &mut module("top", [func("a", 1)]), &[]);
    assert!(log.contains("note: 'module' is around 'func': move it out of func(...)\n"), "{log}");
}

#[test]
fn an_unregistered_op_in_the_input_is_refused_as_an_anchor() {
    let outcome = ir_core::testing::run(r#""my.mod"() ({}) : () -> ()"#, "my.mod(cse)");
    let error = outcome.error().unwrap().to_string();
    assert!(error.contains("'my.mod' op is unregistered") && error.contains("link its"), "{error}");
    assert!(ir_core::testing::run("", "my.mod(cse)").error().is_none());
}

#[test]
fn an_unknown_anchor_in_a_group_gets_an_error_or_a_warning_and_not_both() {
    let group = "composite-fixed-point-pass{pipeline=my.mod(cse)}";
    let said = |input: &str| format!("{:?}", ir_core::testing::run(input, group).diagnostics);
    let refused = said(r#""my.mod"() ({}) : () -> ()"#);
    assert!(
        refused.contains("is unregistered") && !refused.contains("ran on nothing"),
        "{refused}"
    );
    assert!(said("").contains("ran on nothing"));
}

#[test]
fn a_pass_that_refuses_the_unit_of_its_group_is_told_to_move_out() {
    let pipeline = "func.func(composite-fixed-point-pass{pipeline=inline})";
    let outcome = ir_core::testing::run("func.func @f() { return }", pipeline);
    let error = outcome.error().unwrap().to_string();
    assert!(error.contains("move it out of func.func(...)"), "{error}");
}
