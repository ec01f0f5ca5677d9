//! Passes that `macro_rules` writes, from fragments of each kind.

use ir_core::pass::Registry;
use ir_core::prelude::*;

use crate::{assert_refused, parse, printed};

macro_rules! family {
    (
        $name:ident $bits:literal, $sum:expr, $text:literal, $also:expr, $range:expr, $check:expr,
        $ty:ty, $anchor:expr, $key:meta, $doc:expr, $field:ident, $accepts:expr
    ) => {
        #[doc = $doc]
        #[derive(Pass)]
        #[pass(argument = concat!("narrow-to-", $bits), anchor = $anchor, accepts = $accepts)]
        struct $name {
            #[option(default = 2 * $sum, validate = $range)]
            size: u32,
            #[option(default = $text, validate = $check)]
            first: String,
            #[option(default = $also, alias = $also)]
            second: $ty,
            #[option($key, conflicts_with = size)]
            $field: u8,
            #[option(default = [1; 6])]
            cells: [u8; 2 * $sum],
        }

        idle!($name);

        fn built() -> Result<Pipeline, Diagnostic> {
            pipeline!($anchor => [$name::default().with_size(3 * $sum)])
        }
    };
}

family!(
    Narrow8 8, 1 + 2, "x", "y", 1..=9, |text| if text.is_empty() { Err("empty") } else { Ok(()) },
    Option<String>, "func.func", name = "renamed", " Narrows\n to eight.", extra, |_| true
);

#[test]
fn fragments_keep_their_grouping_and_their_kind() {
    assert_eq!(Narrow8::default().size, 6);
    assert!(built().unwrap().to_string().starts_with("func.func(narrow-to-8{size=9 "));
    let expected = "narrow-to-8{first=x second=y renamed=1 cells={1,1,1,1,1,1}}";
    assert_eq!(printed("narrow-to-8{renamed=1}"), expected);
    assert_refused(parse("narrow-to-8{size=10}"), &["not in 1..=9"]);
    assert_refused(parse("narrow-to-8{first=}"), &["empty"]);
    let definition = Registry::global().unwrap().find("narrow-to-8").unwrap();
    assert_eq!(definition.summary(), "Narrows to eight.");
}

#[test]
fn an_instance_is_registered_from_a_macro() {
    #[derive(Pass)]
    struct Split<const N: usize>;
    macro_rules! instances {
        ($($n:literal)*) => {$(
            idle!(Split<$n>);
            ir_core::register_pass!(Split<$n>, concat!("split-", $n), alias = concat!("cut-", $n),);
        )*};
    }
    instances!(2 4);

    assert_eq!(printed("cut-2,split-4"), "split-2,split-4");
}
