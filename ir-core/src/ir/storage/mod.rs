//! [`IsolatedOp`]: an op that is isolated from above, and the storage of all that is nested in it.
//!
//! Invariants:
//! - Slot 0 of `ops` is the isolated op itself, the *root*.
//! - A nested isolated op has a slot here for its place, operands and results, and an `IsolatedOp`
//!   of its own for its attributes, location and regions.
//! - Each filled slot of `uses` is in the use list of its target, and in no other.
//! - A handle is good if its slot has its tag. A free slot has a tag that no handle has.
//! - Every mutation bumps `revision`, and goes into `journal` while that is kept.

mod blocks;
mod body;
mod check;
mod clone;
mod contents;
mod create;
mod deep;
mod erase;
mod gathered;
mod iter;
mod locations;
mod names;
mod nested;
mod new_ops;
mod ops;
mod rare;
mod records;
mod requests;
mod retain;
mod room;
mod settings;
mod signature;
mod table;
mod units;
mod use_order;
mod values;
mod view;
mod walk;
mod witness;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use check::Stored;
pub use clone::Mapping;
use contents::Contents;
pub use create::OpState;
pub(crate) use gathered::Gathered;
pub(crate) use names::KeptName;
pub use ops::InsertPoint;
use rare::Rare;
use records::{ArgumentData, BlockData, OpData, OpExtra, RegionData, UseData, ValueData};
pub(crate) use room::Room;
pub(crate) use settings::Settings;
pub(crate) use signature::Signature;
use table::{FreeRuns, Slot, Table};
use units::Units;
pub use values::{Definition, Use};
pub(crate) use view::{OpView, ValueView};
pub use walk::{Order, Walk};

use super::{Attribute, Dictionary, FileMetadata, Location, Op, OpName, Value};

/// An op that is isolated from above, such as a module or a function, with all that is in it.
///
/// It owns its storage down to the next isolated op, so siblings are disjoint `&mut` and a pass on
/// one function cannot reach another. [`Op`], [`Block`](super::Block), [`Region`](super::Region)
/// and [`Value`] are handles into that storage.
///
/// ```
/// use ir_core::dialects::arith;
///
/// let mut module = ir_core::text::parse(
///     "func.func @f(%a: i32) -> i32 {
///        %b = arith.andi %a, %a : i32
///        return %b : i32
///      }",
/// )?;
/// for (_, func) in module.isolated_ops_mut() {
///     let ands: Vec<arith::AndI> = func.ops_of_type().collect();
///     for and in ands {
///         func.replace_op(and, &[and.lhs(func)]);
///     }
/// }
/// assert!(module.to_string().contains("return %arg0"));
/// # Ok::<(), ir_core::diagnostic::Diagnostic>(())
/// ```
///
/// # Panics
///
/// Every method panics on a handle to something erased, and on a handle into another isolated op.
pub struct IsolatedOp {
    id: u64,
    revision: u64,
    /// One more than the revision at which the op last passed the verifier.
    verified: AtomicU64,
    /// How many tags have been given out.
    tags: u64,
    /// How many ops are in blocks.
    placed_ops: u32,
    contents: Contents,
    ops: Table<OpData>,
    extras: Table<OpExtra>,
    blocks: Table<BlockData>,
    regions: Table<RegionData>,
    values: Table<ValueData>,
    arguments: Table<ArgumentData>,
    uses: Table<UseData>,
    free_runs: FreeRuns,
    /// The name of the first file that a location here was in.
    file: Option<Attribute>,
    nested: Units,
    /// `None` in IR that was built by hand, until it joins IR that has some.
    settings: Option<Settings>,
    rare: Option<Box<Rare>>,
}

const _: () = {
    const fn shareable<T: Send + Sync>() {}
    shareable::<IsolatedOp>();
    // A file may hold a great many, and the allocator's next size is a fifth larger.
    assert!(size_of::<IsolatedOp>() <= 320);
};

/// An entry in the journal, from which a rewrite driver learns what to look at again.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Change {
    /// The op was put into a block, for the first time or by a move.
    Inserted(Op),
    /// The op's operands, successors, attributes or result types changed.
    Modified(Op),
    /// The op's regions lost an op.
    Shrunk(Op),
    /// The value lost a use.
    Released(Value),
}

const ROOT: Slot = 0;

fn fresh_id() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(1);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

impl IsolatedOp {
    /// A free-standing op with no attributes, and with this many empty regions.
    pub fn new(name: OpName, location: Location, regions: usize) -> Self {
        let mut unit = Self::vacant();
        unit.id = fresh_id();
        unit.allocate_op(name, Dictionary::EMPTY, location, 0, &[]);
        for _ in 0..regions {
            unit.add_region(unit.root());
        }
        unit
    }

    /// Holds a unit's place while that is moved out. It has no root, and allocates nothing.
    pub(crate) fn vacant() -> Self {
        Self {
            id: 0,
            revision: 0,
            verified: AtomicU64::new(0),
            tags: 0,
            placed_ops: 0,
            contents: Contents::default(),
            ops: Table::new(),
            extras: Table::new(),
            blocks: Table::new(),
            regions: Table::new(),
            values: Table::new(),
            arguments: Table::new(),
            uses: Table::new(),
            free_runs: FreeRuns::default(),
            file: None,
            nested: Units::default(),
            settings: None,
            rare: None,
        }
    }

    /// The isolated op itself, seen from inside: with its attributes and regions, but with no
    /// parent, operands or results.
    #[inline]
    pub fn root(&self) -> Op {
        self.handle(ROOT)
    }

    /// A number that no other isolated op has, and that this one keeps wherever it moves.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// A number that differs after any change to this op or to what is nested in it.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision.wrapping_add(self.nested.totals().revision)
    }

    /// Counts the changes to this storage alone, in O(1).
    #[inline]
    pub fn local_revision(&self) -> u64 {
        self.revision
    }

    /// How many ops there are: this one, and those in it at any depth. After a nested isolated op
    /// was borrowed mutably, it takes one step for each.
    pub fn size(&self) -> usize {
        self.local_size() + self.nested.totals().size
    }

    /// The same without what is in nested isolated ops.
    pub(crate) fn local_size(&self) -> usize {
        self.placed_ops as usize + 1
    }

    /// One more than the highest index that an op may have, for [`SideTable::reserve`](super::SideTable::reserve).
    pub fn op_slots(&self) -> usize {
        self.ops.items.len()
    }

    /// The same for blocks.
    pub(crate) fn block_slots(&self) -> usize {
        self.blocks.items.len()
    }

    /// One more than the highest index that a value may have.
    pub(crate) fn value_slots(&self) -> usize {
        self.values.items.len()
    }

    /// The `{-# … #-}` section of the file that this op is the whole of.
    pub fn metadata(&self) -> Option<&FileMetadata> {
        self.rare.as_ref()?.metadata.as_deref()
    }

    /// The same, to change; empty if there was none.
    pub fn metadata_mut(&mut self) -> &mut FileMetadata {
        self.revision += 1;
        Arc::make_mut(self.rare_mut().metadata.get_or_insert_default())
    }

    pub(crate) fn is_verified(&self) -> bool {
        self.verified.load(Ordering::Relaxed) == self.revision().wrapping_add(1)
    }

    pub(crate) fn mark_verified(&self) {
        self.verified.store(self.revision().wrapping_add(1), Ordering::Relaxed);
    }

    /// Starts the journal with `Some`, stops it with `None`, and gives what it held.
    pub(crate) fn swap_journal(&mut self, journal: Option<Vec<Change>>) -> Option<Vec<Change>> {
        if journal.is_some() {
            return std::mem::replace(&mut self.rare_mut().journal, journal);
        }
        let last = self.rare.as_mut()?.journal.take();
        self.rare.take_if(|rare| rare.is_empty());
        last
    }

    #[inline]
    fn record<H: Stored>(&mut self, change: fn(H) -> Change, slot: Slot) {
        self.revision += 1;
        if self.rare.is_some() {
            let change = change(self.handle(slot));
            if let Some(journal) = &mut self.rare_mut().journal {
                journal.push(change);
            }
        }
    }
}

/// A copy with an id and handles of its own.
impl Clone for IsolatedOp {
    fn clone(&self) -> Self {
        let mut copy = Self {
            id: fresh_id(),
            revision: self.revision,
            verified: AtomicU64::new(self.verified.load(Ordering::Relaxed)),
            tags: self.tags,
            placed_ops: self.placed_ops,
            contents: self.contents,
            ops: self.ops.clone(),
            extras: self.extras.clone(),
            blocks: self.blocks.clone(),
            regions: self.regions.clone(),
            values: self.values.clone(),
            arguments: self.arguments.clone(),
            uses: self.uses.clone(),
            free_runs: self.free_runs.clone(),
            file: self.file,
            nested: self.nested.clone(),
            settings: self.settings,
            rare: self.rare.as_ref().map(|rare| Box::new(rare.copy())),
        };
        copy.retag(self.id);
        copy
    }
}
