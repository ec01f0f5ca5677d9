//! A new file that takes another's place in one step.
//!
//! It has no name while it is written, so it goes with the process, however that ends.

use std::fs::{File, Metadata};
use std::io::{self, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use super::overwrite::overwrite;

pub(super) struct Draft {
    file: File,
    path: PathBuf,
    /// That of the file which it replaces.
    old: Option<Metadata>,
}

impl Draft {
    /// A draft for a file that does not exist yet.
    pub(super) fn new(path: &Path) -> io::Result<Self> {
        let folder = folder_of(path);
        let file = linkable_in(folder).or_else(|_| tempfile::tempfile_in(folder))?;
        Ok(Self { file, path: path.to_owned(), old: None })
    }

    /// A draft for an existing file, unless a new file could not be all that this one is.
    pub(super) fn in_place_of(path: &Path, old: &Metadata) -> io::Result<Option<Self>> {
        match Self::new(path) {
            Ok(draft) if has_other_names(old) || copy_rights(old, &draft.file).is_err() => Ok(None),
            Ok(draft) => Ok(Some(Self { old: Some(old.clone()), ..draft })),
            Err(error) if is_refusal(&error) => Ok(None),
            Err(error) => Err(error),
        }
    }

    pub(super) fn file(&mut self) -> &mut File {
        &mut self.file
    }

    pub(super) fn commit(mut self) -> io::Result<()> {
        let folder = folder_of(&self.path);
        let names = tempfile::Builder::new();
        let named = match names.make_in(folder, |path| link(&self.file, path)) {
            Ok(linked) => linked.into_temp_path(),
            Err(_) => {
                // Creating it ourselves gives it the permissions of any new file, not a secret's.
                let mut copy = names.make_in(folder, |path| File::create_new(path))?;
                self.old.iter().try_for_each(|old| copy_rights(old, copy.as_file()))?;
                self.file.rewind()?;
                io::copy(&mut self.file, copy.as_file_mut())?;
                copy.into_temp_path()
            }
        };
        match named.persist(&self.path).map_err(io::Error::from) {
            // A file that is mounted by itself, as in a container, cannot be replaced.
            Err(error) if is_refusal(&error) && self.old.is_some() => {
                let mut bytes = Vec::new();
                self.file.rewind()?;
                self.file.read_to_end(&mut bytes)?;
                overwrite(&self.path, &bytes)
            }
            result => result,
        }
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|&folder| folder != "").unwrap_or(Path::new("."))
}

fn is_refusal(error: &io::Error) -> bool {
    use ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem | ResourceBusy)
}

fn copy_rights(old: &Metadata, file: &File) -> io::Result<()> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        fchown(file, Some(old.uid()), Some(old.gid()))?;
    }
    file.set_permissions(old.permissions())
}

fn has_other_names(metadata: &Metadata) -> bool {
    cfg_select! {
        unix => std::os::unix::fs::MetadataExt::nlink(metadata) > 1,
        _ => false,
    }
}

cfg_select! {
    target_os = "linux" => {
        use std::os::fd::AsRawFd;

        use rustix::fs::{AtFlags, CWD, Mode, OFlags};

        /// A file with no name that can be given one, which saves copying it.
        fn linkable_in(folder: &Path) -> io::Result<File> {
            let flags = OFlags::TMPFILE | OFlags::RDWR | OFlags::CLOEXEC;
            Ok(rustix::fs::open(folder, flags, Mode::from_raw_mode(0o666))?.into())
        }

        fn link(file: &File, path: &Path) -> io::Result<()> {
            let descriptor = format!("/proc/self/fd/{}", file.as_raw_fd());
            Ok(rustix::fs::linkat(CWD, descriptor, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
        }
    }
    _ => {
        fn linkable_in(_: &Path) -> io::Result<File> {
            Err(ErrorKind::Unsupported.into())
        }

        fn link(_: &File, _: &Path) -> io::Result<()> {
            Err(ErrorKind::Unsupported.into())
        }
    }
}
