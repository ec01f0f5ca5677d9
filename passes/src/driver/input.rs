//! Where the input comes from.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use ir_core::diagnostic::Diagnostic;
use memmap2::MmapMut;

/// From this size on, a file gets pages of its own. They go back to the system once it is parsed,
/// where the allocator would sit on them while the passes need more.
const LARGE: u64 = 1 << 20;

/// The bytes of the input.
pub(super) type Text = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The input's name in diagnostics, and its bytes.
pub(super) fn read(path: &Path) -> Result<(String, Text), Diagnostic> {
    let (name, text) = match path == "-" {
        true => ("<stdin>".to_owned(), read_stdin()),
        false => (path.display().to_string(), read_file(path)),
    };
    let text = text.map_err(|error| format!("cannot read '{name}': {error}"))?;
    Ok((name, text))
}

fn read_stdin() -> io::Result<Text> {
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text)?;
    Ok(Arc::new(text))
}

fn read_file(path: &Path) -> io::Result<Text> {
    let length = path.metadata()?.len();
    if length < LARGE {
        return Ok(Arc::new(fs::read(path)?));
    }
    let mut pages = MmapMut::map_anon(length.try_into().map_err(io::Error::other)?)?;
    File::open(path)?.read_exact(&mut pages)?;
    Ok(Arc::new(pages))
}
