//! Data of one's own for each kind of op.

use super::OpName;

/// A value for each registered kind of op, which is found with no hashing.
///
/// ```
/// use ir_core::ir::{OpName, OpTable};
///
/// let mut cycles = OpTable::new(1);
/// *cycles.get_mut(OpName::new("arith.divsi")).unwrap() = 20;
/// assert_eq!(*cycles.get(OpName::new("arith.divsi")), 20);
/// assert_eq!(*cycles.get(OpName::new("unknown.op")), 1);
/// ```
#[derive(Clone, Debug)]
pub struct OpTable<T>(Vec<T>);

impl<T: Clone> OpTable<T> {
    /// A table in which every op has this value. An op that is not in the registry keeps it.
    pub fn new(default: T) -> Self {
        Self(vec![default; OpName::unordered().len() + 1])
    }
}

impl<T> OpTable<T> {
    /// The op's value.
    #[inline]
    pub fn get(&self, op: OpName) -> &T {
        &self.0[op.number()]
    }

    /// The same to change, if the op is in the registry.
    pub fn get_mut(&mut self, op: OpName) -> Option<&mut T> {
        self.0.get_mut(op.number()).filter(|_| op.number() > 0)
    }
}
