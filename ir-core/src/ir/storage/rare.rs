//! What few units have, kept apart because a file may hold a great many small ones.

use std::sync::Arc;

use super::names::KeptNames;
use super::requests::Requests;
use super::retain::UnitData;
use super::table::Table;
use super::{Change, IsolatedOp};
use crate::ir::{FileMetadata, Location, Op};

#[derive(Default)]
pub(super) struct Rare {
    pub(super) journal: Option<Vec<Change>>,
    /// The isolated ops directly in the root, and the revision at which they were listed.
    pub(super) listed: Option<Box<(u64, Vec<Op>)>>,
    /// The symbols that the unit has asked for, and that no table has taken yet.
    pub(super) requests: Option<Box<Requests>>,
    pub(super) metadata: Option<Arc<FileMetadata>>,
    pub(super) data: Option<Box<UnitData>>,
    pub(super) names: Option<Box<KeptNames>>,
    /// The locations that could not be packed.
    pub(super) spilled: Table<Location>,
}

impl Rare {
    pub(super) fn is_empty(&self) -> bool {
        matches!(
            self,
            Self {
                journal: None,
                listed: None,
                requests: None,
                metadata: None,
                data: None,
                names: None,
                spilled,
            } if spilled.items.is_empty()
        )
    }

    /// For a clone of the unit, so without what holds handles.
    pub(super) fn copy(&self) -> Self {
        Self {
            journal: None,
            listed: None,
            requests: self.requests.clone(),
            metadata: self.metadata.clone(),
            data: self.data.clone(),
            names: self.names.clone(),
            spilled: self.spilled.clone(),
        }
    }
}

impl IsolatedOp {
    #[inline]
    pub(super) fn rare_mut(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }
}
