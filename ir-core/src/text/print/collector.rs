//! Finding, in a dry run of the printer, the types and attributes that need an alias.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::ir::interned::{Part, Summary};
use crate::ir::{AttributeKind, DistinctId, List, Location, LocationKind, Name, OpaquePiece};
use crate::stack::with_room;

/// A value of more parts than this is written with aliases even in local scope.
pub(super) const MAX_EXPANSION: u32 = 1 << 20;

/// A value up to this printed size is not worth an alias, however often it is repeated.
pub(super) const SMALL: u32 = 16;

/// A value that is written no more often than this gets no alias for that.
const FEW_USES: u64 = 8;

/// The most parts that the copies of frequent values may add up to before they get aliases.
const MAX_COPIED: u64 = 1 << 22;

/// What the dry run has seen.
#[derive(Default)]
pub(super) struct Collector {
    /// In the order in which they were first met.
    entries: Vec<Entry>,
    places: FxHashMap<Part, usize>,
    /// The places of the entries, each after those of its children.
    children_first: Vec<usize>,
    /// The ids that opaque text mentions.
    pub(super) kept_ids: Vec<DistinctId>,
    pub(super) needs_order: bool,
}

pub(super) struct Entry {
    pub(super) part: Part,
    /// What the name of its generated alias starts with, if it gets one.
    pub(super) stem: Option<&'static str>,
    children: List<usize>,
    /// How often ops write it, not counting where it is inside another value.
    uses: u64,
    /// The names by which opaque text knows it.
    pub(super) kept_names: SmallVec<[Name; 1]>,
    /// Whether only the locations of ops use it, so that it can be defined after them.
    pub(super) deferrable: bool,
}

/// What the name of the alias that MLIR generates for a value starts with.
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

/// The stem for a value that MLIR generates no alias for.
pub(super) fn plain_stem(part: Part) -> &'static str {
    if matches!(part, Part::Type(_)) { "!type" } else { "#attribute" }
}

pub(super) fn sigil(part: Part) -> &'static str {
    if matches!(part, Part::Type(_)) { "!" } else { "#" }
}

impl Collector {
    /// Records that an op writes a value.
    pub(super) fn count_use(&mut self, part: Part) {
        let place = self.visit(part, false);
        self.entries[place].uses += 1;
    }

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
        self.entries.push(Entry {
            part,
            stem: stem(part),
            children: List::new(),
            uses: 0,
            kept_names: SmallVec::new(),
            deferrable,
        });
        for child in self.note(part) {
            let child = with_room(|| self.visit(child, deferrable));
            self.entries[place].children.push(child);
        }
        for piece in part.as_opaque().into_iter().flat_map(|opaque| &opaque.pieces) {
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

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    /// Records these entries of another dry run, as if it had been a part of this one.
    pub(super) fn absorb(&mut self, other: &Self, places: Range<usize>) {
        self.needs_order |= other.needs_order;
        for entry in &other.entries[places] {
            self.visit(entry.part, entry.deferrable);
        }
    }

    /// Records only what a value cannot be written without, and generates no alias for it.
    pub(super) fn pass_over(&mut self, part: Part) {
        let summary = part.summary();
        if !summary.needs_definition {
            return;
        }
        let is_large = summary.printed_size > Summary::LARGE || summary.size > MAX_EXPANSION;
        if is_large || part.as_opaque().is_some() {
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
        let is_opaque = part.as_opaque().is_some();
        part.for_each_part(&mut |child| {
            let summary = child.summary();
            if is_opaque || summary.needs_definition || summary.printed_size > SMALL {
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

    /// Whether some value is too large to write without aliases.
    pub(super) fn needs_aliases(&self) -> bool {
        let is_vast =
            |it: &Entry| it.part.summary().size > MAX_EXPANSION && !it.children.is_empty();
        self.entries.iter().any(is_vast) || !self.frequent_values().is_empty()
    }

    /// The places of the sizable values that are written often, if their copies are too much.
    fn frequent_values(&self) -> Vec<usize> {
        let mut uses: Vec<u64> = self.entries.iter().map(|entry| entry.uses).collect();
        let mut places = Vec::new();
        let mut copied = 0u64;
        for &place in self.children_first.iter().rev() {
            let entry = &self.entries[place];
            let size = entry.part.summary().printed_size;
            let mut copies = if entry.stem.is_some() { 1 } else { uses[place] };
            if size > Summary::MEDIUM && copies > FEW_USES {
                places.push(place);
                copied = copied.saturating_add(copies.saturating_mul(size.into()));
                copies = 1;
            }
            for &child in &entry.children {
                uses[child] = uses[child].saturating_add(copies);
            }
        }
        if copied > MAX_COPIED { places } else { Vec::new() }
    }

    /// Gives an alias to each of the [frequent values](Self::frequent_values).
    pub(super) fn share_frequent_values(&mut self) {
        for place in self.frequent_values() {
            self.entries[place].stem = Some(plain_stem(self.entries[place].part));
            self.define_early(place);
        }
    }

    /// Gives an alias to each part that occurs more than once within large values.
    pub(super) fn share_repeated_parts(&mut self) {
        let mut occurrences = vec![0usize; self.entries.len()];
        for index in (0..self.children_first.len()).rev() {
            let place = self.children_first[index];
            let entry = &mut self.entries[place];
            let size = entry.part.summary().printed_size;
            if size > Summary::LARGE || size > SMALL && occurrences[place] > 0 {
                entry.children.iter().for_each(|&child| occurrences[child] += 1);
            }
            if size > SMALL && occurrences[place] > 1 && entry.stem.is_none() {
                entry.stem = Some(plain_stem(entry.part));
                // An op may use it too, which the dry run does not record.
                self.define_early(place);
            }
        }
    }

    /// The entries that have an alias, each after those that it uses.
    pub(super) fn in_order(&self) -> Vec<&Entry> {
        let has_alias = |entry: &Entry| entry.stem.is_some() || !entry.kept_names.is_empty();
        let mut depths = vec![0u32; self.entries.len()];
        for &place in &self.children_first {
            let entry = &self.entries[place];
            let below = entry.children.iter().map(|&child| depths[child]).max().unwrap_or(0);
            depths[place] = below + u32::from(below > 0 || has_alias(entry));
        }
        let mut aliased: Vec<_> =
            self.entries.iter().zip(depths).filter(|(entry, _)| has_alias(entry)).collect();
        aliased.sort_by_key(|&(entry, depth)| (depth, sigil(entry.part), entry.stem));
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
