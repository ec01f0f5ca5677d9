//! Making ops from their parts.

use ir_core::dialects::builtin::Module;
use ir_core::ir::{Dictionary, OpName, OpType, Type};

use super::{Block, ModuleOp, Op, Region, Value};
use crate::context::Place;

/// The parts of an op that is about to be made.
pub(crate) struct Blueprint {
    pub(crate) name: OpName,
    pub(crate) place: Place,
    pub(crate) results: Vec<Type>,
    pub(crate) operands: Vec<Value>,
    pub(crate) regions: Vec<Region>,
    pub(crate) successors: Vec<Block>,
    pub(crate) attributes: Dictionary,
    pub(crate) infers_results: bool,
}

impl Blueprint {
    /// Fails only if result types cannot be inferred, and then frees the regions.
    pub(crate) fn build(self) -> Option<Op> {
        let Self { name, place, results, operands, regions, successors, attributes, .. } = self;
        let op = Op::new(place.context(), name, place.location(), results);
        op.change_operands(operands);
        regions.into_iter().for_each(|region| op.add_region(region));
        successors.iter().for_each(|block| block.claim());
        op.set_successors(successors);
        op.store_attributes(attributes, None);
        if self.infers_results {
            let Some(types) = place.check(op.infer_result_types()) else {
                op.erase();
                return None;
            };
            op.set_result_types(types);
        }
        Some(op)
    }
}

impl Op {
    fn infer_result_types(self) -> Result<Vec<Type>, String> {
        if self.results.len() > 0 {
            return Err("result types were given, and are to be inferred too".into());
        }
        let operands: Vec<Type> = self.operands.iter().map(|it| it.target().ty.get()).collect();
        let types = self.name.get().infer_result_types(&operands, self.attributes.get());
        types.map(|types| types.into_vec()).map_err(|error| error.message().to_owned())
    }
}

impl ModuleOp {
    pub(crate) fn empty(place: Place) -> Self {
        let module = Op::new(place.context(), Module::op_name(), place.location(), []);
        Block::allocate().link(module.region_or_new(0), None);
        Self(module)
    }

    pub(crate) fn cast(op: Op) -> Option<Self> {
        (op.name.get() == Module::op_name()).then_some(Self(op))
    }
}
