//! Patterns, and finding those that may apply to an op.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::ir::{Builder, Op, OpName, OpType};

type Rewrite = dyn Fn(Op, &mut Builder) -> Option<()> + Send + Sync;

/// A local rewrite. Its function gets a builder that stands before the op, and gives `None`, with
/// nothing changed, if it does not apply. [`Greedy`](super::Greedy) has an example.
#[derive(Clone)]
pub struct Pattern {
    name: &'static str,
    root: Option<OpName>,
    benefit: i32,
    is_local: bool,
    pub(super) rewrite: Arc<Rewrite>,
}

impl Pattern {
    /// A pattern for the ops of one type.
    pub fn new<T: OpType>(
        name: &'static str,
        rewrite: impl Fn(T, &mut Builder) -> Option<()> + Send + Sync + 'static,
    ) -> Self {
        let any = Self::any(name, move |op, builder| rewrite(T::from_op_unchecked(op), builder));
        Self { root: Some(T::op_name()), ..any }
    }

    /// A pattern that is tried on every op.
    pub fn any(
        name: &'static str,
        rewrite: impl Fn(Op, &mut Builder) -> Option<()> + Send + Sync + 'static,
    ) -> Self {
        Self { name, root: None, benefit: 1, is_local: false, rewrite: Arc::new(rewrite) }
    }

    /// The patterns that the linked crates declare for ops, or attach to them.
    pub fn canonical() -> Vec<Self> {
        let pattern = |(root, name, rewrite)| Self {
            root: Some(root),
            is_local: name == "simplify_arith",
            ..Self::any(name, rewrite)
        };
        super::canonical::all().into_iter().map(pattern).collect()
    }

    /// Sets the benefit, which is 1 otherwise. Patterns are tried from the highest benefit down,
    /// and among equals in the order given.
    #[must_use]
    pub fn with_benefit(self, benefit: i32) -> Self {
        Self { benefit, ..self }
    }

    /// Promises that the pattern looks only at its op, at the ops that the operands come from at any
    /// depth, and at whether their results have no use or one. The driver then tries it again only after
    /// a change to those, and not in each sweep.
    #[must_use]
    pub fn local(self) -> Self {
        Self { is_local: true, ..self }
    }

    /// The name by which users turn it on or off.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The kind of op that it is for, unless it is for all.
    pub fn root(&self) -> Option<OpName> {
        self.root
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// For each kind of op, the patterns to try, in order.
#[derive(Default)]
pub(super) struct PatternIndex {
    by_root: FxHashMap<OpName, Vec<Pattern>>,
    for_others: Vec<Pattern>,
}

impl PatternIndex {
    pub(super) fn new(mut patterns: Vec<Pattern>) -> Self {
        patterns.sort_by_key(|pattern| std::cmp::Reverse(pattern.benefit));
        let mut index = Self::default();
        for pattern in patterns {
            if let Some(root) = pattern.root {
                index.by_root.entry(root).or_insert_with(|| index.for_others.clone()).push(pattern);
            } else {
                index.by_root.values_mut().for_each(|list| list.push(pattern.clone()));
                index.for_others.push(pattern);
            }
        }
        index
    }

    #[inline]
    pub(super) fn get(&self, name: OpName) -> &[Pattern] {
        self.by_root.get(&name).unwrap_or(&self.for_others)
    }

    /// Whether all the patterns for an op are [local](Pattern::local).
    #[inline]
    pub(super) fn are_local(&self, name: OpName) -> bool {
        self.get(name).iter().all(|pattern| pattern.is_local)
    }
}
