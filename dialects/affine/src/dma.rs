//! Transfers that run in the background.
//!
//! MLIR keeps the maps of these ops among their discardable attributes, so they are no fields.

use ir_core::ensure;
use ir_core::ir::{AttributeValue, List, OpState, TypeConstraint, Values, VerifyResult};
use ir_core::prelude::*;
use ir_core::text::directives::AffineIndices;
use ir_core::text::{OpParser, OpPrinter, Operand, ParseResult};

use crate::ValueMap;
use crate::maps::{slots, verify_inputs};
use crate::simplify::{simplify_maps, skip_memref_casts};

ir_core::op! {
    template Dma {
        operand operands: [ANY];
        traits: PLACED_OPERANDS;
        print: print;
        verify: verify;
        patterns: simplify_maps, skip_memref_casts;
        omit: build;
    }

    /// Starts to copy elements in the background; see [`DmaStart::transfer`].
    pub DmaStart = "affine.dma_start": Dma {
        parse: |p, state| parse(p, state, &MAPS);
    }

    /// Waits for the transfer that was started with this tag.
    pub DmaWait = "affine.dma_wait": Dma {
        parse: |p, state| parse(p, state, &MAPS[2..]);
    }
}

const MAPS: [&str; 3] = ["src_map", "dst_map", "tag_map"];

/// A memref, and the indices of an element in it.
type Place = (Value, ValueMap);

/// The operands of a [`DmaStart`]. Each place is a memref and its indices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transfer {
    /// The first element that is read.
    pub source: (Value, ValueMap),
    /// The first element that is written.
    pub target: (Value, ValueMap),
    /// The element by which [`DmaWait`] finds the transfer.
    pub tag: (Value, ValueMap),
    /// How many elements are copied.
    pub num_elements: Value,
    /// For a strided transfer, the stride and the number of elements in each.
    pub stride: Option<(Value, Value)>,
}

impl DmaStart {
    /// Makes the op.
    pub fn build(b: &mut Builder, transfer: Transfer) -> Self {
        let Transfer { source, target, tag, num_elements, stride } = transfer;
        let stride = stride.into_iter().flat_map(<[Value; 2]>::from);
        let counts: Values = [num_elements].into_iter().chain(stride).collect();
        build(b, &MAPS, &[source, target, tag], &counts)
    }

    /// The operands by their roles.
    pub fn transfer(self, ir: &IsolatedOp) -> Transfer {
        let (places, counts) = parts(ir, self.op());
        let [source, target, tag] = places.try_into().expect("a valid transfer has three places");
        let stride = if let [_, stride, count] = counts[..] { Some((stride, count)) } else { None };
        Transfer { source, target, tag, num_elements: counts[0], stride }
    }
}

impl DmaWait {
    /// Makes the op.
    pub fn build(b: &mut Builder, tag: Value, indices: ValueMap, num_elements: Value) -> Self {
        build(b, &MAPS[2..], &[(tag, indices)], &[num_elements])
    }

    /// The tag's memref and indices.
    pub fn tag(self, ir: &IsolatedOp) -> (Value, ValueMap) {
        parts(ir, self.op()).0.remove(0)
    }

    /// How many elements the transfer has.
    pub fn num_elements(self, ir: &IsolatedOp) -> Value {
        ir.operand(self, ir.num_operands(self) - 1)
    }
}

fn build<T: OpType>(b: &mut Builder, names: &[&str], places: &[Place], counts: &[Value]) -> T {
    let mut state = b.state(T::op_name());
    for (name, (memref, indices)) in names.iter().zip(places) {
        state.operands.push(*memref);
        state.operands.extend_from_slice(&indices.operands);
        state.set(name, indices.map.clone().intern().to_attribute());
    }
    state.operands.extend_from_slice(counts);
    let op = b.create(state);
    b.cast(op).expect("the op was made with this name")
}

/// The places, and the operands after them.
fn parts(ir: &IsolatedOp, op: Op) -> (Vec<Place>, Values) {
    let slots = slots(ir, op);
    let places = slots.iter().map(|it| (ir.operand(op, it.operands.start - 1), it.get(ir, op)));
    let end = slots.last().map_or(0, |slot| slot.operands.end);
    (places.collect(), ir.operands(op).skip(end).collect())
}

fn verify(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let end = slots(ir, op).last().map_or(0, |slot| slot.operands.end);
    let is_strided = ir.is::<DmaStart>(op) && ir.num_operands(op) == end + 3;
    verify_inputs(ir, op, if is_strided { 3 } else { 1 })?;
    let (places, counts) = parts(ir, op);
    for (memref, _) in places {
        let ty = ir.type_of(memref);
        ensure!(TypeConstraint::MEMREF.accepts(ty), "needs a ranked memref, but has '{ty}'");
    }
    ensure!(counts.iter().all(|&it| ir.type_of(it) == Type::INDEX), "must count in 'index'");
    Ok(())
}

/// `%a[%i], %b[0], %tag[0], %count : memref<…>, memref<…>, memref<…>`
fn parse(p: &mut OpParser, state: &mut OpState, names: &[&str]) -> ParseResult {
    let mut places: Vec<(Operand, List<Operand>)> = Vec::new();
    for name in names {
        let memref = p.operand()?;
        let (indices, map) = AffineIndices::parse(p)?;
        state.set(name, map.to_attribute());
        places.push((memref, indices));
        p.expect(",")?;
    }
    p.separated(|p| p.operand().map(|count| places[names.len() - 1].1.push(count)))?;
    p.attribute_dictionary(state)?;
    for (position, (memref, indices)) in places.into_iter().enumerate() {
        p.expect(if position == 0 { ":" } else { "," })?;
        let ty = p.ty()?;
        state.operands.push(p.resolve(memref, ty)?);
        p.resolve_all(&indices, &vec![Type::INDEX; indices.len()], state)?;
    }
    Ok(())
}

fn print(op: Op, ir: &IsolatedOp, p: &mut OpPrinter) {
    let (places, counts) = parts(ir, op);
    p.text(" ");
    for (memref, indices) in &places {
        p.value(*memref);
        AffineIndices::print(p, &indices.operands, &indices.map);
        p.text(", ");
    }
    p.values(counts);
    p.attribute_dictionary(op, &MAPS[MAPS.len() - places.len()..]);
    p.text(" : ");
    p.types_of(places.iter().map(|place| place.0));
}
