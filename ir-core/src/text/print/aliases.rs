//! Aliases: the names that a file gives to its types and attributes.
//!
//! A dry run of the printer collects what needs an alias. Those that MLIR would generate get its
//! names, numbers and order. Those that opaque text mentions keep the names that they were read with.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::attributes::TypeSuffix;
use super::{PrintOptions, Printer};
use crate::ir::interned::Part;
use crate::ir::{
    AttributeKind, DistinctId, FileMetadata, List, Location, LocationKind, Name, Opaque,
    OpaquePiece, TypeKind,
};
use crate::stack::with_room;
use crate::text::parse::MAX_EXPANSION;

/// What the dry run has seen.
#[derive(Default)]
pub(super) struct Collector {
    /// In the order in which they were first met.
    entries: Vec<Entry>,
    places: FxHashMap<Part, usize>,
    /// The places of the entries, each after those of its children.
    children_first: Vec<usize>,
    /// The ids that opaque text mentions.
    kept_ids: Vec<DistinctId>,
    needs_order: bool,
}

struct Entry {
    part: Part,
    children: List<usize>,
    /// The names by which opaque text knows it.
    kept_names: SmallVec<[Name; 1]>,
    /// Whether only the locations of ops use it, so that it can be defined after them.
    deferrable: bool,
}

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

/// What the name of a generated alias starts with, if the value gets one.
fn stem(part: Part) -> Option<&'static str> {
    match part {
        Part::Type(ty) => ty.kind().is_long_tuple().then_some("!tuple"),
        Part::Attribute(attribute) => match attribute.kind() {
            AttributeKind::AffineMap(_) => Some("#map"),
            AttributeKind::IntegerSet(_) => Some("#set"),
            AttributeKind::Location(_) => Some("#loc"),
            AttributeKind::Distinct(_, inner) if *inner.kind() != AttributeKind::Unit => {
                Some("#distinct")
            }
            _ => None,
        },
    }
}

fn as_opaque(part: Part) -> Option<&'static Opaque> {
    match part {
        Part::Type(ty) => {
            if let TypeKind::Opaque(opaque) = ty.kind() {
                Some(opaque)
            } else {
                None
            }
        }
        Part::Attribute(attribute) => {
            if let AttributeKind::Opaque(opaque, _) = attribute.kind() {
                Some(opaque)
            } else {
                None
            }
        }
    }
}

fn sigil(part: Part) -> &'static str {
    if matches!(part, Part::Type(_)) { "!" } else { "#" }
}

impl Collector {
    /// Records a value and what it holds, and gives its place.
    pub(super) fn visit(&mut self, part: Part, deferrable: bool) -> usize {
        if let Some(&place) = self.places.get(&part) {
            if !deferrable {
                self.define_early(place);
            }
            return place;
        }
        let place = self.entries.len();
        self.places.insert(part, place);
        let (children, kept_names) = Default::default();
        self.entries.push(Entry { part, children, kept_names, deferrable });
        for child in self.note(part) {
            let child = with_room(|| self.visit(child, deferrable));
            self.entries[place].children.push(child);
        }
        for piece in as_opaque(part).into_iter().flat_map(|opaque| &opaque.pieces) {
            match *piece {
                OpaquePiece::AttributeAlias(name, value) => self.keep(name, Part::Attribute(value)),
                OpaquePiece::TypeAlias(name, ty) => self.keep(name, Part::Type(ty)),
                OpaquePiece::Distinct(id) => self.kept_ids.push(id),
                OpaquePiece::Resource(_) => self.needs_order = true,
                OpaquePiece::Text(_) => {}
            }
        }
        self.children_first.push(place);
        place
    }

    /// Records only what a value cannot be written without, and generates no alias for it.
    pub(super) fn pass_over(&mut self, part: Part) {
        if !part.summary().needs_definition {
            return;
        }
        if as_opaque(part).is_some() {
            self.visit(part, false);
        } else {
            self.note(part).into_iter().for_each(|child| with_room(|| self.pass_over(child)));
        }
    }

    /// Notes what a value asks of the printer, and gives the children that matter to aliases.
    fn note(&mut self, part: Part) -> List<Part> {
        let mut children = SmallVec::new();
        if let Part::Attribute(attribute) = part {
            match attribute.kind() {
                AttributeKind::Distinct(..) | AttributeKind::DenseResource(..) => {
                    self.needs_order = true;
                }
                AttributeKind::Location(location) => return children_of_location(location),
                _ => {}
            }
        }
        let is_opaque = as_opaque(part).is_some();
        part.for_each_part(&mut |child| {
            if is_opaque || child.summary().needs_definition {
                children.push(child);
            }
        });
        children
    }

    fn keep(&mut self, name: Name, part: Part) {
        let names = &mut self.entries[self.places[&part]].kept_names;
        if !names.contains(&name) {
            names.push(name);
        }
    }

    fn define_early(&mut self, place: usize) {
        if std::mem::take(&mut self.entries[place].deferrable) {
            self.entries[place]
                .children
                .clone()
                .into_iter()
                .for_each(|at| with_room(|| self.define_early(at)));
        }
    }

    /// The entries that have an alias, each after those that it uses.
    fn in_order(&self) -> Vec<&Entry> {
        let has_alias = |entry: &Entry| stem(entry.part).is_some() || !entry.kept_names.is_empty();
        let mut depths = vec![0u32; self.entries.len()];
        for &place in &self.children_first {
            let entry = &self.entries[place];
            let below = entry.children.iter().map(|&child| depths[child]).max().unwrap_or(0);
            depths[place] = below + u32::from(below > 0 || has_alias(entry));
        }
        let mut aliased: Vec<_> =
            self.entries.iter().zip(depths).filter(|(entry, _)| has_alias(entry)).collect();
        aliased.sort_by_key(|&(entry, depth)| (depth, sigil(entry.part), stem(entry.part)));
        aliased.into_iter().map(|(entry, _)| entry).collect()
    }
}

fn children_of_location(location: &LocationKind) -> List<Part> {
    let (locations, metadata): (&[Location], _) = match location {
        LocationKind::Named(_, inner) if *inner != Location::UNKNOWN => (&[*inner], None),
        LocationKind::CallSite { callee, caller } => (&[*callee, *caller], None),
        LocationKind::Fused(parts, metadata) => (parts, *metadata),
        _ => (&[], None),
    };
    let locations = locations.iter().map(|location| location.to_attribute());
    metadata.into_iter().chain(locations).map(Part::Attribute).collect()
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

    fn define(&mut self, entries: &[&Entry]) {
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
            let Entry { part, deferrable: deferred, .. } = *entry;
            if let Some(stem) = stem(part) {
                self.places.insert((part, None), self.definitions.len());
                if entry.kept_names.is_empty() {
                    self.definitions.push(Definition { name: generate(stem), part, deferred });
                }
            }
            for &kept in &entry.kept_names {
                // Values from two files can have one name. The later is named afresh.
                let name = unclaimed.take(&spell(entry, kept)).unwrap_or_else(|| {
                    generate(if sigil(part) == "#" { "#attribute" } else { "!type" })
                });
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
        let collector = self.collector.unwrap_or_default();
        let mut aliases = Aliases { needs_order: collector.needs_order, ..Aliases::default() };
        aliases.keep_ids(&collector.kept_ids);
        if !self.options.local_scope {
            aliases.define(&collector.in_order());
        }
        aliases
    }

    pub(super) fn with_aliases(options: &'a PrintOptions, aliases: &'a Aliases) -> Self {
        Self { aliases: Some(aliases), ..Self::new(options) }
    }

    /// Whether parts of the text may be written by [forks](Self::fork). Distinct ids and resources
    /// go by the order of writing, so they need a single printer.
    pub(super) fn can_fork(&self) -> bool {
        !self.is_collecting() && !self.aliases.is_some_and(|aliases| aliases.needs_order)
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
        if part.summary().needs_definition {
            self.look_up_alias(part)
        } else {
            self.is_collecting()
        }
    }

    fn look_up_alias(&mut self, part: Part) -> bool {
        if let Some(collector) = &mut self.collector {
            collector.visit(part, false);
            return true;
        }
        let name = self.aliases.and_then(|aliases| aliases.name(part, None));
        name.inspect(|name| self.text(name)).is_some()
    }

    /// Writes an alias that opaque text mentions or, where it has no definition, its value.
    pub(super) fn kept_alias(&mut self, name: Name, part: Part) {
        if let Some(name) = self.aliases.and_then(|aliases| aliases.name(part, Some(name))) {
            self.text(name);
        } else if part.summary().size <= MAX_EXPANSION {
            part.step_into(|| self.part_in_full(part));
        } else {
            self.text(sigil(part));
            self.text(name.as_str());
        }
    }
}
