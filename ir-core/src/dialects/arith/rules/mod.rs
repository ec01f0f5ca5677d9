//! The folds and canonicalization patterns of the dialect, as tables of named rules.
//!
//! A rule is a pure function from the ops that have its [`Shape`] to a replacement. The
//! replacement must *refine* the op: be equal wherever that is neither poison nor undefined, with
//! an `index` of 32 bits and of 64. The matcher is made from the shape, so the tests prove a rule
//! by trying every program of that shape at small widths.

#[macro_use]
mod notation;

mod cast;
mod compare;
mod evaluate;
mod facts;
mod float;
mod integer;
mod kind;
mod replacement;
mod select;
mod term;

use std::sync::LazyLock;

pub use facts::Facts;
use kind::Kind;
pub use kind::Kinds;
use replacement::Replacement;
use term::{Site, Term};

use crate::ir::{Attribute, Builder, Folds, IsolatedOp, Op, Sign};

/// One way to simplify an op.
pub struct Rule {
    /// What it is called.
    pub name: &'static str,
    /// What it may apply to.
    pub shape: Shape,
    apply: fn(&Site) -> Option<Replacement>,
}

/// A tree of ops.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// Any value; the same one wherever its name recurs.
    Any(&'static str),
    /// A value about which something may be known from the ops that compute it.
    Known(&'static str),
    /// A result of one of these ops. The operands of a commutative one match in either order.
    Op(Kinds, &'static [Shape]),
}

impl Shape {
    fn admits(self, kind: Kind) -> bool {
        match self {
            Self::Any(_) => true,
            Self::Known(_) => Kinds::INFORMATIVE.contains(kind),
            Self::Op(kinds, _) => kinds.contains(kind),
        }
    }

    fn operand(self, index: usize) -> Self {
        let operands = if let Self::Op(_, operands) = self { operands } else { &[] };
        operands.get(index).copied().unwrap_or(Self::Any("_"))
    }
}

impl Rule {
    /// Every fold, and then every pattern.
    pub fn all() -> impl Iterator<Item = &'static Rule> {
        FOLDS.rules.iter().chain(&PATTERNS.rules).copied()
    }

    /// Applies this rule alone, if it does apply.
    pub fn apply(&self, op: Op, b: &mut Builder) -> Option<()> {
        (self.apply)(&Site::new(b, op, &[]))?.replace(op, b)
    }
}

/// Rules whose replacement is a constant or a value that exists.
static FOLDS: LazyLock<Table> = LazyLock::new(|| {
    Table::new(&[
        evaluate::FOLDS,
        integer::FOLDS,
        compare::FOLDS,
        select::FOLDS,
        cast::FOLDS,
        float::FOLDS,
    ])
});

/// Rules that make ops, or that cost too much to be tried whenever an op is folded.
static PATTERNS: LazyLock<Table> = LazyLock::new(|| {
    Table::new(&[
        facts::PATTERNS,
        integer::PATTERNS,
        compare::PATTERNS,
        select::PATTERNS,
        cast::PATTERNS,
        float::PATTERNS,
    ])
});

/// A bit for each rule of a table.
type RuleSet = u128;

/// Rules in the order they are tried, indexed so that most ops try none or few.
struct Table {
    rules: Vec<&'static Rule>,
    by_root: [RuleSet; Kind::COUNT],
    by_operand: [[RuleSet; Kind::COUNT]; 3],
}

impl Table {
    fn new(groups: &[&'static [Rule]]) -> Self {
        let rules: Vec<&Rule> = groups.iter().copied().flatten().collect();
        assert!(rules.len() <= RuleSet::BITS as usize, "a set of rules needs more bits");
        let index = |part: &dyn Fn(Shape) -> Shape| {
            Kind::ALL.map(|kind| {
                let admit = rules.iter().map(|rule| part(rule.shape).admits(kind));
                admit.rfold(0, |set, admits| set << 1 | RuleSet::from(admits))
            })
        };
        let by_operand = [0, 1, 2].map(|position| index(&|shape| shape.operand(position)));
        Self { by_root: index(&|shape| shape), by_operand, rules }
    }

    #[inline]
    fn find(&self, site: &Site) -> Option<Replacement> {
        let at =
            |position: usize, operand| self.by_operand[position][site.kind_of(operand) as usize];
        let swapped = if site.commutes() { at(0, 1) & at(1, 0) } else { 0 };
        let mut left =
            self.by_root[site.kind as usize] & (at(0, 0) & at(1, 1) | swapped) & at(2, 2);
        while left != 0 {
            if let found @ Some(_) = (self.rules[left.trailing_zeros() as usize].apply)(site) {
                return found;
            }
            left &= left - 1;
        }
        None
    }
}

/// The folder of every op.
pub(super) fn fold(op: Op, ir: &IsolatedOp, constants: &[Option<Attribute>]) -> Option<Folds> {
    FOLDS.find(&Site::new(ir, op, constants))?.fold(op, ir)
}

/// The canonicalization pattern of every op.
pub(super) fn simplify_arith(op: Op, b: &mut Builder) -> Option<()> {
    PATTERNS.find(&Site::new(b, op, &[]))?.replace(op, b)
}

/// Whether a division or remainder is defined for every dividend. Only a constant divisor tells:
/// any other may be poison.
pub(super) fn has_safe_divisor(op: Op, ir: &IsolatedOp) -> bool {
    let site = Site::new(ir, op, &[]);
    let divisor = site.operand(1);
    let width = divisor.least_width();
    divisor.all_ints(|value| {
        let value = value.resize(width, Sign::Signed);
        !value.is_zero() && (site.sign() == Sign::Unsigned || value.to_i64() != Some(-1))
    })
}
