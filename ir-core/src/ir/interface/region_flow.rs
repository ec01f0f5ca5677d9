//! How control and values get into an op's regions, between them and out again.

use std::ops::Range;

use crate::ir::{Attribute, IsolatedOp, List, Op, Region, Value, Values};

/// Where control arrives within an op that has [`RegionFlow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The start of one of its regions, which is not empty. The inputs are the entry block's
    /// arguments.
    Region(Region),
    /// Its end. The inputs are its results.
    Results,
}

/// Where control may go from an op, and which of that op's operands go along.
///
/// The operands become the *last* inputs of the target. Inputs before those, such as an induction
/// variable, get values that the op makes up itself.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flow {
    /// The places that it may go to.
    pub targets: List<Target>,
    /// The operands that it passes, to whichever of them it goes.
    pub operands: Range<usize>,
}

impl Flow {
    /// To one of these targets, with no operands.
    pub fn to(targets: impl IntoIterator<Item = Target>) -> Self {
        Self { targets: targets.into_iter().collect(), operands: 0..0 }
    }

    /// The same, with these operands.
    #[must_use]
    pub fn passing(self, operands: Range<usize>) -> Self {
        Self { operands, ..self }
    }
}

/// An op whose regions run only while it does, in an order that it can tell.
///
/// Each method gets the operands that are constant, `None` standing for an unknown one, and may
/// use them to leave out targets. Every block in the regions must end in a terminator.
///
/// ```
/// use ir_core::ir::{Attribute, Carry, Flow, IsolatedOp, Loop, Op, RegionFlow, Target};
///
/// ir_core::op! {
///     /// Runs its body at least once, each time on what the last turn gave.
///     pub Iterate = "toy.iterate" {
///         operand start: [ANY];
///         result results: [ANY];
///         region body;
///         traits: RECURSIVE_EFFECTS;
///         implements: RegionFlow, Carry, Loop;
///     }
/// }
///
/// impl RegionFlow for Iterate {
///     fn enter(&self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Flow {
///         Flow::to([Target::Region(self.body(ir))]).passing(0..operands.len())
///     }
///
///     fn leave(&self, ir: &IsolatedOp, _: Op, operands: &[Option<Attribute>]) -> Flow {
///         Flow::to([Target::Region(self.body(ir)), Target::Results]).passing(0..operands.len())
///     }
/// }
///
/// impl Carry for Iterate {}
/// impl Loop for Iterate {}
/// ```
#[crate::interface]
pub trait RegionFlow {
    /// Where control goes when the op starts.
    fn enter(&self, ir: &IsolatedOp, operands: &[Option<Attribute>]) -> Flow;

    /// Where control goes from `exit`, a terminator with no successors directly in one of the
    /// regions. The operands are the terminator's.
    ///
    /// By default it ends the op, and gives all its operands as the results.
    fn leave(&self, _ir: &IsolatedOp, _exit: Op, operands: &[Option<Attribute>]) -> Flow {
        Flow::to([Target::Results]).passing(0..operands.len())
    }
}

/// An op with [`RegionFlow`] that can take any further values along, as a loop does that gets
/// another iteration argument.
///
/// Whoever adds values appends inputs to all the targets of an exit at once, and then calls
/// [`pass`](Self::pass) for each op from which control gets to those targets.
#[crate::interface]
pub trait Carry {
    /// Whether this very op can.
    fn can_carry(&self, _ir: &IsolatedOp) -> bool {
        true
    }

    /// Makes `from`, which is the op itself or an exit, pass these values after the others.
    ///
    /// By default they become its last operands.
    fn pass(&self, ir: &mut IsolatedOp, from: Op, values: &[Value]) {
        ir.add_operands(from, values);
    }
}

/// An op that may run regions many times, so that what is the same each time can go before it.
#[crate::interface]
pub trait Loop {
    /// Whether this region is one of those. By default all are.
    fn repeats(&self, _ir: &IsolatedOp, _region: Region) -> bool {
        true
    }
}

impl IsolatedOp {
    /// The values that get what is passed to a target of this op.
    pub fn inputs(&self, op: Op, target: Target) -> Values {
        match target {
            Target::Region(region) => {
                self.entry_block(region).into_iter().flat_map(|b| self.arguments(b)).collect()
            }
            Target::Results => self.results(op).collect(),
        }
    }
}
