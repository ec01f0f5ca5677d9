//! `--passes-from`, which is read ahead of the other flags because it adds to them.

use std::ffi::OsString;

use clap::Command;
use ir_core::diagnostic::Diagnostic;
use ir_core::pass::{PassResult, Registry};

use crate::borrowed::{Program, check_prefix};

/// The flag's id. Its name is another if a user's pass has taken the usual one.
pub(super) const ID: &str = "driver:passes-from";

/// Adds the passes of each program that the command line names, and says whether it names any.
pub(super) fn borrow(
    tool: &Command,
    words: &[OsString],
    registry: &mut Registry,
) -> PassResult<bool> {
    let flag = tool.get_arguments().find(|flag| flag.get_id() == ID);
    let name = flag.and_then(|flag| flag.get_long()).expect("the driver has this flag");
    let words = words.iter().skip(1).take_while(|word| *word != "--");
    let words: Vec<_> = words.map(|word| word.to_str().unwrap_or_default()).collect();
    let mut prefixes = Vec::new();
    for value in values(name, &words) {
        let Some((prefix, path)) = value.split_once('=').filter(|(_, path)| !path.is_empty())
        else {
            return Err(Diagnostic::error(format!("--{name} takes PREFIX=PATH, not '{value}'"))
                .note(format!("for example: --{name}=mlir=/usr/bin/mlir-opt")));
        };
        check_prefix(prefix)?;
        if prefixes.contains(&prefix) {
            return Err(format!("--{name} has the prefix '{prefix}' twice").into());
        }
        prefixes.push(prefix);

        let mut program = Program::open(path)?;
        let flags = words.iter().filter_map(|word| without_dashes(word));
        program.learn_anchors(flags.filter_map(|it| it.strip_prefix(prefix)?.strip_prefix('-')))?;
        program.lend(prefix, registry)?;
    }
    Ok(!prefixes.is_empty())
}

/// `--help=NAME` otherwise stands alone, but needs this flag to know a borrowed pass.
pub(super) fn allow_help(command: Command) -> Command {
    command.mut_args(|flag| {
        let is_help = flag.get_long().is_some_and(|name| name.ends_with("help-pass"));
        if is_help { flag.exclusive(false) } else { flag }
    })
}

/// The value of each use of the flag, as in `--name=value` or `--name value`.
fn values<'a>(name: &str, words: &[&'a str]) -> Vec<&'a str> {
    let value = |(index, word): (usize, &&'a str)| match without_dashes(word)?.strip_prefix(name)? {
        "" => words.get(index + 1).copied(),
        rest => rest.strip_prefix('='),
    };
    words.iter().enumerate().filter_map(value).collect()
}

/// A long flag may have one dash or two.
fn without_dashes(word: &str) -> Option<&str> {
    word.strip_prefix("--").or_else(|| word.strip_prefix('-'))
}
