//! Data that is written as a string of hex digits.

use super::{ParseResult, Parser};
use crate::ir::Type;
use crate::ir::interned::ElementLayout;
use crate::pass::parallel_map;

const BYTES_PER_TASK: usize = 1 << 18;
/// How much is decoded at a time from a file: little enough to stay in the cache.
const BYTES_PER_READ: usize = 1 << 15;

impl Parser<'_> {
    /// Fills `bytes` from twice as many hex digits of the text, on all threads if they are many.
    pub(super) fn decode_hex(&self, digits: &[u8], bytes: &mut [u8]) -> Option<()> {
        (digits.len() == 2 * bytes.len()).then_some(())?;
        let in_file = self.sparse_text.and_then(|text| Some((text, text.claim(digits)?)));
        let decode = |(index, bytes): (usize, &mut [u8])| {
            let mut offset = 2 * index * BYTES_PER_TASK;
            let Some((text, start)) = in_file else {
                return const_hex::decode_to_slice(&digits[offset..][..2 * bytes.len()], bytes)
                    .ok();
            };
            let mut buffer = vec![0; 2 * BYTES_PER_READ.min(bytes.len())];
            for bytes in bytes.chunks_mut(BYTES_PER_READ) {
                let digits = &mut buffer[..2 * bytes.len()];
                text.read_at(start + offset, digits).ok()?;
                offset += digits.len();
                const_hex::decode_to_slice(digits, bytes).ok()?;
            }
            Some(())
        };
        parallel_map(bytes.chunks_mut(BYTES_PER_TASK).enumerate(), 1, decode).into_iter().collect()
    }

    /// Takes a string with one element of `ty` or all of them.
    pub(super) fn hex_elements(&mut self, layout: ElementLayout, ty: Type) -> ParseResult<Vec<u8>> {
        let offset = self.offset;
        let text = self.string()?;
        let length = text.len().saturating_sub(2) as u64 / 2;
        self.spend_budget(offset, if layout.is_packed() { 8 * length } else { length })?;
        let mut bytes = vec![0; length as usize];
        let digits = text.strip_prefix(b"0x");
        digits.and_then(|digits| self.decode_hex(digits, &mut bytes)).ok_or_else(|| {
            self.error_at(offset, "expected a string of '0x' and pairs of hex digits")
        })?;
        let count = ty.element_count().unwrap_or(0);
        let size = layout.size as u64;
        let is_packed = layout.is_packed();
        match bytes[..] {
            [all @ (0 | 0xFF)] if is_packed => Ok(vec![all & 1]),
            _ if is_packed && length == count.div_ceil(8) => {
                Ok((0..count as usize).map(|bit| bytes[bit / 8] >> (bit % 8) & 1).collect())
            }
            _ if !is_packed && [size, size.saturating_mul(count)].contains(&length) => Ok(bytes),
            _ => Err(self.error_at(offset, format!("wrong number of bytes for '{ty}': {length}"))),
        }
    }
}
