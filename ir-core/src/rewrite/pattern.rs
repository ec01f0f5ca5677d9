//! Patterns, and finding those that may apply to an op.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::rules::{Rule, Rules, Selection};
use crate::ir::{Builder, Op, OpName, OpType};

type Rewrite = dyn Fn(Op, &mut Builder) -> Option<()> + Send + Sync;

/// A local rewrite. Its function gets a builder that stands before the op, and gives `None`, with
/// nothing changed, if it does not apply. [`Greedy`](super::Greedy) has an example.
#[derive(Clone)]
pub struct Pattern {
    name: &'static str,
    pub(super) qualified_name: &'static str,
    root: Option<OpName>,
    benefit: i32,
    is_local: bool,
    action: Action,
}

#[derive(Clone)]
enum Action {
    Function(Arc<Rewrite>),
    Rules(&'static Rules, Selection),
}

/// What a pattern, or one of the rules in it, is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct PatternName {
    /// Such as `scf.inline_known_arm` or `arith.merge_constants`.
    pub qualified: &'static str,
    /// The table of a rule, such as `arith.simplify_arith`.
    pub group: Option<&'static str>,
}

impl PatternName {
    /// Every word that stands for it: its name and its group's, each qualified and short, and the
    /// prefix alone.
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        let names = [Some(self.qualified), self.group].into_iter().flatten();
        let prefix = self.qualified.rsplit_once('.').map(|(prefix, _)| prefix);
        names.flat_map(|name| [name, short(name)]).chain(prefix)
    }
}

fn short(qualified: &'static str) -> &'static str {
    &qualified[qualified.bytes().rposition(|byte| byte == b'.').map_or(0, |dot| dot + 1)..]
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
        Self {
            name,
            qualified_name: name,
            root: None,
            benefit: 1,
            is_local: false,
            action: Action::Function(Arc::new(rewrite)),
        }
    }

    /// The patterns for a table of [rules](crate::rules): one for each op that they are for.
    pub fn of_rules(rules: &'static Rules) -> Vec<Self> {
        rules.roots().into_iter().map(|root| Self::of_rules_for(root, rules)).collect()
    }

    pub(super) fn of_rules_for(root: OpName, rules: &'static Rules) -> Self {
        Self {
            name: short(rules.name()),
            qualified_name: rules.name(),
            root: Some(root),
            benefit: 1,
            is_local: true,
            action: Action::Rules(rules, Selection::default()),
        }
    }

    pub(super) fn declared(
        root: OpName,
        qualified_name: &'static str,
        rewrite: fn(Op, &mut Builder) -> Option<()>,
    ) -> Self {
        Self { qualified_name, root: Some(root), ..Self::any(short(qualified_name), rewrite) }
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

    /// Its short name, or that of its table of rules.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// The names by which users turn it on or off: its own, or that of each rule in it.
    pub fn names(&self) -> Vec<PatternName> {
        match (&self.action, self.root) {
            (Action::Rules(rules, off), Some(root)) => {
                rules.selected(root, off).into_iter().map(|rule| rule_name(rules, rule)).collect()
            }
            _ => vec![PatternName { qualified: self.qualified_name, group: None }],
        }
    }

    /// What is left of the pattern if only the names that pass a test are kept.
    pub fn retain(mut self, keep: impl Fn(PatternName) -> bool) -> Option<Self> {
        if let (Action::Rules(rules, off), Some(root)) = (&mut self.action, self.root) {
            rules.select(root, off, |rule| keep(rule_name(rules, rule)));
        }
        self.names().into_iter().any(keep).then_some(self)
    }

    /// Tries it on an op, and gives the qualified name of what applied.
    #[inline]
    pub(super) fn apply(&self, op: Op, builder: &mut Builder) -> Option<&'static str> {
        match &self.action {
            Action::Function(rewrite) => rewrite(op, builder).map(|()| self.qualified_name),
            Action::Rules(rules, off) => rules.apply(op, builder, off),
        }
    }

    /// The kind of op that it is for, unless it is for all.
    pub fn root(&self) -> Option<OpName> {
        self.root
    }
}

fn rule_name(rules: &Rules, rule: &Rule) -> PatternName {
    PatternName { qualified: rule.name(), group: Some(rules.name()) }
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
    /// Set in place of those.
    look_up: Option<fn(OpName) -> &'static [Pattern]>,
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

    pub(super) fn on_demand(look_up: fn(OpName) -> &'static [Pattern]) -> Self {
        Self { look_up: Some(look_up), ..Self::default() }
    }

    #[inline]
    pub(super) fn get(&self, name: OpName) -> &[Pattern] {
        match self.look_up {
            Some(look_up) => look_up(name),
            None => self.by_root.get(&name).unwrap_or(&self.for_others),
        }
    }

    /// Whether all the patterns for an op are [local](Pattern::local).
    #[inline]
    pub(super) fn are_local(&self, name: OpName) -> bool {
        self.get(name).iter().all(|pattern| pattern.is_local)
    }
}
