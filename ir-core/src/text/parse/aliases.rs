//! What is defined once for a whole file: aliases and distinct ids, and the limits on their use.
//!
//! All clones of a parser share one table. An alias is visible only after the end of its
//! definition, so a clone sees the same aliases however far ahead the others have read.

use std::sync::{Arc, Mutex, OnceLock, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::cursor::{MAX_DEPTH, SUFFIX};
use super::op::Scratch;
use super::{ParseResult, Parser};
use crate::diagnostic::Diagnostic;
use crate::ir::interned::{Budget, Part};
use crate::ir::{Attribute, AttributeKind, DistinctId, FileMetadata};
use crate::pass::Threads;
use crate::text::pool::Pool;

/// A handle on what the file defines.
#[derive(Clone)]
pub(super) struct Definitions(Arc<Shared>);

struct Shared {
    /// By name, with its `#` or `!`.
    aliases: RwLock<FxHashMap<Box<[u8]>, Alias>>,
    /// Set once all definitions have been read ahead, for a location that is defined after its use.
    read_ahead: OnceLock<ParseResult>,
    distinct_scope: OnceLock<DistinctId>,
    /// What each id refers to, and where it does so.
    distinct: Mutex<FxHashMap<u64, (Attribute, usize)>>,
    metadata: Mutex<FileMetadata>,
    budget: Budget,
    scratch: Pool<Scratch>,
}

#[derive(Clone, Copy)]
struct Alias {
    value: Part,
    /// Where its definition starts and ends.
    start: usize,
    end: usize,
}

impl Definitions {
    pub(super) fn new(file_bytes: usize) -> Self {
        Self(Arc::new(Shared {
            aliases: RwLock::default(),
            read_ahead: OnceLock::new(),
            distinct_scope: OnceLock::new(),
            distinct: Mutex::default(),
            metadata: Mutex::default(),
            budget: Budget::for_input(file_bytes),
            scratch: Pool::default(),
        }))
    }

    pub(super) fn scratch(&self) -> &Pool<Scratch> {
        &self.0.scratch
    }

    pub(super) fn budget(&self) -> &Budget {
        &self.0.budget
    }

    fn alias(&self, name: &[u8]) -> Option<Alias> {
        self.0.aliases.read().unwrap_or_else(PoisonError::into_inner).get(name).copied()
    }

    pub(super) fn distinct_id(&self, number: u64) -> DistinctId {
        DistinctId { number, ..*self.0.distinct_scope.get_or_init(DistinctId::fresh) }
    }

    fn swap_metadata(&self, metadata: FileMetadata) -> FileMetadata {
        let mut stored = self.0.metadata.lock().unwrap_or_else(PoisonError::into_inner);
        std::mem::replace(&mut stored, metadata)
    }
}

impl Parser<'_> {
    /// Takes a type or attribute one level deeper, within the limits.
    #[inline]
    pub(super) fn nested<T: Copy>(
        &mut self,
        as_part: impl FnOnce(T) -> Part,
        parse: impl FnOnce(&mut Self) -> ParseResult<T>,
    ) -> ParseResult<T> {
        let offset = self.offset;
        let value = self.deeper(parse)?;
        self.check_limits(as_part(value), offset)?;
        Ok(value)
    }

    /// Refuses what aliases have made too deep.
    #[inline]
    pub(super) fn check_limits(&self, part: Part, offset: usize) -> ParseResult {
        if u32::from(part.summary().depth) > MAX_DEPTH {
            let message = format!("aliases nest this deeper than the limit of {MAX_DEPTH}");
            return Err(self.error_at(offset, message));
        }
        Ok(())
    }

    /// Takes `#name = attribute`, `!name = type` or `{-# ... #-}` at the top level, if one is next.
    pub(super) fn eat_definition(&mut self) -> ParseResult<bool> {
        if matches!(self.peek(), b'#' | b'!') {
            self.alias_definition()?;
        } else if self.eat("{-#") {
            let mut metadata = self.definitions.swap_metadata(FileMetadata::default());
            self.metadata_section(&mut metadata)?;
            self.definitions.swap_metadata(metadata);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// What the `{-# ... #-}` sections held.
    pub(super) fn finish(self) -> FileMetadata {
        self.definitions.swap_metadata(FileMetadata::default())
    }

    fn alias_definition(&mut self) -> ParseResult {
        let start = self.offset;
        let name = self.prefixed_name()?;
        match self.definitions.alias(name) {
            Some(alias) if alias.start == start => {
                self.offset = alias.end;
                self.advance(0);
                return Ok(());
            }
            Some(alias) => {
                let message = format!("redefinition of alias '{}'", name.escape_ascii());
                let first = self.position(alias.start);
                return Err(self.error_at(start, message).note_at(first, "first defined here"));
            }
            None if name.contains(&b'.') => {
                let message = "names with a '.' are for dialects, so an alias cannot have one";
                return Err(self.error_at(start, message));
            }
            None => self.expect("=")?,
        }
        let value = match name[0] {
            b'#' => Part::Attribute(self.attribute()?),
            _ => Part::Type(self.ty()?),
        };
        let mut aliases =
            self.definitions.0.aliases.write().unwrap_or_else(PoisonError::into_inner);
        aliases.insert(name.into(), Alias { value, start, end: self.previous_end });
        Ok(())
    }

    /// What `#name` or `!name` stands for at `offset`.
    pub(super) fn alias(&self, name: &[u8], offset: usize) -> Option<Part> {
        let place = self.place_in_file(offset);
        self.definitions.alias(name).filter(|alias| alias.end <= place).map(|alias| alias.value)
    }

    #[cold]
    pub(super) fn undefined_alias(&self, name: &[u8], offset: usize) -> Diagnostic {
        let aliases = self.definitions.0.aliases.read().unwrap_or_else(PoisonError::into_inner);
        let visible = aliases.iter().filter(|(_, alias)| alias.end <= offset);
        let name = String::from_utf8_lossy(name);
        self.error_at(offset, format!("undefined alias '{name}'"))
            .suggest(&name, visible.filter_map(|(name, _)| str::from_utf8(name).ok()))
    }

    /// Takes `#name` if it is next, even if it is defined later in the file.
    pub(super) fn eat_alias_defined_anywhere(&mut self) -> ParseResult<Option<Attribute>> {
        let offset = self.offset;
        if self.peek() != b'#'
            || self.text[offset..self.end_of_run(offset + 1, &SUFFIX)].contains(&b'.')
        {
            return Ok(None);
        }
        let name = self.prefixed_name()?;
        let mut alias = self.definitions.alias(name);
        if alias.is_none() {
            // A thread that waited for others here could take up a job that waits for this one.
            let whole = self.outer.unwrap_or(self);
            let read_ahead = || Threads::none()?.install(|| whole.clone().read_ahead());
            let read = self.definitions.0.read_ahead.get_or_init(read_ahead);
            alias = self.definitions.alias(name);
            if alias.is_none() {
                read.clone()?;
            }
        }
        match alias.map(|alias| alias.value) {
            Some(Part::Attribute(attribute)) => Ok(Some(attribute)),
            _ => Err(self.undefined_alias(name, offset)),
        }
    }

    /// Reads every alias definition of the file, and steps over all else.
    fn read_ahead(mut self) -> ParseResult {
        (self.offset, self.depth) = (0, 0);
        let mut brackets = 0usize;
        loop {
            let stops = |byte: &u8| matches!(byte, b'"' | b'/' | b'{' | b'}' | b'#' | b'!');
            let Some(gap) = self.rest().iter().position(stops) else { return Ok(()) };
            self.offset += gap;
            match self.peek() {
                b'"' => drop(self.string()?),
                b'/' if self.is_at("//") => self.advance(0),
                b'#' | b'!' if brackets == 0 && self.is_at_alias_definition() => {
                    self.alias_definition()?;
                }
                b'#' | b'!' => self.skip_prefixed_value()?,
                other => {
                    brackets += usize::from(other == b'{');
                    brackets = brackets.saturating_sub(usize::from(other == b'}'));
                    self.offset += 1;
                }
            }
        }
    }

    /// A name that is taken is a use, as in `memref.global @g : !t = dense<0>`. If it is meant as a
    /// second definition, reading in order reports that.
    fn is_at_alias_definition(&self) -> bool {
        let name = &self.text[self.offset..self.end_of_run(self.offset + 1, &SUFFIX)];
        let mut ahead = self.clone();
        ahead.advance(name.len());
        ahead.peek() == b'='
            && !name.contains(&b'.')
            && self.definitions.alias(name).is_none_or(|alias| alias.start == self.offset)
    }

    /// The attribute `distinct[number]<inner>`, written at `offset`.
    pub(super) fn define_distinct(
        &self,
        number: u64,
        inner: Attribute,
        offset: usize,
    ) -> ParseResult<Attribute> {
        let mut known = self.definitions.0.distinct.lock().unwrap_or_else(PoisonError::into_inner);
        let (other, other_offset) = *known.entry(number).or_insert((inner, offset));
        if other != inner {
            let message = format!("distinct[{number}] refers to two different attributes");
            let first = self.position(offset.min(other_offset));
            return Err(self
                .error_at(offset.max(other_offset), message)
                .note_at(first, "also here"));
        }
        Ok(Attribute::new(AttributeKind::Distinct(self.definitions.distinct_id(number), inner)))
    }
}
