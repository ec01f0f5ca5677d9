//! Which ops may remain after a conversion.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::types::TypeConverter;
use crate::dialects::builtin;
use crate::ir::{Callable, IsolatedOp, Op, OpName, OpType};

type Test = dyn Fn(Op, &IsolatedOp, &TypeConverter) -> bool + Send + Sync;

#[derive(Clone)]
enum Rule {
    Always(Legality),
    LegalIf(Arc<Test>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Legality {
    Legal,
    Illegal,
    /// The target does not say.
    Unknown,
}

/// Says which ops are legal, which are illegal, and which are legal only sometimes.
///
/// A rule for an op comes before one for its dialect, and a later rule replaces an earlier one. An
/// op with no rule is converted if a pattern can; if not, only a partial conversion accepts it.
/// `builtin.module` starts out legal.
///
/// ```
/// use ir_core::conversion::{Target, has_legal_types};
/// use ir_core::prelude::*;
///
/// let target = Target::new()
///     .legal_dialects(["func", "cf"])
///     .illegal_dialects(["scf"])
///     .dialect_legal_if("arith", has_legal_types)
///     .legal_if(|op: scf::For, ir, _| op.trip_count(ir).is_none());
/// ```
#[derive(Clone)]
#[must_use]
pub struct Target {
    ops: FxHashMap<OpName, Rule>,
    dialects: FxHashMap<String, Rule>,
    others: Rule,
    /// The legal ops whose contents are not looked at.
    sealed: Vec<OpName>,
}

impl Default for Target {
    fn default() -> Self {
        Self::new()
    }
}

impl Target {
    /// A target that knows only of modules.
    pub fn new() -> Self {
        let others = Rule::Always(Legality::Unknown);
        Self {
            ops: FxHashMap::default(),
            dialects: FxHashMap::default(),
            others,
            sealed: Vec::new(),
        }
        .legal::<builtin::Module>()
    }

    /// Lets the ops of this type remain.
    pub fn legal<T: OpType>(self) -> Self {
        self.op::<T>(Rule::Always(Legality::Legal))
    }

    /// Lets the ops of this type remain, and leaves them and all that is in them untouched.
    pub fn legal_with_contents<T: OpType>(self) -> Self {
        let mut target = self.legal::<T>();
        target.sealed.push(T::op_name());
        target
    }

    /// Requires that no op of this type remains.
    pub fn illegal<T: OpType>(self) -> Self {
        self.op::<T>(Rule::Always(Legality::Illegal))
    }

    /// Makes an op of this type legal if it passes the test, and illegal if not.
    pub fn legal_if<T: OpType>(
        self,
        test: impl Fn(T, &IsolatedOp, &TypeConverter) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.op::<T>(Rule::LegalIf(Arc::new(move |op, ir, types| {
            ir.cast(op).is_some_and(|op| test(op, ir, types))
        })))
    }

    /// Lets the ops of these dialects remain.
    pub fn legal_dialects<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.dialects(names, &Rule::Always(Legality::Legal))
    }

    /// Requires that no op of these dialects remains.
    pub fn illegal_dialects<'a>(self, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.dialects(names, &Rule::Always(Legality::Illegal))
    }

    /// Makes an op of this dialect legal if it passes the test, and illegal if not.
    pub fn dialect_legal_if(
        self,
        name: &str,
        test: impl Fn(Op, &IsolatedOp, &TypeConverter) -> bool + Send + Sync + 'static,
    ) -> Self {
        self.dialects([name], &Rule::LegalIf(Arc::new(test)))
    }

    /// The same for the ops that no other rule covers.
    pub fn others_legal_if(
        self,
        test: impl Fn(Op, &IsolatedOp, &TypeConverter) -> bool + Send + Sync + 'static,
    ) -> Self {
        Self { others: Rule::LegalIf(Arc::new(test)), ..self }
    }

    fn op<T: OpType>(mut self, rule: Rule) -> Self {
        self.sealed.retain(|&name| name != T::op_name());
        self.ops.insert(T::op_name(), rule);
        self
    }

    fn dialects<'a>(mut self, names: impl IntoIterator<Item = &'a str>, rule: &Rule) -> Self {
        self.dialects.extend(names.into_iter().map(|name| (name.to_owned(), rule.clone())));
        self
    }

    pub(super) fn legality(&self, ir: &IsolatedOp, op: Op, types: &TypeConverter) -> Legality {
        let name = ir.name(op);
        let of_dialect =
            || (!self.dialects.is_empty()).then(|| self.dialects.get(name.dialect()))?;
        let rule = self.ops.get(&name).or_else(of_dialect);
        match rule.unwrap_or(&self.others) {
            Rule::Always(legality) => *legality,
            Rule::LegalIf(test) if test(op, ir, types) => Legality::Legal,
            Rule::LegalIf(_) => Legality::Illegal,
        }
    }

    /// Whether the op and all that is in it are left untouched.
    pub(super) fn seals(&self, name: OpName) -> bool {
        self.sealed.contains(&name)
    }

    pub(super) fn seals_any(&self) -> bool {
        !self.sealed.is_empty()
    }
}

/// A test for a [`Target`]: whether the types of an op's operands, its results, the arguments of its
/// regions and its signature are all legal.
pub fn has_legal_types(op: impl Into<Op>, ir: &IsolatedOp, types: &TypeConverter) -> bool {
    let op = op.into();
    let (home, inside) = ir.enter(op);
    let entries = home.regions(inside).filter_map(|region| home.entry_block(region));
    let signature = home.interface::<dyn Callable>(inside).map(|it| it.signature(home));
    (ir.operand_types(op).chain(ir.result_types(op)))
        .chain(entries.flat_map(|block| home.argument_types(block)))
        .chain(signature.into_iter().flat_map(|it| it.inputs.iter().chain(&it.results).copied()))
        .all(|ty| types.is_legal(ty))
}
