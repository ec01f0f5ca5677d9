//! The macros that declare ops and give them interfaces and patterns, and what their code calls.

#[doc = include_str!("op.md")]
#[macro_export]
macro_rules! op {
    ($($declarations:tt)*) => { $crate::__private::op::op! { $crate $($declarations)* } };
}

#[doc = include_str!("rules.md")]
#[macro_export]
macro_rules! rules {
    ($($tables:tt)*) => { $crate::__private::op::rules! { $crate $($tables)* } };
}

/// Makes a [`Replacement`](crate::rewrite::rules::Replacement) in Rust code, from what would follow
/// the arrow in [`rules!`].
#[macro_export]
macro_rules! replacement {
    ($replacement:tt) => { $crate::__private::op::replacement!($crate $replacement) };
}

/// Gives ops an interface or a canonicalization pattern, from any crate.
///
/// | On | Gives |
/// |---|---|
/// | `#[attach] impl Interface for SomeOp` | The interface to that op |
/// | `#[attach(ops(A, B))] impl Interface for Wrapper` | The interface to these ops. `Wrapper` is your own `struct Wrapper(Op)`, so neither they nor the interface need be yours |
/// | `#[attach(traits(PURE))] impl Interface for Wrapper` | The interface to every registered op with all of these [`Traits`](crate::ir::Traits) |
/// | `#[attach] fn pattern(op: SomeOp, b: &mut Builder) -> Option<()>` | A pattern to that op. With `ops(…)` or `traits(…)` it takes an [`Op`](crate::ir::Op) |
/// | `#[attach] static TABLE = …` in [`rules!`] | Each rule to the ops that it is for |
///
/// An `impl` for one op wins over one for traits, and one for more traits over one for fewer. After
/// that yours wins over a built-in one, and any other two are an error that names both. Attached
/// patterns are tried after an op's own and the built-in ones, in the order of their crates, modules and lines. A
/// function's qualified name is `crate_name.function`, or with `prefix = "toy"` it is `toy.function`.
///
/// `crate = path` says where `ir-core` is, if it is renamed.
///
/// ```
/// use ir_core::prelude::*;
///
/// #[ir_core::interface]
/// trait Cost {
///     fn cycles(&self, ir: &IsolatedOp) -> usize;
/// }
///
/// #[ir_core::attach]
/// impl Cost for arith::DivSI {
///     fn cycles(&self, _: &IsolatedOp) -> usize {
///         20
///     }
/// }
///
/// struct Cheap(Op);
///
/// #[ir_core::attach(traits(ELEMENTWISE))]
/// impl Cost for Cheap {
///     fn cycles(&self, ir: &IsolatedOp) -> usize {
///         ir.num_results(self.0)
///     }
/// }
///
/// let ir = ir_core::text::parse(
///     "%0 = arith.constant 1 : i8  %1 = arith.addi %0, %0 : i8  %2 = arith.divsi %1, %0 : i8",
/// )?;
/// let costs = ir.descendants(ir.root()).filter_map(|op| ir.interface::<dyn Cost>(op));
/// assert_eq!(costs.map(|cost| cost.cycles(&ir)).collect::<Vec<_>>(), [1, 20]);
/// # Ok::<(), Diagnostic>(())
/// ```
pub use pass_derive::attach;
/// Makes a trait an interface of ops, which passes can ask for. An `impl` that they could not find
/// is a compile error. [`attach`](macro@attach) has an example.
///
/// `crate = path` says where `ir-core` is, if it is renamed.
pub use pass_derive::interface;

/// What generated code names. The author's module may have no prelude, or other meanings for these.
#[doc(hidden)]
pub mod support {
    pub use std::boxed::Box;
    pub use std::option::Option::{self, None, Some};
    pub use std::primitive::{bool, i64, str, usize};
    pub use std::result::Result;
    pub use std::sync::OnceLock;
    pub use std::sync::atomic::AtomicU32;
    pub use std::vec::Vec;

    pub use inventory::submit;
    pub use pass_derive::{define_attribute, define_type, keyword_enum, op, replacement, rules};

    pub use crate::diagnostic::Diagnostic;
    pub use crate::ir::definition::attach::{Attachment, Interface, Listed, Recipients};
    pub use crate::ir::definition::fields::*;
    pub use crate::ir::definition::generated::*;
    pub use crate::ir::definition::infer::check_inferred;
    pub use crate::ir::definition::origin::Origin;
    pub use crate::ir::definition::values::RegisteredValue;
    pub use crate::ir::definition::{Extension, Implementation, OpDefinition, Registration};
    pub use crate::ir::{
        Attribute, AttributeSyntax, AttributeValue, Block, Builder, Effects, IsolatedOp, Op,
        OpName, OpType, Region, Traits, Type, TypeConstraint, Value, ValueDefinition, Values,
    };
    pub use crate::rewrite::canonical::{Attached, AttachedPattern, CanonicalPatterns};
    pub use crate::text::dialect::ValueSyntax;
    pub use crate::text::fitting::{field_types, unwritten};
    pub use crate::text::format::*;
    pub use crate::text::reading::*;
}
