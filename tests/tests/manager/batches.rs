//! Passes that are made at run time, and passes that take the whole root in one go.

use ir_core::pass::*;

use crate::toy::{Node, abc, double, func, log_of, manager, module, on, pass, run};

/// Adds the number that is its option to each of its units, and prints each batch that it starts.
#[derive(Clone)]
struct Add {
    argument: &'static str,
    amount: i64,
}

impl DynPass for Add {
    fn argument(&self) -> &str {
        self.argument
    }

    fn name(&self) -> &str {
        "Add"
    }

    fn anchor(&self) -> Option<&str> {
        None
    }

    fn accepts(&self, _: &dyn Unit) -> bool {
        true
    }

    fn options_text(&self) -> String {
        format!("{{{}}}", self.amount)
    }

    fn as_batch_pass(&self) -> Option<&dyn BatchPass> {
        Some(self)
    }

    fn clone_pass(&self) -> Box<dyn DynPass> {
        Box::new(self.clone())
    }

    fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult {
        unreachable!("the manager runs a batch")
    }
}

impl BatchPass for Add {
    fn can_join(&self, later: &dyn DynPass) -> bool {
        later.argument() == self.argument
    }

    fn run_batch(&self, batch: &Batch, root: &mut dyn Unit, cx: &mut PassContext) -> PassResult {
        cx.print(format!("{batch}\n"));
        for member in batch.members() {
            let amount = member.pass.downcast_ref::<Self>().unwrap().amount;
            add(root.downcast_mut().unwrap(), &member.anchors, amount);
        }
        Ok(())
    }
}

fn add(node: &mut Node, anchors: &[String], amount: i64) {
    let Some((anchor, rest)) = anchors.split_first() else { return node.set(node.value + amount) };
    for child in &mut node.children {
        if anchor == "any" || anchor == child.anchor() {
            add(child, rest, amount);
        }
    }
}

/// Takes only small units.
#[derive(Pass)]
#[pass(unregistered, unit = Node, accepts = |node: &Node| node.value < 2)]
struct OnSmall;

impl Run for OnSmall {
    fn run(&mut self, _: &mut Node, _: &mut PassContext) -> PassResult {
        Ok(())
    }
}

fn adder(argument: &'static str) -> DefinitionBuilder {
    DefinitionBuilder::new(argument, move |text| {
        Ok(Box::new(Add { argument, amount: text.parse()? }))
    })
}

fn registry() -> Registry {
    let made = [
        adder("add").help("Adds a number.\n\nTo each unit.").source("sums"),
        adder("add-elsewhere"),
        DefinitionBuilder::new("double", |_| Ok(Box::new(double()))),
        DefinitionBuilder::new("double-func", |_| {
            let mut pass = double();
            pass.anchor = Some("func");
            Ok(Box::new(pass))
        }),
    ];
    let mut registry = Registry::new();
    registry.add_all(made.map(|builder| builder.build().unwrap())).unwrap();
    registry.add(Definition::pass::<CompositeFixedPointPass>()).unwrap();
    registry.add(Definition::pass::<OnSmall>()).unwrap();
    registry
}

fn parse(text: &str) -> Pipeline {
    registry().parse(text).unwrap()
}

#[test]
fn a_definition_made_at_run_time_is_like_any_other() {
    let mut registry = registry();
    let add = *registry.find("add").unwrap();
    assert_eq!(add.summary(), "Adds a number.");
    assert!(add.help_within(80).contains("To each unit."));
    assert!(registry.listing_within(80).contains("sums:\n  --add  Adds a number."));
    assert!(registry.json().contains(r#""argument": "add-elsewhere""#));
    assert!(registry.find("doubel").unwrap_err().to_string().contains("did you mean 'double'"));
    let error = registry.parse("module(add{x})").unwrap_err().to_string();
    assert!(error.starts_with("<pipeline>:1:8: error: invalid digit"), "{error}");

    registry.add(add).unwrap();
    let clash = registry.add(adder("add").build().unwrap()).unwrap_err();
    assert_eq!(clash.message(), "'add' is defined twice");
    registry.add(adder("add").built_in().build().unwrap()).unwrap();
    assert_eq!(registry.find("add").unwrap().summary(), "Adds a number.");
    for name in ["", "-a", "a b", "a{", "a=b", "a#2"] {
        assert!(adder(name).build().is_err(), "{name}");
    }
}

#[test]
fn its_flag_nests_it_under_its_anchor() {
    let mut registry = Registry::new();
    registry.add(adder("add").anchor("func").build().unwrap()).unwrap();
    let command = PipelineArgs::augment(clap::Command::new("toy"), &registry);
    let args = PipelineArgs::from_matches(&command.get_matches_from(["toy", "--add=4"]), &registry);
    assert_eq!(args.pipeline("module").unwrap().to_string(), "module(func(add{4}))");
    assert!(registry.parse("module(add{4})").unwrap_err().to_string().contains("nest it"));
}

#[test]
fn a_nested_pipeline_is_cut_at_a_batch() {
    let mut root = abc();
    let mut manager = manager(parse("module(func(double,add{1},add{2},double))"), &[]).unwrap();
    assert_eq!(log_of(&mut manager, &mut root), "func(add{1}),func(add{2})\n");
    assert_eq!(root.values(), [10, 14, 18]);

    let text = manager.pipeline().to_string();
    assert_eq!(text, "module(func(double),func(add{1}),func(add{2}),func(double))");
    let mut again = abc();
    assert_eq!(run(parse(&text), &mut again, &[]), "func(add{1}),func(add{2})\n");
    assert_eq!(again.values(), root.values());
}

#[test]
fn neighbours_join_across_levels_if_they_agree() {
    let mut root = module("top", [module("inner", [func("a", 1), func("b", 2)])]);
    let text =
        "module(module(func(double,add{1}),add{2}),add{3},add-elsewhere{4},module(any(add{5})))";
    let log = run(parse(text), &mut root, &[]);
    let batches =
        "module(func(add{1})),module(add{2}),add{3}\nadd-elsewhere{4}\nmodule(any(add{5}))\n";
    assert_eq!(log, batches);
    assert_eq!(root.value, 7);
    assert_eq!(root.values(), [2]);
    assert_eq!(root.children[0].values(), [8, 10]);
}

#[test]
fn the_pieces_of_an_any_take_the_same_units() {
    let mut root = module("top", [func("a", 1), module("inner", [])]);
    let log = run(parse("module(any(double-func,add{1}))"), &mut root, &[]);
    assert_eq!(log, "func(add{1})\n");
    assert_eq!(root.values(), [3, 0]);

    let log = run(parse("module(any(on-small,add{1}))"), &mut abc(), &[]);
    assert!(log.starts_with("error: 'add' cannot share a pipeline with 'on-small'"), "{log}");
}

#[test]
fn instruments_see_each_pass_by_itself() {
    let pipeline = || parse("module(func(add{1},add{10}))");
    let mut root = abc();
    let log = run(pipeline(), &mut root, &["--pass-bisect-limit=1"]);
    assert!(log.contains("ran 1 of 2 pass executions; the last was 'func(add{1})' on"), "{log}");
    assert_eq!(root.values(), [2, 3, 4]);

    let log = run(pipeline(), &mut abc(), &["--mlir-print-ir-after=add"]);
    assert_eq!(log.matches("IR Dump After Add (add)").count(), 2, "{log}");
    assert_eq!(run(pipeline(), &mut abc(), &["--mlir-timing"]).matches("  Add\n").count(), 2);
}

#[test]
fn what_a_batch_leaves_is_verified() {
    let log = run(parse("module(func(add{-2}))"), &mut abc(), &[]);
    assert!(log.contains("=> pass 'add' left invalid IR in 'module' @top: a is negative"), "{log}");
}

#[test]
fn another_pass_can_run_a_batch_on_the_root_only() {
    let group = "composite-fixed-point-pass{pipeline=func(add{0})}";
    assert_eq!(run(parse(&format!("module({group})")), &mut abc(), &[]), "func(add{0})\n");

    let refusal = "error: 'add' takes the whole input in one go";
    let mut root = abc();
    let text = "module(func(double,composite-fixed-point-pass{pipeline=add{0}}))";
    assert!(run(parse(text), &mut root, &[]).starts_with(refusal));
    assert_eq!(root.values(), [1, 2, 3]);

    let on_each = pass("on-each", |node, cx| {
        cx.run_pipeline_on_each(&mut Plan::new(parse("func(add{1})")), node.nested())
    });
    assert!(run(on!("module": on_each), &mut root, &[]).starts_with(refusal));
    let in_place =
        pass("in-place", |node, cx| cx.run_pipeline(&mut Plan::new(parse("any(add{1})")), node));
    assert!(run(on!("module": on!("func": in_place)), &mut root, &[]).starts_with(refusal));
    assert_eq!(root.values(), [1, 2, 3]);
}
