//! Where the result goes. A file is replaced only by a complete result of a run that succeeded.

mod draft;
mod overwrite;
mod signals;

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use draft::Draft;
use overwrite::overwrite;

/// The destination of `-o`, opened at the first write so that a run cut short leaves nothing.
pub(super) struct OutputFile {
    /// `None` stands for standard output.
    path: Option<PathBuf>,
    target: Option<Target>,
}

enum Target {
    /// A terminal, a pipe or a device, which has no content to lose.
    Stream(Box<dyn Write + Send>),
    /// A draft beside the file, which takes its place in one step.
    Draft(Draft),
    /// Held in memory, for a file that can be written but not replaced.
    Held(Vec<u8>, PathBuf),
}

impl OutputFile {
    pub(super) fn new(path: &Path) -> Self {
        Self { path: (path != "-").then(|| path.to_owned()), target: None }
    }

    /// Makes what was written the file's content.
    pub(super) fn commit(&mut self) -> io::Result<()> {
        self.writer()?.flush()?;
        match self.target.take() {
            Some(Target::Draft(draft)) => signals::defer(|| draft.commit()),
            Some(Target::Held(bytes, path)) => signals::defer(|| overwrite(&path, &bytes)),
            Some(Target::Stream(_)) | None => Ok(()),
        }
    }

    /// The same for a result that a later one may replace. Signals stay as they are where it can.
    pub(super) fn save(&mut self) -> io::Result<()> {
        match self.target.take_if(|target| matches!(target, Target::Draft(_))) {
            Some(Target::Draft(draft)) => draft.commit(),
            _ => self.commit(),
        }
    }

    /// The destination, for messages.
    pub(super) fn name(&self) -> String {
        self.path.as_ref().map_or(super::STDOUT.into(), |path| format!("'{}'", path.display()))
    }

    fn writer(&mut self) -> io::Result<&mut dyn Write> {
        let target = match (self.target.take(), &self.path) {
            (Some(target), _) => target,
            (None, Some(path)) => open(path)?,
            (None, None) => Target::Stream(Box::new(io::stdout())),
        };
        Ok(match self.target.insert(target) {
            Target::Stream(stream) => stream,
            Target::Draft(draft) => draft.file(),
            Target::Held(bytes, _) => bytes,
        })
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer()?.flush()
    }
}

fn open(path: &Path) -> io::Result<Target> {
    // Opening without truncating shows whether the user may write the file at all.
    let existing = match OpenOptions::new().append(true).open(path) {
        Ok(file) => file,
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        Err(_) if path.is_symlink() => return open(&path.with_file_name(fs::read_link(path)?)),
        Err(_) => return Draft::new(path).map(Target::Draft),
    };
    let metadata = existing.metadata()?;
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|it| path.starts_with(it));
    if !metadata.is_file() || is_descriptor {
        return Ok(Target::Stream(Box::new(existing)));
    }
    let path = path.canonicalize()?;
    Ok(match Draft::in_place_of(&path, &metadata)? {
        Some(draft) => Target::Draft(draft),
        None => Target::Held(Vec::new(), path),
    })
}
