//! Moving memory ahead of its use: prefetches, and transfers that run in the background.

use super::access::{index_count, indexes};
use super::cast::{before_cast, skip_cast};
use super::types::shape_of;
use crate::diagnostic::Diagnostic;
use crate::ensure;
use crate::ir::{
    Builder, IsolatedOp, List, OpState, Type, TypeConstraint, Value, Values, VerifyResult,
};
use crate::text::{OpParser, OpPrinter, Operand, ParseResult};

crate::keyword_enum! {
    /// What a [`Prefetch`] prepares for.
    pub enum Access: I1 {
        /// A load.
        Read = "read",
        /// A store.
        Write = "write",
    }
}

crate::keyword_enum! {
    /// Where a [`Prefetch`] puts the memory.
    pub enum Cache: I1 {
        /// The instruction cache.
        Instruction = "instr",
        /// The data cache.
        Data = "data",
    }
}

crate::op! {
    /// Asks for an element to be brought into a cache.
    pub Prefetch = "memref.prefetch" {
        operand memref: MEMREF;
        operand indices: [INDEX];
        attribute access as "isWrite": Access;
        /// From 0, for memory that is used once, to 3, for memory that should stay in the cache.
        attribute locality as "localityHint": i32;
        attribute cache as "isDataCache": Cache;
        effects: write(memref);
        syntax: "$memref[$indices], $access, locality<$locality>, $cache attr-dict : type($memref)";
        verify: verify_prefetch;
        patterns: skip_cast::<0>;
    }

    /// Starts to copy elements in the background; see [`DmaStart::transfer`].
    pub DmaStart = "memref.dma_start" {
        operand operands: [ANY];
        parse: parse_start;
        print: print_start;
        verify: |op: DmaStart, ir| op.transfer(ir).map(drop);
        patterns: start_of_casts;
    }

    /// Waits for the transfer that was started with this tag.
    pub DmaWait = "memref.dma_wait" {
        operand tag: MEMREF;
        operand tag_indices: [INDEX];
        operand num_elements: INDEX;
        syntax: "$tag[$tag_indices], $num_elements attr-dict : type($tag)";
        verify: |op: DmaWait, ir| index_count(ir, op.tag(ir), op.tag_indices(ir).len());
        patterns: skip_cast::<0>;
    }
}

fn verify_prefetch(op: Prefetch, ir: &IsolatedOp) -> VerifyResult {
    let locality = op.locality(ir);
    ensure!((0..=3).contains(&locality), "needs a locality from 0 to 3, but has {locality}");
    indexes::<0>(op.op(), ir)
}

/// The operands of a [`DmaStart`]. Each place is a memref and its indices.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Transfer {
    /// The first element that is read.
    pub source: (Value, Values),
    /// The first element that is written.
    pub target: (Value, Values),
    /// How many elements are copied.
    pub num_elements: Value,
    /// The element by which [`DmaWait`] finds the transfer.
    pub tag: (Value, Values),
    /// For a strided transfer, the stride and the number of elements in each.
    pub stride: Option<(Value, Value)>,
}

impl DmaStart {
    /// The operands by their roles, which the ranks of the memrefs decide. Fails only for an op
    /// that does not verify.
    pub fn transfer(self, ir: &IsolatedOp) -> Result<Transfer, Diagnostic> {
        let mut rest = ir.operands(self.op()).peekable();
        let take = |rest: &mut dyn Iterator<Item = Value>, role: &str, kind: TypeConstraint| {
            let value = rest.next().ok_or_else(|| format!("lacks an operand for the {role}"))?;
            let ty = ir.type_of(value);
            ensure!(kind.accepts(ty), "cannot have an operand of type '{ty}' for the {role}");
            Ok::<_, Diagnostic>(value)
        };
        let place = |rest: &mut dyn Iterator<Item = Value>, role| {
            let memref = take(rest, role, TypeConstraint::MEMREF)?;
            let indices = shape_of(ir, memref).iter().map(|_| take(rest, role, INDEX));
            Ok::<_, Diagnostic>((memref, indices.collect::<Result<_, _>>()?))
        };
        let transfer = Transfer {
            source: place(&mut rest, "source")?,
            target: place(&mut rest, "target")?,
            num_elements: take(&mut rest, "number of elements", INDEX)?,
            tag: place(&mut rest, "tag")?,
            stride: match rest.peek() {
                Some(_) => {
                    Some((take(&mut rest, "stride", INDEX)?, take(&mut rest, "stride", INDEX)?))
                }
                None => None,
            },
        };
        ensure!(rest.len() == 0, "has {} operands too many", rest.len());
        Ok(transfer)
    }
}

const INDEX: TypeConstraint = TypeConstraint::INDEX;

fn parse_start(p: &mut OpParser, state: &mut OpState) -> ParseResult {
    let source = parse_place(p)?;
    p.expect(",")?;
    let mut target = parse_place(p)?;
    p.expect(",")?;
    // The operands that follow a place's indices are of type `index` too.
    target.push(p.operand()?);
    p.expect(",")?;
    let mut tag = parse_place(p)?;
    if p.eat(",") {
        tag.push(p.operand()?);
        p.expect(",")?;
        tag.push(p.operand()?);
    }
    p.attribute_dictionary(state)?;
    for (separator, place) in [(":", source), (",", target), (",", tag)] {
        p.expect(separator)?;
        let ty = p.ty()?;
        resolve_place(p, &place, ty, state)?;
    }
    Ok(())
}

fn print_start(op: DmaStart, ir: &IsolatedOp, p: &mut OpPrinter) {
    let Ok(Transfer { source, target, num_elements, tag, stride }) = op.transfer(ir) else {
        p.text(" ");
        return p.values(op.operands(ir));
    };
    p.text(" ");
    p.separated([&source, &target], |p, (memref, indices)| print_place(p, *memref, indices));
    p.text(", ");
    p.value(num_elements);
    p.text(", ");
    print_place(p, tag.0, &tag.1);
    if let Some((stride, count)) = stride {
        p.text(", ");
        p.values([stride, count]);
    }
    p.attribute_dictionary(op, &[]);
    p.text(" : ");
    p.types_of([source.0, target.0, tag.0]);
}

fn start_of_casts(op: DmaStart, b: &mut Builder) -> Option<()> {
    let mut operands = op.operands(b).into_iter().enumerate();
    let (index, source) = operands.find_map(|(i, value)| Some((i, before_cast(b, value)?)))?;
    b.set_operand(op, index, source);
    Some(())
}

/// Takes `%memref[%i, %j]`, and gives the memref and then the indices.
fn parse_place<'a>(p: &mut OpParser<'a>) -> ParseResult<List<Operand<'a>>> {
    let mut place = List::from_elem(p.operand()?, 1);
    p.delimited("[", "]", |p| p.operand().map(|index| place.push(index)))?;
    Ok(place)
}

fn resolve_place<'a>(
    p: &mut OpParser<'a>,
    place: &List<Operand<'a>>,
    memref: Type,
    state: &mut OpState,
) -> ParseResult {
    for (position, &operand) in place.iter().enumerate() {
        state.operands.push(p.resolve(operand, if position == 0 { memref } else { Type::INDEX })?);
    }
    Ok(())
}

fn print_place(p: &mut OpPrinter, memref: Value, indices: &[Value]) {
    p.value(memref);
    p.text("[");
    p.values(indices.iter().copied());
    p.text("]");
}
