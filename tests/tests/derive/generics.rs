//! Generic passes, pipelines and option values, with no bounds written.

use std::marker::PhantomData;

use ir_core::prelude::*;

use crate::printed;

#[derive(OptionValue, Clone)]
struct Span<T> {
    low: T,
    more: Vec<T>,
}

#[derive(OptionValue, Clone, Default)]
struct Wrapper<T>(T);

#[derive(OptionValue, Clone)]
struct Tree<T: OptionValue> {
    leaf: Option<T>,
    children: Vec<Tree<T>>,
}

#[derive(Pass)]
struct Clamp<T, S = ()> {
    #[option]
    fill: Wrapper<T>,
    #[option(flatten)]
    span: Span<T>,
    #[scratch]
    _stack: Vec<T>,
    _strategy: PhantomData<S>,
}

idle!(Clamp<u8>, Clamp<u8, bool>);
ir_core::register_pass!(Clamp<u8>, "clamp-u8");

#[derive(NamedPipeline)]
struct Times<const N: usize>;

impl Build for Times<1> {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.append("drop-dead").map(drop)
    }
}

impl Build for Times<2> {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.add(Times::<1>)?.add(Times::<1>).map(drop)
    }
}

ir_core::register_pipeline!(Times<2>, "twice");

#[test]
fn bounds_are_inferred() {
    assert_eq!(printed("clamp-u8{fill=1 more=2,3}"), "clamp-u8{fill=1 low=0 more={2,3}}");
    assert_eq!(printed("twice"), "drop-dead,drop-dead");
    let tree = Tree::default().with_children(vec![Tree::<u8>::default().with_leaf(1)]);
    assert_eq!(tree.print().to_string(), "{children={{leaf=1}}}");
}

#[test]
fn two_instances_differ_even_if_they_print_alike() {
    #[derive(Pass)]
    struct Shift<const N: usize>;
    idle!(Shift<1>, Shift<2>);

    assert_eq!(pipeline!(any => [Shift::<1>]), pipeline!(any => [Shift::<1>]));
    assert_ne!(pipeline!(any => [any => [Shift::<1>]]), pipeline!(any => [any => [Shift::<2>]]));
}
