//! What each attribute of `#[derive(Pass)]` does.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, channel};

use ir_core::pass::{Anchor, DynPass, PrintScope};
use ir_core::prelude::*;

use crate::assert_refused;
use crate::passes::*;

fn only_pass(text: &str) -> Box<dyn DynPass> {
    Pipeline::parse(&format!("any({text})")).unwrap().passes().next().unwrap().clone_pass()
}

fn node(anchor: &'static str) -> Node {
    Node { anchor, log: Vec::new() }
}

#[test]
fn names_come_from_the_struct_unless_given() {
    let (plain, named) = (only_pass("drop-dead"), only_pass("reduce"));
    assert_eq!((plain.argument(), plain.name(), plain.anchor()), ("drop-dead", "DropDead", None));
    assert_eq!((named.name(), named.anchor()), ("StrengthReduce", Some("function")));
}

#[test]
fn rust_code_sets_options_without_strings() {
    let by_field = StrengthReduce { mode: Mode::VeryFast, ..Default::default() };
    let by_method = StrengthReduce::default().with_mode(Mode::VeryFast);
    for pass in [by_field, by_method] {
        assert_eq!(<dyn DynPass>::new(pass).options_text(), "{max-shift=16 mode=very-fast}");
    }
}

#[test]
fn a_pass_accepts_by_unit_type_anchor_and_predicate() {
    #[derive(Pass)]
    #[pass(unregistered, unit = Node, accepts = |node| node.log.is_empty())]
    struct Fresh;
    #[derive(Pass)]
    #[pass(unregistered, unit = dyn Unit)]
    struct Anywhere;
    idle!(Fresh);
    impl Run for Anywhere {
        fn run(&mut self, _: &mut dyn Unit, _: &mut PassContext) -> PassResult {
            Ok(())
        }
    }

    struct Foreign;
    impl Unit for Foreign {
        fn anchor(&self) -> &str {
            "function"
        }

        fn print(&self, _: &mut String, _: PrintScope) {}
    }

    let used = Node { log: vec!["ran".into()], ..node("function") };
    let units: [&dyn Unit; 4] = [&node("function"), &node("module"), &used, &Foreign];
    let accepted = |pass: Box<dyn DynPass>| units.map(|unit| pass.accepts(unit));
    assert_eq!(accepted(only_pass("reduce")), [true, false, true, false]);
    assert_eq!(accepted(<dyn DynPass>::new(Fresh)), [true, true, false, false]);
    assert_eq!(accepted(<dyn DynPass>::new(Anywhere)), [true; 4]);
    assert_refused(Pipeline::parse("any(fresh)"), &["unknown pass"]);
}

#[test]
fn clones_copy_state_and_start_scratch_afresh() {
    #[derive(Pass)]
    #[pass(unregistered, unit = Node)]
    struct Stateful {
        table: Vec<u32>,
        #[state(default = 7)]
        seed: u32,
        #[scratch]
        stack: Vec<u32>,
        #[scratch(default = channel().1)]
        not_clone: Receiver<u32>,
    }
    impl Run for Stateful {
        fn initialize(&mut self, _: &mut InitContext) -> PassResult {
            self.table.push(self.seed);
            self.stack.push(self.not_clone.try_iter().sum());
            Ok(())
        }

        fn run(&mut self, _: &mut Node, _: &mut PassContext) -> PassResult {
            Ok(())
        }
    }

    let mut manager = crate::manager(<dyn DynPass>::new(Stateful::default()));
    manager.initialize().unwrap();
    let pass = manager.pipeline().passes().next().unwrap();
    let fields = |pass: &dyn DynPass| {
        let pass = pass.downcast_ref::<Stateful>().unwrap();
        (pass.table.clone(), pass.stack.clone())
    };
    assert_eq!(fields(pass), (vec![7], vec![0]));
    assert_eq!(fields(&*pass.clone_pass()), (vec![7], vec![]));
}

#[test]
fn clones_share_statistics_and_other_instances_do_not() {
    let (first, second) = (only_pass("reduce"), only_pass("reduce"));
    std::thread::scope(|scope| {
        for clone in [first.clone(), first.clone()] {
            scope.spawn(move || clone.downcast_ref::<StrengthReduce>().unwrap().replaced.add(2));
        }
    });
    let seen = &first.statistics()[0];
    assert_eq!(
        (seen.name, &*seen.summary(), seen.value),
        ("replaced", "Multiplications replaced.", 4)
    );
    assert_eq!(second.statistics()[0].value, 0);
}

#[test]
fn initialize_speaks_about_options_with_a_caret() {
    #[derive(Pass)]
    #[pass(unit = Node)]
    struct Window {
        #[option]
        low: u8,
        #[option(default = 9)]
        high: u8,
    }
    impl Run for Window {
        fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
            if self.low == self.high {
                cx.warn("high", "the window is empty");
            }
            if self.low > self.high { Err(cx.error("low", "it is above 'high'")) } else { Ok(()) }
        }

        fn run(&mut self, _: &mut Node, _: &mut PassContext) -> PassResult {
            Ok(())
        }
    }

    assert_refused(
        crate::initialize(only_pass("window{low=10}")),
        &["<pipeline>:1:16: error: option 'low' of 'window': it is above 'high'", "^"],
    );
    let warnings = crate::initialize(only_pass("window{low=9}")).unwrap();
    let warnings: Vec<_> = warnings.iter().map(Diagnostic::to_string).collect();
    assert_eq!(warnings, ["warning: option 'high' of 'window': the window is empty"]);
}

#[test]
fn blaming_an_option_that_does_not_exist_is_the_authors_mistake() {
    #[derive(Pass)]
    #[pass(unit = Node)]
    struct Blame {
        #[option]
        whom_to: String,
    }
    impl Run for Blame {
        fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
            Err(cx.error(&self.whom_to, "no good"))
        }

        fn run(&mut self, _: &mut Node, _: &mut PassContext) -> PassResult {
            Ok(())
        }
    }

    let blame = |whom| crate::initialize(only_pass(&format!("blame{{whom-to={whom}}}")));
    assert_refused(blame("whom_to"), &["option 'whom-to' of 'blame': no good", "^"]);
    let words = ["'blame': no good", "a mistake in 'blame'", "no option 'who-to'", "'whom-to'?"];
    assert_refused(blame("who-to"), &words);
}

#[test]
fn options_set_from_rust_are_validated_and_completed_by_initialize() {
    let invalid = <dyn DynPass>::new(StrengthReduce::default().with_max_shift(0));
    assert_refused(crate::initialize(invalid), &["'max-shift'", "0 is not in 1..=64"]);

    let mut manager = crate::manager(<dyn DynPass>::new(Repeat::default()));
    manager.initialize().unwrap();
    let repeat = manager.pipeline().passes().next().unwrap();
    assert_eq!(
        Pipeline::to_string(&repeat.downcast_ref::<Repeat>().unwrap().body),
        "any(drop-dead)"
    );
}

#[test]
fn a_pass_needs_no_default() {
    #[derive(Pass)]
    #[pass(unregistered, manual_default, unit = Node)]
    struct Callback {
        call: Arc<dyn Fn() -> u8 + Send + Sync>,
        #[option]
        tags: Vec<String>,
    }
    idle!(Callback);

    let pass = <dyn DynPass>::new(Callback { call: Arc::new(|| 5), tags: Vec::new() }).clone();
    assert_eq!((pass.downcast_ref::<Callback>().unwrap().call)(), 5);
    assert_eq!(pass.options_text(), "{tags={}}");
}

#[test]
fn each_instance_of_a_generic_pass_has_its_own_argument() {
    let built = pipeline!(any => [Widen::<u8, 4>::default(), Widen::<String, 8>::default()]);
    assert_eq!(built, Pipeline::parse(r#"any(widen-4{fill=0},widen-8{fill=""})"#));
    assert_refused(Pipeline::parse("any(widen-4{fill=x})"), &["integer"]);
    assert_refused(Pipeline::parse("any(widen)"), &["unknown pass"]);
}

#[test]
fn an_anchor_can_be_a_type_parameter() {
    #[derive(Pass)]
    #[pass(unit = Node, anchor = A)]
    struct On<A: Anchor + Send>
    where
        A: 'static,
    {
        anchor: std::marker::PhantomData<A>,
    }
    idle!(On<Function>);

    assert!(pipeline!(Function => [On::<Function>::default()]).is_ok());
    assert_refused(pipeline!("module" => [On::<Function>::default()]), &["module(function(on))"]);
}
