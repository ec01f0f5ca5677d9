//! One run of one version of a function.

use std::cell::RefCell;

use ir_core::ir::{FunctionType, Name, Type};

use super::inputs::{Buffer, Maker};
use super::numbers::Numbers;
use super::observed::Observed;
use super::outside::{Act, Exposed, Outside};
use crate::{
    Data, Datum, IntFormat, Limits, Machine, MemRef, Memory, Meter, Program, Result, Storage,
    element_count,
};

/// Many runs may be under way at once.
const MEMORY_LIMIT: u64 = 256 << 20;
const DEPTH_LIMIT: usize = 1000;

/// A function before or after a pass, among the symbols that it uses.
#[derive(Clone, Copy)]
pub(super) struct Version<'a> {
    pub(super) program: &'a Program<'a>,
    pub(super) function: Name,
    pub(super) signature: &'a FunctionType,
    pub(super) can_stand_for: &'a dyn Fn(Name) -> bool,
}

/// All that a run gets from outside.
#[derive(Clone)]
pub(super) struct Input<'a> {
    pub(super) numbers: Numbers<'a>,
    /// A parameter, and the earlier one whose buffer it gets if that is large enough.
    pub(super) alias: Option<(usize, usize)>,
    /// The parameters whose memory each external function reads and writes, without getting it.
    pub(super) exposed: &'a [usize],
    /// Whether the call follows an equal one, which may have left something in a global.
    pub(super) is_repeated: bool,
}

/// All that a run shows to the outside.
pub(super) struct Run {
    pub(super) acts: Vec<Act>,
    pub(super) end: Result<Return>,
    /// Has the choices that the run made.
    pub(super) meter: Meter,
    pub(super) steps: u64,
    /// Whether another input could make another run.
    pub(super) has_input: bool,
}

pub(super) struct Return {
    pub(super) results: Vec<Observed>,
    /// The memory of each parameter that is a memref.
    pub(super) buffers: Vec<(usize, Observed)>,
    /// The globals that it could write to.
    pub(super) globals: Vec<(Name, Type, Observed)>,
}

impl Version<'_> {
    pub(super) fn run(&self, input: &Input, fuel: u64) -> Run {
        let meter = Meter::new(fuel);
        let exposed = RefCell::default();
        let mut outside = self.outside(input, &meter, &exposed);
        let limits = Limits { fuel, depth: DEPTH_LIMIT, memory: MEMORY_LIMIT };
        let mut machine = Machine::new(self.program, &mut outside).with_limits(limits);
        let end = self.call(&mut machine, input, &meter, &exposed);
        let own = Meter::clone(&machine);
        drop(machine);
        Run {
            has_input: outside.has_made_up || !self.signature.inputs.is_empty(),
            acts: outside.acts,
            end,
            steps: own.fuel_used() + meter.fuel_used(),
            meter: own,
        }
    }

    /// The arguments, for a report.
    pub(super) fn describe(&self, input: &Input) -> Vec<String> {
        let meter = Meter::new(u64::MAX);
        let mut memory = Memory::new(MEMORY_LIMIT);
        let (arguments, buffers) = self.arguments(input, &mut memory, &meter).unwrap_or_default();
        let has_buffer = |index| buffers.iter().any(|&(owner, _)| owner == index);
        let describe = |(index, (argument, &ty))| match input.alias {
            Some((later, earlier)) if later == index && !has_buffer(index) => {
                match self.signature.inputs[earlier] == ty {
                    true => format!("the same as #{earlier}"),
                    false => format!("the start of #{earlier} as {}", Datum::display(argument, ty)),
                }
            }
            _ => match Observed::new(argument, ty, &memory, &meter) {
                Ok(value) => value.to_string(),
                Err(_) => format!("some {ty}"),
            },
        };
        arguments.iter().zip(&self.signature.inputs).enumerate().map(describe).collect()
    }

    /// What a global holds if the run leaves it alone.
    pub(super) fn initial(&self, input: &Input, name: Name, ty: Type) -> Result<Observed> {
        let meter = Meter::new(u64::MAX);
        let exposed = RefCell::default();
        let mut outside = self.outside(input, &meter, &exposed);
        let mut machine = Machine::new(self.program, &mut outside);
        Observed::new(&machine.global(name, ty)?, ty, machine.memory(), &meter)
    }

    fn outside<'o>(
        &'o self,
        input: &'o Input,
        fuel: &'o Meter,
        exposed: &'o Exposed,
    ) -> Outside<'o> {
        let Self { can_stand_for, .. } = *self;
        Outside {
            numbers: &input.numbers,
            fuel,
            can_stand_for,
            exposed,
            acts: Vec::new(),
            has_made_up: false,
        }
    }

    fn call(
        &self,
        machine: &mut Machine,
        input: &Input,
        meter: &Meter,
        exposed: &Exposed,
    ) -> Result<Return> {
        if input.is_repeated {
            let (arguments, _) = self.arguments(input, machine.memory_mut(), meter)?;
            machine.call(self.function, arguments)?;
        }
        let (arguments, buffers) = self.arguments(input, machine.memory_mut(), meter)?;
        let is_exposed = |(index, _): &&(usize, Buffer)| input.exposed.contains(index);
        let views = buffers.iter().filter(is_exposed).map(|(index, it)| (*index, it.view.clone()));
        exposed.replace(views.collect());
        let results = machine.call(self.function, arguments)?;
        let memory = machine.memory();
        let content =
            |memref: &MemRef, ty| Observed::new(&memref.clone().into(), ty, memory, meter);
        let type_of = |memref: &MemRef| Type::memref(&memref.sizes, memref.element());

        let results = results.iter().zip(&self.signature.results);
        let results = results.map(|(result, &ty)| Observed::new(result, ty, memory, meter));
        let buffers = buffers
            .iter()
            .map(|(index, buffer)| Ok((*index, content(&buffer.whole, type_of(&buffer.whole))?)));
        let globals = machine.globals().into_iter();
        let globals = globals
            .filter(|(_, memref)| memory.storage(memref.buffer()) != Some(Storage::Constant))
            .map(|(name, memref)| Ok((name, type_of(memref), content(memref, type_of(memref))?)));
        Ok(Return {
            results: results.collect::<Result<_>>()?,
            buffers: buffers.collect::<Result<_>>()?,
            globals: globals.collect::<Result<_>>()?,
        })
    }

    fn arguments(
        &self,
        input: &Input,
        memory: &mut Memory,
        fuel: &Meter,
    ) -> Result<(Data, Vec<(usize, Buffer)>)> {
        let mut maker = Maker { numbers: input.numbers.clone(), memory, fuel };
        let mut arguments = Data::new();
        let mut buffers = Vec::new();
        let types = &self.signature.inputs;
        for (index, &ty) in types.iter().enumerate() {
            maker.numbers.parameter = IntFormat::of(ty).map(|_| index);
            let argument = match (input.alias, ty.as_memref()) {
                (Some((later, earlier)), _) if later == index && types[earlier] == ty => {
                    arguments[earlier].clone()
                }
                (alias, Some(memref)) => {
                    let buffer = maker.memref(memref)?;
                    let sizes = &buffer.view.sizes;
                    let alias = alias.filter(|&(later, _)| later == index);
                    match alias.map(|(_, earlier)| arguments[earlier].as_memref()).transpose()? {
                        Some(other) if element_count(sizes) <= element_count(&other.sizes) => {
                            other.view(0, memref.element, sizes)?.into()
                        }
                        _ => {
                            buffers.push((index, buffer.clone()));
                            buffer.view.into()
                        }
                    }
                }
                _ => maker.value(ty)?,
            };
            arguments.push(argument);
        }
        Ok((arguments, buffers))
    }
}
