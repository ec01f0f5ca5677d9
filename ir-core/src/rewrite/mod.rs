//! Rewriting the IR with patterns.

use crate::ir::{Builder, Op};

/// The extension of an op's definition that holds the `patterns` of its declaration, by name.
#[doc(hidden)]
pub struct CanonicalPatterns(pub &'static [(&'static str, Rewrite)]);

/// Gets a builder that stands before the op. Gives `None`, with nothing changed, if it does not apply.
type Rewrite = fn(Op, &mut Builder) -> Option<()>;
