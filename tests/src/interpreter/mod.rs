//! A reference interpreter for arith, ub, func, cf, scf and plain memory.
//!
//! It knows poison and undefined behaviour. It shares no arithmetic with the folders, and reads ops
//! by their names and attributes alone, so it shares no accessor with them either.

mod arith;
mod float;
mod machine;
mod program;

pub use arith::Format;
pub use program::Program;

/// A value at run time.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Datum {
    /// Poison, in every element if there are several.
    Poison,
    /// The bits of an integer or float, extended with zeros; or the number of a buffer.
    Bits(u64),
    /// The elements of a vector or tensor.
    Lanes(Vec<Datum>),
}

impl Datum {
    /// One element. A scalar stands for all of them.
    pub fn lane(&self, index: usize) -> &Self {
        if let Self::Lanes(lanes) = self { &lanes[index] } else { self }
    }

    fn bits(&self) -> Option<u64> {
        if let Self::Bits(bits) = self { Some(*bits) } else { None }
    }
}

/// Why a run gave no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It did this, which is undefined.
    Undefined(&'static str),
    /// A `cf.assert` failed.
    Assertion,
    /// It took too many steps.
    Endless,
}

/// All that can be seen of a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Run {
    /// What the function returned.
    pub results: Vec<Datum>,
    /// The arguments of each call to a function that has no body.
    pub trace: Vec<Vec<Datum>>,
}
