//! A program's standard output, buffered as C buffers it for a pipe or a file.
//!
//! `mlir-runner` prints the entry point's result past that buffer. Expected outputs that users have
//! kept show the result where this puts it, so the buffer is part of the behaviour.

use std::io::{self, Write};

use crate::{Result, Stop, StopKind};

const BLOCK: usize = 4096;

pub(super) struct Stream<'a> {
    target: &'a mut dyn Write,
    pending: Vec<u8>,
    pub(super) is_buffered: bool,
    pub(super) error: Option<io::Error>,
}

impl<'a> Stream<'a> {
    pub(super) fn new(target: &'a mut dyn Write) -> Self {
        Self { target, pending: Vec::new(), is_buffered: true, error: None }
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.pending.extend(bytes);
        match self.pending.len() {
            _ if !self.is_buffered => self.flush(),
            ..=BLOCK => Ok(()),
            length => self.send((length - 1) / BLOCK * BLOCK),
        }
    }

    pub(super) fn flush(&mut self) -> Result<()> {
        self.send(self.pending.len())
    }

    /// Writes the results, and then what is pending.
    pub(super) fn finish(&mut self, results: &[u8]) -> Result<()> {
        self.pending.splice(..0, results.iter().copied());
        self.flush()
    }

    fn send(&mut self, length: usize) -> Result<()> {
        let bytes = self.pending.drain(..length);
        self.target.write_all(bytes.as_slice()).and_then(|()| self.target.flush()).map_err(
            |error| {
                let stop = Stop::new(StopKind::Host, format!("cannot write the output: {error}"));
                self.error = Some(error);
                stop
            },
        )
    }
}

/// For a runner that was only a machine's host. As with a `BufWriter`, an error here is lost.
impl Drop for Stream<'_> {
    fn drop(&mut self) {
        _ = self.flush();
    }
}
