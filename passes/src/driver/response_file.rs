//! `@FILE` on the command line, which stands for the words in that file.

use std::ffi::OsString;
use std::{fs, io};

use ir_core::diagnostic::Diagnostic;

/// Deeper than this, a file must be naming itself.
const MAX_DEPTH: usize = 16;

/// A word after one of these is a pipeline, whatever it starts with.
const PIPELINE_FLAGS: [&str; 4] = ["-p", "--p", "-pass-pipeline", "--pass-pipeline"];

/// The command line with its response files read. The first word is the program's name.
pub(super) fn expand(
    mut words: impl Iterator<Item = OsString>,
) -> Result<Vec<OsString>, Diagnostic> {
    let mut expanded = Vec::from_iter(words.next());
    words.try_for_each(|word| add(word, &mut expanded, 0))?;
    Ok(expanded)
}

fn add(word: OsString, expanded: &mut Vec<OsString>, depth: usize) -> Result<(), Diagnostic> {
    let is_pipeline =
        expanded.last().is_some_and(|last| PIPELINE_FLAGS.iter().any(|it| last == it));
    let path = word.to_str().and_then(|word| word.strip_prefix('@'));
    if let Some(path) = path
        && !is_pipeline
        && !expanded.iter().any(|earlier| earlier == "--")
    {
        let fault = |cause: &str| format!("cannot read the response file '{path}': {cause}");
        match fs::read_to_string(path) {
            Ok(_) if depth == MAX_DEPTH => {
                return Err(fault(&format!("such files nest deeper than {MAX_DEPTH}")).into());
            }
            Ok(text) => {
                let words = split(&text).ok_or_else(|| fault("a quote is not closed"))?;
                return words.into_iter().try_for_each(|it| add(it.into(), expanded, depth + 1));
            }
            // As in `mlir-opt`, the word is then an ordinary one, such as the input's name.
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(fault(&error.to_string()).into()),
        }
    }
    expanded.push(word);
    Ok(())
}

fn split(text: &str) -> Option<Vec<String>> {
    let text = text.strip_prefix('\u{feff}').unwrap_or(text);
    shlex::split(&text.replace("\r\n", "\n").replace('\r', "\n"))
}
