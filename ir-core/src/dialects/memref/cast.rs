//! Ops that give the same memref again, under another type or with a promise about it.

use super::mnemonic;
use super::types::{ANY_RANK, Layout, ends, keeps_element, may_equal, memref_of};
use crate::ensure;
use crate::ir::{Attribute, Builder, InsertPoint, IsolatedOp, Op, Type, Value, VerifyResult};

crate::op! {
    template Conversion {
        operand source: ANY_RANK;
        result dest: ANY_RANK;
        traits: PURE;
        syntax: "$source attr-dict : type($source) to type($dest)";
        fold: fold_same_type;
    }

    /// Forgets or asserts a rank, sizes, strides or an offset.
    pub Cast = "memref.cast": Conversion {
        result_name: mnemonic;
        verify: verify_cast;
        patterns: cast_of_cast;
    }

    /// The same buffer as another memory space sees it.
    pub MemorySpaceCast = "memref.memory_space_cast": Conversion {
        result_name: |_: Op, _, _, name: &mut String| name.push_str("memspacecast");
        verify: verify_space_cast;
        patterns: space_cast_of_space_cast;
    }

    /// Promises that a buffer starts at a multiple of a number of bytes.
    pub AssumeAlignment = "memref.assume_alignment" {
        operand memref: MEMREF;
        result result = memref;
        attribute alignment: i32;
        traits: PURE;
        syntax: "$memref, $alignment attr-dict : type($memref)";
        result_name: |_: Op, _, _, name: &mut String| name.push_str("assume_align");
        verify: verify_alignment;
        fold: fold_alignment;
    }

    /// Gives its operands again, with the promise that no two of them alias.
    pub DistinctObjects = "memref.distinct_objects" {
        operand operands: [MEMREF];
        result results: [MEMREF];
        traits: PURE;
        syntax: "$operands attr-dict : type($operands, $results)";
        verify: verify_distinct;
    }
}

/// Whether [`Cast`] can turn one memref type into the other.
pub(super) fn can_cast(from: Type, to: Type) -> bool {
    let (Some(one), Some(other)) = (from.as_memref(), to.as_memref()) else { return false };
    let layouts_agree = || {
        Layout::of(from).zip(Layout::of(to)).is_some_and(|(one, other)| {
            may_equal(&one.strides, &other.strides) && may_equal(&[one.offset], &[other.offset])
        })
    };
    (one.element, one.memory_space) == (other.element, other.memory_space)
        && match (&one.shape, &other.shape) {
            (Some(a), Some(b)) => {
                may_equal(a, b) && (one.layout == other.layout || layouts_agree())
            }
            (a, b) => a.is_some() || b.is_some(),
        }
}

fn verify_cast(op: Cast, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    ensure!(can_cast(from, to), "cannot cast '{from}' to '{to}'");
    Ok(())
}

fn verify_space_cast(op: MemorySpaceCast, ir: &IsolatedOp) -> VerifyResult {
    keeps_element(op.op(), ir)?;
    let from = memref_of(ir, op.source(ir));
    let to = memref_of(ir, op.dest(ir));
    let same = from.shape == to.shape && from.layout == to.layout;
    ensure!(same, "cannot change the shape or the layout");
    Ok(())
}

fn verify_alignment(op: AssumeAlignment, ir: &IsolatedOp) -> VerifyResult {
    let bytes = op.alignment(ir);
    ensure!(bytes > 0 && bytes.count_ones() == 1, "needs a power of two, but has {bytes}");
    Ok(())
}

fn verify_distinct(op: Op, ir: &IsolatedOp) -> VerifyResult {
    ensure!(ir.num_operands(op) > 0, "needs at least one operand");
    ensure!(ir.operand_types(op).eq(ir.result_types(op)), "must give its operands' types");
    Ok(())
}

/// For an op that changes nothing when it does not change the type.
pub(super) fn fold_same_type(op: Op, ir: &IsolatedOp, _: &[Option<Attribute>]) -> Option<Value> {
    let (from, to) = ends(ir, op);
    (from == to).then(|| ir.operand(op, 0))
}

fn fold_alignment(op: AssumeAlignment, ir: &IsolatedOp, _: &[Option<Attribute>]) -> Option<Value> {
    let earlier = ir.defined_by::<AssumeAlignment>(op.memref(ir))?;
    (earlier.alignment(ir) >= op.alignment(ir)).then(|| op.memref(ir))
}

fn cast_of_cast(op: Cast, b: &mut Builder) -> Option<()> {
    let source = b.defined_by::<Cast>(op.source(b))?.source(b);
    can_cast(b.type_of(source), b.type_of(op.dest(b))).then(|| op.set_source(b, source))
}

fn space_cast_of_space_cast(op: MemorySpaceCast, b: &mut Builder) -> Option<()> {
    let inner = b.defined_by::<MemorySpaceCast>(op.source(b))?;
    let source = inner.source(b);
    op.set_source(b, source);
    Some(())
}

/// The ranked memref that a value is a cast of.
pub(super) fn before_cast(ir: &IsolatedOp, value: Value) -> Option<Value> {
    let source = ir.defined_by::<Cast>(value)?.source(ir);
    (source != value && ir.type_of(source).shape().is_some()).then_some(source)
}

/// The memref that a value is a cast of, if its type says all that the value's does.
pub(super) fn before_forgetful_cast(ir: &IsolatedOp, value: Value) -> Option<Value> {
    let source = before_cast(ir, value)?;
    let from = Layout::of(ir.type_of(source))?;
    let to = Layout::of(ir.type_of(value))?;
    to.follows_from(&from).then_some(source)
}

/// For an op to which only the rank and the elements of the operand at `MEMREF` matter.
pub(super) fn skip_cast<const MEMREF: usize>(op: Op, b: &mut Builder) -> Option<()> {
    let source = before_cast(b, b.operand(op, MEMREF))?;
    b.set_operand(op, MEMREF, source);
    Some(())
}

/// Gives an op's first result a more exact type, and casts it back for its users.
pub(super) fn refine_result(b: &mut Builder, op: Op, ty: Type) {
    let result = b.result(op, 0);
    let old = b.type_of(result);
    if old != ty {
        b.set_type(result, ty);
        b.move_to(InsertPoint::After(op));
        let cast = Cast::build(b, result, old);
        let dest = cast.dest(b);
        b.replace_uses_if(result, dest, |_, used| used.op != cast.op());
    }
}

/// Replaces an op with a value that is the same memref as its result, if a cast can say so.
pub(super) fn replace_with_cast(b: &mut Builder, op: Op, value: Value) -> Option<()> {
    let ty = b.type_of(b.result(op, 0));
    let cast = can_cast(b.type_of(value), ty).then(|| Cast::build(b, value, ty))?;
    b.replace_with(op, cast);
    Some(())
}
