//! Runs whose calls to the outside are recorded.

use ir_core::ir::{FunctionType, IsolatedOp, Name, Type};
use ir_interpreter::{Data, Datum, Host, IntFormat, Limits, Machine, Memory, Result};

/// All that can be seen of a run.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Run {
    pub(crate) results: Vec<Datum>,
    /// The arguments of each call to a function that has no body.
    pub(crate) trace: Vec<Vec<Datum>>,
}

impl Host for Run {
    fn call(&mut self, _: Name, _: &FunctionType, given: &[Datum], _: &mut Memory) -> Result<Data> {
        self.trace.push(given.to_vec());
        Ok(Data::new())
    }
}

pub(crate) struct Program<'ir>(ir_interpreter::Program<'ir>);

impl<'ir> Program<'ir> {
    pub(crate) fn new(ir: &'ir IsolatedOp, index_width: u32) -> Self {
        let program = ir_interpreter::Program::new(ir);
        Self(if index_width == 32 { program.with_32_bit_index() } else { program })
    }

    pub(crate) fn run(&self, function: &str, arguments: &[Datum]) -> Result<Run> {
        let mut run = Run::default();
        let limits = Limits { fuel: 10_000_000, ..Limits::default() };
        let mut machine = Machine::new(&self.0, &mut run).with_limits(limits);
        run.results = machine.call(function, arguments.iter().cloned())?.into_vec();
        Ok(run)
    }
}

/// The bits of a type's elements, as an integer.
pub(crate) fn bits_of(ty: Type, index_width: u32) -> IntFormat {
    let width = ty.scalar().width().expect("the elements are numbers");
    IntFormat::new(if ty.scalar() == Type::INDEX { index_width } else { width })
}
