//! One run of one version of a function.

use std::cell::RefCell;

use ir_core::ir::{FunctionType, Name, Type};

use super::globals::{Variable, Writers};
use super::inputs::{Buffer, Maker};
use super::numbers::Numbers;
use super::observed::Observed;
use super::outside::{Act, Exposed, Outside};
use super::places::{Backing, Place, Reached, Seen};
use crate::{
    Data, Datum, IntFormat, Limits, Machine, Memory, Meter, Program, Result, Storage, element_count,
};

/// Many runs may be under way at once.
const MEMORY_LIMIT: u64 = 256 << 20;
const DEPTH_LIMIT: usize = 1000;
/// Sets the numbers of globals apart from those of arguments and of calls.
const VARIABLES_KEY: u64 = u64::MAX;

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
    pub(super) variables: &'a [Variable],
    /// The parameters whose memory each external function reads and writes, without getting it.
    pub(super) exposed: &'a [usize],
    /// Whether they also read and write exported globals, and buffers of their earlier calls.
    pub(super) has_nosy_callees: bool,
    /// Whether the call follows an equal one, which may have left something in a global.
    pub(super) is_repeated: bool,
    /// Whether the variables start with made-up values.
    pub(super) sets_variables: bool,
    /// The calls that lead up to the checked one, and those that show what it has left behind.
    pub(super) earlier: Vec<PeerCall>,
    pub(super) later: Vec<PeerCall>,
    /// Whether the caller writes to the memrefs that the earlier calls return.
    pub(super) writes_to_results: bool,
}

impl Input<'_> {
    /// How many calls a run makes.
    pub(super) fn calls(&self) -> usize {
        1 + usize::from(self.is_repeated) + self.earlier.len() + self.later.len()
    }
}

/// A call of a function that shares a private global with the checked one.
#[derive(Clone, Copy)]
pub(super) struct PeerCall {
    pub(super) function: Name,
    pub(super) signature: &'static FunctionType,
    /// Chooses the arguments.
    pub(super) key: u64,
}

impl PeerCall {
    /// The function and the input of this call, in a run of `version` on `input`.
    pub(super) fn within<'v, 'i>(
        self,
        version: Version<'v>,
        input: &Input<'i>,
    ) -> (Version<'v>, Input<'i>) {
        let version = Version { function: self.function, signature: self.signature, ..version };
        let numbers = input.numbers.fork(self.key);
        (version, Input { numbers, alias: None, exposed: &[], ..input.clone() })
    }
}

/// All that a run shows to the outside.
pub(super) struct Run {
    pub(super) acts: Vec<Act>,
    pub(super) end: Result<Return>,
    /// Has the choices that the run made.
    pub(super) meter: Meter,
    pub(super) address_trace: Option<u64>,
    pub(super) steps: u64,
    /// Whether another input could make another run.
    pub(super) has_input: bool,
}

pub(super) struct Return {
    pub(super) results: Vec<Observed>,
    /// One for each result.
    pub(super) backings: Vec<Option<Backing>>,
    /// The parameters that are memrefs, and the other buffers that the outside has got to.
    pub(super) buffers: Vec<Seen>,
    /// The globals that it could write to.
    pub(super) globals: Vec<(Name, Observed)>,
    /// One for each of the input's later calls.
    pub(super) later: Vec<Return>,
}

impl Version<'_> {
    /// The new version gets the run of the old one.
    pub(super) fn run(&self, input: &Input, fuel: u64, old: Option<&Run>) -> Run {
        let meter = Meter::new(fuel);
        let exposed = RefCell::default();
        let mut outside = self.outside(input, &meter, &exposed);
        outside.old_acts = old.map_or(&[], |old| &old.acts);
        let limits = Limits { fuel, depth: DEPTH_LIMIT, memory: MEMORY_LIMIT };
        let mut machine = Machine::new(self.program, &mut outside).with_limits(limits);
        let end = self.call(&mut machine, input, &meter, &exposed);
        let own = Meter::clone(&machine);
        let address_trace = machine.memory().address_trace();
        drop(machine);
        Run {
            has_input: outside.has_made_up || !self.signature.inputs.is_empty(),
            acts: outside.acts,
            end,
            steps: own.fuel_used() + meter.fuel_used(),
            meter: own,
            address_trace,
        }
    }

    /// The call with its arguments, for a report.
    pub(super) fn describe(&self, input: &Input) -> String {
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
        let arguments = arguments.iter().zip(&self.signature.inputs).enumerate().map(describe);
        format!("@{}({})", self.function, Vec::from_iter(arguments).join(", "))
    }

    /// What a global holds if the run leaves it alone.
    pub(super) fn initial(&self, input: &Input, name: Name, ty: Type) -> Result<Observed> {
        let meter = Meter::new(u64::MAX);
        let exposed = RefCell::default();
        let mut outside = self.outside(input, &meter, &exposed);
        let mut machine = Machine::new(self.program, &mut outside);
        set_variables(&mut machine, input, &meter)?;
        Observed::new(&machine.global(name, ty)?, ty, machine.memory(), &meter)
    }

    fn outside<'o>(
        &'o self,
        input: &'o Input,
        fuel: &'o Meter,
        exposed: &'o RefCell<Exposed>,
    ) -> Outside<'o> {
        let Self { can_stand_for, .. } = *self;
        Outside {
            numbers: &input.numbers,
            fuel,
            can_stand_for,
            exposed,
            keeps_buffers: input.has_nosy_callees,
            old_acts: &[],
            acts: Vec::new(),
            has_made_up: false,
        }
    }

    fn call(
        &self,
        machine: &mut Machine,
        input: &Input,
        meter: &Meter,
        exposed: &RefCell<Exposed>,
    ) -> Result<Return> {
        set_variables(machine, input, meter)?;
        if input.has_nosy_callees {
            for variable in input.variables.iter().filter(|it| it.writers == Writers::Anyone) {
                let memref = machine.global(variable.name, variable.ty)?.as_memref()?.clone();
                let place = Place::Global(variable.name);
                exposed.borrow_mut().shared.push(Reached { place, memref });
            }
        }
        for call in &input.earlier {
            let (peer, input) = call.within(*self, input);
            let results = peer.call_unobserved(machine, &input, meter)?;
            // A result may be a view of a global.
            if input.writes_to_results {
                let numbers = input.numbers.fork(VARIABLES_KEY);
                let mut maker = Maker { numbers, memory: machine.memory_mut(), fuel: meter };
                maker.overwrite_each(results.iter().map(|it| it.as_memref().ok()))?;
            }
        }
        if input.is_repeated {
            self.call_unobserved(machine, input, meter)?;
        }
        let mut end = self.call_observed(machine, input, meter, exposed)?;
        for call in &input.later {
            let (peer, input) = call.within(*self, input);
            end.later.push(peer.call_observed(machine, &input, meter, exposed)?);
        }
        Ok(end)
    }

    fn call_unobserved(&self, machine: &mut Machine, input: &Input, meter: &Meter) -> Result<Data> {
        let (arguments, _) = self.arguments(input, machine.memory_mut(), meter)?;
        machine.call(self.function, arguments)
    }

    fn call_observed(
        &self,
        machine: &mut Machine,
        input: &Input,
        meter: &Meter,
        exposed: &RefCell<Exposed>,
    ) -> Result<Return> {
        let (arguments, buffers) = self.arguments(input, machine.memory_mut(), meter)?;
        let mut left = Vec::new();
        for (index, Buffer { view, whole }) in buffers {
            let place = Place::Argument(index);
            if input.exposed.contains(&index) {
                exposed.borrow_mut().shared.push(Reached { place, memref: view });
            }
            left.push(Reached { place, memref: whole });
        }
        let results = machine.call(self.function, arguments)?;
        left.extend_from_slice(&exposed.borrow().kept);
        self.observe_return(machine, &results, &left, meter)
    }

    /// What the caller sees in the results, and in the buffers that are `left` to the outside.
    fn observe_return(
        &self,
        machine: &Machine,
        values: &[Datum],
        left: &[Reached],
        meter: &Meter,
    ) -> Result<Return> {
        let memory = machine.memory();
        let results = values.iter().zip(&self.signature.results);
        let results = results.map(|(value, &ty)| Observed::new(value, ty, memory, meter));
        let backings = (0..values.len()).map(|at| Backing::of(values, at, left, machine, meter));
        let globals = machine.globals().into_iter();
        let globals = globals
            .filter(|(_, memref)| memory.storage(memref.buffer()) != Some(Storage::Constant))
            .map(|(name, memref)| Ok((name, Observed::of_memref(memref, memory, meter)?)));
        let mut end = Return {
            results: results.collect::<Result<_>>()?,
            backings: backings.collect::<Result<_>>()?,
            buffers: left.iter().map(|it| it.observe(memory, meter)).collect::<Result<_>>()?,
            globals: globals.collect::<Result<_>>()?,
            later: Vec::new(),
        };
        let contents = end.buffers.iter().map(|it| &it.content);
        for pointee in Reached::through(end.results.iter().chain(contents), memory) {
            end.buffers.push(pointee.observe(memory, meter)?);
        }
        Ok(end)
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

fn set_variables(machine: &mut Machine, input: &Input, fuel: &Meter) -> Result<()> {
    if !input.sets_variables {
        return Ok(());
    }
    let globals = input.variables.iter().map(|it| machine.global(it.name, it.ty));
    let globals = globals.collect::<Result<Data>>()?;
    let numbers = input.numbers.fork(VARIABLES_KEY);
    let mut maker = Maker { numbers, memory: machine.memory_mut(), fuel };
    maker.overwrite_each(globals.iter().map(|it| it.as_memref().ok()))
}
