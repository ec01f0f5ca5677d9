//! Where analyses are kept, and when they are dropped.

use std::any::{Any, TypeId};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, mem};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::pass::Unit;
use crate::pass::session::Session;
use crate::stack::with_room;

/// An analysis of any type.
pub(super) type Erased = Arc<dyn Any + Send + Sync>;

/// The state of a unit, as far as it tells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::pass) struct Revision {
    /// A pass may put another unit, with any revision, in the place of its own.
    id: Option<u64>,
    number: Option<u64>,
}

impl Revision {
    #[inline]
    pub(in crate::pass) fn of(unit: &dyn Unit) -> Self {
        Self { id: unit.id(), number: unit.revision() }
    }

    /// Whether the unit is as it was at `earlier`, if it can tell.
    #[inline]
    pub(in crate::pass) fn is_same_as(self, earlier: Self) -> Option<bool> {
        self.number.map(|_| self == earlier)
    }

    /// What a unit's analyses are filed under, if they can be found and checked later.
    fn key(self) -> Option<u64> {
        self.number.and(self.id)
    }
}

/// The analyses that a pass says its changes leave true.
#[derive(Default)]
pub(in crate::pass) struct Preserved {
    pub(in crate::pass) all: bool,
    pub(in crate::pass) some: SmallVec<[TypeId; 2]>,
}

impl Preserved {
    pub(super) fn covers(&self, id: TypeId) -> bool {
        self.all || self.some.contains(&id)
    }
}

/// A computed analysis, and the state of the unit that it is true of.
struct Entry {
    id: TypeId,
    value: Erased,
    revision: Revision,
}

/// Stands for an idempotent pass with its options.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::pass) struct Fingerprint(pub(in crate::pass) u64);

/// The analyses of one unit, and of the units in it that no pipeline is running on.
#[derive(Default)]
pub(in crate::pass) struct Cache {
    entries: Vec<Entry>,
    /// The idempotent passes that have nothing left to do, until the unit changes.
    pub(in crate::pass) finished: SmallVec<[Fingerprint; 2]>,
    nested: FxHashMap<u64, Cache>,
    /// That of the unit when the cache was last brought up to date.
    revision: Option<Revision>,
    /// Whether the unit borrows, and so can change with its parent while its revision stays.
    is_borrowing: bool,
    /// Whether any nested one may.
    has_borrowing: bool,
}

impl Cache {
    /// Drops the analyses that may not be true of the unit as it is `now`.
    pub(in crate::pass) fn retain_valid(&mut self, now: Revision, preserved: &Preserved) {
        if self.revision.replace(now).and_then(|earlier| now.is_same_as(earlier)) != Some(true) {
            self.finished.clear();
            self.drop_borrowing();
        }
        self.entries.retain_mut(|entry| {
            let earlier = mem::replace(&mut entry.revision, now);
            now.is_same_as(earlier) == Some(true) || preserved.covers(entry.id)
        });
    }

    /// Drops the analyses of nested views, for when this unit may have changed what they borrow.
    pub(in crate::pass) fn drop_borrowing(&mut self) {
        if self.has_borrowing {
            self.nested.retain(|_, cache| !cache.is_borrowing);
            self.has_borrowing = false;
        }
    }

    /// The analysis, unless the unit's revision has moved since.
    pub(super) fn find(&mut self, id: TypeId, now: Revision, is_preserved: bool) -> Option<Erased> {
        self.entries.retain(|entry| entry.id != id || entry.revision == now || is_preserved);
        self.get(id)
    }

    pub(super) fn get(&self, id: TypeId) -> Option<Erased> {
        self.entries.iter().find(|entry| entry.id == id).map(|entry| entry.value.clone())
    }

    pub(super) fn insert(&mut self, id: TypeId, value: Erased, revision: Revision) {
        self.entries.push(Entry { id, value, revision });
    }

    /// For a running pass, which may have changed what a view borrows.
    pub(super) fn of_nested(&mut self, unit: &dyn Unit) -> Option<&mut Self> {
        let key = Revision::of(unit).key().filter(|_| !is_borrowing(unit))?;
        Some(self.nested.entry(key).or_default())
    }

    pub(in crate::pass) fn take_nested(&mut self, unit: &dyn Unit) -> Self {
        if self.nested.is_empty() {
            return Self::default();
        }
        Revision::of(unit).key().and_then(|key| self.nested.remove(&key)).unwrap_or_default()
    }

    pub(in crate::pass) fn keep_nested(&mut self, unit: &dyn Unit, mut cache: Self) {
        if !cache.is_empty()
            && let Some(key) = Revision::of(unit).key()
        {
            cache.is_borrowing = is_borrowing(unit);
            self.has_borrowing |= cache.is_borrowing;
            self.nested.insert(key, cache);
        }
    }

    pub(in crate::pass) fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.finished.is_empty() && self.nested.is_empty()
    }

    /// Drops the analyses of the units that are no longer in `unit`.
    fn prune(&mut self, unit: &mut dyn Unit) {
        if self.nested.is_empty() {
            return;
        }
        let mut old = Self { nested: mem::take(&mut self.nested), ..Self::default() };
        unit.for_each_unit(|nested| {
            let mut cache = old.take_nested(nested);
            with_room(|| cache.prune(nested));
            self.keep_nested(nested, cache);
        });
    }
}

fn is_borrowing(unit: &dyn Unit) -> bool {
    unit.__any().is_none()
}

/// Analyses that last from one run to the next, also of different managers. A clone is the same cache.
///
/// It holds those of the last root that ran, and of the units in it. Each is used again while its
/// unit has the same [`id`](Unit::id) and [`revision`](Unit::revision), and the session is the same.
/// A host with several inputs keeps a cache for each.
#[derive(Clone, Default)]
pub struct AnalysisCache(Arc<Mutex<Kept>>);

#[derive(Default)]
struct Kept {
    /// The root's cache is nested in this one.
    outer: Cache,
    session: Session,
}

impl AnalysisCache {
    /// An empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// Drops all the analyses.
    pub fn clear(&self) {
        *self.lock() = Kept::default();
    }

    pub(in crate::pass) fn take(&self, root: &dyn Unit, session: &Session) -> Cache {
        let mut kept = mem::take(&mut *self.lock());
        if kept.session.is_same(session) { kept.outer.take_nested(root) } else { Cache::default() }
    }

    pub(in crate::pass) fn keep(&self, root: &mut dyn Unit, session: &Session, mut cache: Cache) {
        cache.prune(root);
        let mut outer = Cache::default();
        outer.keep_nested(root, cache);
        *self.lock() = Kept { outer, session: session.clone() };
    }

    fn lock(&self) -> MutexGuard<'_, Kept> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl fmt::Debug for AnalysisCache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("AnalysisCache").finish_non_exhaustive()
    }
}
