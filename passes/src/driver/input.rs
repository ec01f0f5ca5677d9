//! Where the input comes from.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use ir_core::diagnostic::Diagnostic;

use super::args::Args;

pub(super) enum Input {
    Bytes(Vec<u8>),
    /// A file whose text only the parser needs, which reads it in less memory by itself.
    Unread(File),
}

impl Input {
    /// What has been read.
    pub(super) fn bytes(&self) -> &[u8] {
        if let Self::Bytes(bytes) = self { bytes } else { &[] }
    }
}

/// The input, shared by its parts.
pub(super) type Text = Arc<Input>;

/// The input's name in diagnostics, and its content.
pub(super) fn read(args: &Args) -> Result<(String, Text), Diagnostic> {
    let is_searched = args.split_input_file.is_some() || args.verify_diagnostics.is_some();
    let (name, input) = match args.input == Path::new("-") {
        true => ("<stdin>".to_owned(), read_all(io::stdin())),
        false => (args.input.display().to_string(), open(&args.input, is_searched)),
    };
    let input = input.map_err(|error| format!("cannot read '{name}': {error}"))?;
    Ok((name, Arc::new(input)))
}

fn read_all(mut source: impl Read) -> io::Result<Input> {
    let mut bytes = Vec::new();
    source.read_to_end(&mut bytes)?;
    Ok(Input::Bytes(bytes))
}

fn open(path: &Path, is_searched: bool) -> io::Result<Input> {
    let file = File::open(path)?;
    // A diagnostic quotes its line from the file, which it finds by a name in UTF-8.
    let can_reread = file.metadata()?.is_file() && path.to_str().is_some();
    if can_reread && !is_searched { Ok(Input::Unread(file)) } else { read_all(file) }
}
