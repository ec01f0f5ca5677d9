//! The shaped types that a thread has just read, by their text. Real files repeat a few of them on
//! nearly every line.

use std::cell::Cell;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::cursor::MAX_DEPTH;
use super::{ParseResult, Parser};
use crate::ir::Type;

const MAX_BYTES: usize = 32;
const SLOTS: usize = 128;

/// The text up to the first `>`, and zeros after it.
type Key = [u128; 2];

thread_local! {
    static RECENT: [Cell<Option<(Key, Type)>>; SLOTS] = const { [const { Cell::new(None) }; SLOTS] };
}

impl Parser<'_> {
    /// Takes the type that `parse` would, with no parsing if the same text was here lately.
    #[inline]
    pub(super) fn recent_type(
        &mut self,
        parse: impl FnOnce(&mut Self) -> ParseResult<Type>,
    ) -> ParseResult<Type> {
        let Some((key, length)) = key_of(self.rest()).filter(|_| self.depth + 2 < MAX_DEPTH) else {
            return parse(self);
        };
        let slot = FxBuildHasher.hash_one(key) as usize % SLOTS;
        if let Some((_, ty)) = RECENT.with(|recent| recent[slot].get()).filter(|it| it.0 == key) {
            self.advance(length);
            return Ok(ty);
        }
        let start = self.offset;
        let ty = parse(self)?;
        // An alias, or an unknown dialect, may mean something else in another file.
        let is_plain = !self.text[start..start + length].iter().any(|byte| b"#!,".contains(byte));
        if is_plain && self.previous_end == start + length {
            RECENT.with(|recent| recent[slot].set(Some((key, ty))));
        }
        Ok(ty)
    }
}

#[inline]
fn key_of(text: &[u8]) -> Option<(Key, usize)> {
    let window = text.first_chunk::<MAX_BYTES>()?;
    let length = window.iter().position(|&byte| byte == b'>')? + 1;
    let half = |start: usize| {
        let bytes = u128::from_le_bytes(std::array::from_fn(|index| window[start + index]));
        let dropped_bits = 8 * (start + 16).saturating_sub(length) as u32;
        bytes & u128::MAX.checked_shr(dropped_bits).unwrap_or(0)
    };
    Some(([half(0), half(16)], length))
}
