//! Dialect conversion: replacing the ops and types of one level with those of the next.
//!
//! A [`Conversion`] has a [`Target`], which says what ops may remain, a [`TypeConverter`], and a
//! pattern for each op that must go. Functions, calls, returns, branches and region ops follow the
//! types through their interfaces, and need no pattern.
//!
//! ```
//! use ir_core::conversion::{Conversion, ConversionResult, Rewriter, Target, TypeConverter};
//! use ir_core::prelude::*;
//!
//! ir_core::op! {
//!     /// The first field of a tuple.
//!     pub First = "pair.first" { operand pair: ANY; result field: ANY; }
//! }
//!
//! fn lower_first(op: First, r: &mut Rewriter) -> ConversionResult {
//!     let fields = r.converted(op.pair(r))?;
//!     r.replace_op(op, &fields[..1]);
//!     Ok(())
//! }
//!
//! let mut module = ir_core::text::parse(
//!     r#"func.func @f(%p: tuple<i8, f32>) -> i8 {
//!          %x = "pair.first"(%p) : (tuple<i8, f32>) -> i8
//!          return %x : i8
//!        }"#,
//! )?;
//! Conversion::new(Target::new().illegal_dialects(["pair"]))
//!     .with_types(TypeConverter::new().expand(|ty| Some(ty.as_tuple()?.to_vec())))
//!     .pattern(lower_first)
//!     .apply_partial(&mut module)?;
//! assert!(module.to_string().contains("@f(%arg0: i8, %arg1: f32) -> i8 {\n    return %arg0"));
//! # Ok::<(), Diagnostic>(())
//! ```
//!
//! Each change takes effect at once, and none is rolled back. Where converted code meets code that
//! is not, an `unrealized_conversion_cast` joins the two until both sides are done.

mod bridge;
mod driver;
mod materialize;
mod order;
mod pattern;
mod rebuild;
mod reconcile;
mod report;
mod rewriter;
mod setup;
mod structure;
mod target;
mod types;

pub use pattern::ConversionResult;
pub use reconcile::reconcile_casts;
pub use rewriter::Rewriter;
pub use setup::Conversion;
pub use target::{Target, has_legal_types};
pub use types::TypeConverter;
