//! How a run ends when something goes wrong.

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::pass::{Unit, UnitName};

/// Why a run failed. The error itself has already gone to the run's sink.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure {
    cause: Diagnostic,
    blame: Option<Diagnostic>,
    /// Further units that failed.
    others: usize,
}

impl Failure {
    pub(in crate::pass) fn new(cause: Diagnostic) -> Self {
        Self { cause, blame: None, others: 0 }
    }

    /// Names the culprit, unless a pass further in already has the blame.
    pub(super) fn blaming(mut self, culprit: &str, deed: &str, unit: &dyn Unit) -> Self {
        self.blame.get_or_insert_with(|| {
            let name = UnitName::of(unit);
            Diagnostic::error(format!("{culprit} {deed} {name}")).at(unit.position())
        });
        self
    }

    pub(super) fn count_in(&mut self, other: &Self) {
        self.others += other.others + 1;
    }

    /// The first error in the order of the module.
    pub fn error(&self) -> &Diagnostic {
        &self.cause
    }

    /// An error that names the pass and the unit, unless the run failed before any pass ran.
    pub fn blame(&self) -> Option<Diagnostic> {
        let blame = self.blame.clone()?;
        Some(match self.others {
            0 => blame,
            1 => blame.note("1 more unit failed"),
            others => blame.note(format!("{others} more units failed")),
        })
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(blame) = &self.blame {
            write!(f, "{}: ", blame.message())?;
        }
        f.write_str(self.cause.message())
    }
}

/// Readable, for `unwrap` and for `?` in `main`.
impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.cause)?;
        self.blame().map_or(Ok(()), |blame| write!(f, "\n{blame}"))
    }
}

impl std::error::Error for Failure {}

impl From<Failure> for Diagnostic {
    fn from(failure: Failure) -> Self {
        match failure.blame {
            Some(blame) => failure.cause.prefixed(&format!("{}: ", blame.message())),
            None => failure.cause,
        }
    }
}
