//! Generated code draws no lint, and says no `allow` that `forbid` would refuse.

#![forbid(dead_code, unused_imports, unused_mut, unused_parens, unused_variables)]
#![forbid(private_interfaces, private_bounds, non_snake_case, non_local_definitions)]
#![forbid(single_use_lifetimes, unused_lifetimes, unused_qualifications, trivial_casts)]
#![deny(deprecated)]

use ir_core as renamed;
use ir_core::prelude::*;

#[derive(OptionValue, Clone, Default)]
enum Private {
    #[default]
    New,
    #[deprecated]
    Old,
}

#[derive(Pass)]
#[pass(crate = renamed)]
pub(crate) struct Sort {
    #[option]
    stable: bool,
    #[option]
    #[deprecated]
    _how: Private,
}

#[derive(Pass)]
#[deprecated]
struct Retired;

#[derive(OptionValue, Clone)]
#[deprecated]
struct Former {
    size: u8,
}

#[derive(NamedPipeline)]
struct Sorted {
    #[allow(deprecated)]
    former: Former,
}

impl Build for Sorted {
    fn build(&self, pipeline: &mut Pipeline) -> PassResult {
        pipeline.append("sort,retired").map(drop)
    }
}

idle!(Sort);

#[allow(deprecated)]
const _: () = {
    idle!(Retired);
};

#[test]
fn passes_work_under_strict_lints() {
    assert_eq!(crate::printed("sorted{former={size=1}}"), "sort{stable=false how=new},retired");
}
