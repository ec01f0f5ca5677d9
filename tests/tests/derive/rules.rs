//! Validators, and the rules between options.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::RangeInclusive;

use ir_core::pass::DynPass;
use ir_core::prelude::*;

use crate::{assert_refused, initialize, parse, printed};

#[derive(Pass)]
struct Unroll {
    #[option(conflicts_with = factor)]
    fully: bool,
    #[option(default = 4)]
    factor: u32,
    #[option(requires = fully)]
    most_trips: Option<u32>,
}

#[derive(OptionValue, Clone)]
struct Log {
    #[option(requires = [level, file])]
    rotate: bool,
    #[option(default = 2)]
    level: u8,
    file: String,
}

#[derive(Pass)]
struct Trace {
    #[option]
    nested: Log,
    #[option(flatten, prefix = "log")]
    flat: Log,
}

const SMALL: RangeInclusive<u8> = 1..=9;
const EVEN: fn(&u8) -> Result<(), &'static str> = |n| if n % 2 == 0 { Ok(()) } else { Err("odd") };

#[derive(Pass)]
struct Ranges {
    #[option(validate = 1..)]
    limit: Option<u8>,
    #[option(validate = 1..)]
    sizes: Vec<u8>,
    #[option(default = 1, validate = SMALL)]
    digit: u8,
    #[option(validate = self::SMALL)]
    costs: BTreeMap<String, Vec<u8>>,
    #[option(default = 2, validate = ..=8)]
    lanes: NonZero<u8>,
    #[option(validate = EVEN)]
    pairs: u8,
    #[option(validate = 0.0..1.0)]
    ratios: [f32; 2],
}

idle!(Unroll, Trace, Ranges);

#[test]
fn options_exclude_and_need_each_other() {
    for text in ["unroll{fully factor=2}", "unroll{factor=4 fully}"] {
        assert_refused(parse(text), &["option 'fully' of 'unroll' conflicts with 'factor'", "^"]);
    }
    for text in ["unroll{most-trips=9}", "unroll{most-trips=9 fully=false}"] {
        assert_refused(parse(text), &["option 'most-trips' of 'unroll' requires 'fully'", "^"]);
    }
    assert_eq!(printed("unroll"), "unroll{fully=false}");
    assert_eq!(printed("unroll{factor=2 fully=false}"), "unroll{fully=false factor=2}");
    assert_eq!(printed("unroll{fully most-trips=9}"), "unroll{fully=true most-trips=9}");
}

#[test]
fn the_rules_hold_for_rust_code_and_inside_structs() {
    let both = Unroll::default().with_fully(true).with_factor(2);
    assert_refused(initialize(<dyn DynPass>::new(both)), &["conflicts with"]);
    assert_refused(
        parse("trace{nested={rotate level=2}}"),
        &["'rotate' of 'nested' requires 'file'"],
    );
    assert_refused(
        parse("trace{log-rotate log-file=a}"),
        &["'log-rotate' of 'trace' requires 'log-level'"],
    );
    assert!(
        printed("trace{nested={rotate level=2 file=a}}").contains("{rotate=true level=2 file=a}")
    );
}

#[test]
fn a_range_checks_items_and_may_be_a_constant() {
    assert!(parse("ranges{limit=1 sizes=1,2 costs={a=1,9} lanes=8 pairs=2 ratios=0,0.5}").is_ok());
    for (setting, message) in [
        ("limit=0", "0 is not in 1.."),
        ("sizes=2,0", "0 is not in 1.."),
        ("digit=10", "10 is not in 1..=9"),
        ("costs={a=1 b=2,0}", "0 is not in 1..=9"),
        ("lanes=9", "9 is not in ..=8"),
        ("pairs=3", "odd"),
        ("ratios=0,NaN", "NaN is not in 0.0..1.0"),
    ] {
        assert_refused(parse(&format!("ranges{{{setting}}}")), &[message, "^"]);
    }
}

#[test]
fn a_default_that_fails_its_validator_blames_the_definition() {
    #[derive(Pass)]
    struct Careless {
        #[option(validate = 1..)]
        size: u8,
    }
    idle!(Careless);

    let words =
        ["rules.rs:", "the default of option 'size' of 'careless' is invalid: 0 is not in 1.."];
    assert_refused(parse("careless"), &words);
    assert_refused(initialize(<dyn DynPass>::new(Careless::default())), &words);
    assert_refused(parse("careless{size=0}"), &["<pipeline>:1:19: error: option 'size'"]);
    assert!(parse("careless{size=1}").is_ok());
}
