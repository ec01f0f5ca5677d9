//! Making handles from slots, and checking the handles that come back.
//!
//! Each op, block, region and argument takes the next tag of its unit's own series. So one comparison
//! refuses both a handle to what a slot held before and a handle into another unit.

use super::IsolatedOp;
use super::table::Slot;
use crate::ir::handle::sealed::Tag;
use crate::ir::{Block, Handle, Op, Region, Value};

pub(super) use sealed::Stored;

mod sealed {
    use super::{Handle, IsolatedOp, Tag};

    /// Where each kind of handle finds the tag of its slot.
    pub trait Stored: Handle + std::fmt::Debug {
        fn tag_at(ir: &IsolatedOp, slot: u32) -> Option<Tag>;
    }
}

macro_rules! stored {
    ($($handle:ty: $table:ident;)*) => {
        $(impl Stored for $handle {
            #[inline]
            fn tag_at(ir: &IsolatedOp, slot: Slot) -> Option<Tag> {
                ir.$table.items.get(slot as usize).map(|record| record.tag)
            }
        })*

        impl IsolatedOp {
            /// Moves the tags that were copied from another unit to this one's series.
            pub(super) fn retag(&mut self, source: u64) {
                $(for record in &mut self.$table.items {
                    if record.tag != Tag::VACANT {
                        record.tag = Tag::new(self.id, record.tag.serial(source));
                    }
                })*
            }
        }
    };
}

stored! {
    Op: ops;
    Block: blocks;
    Region: regions;
    Value: values;
}

impl IsolatedOp {
    #[inline]
    pub(super) fn fresh_tag(&mut self) -> Tag {
        let tag = Tag::new(self.id, self.tags);
        self.tags += 1;
        tag
    }

    #[inline]
    pub(super) fn handle<H: Stored>(&self, slot: Slot) -> H {
        self.optional(slot).expect("the slot is filled")
    }

    /// No table has the slot `NONE`, so the check of the bounds finds that too.
    #[inline]
    pub(super) fn optional<H: Stored>(&self, slot: Slot) -> Option<H> {
        H::tag_at(self, slot).map(|tag| H::from_parts(slot, tag))
    }

    #[inline]
    fn is_live<H: Stored>(&self, handle: H) -> bool {
        H::tag_at(self, handle.slot()).is_some_and(|tag| tag == handle.tag())
    }

    fn has_issued<H: Stored>(&self, handle: H) -> bool {
        handle.tag().serial(self.id) < self.tags && H::tag_at(self, handle.slot()).is_some()
    }

    /// The slot of something of this storage that has not been erased.
    #[inline]
    #[track_caller]
    pub(super) fn slot<H: Stored>(&self, handle: H) -> Slot {
        if !self.is_live(handle) {
            self.refuse(handle);
        }
        handle.slot()
    }

    /// Whether the op, block, region or value has been erased.
    #[inline]
    #[track_caller]
    pub fn is_erased<H: Stored>(&self, handle: H) -> bool {
        let is_erased = !self.is_live(handle);
        if is_erased && !self.has_issued(handle) {
            self.refuse(handle);
        }
        is_erased
    }

    #[cold]
    #[inline(never)]
    #[track_caller]
    fn refuse<H: Stored>(&self, handle: H) -> ! {
        if self.has_issued(handle) {
            panic!("{handle:?} is stale: it was erased");
        }
        panic!("{handle:?} belongs to another isolated op");
    }
}
