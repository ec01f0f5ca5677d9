//! Rules in the order they are tried, indexed so that most ops try none or few.

use std::sync::OnceLock;

use super::{Replacement, Shape, Site, Term};
use crate::ir::{Attribute, Builder, Folds, IsolatedOp, Op, OpName, OpTable, Traits};

/// One way to simplify an op.
pub struct Rule {
    name: &'static str,
    shape: Shape,
    attempt: fn(&Site) -> Option<Replacement>,
}

impl Rule {
    #[doc(hidden)]
    pub const fn new(
        name: &'static str,
        shape: Shape,
        attempt: fn(&Site) -> Option<Replacement>,
    ) -> Self {
        Self { name, shape, attempt }
    }

    /// Its qualified name, such as `arith.merge_constants`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it may apply to.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Applies this rule alone, if it does apply. The builder stands before the op.
    pub fn apply(&self, op: Op, b: &mut Builder) -> Option<()> {
        let replacement = Site::with(b, op, &[], self.attempt)?;
        replacement.fits(op, b).then(|| replacement.replace(op, b))?
    }
}

#[doc(hidden)]
pub enum Entry {
    Rule(Rule),
    Table(&'static Rules),
}

/// A table of rules, as [`rules!`](crate::rules) declares it.
pub struct Rules {
    name: &'static str,
    entries: &'static [Entry],
    index: OnceLock<Vec<Chunk>>,
}

/// A bit for each rule of a chunk.
type RuleSet = u128;

/// The rules of a table that are turned off, for each chunk.
#[derive(Clone, Default)]
pub(in crate::rewrite) struct Selection(Vec<RuleSet>);

/// As many rules as a set has bits.
struct Chunk {
    rules: Vec<&'static Rule>,
    by_op: OpTable<u32>,
    /// What `by_op` points into. Most ops have the first, which is empty.
    rows: Vec<Row>,
    constant: Row,
    /// The rules that take anything, which the other rows leave out.
    any: Row,
}

/// The rules that take some kind of term as their root, and as each of the first operands.
type Row = [RuleSet; 4];

const NONE: Row = [0; 4];

impl Rules {
    #[doc(hidden)]
    pub const fn new(name: &'static str, entries: &'static [Entry]) -> Self {
        Self { name, entries, index: OnceLock::new() }
    }

    /// The qualified name of the group, such as `arith.simplify_arith`.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Every rule, in the order they are tried.
    pub fn rules(&self) -> Vec<&'static Rule> {
        let expand = |entry: &'static Entry| match entry {
            Entry::Rule(rule) => vec![rule],
            Entry::Table(table) => table.rules(),
        };
        self.entries.iter().flat_map(expand).collect()
    }

    /// The result of the first rule whose replacement is a constant or a value that exists. This
    /// suits an op's `fold`.
    #[inline]
    pub fn fold(&self, op: Op, ir: &IsolatedOp, constants: &[Option<Attribute>]) -> Option<Folds> {
        let fold = |_, replacement: Replacement| replacement.fold(op, ir);
        Site::with(ir, op, constants, |site| {
            self.chunks().iter().find_map(|chunk| chunk.find(site, 0, fold))
        })
    }

    /// Applies the first rule that fits, and gives its name.
    pub(in crate::rewrite) fn apply(
        &self,
        op: Op,
        b: &mut Builder,
        off: &Selection,
    ) -> Option<&'static str> {
        let fitting = |name, it: Replacement| it.fits(op, b).then_some((name, it));
        let (name, replacement) = Site::with(b, op, &[], |site| {
            self.chunks().iter().enumerate().find_map(|(index, chunk)| {
                chunk.find(site, off.0.get(index).copied().unwrap_or(0), fitting)
            })
        })?;
        replacement.replace(op, b).map(|()| name)
    }

    /// The ops that some rule is for, sorted by name.
    pub(in crate::rewrite) fn roots(&self) -> Vec<OpName> {
        let mut roots: Vec<OpName> = OpName::unordered().filter(|&op| self.has_root(op)).collect();
        roots.sort_by_key(|op| op.as_str());
        roots
    }

    pub(in crate::rewrite) fn has_root(&self, op: OpName) -> bool {
        self.chunks().iter().any(|chunk| chunk.row_of(op)[0] != 0)
    }

    /// The rules for an op that are not turned off.
    pub(in crate::rewrite) fn selected(&self, root: OpName, off: &Selection) -> Vec<&'static Rule> {
        let mut rules = Vec::new();
        for (index, chunk) in self.chunks().iter().enumerate() {
            let all = chunk.row_of(root)[0];
            let on = all & !off.0.get(index).copied().unwrap_or(0);
            rules.extend(members(on).map(|at| chunk.rules[at]));
        }
        rules
    }

    /// Turns off the rules for an op that `keep` refuses.
    pub(in crate::rewrite) fn select(
        &self,
        root: OpName,
        off: &mut Selection,
        keep: impl Fn(&Rule) -> bool,
    ) {
        off.0.resize(self.chunks().len(), 0);
        for (chunk, off) in self.chunks().iter().zip(&mut off.0) {
            let all = members(chunk.row_of(root)[0]);
            all.filter(|&at| !keep(chunk.rules[at])).for_each(|at| *off |= 1 << at);
        }
    }

    #[inline]
    fn chunks(&self) -> &[Chunk] {
        self.index
            .get_or_init(|| self.rules().chunks(RuleSet::BITS as usize).map(Chunk::new).collect())
    }
}

#[inline]
fn members(mut set: RuleSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

impl Chunk {
    fn new(rules: &[&'static Rule]) -> Self {
        let mut chunk = Self {
            rules: rules.to_vec(),
            by_op: OpTable::new(0),
            rows: vec![NONE],
            constant: NONE,
            any: NONE,
        };
        let mut ops = Vec::new();
        for (index, rule) in rules.iter().enumerate() {
            let operands = (0..3).map(|at| rule.shape.operand(at));
            for (place, shape) in std::iter::once(rule.shape).chain(operands).enumerate() {
                shape.add_ops(&mut ops);
                chunk.add(1 << index, place, shape, ops.drain(..));
            }
        }
        chunk
    }

    fn add(
        &mut self,
        rule: RuleSet,
        place: usize,
        shape: Shape,
        ops: impl Iterator<Item = OpName>,
    ) {
        match shape {
            Shape::Any(_) => self.any[place] |= rule,
            Shape::Constant => self.constant[place] |= rule,
            Shape::Open(..) | Shape::Op(..) => {}
        }
        for op in ops {
            if let Some(row) = self.by_op.get_mut(op) {
                if *row == 0 {
                    *row = self.rows.len() as u32;
                    self.rows.push(NONE);
                }
                self.rows[*row as usize][place] |= rule;
            }
            if op.has(Traits::CONSTANT) {
                self.constant[place] |= rule;
            }
        }
    }

    #[inline]
    fn row_of(&self, op: OpName) -> &Row {
        &self.rows[*self.by_op.get(op) as usize]
    }

    #[inline]
    fn row(&self, term: &Term) -> &Row {
        match term.name() {
            Some(name) => self.row_of(name),
            None if term.constant().is_some() => &self.constant,
            None => &NONE,
        }
    }

    /// What `finish` makes of the first replacement that it takes.
    #[inline]
    fn find<T>(
        &self,
        site: &Site,
        off: RuleSet,
        finish: impl Fn(&'static str, Replacement) -> Option<T>,
    ) -> Option<T> {
        let [first, second, third] = &site.operands;
        let first = self.row(first);
        let second = self.row(second);
        let at = |place: usize, row: &Row| row[place] | self.any[place];
        let mut candidates = at(1, first) & at(2, second);
        if site.commutes() {
            candidates |= at(1, second) & at(2, first);
        }
        candidates &= self.row(site)[0] & at(3, self.row(third)) & !off;
        members(candidates).find_map(|index| {
            let rule = self.rules[index];
            finish(rule.name, (rule.attempt)(site)?)
        })
    }
}
