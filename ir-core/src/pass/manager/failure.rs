//! How a run ends when something goes wrong.

use std::fmt;

use crate::diagnostic::Diagnostic;
use crate::pass::{Cancelled, Unit, UnitName};

/// Whether the unit may have changed, or why its pipeline stopped.
pub(in crate::pass) type Outcome = Result<bool, Failure>;

/// Why a run failed. The error itself has already gone to the run's sink.
#[derive(Clone, PartialEq, Eq)]
pub struct Failure {
    cause: Diagnostic,
    /// Boxed, so that the outcome of a pass that succeeds stays small.
    details: Box<Details>,
}

#[derive(Clone, Default, PartialEq, Eq)]
struct Details {
    blame: Option<Diagnostic>,
    /// Further units that failed.
    others: usize,
    is_cancelled: bool,
}

impl Failure {
    pub(in crate::pass) fn new(cause: Diagnostic) -> Self {
        Self { cause, details: Box::default() }
    }

    #[cold]
    pub(super) fn cancelled() -> Self {
        let mut failure = Self::new(Cancelled.into());
        failure.details.is_cancelled = true;
        failure
    }

    /// Names the culprit, unless a pass further in already has the blame.
    pub(super) fn blaming(mut self, culprit: &str, deed: &str, unit: &dyn Unit) -> Self {
        if self.details.blame.is_none() && !self.details.is_cancelled {
            let blame = format!("{culprit} {deed} {}", UnitName::of(unit));
            self.details.blame = Some(Diagnostic::error(blame).at(unit.position()));
        }
        self
    }

    /// The first error in the order of the module.
    pub fn error(&self) -> &Diagnostic {
        &self.cause
    }

    /// Whether a [`Cancellation`](crate::pass::Cancellation) cut the run short. The IR is then as
    /// the passes that ran have left it.
    pub fn is_cancelled(&self) -> bool {
        self.details.is_cancelled
    }

    /// An error that names the pass and the unit, unless no pass is to blame.
    pub fn blame(&self) -> Option<Diagnostic> {
        let blame = self.details.blame.clone()?;
        Some(match self.details.others {
            0 => blame,
            1 => blame.note("1 more unit failed"),
            others => blame.note(format!("{others} more units failed")),
        })
    }
}

/// Adds a unit's outcome to that of the siblings before it. The first failure is the one that counts.
pub(super) fn combine(together: &mut Outcome, next: Outcome) {
    match (&mut *together, next) {
        (Ok(changed), Ok(also)) => *changed |= also,
        (Ok(_), failure) => *together = failure,
        (Err(first), Err(other)) if other.details.is_cancelled => first.details.is_cancelled = true,
        (Err(first), Err(other)) => first.details.others += other.details.others + 1,
        (Err(_), Ok(_)) => {}
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(blame) = &self.details.blame {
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

/// The first error, with the blame before its message.
impl From<Failure> for Diagnostic {
    fn from(failure: Failure) -> Self {
        match failure.details.blame {
            Some(blame) => failure.cause.prefixed(&format!("{}: ", blame.message())),
            None => failure.cause,
        }
    }
}
