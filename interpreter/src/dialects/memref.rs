//! The memref ops that touch memory.

use ir_core::dialects::memref;
use ir_core::ir::{Op, Shape, Type, Value, Values};

use super::control::symbol;
use crate::{
    Arithmetic, Compiler, Datum, Machine, Meaning, Operator, Register, Registers, Result, Step,
    Stop, Storage,
};

struct Allocation(Op);

#[ir_core::attach(ops(memref::Alloc, memref::Alloca))]
impl Meaning for Allocation {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let storage =
            if cx.ir().is::<memref::Alloc>(self.0) { Storage::Heap } else { Storage::Stack };
        let ty = cx.result_type(0);
        let shape = ty.shape().unwrap_or_default();
        let dynamic = shape.iter().filter(|&&size| size == ir_core::ir::DYNAMIC).count();
        let operands = cx.operands();
        let result = cx.result(0);
        Ok(Step::new(move |m| {
            let (sizes, symbols) = operands.split_at(dynamic);
            let memref =
                m.allocate_as(ty, &m.mixed(shape, sizes)?, &m.indices(symbols)?, storage)?;
            m.set(result, memref.into());
            Ok(())
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::Realloc {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let shape = cx.result_type(0).shape().unwrap_or_default();
        Ok(cx.evaluate(move |m, operands| {
            let old = operands[0].as_memref()?;
            let size = operands.get(1).map_or(Ok(shape[0]), Datum::as_index)?;
            let new = m.allocate(old.element(), &[size], Storage::Heap)?;
            for index in 0..size.min(old.sizes[0]) {
                let element = m.memory().load(old, &[index])?;
                m.memory_mut().store(&new, &[index], element)?;
            }
            m.memory_mut().free(old.buffer())?;
            Ok([new.into()])
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::Dealloc {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        Ok(cx.evaluate(|m, operands| {
            m.memory_mut().free(operands[0].as_memref()?.buffer()).map(|()| [])
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::AllocaScope {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let body = cx.arm(cx.ir().region(cx.op(), 0));
        Ok(cx.evaluate(move |m, _| m.allocation_scope(|m| body.call(m, []))))
    }
}

#[ir_core::attach]
impl Meaning for memref::GetGlobal {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let name = symbol(cx, "name")?;
        let ty = cx.result_type(0);
        Ok(cx.evaluate(move |m, _| Ok([m.global(name, ty)?])))
    }
}

#[ir_core::attach]
impl Meaning for memref::Load {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let memref = cx.operand(0);
        let indices = cx.registers(self.indices(cx.ir()));
        let result = cx.result(0);
        Ok(Step::new(move |m| {
            match m.cell(memref, &indices).and_then(|(id, cell)| m.memory().bits_in(id, cell)) {
                Some(bits) => m.set_bits(result, bits),
                None => m.set(result, m.load(memref, &indices)?),
            }
            Ok(())
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::Store {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let value = cx.operand(0);
        let memref = cx.operand(1);
        let indices = cx.registers(self.indices(cx.ir()));
        Ok(Step::new(move |m| {
            if let Some((bits, (id, cell))) = m.get(value).bits().zip(m.cell(memref, &indices))
                && let Some(old) = m.memory_mut().bits_in_mut(id, cell)
            {
                *old = bits;
                return Ok(());
            }
            let value = m.take(value);
            m.store(memref, &m.indices(&indices)?, value)
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::Copy {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        Ok(cx.evaluate(|m, operands| {
            let source = operands[0].as_memref()?;
            m.reserve(&source.sizes)?;
            let elements = m.memory().read(source)?;
            m.memory_mut().write(operands[1].as_memref()?, &elements).map(|()| [])
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::AtomicRmw {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let number = cx.number(cx.result_type(0))?;
        let operator = Operator::of_atomic(self.kind(cx.ir()));
        let combine = operator.map(|it| Arithmetic::new(it, number)).transpose()?;
        let operands = cx.operands();
        let result = cx.result(0);
        Ok(Step::new(move |m| {
            let old = m.load(operands[1], &operands[2..])?;
            let new = match combine {
                Some(combine) => combine.apply(m, &old, m.get(operands[0]))?,
                None => m.take(operands[0]),
            };
            m.set(result, old);
            m.store(operands[1], &m.indices(&operands[2..])?, new)
        }))
    }
}

/// Its result is the value that was read, as for `atomic_rmw` and in the lowering to LLVM.
#[ir_core::attach]
impl Meaning for memref::GenericAtomicRmw {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let operands = cx.operands();
        let result = cx.result(0);
        let body = cx.body(cx.ir().region(cx.op(), 0));
        Ok(Step::new(move |m| {
            let old = m.load(operands[0], &operands[1..])?;
            let new = body.call(m, [old.clone()])?.remove(0);
            m.set(result, old);
            m.store(operands[0], &m.indices(&operands[1..])?, new)
        }))
    }
}

/// A transfer is complete when it has started, so a wait has nothing to do.
struct Idle(#[expect(dead_code, reason = "`attach` fills it in")] Op);

#[ir_core::attach(ops(memref::Prefetch, memref::DmaWait))]
impl Meaning for Idle {
    fn compile(&self, _: &mut Compiler) -> Result<Step> {
        Ok(Step::nothing())
    }
}

#[ir_core::attach]
impl Meaning for memref::DmaStart {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let transfer = self.transfer(cx.ir()).map_err(|error| Stop::cannot_run(error.message()))?;
        let types = [transfer.source.0, transfer.target.0].map(|it| cx.ir().type_of(it));
        let mut place = |(memref, indices): (Value, Values)| -> (Register, Registers) {
            (cx.register(memref), cx.registers(indices))
        };
        let [source, target] = [place(transfer.source), place(transfer.target)];
        let stride = transfer.stride.into_iter().flat_map(<[Value; 2]>::from);
        let counts = cx.registers([transfer.num_elements].into_iter().chain(stride));
        Ok(Step::new(move |m| {
            let starts = [m.indices(&source.1)?, m.indices(&target.1)?];
            m.transfer([source.0, target.0], types, starts, &counts)
        }))
    }
}

impl Machine<'_> {
    /// Copies elements from one memref to another as `memref.dma_start` does. The counts are the
    /// number of elements, and then any stride and the number of elements in each.
    pub fn transfer(
        &mut self,
        memrefs: [Register; 2],
        types: [Type; 2],
        starts: [Shape; 2],
        counts: &[Register],
    ) -> Result<()> {
        let space = |ty: Type| ty.as_memref()?.memory_space?.as_i64();
        // The stride is that of the slower memory, which has the lower number.
        let is_source_strided = space(types[0]) <= space(types[1]);
        let counts = self.indices(counts)?;
        let count = self.reserve(&counts[..1])? as i64;
        let (stride, run) = if let [_, stride, run] = counts[..] { (stride, run) } else { (1, 1) };
        if run <= 0 {
            return Err(Stop::undefined("the number of elements in a stride is not positive"));
        }
        let source = self.get(memrefs[0]).as_memref()?.clone();
        let target = self.get(memrefs[1]).as_memref()?.clone();
        let read_from = source.position(&starts[0])?;
        let write_from = target.position(&starts[1])?;
        for index in 0..count {
            let spaced = (index / run).wrapping_mul(stride).wrapping_add(index % run);
            let (read, written) = if is_source_strided { (spaced, index) } else { (index, spaced) };
            let element = self.memory().load_at(&source, read_from.wrapping_add(read))?;
            self.memory_mut().store_at(&target, write_from.wrapping_add(written), element)?;
        }
        Ok(())
    }
}
