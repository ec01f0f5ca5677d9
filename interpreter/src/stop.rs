//! Why a run ended without a result.

use std::fmt;

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::{Location, Name, OpName};

/// A result, or why the run stopped.
pub type Result<T, E = Stop> = std::result::Result<T, E>;

/// The end of a run that gave no result. The machine adds the op and the call stack.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stop(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    kind: StopKind,
    message: String,
    op: Option<(OpName, Location)>,
    /// The innermost calls: each callee, and where it was called.
    calls: Vec<(Name, Location)>,
    further_calls: usize,
    /// The function that the stop has just left, whose call is the next op that it passes.
    left: Option<Name>,
}

/// How many calls a stop remembers.
const KEPT_CALLS: usize = 12;

/// The reasons to stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StopKind {
    /// The program has undefined behaviour.
    Undefined,
    /// An assertion of the program failed.
    Assertion,
    /// The interpreter cannot run an op, a type or an external function.
    CannotRun,
    /// The run has used up its fuel.
    OutOfFuel,
    /// Calls are nested beyond the limit.
    TooDeep,
    /// The run needs more memory than the limit.
    TooLarge,
    /// The host failed, as when output cannot be written.
    Host,
}

impl Stop {
    /// A stop of any kind.
    #[cold]
    pub fn new(kind: StopKind, message: impl Into<String>) -> Self {
        let message = message.into();
        let calls = Vec::new();
        Self(Box::new(Details { kind, message, op: None, calls, further_calls: 0, left: None }))
    }

    /// Undefined behaviour, such as "division by zero".
    #[cold]
    pub fn undefined(message: impl Into<String>) -> Self {
        Self::new(StopKind::Undefined, message)
    }

    /// Something that the interpreter cannot run, such as "elements of type 'i0'".
    #[cold]
    pub fn cannot_run(message: impl Into<String>) -> Self {
        Self::new(StopKind::CannotRun, message)
    }

    /// Why the run stopped.
    pub fn kind(&self) -> StopKind {
        self.0.kind
    }

    /// What happened, without the op.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The op that was running.
    pub fn op(&self) -> Option<OpName> {
        self.0.op.map(|(name, _)| name)
    }

    /// Where that op is.
    pub fn location(&self) -> Option<Location> {
        self.0.op.map(|(_, location)| location)
    }

    /// The innermost calls that led there, each as the callee and the place of the call.
    pub fn calls(&self) -> &[(Name, Location)] {
        &self.0.calls
    }

    /// Records an op that the stop passes on its way out.
    #[cold]
    pub(crate) fn at(mut self, op: OpName, location: Location) -> Self {
        let details = &mut *self.0;
        let callee = details.left.take();
        match callee {
            _ if details.op.is_none() => details.op = Some((op, location)),
            Some(callee) if details.calls.len() < KEPT_CALLS => {
                details.calls.push((callee, location));
            }
            Some(_) => details.further_calls += 1,
            None => {}
        }
        self
    }

    #[cold]
    pub(crate) fn leaving(mut self, function: Name) -> Self {
        self.0.left = Some(function);
        self
    }
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let message = self.message();
        match (self.kind(), self.op()) {
            (StopKind::Undefined, Some(op)) => {
                write!(f, "undefined behaviour in '{op}': {message}")
            }
            (StopKind::Undefined, None) => write!(f, "undefined behaviour: {message}"),
            (StopKind::Assertion, _) => write!(f, "assertion failed: {message}"),
            (StopKind::CannotRun, Some(op)) => write!(f, "cannot run '{op}': {message}"),
            _ => f.write_str(message),
        }
    }
}

/// An error at the op, with a note for each call.
impl From<Stop> for Diagnostic {
    fn from(stop: Stop) -> Self {
        let position = stop.location().and_then(Location::position);
        let mut error = Diagnostic::error(stop.to_string()).at(position);
        // A recursion makes one note, however deep it is.
        let mut runs = stop.calls().chunk_by(PartialEq::eq).peekable();
        while let Some(run) = runs.next() {
            let (callee, location) = run[0];
            let is_cut = runs.peek().is_none() && stop.0.further_calls > 0;
            let times = match run.len() {
                1 => String::new(),
                _ if is_cut => " repeatedly".to_owned(),
                count => format!(" {count} times"),
            };
            error = error.note_at(location.position(), format!("in @{callee}, called here{times}"));
        }
        match stop.0.further_calls {
            0 => error,
            further => error.note(format!("the stack has {} calls in all", further + KEPT_CALLS)),
        }
    }
}
