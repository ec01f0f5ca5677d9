//! Errors, warnings and remarks, and how they are shown.
//!
//! A [`Diagnostic`] is plain data that knows its [`Position`] but not the text there, so it is
//! cheap to make on any thread. A [`Renderer`] adds the source line and the caret.

mod convert;
mod diff;
#[doc(hidden)]
pub mod lines;
mod render;
mod suggest;

use std::error::Error;
use std::ops::Range;
use std::sync::Arc;
use std::{fmt, iter, mem};

pub(crate) use diff::diff;
pub use render::Renderer;
pub use suggest::nearest;

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Position {
    /// The file's name, as the user gave it.
    pub file: Arc<str>,
    /// The line, counted from 1; or 0, as the column is then, for the whole file.
    pub line: u32,
    /// The column in bytes, counted from 1.
    pub column: u32,
    /// For code that was inlined, the calls that led here, innermost first. Each is shown as a note.
    pub callers: Vec<Position>,
}

impl Position {
    /// The place at this line and column.
    pub fn new(file: impl Into<Arc<str>>, line: u32, column: u32) -> Self {
        Self { file: file.into(), line, column, callers: Vec::new() }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// How much a diagnostic matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The work cannot go on.
    Error,
    /// The work goes on, but probably not as the user meant.
    Warning,
    /// Detail that belongs to another diagnostic.
    Note,
    /// Information that the user asked for.
    Remark,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
            Self::Remark => "remark",
        })
    }
}

/// A message for the user, with its place and its notes.
///
/// ```
/// use ir_core::diagnostic::{Diagnostic, Position};
///
/// let at = Position::new("a.mlir", 3, 7);
/// let error = Diagnostic::error("the loop never ends").at(at).note("its step is 0");
/// assert_eq!(error.to_string(), "a.mlir:3:7: error: the loop never ends\nnote: its step is 0");
/// ```
///
/// `?` makes one of any ordinary error, which the host can get back:
///
/// ```
/// use std::num::ParseIntError;
///
/// use ir_core::diagnostic::Diagnostic;
///
/// fn width(text: &str) -> Result<u32, Diagnostic> {
///     Ok(text.parse()?)
/// }
///
/// let error = width("wide").unwrap_err().with_code("E7").with_span(4..8);
/// assert_eq!(error.to_string(), "error[E7]: invalid digit found in string");
/// assert!(error.downcast_ref::<ParseIntError>().is_some());
/// ```
// Boxed, so that a `Result` of one stays small on the paths that succeed.
#[derive(Clone, PartialEq, Eq)]
pub struct Diagnostic(Box<Content>);

#[derive(Clone, PartialEq, Eq)]
struct Content {
    severity: Severity,
    message: String,
    position: Option<Position>,
    span: Option<Range<usize>>,
    code: Option<String>,
    source: Option<Arc<str>>,
    notes: Vec<Diagnostic>,
    cause: Cause,
    /// Further diagnostics from the same check. None of them has further ones itself.
    others: Vec<Diagnostic>,
}

/// The typed error behind a diagnostic. Errors cannot be compared, so only their words count.
#[derive(Clone)]
struct Cause(Option<Arc<dyn Error + Send + Sync>>);

impl PartialEq for Cause {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Cause {}

impl Diagnostic {
    /// A diagnostic with no place yet.
    #[cold]
    pub fn new(severity: Severity, message: impl Into<String>) -> Self {
        Self(Box::new(Content {
            severity,
            message: message.into(),
            position: None,
            span: None,
            code: None,
            source: None,
            notes: Vec::new(),
            cause: Cause(None),
            others: Vec::new(),
        }))
    }

    /// An error with no place yet.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message)
    }

    /// A warning with no place yet.
    pub fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message)
    }

    /// A remark with no place yet.
    pub fn remark(message: impl Into<String>) -> Self {
        Self::new(Severity::Remark, message)
    }

    /// Sets the place.
    #[must_use]
    pub fn at(mut self, position: impl Into<Option<Position>>) -> Self {
        self.0.position = position.into();
        self
    }

    /// Sets the bytes of the source that it is about. They are in the file of its position or, if
    /// it has none, in the [`Renderer`]'s first source.
    #[must_use]
    pub fn with_span(mut self, span: impl Into<Option<Range<usize>>>) -> Self {
        self.0.span = span.into();
        self
    }

    /// Sets a short name for this kind of diagnostic, such as `E0308` or `unused-import`.
    #[must_use]
    pub fn with_code(mut self, code: impl Into<String>) -> Self {
        self.0.code = Some(code.into());
        self
    }

    /// Attaches a typed error, which [`downcast_ref`](Self::downcast_ref) gives back.
    #[must_use]
    pub fn with_error(mut self, error: impl Error + Send + Sync + 'static) -> Self {
        self.0.cause = Cause(Some(Arc::new(error)));
        self
    }

    /// Carries another diagnostic along, so that one `Err` can hold all that a check found.
    #[must_use]
    pub fn and(mut self, mut other: Self) -> Self {
        let further = mem::take(&mut other.0.others);
        self.0.others.push(other);
        self.0.others.extend(further);
        self
    }

    /// Carries along the text that the position points into, for text that is in no file, such
    /// as a pipeline string.
    #[must_use]
    pub fn with_source(mut self, text: impl Into<Arc<str>>) -> Self {
        self.0.source = Some(text.into());
        self
    }

    pub(crate) fn into_remark(mut self) -> Self {
        self.0.severity = Severity::Remark;
        self
    }

    pub(crate) fn prefixed(mut self, prefix: &str) -> Self {
        self.0.message.insert_str(0, prefix);
        self
    }

    /// Adds a note.
    #[must_use]
    pub fn note(self, message: impl Into<String>) -> Self {
        self.note_at(None, message)
    }

    /// Adds a note about another place.
    #[must_use]
    pub fn note_at(
        mut self,
        position: impl Into<Option<Position>>,
        message: impl Into<String>,
    ) -> Self {
        self.0.notes.push(Self::new(Severity::Note, message).at(position));
        self
    }

    /// Adds a note about other bytes of the source.
    #[must_use]
    pub fn note_span(
        mut self,
        span: impl Into<Option<Range<usize>>>,
        message: impl Into<String>,
    ) -> Self {
        self.0.notes.push(Self::new(Severity::Note, message).with_span(span));
        self
    }

    /// Adds a note with the candidate nearest to a misspelt name, if one is near.
    #[must_use]
    pub fn suggest<'a>(self, wrong: &str, candidates: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(wrong, candidates) {
            Some(name) => self.note(format!("did you mean '{name}'?")),
            None => self,
        }
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The message, without place or notes.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The place, if it has one.
    pub fn position(&self) -> Option<&Position> {
        self.0.position.as_ref()
    }

    /// The notes, in the order they were added.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }

    /// The bytes of the source that it is about, if they are known.
    pub fn span(&self) -> Option<Range<usize>> {
        self.0.span.clone()
    }

    /// The short name of its kind, if it has one.
    pub fn code(&self) -> Option<&str> {
        self.0.code.as_deref()
    }

    /// The typed error that it was made from or given, if that is an `E`.
    pub fn downcast_ref<E: Error + 'static>(&self) -> Option<&E> {
        self.0.cause.0.as_deref()?.downcast_ref()
    }

    /// This diagnostic and those that it [carries](Self::and), each by itself.
    pub fn all(mut self) -> impl Iterator<Item = Self> {
        let others = mem::take(&mut self.0.others);
        iter::once(self).chain(others)
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Renderer::new().render(self).trim_end())
    }
}

/// The same as `Display`, so that `unwrap` and `?` in `main` show a readable message.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Error for Diagnostic {}
