//! Where a value is used for the last time, so that a tensor can be changed in place.

use std::ops::Range;

use ir_core::ir::{Block, IsolatedOp, Op, Region, SideTable, Value};
use ir_core::stack::with_room;
use rustc_hash::{FxHashMap, FxHashSet};

pub(super) struct LastUses<'ir> {
    ir: &'ir IsolatedOp,
    function: Op,
    /// The numbers of each op and of those in it, in the order of the text. Made on demand.
    spans: Option<SideTable<Op, Range<u32>>>,
    values: FxHashMap<Value, Uses>,
    /// Regions that run at most once each time that their op does, and then as its only one.
    pub(super) arms: FxHashSet<Region>,
    /// Values that an op reads without being their user.
    pub(super) pinned: FxHashSet<Value>,
}

struct Uses {
    /// The numbers of the users, sorted.
    users: Vec<u32>,
    /// The blocks of the defining region at whose start the value is live.
    live_in: FxHashSet<Block>,
}

impl<'ir> LastUses<'ir> {
    pub(super) fn new(ir: &'ir IsolatedOp, function: Op) -> Self {
        Self {
            ir,
            function,
            spans: None,
            values: FxHashMap::default(),
            arms: FxHashSet::default(),
            pinned: FxHashSet::default(),
        }
    }

    /// Whether the op has the value as just one operand, and nothing can read it afterwards.
    pub(super) fn is_last(&mut self, value: Value, op: Op) -> bool {
        !self.pinned.contains(&value) && self.dies_at(value, op) == Some(true)
    }

    fn dies_at(&mut self, value: Value, mut op: Op) -> Option<bool> {
        let ir = self.ir;
        let spans = &*self.spans.get_or_insert_with(|| {
            let mut spans = SideTable::new();
            number(ir, self.function, &mut 0, &mut spans);
            spans
        });
        let definition = ir.defining_block(value)?;
        let home = ir.parent_region(definition)?;
        let uses = self.values.entry(value).or_insert_with(|| {
            let mut users: Vec<_> = ir.users(value).map(|user| spans[user].start).collect();
            users.sort_unstable();
            Uses { users, live_in: live_in(ir, value, definition, home) }
        });
        let count = |span: Range<u32>| {
            let before = |bound| uses.users.partition_point(|&user| user < bound);
            before(span.end) - before(span.start)
        };
        let own = &spans[op];
        if count(own.clone()) != 1 || count(own.start..own.start + 1) != 1 {
            return Some(false);
        }
        loop {
            let block = ir.block_of(op)?;
            let region = ir.parent_region(block)?;
            let end = ir.last_op(block)?;
            if count(spans[op].end..spans[end].end) > 0 {
                return Some(false);
            }
            if region == home {
                return Some(!ir.successors(end).any(|next| uses.live_in.contains(&next)));
            }
            if !self.arms.contains(&region) || ir.single_block(region).is_none() {
                return Some(false);
            }
            op = ir.region_owner(region)?;
        }
    }
}

fn number(ir: &IsolatedOp, op: Op, next: &mut u32, spans: &mut SideTable<Op, Range<u32>>) {
    let start = *next;
    *next += 1;
    for child in ir.children(op) {
        with_room(|| number(ir, child, next, spans));
    }
    spans[op] = start..*next;
}

fn live_in(ir: &IsolatedOp, value: Value, definition: Block, home: Region) -> FxHashSet<Block> {
    let mut live = FxHashSet::default();
    if ir.single_block(home).is_some() {
        return live;
    }
    let block_in_home = |user| {
        let mut outward = std::iter::successors(Some(user), |&op| ir.parent(op));
        ir.block_of(outward.find(|&op| ir.region_of(op) == Some(home))?)
    };
    let mut pending: Vec<_> = ir.users(value).filter_map(block_in_home).collect();
    while let Some(block) = pending.pop() {
        if block != definition && live.insert(block) {
            pending.extend(ir.predecessors(block));
        }
    }
    live
}
