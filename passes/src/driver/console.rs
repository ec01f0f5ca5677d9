//! Showing what a run has to say, or checking it against what the input expects.

use std::io::{self, Write};

use ir_core::diagnostic::{Diagnostic, Renderer};
use ir_core::pass::Output;

use super::STDOUT;
use super::diagnostics::Verbosity;
use super::expected::Expectations;

pub(super) struct Console<'a> {
    renderer: Renderer<'a>,
    verbosity: Verbosity,
    /// Those of the current chunk, under `--verify-diagnostics`.
    pub(super) expectations: Option<Expectations>,
    /// The first failure to write what a pass or an instrument printed.
    pub(super) written: Result<(), Diagnostic>,
}

impl<'a> Console<'a> {
    pub(super) fn new(renderer: Renderer<'a>, verbosity: Verbosity) -> Self {
        Self { renderer, verbosity, expectations: None, written: Ok(()) }
    }

    pub(super) fn say(&mut self, output: Output) {
        match output {
            Output::Diagnostic(diagnostics) => {
                for diagnostic in diagnostics.all() {
                    let expectations = self.expectations.as_mut();
                    if !expectations.is_some_and(|expected| expected.check(&diagnostic)) {
                        self.show(&diagnostic);
                    }
                }
            }
            Output::Stdout(text) => self.keep_first_error(print(&text), STDOUT),
            Output::Stderr(text) => {
                self.keep_first_error(io::stderr().write_all(text.as_bytes()), "standard error");
            }
            other => other.print(),
        }
    }

    fn keep_first_error(&mut self, result: io::Result<()>, target: &str) {
        if self.written.is_ok() {
            self.written = check_written(result, target);
        }
    }

    /// Shows a diagnostic, whether it is expected or not.
    pub(super) fn show(&self, diagnostic: &Diagnostic) {
        if self.verbosity.includes(diagnostic.severity()) {
            Output::Stderr(self.renderer.render(diagnostic)).print();
        }
    }
}

/// As `print!`, but without a panic when the disk is full.
pub(super) fn print(text: &str) -> io::Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush())
}

/// A reader that has left, as `head` does, has had all that it wanted.
pub(super) fn check_written(result: io::Result<()>, target: &str) -> Result<(), Diagnostic> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write {target}: {error}").into())
        }
        _ => Ok(()),
    }
}
