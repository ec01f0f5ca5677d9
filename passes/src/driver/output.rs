//! Where the result goes. A file is replaced only by a complete result of a run that succeeded.

use std::fs::{self, File, Metadata, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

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
    Draft(NamedTempFile, PathBuf),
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
            Some(Target::Draft(draft, path)) => draft.persist(path).map(drop).map_err(Into::into),
            Some(Target::Held(bytes, path)) => fs::write(path, bytes),
            Some(Target::Stream(_)) | None => Ok(()),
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
            Target::Draft(draft, _) => draft.as_file_mut(),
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
    let held = || Target::Held(Vec::new(), path.to_owned());
    // Opening without truncating shows whether the user may write the file at all.
    let existing = match OpenOptions::new().append(true).open(path) {
        Ok(file) => file,
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        Err(_) if path.is_symlink() => return Ok(held()),
        Err(_) => return Ok(Target::Draft(draft_beside(path)?, path.to_owned())),
    };
    let metadata = existing.metadata()?;
    let is_descriptor = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|it| path.starts_with(it));
    if !metadata.is_file() || is_descriptor {
        return Ok(Target::Stream(Box::new(existing)));
    }
    let path = path.canonicalize()?;
    match draft_beside(&path) {
        Ok(draft) if !has_other_names(&metadata) => {
            draft.as_file().set_permissions(metadata.permissions())?;
            Ok(Target::Draft(draft, path))
        }
        Err(error) if error.kind() != io::ErrorKind::PermissionDenied => Err(error),
        _ => Ok(held()),
    }
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Creating it ourselves gives it the permissions of any new file, not those of a secret.
    let folder = path.parent().unwrap_or(Path::new(""));
    tempfile::Builder::new().make_in(folder, |path| File::create_new(path))
}

#[cfg(unix)]
fn has_other_names(metadata: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(metadata) > 1
}

#[cfg(not(unix))]
fn has_other_names(_: &Metadata) -> bool {
    false
}
