//! The canonicalization patterns that ops declare, and those that any crate attaches to them.

use std::sync::{LazyLock, OnceLock};

use super::Pattern;
use super::rules::Rules;
use crate::ir::definition::attach::Recipients;
use crate::ir::definition::origin::Origin;
use crate::ir::{Builder, Op, OpName, OpTable};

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
        OpName::all().into_iter().flat_map(patterns_of).cloned().collect()
    }
}

/// One op's share of [`Pattern::canonical`]. It is gathered on first use, since a run meets few of
/// the ops that are linked.
#[inline]
pub(super) fn patterns_of(op: OpName) -> &'static [Pattern] {
    static BY_OP: LazyLock<OpTable<OnceLock<Box<[Pattern]>>>> =
        LazyLock::new(|| OpTable::new(OnceLock::new()));
    BY_OP.get(op).get_or_init(|| gather(op))
}

fn gather(op: OpName) -> Box<[Pattern]> {
    static ATTACHED: LazyLock<Vec<&AttachedPattern>> = LazyLock::new(|| {
        let mut all: Vec<&AttachedPattern> = inventory::iter::<AttachedPattern>().collect();
        all.sort_by_cached_key(|AttachedPattern(origin, attached)| {
            (!origin.is_built_in(), *origin, attached.name())
        });
        all
    });
    // All the ops that are not in the registry share one entry.
    if !op.is_registered() || op.is_replaced() {
        return Box::default();
    }
    let own = op.extension::<CanonicalPatterns>().map_or(&[][..], |all| all.0);
    let own = own.iter().map(|&(name, rewrite)| Pattern::declared(op, name, rewrite));
    let attached = ATTACHED.iter().filter_map(|AttachedPattern(_, attached)| match *attached {
        Attached::Function(recipients, name, rewrite) => {
            recipients.includes(op).then(|| Pattern::declared(op, name, rewrite))
        }
        Attached::Rules(rules) => rules.has_root(op).then(|| Pattern::of_rules_for(op, rules)),
    });
    own.chain(attached).collect()
}

impl Attached {
    fn name(&self) -> &'static str {
        match self {
            Self::Function(_, name, _) => name,
            Self::Rules(rules) => rules.name(),
        }
    }
}
