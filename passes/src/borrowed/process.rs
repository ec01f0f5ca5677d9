//! Starting a program, with no shell and with a pipe on each of its streams.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;
use std::{fmt, thread};

use ir_core::diagnostic::Diagnostic;
use ir_core::pass::PassResult;

/// How long a cancellation may go unnoticed.
const PATIENCE: Duration = Duration::from_millis(50);

/// It prints as its path in quotes.
#[derive(Debug, PartialEq)]
pub(super) struct Executable(PathBuf);

impl Executable {
    pub(super) fn new(path: PathBuf) -> Self {
        Self(path)
    }

    /// The path without its folders.
    pub(super) fn name(&self) -> String {
        self.0.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Runs it with no input.
    pub(super) fn ask(&self, words: &[String]) -> Result<Output, Diagnostic> {
        self.command(words).output().map_err(|error| self.cannot_run(&error))
    }

    /// Runs it on `input`, and stops it if `check_cancelled` fails meanwhile.
    pub(super) fn filter(
        &self,
        words: &[String],
        input: impl AsRef<[u8]> + Send + 'static,
        check_cancelled: &dyn Fn() -> PassResult,
    ) -> Result<Output, Diagnostic> {
        let mut command = self.command(words);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().map_err(|error| self.cannot_run(&error))?;
        let output = self.talk_to(&mut child, input, check_cancelled);
        if output.is_err() {
            _ = child.kill();
            _ = child.wait();
        }
        output
    }

    /// Each pipe has a thread, since the program may fill any of them before it turns to another.
    fn talk_to(
        &self,
        child: &mut Child,
        input: impl AsRef<[u8]> + Send + 'static,
        check_cancelled: &dyn Fn() -> PassResult,
    ) -> Result<Output, Diagnostic> {
        let mut stdin = child.stdin.take().expect("it is piped");
        // A program that stops reading has failed, and its own words say why.
        thread::Builder::new().spawn(move || stdin.write_all(input.as_ref()))?;
        let stdout = read_in_background(child.stdout.take().expect("it is piped"))?;
        let stderr = read_in_background(child.stderr.take().expect("it is piped"))?;
        let wait_for = |reader: Reader| loop {
            match reader.recv_timeout(PATIENCE) {
                Ok(read) => return read.map_err(|error| self.cannot_run(&error)),
                Err(RecvTimeoutError::Timeout) => check_cancelled()?,
                Err(RecvTimeoutError::Disconnected) => unreachable!("a reader always answers"),
            }
        };
        Ok(Output { stdout: wait_for(stdout)?, stderr: wait_for(stderr)?, status: child.wait()? })
    }

    fn command(&self, words: &[String]) -> Command {
        let mut command = Command::new(&self.0);
        // What it writes is for us to read, so it must be neither wrapped nor coloured.
        command.args(words).env("COLUMNS", "10000").env("NO_COLOR", "1");
        command
    }

    fn cannot_run(&self, error: &io::Error) -> Diagnostic {
        Diagnostic::error(format!("cannot run {self}: {error}"))
    }
}

type Reader = Receiver<io::Result<Vec<u8>>>;

fn read_in_background(mut pipe: impl Read + Send + 'static) -> io::Result<Reader> {
    let (sender, receiver) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        let mut bytes = Vec::new();
        _ = sender.send(pipe.read_to_end(&mut bytes).map(|_| bytes));
    })?;
    Ok(receiver)
}

impl fmt::Display for Executable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'{}'", self.0.display())
    }
}
