//! What a run has to say, and how it reaches the host in the order of the module.

mod log;
mod order;

use std::any::{self, Any};
use std::fmt;
use std::io::{self, Write};
use std::sync::Arc;

pub(super) use log::{Entry, Log};
pub(super) use order::InOrder;

use crate::diagnostic::Diagnostic;

/// One thing that a pass, an instrument or the manager has to say.
///
/// A run hands these to its [`Sink`] in the order of the module, on any number of threads, each as
/// soon as all before it are out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// An error, a warning or a remark.
    Diagnostic(Diagnostic),
    /// Text that is a result, such as a table that the user asked for.
    Stdout(String),
    /// Text that is a log, such as a dump or a report.
    Stderr(String),
    /// A typed result for the host, from [`PassContext::produce`](super::PassContext::produce).
    Product(Product),
}

impl Output {
    /// Writes to the process's standard output or standard error. A product has no text.
    pub fn print(self) {
        // A closed stream is no reason to stop a run, and leaves nowhere to complain.
        let _ = match self {
            Self::Diagnostic(diagnostic) => writeln!(io::stderr(), "{diagnostic}"),
            Self::Stdout(text) => io::stdout().write_all(text.as_bytes()),
            Self::Stderr(text) => io::stderr().write_all(text.as_bytes()),
            Self::Product(_) => Ok(()),
        };
    }
}

/// A value that a pass made for the host, such as machine code or a lint's findings.
#[derive(Clone)]
pub struct Product {
    value: Arc<dyn Any + Send + Sync>,
    type_name: &'static str,
}

impl Product {
    pub(super) fn new<T: Any + Send + Sync>(value: T) -> Self {
        Self { value: Arc::new(value), type_name: any::type_name::<T>() }
    }

    /// The value, if it is a `T`.
    pub fn downcast_ref<T: Any>(&self) -> Option<&T> {
        self.value.downcast_ref()
    }

    /// Takes the value out, if it is a `T` and this product has no clone.
    pub fn downcast<T: Any + Send + Sync>(self) -> Result<T, Self> {
        let value = self.value.downcast().and_then(|value: Arc<T>| {
            Arc::try_unwrap(value).map_err(|shared| shared as Arc<dyn Any + Send + Sync>)
        });
        value.map_err(|value| Self { value, type_name: self.type_name })
    }
}

/// A product equals its clones.
impl PartialEq for Product {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.value, &other.value)
    }
}

impl Eq for Product {}

impl fmt::Debug for Product {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.type_name)
    }
}

/// Receives the [`Output`] of a run, always on the caller's thread. Any closure does, and so does
/// [`Output::print`].
pub trait Sink: FnMut(Output) {}

impl<F: FnMut(Output)> Sink for F {}
