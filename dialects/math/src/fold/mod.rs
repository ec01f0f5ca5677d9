//! Ops whose operands are constant or poison.

mod float;
mod integer;

use ir_core::dialects::ub;
use ir_core::ir::{
    Attribute, DenseElements, Element, Float, Folds, Int, IsolatedOp, List, Op, Sign, Type,
};

use crate::mnemonic;

type Constants<'a> = &'a [Option<Attribute>];

/// Wider integers would take long to fold.
const MAX_WIDTH: u32 = 1024;

/// The narrowest that a target's `index` may be.
const NARROW_INDEX: u32 = 32;

pub(crate) fn floats(op: Op, ir: &IsolatedOp, constants: Constants) -> Option<Attribute> {
    apply(mnemonic(op, ir), op, ir, constants)
}

pub(crate) fn sincos(op: Op, ir: &IsolatedOp, constants: Constants) -> Option<Folds> {
    ["sin", "cos"].into_iter().map(|function| apply(function, op, ir, constants)).collect()
}

fn apply(function: &str, op: Op, ir: &IsolatedOp, constants: Constants) -> Option<Attribute> {
    each_element(op, ir, constants, &|operands| {
        let operands: List<Float> =
            operands.iter().map(Element::as_float).collect::<Option<_>>()?;
        float::evaluate(function, &operands).map(Element::from)
    })
}

pub(crate) fn fpowi(op: Op, ir: &IsolatedOp, constants: Constants) -> Option<Attribute> {
    each_element(op, ir, constants, &|operands| {
        let power = i32::try_from(operands[1].as_i64()?).ok()?;
        float::power(operands[0].as_float()?, power).map(Element::from)
    })
}

pub(crate) fn class(op: Op, ir: &IsolatedOp, constants: Constants) -> Option<Attribute> {
    each_element(op, ir, constants, &|operands| {
        let holds = float::is_in_class(mnemonic(op, ir), operands[0].as_float()?)?;
        Some(Int::from_i64(1, holds.into()).into())
    })
}

pub(crate) fn integers(op: Op, ir: &IsolatedOp, constants: Constants) -> Option<Attribute> {
    let function = mnemonic(op, ir);
    let ty = ir.type_of(ir.result(op, 0)).scalar();
    ty.width().filter(|&width| width <= MAX_WIDTH)?;
    each_element(op, ir, constants, &|operands| {
        let at_width = |width| {
            let resized = operands.iter().map(|it| Some(it.as_int()?.resize(width, Sign::Signed)));
            integer::evaluate(function, &resized.collect::<Option<List<Int>>>()?)
        };
        let result = at_width(ty.width()?)?;
        let is_portable = ty != Type::INDEX
            || at_width(NARROW_INDEX)? == result.resize(NARROW_INDEX, Sign::Signed);
        is_portable.then(|| result.into())
    })
}

/// A scalar, or the number in every element.
pub(crate) fn uniform(constant: Attribute) -> Option<Element> {
    match constant.as_dense_elements() {
        Some(elements) => elements.element(0).filter(|_| elements.is_splat()),
        None => constant.try_into().ok(),
    }
}

/// The constant of which each element is what `scalar` makes of the operands' elements there.
fn each_element(
    op: Op,
    ir: &IsolatedOp,
    constants: Constants,
    scalar: &dyn Fn(&[Element]) -> Option<Element>,
) -> Option<Attribute> {
    let ty = ir.type_of(ir.result(op, 0));
    if constants.contains(&Some(ub::poison())) {
        // Poison would not have the sizes that another operand has at run time.
        return (ty.scalar() == ty || ty.static_shape().is_some()).then(ub::poison);
    }
    let constants: List<Attribute> = constants.iter().copied().collect::<Option<_>>()?;
    if let Some(numbers) = constants.iter().map(|&it| uniform(it)).collect::<Option<List<_>>>() {
        let number = scalar(&numbers)?;
        return match ty.element() {
            None => Some(number.into_attribute(ty)),
            Some(_) => DenseElements::splat(ty, number).map(Attribute::from),
        };
    }
    let streams = constants.iter().map(|it| Some(it.as_dense_elements()?.values()));
    let mut streams: Vec<_> = streams.collect::<Option<_>>()?;
    let count = ty.element_count()?;
    let mut done = 0;
    let elements = (0..count).map_while(|_| {
        let numbers: List<Element> =
            streams.iter_mut().map(Iterator::next).collect::<Option<_>>()?;
        scalar(&numbers).inspect(|_| done += 1)
    });
    DenseElements::new(ty, elements).filter(|_| done == count).map(Attribute::from)
}
