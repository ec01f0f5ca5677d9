//! The world around a checked function. It answers both runs alike, and records what they do to it.

use std::cell::RefCell;
use std::fmt;
use std::hash::BuildHasher;

use ir_core::ir::{FunctionType, Name, Type};
use rustc_hash::FxBuildHasher;

use super::inputs::{CALLBACK, Maker};
use super::numbers::Numbers;
use super::observed::{Observed, Tolerance};
use crate::{Data, Datum, Host, MemRef, Memory, Meter, Result, Stop, StopKind, Storage};

/// The parameters that external functions reach without getting them. They are made during the run.
pub(super) type Exposed = RefCell<Vec<(usize, MemRef)>>;

/// Something that a run does to the world.
pub(super) enum Act {
    Call {
        callee: Name,
        arguments: Vec<Observed>,
        exposed: Vec<(usize, Observed)>,
        results: Vec<Observed>,
    },
    /// All that it prints between two calls.
    Print(String),
}

impl Act {
    pub(super) fn allows(&self, new: &Self, tolerance: Tolerance) -> bool {
        match (self, new) {
            (Self::Print(old), Self::Print(new)) => old == new || tolerance != Tolerance::Exact,
            (
                Self::Call { callee, arguments, exposed, .. },
                Self::Call { callee: new_callee, arguments: new, exposed: new_exposed, .. },
            ) => {
                let buffers = exposed.iter().zip(new_exposed).map(|(old, new)| (&old.1, &new.1));
                let mut pairs = arguments.iter().zip(new).chain(buffers);
                callee == new_callee && pairs.all(|(old, new)| old.allows(new, tolerance))
            }
            _ => false,
        }
    }
}

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Call { callee, arguments, exposed, .. } => {
                write!(f, "calls @{callee}({})", list(arguments))?;
                exposed
                    .iter()
                    .try_for_each(|(index, it)| write!(f, ", with {it} in argument #{index}"))
            }
            Self::Print(text) => write!(f, "prints {text:?}"),
        }
    }
}

pub(super) fn list(values: &[Observed]) -> String {
    values.iter().map(Observed::to_string).collect::<Vec<_>>().join(", ")
}

pub(super) struct Outside<'a> {
    pub(super) numbers: &'a Numbers<'a>,
    /// Pays for the values that it makes and records.
    pub(super) fuel: &'a Meter,
    /// Whether made-up answers do justice to a symbol. If not, the run stops as the host's fault.
    pub(super) can_stand_for: &'a dyn Fn(Name) -> bool,
    pub(super) exposed: &'a Exposed,
    pub(super) acts: Vec<Act>,
    /// Whether the run has got anything that depends on the numbers.
    pub(super) has_made_up: bool,
}

impl Outside<'_> {
    fn maker<'m>(&'m mut self, name: Name, key: u64, memory: &'m mut Memory) -> Result<Maker<'m>> {
        if name.as_str() != CALLBACK && !(self.can_stand_for)(name) {
            return Err(Stop::new(StopKind::Host, format!("@{name} is new")));
        }
        Ok(Maker { numbers: self.numbers.fork(key), memory, fuel: self.fuel })
    }

    fn observe(&self, values: &[Datum], types: &[Type], memory: &Memory) -> Result<Vec<Observed>> {
        values.iter().zip(types).map(|(it, &ty)| Observed::new(it, ty, memory, self.fuel)).collect()
    }
}

impl Host for Outside<'_> {
    fn call(
        &mut self,
        callee: Name,
        signature: &FunctionType,
        values: &[Datum],
        memory: &mut Memory,
    ) -> Result<Data> {
        // The callee may write through a memref, so one that is poison could point anywhere.
        let typed = values.iter().zip(&signature.inputs);
        let memrefs =
            typed.filter(|(_, ty)| ty.as_memref().is_some()).map(|(it, _)| it.as_memref());
        let mut memrefs = memrefs.collect::<Result<Vec<_>>>()?;
        let reached = self.exposed.borrow().clone();
        memrefs.extend(reached.iter().map(|(_, memref)| memref));
        let content = |(index, memref): &(usize, MemRef)| {
            let ty = Type::memref(&memref.sizes, memref.element());
            Ok((*index, Observed::new(&memref.clone().into(), ty, memory, self.fuel)?))
        };
        let exposed = reached.iter().map(content).collect::<Result<_>>()?;
        let arguments = self.observe(values, &signature.inputs, memory)?;
        let mut maker = self.maker(callee, self.acts.len() as u64 + 1, memory)?;
        let made = signature.results.iter().map(|&ty| maker.value(ty)).collect::<Result<Data>>()?;
        if maker.numbers.rng.bool() {
            for memref in &memrefs {
                if maker.memory.storage(memref.buffer()).is_some_and(|it| it != Storage::Constant) {
                    maker.overwrite(memref)?;
                }
            }
        }
        self.has_made_up |= !made.is_empty() || !memrefs.is_empty();
        let results = self.observe(&made, &signature.results, memory).unwrap_or_default();
        self.acts.push(Act::Call { callee, arguments, exposed, results });
        Ok(made)
    }

    fn global(&mut self, name: Name, ty: Type, memory: &mut Memory) -> Result<MemRef> {
        let ty = ty.as_memref().ok_or_else(|| Stop::cannot_run("the global is no memref"))?;
        self.has_made_up = true;
        let key = FxBuildHasher.hash_one(name.as_bytes());
        Ok(self.maker(name, key, memory)?.memref(ty)?.view)
    }

    fn print(&mut self, text: &str) -> Result<()> {
        // The sign of a NaN is not specified.
        let text = if text == "-nan" { "nan" } else { text };
        match self.acts.last_mut() {
            Some(Act::Print(earlier)) => *earlier += text,
            _ => self.acts.push(Act::Print(text.to_owned())),
        }
        Ok(())
    }
}
