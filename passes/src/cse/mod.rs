//! Common subexpression elimination.
//!
//! One walk down each dominator tree enters ops in a hash table. An entry serves while its block is
//! on the path from the root, so nothing is ever taken out. An op that reads memory also carries the
//! [version](memory) of memory that it sees.

mod memory;

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::HashTable;
use ir_core::ir::{Dominance, Effects, Handle, SideTable};
use ir_core::prelude::*;
use ir_core::stack::with_room;
use memory::{Joins, NestedEffects, Version};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// Replaces each op with an equal one that is sure to have run before it, and erases dead ops.
///
/// Ops without effects qualify, and so do reads if nothing can write between them, even across
/// blocks and into regions.
#[derive(Pass)]
#[pass(name = "CSE", idempotent)]
#[non_exhaustive]
pub struct Cse {
    /// Ops replaced by an equal one.
    #[statistic]
    replaced: Counter,
    /// Dead ops erased.
    #[statistic]
    erased: Counter,
    #[scratch]
    walker: Walker,
}

impl Run for Cse {
    fn run(&mut self, ir: &mut IsolatedOp, cx: &mut PassContext) -> PassResult {
        let counters = [&self.replaced, &self.erased];
        let before = ir.revision();
        self.walker.run(ir, &mut |ir| cx.analysis(ir).unwrap_or_else(|_| dominance(ir)), counters);
        // An op that is erased may have had the last use of one that the walk has passed.
        if ir.revision() != before {
            cx.mark_unfinished();
        }
        cx.preserve::<Dominance>();
        Ok(())
    }
}

fn dominance(ir: &IsolatedOp) -> Arc<Dominance> {
    Arc::new(Dominance::new(ir))
}

/// Gives the dominator trees, which only regions of several blocks need.
type GetDominance<'a> = dyn FnMut(&IsolatedOp) -> Arc<Dominance> + 'a;

#[derive(Default)]
struct Walker {
    available: HashTable<Entry>,
    /// Ops with regions, by a hash that leaves those out. Hashing the regions of each op in a nest
    /// would read the innermost once for each level, so an op waits here until it has a look-alike.
    /// After that the entry is `None`.
    unrivalled: FxHashMap<u64, Option<Site>>,
    effects: NestedEffects,
    on_path: SideTable<Block, bool>,
    dominance: Option<Arc<Dominance>>,
    latest: Version,
    replaced: u64,
    erased: u64,
}

struct Entry {
    hash: u64,
    site: Site,
}

/// An op that may be shared, and where.
#[derive(Clone, Copy)]
struct Site {
    op: Op,
    block: Block,
    /// Nothing is shared across the edge of this region, whose op may be isolated or predicated.
    scope: Region,
    memory: Option<Version>,
}

impl Walker {
    fn run(&mut self, ir: &mut IsolatedOp, get: &mut GetDominance, counters: [&Counter; 2]) {
        ir.for_each_nested(|unit| Self::default().run(unit, &mut dominance, counters));
        for index in 0..ir.num_regions(ir.root()) {
            let region = ir.region(ir.root(), index);
            let memory = self.latest.next();
            self.region(ir, get, region, region, memory);
        }
        counters[0].add(std::mem::take(&mut self.replaced));
        counters[1].add(std::mem::take(&mut self.erased));
        self.dominance = None;
        self.unrivalled = FxHashMap::default();
        self.effects.clear();
        // Clearing takes time in proportion to capacity, which one huge function must not set.
        let used = self.available.len();
        if used > 0 {
            self.available.clear();
            self.available.shrink_to((used * 8).max(1024), |entry| entry.hash);
        }
    }

    fn region(
        &mut self,
        ir: &mut IsolatedOp,
        get: &mut GetDominance,
        region: Region,
        scope: Region,
        memory: Version,
    ) {
        let Some(entry) = ir.entry_block(region) else { return };
        if ir.next_block(entry).is_none() {
            self.block(ir, get, entry, scope, memory);
            self.on_path.remove(entry);
            return;
        }
        let dominance = Arc::clone(self.dominance.get_or_insert_with(|| get(ir)));
        let joins = Joins::find(ir, &dominance, entry);
        // A block without a version is one to leave.
        let mut stack = vec![(entry, Some(memory))];
        while let Some((block, memory)) = stack.pop() {
            let Some(memory) = memory else {
                self.on_path.remove(block);
                continue;
            };
            let memory = if joins.sees_writes(block) { self.latest.next() } else { memory };
            let memory = self.block(ir, get, block, scope, memory);
            stack.push((block, None));
            stack.extend(dominance.children(block).map(|child| (child, Some(memory))));
        }
    }

    /// Gives the version of memory at the block's end.
    fn block(
        &mut self,
        ir: &mut IsolatedOp,
        get: &mut GetDominance,
        block: Block,
        scope: Region,
        mut memory: Version,
    ) -> Version {
        self.on_path[block] = true;
        let mut cursor = ir.first_op(block);
        while let Some(op) = cursor {
            cursor = ir.next_op(op);
            if ir.has(op, Traits::TERMINATOR.and(Traits::NO_EFFECTS)) && ir.num_regions(op) == 0 {
                break;
            }
            let effects = self.effects.of(ir, op);
            let is_removable = !memory::clobbers(effects)
                && !ir.name(op).may_have(Traits::TERMINATOR)
                && !ir.has(op, Traits::SYMBOL);
            if is_removable && !ir.results(op).any(|result| ir.is_used(result)) {
                ir.erase_op(op);
                self.erased += 1;
                continue;
            }
            if ir.num_regions(op) > 0 {
                self.regions_of(ir, get, op, scope, memory, effects);
            }
            if memory::clobbers(effects) {
                memory = self.latest.next();
            } else if is_removable && !effects.intersects(Effects::ALLOCATE) {
                let reads = effects.intersects(Effects::READ);
                // In a graph, the order of the text says nothing of what runs between two reads.
                if !(reads && ir.region_of(op).is_some_and(|region| ir.may_be_graph(region))) {
                    let own = ir.has(op, Traits::PINNED).then(|| ir.region_of(op)).flatten();
                    let scope = own.unwrap_or(scope);
                    self.offer(ir, Site { op, block, scope, memory: reads.then_some(memory) });
                }
            }
        }
        memory
    }

    fn regions_of(
        &mut self,
        ir: &mut IsolatedOp,
        get: &mut GetDominance,
        op: Op,
        scope: Region,
        memory: Version,
        effects: Effects,
    ) {
        let unchanged = !memory::clobbers(effects) || memory::enters_regions_at_once(ir, op);
        for index in 0..ir.num_regions(op) {
            let region = ir.region(op, index);
            let is_open = ir.name(op).is_registered() && !ir.has(op, Traits::PREDICATED);
            let scope = if is_open { scope } else { region };
            let memory = if unchanged { memory } else { self.latest.next() };
            with_room(|| self.region(ir, get, region, scope, memory));
        }
    }

    #[inline]
    fn offer(&mut self, ir: &mut IsolatedOp, site: Site) {
        if ir.num_regions(site.op) > 0 {
            // A sum, since the order of commutative operands does not count.
            let operands = ir.operands(site.op).map(Handle::index).fold(0, usize::wrapping_add);
            let key = FxBuildHasher.hash_one((ir.name(site.op), operands));
            match self.unrivalled.insert(key, Some(site)) {
                None => return,
                Some(Some(rival)) if !self.on_path[rival.block] => return,
                Some(Some(rival)) => self.share(ir, rival),
                Some(None) => {}
            }
            self.unrivalled.insert(key, None);
        }
        self.share(ir, site);
    }

    #[inline]
    fn share(&mut self, ir: &mut IsolatedOp, site: Site) {
        let Site { op, scope, memory, .. } = site;
        let hash = FxBuildHasher.hash_one((ir.equivalence_hash(op), scope, memory));
        let new = Entry { hash, site };
        // An entry that is off the path gives way unseen, as its op may be erased by now.
        let same = |old: &Entry| {
            old.hash == hash
                && (!self.on_path[old.site.block]
                    || ((old.site.scope, old.site.memory) == (scope, memory)
                        && ir.are_equivalent(old.site.op, op)))
        };
        match self.available.find_mut(hash, same) {
            Some(old) if self.on_path[old.site.block] => {
                for (result, earlier) in ir.results(op).zip(ir.results(old.site.op)) {
                    ir.replace_uses(result, earlier);
                }
                ir.erase_op(op);
                self.replaced += 1;
            }
            Some(old) => *old = new,
            None => drop(self.available.insert_unique(hash, new, |entry| entry.hash)),
        }
    }
}
