//! The names that values and blocks get in print, which follow MLIR's.
//!
//! In custom form a nested region counts on from the end of the region around it, so siblings reuse
//! numbers. In generic form numbers are unique in the file, and later regions get the lower ones.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::ir::{Block, IsolatedOp, Op, Region, SideTable, Value};
use crate::stack::with_room;
use crate::text::format::Syntax;

/// Where the naming of a storage starts, which the storage around it decides.
#[derive(Clone, Default)]
pub(super) struct Start {
    counters: Counters,
    taken: Option<Arc<FxHashSet<String>>>,
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

/// A range of `Names::text`.
#[derive(Clone, Copy, Default)]
struct Text {
    start: u32,
    end: u32,
}

/// The names in one storage.
#[derive(Default)]
pub(super) struct Names {
    text: String,
    values: SideTable<Value, Text>,
    blocks: SideTable<Block, Option<u32>>,
    nested: SideTable<Op, Start>,
    generic: bool,
    /// The chosen names of the regions around the one being named.
    taken: HashTable<Text>,
    taken_in_order: Vec<Text>,
    taken_outside: Option<Arc<FxHashSet<String>>>,
    suggestion: String,
}

impl Names {
    /// Names `top`'s results and all that is in it, in place of any earlier names.
    pub(super) fn assign(&mut self, ir: &IsolatedOp, top: Op, start: &Start, generic: bool) {
        self.text.clear();
        self.values.clear();
        self.blocks.clear();
        self.nested.clear();
        (self.generic, self.taken_outside) = (generic, start.taken.clone());
        let mut counters = start.counters;
        self.results(ir, top, &mut counters);
        self.inside(ir, top, &mut counters, &mut None);
        self.release(0);
    }

    /// The value as an operand is written.
    #[inline]
    pub(super) fn value(&self, value: Value) -> &str {
        match self.values[value] {
            Text { end: 0, .. } => "<<UNKNOWN SSA VALUE>>",
            text => self.slice(text),
        }
    }

    /// The number in the label, unless the block is outside what was named.
    pub(super) fn block(&self, block: Block) -> Option<u32> {
        self.blocks[block]
    }

    pub(super) fn start_of(&self, nested: Op) -> &Start {
        &self.nested[nested]
    }

    #[inline]
    fn slice(&self, text: Text) -> &str {
        &self.text[text.start as usize..text.end as usize]
    }

    fn region(&mut self, ir: &IsolatedOp, region: Region, counters: &mut Counters) {
        let taken_before = self.taken_in_order.len();
        let mut holders = Vec::new();
        for (number, block) in ir.blocks(region).enumerate() {
            self.blocks[block] = Some(number as u32);
            for argument in ir.arguments(block) {
                self.values[argument] = match number {
                    0 => self.numbered("%arg", &mut counters.argument),
                    _ => self.numbered("%", &mut counters.value),
                };
            }
            for op in ir.ops(block) {
                self.results(ir, op, counters);
                if ir.num_regions(op) > 0 || ir.isolated(op).is_some() {
                    holders.push(op);
                }
            }
        }
        let mut snapshot = None;
        for op in holders.into_iter().rev() {
            self.inside(ir, op, counters, &mut snapshot);
        }
        self.release(taken_before);
    }

    fn inside(
        &mut self,
        ir: &IsolatedOp,
        op: Op,
        counters: &mut Counters,
        snapshot: &mut Option<Arc<FxHashSet<String>>>,
    ) {
        if let Some(unit) = ir.isolated(op) {
            let taken = match self.taken.is_empty() {
                true => self.taken_outside.clone(),
                false => Some(snapshot.get_or_insert_with(|| Arc::new(self.all_taken())).clone()),
            };
            self.nested[op] = Start { counters: *counters, taken };
            if self.generic {
                count_generic_names(unit, counters);
            }
        }
        for region in ir.regions(op).rev() {
            let before = *counters;
            with_room(|| self.region(ir, region, counters));
            if !self.generic {
                *counters = before;
            }
        }
    }

    fn all_taken(&self) -> FxHashSet<String> {
        let outside = self.taken_outside.iter().flat_map(|names| names.iter().cloned());
        outside.chain(self.taken.iter().map(|&text| self.slice(text).to_owned())).collect()
    }

    /// Each result that the op names starts a group, which the unnamed ones after it join.
    #[inline]
    fn results(&mut self, ir: &IsolatedOp, op: Op, counters: &mut Counters) {
        let count = ir.num_results(op);
        if count == 0 {
            return;
        }
        let syntax = ir.name(op).extension::<Syntax>().filter(|_| !self.generic);
        let suggest = syntax.and_then(|syntax| syntax.result_name);
        if count == 1 && suggest.is_none() {
            self.values[ir.result(op, 0)] = self.numbered("%", &mut counters.value);
            return;
        }
        let (mut first, mut group) = (0, Text::default());
        for index in 0..count {
            self.suggestion.clear();
            suggest.inspect(|suggest| suggest(op, ir, index, &mut self.suggestion));
            if index == 0 || !self.suggestion.is_empty() {
                self.name_group(ir, op, first..index, group);
                first = index;
                group = match self.suggestion.is_empty() {
                    true => self.numbered("%", &mut counters.value),
                    false => self.suggested(&mut counters.conflict),
                };
            }
        }
        self.name_group(ir, op, first..count, group);
    }

    #[inline]
    fn name_group(&mut self, ir: &IsolatedOp, op: Op, results: std::ops::Range<usize>, name: Text) {
        if results.len() == 1 {
            self.values[ir.result(op, results.start)] = name;
            return;
        }
        for (place, index) in results.enumerate() {
            let start = self.text.len() as u32;
            self.text.extend_from_within(name.start as usize..name.end as usize);
            self.values[ir.result(op, index)] =
                Text { start, ..self.numbered("#", &mut (place as u32)) };
        }
    }

    #[inline]
    fn numbered(&mut self, prefix: &str, counter: &mut u32) -> Text {
        let start = self.text.len() as u32;
        self.text.push_str(prefix);
        self.text.push_str(itoa::Buffer::new().format(*counter));
        *counter += 1;
        Text { start, end: self.text.len() as u32 }
    }

    /// The suggestion, made a valid name that is not taken.
    fn suggested(&mut self, conflicts: &mut u32) -> Text {
        let start = self.text.len() as u32;
        let reserved = self.suggestion.starts_with(|c: char| c.is_ascii_digit())
            || (self.suggestion.strip_prefix("arg"))
                .is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
        self.text.push_str(if reserved { "%_" } else { "%" });
        let valid =
            |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.' | b'-');
        self.text
            .extend(self.suggestion.bytes().map(|b| if valid(b) { char::from(b) } else { '_' }));
        let plain_end = self.text.len();
        loop {
            let text = Text { start, end: self.text.len() as u32 };
            let (all, name) = (&self.text, self.slice(text));
            let slice = |other: &Text| &all[other.start as usize..other.end as usize];
            let hash = FxBuildHasher.hash_one(name);
            let outside = self.taken_outside.as_ref().is_some_and(|names| names.contains(name));
            if !outside && self.taken.find(hash, |other| slice(other) == name).is_none() {
                self.taken.insert_unique(hash, text, |other| FxBuildHasher.hash_one(slice(other)));
                self.taken_in_order.push(text);
                return text;
            }
            self.text.truncate(plain_end);
            self.numbered("_", conflicts);
        }
    }

    fn release(&mut self, keep: usize) {
        if keep == 0 && self.taken_in_order.len() * 8 >= self.taken.capacity() {
            self.taken.clear();
            self.taken_in_order.clear();
        }
        for text in self.taken_in_order.drain(keep..) {
            let hash = FxBuildHasher.hash_one(&self.text[text.start as usize..text.end as usize]);
            if let Ok(entry) = self.taken.find_entry(hash, |other| other.start == text.start) {
                entry.remove();
            }
        }
    }
}

fn count_generic_names(ir: &IsolatedOp, counters: &mut Counters) {
    for op in std::iter::once(ir.root()).chain(ir.descendants(ir.root())) {
        counters.value += u32::from(ir.num_results(op) > 0);
        for (number, block) in ir.regions(op).flat_map(|region| ir.blocks(region).enumerate()) {
            let counter = if number == 0 { &mut counters.argument } else { &mut counters.value };
            *counter += ir.num_arguments(block) as u32;
        }
        if let Some(unit) = ir.isolated(op) {
            with_room(|| count_generic_names(unit, counters));
        }
    }
}
