//! Running other programs.

use std::process::{Command, Output};

pub(crate) type Outcome<T = ()> = Result<T, libtest_mimic::Failed>;

pub(crate) fn run(command: &mut Command) -> Outcome<Output> {
    Ok(command.output().map_err(|error| format!("cannot run {command:?}: {error}"))?)
}

/// The standard output of a command that must succeed.
pub(crate) fn succeed(command: &mut Command) -> Outcome<String> {
    let Output { status, stdout, stderr } = run(command)?;
    let stdout = String::from_utf8_lossy(&stdout);
    match status.success() {
        true => Ok(stdout.into_owned()),
        false => {
            Err(format!("{command:?}: {status}\n{stdout}{}", String::from_utf8_lossy(&stderr))
                .into())
        }
    }
}
