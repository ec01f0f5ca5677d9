//! Printing a unit and those in it, but for the ones that are as they were last time.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use crate::diagnostic::Position;
use crate::pass::instrument::lock;
use crate::pass::{Event, PrintScope, Unit, UnitName};
use crate::stack::with_room;

/// A unit's anchor and [`Unit::id`]. Two stages of one run may hand out the same numbers.
pub(super) type Identity = (String, u64);

pub(super) struct Snapshot {
    pub(super) name: UnitName,
    pub(super) identity: Option<Identity>,
    /// `None` if an earlier snapshot with this identity is still true.
    pub(super) content: Option<Content>,
}

pub(super) struct Content {
    pub(super) text: String,
    pub(super) size: usize,
    pub(super) position: Option<Position>,
    pub(super) nested: Vec<Snapshot>,
}

#[derive(Default)]
pub(super) struct Camera {
    /// The revision at which each unit was last printed.
    printed: Mutex<FxHashMap<Identity, u64>>,
}

impl Camera {
    pub(super) fn forget(&self) {
        lock(&self.printed).clear();
    }

    pub(super) fn take(&self, unit: &mut dyn Unit, event: &Event) -> Snapshot {
        let name = UnitName::of(unit);
        let identity = unit.id().map(|id| (name.anchor.clone(), id));
        if let (Some(key), Some(revision)) = (&identity, unit.revision())
            && lock(&self.printed).insert(key.clone(), revision) == Some(revision)
        {
            return Snapshot { name, identity, content: None };
        }
        let mut nested = Vec::new();
        unit.for_each_unit(|inner| nested.push(with_room(|| self.take(inner, event))));
        let text = event.text_of(unit, PrintScope::Local);
        let content = Content { text, size: unit.size(), position: unit.position(), nested };
        Snapshot { name, identity, content: Some(content) }
    }
}
