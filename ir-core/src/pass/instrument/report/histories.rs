//! The versions of each unit, and which unit a snapshot is of.
//!
//! A unit is known by its [id](crate::pass::Unit::id). Failing that it is known by its name, and
//! among siblings of one name by its text, and then by its place.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::BuildHasher;
use std::sync::Arc;
use std::{iter, mem};

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::delta::delta;
use super::outline::{fingerprints, outline};
use super::snapshot::{Content, Identity, Snapshot};
use crate::diagnostic::Position;
use crate::pass::UnitName;
use crate::stack::with_room;

/// An index of [`Histories::units`].
pub(super) type UnitId = usize;

/// An index of the pipeline's rows.
pub(super) type RowId = usize;

#[derive(Default)]
pub(super) struct Histories {
    pub(super) units: Vec<History>,
    /// Whether the IR measures its units, or leaves them all at the size of 1.
    pub(super) has_sizes: bool,
    by_identity: FxHashMap<Identity, UnitId>,
    /// The units that are there now, by a hash of their parent and name, and of their text too.
    by_key: BTreeSet<(u64, UnitId)>,
    /// By the file and line where they start.
    by_position: BTreeMap<(Arc<str>, u32), UnitId>,
}

pub(super) struct History {
    pub(super) name: UnitName,
    pub(super) parent: Option<UnitId>,
    pub(super) versions: Vec<Version>,
    /// Of the latest version, in outline. It is empty once the unit is erased.
    text: String,
    /// The text and size that it had then.
    erased: Option<(String, usize)>,
    /// Of the whole text.
    fingerprints: Vec<u64>,
    size: usize,
    keys: Vec<u64>,
    nested: Vec<UnitId>,
}

pub(super) struct Version {
    /// `None` for the input.
    pub(super) cause: Option<RowId>,
    /// Without that of the nested units.
    pub(super) size: usize,
    pub(super) lines: usize,
    pub(super) delta: String,
}

impl Histories {
    /// Keeps the next run's units apart from those so far.
    pub(super) fn start_run(&mut self) {
        self.by_identity.clear();
        self.by_key.clear();
        self.by_position.clear();
    }

    /// The unit that a pipeline starts on. `previous` is the sibling that it was on before.
    pub(super) fn identify(
        &mut self,
        snapshot: &Snapshot,
        parent: Option<UnitId>,
        previous: Option<UnitId>,
    ) -> UnitId {
        let first = previous.map_or(0, |previous| previous + 1);
        let found = self.with_identity(snapshot).or_else(|| {
            keys(snapshot, parent).into_iter().find_map(|key| {
                let later = self.by_key.range((key, first)..=(key, UnitId::MAX));
                later.chain(self.by_key.range((key, 0)..(key, first))).next().map(|it| it.1)
            })
        });
        found.unwrap_or_else(|| {
            let unit = self.add(snapshot, parent);
            parent.into_iter().for_each(|parent| self.units[parent].nested.push(unit));
            unit
        })
    }

    /// Adds a version to the unit and to each in it, where they differ from their last.
    pub(super) fn update(&mut self, unit: UnitId, snapshot: Snapshot, cause: Option<RowId>) {
        if let Some(identity) = &snapshot.identity {
            self.by_identity.insert(identity.clone(), unit);
        }
        if snapshot.content.is_none() {
            return self.restore(unit, cause);
        }
        self.set_keys(unit, keys(&snapshot, self.units[unit].parent));
        let Some(Content { text, size, position, nested }) = snapshot.content else { return };
        if let Some(position) = position {
            self.by_position.entry((position.file, position.line)).or_insert(unit);
        }
        let inner = self.match_nested(unit, &nested, cause);
        for (&inner, snapshot) in iter::zip(&inner, nested) {
            with_room(|| self.update(inner, snapshot, cause));
        }

        let own = fingerprints(&text);
        let bodies: Vec<_> = inner.iter().map(|&it| &*self.units[it].fingerprints).collect();
        let text = if inner.is_empty() { text } else { outline(&text, &own, &bodies) };
        let own_size =
            inner.iter().fold(size, |left, &it| left.saturating_sub(self.units[it].size));
        self.has_sizes |= size != 1;
        let history = &mut self.units[unit];
        history.name = snapshot.name;
        history.fingerprints = own;
        history.erased = None;
        history.size = size;
        history.nested = inner;
        history.push(text, own_size, cause);
    }

    /// The unit in `outer` that starts last before a place in the source, or else `outer`.
    pub(super) fn unit_at(&self, position: Option<&Position>, outer: UnitId) -> UnitId {
        let Some(position) = position else { return outer };
        // Inlined code is where its outermost call was.
        let Position { file, line, .. } = position.callers.last().unwrap_or(position);
        let earlier = self.by_position.range((file.clone(), 0)..=(file.clone(), *line));
        let is_inside = |&unit: &UnitId| {
            iter::successors(Some(unit), |&it| self.units[it].parent).any(|it| it == outer)
        };
        earlier.map(|(_, &unit)| unit).next_back().filter(is_inside).unwrap_or(outer)
    }

    /// Finds or adds the unit of each snapshot, and erases the parent's others.
    fn match_nested(
        &mut self,
        parent: UnitId,
        snapshots: &[Snapshot],
        cause: Option<RowId>,
    ) -> Vec<UnitId> {
        let mut found: Vec<_> = snapshots.iter().map(|it| self.with_identity(it)).collect();
        let mut left: BTreeSet<_> = mem::take(&mut self.units[parent].nested).into_iter().collect();
        for &unit in found.iter().flatten() {
            left.remove(&unit);
            self.units[unit].parent = Some(parent);
        }
        for closeness in 0..KEYS {
            let mut candidates: FxHashMap<u64, Vec<UnitId>> = FxHashMap::default();
            for &unit in left.iter().rev() {
                if let Some(&key) = self.units[unit].keys.get(closeness) {
                    candidates.entry(key).or_default().push(unit);
                }
            }
            for (slot, snapshot) in found.iter_mut().zip(snapshots).filter(|it| it.0.is_none()) {
                let key = keys(snapshot, Some(parent))[closeness];
                *slot = candidates.get_mut(&key).and_then(Vec::pop);
                slot.inspect(|unit| _ = left.remove(unit));
            }
        }
        left.into_iter().for_each(|unit| self.erase(unit, parent, cause));
        let known = iter::zip(found, snapshots);
        known.map(|(unit, it)| unit.unwrap_or_else(|| self.add(it, Some(parent)))).collect()
    }

    /// Records that a unit is no longer in `parent`, unless it has turned up elsewhere.
    fn erase(&mut self, unit: UnitId, parent: UnitId, cause: Option<RowId>) {
        if self.units[unit].parent != Some(parent) {
            return;
        }
        for inner in self.units[unit].nested.clone() {
            with_room(|| self.erase(inner, unit, cause));
        }
        self.set_keys(unit, []);
        let history = &mut self.units[unit];
        let size = history.versions.last().map_or(0, |version| version.size);
        history.erased.get_or_insert((history.text.clone(), size));
        history.push(String::new(), 0, cause);
    }

    /// Brings back a unit that seemed erased, but was only moved or put aside.
    fn restore(&mut self, unit: UnitId, cause: Option<RowId>) {
        let Some((text, size)) = self.units[unit].erased.take() else { return };
        self.units[unit].push(text, size, cause);
        for inner in self.units[unit].nested.clone() {
            with_room(|| self.restore(inner, cause));
        }
    }

    fn with_identity(&self, snapshot: &Snapshot) -> Option<UnitId> {
        self.by_identity.get(snapshot.identity.as_ref()?).copied()
    }

    fn set_keys(&mut self, unit: UnitId, keys: impl Into<Vec<u64>>) {
        for key in mem::replace(&mut self.units[unit].keys, keys.into()) {
            self.by_key.remove(&(key, unit));
        }
        self.by_key.extend(self.units[unit].keys.iter().map(|&key| (key, unit)));
    }

    fn add(&mut self, snapshot: &Snapshot, parent: Option<UnitId>) -> UnitId {
        self.units.push(History {
            name: snapshot.name.clone(),
            parent,
            versions: Vec::new(),
            text: String::new(),
            erased: None,
            fingerprints: Vec::new(),
            size: 0,
            keys: Vec::new(),
            nested: Vec::new(),
        });
        self.units.len() - 1
    }
}

impl History {
    fn push(&mut self, text: String, size: usize, cause: Option<RowId>) {
        if text != self.text {
            let lines = text.matches('\n').count();
            self.versions.push(Version { cause, size, lines, delta: delta(&self.text, &text) });
            self.text = text;
        }
    }
}

/// How many ways there are to find a unit.
const KEYS: usize = 2;

/// What a unit with no known id is found by, the closer match first.
fn keys(snapshot: &Snapshot, parent: Option<UnitId>) -> [u64; KEYS] {
    let name = (parent, &snapshot.name.anchor, &snapshot.name.label);
    let text = snapshot.content.as_ref().map(|content| &content.text);
    [FxBuildHasher.hash_one((name, text)), FxBuildHasher.hash_one(name)]
}
