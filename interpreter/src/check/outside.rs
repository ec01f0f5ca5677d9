//! The world around a checked function. It answers both runs alike, and records what they do to it.

use std::cell::RefCell;
use std::fmt;
use std::hash::BuildHasher;

use fastrand::Rng;
use ir_core::ir::{FunctionType, Name, Type};
use rustc_hash::FxBuildHasher;

use super::inputs::{CALLBACK, Maker};
use super::numbers::Numbers;
use super::observed::{Observed, Tolerance};
use super::places::{Place, Reached, Seen};
use crate::{Data, Datum, Host, MemRef, Memory, Meter, Result, Stop, StopKind};

/// How many buffers of earlier calls the external functions keep. Each call reads them all.
const MOST_KEPT: usize = 8;

/// The buffers that external functions reach without getting them.
#[derive(Default)]
pub(super) struct Exposed {
    /// Parameters and globals.
    pub(super) shared: Vec<Reached>,
    /// A random choice of those that they got or gave earlier.
    pub(super) kept: Vec<Reached>,
    /// How many there were to choose from.
    offered: usize,
}

impl Exposed {
    fn offer(&mut self, buffer: Reached, rng: &mut Rng) {
        self.offered += 1;
        if self.kept.len() < MOST_KEPT {
            self.kept.push(buffer);
        } else if let Some(earlier) = self.kept.get_mut(rng.usize(..self.offered)) {
            *earlier = buffer;
        }
    }
}

/// Something that a run does to the world.
pub(super) enum Act {
    Call {
        callee: Name,
        arguments: Vec<Observed>,
        exposed: Vec<Seen>,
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
                callee == new_callee
                    && arguments.iter().zip(new).all(|(old, new)| old.allows(new, tolerance))
                    && exposed.iter().zip(new_exposed).all(|(old, new)| old.allows(new, tolerance))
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
                exposed.iter().try_for_each(|it| write!(f, ", with {} in {}", it.content, it.place))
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
    pub(super) exposed: &'a RefCell<Exposed>,
    pub(super) keeps_buffers: bool,
    /// What the old version did on this input, if this is the new one.
    pub(super) old_acts: &'a [Act],
    pub(super) acts: Vec<Act>,
    /// Whether the run has got anything that depends on the numbers.
    pub(super) has_made_up: bool,
}

impl Outside<'_> {
    fn maker<'m>(&'m self, name: Name, key: u64, memory: &'m mut Memory) -> Result<Maker<'m>> {
        if name.as_str() != CALLBACK && !(self.can_stand_for)(name) {
            return Err(Stop::new(StopKind::Host, format!("@{name} is new")));
        }
        Ok(Maker { numbers: self.numbers.fork(key), memory, fuel: self.fuel })
    }

    fn observe(&self, values: &[Datum], types: &[Type], memory: &Memory) -> Result<Vec<Observed>> {
        values.iter().zip(types).map(|(it, &ty)| Observed::new(it, ty, memory, self.fuel)).collect()
    }

    /// Whether the old run had freed this buffer by the present call. The callee then leaves it
    /// alone in both runs.
    fn was_freed(&self, position: usize) -> bool {
        let Some(Act::Call { exposed, .. }) = self.old_acts.get(self.acts.len()) else {
            return false;
        };
        exposed.get(position).is_some_and(|it| it.content.is_freed())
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
        let memrefs = memrefs.collect::<Result<Vec<_>>>()?;
        let arguments = self.observe(values, &signature.inputs, memory)?;
        let pointees = Reached::through(arguments.iter(), memory);
        let mut buffers = self.exposed.borrow_mut();
        let reached = [&buffers.shared[..], &buffers.kept, &pointees].concat();
        let exposed = reached.iter().map(|it| it.observe(memory, self.fuel));
        let exposed = exposed.collect::<Result<_>>()?;

        let mut maker = self.maker(callee, self.acts.len() as u64 + 1, memory)?;
        let made = signature.results.iter().map(|&ty| maker.value(ty)).collect::<Result<Data>>()?;
        if maker.numbers.rng.bool() {
            let others = reached.iter().enumerate();
            let others = others.map(|(at, it)| (!self.was_freed(at)).then_some(&it.memref));
            maker.overwrite_each(memrefs.iter().copied().map(Some).chain(others))?;
        }
        if self.keeps_buffers {
            let given = made.iter().filter_map(|it| it.as_memref().ok());
            let pointees = pointees.iter().map(|it| &it.memref);
            for memref in memrefs.iter().copied().chain(given).chain(pointees) {
                let buffer = Reached { place: Place::KeptBy(callee), memref: memref.clone() };
                buffers.offer(buffer, &mut maker.numbers.rng);
            }
        }
        self.has_made_up |= !made.is_empty() || !memrefs.is_empty() || !reached.is_empty();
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
