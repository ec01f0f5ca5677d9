//! The names that values and blocks get in print, which follow MLIR's.
//!
//! In custom form a nested region counts on from the end of the region around it, so siblings reuse
//! numbers. In generic form numbers are unique in the file, and later regions get the lower ones.

mod kept;
mod suggestion;

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::ir::{Block, IsolatedOp, Op, Order, Region, SideTable, Value, Walk};
use crate::stack::with_room;
use crate::text::PrintOptions;

/// Where the naming of a storage starts, which the storage around it decides.
#[derive(Clone, Default)]
pub(super) struct Start {
    counters: Counters,
    taken: Option<Arc<FxHashSet<String>>>,
}

#[derive(Clone, Copy, Default, PartialEq)]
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
    /// Only where names were kept from the input.
    labels: SideTable<Block, Text>,
    /// Only for the lists of users: what an op without results is called, and its place in the text.
    ids: SideTable<Op, Text>,
    ranks: SideTable<Op, u32>,
    options: PrintOptions,
    /// The chosen names of the regions around the one being named.
    taken: HashTable<Text>,
    taken_in_order: Vec<Text>,
    taken_outside: Option<Arc<FxHashSet<String>>>,
    suggestion: String,
    /// Where the count stood after all was named.
    end: Counters,
}

impl Names {
    /// Names the outermost op that is printed, and all that is in it.
    pub(super) fn assign_top(&mut self, ir: &IsolatedOp, top: Op, options: &PrintOptions) {
        // In MLIR that op takes a number too, which shows only where the count runs on.
        let takes_id = options.value_users && runs_on(options) && top == ir.root();
        let counters = Counters { value: takes_id.into(), ..Counters::default() };
        self.assign(ir, top, &Start { counters, taken: None }, options);
    }

    /// Names `top`'s results and all that is in it, in place of any earlier names.
    pub(super) fn assign(
        &mut self,
        ir: &IsolatedOp,
        top: Op,
        start: &Start,
        options: &PrintOptions,
    ) {
        self.text.clear();
        self.values.clear();
        self.blocks.clear();
        self.nested.clear();
        self.labels.clear();
        self.options = *options;
        self.taken_outside = start.taken.clone();
        if options.value_users {
            self.rank_ops(ir, top);
        }
        if ir.settings().is_some_and(|it| it.keep_names) && !options.unique_ids {
            return kept::assign(self, ir, top);
        }
        let mut counters = start.counters;
        self.results(ir, top, &mut counters);
        self.inside(ir, top, &mut counters, &mut None);
        self.release(0);
        self.end = counters;
    }

    fn rank_ops(&mut self, ir: &IsolatedOp, top: Op) {
        self.ids.clear();
        self.ranks.clear();
        let mut rank = 0;
        ir.walk(top, Order::Post, |op| {
            rank += 1;
            self.ranks[op] = rank;
            Walk::Continue
        });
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

    #[inline]
    pub(super) fn kept_label(&self, block: Block) -> Option<&str> {
        Some(self.labels[block]).filter(|label| label.end > 0).map(|label| self.slice(label))
    }

    /// What lists of users call an op that has no results.
    pub(super) fn id(&self, op: Op) -> &str {
        match self.ids[op] {
            Text { end: 0, .. } => "<<UNKNOWN OPERATION>>",
            text => self.slice(text),
        }
    }

    /// Rises with the place in the text where the op ends.
    pub(super) fn rank(&self, op: Op) -> u32 {
        self.ranks[op]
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
                    _ if self.suggest_by_location(ir, argument) => {
                        // As in MLIR, it uses up its number all the same.
                        counters.argument += u32::from(number == 0);
                        self.chosen(counters)
                    }
                    0 if self.suggest_for_argument(ir, region, argument) => self.chosen(counters),
                    // A location may be named `arg0` too.
                    0 if self.options.name_locations_as_prefix => {
                        self.suggestion = format!("arg{}", counters.argument);
                        counters.argument += 1;
                        self.chosen(counters)
                    }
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
            // Most start afresh, and a module may have a great many.
            if taken.is_some() || *counters != Counters::default() {
                self.nested[op] = Start { counters: *counters, taken };
            }
            if runs_on(&self.options) {
                *counters = with_room(|| self.counters_after(unit, &self.nested[op]));
            }
        }
        for region in ir.regions(op).rev() {
            let before = *counters;
            with_room(|| self.region(ir, region, counters));
            if !runs_on(&self.options) {
                *counters = before;
            }
        }
    }

    /// Where the count stands once a nested unit is named.
    fn counters_after(&self, unit: &IsolatedOp, start: &Start) -> Counters {
        let PrintOptions { generic, value_users, name_locations_as_prefix, .. } = self.options;
        if generic && !value_users && !name_locations_as_prefix {
            let mut counters = start.counters;
            count_generic_names(unit, &mut counters);
            return counters;
        }
        let mut names = Self::default();
        names.assign(unit, unit.root(), start, &self.options);
        names.end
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
            if self.options.value_users && op != ir.root() {
                self.ids[op] = self.numbered("%", &mut counters.value);
            }
            return;
        }
        let suggest = self.suggester(ir, op);
        if count == 1 && suggest.is_none() && !self.options.name_locations_as_prefix {
            self.values[ir.result(op, 0)] = self.numbered("%", &mut counters.value);
            return;
        }
        let mut first = 0;
        let mut group = Text::default();
        for index in 0..count {
            if self.suggest(suggest, ir, op, index) || index == 0 {
                self.name_group(ir, op, first..index, group);
                first = index;
                group = self.chosen(counters);
            }
        }
        self.name_group(ir, op, first..count, group);
    }

    /// The suggestion, or a number if there is none.
    #[inline]
    fn chosen(&mut self, counters: &mut Counters) -> Text {
        match self.suggestion.is_empty() {
            true => self.numbered("%", &mut counters.value),
            false => self.suggested(&mut counters.conflict),
        }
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
        suggestion::write_as_name(&self.suggestion, &mut self.text);
        let plain_end = self.text.len();
        loop {
            let text = Text { start, end: self.text.len() as u32 };
            let all = &self.text;
            let name = self.slice(text);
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

/// Whether a region counts on from the one that was named before it, so that numbers are unique.
fn runs_on(options: &PrintOptions) -> bool {
    options.generic || options.unique_ids
}

fn count_generic_names(ir: &IsolatedOp, counters: &mut Counters) {
    for op in ir.root_and_descendants() {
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
