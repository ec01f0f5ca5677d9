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
