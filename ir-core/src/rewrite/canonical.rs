//! The canonicalization patterns that ops declare, and those that any crate attaches to them.

use super::Pattern;
use super::rules::Rules;
use crate::ir::definition::attach::Recipients;
use crate::ir::definition::origin::Origin;
use crate::ir::{Builder, Op, OpName};

type Rewrite = fn(Op, &mut Builder) -> Option<()>;

/// The extension of an op's definition that holds the `patterns` of its declaration, each with its
/// qualified name.
pub struct CanonicalPatterns(pub &'static [(&'static str, Rewrite)]);

/// What [`attach`](macro@crate::attach) registers.
pub struct AttachedPattern(pub Origin, pub Attached);

pub enum Attached {
    Function(Recipients, &'static str, Rewrite),
    Rules(&'static Rules),
}

inventory::collect!(AttachedPattern);

impl Pattern {
    /// The patterns that the linked crates declare for ops, or attach to them.
    ///
    /// An op's own come first, in the order of its declaration, and then the attached ones: the
    /// built-in before the others, in the order of their crates, modules and lines.
    pub fn canonical() -> Vec<Self> {
        let mut all = Vec::new();
        for op in OpName::unordered() {
            let declared = op.extension::<CanonicalPatterns>().map_or(&[][..], |all| all.0);
            all.extend(declared.iter().map(|&(name, rewrite)| Self::declared(op, name, rewrite)));
        }
        let mut attached: Vec<&AttachedPattern> = inventory::iter::<AttachedPattern>().collect();
        attached.sort_by_key(|AttachedPattern(origin, attached)| {
            (!origin.is_built_in(), *origin, attached.name())
        });
        for AttachedPattern(_, attached) in attached {
            match *attached {
                Attached::Function(recipients, name, rewrite) => {
                    recipients.for_each(|op| all.push(Self::declared(op, name, rewrite)));
                }
                Attached::Rules(rules) => all.extend(Self::of_rules(rules)),
            }
        }
        all.sort_by_cached_key(|pattern| pattern.root().map(OpName::as_str));
        all
    }
}

impl Attached {
    fn name(&self) -> &'static str {
        match self {
            Self::Function(_, name, _) => name,
            Self::Rules(rules) => rules.name(),
        }
    }
}
