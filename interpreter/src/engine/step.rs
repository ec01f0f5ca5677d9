//! What an op is compiled to.

use smallvec::SmallVec;

use super::Machine;
use crate::Result;

/// Where a value is kept while its function runs.
#[derive(Clone, Copy, Debug)]
pub struct Register {
    pub(super) index: u32,
    /// Whether the op that this was made for may move the value out.
    pub(super) is_last_use: bool,
}

/// A few registers.
pub type Registers = SmallVec<[Register; 4]>;

pub(super) type Action<T> = Box<dyn Fn(&mut Machine) -> Result<T> + Send + Sync>;

/// What an op does each time that it is reached.
pub struct Step(pub(super) Kind);

pub(super) enum Kind {
    Plain(Action<()>),
    Branch(Action<usize>),
}

impl Step {
    /// A step that reads the op's operands from registers, and sets those of all its results.
    pub fn new(run: impl Fn(&mut Machine) -> Result<()> + Send + Sync + 'static) -> Self {
        Self(Kind::Plain(Box::new(run)))
    }

    /// The step of a [`Branch`](ir_core::ir::Branch), which gives the number of the successor to go
    /// to. The machine passes the operands.
    pub fn branch(choose: impl Fn(&mut Machine) -> Result<usize> + Send + Sync + 'static) -> Self {
        Self(Kind::Branch(Box::new(choose)))
    }

    /// A step that does nothing.
    pub fn nothing() -> Self {
        Self::new(|_| Ok(()))
    }
}
