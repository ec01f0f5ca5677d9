//! What a run has to say, and how it is kept in the order of the module.

use std::io::{self, Write};

use super::PassResult;
use crate::diagnostic::Diagnostic;

/// One thing that a pass, an instrument or the manager has to say.
///
/// A run hands these to its [`Sink`] in the order of the module, on any number of threads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// An error, a warning or a remark.
    Diagnostic(Diagnostic),
    /// Text that is a result, such as a table that the user asked for.
    Stdout(String),
    /// Text that is a log, such as a dump or a report.
    Stderr(String),
}

impl Output {
    /// Writes to the process's standard output or standard error.
    pub fn print(self) {
        // A closed stream is no reason to stop a run, and leaves nowhere to complain.
        let _ = match self {
            Self::Diagnostic(diagnostic) => writeln!(io::stderr(), "{diagnostic}"),
            Self::Stdout(text) => io::stdout().write_all(text.as_bytes()),
            Self::Stderr(text) => io::stderr().write_all(text.as_bytes()),
        };
    }
}

/// Receives the [`Output`] of a run. Any closure does, and so does [`Output::print`].
pub trait Sink: FnMut(Output) + Send {}

impl<F: FnMut(Output) + Send> Sink for F {}

/// What waits in a unit's buffer until the units before it have had their say.
pub(super) enum Entry {
    Output(Output),
    /// A side effect whose order matters, such as numbering files.
    Effect(Box<dyn FnOnce() -> PassResult + Send>),
}

/// Where entries go: a unit's buffer, or straight to the sink.
pub(super) type Log<'a> = dyn FnMut(Entry) + Send + 'a;
