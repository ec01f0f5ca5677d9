//! Structs as options: nested in braces, or flattened.

use ir_core::pass::DynPass;
use ir_core::prelude::*;

use crate::{assert_refused, parse, printed, warnings};

#[derive(OptionValue, Clone)]
struct Shape {
    width: u8,
    height: u8,
    tags: Vec<String>,
}

fn wide() -> Shape {
    Shape { width: 8, height: 4, tags: vec!["a".into()] }
}

#[derive(Pass)]
struct Cut {
    #[option(default = wide())]
    shape: Shape,
    #[option(default = wide(), omit_default)]
    maybe: Option<Shape>,
}

#[derive(OptionValue, Clone)]
struct Sized {
    #[option(required)]
    width: u8,
}

#[derive(OptionValue, Clone)]
struct Framed {
    inner: Sized,
}

#[derive(Pass)]
struct Fit {
    #[option]
    frame: Framed,
    #[option]
    maybe: Option<Sized>,
    #[option(default = Sized { width: 1 })]
    preset: Sized,
}

#[derive(OptionValue, Clone)]
struct Target {
    #[option(default = 64, alias = "bits", validate = 8..)]
    index_bits: u32,
    chip: String,
}

#[derive(Pass)]
struct Emit {
    #[option(flatten)]
    target: Target,
    #[option]
    fast: bool,
}

#[derive(OptionValue, Clone)]
struct Pair {
    #[option(flatten, prefix = "from")]
    source: Target,
    #[option(flatten, prefix = "to-", default = Target { index_bits: 32, chip: "m0".into() })]
    sink: Target,
}

#[derive(NamedPipeline)]
struct Port {
    #[option(flatten, prefix = "cpu")]
    pair: Pair,
    #[option(flatten)]
    size: Sized,
    #[option(skip, default = true)]
    fast: bool,
}

impl Build for Port {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        for target in [&self.pair.source, &self.pair.sink] {
            pipeline.add(Emit::default().with_target(target.clone()).with_fast(self.fast))?;
        }
        Ok(())
    }
}

idle!(Cut, Fit, Emit);

#[test]
fn giving_one_field_leaves_the_others_at_the_options_default() {
    assert_eq!(printed("cut{shape={width=2}}"), "cut{shape={width=2 height=4 tags={a}}}");
    assert!(printed("cut{maybe={height=1}}").ends_with("maybe={width=8 height=1 tags={a}}}"));
    assert_eq!(printed("cut{shape={tags={}}}"), "cut{shape={width=8 height=4 tags={}}}");
    assert_eq!(printed("cut{shape={width=2} shape={height=3}}"), printed("cut{shape={height=3}}"));
}

#[test]
fn a_required_field_is_required_when_its_struct_is_left_out() {
    assert_refused(parse("fit"), &["'fit' needs the option 'frame'"]);
    assert_refused(parse("fit{frame={}}"), &["'frame' needs the option 'inner'"]);
    assert_refused(parse("fit{frame={inner={}}}"), &["needs the option 'width'"]);
    assert_eq!(
        printed("fit{frame={inner={width=0}}}"),
        "fit{frame={inner={width=0}} preset={width=1}}"
    );
}

#[test]
fn flattened_options_are_written_as_if_the_pass_declared_them() {
    assert_eq!(printed("emit{fast chip=m4}"), "emit{index-bits=64 chip=m4 fast=true}");
    assert_refused(parse("emit{index-bits=4}"), &["option 'index-bits' of 'emit'", "^"]);
    assert_refused(parse("emit{target={}}"), &["its options are: index-bits, chip, fast"]);
}

#[test]
fn prefixes_add_up_and_apply_to_aliases() {
    let text = "port{cpu-from-bits=16 cpu-from-chip=x width=1}";
    let expected = "emit{index-bits=16 chip=x fast=true},emit{index-bits=32 chip=m0 fast=true}";
    assert_eq!(printed(text), expected);
    assert_eq!(warnings(text), ["option 'cpu-from-bits' is now called 'cpu-from-index-bits'"]);
    assert_refused(parse("port"), &["needs the option 'width'"]);
    assert_refused(parse("port{width=1 fast}"), &["no option 'fast'"]);
}

#[test]
fn one_struct_is_a_pass_or_a_pipeline_and_an_options_type() {
    #[derive(Pass, OptionValue, Clone)]
    #[pass(manual_default)]
    struct Peel {
        #[option]
        count: u8,
    }
    #[derive(OptionValue, Pass, Clone)]
    #[pass]
    struct Jam {
        #[option(default = 2)]
        factor: u8,
        _visits: u32,
    }
    #[derive(NamedPipeline, OptionValue, Clone)]
    #[pipeline]
    struct Both {
        peel: Peel,
        #[option(flatten)]
        jam: Jam,
    }
    impl Build for Both {
        fn build(&self, pipeline: &mut Pipeline) -> PassResult {
            pipeline.add(self.peel.clone())?.add(self.jam.clone()).map(drop)
        }
    }
    idle!(Peel, Jam);

    assert_eq!(printed("both{peel={count=1} factor=3}"), "peel{count=1},jam{factor=3}");
    let both = Both::default().with_peel(Peel::default().with_count(5));
    assert_eq!(both.print().to_string(), "{peel={count=5} factor=2}");
}

#[test]
fn an_option_struct_or_a_pipeline_may_have_a_default_of_its_own() {
    #[derive(OptionValue, Clone)]
    #[option(manual_default)]
    struct Budget {
        steps: u32,
        #[option(omit_default)]
        depth: u32,
    }
    impl Default for Budget {
        fn default() -> Self {
            Self { steps: 9, depth: 2 }
        }
    }
    #[derive(Pass)]
    struct Explore {
        #[option]
        budget: Budget,
    }
    #[derive(NamedPipeline, Default)]
    #[pipeline(manual_default)]
    struct Roam;
    impl Build for Roam {
        fn build(&self, pipeline: &mut Pipeline) -> PassResult {
            pipeline.add(Explore::default()).map(drop)
        }
    }
    idle!(Explore);

    assert_eq!(printed("roam"), "explore{budget={steps=9}}");
    assert_eq!(printed("explore{budget={depth=3}}"), "explore{budget={steps=9 depth=3}}");
    assert!(crate::initialize(<dyn DynPass>::new(Explore::default())).is_ok());
}
