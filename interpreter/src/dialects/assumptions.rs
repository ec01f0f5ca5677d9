//! The memref ops that promise something about their operands, and give poison if it is false.

use ir_core::dialects::memref;
use rustc_hash::FxHashMap;

use crate::{Compiler, Datum, Indices, Machine, Meaning, Result, Step};

#[ir_core::attach]
impl Meaning for memref::AssumeAlignment {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let alignment = cx.ir().attribute(cx.op(), "alignment").and_then(|it| it.as_i64());
        let alignment = alignment.expect("a valid op has one").unsigned_abs();
        Ok(cx.evaluate(move |_, mut operands| {
            // MLIR's check at run time asks this of the base, and its lowering of the first element.
            if let Datum::MemRef(memref) = &operands[0]
                && !memref.address().is_multiple_of(alignment)
                && !memref.address_at(memref.offset).is_multiple_of(alignment)
            {
                operands[0] = Datum::Poison;
            }
            Ok(operands)
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::DistinctObjects {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        Ok(cx.evaluate(|m, mut operands| {
            for index in overlapping(m, &operands)? {
                operands[index] = Datum::Poison;
            }
            Ok(operands)
        }))
    }
}

/// The places of the memrefs that share an element with another.
fn overlapping(m: &Machine, values: &[Datum]) -> Result<Vec<usize>> {
    let memrefs = || values.iter().zip(0..).filter_map(|(it, at)| Some((it.as_memref().ok()?, at)));
    let mut found = Vec::new();
    let mut owners = FxHashMap::default();
    for (memref, place) in memrefs() {
        if !memrefs().any(|(other, at)| at != place && other.buffer() == memref.buffer()) {
            continue;
        }
        m.reserve(&memref.sizes)?;
        let mut indices = Indices::new(&memref.sizes);
        while let Some(index) = indices.advance() {
            let address = memref.address_at(memref.unchecked_position(index));
            let owner = *owners.entry(address).or_insert(place);
            if owner != place {
                found.extend([owner, place]);
            }
        }
    }
    Ok(found)
}
