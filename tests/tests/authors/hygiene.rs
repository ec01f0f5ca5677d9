//! The macros build wherever an author puts them. Most of this passes by compiling.

use ir_core::ir::{AttributeValue, OpName};
use ir_core::prelude::*;

use crate::parse;

#[allow(non_upper_case_globals, non_camel_case_types, dead_code)]
mod among_our_names {
    const value: u8 = 1;
    const index: i64 = 2;
    const builder: u8 = 3;
    const state: u8 = 4;
    const attribute: u8 = 5;
    const holds: u8 = 6;
    const SYNTAX: u8 = 7;
    struct ir;
    struct op;
    struct bool;
    struct usize;
    struct str;
    struct Op;
    struct Vec;
    struct Some;
    mod core {}
    mod std {}

    ir_core::op! {
        pub Keep = "clean.keep" {
            operand value: ANY;
            operand builder: [ANY];
            attribute index: i64 = index;
            flag state;
            regions ir;
            verify: |_: Self, _| { ir_core::ensure!(holds == 6, "{SYNTAX}"); Ok(()) };
        }
    }
    ir_core::keyword_enum! { pub enum Side: I32 { Left = "left" } }
    ir_core::define_type! { pub static TOKEN = "clean.token"; }
}

#[no_implicit_prelude]
mod without_prelude {
    ::ir_core::dialect!("bare");
    ::ir_core::op! {
        pub Pick = "bare.pick" {
            operand items: [ANY];
            operand extra: Option<ANY>;
            attribute lane: ::core::option::Option<i64>;
            attribute side: Side = Side::Left;
            flag eager;
            regions bodies;
            fold: |_: Self, _, _| ::core::option::Option::None::<::ir_core::ir::Value>;
        }
    }
    ::ir_core::keyword_enum! { pub enum Side: I32 { Left = "left" } }
    ::ir_core::define_attribute! { pub static MARK = "bare.mark"; }
}

#[forbid(unused, deprecated, clippy::all, elided_lifetimes_in_paths)]
mod under_strict_lints {
    ir_core::op! {
        pub(super) Wide = "strict.wide" {
            operand a: ANY;
            operand b: ANY;
            operand c: ANY;
            operand d: ANY;
            operand is_f: ANY;
            operand from_g: ANY;
            attribute h: i64 = 0;
        }
        pub(super) Empty = "strict.empty" {}
    }
}

#[deny(warnings)]
mod with_attributes {
    #[deprecated]
    const OLD: i64 = 1;

    ir_core::op! {
        #[cfg(any(test, unix))]
        pub Here = "cond.here" {
            #[cfg(not(test))]
            operand missing: NO_SUCH_CONSTRAINT;
            #[cfg(test)]
            result present: INDEX;
            #[allow(deprecated, non_snake_case)]
            attribute oldStyle: i64 = OLD;
            #[cfg(not(test))]
            syntax: "$missing attr-dict";
            #[cfg(test)]
            syntax: "attr-dict";
        }

        #[cfg(not(test))]
        pub Gone = "cond.gone" { verify: no_such_function; }

        #[deprecated]
        pub Old = "cond.old" {}
    }

    ir_core::keyword_enum! {
        pub enum Mode: I32 {
            #[cfg(not(test))]
            Gone = "gone",
            Here = "here",
        }
    }

    ir_core::define_type! {
        #[cfg(not(test))]
        pub static GONE = "cond.gone";
    }
}

macro_rules! from_fragments {
    ($(#[$meta:meta])* $vis:vis $op:ident $name:literal $ty:ty, $constraint:path, $default:expr) => {
        ir_core::op! {
            $(#[$meta])*
            $vis $op = $name {
                operand input: [$constraint];
                attribute optional: $ty;
                attribute doubled: i64 = 2 * $default;
            }
        }
    };
}

from_fragments!(#[cfg(test)] pub Made "made.op" Option<i64>, INDEX, 1 + 2);

ir_core::op! {
    Clashing = "own_names.clashing" {
        attribute op: i64 = Self::ANSWER;
        attribute build: i64 = 0;
        attribute x: i64 = 0;
        attribute set_x: i64 = 0;
        attribute into: i64 = 0;
        attribute r#type: Option<Type>;
        traits: PURE,;
        omit: set_into;
    }
}

impl Clashing {
    const ANSWER: i64 = 42;

    fn set_into(self) -> &'static str {
        "the author's"
    }
}

#[test]
fn conditions_leave_out_ops_fields_settings_and_variants() {
    assert!(parse("%0 = cond.here").to_string().contains("%0 = cond.here"));
    assert_eq!(OpName::registered("cond.gone"), None);
    assert_eq!(with_attributes::Mode::ALL, [with_attributes::Mode::Here]);
}

#[test]
fn the_authors_names_keep_their_meaning() {
    let default = |name: OpName, key| name.default_attribute(key).and_then(i64::from_attribute);
    assert_eq!(default(among_our_names::Keep::op_name(), "index"), Some(2));
    assert_eq!(default(Made::op_name(), "doubled"), Some(6));
    assert_eq!(without_prelude::Pick::NAME, "bare.pick");
    assert_eq!(under_strict_lints::Wide::NAME, "strict.wide");
    assert_eq!(under_strict_lints::Empty::NAME, "strict.empty");
}

#[test]
fn a_getter_comes_before_any_other_method_of_its_name() {
    let mut ir = parse("%0 = cond.here");
    let first = ir.children(ir.root()).next().unwrap();
    let op = Clashing::build_op(&mut Builder::before(&mut ir, first));
    assert_eq!([op.op(&ir), op.build(&ir), op.set_x(&ir)], [42, 0, 0]);
    assert_eq!(op.set_into(), "the author's");
}
