//! The canonicalization patterns that ops declare, and those that any crate attaches to them.

use crate::ir::definition::attach::Recipients;
use crate::ir::definition::origin::Origin;
use crate::ir::{Builder, Op, OpName};

type Rewrite = fn(Op, &mut Builder) -> Option<()>;

/// The extension of an op's definition that holds the `patterns` of its declaration, by name.
pub struct CanonicalPatterns(pub &'static [(&'static str, Rewrite)]);

/// A pattern, as [`attach`](macro@crate::attach) registers it.
pub struct AttachedPattern {
    origin: Origin,
    recipients: Recipients,
    name: &'static str,
    rewrite: Rewrite,
}

inventory::collect!(AttachedPattern);

impl AttachedPattern {
    pub const fn new(
        origin: Origin,
        recipients: Recipients,
        name: &'static str,
        rewrite: Rewrite,
    ) -> Self {
        Self { origin, recipients, name, rewrite }
    }
}

/// Each op's own patterns in the order of its declaration, then the attached ones in the order of
/// their crates, modules and lines.
pub(super) fn all() -> Vec<(OpName, &'static str, Rewrite)> {
    let mut all = Vec::new();
    for op in OpName::all() {
        let declared = op.extension::<CanonicalPatterns>().map_or(&[][..], |all| all.0);
        all.extend(declared.iter().map(|&(name, rewrite)| (op, name, rewrite)));
    }
    let mut attached: Vec<&AttachedPattern> = inventory::iter::<AttachedPattern>().collect();
    attached.sort_by_key(|pattern| (pattern.origin, pattern.name));
    for pattern in attached {
        let ops = pattern.recipients.ops().into_iter();
        all.extend(ops.map(|op| (op, pattern.name, pattern.rewrite)));
    }
    all.sort_by_key(|(op, ..)| op.as_str());
    all
}
