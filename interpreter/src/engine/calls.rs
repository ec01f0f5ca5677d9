//! Symbols at run time: calls and globals.

use std::mem;

use ir_core::dialects::memref;
use ir_core::ir::{Attribute, AttributeKind, FunctionType, Name, Type, Visibility};

use super::program::Function;
use super::{Compiler, Machine, Register, Step};
use crate::{Data, Datum, MemRef, Result, Stop, StopKind, Storage};

/// What one level of regions takes of the host's stack, roughly and in cells.
const CELLS_PER_LEVEL: usize = 32;

impl Compiler<'_> {
    /// The step of an op that calls the function of this name with all its operands.
    pub fn call(&mut self, name: Name) -> Step {
        let ir = self.ir();
        let place = self.program.places.get(&name).copied();
        let ty = Type::function(ir.operand_types(self.op()), ir.result_types(self.op()));
        let signature = ty.as_function().expect("it is a function type");
        let operands = self.operands();
        let results = self.results();
        Step::new(move |m| {
            let program = m.program;
            let Some(function) = place.and_then(|at| program.symbols[at].function(program)) else {
                let arguments = m.take_all(&operands);
                let values = m.call_host(name, signature, &arguments)?;
                m.set_all(&results, values);
                return Ok(());
            };
            let mut frame = m.new_frame(function);
            for (&operand, argument) in operands.iter().zip(function.body.arguments()) {
                frame[argument.index as usize] = m.take(operand);
            }
            let returned = m.enter(name, function, &mut frame)?;
            for (value, &result) in returned.iter().zip(&results) {
                m.set(result, frame[value.index as usize].clone());
            }
            m.recycle(frame);
            Ok(())
        })
    }
}

impl Machine<'_> {
    /// Calls a function of the program, and gives its results.
    pub fn call(
        &mut self,
        name: impl Into<Name>,
        arguments: impl IntoIterator<Item = Datum>,
    ) -> Result<Data> {
        let name = name.into();
        let Some(signature) = self.program.signature(name) else {
            return Err(Stop::cannot_run(format!("there is no function @{name}")));
        };
        let arguments: Data = arguments.into_iter().collect();
        if arguments.len() != signature.inputs.len() {
            let needed = signature.inputs.len();
            let message = format!("@{name} takes {needed} arguments, not {}", arguments.len());
            return Err(Stop::cannot_run(message));
        }
        self.call_as(name, signature, arguments)
    }

    /// Calls a function that the program may not even declare.
    pub(crate) fn call_as(
        &mut self,
        name: Name,
        signature: &FunctionType,
        arguments: Data,
    ) -> Result<Data> {
        let program = self.program;
        let Some(function) = program.symbol(name).and_then(|it| it.function(program)) else {
            return self.call_host(name, signature, &arguments);
        };
        let mut frame = self.new_frame(function);
        for (value, argument) in arguments.into_iter().zip(function.body.arguments()) {
            frame[argument.index as usize] = value;
        }
        let returned = self.enter(name, function, &mut frame)?;
        let results = returned.iter().map(|value| frame[value.index as usize].clone()).collect();
        self.recycle(frame);
        Ok(results)
    }

    fn call_host(
        &mut self,
        name: Name,
        signature: &FunctionType,
        arguments: &[Datum],
    ) -> Result<Data> {
        let results = self.host.call(name, signature, arguments, &mut self.memory)?;
        if results.len() != signature.results.len() {
            let wanted = signature.results.len();
            let message = format!("@{name} gives {} results, not {wanted}", results.len());
            return Err(Stop::cannot_run(message));
        }
        Ok(results)
    }

    /// A register is set before it is read, so a frame may start with any numbers in it.
    #[inline]
    fn new_frame(&mut self, function: &Function) -> Vec<Datum> {
        // A small function must not hold a large frame, which the memory limit would not see.
        let spare =
            self.spare_frames.pop().filter(|it| it.capacity() <= 8 * function.registers + 64);
        let mut frame = spare.unwrap_or_default();
        frame.resize_with(function.registers, Datum::default);
        frame
    }

    #[inline]
    fn recycle(&mut self, mut frame: Vec<Datum>) {
        for value in frame.iter_mut().filter(|it| !matches!(it, Datum::Bits(_) | Datum::Poison)) {
            *value = Datum::Poison;
        }
        self.spare_frames.push(frame);
    }

    /// Runs a function in a frame that has its arguments, and gives the registers that it returns.
    fn enter<'f>(
        &mut self,
        name: Name,
        function: &'f Function,
        frame: &mut Vec<Datum>,
    ) -> Result<&'f [Register]> {
        if self.depth >= self.depth_limit {
            let message = format!("calls are nested more than {} deep", self.depth_limit);
            return Err(Stop::new(StopKind::TooDeep, message));
        }
        let cells = (function.registers + function.nesting * CELLS_PER_LEVEL) as u64;
        self.memory.enter_frame(cells)?;
        self.depth += 1;
        mem::swap(&mut self.frame, frame);
        let returned = self.allocation_scope(|m| function.body.run(m));
        mem::swap(&mut self.frame, frame);
        self.depth -= 1;
        self.memory.leave_frame(cells);
        returned.map_err(|stop| stop.leaving(name))
    }

    /// Does some work, and then frees what that allocated on the stack.
    #[inline]
    pub fn allocation_scope<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let height = self.memory.stack_height();
        let result = work(self);
        self.memory.unwind_stack(height);
        result
    }

    /// The memref of a global of this type, which is allocated when it is first asked for.
    pub fn global(&mut self, name: Name, ty: Type) -> Result<Datum> {
        if let Some(known) = self.globals.get(&name) {
            return Ok(known.clone());
        }
        let memref = match self.define_global(name, ty)? {
            Some(memref) => Datum::from(memref),
            None => self.host.global(name, ty, &mut self.memory)?.into(),
        };
        self.globals.insert(name, memref.clone());
        Ok(memref)
    }

    /// The globals that the run has asked for, sorted by name.
    pub fn globals(&self) -> Vec<(Name, &MemRef)> {
        let all = self.globals.iter().filter_map(|(&name, it)| Some((name, it.as_memref().ok()?)));
        let mut globals: Vec<_> = all.collect();
        globals.sort_by_key(|(name, _)| name.as_bytes());
        globals
    }

    /// Allocates a global, if the program has its definition.
    fn define_global(&mut self, name: Name, ty: Type) -> Result<Option<MemRef>> {
        let Some(symbol) = self.program.symbol(name) else { return Ok(None) };
        let Some(global) = symbol.ir.cast::<memref::Global>(symbol.op) else { return Ok(None) };
        // The lowering to LLVM gives a private global storage even if it has no value.
        let is_own =
            self.memory.is_zeroed && symbol.ir.visibility(symbol.op) == Visibility::Private;
        let initial = global.initial_value(symbol.ir).or(is_own.then(Attribute::unit));
        let Some(initial) = initial else { return Ok(None) };
        let storage = if global.constant(symbol.ir) { Storage::Constant } else { Storage::Global };
        let memref = self.allocate_as(ty, ty.shape().unwrap_or_default(), &[], Storage::Global)?;
        if *initial.kind() != AttributeKind::Unit {
            let value = self.constant(initial)?;
            self.memory.write(&memref, value.as_shaped()?)?;
        }
        self.memory.set_storage(memref.buffer(), storage);
        Ok(Some(memref))
    }
}
