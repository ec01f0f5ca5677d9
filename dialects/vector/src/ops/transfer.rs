//! Moving a box of a memref or tensor to and from a vector, in any order of dimensions.

use ir_core::ensure;
use ir_core::ir::{
    AffineExpr, AffineKind, AffineMap, Attribute, AttributeKind, AttributeValue, IsolatedOp, List,
    Op, OpState, Type, TypeKind, Value, Values, VerifyResult,
};
use ir_core::text::{OpParser, OpPrinter, Operand, ParseResult};

use crate::simplify;
use crate::types::{
    Dim, MASK, MEMREF_OR_TENSOR, RANKED_TENSOR, VECTOR, dims, element, index_count, is_integer,
    is_vector, rank, row_bits, shape, vector_of,
};

const MAP: &str = "permutation_map";
const IN_BOUNDS: &str = "in_bounds";

ir_core::op! {
    /// Reads a vector that starts at these indices. A lane that is off or past the end of its
    /// dimension is `padding`.
    pub TransferRead = "vector.transfer_read" {
        operand base: MEMREF_OR_TENSOR;
        operand indices: [INDEX];
        /// For each dimension of the vector, the one of the base that it runs along, or 0 to
        /// repeat the same elements.
        attribute permutation_map: &'static AffineMap;
        operand padding = element(base);
        /// Has the dimensions in the order of the base, and none of those that repeat.
        operand mask: Option<MASK>;
        /// For each dimension of the vector, whether it is promised to stay within the base.
        attribute in_bounds: Vec<bool>;
        result vector: VECTOR;
        traits: BUFFER_EFFECTS;
        effects: read(base);
        parse: parse_read;
        print: print_read;
        verify: verify_read;
        patterns: simplify::skip_cast::<0>, simplify::infer_in_bounds, simplify::drop_full_mask,
            simplify::read_after_write;
    }

    /// Writes a vector where [`TransferRead`] would read it, except for the lanes that are off or
    /// past the end of their dimension. For a tensor it gives a new one.
    pub TransferWrite = "vector.transfer_write" {
        operand value: VECTOR;
        operand base: MEMREF_OR_TENSOR;
        operand indices: [INDEX];
        /// For each dimension of the vector, the one of the base that it runs along.
        attribute permutation_map: &'static AffineMap;
        /// Has the dimensions in the order of the base.
        operand mask: Option<MASK>;
        /// For each dimension of the vector, whether it is promised to stay within the base.
        attribute in_bounds: Vec<bool>;
        result result: Option<RANKED_TENSOR>;
        traits: BUFFER_EFFECTS;
        effects: write(base);
        parse: parse_write;
        print: print_write;
        verify: verify_write;
        patterns: simplify::skip_cast::<1>, simplify::infer_in_bounds, simplify::drop_full_mask,
            simplify::write_after_read, simplify::write_after_write;
    }
}

/// What a read and a write have in common.
#[derive(Clone, PartialEq)]
pub(crate) struct Transfer {
    pub(crate) base: Value,
    pub(crate) indices: Values,
    pub(crate) map: &'static AffineMap,
    pub(crate) mask: Option<Value>,
    pub(crate) in_bounds: Vec<bool>,
    pub(crate) vector: Type,
}

macro_rules! transfer {
    ($op:ident, $vector:ident) => {
        impl $op {
            pub(crate) fn transfer(self, ir: &IsolatedOp) -> Transfer {
                Transfer {
                    base: self.base(ir),
                    indices: self.indices(ir),
                    map: self.permutation_map(ir),
                    mask: self.mask(ir),
                    in_bounds: self.in_bounds(ir),
                    vector: ir.type_of(self.$vector(ir)),
                }
            }
        }
    };
}

transfer!(TransferRead, vector);
transfer!(TransferWrite, value);

impl Transfer {
    pub(crate) fn of(ir: &IsolatedOp, op: Op) -> Option<Self> {
        let read = ir.cast::<TransferRead>(op).map(|read| read.transfer(ir));
        read.or_else(|| Some(ir.cast::<TransferWrite>(op)?.transfer(ir)))
    }

    pub(crate) fn mask_type(&self) -> Type {
        mask_type(self.map, self.vector)
    }
}

/// For each dimension of the vector, the one of the base that it runs along, if any.
pub(crate) fn axes(map: &AffineMap) -> List<Option<usize>> {
    let axis = |result: &AffineExpr| match result.kind() {
        AffineKind::Dimension(axis) => Some(axis as usize),
        _ => None,
    };
    map.results.iter().map(axis).collect()
}

/// The dimensions of the vector that a mask has, in the mask's order.
pub(crate) fn masked_dims(map: &AffineMap) -> List<usize> {
    let axes = axes(map);
    let mut order: List<usize> = (0..axes.len()).filter(|&dim| axes[dim].is_some()).collect();
    order.sort_by_key(|&dim| axes[dim]);
    order
}

fn mask_type(map: &AffineMap, vector: Type) -> Type {
    let all = dims(vector);
    let kept: List<Dim> =
        masked_dims(map).iter().filter_map(|&dim| all.get(dim).copied()).collect();
    vector_of(if kept.is_empty() { &[Dim::UNIT] } else { &kept }, Type::I1)
}

/// The map that the syntax leaves out: the vector spans the last dimensions, in order.
fn minor_identity(base: Type, vector: Type) -> Option<AffineMap> {
    let dimensions = shape(base).len() as u32;
    let spanned = rank(vector).checked_sub(rank(element(base)))? as u32;
    let results = (dimensions.checked_sub(spanned)?..dimensions).map(AffineExpr::dimension);
    Some(AffineMap { dimensions, symbols: 0, results: results.collect() })
}

/// The operands from the base on, as they are written.
struct Written<'a> {
    base: Operand<'a>,
    indices: List<Operand<'a>>,
    padding: Option<Operand<'a>>,
    mask: Option<Operand<'a>>,
    types_start: usize,
    types: [Type; 2],
}

impl<'a> Written<'a> {
    fn parse(p: &mut OpParser<'a>, state: &mut OpState, has_padding: bool) -> ParseResult<Self> {
        let base = p.operand()?;
        let mut indices = List::new();
        p.delimited("[", "]", |p| p.operand().map(|index| indices.push(index)))?;
        let padding = has_padding.then(|| p.expect(",").and_then(|()| p.operand())).transpose()?;
        let mask = p.eat(",").then(|| p.operand()).transpose()?;
        p.attribute_dictionary(state)?;
        p.expect(":")?;
        let types_start = p.offset();
        let first = p.ty()?;
        p.expect(",")?;
        Ok(Self { base, indices, padding, mask, types_start, types: [first, p.ty()?] })
    }

    /// Adds the operands, and the attributes that were left out.
    fn resolve(
        &self,
        p: &mut OpParser<'a>,
        state: &mut OpState,
        base: Type,
        vector: Type,
    ) -> ParseResult {
        if !(MEMREF_OR_TENSOR.accepts(base) && is_vector(vector)) {
            let message = "expected a ranked memref or tensor and a vector, in the operands' order";
            return Err(p.error_at(self.types_start, message));
        }
        let given = |state: &OpState, key| {
            state.attributes.iter().find(|(name, _)| name.as_str() == key).map(|entry| entry.1)
        };
        let implied =
            || Some(Attribute::new(AttributeKind::AffineMap(minor_identity(base, vector)?)));
        let Some(map) = given(state, MAP).or_else(implied).and_then(Attribute::as_affine_map)
        else {
            let message = format!("'{base}' and '{vector}' need an affine map as '{MAP}'");
            return Err(p.error_at(self.types_start, message));
        };
        if given(state, MAP).is_none() {
            state.set(MAP, map.to_attribute());
        }
        if given(state, IN_BOUNDS).is_none() {
            state.set(IN_BOUNDS, vec![false; map.results.len()].to_attribute());
        }
        state.operands.push(p.resolve(self.base, base)?);
        p.resolve_all(&self.indices, &vec![Type::INDEX; self.indices.len()], state)?;
        if let Some(padding) = self.padding {
            state.operands.push(p.resolve(padding, element(base))?);
        }
        if let Some(mask) = self.mask {
            state.operands.push(p.resolve(mask, mask_type(map, vector))?);
        }
        Ok(())
    }
}

fn parse_read(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let written = Written::parse(p, state, true)?;
    let [base, vector] = written.types;
    state.set_operand_segments([1, written.indices.len(), 1, written.mask.iter().len()]);
    state.results.push(vector);
    written.resolve(p, state, base, vector)
}

fn parse_write(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let value = p.operand()?;
    p.expect(",")?;
    let written = Written::parse(p, state, false)?;
    let [vector, base] = written.types;
    state.set_operand_segments([1, 1, written.indices.len(), written.mask.iter().len()]);
    state.results.extend(base.is_tensor().then_some(base));
    state.operands.push(p.resolve(value, vector)?);
    written.resolve(p, state, base, vector)
}

/// Prints from the base to the colon.
fn print_access(op: Op, ir: &IsolatedOp, p: &mut OpPrinter, it: &Transfer, padding: Option<Value>) {
    p.value(it.base);
    p.text("[");
    p.values(it.indices.iter().copied());
    p.text("]");
    for value in padding.into_iter().chain(it.mask) {
        p.text(", ");
        p.value(value);
    }
    let mut implied: List<&str> = List::new();
    if minor_identity(ir.type_of(it.base), it.vector).as_ref() == Some(it.map) {
        implied.push(MAP);
    }
    if !it.in_bounds.contains(&true) {
        implied.push(IN_BOUNDS);
    }
    p.attribute_dictionary(op, &implied);
    p.text(" : ");
}

fn print_read(op: TransferRead, ir: &IsolatedOp, p: &mut OpPrinter) {
    p.text(" ");
    print_access(op.op(), ir, p, &op.transfer(ir), Some(op.padding(ir)));
    p.types_of([op.base(ir), op.vector(ir)]);
}

fn print_write(op: TransferWrite, ir: &IsolatedOp, p: &mut OpPrinter) {
    p.text(" ");
    p.value(op.value(ir));
    p.text(", ");
    print_access(op.op(), ir, p, &op.transfer(ir), None);
    p.types_of([op.value(ir), op.base(ir)]);
}

fn verify_map(map: &AffineMap, base: Type, vector: Type) -> VerifyResult {
    let fits = map.dimensions as usize == shape(base).len() && map.symbols == 0;
    ensure!(fits, "needs a map from the dimensions of '{base}', with no symbols");
    let fits = map.results.len() + rank(element(base)) == rank(vector);
    ensure!(fits, "needs a map with a result for each dimension that '{vector}' spans in '{base}'");
    let mut seen = vec![false; shape(base).len()];
    for (result, axis) in map.results.iter().zip(axes(map)) {
        let fits = match axis.and_then(|axis| seen.get_mut(axis)) {
            Some(seen) => !std::mem::replace(seen, true),
            None => result.as_constant() == Some(0),
        };
        ensure!(fits, "needs a map whose results are distinct dimensions or 0");
    }
    Ok(())
}

fn verify_transfer(op: Op, ir: &IsolatedOp, it: &Transfer) -> VerifyResult {
    let base = ir.type_of(it.base);
    let vector = it.vector;
    ensure!(ir.attribute(op, "masked").is_none(), "takes '{IN_BOUNDS}' in place of 'masked'");
    index_count(base, it.indices.len())?;
    verify_map(it.map, base, vector)?;
    let bits = row_bits(vector).zip(row_bits(element(base)));
    let fits = bits.is_none_or(|(row, unit)| row.checked_rem(unit).is_none_or(|rest| rest == 0));
    ensure!(fits, "needs whole elements of '{base}' in a row of '{vector}'");
    let needed = it.map.results.len();
    ensure!(it.in_bounds.len() == needed, "needs {needed} flags in '{IN_BOUNDS}'");
    if let Some(mask) = it.mask {
        ensure!(!is_vector(element(base)), "cannot have a mask, as '{base}' holds vectors");
        let found = ir.type_of(mask);
        let wanted = it.mask_type();
        ensure!(found == wanted, "needs the mask '{wanted}', but has '{found}'");
    }
    Ok(())
}

fn verify_read(op: TransferRead, ir: &IsolatedOp) -> VerifyResult {
    let padding = ir.type_of(op.padding(ir));
    let is_opaque = matches!(padding.kind(), TypeKind::Dialect(_) | TypeKind::Opaque(_));
    let fits = is_vector(padding) || is_integer(padding) || padding.is_float() || is_opaque;
    ensure!(fits, "cannot read elements of type '{padding}' into a vector");
    verify_transfer(op.op(), ir, &op.transfer(ir))
}

fn verify_write(op: TransferWrite, ir: &IsolatedOp) -> VerifyResult {
    let transfer = op.transfer(ir);
    verify_transfer(op.op(), ir, &transfer)?;
    ensure!(!axes(transfer.map).contains(&None), "cannot write along a dimension that repeats");
    let base = ir.type_of(transfer.base);
    let fits = ir.result_types(op.op()).eq(base.is_tensor().then_some(base));
    ensure!(fits, "must give the type of its base if that is a tensor, and else nothing");
    Ok(())
}
