//! What the ops do when they run. Each conversion copies.

use std::collections::HashSet;

use ir_core::ir::{Type, may_equal};
use ir_interpreter::{
    Compiler, Datum, Machine, Meaning, MemRef, Result, Shaped, Step, Stop, Storage,
};

use crate::{
    AllocTensor, Clone, Dealloc, DeallocTensor, MaterializeInDestination, ToBuffer, ToTensor,
};

fn read(m: &Machine, buffer: &MemRef) -> Result<Shaped> {
    m.reserve(&buffer.sizes)?;
    m.memory().read(buffer)
}

fn new_buffer(m: &mut Machine, ty: Type, elements: &Shaped) -> Result<Datum> {
    let sizes = elements.shape();
    if ty.shape().is_some_and(|shape| !may_equal(shape, sizes)) {
        return Err(Stop::undefined(format!("the sizes {sizes:?} are not those of '{ty}'")));
    }
    let buffer = m.allocate_as(ty, sizes, &[], Storage::Heap)?;
    m.memory_mut().write(&buffer, elements)?;
    Ok(buffer.into())
}

#[ir_core::attach]
impl Meaning for AllocTensor {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ty = cx.result_type(0);
        let Some(shape) = ty.shape().filter(|_| self.copy(cx.ir()).is_none()) else {
            return Ok(cx.evaluate(|_, operands| Ok(operands)));
        };
        let sizes = cx.registers(self.dynamic_sizes(cx.ir()));
        let result = cx.result(0);
        Ok(Step::new(move |m| {
            let tensor = m.filled(&m.mixed(shape, &sizes)?, m.uninitialized(ty.scalar())?)?;
            m.set(result, tensor.into());
            Ok(())
        }))
    }
}

#[ir_core::attach]
impl Meaning for DeallocTensor {
    fn compile(&self, _: &mut Compiler) -> Result<Step> {
        Ok(Step::nothing())
    }
}

#[ir_core::attach]
impl Meaning for ToTensor {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        Ok(cx.evaluate(|m, operands| Ok([read(m, operands[0].as_memref()?)?.into()])))
    }
}

#[ir_core::attach]
impl Meaning for ToBuffer {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ty = cx.result_type(0);
        Ok(cx.evaluate(move |m, operands| match &operands[0] {
            Datum::Poison => Ok([Datum::Poison]),
            tensor => Ok([new_buffer(m, ty, tensor.as_shaped()?)?]),
        }))
    }
}

#[ir_core::attach]
impl Meaning for Clone {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ty = cx.result_type(0);
        if ty.element() != cx.operand_type(0).element() {
            return Err(Stop::cannot_run("its buffers have different element types"));
        }
        Ok(cx.evaluate(move |m, operands| {
            let elements = read(m, operands[0].as_memref()?)?;
            Ok([new_buffer(m, ty, &elements)?])
        }))
    }
}

#[ir_core::attach]
impl Meaning for MaterializeInDestination {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let is_to_tensor = cx.operand_type(1).is_tensor();
        Ok(cx.evaluate(move |m, operands| {
            let sizes = match &operands[1] {
                Datum::Poison if is_to_tensor => return Ok(Some(Datum::Poison)),
                Datum::Shaped(tensor) => tensor.shape(),
                buffer => &buffer.as_memref()?.sizes,
            };
            let source = match &operands[0] {
                Datum::Poison => m.filled(sizes, Datum::Poison)?.into(),
                source => source.clone(),
            };
            let given = source.as_shaped()?.shape();
            if given != sizes {
                return Err(Stop::undefined(format!("the sizes {given:?} and {sizes:?} differ")));
            }
            if !is_to_tensor {
                m.reserve(sizes)?;
                m.memory_mut().write(operands[1].as_memref()?, source.as_shaped()?)?;
            }
            Ok(is_to_tensor.then_some(source))
        }))
    }
}

#[ir_core::attach]
impl Meaning for Dealloc {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let count = self.memrefs(cx.ir()).len();
        Ok(cx.evaluate(move |m, operands| {
            let (buffers, rest) = operands.split_at(count);
            let (conditions, retained) = rest.split_at(count);
            let mut listed = Vec::new();
            for (buffer, condition) in buffers.iter().zip(conditions) {
                if condition.as_bool()? {
                    listed.push(buffer.as_memref()?.buffer());
                }
            }
            let retained: Vec<_> =
                retained.iter().map(|it| Ok(it.as_memref()?.buffer())).collect::<Result<_>>()?;
            let mut spared: HashSet<_> = retained.iter().copied().collect();
            for &buffer in listed.iter().filter(|&&buffer| spared.insert(buffer)) {
                m.memory_mut().free(buffer)?;
            }
            let listed: HashSet<_> = listed.into_iter().collect();
            Ok(retained.into_iter().map(move |buffer| listed.contains(&buffer).into()))
        }))
    }
}
