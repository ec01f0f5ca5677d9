//! Where each op keeps its maps and their operands, so that one rule can serve all ops.

use std::ops::Range;

use ir_core::ensure;
use ir_core::ir::{
    AffineConstraint, AffineExpr, AffineKind, AffineMap, AffineOperator, AttributeValue,
    IntegerSet, List, Values, VerifyResult,
};
use ir_core::prelude::*;

use crate::{For, ValueMap};

/// The attribute that holds each map of an op, and how many other operands come before that map's.
fn layout(op: &str) -> &'static [(&'static str, usize)] {
    match op {
        "affine.apply" | "affine.min" | "affine.max" => &[("map", 0)],
        "affine.load" | "affine.vector_load" | "affine.prefetch" => &[("map", 1)],
        "affine.store" | "affine.vector_store" => &[("map", 2)],
        "affine.for" => &[("lowerBoundMap", 0), ("upperBoundMap", 0)],
        "affine.parallel" => &[("lowerBoundsMap", 0), ("upperBoundsMap", 0)],
        "affine.if" => &[("condition", 0)],
        "affine.dma_start" => &[("src_map", 1), ("dst_map", 1), ("tag_map", 1)],
        "affine.dma_wait" => &[("tag_map", 1)],
        _ => &[],
    }
}

/// One map or set of an op.
#[derive(Clone)]
pub(crate) struct Slot {
    pub(crate) name: &'static str,
    attribute: Attribute,
    pub(crate) operands: Range<usize>,
    pub(crate) dimensions: usize,
}

/// The maps of an op, up to the first that it lacks.
pub(crate) fn slots(ir: &IsolatedOp, op: impl Into<Op>) -> List<Slot> {
    let op = op.into();
    let mut end = 0;
    let slot = |&(name, gap): &(&'static str, usize)| {
        let attribute = ir.attribute(op, name)?;
        let (dimensions, symbols) = match attribute.as_integer_set() {
            Some(set) if name == "condition" => (set.dimensions, set.symbols),
            _ => attribute.as_affine_map().map(|map| (map.dimensions, map.symbols))?,
        };
        let dimensions = dimensions as usize;
        let start = end + gap;
        end = start + dimensions + symbols as usize;
        Some(Slot { name, attribute, operands: start..end, dimensions })
    };
    layout(ir.name(op).as_str()).iter().map_while(slot).collect()
}

/// Checks that the op has its maps, that they take all operands but the last `others`, and that
/// those are of type `index`.
pub(crate) fn verify_inputs(ir: &IsolatedOp, op: Op, others: usize) -> VerifyResult {
    let slots = slots(ir, op);
    if let Some((name, _)) = layout(ir.name(op).as_str()).get(slots.len()) {
        return Err(format!("needs an affine map as its '{name}'").into());
    }
    let needed = slots.last().map_or(0, |slot| slot.operands.end) + others;
    let given = ir.num_operands(op);
    ensure!(given == needed, "has {given} operands, but its dimensions and symbols need {needed}");
    for index in slots.into_iter().flat_map(|slot| slot.operands) {
        let ty = ir.type_of(ir.operand(op, index));
        ensure!(ty == Type::INDEX, "operand #{index} must be an index, but is '{ty}'");
    }
    Ok(())
}

impl Slot {
    /// For a set, the map that gives what its constraints compare with zero.
    pub(crate) fn get(&self, ir: &IsolatedOp, op: Op) -> ValueMap {
        let map = match self.attribute.as_integer_set() {
            Some(set) => set_as_map(set),
            None => self.attribute.as_affine_map().expect("a slot has a map or a set").clone(),
        };
        ValueMap { map, operands: self.operands.clone().map(|it| ir.operand(op, it)).collect() }
    }

    /// Some results of the map, with only the operands that they use, in their old order. It takes
    /// no longer for a map with many others.
    pub(crate) fn part(&self, ir: &IsolatedOp, op: Op, results: Range<usize>) -> ValueMap {
        let whole = self.attribute.as_affine_map().expect("a set is not taken in parts");
        let results = &whole.results[results];
        let input_of = |kind| match kind {
            AffineKind::Dimension(position) => Some(position as usize),
            AffineKind::Symbol(position) => Some(self.dimensions + position as usize),
            _ => None,
        };
        let mut used = List::new();
        for result in results {
            result.any(&mut |kind| {
                used.extend(input_of(kind));
                false
            });
        }
        used.sort_unstable();
        used.dedup();
        let dimensions = used.partition_point(|&input| input < self.dimensions) as u32;
        let renumber = |part: AffineExpr| {
            let new = used.binary_search(&input_of(part.kind())?).ok()? as u32;
            Some(new.checked_sub(dimensions).map_or(AffineExpr::dimension(new), AffineExpr::symbol))
        };
        let results = results.iter().map(|result| result.rewrite(&renumber)).collect();
        let map = AffineMap { dimensions, symbols: used.len() as u32 - dimensions, results };
        let operands = used.iter().map(|input| ir.operand(op, self.operands.start + input));
        ValueMap { map, operands: operands.collect() }
    }

    /// The op's other slots are out of date afterwards.
    pub(crate) fn set(&self, ir: &mut IsolatedOp, op: Op, new: ValueMap) {
        let before = ir.operands(op).take(self.operands.start);
        let after = ir.operands(op).skip(self.operands.end);
        let operands: Values = before.chain(new.operands.iter().copied()).chain(after).collect();
        let attribute = match self.attribute.as_integer_set() {
            Some(set) => {
                let pairs = set.constraints.iter().zip(&new.map.results);
                let constraints = pairs.map(|(old, &it)| old.with_expression(it)).collect();
                let AffineMap { dimensions, symbols, .. } = new.map;
                IntegerSet { dimensions, symbols, constraints }.intern().to_attribute()
            }
            None => new.map.intern().to_attribute(),
        };
        match ir.cast::<For>(op) {
            Some(op) if self.name == "lowerBoundMap" => op.set_lower_operands(ir, &new.operands),
            Some(op) => op.set_upper_operands(ir, &new.operands),
            None => ir.set_operands(op, &operands),
        }
        ir.set_attribute(op, self.name, attribute);
    }
}

pub(crate) fn set_as_map(set: &IntegerSet) -> AffineMap {
    let results = set.constraints.iter().copied().map(AffineConstraint::expression).collect();
    AffineMap { dimensions: set.dimensions, symbols: set.symbols, results }
}

/// The map with this index of a valid op.
pub(crate) fn value_map(ir: &IsolatedOp, op: impl Into<Op>, index: usize) -> ValueMap {
    let op = op.into();
    slots(ir, op)[index].get(ir, op)
}

/// Whether every divisor in the op's maps is a positive constant.
pub(crate) fn divides_safely(ir: &IsolatedOp, op: Op) -> bool {
    let may_trap = |result: &AffineExpr| {
        result.any(&mut |kind| match kind {
            AffineKind::Binary(AffineOperator::Add | AffineOperator::Mul, ..) => false,
            AffineKind::Binary(_, _, divisor) => divisor.as_constant().is_none_or(|it| it <= 0),
            _ => false,
        })
    };
    !slots(ir, op).iter().any(|slot| slot.get(ir, op).map.results.iter().any(may_trap))
}

/// Whether no dimension is a divisor or is multiplied by another, which text cannot say.
pub(crate) fn is_affine(map: &AffineMap) -> bool {
    !map.results.iter().any(|result| {
        result.any(&mut |kind| match kind {
            AffineKind::Binary(AffineOperator::Add, ..) => false,
            AffineKind::Binary(AffineOperator::Mul, lhs, _) if !lhs.has_dimension() => false,
            AffineKind::Binary(_, _, rhs) => rhs.has_dimension(),
            _ => false,
        })
    })
}
