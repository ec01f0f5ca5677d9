//! All of a small op but its values and its location. Most ops repeat the signature of an earlier
//! one, so the verifier and the printer remember their work by it.

use super::IsolatedOp;
use super::table::NONE;
use super::view::OpView;
use crate::ir::{Dictionary, OpName, Type};

const MAX_TYPES: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    pub(crate) name: OpName,
    attributes: Dictionary,
    operands: u32,
    results: u32,
    /// Those of the operands, and then those of the results.
    types: [Type; MAX_TYPES],
}

impl OpView<'_> {
    /// `None` if the op has many values, or any regions, successors or properties.
    #[inline(always)]
    pub(crate) fn signature(self, ir: &IsolatedOp) -> Option<Signature> {
        let op = self.0;
        let operands = op.operands.len;
        let results = op.results.len;
        if op.extra != NONE || (operands + results) as usize > MAX_TYPES {
            return None;
        }
        let mut types = [Type::NONE; MAX_TYPES];
        for (ty, operand) in types.iter_mut().zip(ir.use_data(op.operands)) {
            *ty = ir.values[operand.target].ty;
        }
        for (ty, result) in types[operands as usize..].iter_mut().zip(op.results.slots()) {
            *ty = ir.values[result].ty;
        }
        Some(Signature { name: op.name, attributes: op.attributes, operands, results, types })
    }
}
