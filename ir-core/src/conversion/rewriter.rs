//! What a conversion pattern works with.

use std::ops::{Deref, DerefMut};

use super::bridge::{Bridge, split};
use super::rebuild::{convert_operands, convert_results, recreate};
use super::structure::follows_interfaces;
use crate::diagnostic::Diagnostic;
use crate::ir::{Block, Builder, List, Op, OpName, Type, Value, Values};

/// A [`Builder`] that stands before the op being converted, and knows what its operands became.
///
/// The op's own getters give the old values, with the old types. Pass one to
/// [`converted`](Self::converted) or [`single`](Self::single) for the new. Asking does not count as
/// a change, so a pattern may still decline afterwards.
pub struct Rewriter<'a, 'b> {
    pub(super) builder: Builder<'a>,
    pub(super) bridge: &'a mut Bridge<'b>,
}

impl Rewriter<'_, '_> {
    /// The values that stand for an old one: as many as its type converts to.
    pub fn converted(&mut self, value: Value) -> Result<Values, Diagnostic> {
        let point = self.builder.point();
        self.bridge.converted(&mut self.builder, value, point)
    }

    /// The one value that stands for an old one. It is an error if there are more or none.
    pub fn single(&mut self, value: Value) -> Result<Value, Diagnostic> {
        self.single_type(self.type_of(value))?;
        Ok(self.converted(value)?[0])
    }

    /// The values that stand for several old ones, one list after another.
    pub fn flattened(&mut self, values: &[Value]) -> Result<Values, Diagnostic> {
        let mut all = Values::new();
        for &value in values {
            all.extend(self.converted(value)?);
        }
        Ok(all)
    }

    /// For each of the op's operands, the values that stand for it.
    pub fn converted_operands(&mut self, op: impl Into<Op>) -> Result<Vec<Values>, Diagnostic> {
        let operands: Values = self.operands(op.into()).collect();
        operands.into_iter().map(|value| self.converted(value)).collect()
    }

    /// Replaces an op with the values that stand for its operands, as suits a cast or an op that
    /// only packs or unpacks them. It is an error if those are not what its results convert to.
    pub fn forward_operands(&mut self, op: impl Into<Op>) -> Result<(), Diagnostic> {
        let op = op.into();
        let given = self.bridge.type_lists(self.builder.operand_types(op))?;
        let needed = self.bridge.type_lists(self.builder.result_types(op))?;
        let agree = given.iter().flatten().eq(needed.iter().flatten());
        crate::ensure!(agree, "its operands and its results convert to different types");
        let operands: Values = self.operands(op).collect();
        let values = self.flattened(&operands)?;
        self.replace_op(op, &values);
        Ok(())
    }

    /// The types that stand for an old one.
    pub fn converted_types(&mut self, ty: Type) -> Result<List<Type>, Diagnostic> {
        self.bridge.types(ty)
    }

    /// The one type that stands for an old one. It is an error if there are more or none.
    pub fn single_type(&mut self, ty: Type) -> Result<Type, Diagnostic> {
        match self.bridge.types(ty)?[..] {
            [new] => Ok(new),
            ref types => Err(format!("'{ty}' converts to {} types, not one", types.len()).into()),
        }
    }

    /// Converts the arguments of a block, for a pattern that moves a region into another op.
    pub fn convert_arguments(&mut self, block: Block) -> Result<(), Diagnostic> {
        let all = 0..self.num_arguments(block);
        self.bridge.convert_arguments(&mut self.builder, block, all).map(drop)
    }

    /// Makes the uses of `old` uses of `new`, whatever their number and their types.
    pub fn replace_value(&mut self, old: Value, new: &[Value]) {
        let point = self.builder.point();
        self.bridge.replace_uses(&mut self.builder, old, new, point);
    }

    /// Replaces an op with values of any types: for each result as many as its type converts to, or
    /// else one each.
    ///
    /// # Panics
    ///
    /// If the number of values fits neither.
    #[track_caller]
    pub fn replace_op(&mut self, op: impl Into<Op>, values: &[Value]) {
        let op = op.into();
        let lists = self.bridge.type_lists(self.builder.result_types(op)).unwrap_or_default();
        let mut counts: List<usize> = lists.iter().map(|list| list.len()).collect();
        let needed: usize = counts.iter().sum();
        if needed != values.len() || counts.len() != self.num_results(op) {
            let given = values.len();
            let name = self.name(op);
            assert!(
                given == self.num_results(op),
                "'{name}' needs {needed} values, but got {given}"
            );
            counts = values.iter().map(|_| 1).collect();
        }
        self.replace_op_with_lists(op, &split(values.iter().copied(), counts));
    }

    /// Replaces an op with the results of another, as [`replace_op`](Self::replace_op) does.
    #[track_caller]
    pub fn replace_with(&mut self, op: impl Into<Op>, new: impl Into<Op>) {
        let values: Values = self.results(new.into()).collect();
        self.replace_op(op, &values);
    }

    /// Replaces an op with a list of values for each of its results.
    #[track_caller]
    pub fn replace_op_with_lists(&mut self, op: impl Into<Op>, lists: &[Values]) {
        let op = op.into();
        assert_eq!(self.num_results(op), lists.len(), "each result needs one list of values");
        self.bridge.replace_results(&mut self.builder, op, lists);
        self.builder.erase_op(op);
    }

    /// Replaces an op with one of another name that has the same parts, with converted types.
    pub(super) fn rename(&mut self, op: Op, name: OpName) -> Result<(), Diagnostic> {
        let results: List<Type> = self.result_types(op).collect();
        let converts_types = !follows_interfaces(name);
        if converts_types {
            self.bridge
                .type_lists(self.builder.operand_types(op).chain(results.iter().copied()))?;
        }
        let new = recreate(&mut self.builder, op, name, &results);
        self.builder.replace_with(op, new);
        if converts_types {
            convert_operands(&mut self.builder, self.bridge, new, |_| true)?;
            convert_results(&mut self.builder, self.bridge, new, 0..results.len())?;
        }
        Ok(())
    }
}

impl<'a> Deref for Rewriter<'a, '_> {
    type Target = Builder<'a>;

    #[inline]
    fn deref(&self) -> &Builder<'a> {
        &self.builder
    }
}

impl<'a> DerefMut for Rewriter<'a, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Builder<'a> {
        &mut self.builder
    }
}
