//! Changing a file in place, without losing its old content if the disk fills.

use std::fs::{self, File};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

pub(super) fn overwrite(path: &Path, new: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.metadata()?.len();
    // A file that may not be read cannot be restored, but it is still lengthened first.
    let old = fs::read(path).unwrap_or_default();
    write(&mut file, old_length, new).inspect_err(|_| {
        // The first error is the one to report.
        _ = file.set_len(old_length);
        _ = file.rewind().and_then(|()| file.write_all(&old));
    })
}

/// What needs new room goes first, so that a full disk shows before any old byte is touched.
fn write(file: &mut File, old_length: u64, new: &[u8]) -> io::Result<()> {
    let (head, tail) = new.split_at(old_length.min(new.len() as u64) as usize);
    file.seek(SeekFrom::Start(old_length))?;
    file.write_all(tail)?;
    file.sync_data()?;
    file.rewind()?;
    file.write_all(head)?;
    file.set_len(new.len() as u64)
}
