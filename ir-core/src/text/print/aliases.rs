//! Aliases: the names that a file gives to its types and attributes.
//!
//! Those that MLIR would generate get its names, numbers and order. Those that opaque text mentions
//! keep the names that they were read with. The parts that a large value repeats get one too, and so
//! does a large value that many ops have, so that the text grows with the distinct parts and not with
//! the paths to them.

use rustc_hash::{FxHashMap, FxHashSet};

use super::attributes::TypeSuffix;
use super::collector::{Entry, MAX_EXPANSION, SMALL, plain_stem, sigil};
use super::{PrintOptions, Printer};
use crate::ir::interned::Part;
use crate::ir::{DistinctId, FileMetadata, Name};

/// The names that a file's types and attributes are written with.
#[derive(Default)]
pub(super) struct Aliases {
    /// In the order in which they are written.
    definitions: Vec<Definition>,
    /// The place of the definition for a value alone, or for a value and its name in opaque text.
    places: FxHashMap<(Part, Option<Name>), usize>,
    pub(super) kept_ids: FxHashMap<DistinctId, u64>,
    pub(super) kept_numbers: FxHashSet<u64>,
    needs_order: bool,
}

struct Definition {
    /// With its `#` or `!`.
    name: String,
    part: Part,
    deferred: bool,
}

impl Aliases {
    fn keep_ids(&mut self, ids: &[DistinctId]) {
        for &id in ids {
            // Ids from two files can have one number. The later is numbered afresh.
            if self.kept_numbers.insert(id.number) {
                self.kept_ids.insert(id, id.number);
            }
            self.needs_order |= !self.kept_ids.contains_key(&id);
        }
    }

    fn define(&mut self, entries: &[&Entry], may_defer: bool) {
        let spell = |entry: &Entry, name: Name| format!("{}{name}", sigil(entry.part));
        let kept = entries
            .iter()
            .flat_map(|&entry| entry.kept_names.iter().map(move |&name| spell(entry, name)));
        let reserved: FxHashSet<String> = kept.collect();
        let mut unclaimed = reserved.clone();
        let mut counts = FxHashMap::<&str, u64>::default();
        let mut generate = |stem: &'static str| loop {
            let count = counts.entry(stem).or_default();
            let name = if *count == 0 { stem.to_owned() } else { format!("{stem}{count}") };
            *count += 1;
            if !reserved.contains(&name) {
                break name;
            }
        };
        for &entry in entries {
            let part = entry.part;
            let deferred = may_defer && entry.deferrable;
            if let Some(stem) = entry.stem {
                self.places.insert((part, None), self.definitions.len());
                if entry.kept_names.is_empty() {
                    self.definitions.push(Definition { name: generate(stem), part, deferred });
                }
            }
            for &kept in &entry.kept_names {
                // Values from two files can have one name. The later is named afresh.
                let name = unclaimed
                    .take(&spell(entry, kept))
                    .unwrap_or_else(|| generate(plain_stem(part)));
                self.places.insert((part, Some(kept)), self.definitions.len());
                self.definitions.push(Definition { name, part, deferred });
            }
        }
    }

    fn name(&self, part: Part, kept: Option<Name>) -> Option<&str> {
        self.places.get(&(part, kept)).map(|&place| &*self.definitions[place].name)
    }
}

impl<'a> Printer<'a> {
    /// A printer for the dry run, whose text means nothing.
    pub(super) fn collecting(options: &'a PrintOptions) -> Self {
        Self { collector: Some(Box::default()), ..Self::new(options) }
    }

    #[inline]
    pub(super) fn is_collecting(&self) -> bool {
        self.collector.is_some()
    }

    /// Ends the dry run.
    pub(super) fn into_aliases(self) -> Aliases {
        let mut collector = self.collector.unwrap_or_default();
        let mut aliases = Aliases { needs_order: collector.needs_order, ..Aliases::default() };
        aliases.keep_ids(&collector.kept_ids);
        if !self.options.local_scope || collector.needs_aliases() {
            collector.share_repeated_parts();
            collector.share_frequent_values();
            aliases.define(&collector.in_order(), !self.options.local_scope);
        }
        aliases
    }

    /// The text that `write` makes of one value. Only one that is too large to write in full has
    /// aliases, whose definitions come first.
    pub(super) fn text_alone(part: Option<Part>, write: impl FnOnce(&mut Printer)) -> String {
        let options = PrintOptions { local_scope: true, ..PrintOptions::default() };
        let aliases = part.filter(|part| part.summary().size > MAX_EXPANSION).map(|part| {
            let mut dry_run = Printer::collecting(&options);
            dry_run.alias(part);
            dry_run.into_aliases()
        });
        let mut printer = Printer { aliases: aliases.as_ref(), ..Printer::new(&options) };
        printer.definitions_before();
        write(&mut printer);
        printer.out
    }

    /// Whether any value is written as an alias.
    pub(super) fn has_aliases(&self) -> bool {
        self.aliases.is_some_and(|aliases| !aliases.definitions.is_empty())
    }

    pub(super) fn with_aliases(options: &'a PrintOptions, aliases: &'a Aliases) -> Self {
        Self { aliases: Some(aliases), ..Self::new(options) }
    }

    /// Whether parts of the text may be written by [forks](Self::fork). Distinct ids and resources
    /// go by the order of writing, so they need a single printer.
    pub(super) fn can_fork(&self) -> bool {
        !self.aliases.is_some_and(|aliases| aliases.needs_order)
    }

    /// Writes the aliases that go before the ops.
    pub(super) fn definitions_before(&mut self) {
        self.definitions(false);
    }

    /// Writes the aliases that go after the newline that ends the ops, and then the metadata.
    pub(super) fn definitions_after(&mut self, metadata: Option<&FileMetadata>) {
        self.definitions(true);
        if let Some(metadata) = metadata {
            self.metadata_section(metadata);
        }
    }

    fn definitions(&mut self, deferred: bool) {
        let all = self.aliases.into_iter().flat_map(|aliases| &aliases.definitions);
        for definition in all.filter(|definition| definition.deferred == deferred) {
            self.text(&definition.name);
            self.text(" = ");
            self.part_in_full(definition.part);
            self.text("\n");
        }
    }

    fn part_in_full(&mut self, part: Part) {
        match part {
            Part::Type(ty) => self.type_in_full(ty),
            Part::Attribute(attribute) => self.attribute_in_full(attribute, TypeSuffix::Always),
        }
    }

    /// Writes a value's alias or, in the dry run, records it. Gives whether that is all it needs.
    #[inline]
    pub(super) fn alias(&mut self, part: Part) -> bool {
        let summary = part.summary();
        if summary.needs_definition {
            self.look_up_alias(part)
        } else {
            self.is_collecting() || summary.printed_size > SMALL && self.look_up_alias(part)
        }
    }

    fn look_up_alias(&mut self, part: Part) -> bool {
        if let Some(collector) = &mut self.collector {
            collector.count_use(part);
            return true;
        }
        let name = self.aliases.and_then(|aliases| aliases.name(part, None));
        name.inspect(|name| self.text(name)).is_some()
    }

    /// Writes an alias that opaque text mentions or, where it has no definition, its value.
    pub(super) fn kept_alias(&mut self, name: Name, part: Part) {
        if let Some(name) = self.aliases.and_then(|aliases| aliases.name(part, Some(name))) {
            self.text(name);
        } else {
            part.step_into(|| self.part_in_full(part));
        }
    }
}
