//! Reading `mlir-opt`'s spellings of flags.

use std::ffi::OsString;

use clap::{ArgAction, Command};

/// Rewrites LLVM's spellings into clap's: `-long`, `--switch=true` or `--switch=false`, and
/// `--help=NAME`.
pub(super) fn respell(
    command: &Command,
    mut words: impl Iterator<Item = OsString>,
) -> Vec<OsString> {
    let long = |name: &str| command.get_arguments().find(|flag| flag.get_long() == Some(name));
    let mut respelt = Vec::from_iter(words.next());
    while let Some(word) = words.next() {
        if word == "--" {
            respelt.extend([word].into_iter().chain(words));
            break;
        }
        let Some(rest) = word.to_str().and_then(|word| word.strip_prefix('-')) else {
            respelt.push(word);
            continue;
        };
        let flag = rest.strip_prefix('-').unwrap_or(rest);
        let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
        let is_switch = long(name).is_some_and(|it| matches!(it.get_action(), ArgAction::SetTrue));
        // A pass may have a one-letter name, so where both exist the dashes decide.
        let is_short = match name.as_bytes() {
            [letter] => long(name).is_none() || (flag == rest && has_short(command, *letter)),
            [b'O', _] => flag == rest && has_short(command, b'O'),
            _ => false,
        };
        match value.to_ascii_lowercase().as_str() {
            "true" | "1" if is_switch => respelt.push(format!("--{name}").into()),
            "false" | "0" if is_switch => {
                respelt.retain(|earlier| *earlier != *format!("--{name}"))
            }
            "" if name == "help" => respelt.push("--help".into()),
            _ if name == "help" => {
                let moved = long("builtin.help-pass").map_or("", |_| "builtin.");
                respelt.push(format!("--{moved}help-pass={value}").into());
            }
            _ if is_short => respelt.push(format!("-{flag}").into()),
            _ if name.is_empty() => respelt.push(word),
            // So `-oops` is a misspelt flag, and never `-o ops`.
            _ => respelt.push(format!("--{flag}").into()),
        }
    }
    respelt
}

fn has_short(command: &Command, letter: u8) -> bool {
    let letter = char::from(letter);
    letter == 'V' || command.get_arguments().any(|flag| flag.get_short() == Some(letter))
}
