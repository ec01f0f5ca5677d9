//! The exported functions, a module for each of MLIR's headers. Ours are generated from these.

mod affine_expr;
mod affine_map;
mod builtin_attributes;
mod builtin_types;
mod conversion;
mod diagnostics;
mod dialect;
mod integer_set;
mod ir;
mod pass;
mod register_everything;
mod support;
mod transforms;

/// What every module here needs.
mod prelude {
    pub(super) use ir_core::ir::{Attribute, AttributeKind, Name, Type, TypeKind};

    pub(super) use crate::abi::*;
    pub(super) use crate::context::{Context, Place};
    pub(super) use crate::graph::{Block, Op, Region, Value};
    pub(super) use crate::guard::{at, expect, misuse, nth, require};
    pub(super) use crate::support::TypeId;

    pub(super) fn dump(text: impl std::fmt::Display) {
        ir_core::pass::Output::Stderr(format!("{text}\n")).print();
    }
}

/// Exports the functions that compare, print and dump an interned value, and give its context.
macro_rules! interned {
    (
        $what:literal: $handle:ty, $value:ty, $show:expr =>
        $equal:ident $print:ident $dump:ident $context:ident
    ) => {
        export! {
            #[doc = concat!("Whether the two are the same ", $what, ".")]
            fn $equal(one: Option<$value>, other: Option<$value>) -> bool = one == other;
            #[doc = concat!("Prints the ", $what, ".")]
            fn $print(value: $value, callback: Writer, data: Data) =
                callback.send($show(&value), data);
            #[doc = concat!("Prints the ", $what, " to standard error.")]
            fn $dump(value: $value) = dump($show(&value));
            #[doc = concat!("The context that the ", $what, " was made in or taken from.")]
            fn $context(value: $handle) -> Context = value.context();
        }
    };
}

/// Exports a constructor for each standard pass, and a function that registers it.
macro_rules! passes {
    ($($argument:literal: $create:ident $register:ident;)*) => {
        $crate::abi::export! {$(
            #[doc = concat!("A new `", $argument, "` pass, for a manager to own.")]
            fn $create() -> $crate::passes::Pass =
                $crate::passes::Pass::new($crate::passes::PassKind::Standard($argument));
            #[doc = concat!("Lets pipeline text name `", $argument, "`.")]
            fn $register() = $crate::passes::register(|argument| argument == $argument);
        )*}
    };
}

use {interned, passes};
