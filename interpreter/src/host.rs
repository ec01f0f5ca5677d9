//! What lies outside a program.

use ir_core::ir::{FunctionType, Name, Signedness, Type, TypeKind};

use crate::number::general_notation;
use crate::{Data, Datum, MemRef, Memory, Number, Result, Stop};

/// The world around a run: functions and globals that the program does not define, and its output.
///
/// Each method refuses unless it is overridden.
pub trait Host {
    /// Runs a function that has no body, and gives one value for each result of the signature.
    fn call(
        &mut self,
        name: Name,
        _signature: &FunctionType,
        _arguments: &[Datum],
        _memory: &mut Memory,
    ) -> Result<Data> {
        Err(Stop::cannot_run(format!("the function @{name} has no body")))
    }

    /// Allocates a global that the program has no value for. It is asked once in a run.
    fn global(&mut self, name: Name, _ty: Type, _memory: &mut Memory) -> Result<MemRef> {
        Err(Stop::cannot_run(format!("the global @{name} has no definition")))
    }

    /// Writes to the program's output.
    fn print(&mut self, _text: &str) -> Result<()> {
        Err(Stop::cannot_run("this run has no output to print to"))
    }

    /// Prints an integer or a float as `vector.print` does. To print poison is undefined behaviour.
    fn print_number(&mut self, value: &Datum, ty: Type) -> Result<()> {
        self.print(&number_text(value, ty)?)
    }
}

/// A host that has nothing to offer, for a program that needs none.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoHost;

impl Host for NoHost {}

/// A number as C prints it, where an `index` and an `i1` are unsigned.
pub(crate) fn number_text(value: &Datum, ty: Type) -> Result<String> {
    let text = match Number::of(ty) {
        Some(Number::Float(format)) => format.decode(value).map(general_notation),
        Some(Number::Int(format)) => {
            let is_unsigned = matches!(
                ty.kind(),
                TypeKind::Index
                    | TypeKind::Integer(1, _)
                    | TypeKind::Integer(_, Signedness::Unsigned)
            );
            format.read_big(value, !is_unsigned).map(|number| number.to_string())
        }
        None => return Err(Stop::cannot_run(format!("a value of type '{ty}' cannot be printed"))),
    };
    text.ok_or_else(|| value.mismatch("a printed number"))
}
