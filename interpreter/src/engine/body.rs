//! A compiled region, and the loop that runs it.

use ir_core::ir::{Location, OpName};
use ir_core::stack::with_room;

use super::step::Action;
use super::{Machine, Register, Registers};
use crate::{Data, Datum, Result, Stop};

/// A region, ready to run. It sees the values around it, as the region does.
pub struct Body {
    pub(super) blocks: Vec<Block>,
}

pub(super) struct Block {
    pub(super) arguments: Registers,
    pub(super) steps: Vec<Action<()>>,
    pub(super) exit: Exit,
    /// The op of each step, and then that of the exit.
    pub(super) ops: Vec<(OpName, Location)>,
}

pub(super) enum Exit {
    Yield(Registers),
    Branch(Action<usize>, Vec<Edge>),
}

pub(super) struct Edge {
    pub(super) target: usize,
    pub(super) operands: Registers,
}

impl Body {
    /// Runs the region with these arguments, and gives the operands of the terminator that ends it.
    #[inline]
    pub fn call(
        &self,
        m: &mut Machine,
        arguments: impl IntoIterator<Item = Datum>,
    ) -> Result<Data> {
        m.set_all(self.arguments(), arguments);
        let yielded = self.run(m)?;
        Ok(m.take_all(yielded))
    }

    /// The registers of the region's arguments.
    #[inline]
    pub fn arguments(&self) -> &[Register] {
        self.blocks.first().map_or(&[], |entry| &entry.arguments)
    }

    /// The faster form of [`call`](Self::call), for which the caller sets all
    /// [`arguments`](Self::arguments) each time. It gives the registers of what is yielded.
    #[inline]
    pub fn run(&self, m: &mut Machine) -> Result<&[Register]> {
        with_room(|| self.run_blocks(m))
    }

    #[inline]
    fn run_blocks(&self, m: &mut Machine) -> Result<&[Register]> {
        let Some(mut block) = self.blocks.first() else { return Ok(&[]) };
        loop {
            m.pay(block.steps.len() as u64 + 1).map_err(|stop| block.blame(stop, 0))?;
            let mut steps = block.steps.iter();
            while let Some(step) = steps.next() {
                step(m).map_err(|stop| block.blame(stop, block.steps.len() - steps.len() - 1))?;
            }
            let edge = match &block.exit {
                Exit::Yield(operands) => return Ok(operands),
                Exit::Branch(choose, edges) => {
                    &edges[choose(m).map_err(|stop| block.blame(stop, block.steps.len()))?]
                }
            };
            block = &self.blocks[edge.target];
            m.pass(&edge.operands, &block.arguments);
        }
    }
}

impl Block {
    #[cold]
    fn blame(&self, stop: Stop, index: usize) -> Stop {
        match self.ops.get(index) {
            Some(&(op, location)) => stop.at(op, location),
            None => stop,
        }
    }
}
