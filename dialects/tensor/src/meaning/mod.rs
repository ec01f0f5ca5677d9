//! What the ops do when they run.
//!
//! A tensor that is poison as a whole has no sizes to check, so what is made from it is poison too.

mod parts;
mod shapes;
mod whole;

use ir_core::ir::{Type, may_equal};
use ir_interpreter::{Compiler, Datum, IntFormat, Machine, Result, Step, Stop, StopKind};

/// The step of an op with one result, which must have the sizes of its type.
fn step(
    cx: &mut Compiler,
    function: impl Fn(&mut Machine) -> Result<Datum> + Send + Sync + 'static,
) -> Step {
    checked_step(cx, Box::new(function))
}

type Function = Box<dyn Fn(&mut Machine) -> Result<Datum> + Send + Sync>;

fn checked_step(cx: &mut Compiler, function: Function) -> Step {
    let ir = cx.ir();
    let tensors = cx.registers(ir.operands(cx.op()).filter(|&it| ir.type_of(it).is_tensor()));
    let result = cx.result(0);
    let ty = cx.result_type(0);
    Step::new(move |m| {
        let is_poison = tensors.iter().any(|&tensor| m.get(tensor).is_poison());
        let value = if is_poison { m.poison(ty)? } else { function(m)? };
        if let Datum::Shaped(tensor) = &value {
            has_type(tensor.shape(), ty)?;
        }
        m.set(result, value);
        Ok(())
    })
}

fn has_type(sizes: &[i64], ty: Type) -> Result<()> {
    match ty.shape().is_none_or(|shape| may_equal(shape, sizes)) {
        true => Ok(()),
        false => Err(Stop::undefined(format!("the sizes {sizes:?} are not those of '{ty}'"))),
    }
}

fn same_sizes(one: &[i64], other: &[i64]) -> Result<()> {
    match one == other {
        true => Ok(()),
        false => Err(Stop::undefined(format!("the sizes {one:?} and {other:?} differ"))),
    }
}

fn too_large() -> Stop {
    Stop::new(StopKind::TooLarge, "a size does not fit in 64 bits")
}

/// A size or a coordinate that is an element of a tensor. Poison is undefined behaviour.
fn signed(format: IntFormat, element: &Datum) -> Result<i64> {
    let number = format.read_big(element, true);
    let number = number.ok_or_else(|| Stop::undefined("a size or a coordinate is poison"))?;
    i64::try_from(&number)
        .map_err(|_| Stop::undefined(format!("{number} is no size or coordinate")))
}
