//! Whether two ops compute the same, going by their form.

use std::hash::{Hash, Hasher};
use std::iter::once;

use rustc_hash::{FxHashMap, FxHasher};

use super::{Block, Handle, IsolatedOp, Mapping, Op, Traits, Value};

impl IsolatedOp {
    /// Whether two ops have the same name, attributes, operands and result types, and regions that
    /// are copies of each other. Locations do not count, nor does the order of commutative operands.
    #[inline]
    pub fn are_equivalent(&self, one: Op, other: Op) -> bool {
        self.have_same_header(one, other)
            && (self.operands(one).eq(self.operands(other))
                || (self.has(one, Traits::COMMUTATIVE)
                    && self.operands(one).rev().eq(self.operands(other))))
            && self.successors(one).eq(self.successors(other))
            && (self.num_regions(one) == 0 || self.have_same_regions(one, other))
    }

    /// A hash that [equivalent](Self::are_equivalent) ops share.
    #[inline]
    pub fn equivalence_hash(&self, op: Op) -> u64 {
        let mut hasher = FxHasher::default();
        self.hash_header(op, &mut hasher);
        let operands = self.operands(op).map(Handle::index);
        if self.has(op, Traits::COMMUTATIVE) {
            (operands.clone().min(), operands.max()).hash(&mut hasher);
        } else {
            operands.for_each(|index| index.hash(&mut hasher));
        }
        if self.num_regions(op) > 0 {
            self.hash_regions(op, &mut hasher);
        }
        hasher.finish()
    }

    #[inline]
    fn have_same_header(&self, one: Op, other: Op) -> bool {
        self.name(one) == self.name(other)
            && self.attributes(one) == self.attributes(other)
            && self.properties(one) == self.properties(other)
            && self.result_types(one).eq(self.result_types(other))
            && self.num_regions(one) == self.num_regions(other)
            && self.isolated(one).is_none()
    }

    #[inline]
    fn hash_header(&self, op: Op, hasher: &mut FxHasher) {
        (self.name(op), self.attributes(op)).hash(hasher);
        self.result_types(op).for_each(|ty| ty.hash(hasher));
    }

    /// Hashes all that a comparison looks at. What the regions define goes by its number in them.
    fn hash_regions(&self, op: Op, hasher: &mut FxHasher) {
        let regions = once(op).chain(self.descendants(op)).flat_map(|it| self.regions(it));
        let mut blocks: FxHashMap<Block, usize> = FxHashMap::default();
        let mut values: FxHashMap<Value, usize> = FxHashMap::default();
        for block in regions.flat_map(|region| self.blocks(region)) {
            blocks.insert(block, blocks.len());
            self.argument_types(block).for_each(|ty| ty.hash(hasher));
            let results = self.ops(block).flat_map(|inner| self.results(inner));
            for value in self.arguments(block).chain(results) {
                values.insert(value, values.len());
            }
        }
        for inner in self.descendants(op) {
            self.hash_header(inner, hasher);
            self.properties(inner).hash(hasher);
            for block in self.block_of(inner).into_iter().chain(self.successors(inner)) {
                blocks.get(&block).hash(hasher);
            }
            self.operands(inner).for_each(|value| values.get(&value).ok_or(value).hash(hasher));
        }
    }

    fn have_same_regions(&self, one: Op, other: Op) -> bool {
        let mut mapping = Mapping::new();
        let mut pairs = vec![(one, other)];
        let mut compared = 0;
        while let Some(&(one, other)) = pairs.get(compared) {
            compared += 1;
            for (one, other) in self.regions(one).zip(self.regions(other)) {
                if self.blocks(one).count() != self.blocks(other).count() {
                    return false;
                }
                for (one, other) in self.blocks(one).zip(self.blocks(other)) {
                    if self.ops(one).count() != self.ops(other).count()
                        || !self.argument_types(one).eq(self.argument_types(other))
                        || !self
                            .ops(one)
                            .zip(self.ops(other))
                            .all(|(a, b)| self.have_same_header(a, b))
                    {
                        return false;
                    }
                    mapping.map_block(one, other);
                    self.arguments(one)
                        .zip(self.arguments(other))
                        .for_each(|(a, b)| mapping.map(a, b));
                    pairs.extend(self.ops(one).zip(self.ops(other)));
                }
            }
            self.results(one).zip(self.results(other)).for_each(|(a, b)| mapping.map(a, b));
        }
        pairs[1..].iter().all(|&(one, other)| {
            let operands = self.operands(one).map(|value| mapping.value(value).unwrap_or(value));
            let successors =
                self.successors(one).map(|block| mapping.block(block).unwrap_or(block));
            operands.eq(self.operands(other)) && successors.eq(self.successors(other))
        })
    }
}
