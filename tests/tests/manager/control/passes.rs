//! The passes that these tests name.

use std::collections::BTreeMap;

use ir_core::pass::*;

use crate::toy::Node;

/// Each pass appends its digit to the value, which so records what ran, and in which order.
macro_rules! digits {
    ($($name:ident = $digit:literal $(, $key:ident $(= $value:expr)?)*;)*) => {
        $(
            #[derive(Pass)]
            #[pass(unregistered, unit = Node $(, $key $(= $value)?)*)]
            pub(super) struct $name;

            impl Run for $name {
                fn run(&mut self, node: &mut Node, _: &mut PassContext) -> PassResult {
                    node.set(node.value * 10 + $digit);
                    Ok(())
                }
            }
        )*

        fn digits() -> Vec<Definition> {
            vec![$(Definition::pass::<$name>()),*]
        }
    };
}

digits! {
    One = 1, alias = "uno";
    Two = 2;
    Three = 3;
    OnFunc = 4, anchor = "func";
    OnA = 5, accepts = |node| node.name == "a";
    Legalize = 6, required;
    MakeSsa = 7, establishes = "ssa";
    FuncSsa = 7, anchor = "func", establishes = "ssa";
    Gvn = 8, needs = "ssa";
    LeaveSsa = 9, destroys = "ssa";
    Schedule = 0, needs = ["ssa", "typed"], needs = "legal", destroys = "ssa";
}

#[derive(OptionValue, Clone)]
pub(super) struct Fallback {
    passes: PassList,
}

/// Holds passes in each kind of option, and runs the first list.
#[derive(Pass)]
#[pass(unregistered, unit = Node)]
pub(super) struct Group {
    #[option(default = "two")]
    passes: PassList,
    #[option]
    each: Vec<Pipeline>,
    #[option]
    by_name: BTreeMap<String, PassList>,
    #[option]
    fallback: Option<Fallback>,
    plan: Plan,
}

impl Run for Group {
    fn initialize(&mut self, cx: &mut InitContext) -> PassResult {
        self.plan = Plan::new(Pipeline::clone(&self.passes));
        self.plan.initialize(cx)
    }

    fn run(&mut self, node: &mut Node, cx: &mut PassContext) -> PassResult {
        cx.run_pipeline(&mut self.plan, node)
    }
}

#[derive(NamedPipeline)]
#[pipeline(unregistered)]
pub(super) struct Count;

impl Build for Count {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.append("one,two").map(drop)
    }
}

pub(super) fn registry() -> Registry {
    let mut registry = Registry::new();
    registry.add_all(digits()).unwrap();
    registry.add(Definition::pass::<Group>()).unwrap();
    registry.add(Definition::pass::<CompositeFixedPointPass>()).unwrap();
    registry.add(Definition::pipeline::<Count>()).unwrap();
    registry
}
