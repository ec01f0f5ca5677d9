//! Data in hex. Where text is streamed, large data is encoded only as it is passed on.

use std::collections::VecDeque;
use std::io;
use std::ops::{Deref, Range};

use super::Printer;

const MIN_PENDING_BYTES: usize = 1 << 10;
/// How much text is written at a time: little enough to stay in the cache.
const WRITE_BYTES: usize = 1 << 18;

/// Data whose digits belong in a printer's text, but are not there yet.
pub(super) struct PendingHex {
    offset: usize,
    bytes: Box<dyn Deref<Target = [u8]> + Send + Sync>,
}

/// In the order of the text.
pub(super) type PendingList = VecDeque<PendingHex>;

impl Printer<'_> {
    /// Writes two hex digits for each byte.
    pub(super) fn hex(&mut self, bytes: &[u8]) {
        const CHUNK: usize = 256;
        let mut buffer = [0; 2 * CHUNK];
        self.out.reserve(bytes.len() * 2);
        for chunk in bytes.chunks(CHUNK) {
            let digits = const_hex::encode_to_str_upper(chunk, &mut buffer[..2 * chunk.len()]);
            self.out.push_str(digits.expect("there are two digits for each byte"));
        }
    }

    /// The same for data that may be large. More text must follow it.
    pub(super) fn bulk_hex(&mut self, bytes: impl Deref<Target = [u8]> + Send + Sync + 'static) {
        match &mut self.pending_hex {
            Some(pending) if bytes.len() >= MIN_PENDING_BYTES => {
                pending.push_back(PendingHex { offset: self.out.len(), bytes: Box::new(bytes) });
            }
            _ => self.hex(&bytes),
        }
    }

    /// Writes the next part of a fork's text, and takes over the data that is pending in it.
    pub(super) fn text_of_fork(&mut self, fork: &mut Printer, part: Range<usize>) {
        let hex = fork.pending_hex.get_or_insert_default();
        while let Some(mut next) = hex.pop_front_if(|next| next.offset < part.end) {
            next.offset = self.out.len() + next.offset - part.start;
            self.pending_hex.get_or_insert_default().push_back(next);
        }
        self.text(&fork.out[part]);
    }

    /// Writes the text so far with its pending data.
    pub(super) fn write_to(&self, writer: &mut dyn io::Write) -> io::Result<()> {
        let text = self.out.as_bytes();
        let mut buffer = Vec::new();
        let mut done = 0;
        for PendingHex { offset, bytes } in self.pending_hex.iter().flatten() {
            buffer.extend_from_slice(&text[done..*offset]);
            done = *offset;
            for chunk in bytes.chunks(WRITE_BYTES / 2) {
                let start = buffer.len();
                buffer.resize(start + 2 * chunk.len(), 0);
                let encoded = const_hex::encode_to_slice_upper(chunk, &mut buffer[start..]);
                encoded.expect("there are two digits for each byte");
                if buffer.len() >= WRITE_BYTES {
                    writer.write_all(&buffer)?;
                    buffer.clear();
                }
            }
        }
        writer.write_all(&buffer)?;
        writer.write_all(&text[done..])
    }

    /// Moves the text so far, and its pending data, to a printer of their own.
    pub(super) fn take_text(&mut self) -> Self {
        let out = std::mem::take(&mut self.out);
        let pending_hex = self.pending_hex.as_mut().map(std::mem::take);
        Self { out, pending_hex, ..Self::new(self.options) }
    }

    /// Forgets the text so far, and its pending data.
    pub(super) fn clear(&mut self) {
        self.out.clear();
        self.pending_hex.iter_mut().for_each(VecDeque::clear);
    }
}
