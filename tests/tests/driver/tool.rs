//! Running the driver.

use std::io::{Seek, Write};
use std::process::{Command, Output};

pub(crate) const FUNCTION: &str = "func.func private @f()\n";
pub(crate) const PRINTED: &str = "module {\n  func.func private @f()\n}\n\n";

#[derive(Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) code: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

/// The driver, with this text on standard input.
pub(crate) fn command(input: &str, flags: &[&str]) -> Command {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_bytes()).and_then(|()| stdin.rewind()).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_test-opt"));
    command.args(flags).stdin(stdin);
    command
}

pub(crate) fn finish(command: &mut Command) -> Run {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { code: status.code().unwrap(), out, err }
}

pub(crate) fn run(input: &str, flags: &[&str]) -> Run {
    finish(&mut command(input, flags))
}

/// Standard output of a run that must succeed in silence.
#[track_caller]
pub(crate) fn out(input: &str, flags: &[&str]) -> String {
    let run = run(input, flags);
    assert_eq!((run.code, &*run.err), (0, ""));
    run.out
}

/// Standard error of a run that must fail.
#[track_caller]
pub(crate) fn err(input: &str, flags: &[&str]) -> String {
    let run = run(input, flags);
    assert_eq!(run.code, 1, "{run:?}");
    run.err
}

#[track_caller]
pub(crate) fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is not in:\n{text}");
    }
}
