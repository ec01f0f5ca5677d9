//! The memory that the outside can see, and the results that are views of it.

use std::fmt;

use ir_core::ir::{Name, Shape};

use super::observed::{Observed, Tolerance};
use crate::{Datum, Machine, MemRef, Memory, Meter, Result, Storage};

/// How the outside gets to a buffer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Argument(usize),
    Global(Name),
    /// This external function got it or gave it in an earlier call.
    KeptBy(Name),
    /// Its address is among the values that go out.
    Pointee,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Argument(index) => write!(f, "the buffer of argument #{index}"),
            Self::Global(name) => write!(f, "the global @{name}"),
            Self::KeptBy(name) => write!(f, "a buffer that @{name} has kept"),
            Self::Pointee => f.write_str("a buffer whose address goes out"),
        }
    }
}

/// A buffer that the outside can get to.
#[derive(Clone)]
pub(super) struct Reached {
    pub(super) place: Place,
    pub(super) memref: MemRef,
}

impl Reached {
    /// The buffers whose addresses are in these values.
    pub(super) fn through<'v>(
        values: impl Iterator<Item = &'v Observed>,
        memory: &Memory,
    ) -> Vec<Self> {
        let mut found = Vec::<Self>::new();
        if memory.address_trace().is_some() {
            for memref in values.flat_map(Observed::words).filter_map(|it| memory.pointee(it)) {
                if !found.iter().any(|it| it.memref == *memref) {
                    found.push(Self { place: Place::Pointee, memref: memref.clone() });
                }
            }
        }
        found
    }

    pub(super) fn observe(&self, memory: &Memory, fuel: &Meter) -> Result<Seen> {
        Ok(Seen { place: self.place, content: Observed::of_memref(&self.memref, memory, fuel)? })
    }
}

/// What such a buffer holds at some time.
pub(super) struct Seen {
    pub(super) place: Place,
    pub(super) content: Observed,
}

impl Seen {
    /// A function still owns what a callee has kept, so a pass may free that or put it on the stack.
    pub(super) fn allows(&self, new: &Self, tolerance: Tolerance) -> bool {
        matches!(self.place, Place::KeptBy(_)) && new.content.is_freed()
            || self.content.allows(&new.content, tolerance)
    }
}

/// Something that has the same buffer as a result, so that a write through one shows in the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Alias {
    /// An index into the buffers that the run leaves to the outside.
    Buffer(usize),
    Result(usize),
    /// Any one, since a pass may rename it.
    Global,
    Constant,
}

/// The memory behind a memref that a function returns.
pub(super) struct Backing {
    pub(super) aliases: Vec<Alias>,
    /// All of a new buffer of which the result shows a part, since the caller can widen that view.
    pub(super) whole: Option<Observed>,
    /// The size of the buffer, the first cell of the view, and its strides.
    pub(super) layout: (i64, i64, Shape),
}

impl Backing {
    /// `None` unless the result with this index has elements in memory.
    pub(super) fn of(
        results: &[Datum],
        index: usize,
        buffers: &[Reached],
        machine: &Machine,
        fuel: &Meter,
    ) -> Result<Option<Self>> {
        let memory = machine.memory();
        let Ok(memref) = results[index].as_memref() else { return Ok(None) };
        let storage = memory.storage(memref.buffer());
        if storage.is_none() || memref.sizes.contains(&0) {
            return Ok(None);
        }
        let shares = |other: &MemRef| other.buffer() == memref.buffer();
        let mut aliases = Vec::new();
        if storage == Some(Storage::Constant) {
            aliases.push(Alias::Constant);
        } else if machine.globals().into_iter().any(|(_, global)| shares(global)) {
            aliases.push(Alias::Global);
        }
        aliases.extend(
            (0..buffers.len()).filter(|&at| shares(&buffers[at].memref)).map(Alias::Buffer),
        );
        let earlier = results[..index].iter().position(|it| it.as_memref().is_ok_and(shares));
        aliases.extend(earlier.map(Alias::Result));

        let whole = memory.whole(memref);
        let is_part = aliases.is_empty() && memref.sizes.iter().product::<i64>() < whole.sizes[0];
        Ok(Some(Self {
            aliases,
            whole: is_part.then(|| Observed::of_memref(&whole, memory, fuel)).transpose()?,
            layout: (whole.sizes[0], memref.cell_at(memref.offset), memref.strides.clone()),
        }))
    }
}
