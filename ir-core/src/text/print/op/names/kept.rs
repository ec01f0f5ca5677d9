//! Naming a storage whose names were kept from the input.
//!
//! Names are given in the order in which the parser would define them, so any that it accepted
//! come out unchanged. What passes have made avoids those, wherever it stands.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Names, Start, Text, suggestion};
use crate::ir::{IsolatedOp, KeptName, Op, Region, Value};
use crate::stack::with_room;

pub(super) fn assign(names: &mut Names, ir: &IsolatedOp, top: Op) {
    let mut values = Vec::new();
    for op in std::iter::once(top).chain(ir.descendants(top)) {
        values.extend(ir.results(op));
        let blocks = ir.regions(op).flat_map(|region| ir.blocks(region));
        values.extend(blocks.flat_map(|block| ir.arguments(block)));
    }
    let mut scope = Scope::new(values.into_iter().filter_map(|value| ir.value_name(value)), "%");
    scope.outside = names.taken_outside.clone();
    let mut namer = Namer { names, ir, scope, holders: Vec::new() };
    namer.op(top);

    // A nested isolated op may repeat no name from around it.
    let Namer { holders, scope, .. } = namer;
    if !holders.is_empty() {
        let outside = scope.outside.iter().flat_map(|outside| outside.iter().cloned());
        let taken = Some(Arc::new(outside.chain(scope.given).collect()));
        for op in holders {
            names.nested[op] = Start { taken: taken.clone(), ..Start::default() };
        }
    }
}

/// The names that are in use: of the values in a storage, or of the blocks in a region.
#[derive(Default)]
struct Scope {
    /// Those from the input, which nothing else may take.
    originals: FxHashSet<Arc<str>>,
    /// Those around the storage.
    outside: Option<Arc<FxHashSet<String>>>,
    /// All that were given so far.
    given: FxHashSet<String>,
    /// Those that the parser would know at this point.
    visible: FxHashSet<String>,
    /// The next number to try after each stem.
    counters: FxHashMap<String, u64>,
}

impl Scope {
    /// New numbers after `stem` start above those of the input, so that they stand out.
    fn new<'a>(kept: impl Iterator<Item = &'a KeptName>, stem: &str) -> Self {
        let originals: FxHashSet<Arc<str>> =
            kept.filter(|name| !name.is_copy).map(|name| name.text.clone()).collect();
        let numbers = originals.iter().filter_map(|name| name.strip_prefix(stem)?.parse().ok());
        let next = numbers.max().map_or(0, |last: u32| u64::from(last) + 1);
        Self {
            originals,
            counters: [(stem.to_owned(), next)].into_iter().collect(),
            ..Self::default()
        }
    }

    fn is_free(&self, name: &str, is_original: bool) -> bool {
        !self.visible.contains(name)
            && self.outside.as_ref().is_none_or(|outside| !outside.contains(name))
            && (is_original || !self.originals.contains(name))
    }

    /// The name itself if it is free, and else one like it.
    fn like(&mut self, name: &str, is_original: bool) -> String {
        if self.is_free(name, is_original) {
            return self.give(name.to_owned());
        }
        match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            stem @ ("%" | "%arg" | "^" | "^bb") => self.numbered(stem),
            _ => self.numbered(&format!("{name}_")),
        }
    }

    fn numbered(&mut self, stem: &str) -> String {
        loop {
            let counter = self.counters.entry(stem.to_owned()).or_default();
            let name = format!("{stem}{counter}");
            *counter += 1;
            if self.is_free(&name, false) {
                return self.give(name);
            }
        }
    }

    fn give(&mut self, name: String) -> String {
        self.given.insert(name.clone());
        self.visible.insert(name.clone());
        name
    }
}

struct Namer<'a> {
    names: &'a mut Names,
    ir: &'a IsolatedOp,
    scope: Scope,
    /// The nested isolated ops.
    holders: Vec<Op>,
}

impl Namer<'_> {
    fn op(&mut self, op: Op) {
        let ir = self.ir;
        // A name that is used before its definition is taken from that use on.
        ir.operands(op).for_each(|operand| self.value(operand));
        for region in ir.regions(op) {
            with_room(|| self.region(region));
        }
        if ir.isolated(op).is_some() {
            self.holders.push(op);
        }
        if let Some(result) = ir.results(op).next() {
            self.value(result);
        } else if self.names.options.value_users && ir.num_operands(op) > 0 {
            let id = self.scope.numbered("%");
            self.names.ids[op] = self.store(&id);
        }
    }

    fn region(&mut self, region: Region) {
        let ir = self.ir;
        let mut labels =
            Scope::new(ir.blocks(region).filter_map(|block| ir.block_name(block)), "^bb");
        for (number, block) in ir.blocks(region).enumerate() {
            let label = match ir.block_name(block) {
                Some(name) => labels.like(&name.text, !name.is_copy),
                None if number == 0 => labels.like("^bb0", false),
                None => labels.numbered("^bb"),
            };
            self.names.blocks[block] = Some(number as u32);
            self.names.labels[block] = self.store(&label);
            ir.arguments(block).for_each(|argument| self.value(argument));
            ir.ops(block).for_each(|op| self.op(op));
        }
        for block in ir.blocks(region) {
            for value in ir.arguments(block).chain(ir.ops(block).flat_map(|op| ir.results(op))) {
                let name = self.names.value(value);
                self.scope.visible.remove(name.split_once('#').map_or(name, |(group, _)| group));
            }
        }
    }

    /// Names a value, with any other results of its op, unless that was done.
    fn value(&mut self, value: Value) {
        let ir = self.ir;
        if self.names.values[value].end > 0 {
            return;
        }
        if let Some(op) = ir.defining_op(value) {
            return self.results(op);
        }
        let is_entry = ir.defining_block(value).is_some_and(|it| ir.previous_block(it).is_none());
        self.names.suggestion.clear();
        self.names.suggest_by_location(ir, value);
        self.names.values[value] = self.choose(value, if is_entry { "%arg" } else { "%" });
    }

    fn results(&mut self, op: Op) {
        let ir = self.ir;
        let suggester = self.names.suggester(ir, op);
        let kept = |index| ir.value_name(ir.result(op, index));
        let mut first = 0;
        let mut group = Text::default();
        for index in 0..ir.num_results(op) {
            let is_named = self.names.suggest(suggester, ir, op, index) && kept(index).is_none();
            if index == 0 || is_named || kept(index) != kept(first) {
                self.names.name_group(ir, op, first..index, group);
                first = index;
                group = self.choose(ir.result(op, index), "%");
            }
        }
        self.names.name_group(ir, op, first..ir.num_results(op), group);
    }

    /// The kept name, or else the suggestion, or else a number after `stem`.
    fn choose(&mut self, value: Value, stem: &str) -> Text {
        let name = match self.ir.value_name(value) {
            Some(name) => self.scope.like(&name.text, !name.is_copy),
            None if self.names.suggestion.is_empty() => self.scope.numbered(stem),
            None => {
                let mut name = String::new();
                suggestion::write_as_name(&self.names.suggestion, &mut name);
                self.scope.like(&name, false)
            }
        };
        self.store(&name)
    }

    fn store(&mut self, name: &str) -> Text {
        let start = self.names.text.len() as u32;
        self.names.text.push_str(name);
        Text { start, end: self.names.text.len() as u32 }
    }
}
