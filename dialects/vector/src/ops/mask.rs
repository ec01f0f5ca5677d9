//! Making masks, and running an op under one.

use ir_core::ensure;
use ir_core::ir::{
    IsolatedOp, Op, OpState, OpType, Shape, Type, TypeConstraint, Values, VerifyResult,
};
use ir_core::text::{Omit, OpParser, OpPrinter, ParseResult};

use super::{Contract, Gather, MultiReduction, OuterProduct, Reduction, Transfer, TransferRead};
use crate::simplify;
use crate::types::{Dim, MASK, dims, is_vector, rank, vector_of};

const BOOLS: TypeConstraint =
    TypeConstraint::new("a vector of i1", |ty| is_vector(ty) && ty.scalar() == Type::I1);

ir_core::op! {
    /// A mask that is on in the box from the origin up to these sizes. A scalable dimension is all
    /// on or all off.
    pub ConstantMask = "vector.constant_mask" {
        attribute mask_dim_sizes: Shape;
        result result: BOOLS;
        traits: PURE;
        syntax: "$mask_dim_sizes attr-dict : type($result)";
        verify: verify_constant_mask;
        fold: simplify::fold_constant_mask;
    }

    /// A mask that is on where each index is less than its bound, which may be any signed number.
    pub CreateMask = "vector.create_mask" {
        operand bounds: [INDEX];
        result result: BOOLS;
        traits: PURE;
        syntax: "$bounds attr-dict : type($result)";
        verify: verify_create_mask;
        patterns: simplify::constant_bounds;
    }

    /// Runs the one op in its body on the lanes that are on. Other lanes of the result come from
    /// `passthru`, if it is given.
    ///
    /// That op is a transfer, a [`Gather`], a [`Reduction`], a [`MultiReduction`], an
    /// [`OuterProduct`] or a [`Contract`].
    pub Mask = "vector.mask" {
        operand mask: MASK;
        operand passthru: Option<ANY>;
        result results: [ANY];
        region body;
        traits: RECURSIVE_EFFECTS, SPECULATABLE, SINGLE_BLOCK, NO_REGION_ARGUMENTS, PREDICATED;
        parse: parse_mask;
        print: print_mask;
        verify: verify_mask;
        patterns: simplify::unmask, simplify::mask_to_select;
    }

    /// Ends the body of a [`Mask`] with its results.
    pub Yield = "vector.yield" {
        operand values: [ANY];
        traits: PURE, RETURN_LIKE;
        syntax: "attr-dict ($values : type($values))?";
    }
}

impl Mask {
    /// The mask that an op runs under, if any.
    pub fn around(ir: &IsolatedOp, op: impl Into<Op>) -> Option<Self> {
        ir.cast(ir.parent(op)?)
    }

    /// The op that runs under the mask, unless the body only yields.
    pub fn masked_op(self, ir: &IsolatedOp) -> Option<Op> {
        ir.children(self.op()).next().filter(|&op| !ir.is::<Yield>(op))
    }

    /// The type of the mask that an op can run under, if it can.
    pub fn type_for(ir: &IsolatedOp, op: Op) -> Option<Type> {
        let lanes = if let Some(transfer) = Transfer::of(ir, op) {
            return Some(transfer.mask_type());
        } else if let Some(contract) = ir.cast::<Contract>(op) {
            contract.extents(ir)
        } else if let Some(gather) = ir.cast::<Gather>(op) {
            dims(ir.type_of(gather.indices(ir)))
        } else if ir.is::<OuterProduct>(op) {
            dims(ir.type_of(ir.result(op, 0)))
        } else if ir.is::<Reduction>(op) || ir.is::<MultiReduction>(op) {
            dims(ir.type_of(ir.operand(op, 0)))
        } else {
            return None;
        };
        Some(vector_of(&lanes, Type::I1))
    }

    /// The op that ends the body.
    pub(crate) fn end(self, ir: &IsolatedOp) -> Option<Yield> {
        ir.cast(ir.last_op(ir.entry_block(self.body(ir))?)?)
    }
}

fn bound_count(given: usize, ty: Type) -> VerifyResult {
    let needed = rank(ty).max(1);
    ensure!(given == needed, "has {given} bounds, but '{ty}' needs {needed}");
    Ok(())
}

fn verify_create_mask(op: CreateMask, ir: &IsolatedOp) -> VerifyResult {
    bound_count(ir.num_operands(op), ir.type_of(op.result(ir)))
}

fn verify_constant_mask(op: ConstantMask, ir: &IsolatedOp) -> VerifyResult {
    let ty = ir.type_of(op.result(ir));
    let bounds = op.mask_dim_sizes(ir);
    bound_count(bounds.len(), ty)?;
    for (&bound, dim) in bounds.iter().zip(dims(ty).into_iter().chain([Dim::UNIT])) {
        let size = dim.size;
        ensure!((0..=size).contains(&bound), "has the bound {bound} for a size of {size}");
        let fits = !dim.is_scalable || bound == 0 || bound == size;
        ensure!(fits, "must have a scalable dimension all on or all off");
    }
    let fits = !bounds.contains(&0) || bounds.iter().all(|&bound| bound == 0);
    ensure!(fits, "must have only bounds of 0 if it has one");
    Ok(())
}

fn parse_mask(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let operands = p.operands()?;
    let body = p.detached_region(&[])?;
    state.regions.push(body);
    let ir = p.ir();
    let last = ir.last_block(body).and_then(|block| ir.last_op(block));
    let mut end = OpState::new(Yield::op_name(), last.map_or(state.location, |op| ir.location(op)));
    end.operands = last.map(|op| ir.results(op).collect()).unwrap_or_default();
    p.ensure_terminator(body, end);
    p.attribute_dictionary(state)?;
    p.expect(":")?;
    let mut types = vec![p.ty()?];
    state.results = p.arrow_types()?;
    // MLIR writes several types with no parentheses.
    if !state.results.is_empty() && p.eat(",") {
        state.results.extend(p.types()?);
    }
    if operands.len() > 1 {
        types.push(*state.results.first().ok_or_else(|| p.expected("a result for the passthru"))?);
    }
    p.resolve_all(&operands, &types, state)
}

fn print_mask(op: Mask, ir: &IsolatedOp, p: &mut OpPrinter) {
    p.text(" ");
    p.values(ir.operands(op.op()));
    p.text(" ");
    let end = op.end(ir).filter(|&end| ir.attributes(end).is_empty());
    if let Some(end) = end {
        p.text("{ ");
        p.op_without_results(op.masked_op(ir).unwrap_or(end.op()));
        p.text(" }");
    } else {
        p.region(op.body(ir), Omit::NOTHING);
    }
    p.attribute_dictionary(op, &[]);
    p.text(" : ");
    p.types_of([op.mask(ir)]);
    if ir.num_results(op) > 0 {
        p.arrow_types(ir.result_types(op.op()));
    }
}

fn verify_mask(op: Mask, ir: &IsolatedOp) -> VerifyResult {
    let end = op.end(ir).ok_or("needs a body that ends in 'vector.yield'")?;
    ensure!(ir.children(op.op()).nth(2).is_none(), "can mask only one op");
    let fits = ir.operand_types(end.op()).eq(ir.result_types(op.op()));
    ensure!(fits, "needs results of the types that its body yields");
    if let Some(passthru) = op.passthru(ir) {
        let fits = ir.result_types(op.op()).take(1).eq([ir.type_of(passthru)]);
        ensure!(fits, "needs a result of the type of its passthru");
    }
    let Some(masked) = op.masked_op(ir) else { return Ok(()) };
    let name = ir.name(masked);
    let wanted = Mask::type_for(ir, masked).ok_or_else(|| format!("cannot mask '{name}'"))?;
    let results: Values = ir.results(masked).collect();
    ensure!(end.values(ir) == results, "must yield the results of '{name}', and nothing else");
    let found = ir.type_of(op.mask(ir));
    ensure!(found == wanted, "needs the mask '{wanted}' for '{name}', but has '{found}'");
    let takes_passthru = ir.is::<TransferRead>(masked);
    ensure!(takes_passthru || op.passthru(ir).is_none(), "cannot have a passthru for '{name}'");
    Ok(())
}
