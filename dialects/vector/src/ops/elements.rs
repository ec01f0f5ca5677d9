//! Making vectors of their elements, and taking them apart.

use ir_core::ensure;
use ir_core::ir::{DYNAMIC, Inputs, IsolatedOp, Op, Shape, Type, TypeConstraint, VerifyResult};
use ir_core::text::{OpParser, OpPrinter, ParseResult};

use crate::simplify;
use crate::types::{
    Dim, FIXED, VECTOR, count, dims, element, ends, gives, is_vector, rank, same_element, shape,
    vector_or_scalar,
};

/// The index that stands for no element, in a position or in the mask of a shuffle. What is read
/// there is poison.
pub const POISON_INDEX: i64 = -1;

/// The most results that a [`ToElements`] has, since a few bytes of text can ask for any number.
const MAX_ELEMENTS: u64 = 1 << 16;

const INDICES: TypeConstraint = TypeConstraint::new("a vector of index of rank 1", |ty| {
    rank(ty) == 1 && ty.scalar() == Type::INDEX
});

const SHORT: TypeConstraint = TypeConstraint::new("a vector of at most 65536 elements", |ty| {
    is_vector(ty) && count(ty) <= MAX_ELEMENTS
});

ir_core::op! {
    /// Repeats a scalar or a vector along new leading dimensions, and along those of size 1.
    pub Broadcast = "vector.broadcast" {
        operand source: ANY;
        result vector: VECTOR;
        traits: PURE;
        syntax: "$source attr-dict : type($source) to type($vector)";
        verify: verify_broadcast;
        fold: simplify::fold_broadcast;
        patterns: simplify::broadcast_twice, simplify::broadcast_of_shape_cast;
    }

    /// The element or the smaller vector at a position. It is poison if that is out of bounds.
    pub Extract = "vector.extract" {
        operand source: VECTOR;
        operand dynamic_position: [INDEX];
        /// An index for each leading dimension, or `DYNAMIC` where the next operand gives it.
        attribute static_position: Shape;
        result result: ANY;
        traits: PURE;
        syntax: "$source[mixed($dynamic_position, $static_position)] attr-dict : \
            type($result) from type($source)";
        verify: verify_extract;
        fold: simplify::fold_extract;
        patterns: simplify::constant_position::<0>, simplify::extract_from_origin,
            simplify::extract_of_broadcast, simplify::row_of_mask;
    }

    /// A vector with another element or smaller vector at a position. It is poison if that is out
    /// of bounds.
    pub Insert = "vector.insert" {
        operand value: ANY;
        operand dest: VECTOR;
        operand dynamic_position: [INDEX];
        /// An index for each leading dimension, or `DYNAMIC` where the next operand gives it.
        attribute static_position: Shape;
        result result = dest;
        traits: PURE;
        syntax: "$value, $dest [mixed($dynamic_position, $static_position)] attr-dict : \
            type($value) into type($dest)";
        verify: verify_insert;
        fold: simplify::fold_insert;
        patterns: simplify::constant_position::<1>, simplify::insert_twice,
            simplify::insert_everything, simplify::of_splats::<2>;
    }

    /// All elements of a vector, in row-major order.
    pub ToElements = "vector.to_elements" {
        operand source: SHORT;
        result elements: [ANY];
        traits: PURE;
        infer: element_types;
        syntax: "$source attr-dict : custom<ShortVector>(type($source))";
        fold: simplify::fold_to_elements;
    }

    /// The vector that has these elements in row-major order.
    pub FromElements = "vector.from_elements" {
        operand elements: [ANY] = element(dest);
        result dest: FIXED;
        traits: PURE;
        syntax: "$elements attr-dict : type($dest)";
        verify: verify_from_elements;
        fold: simplify::fold_from_elements;
        patterns: simplify::from_one_element, simplify::from_all_elements;
    }

    /// The vector 0, 1, 2 and so on.
    pub Step = "vector.step" {
        result result: INDICES;
        traits: PURE;
        syntax: "attr-dict : type($result)";
    }

    /// The factor by which the target multiplies each scalable size.
    pub VScale = "vector.vscale" {
        result result: INDEX;
        traits: PURE;
        syntax: "attr-dict";
        result_name: |_: Op, _, _, name: &mut String| name.push_str("vscale");
    }
}

impl Broadcast {
    /// Whether a value of one type can be broadcast to the other.
    pub fn accepts(from: Type, to: Type) -> bool {
        let stretches = |(from, to): (&Dim, &Dim)| from == to || *from == Dim::UNIT;
        is_vector(to)
            && (from == to.scalar() || is_vector(from) && from.scalar() == to.scalar())
            && rank(from) <= rank(to)
            && dims(from).iter().rev().zip(dims(to).iter().rev()).all(stretches)
    }
}

/// The type of what a vector has at a position of this length.
pub(crate) fn part_type(vector: Type, length: usize) -> Type {
    vector_or_scalar(&dims(vector)[length..], vector.scalar())
}

fn verify_broadcast(op: Broadcast, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    ensure!(Broadcast::accepts(from, to), "cannot broadcast '{from}' to '{to}'");
    Ok(())
}

fn verify_position(position: &[i64], operands: usize, part: Type, whole: Type) -> VerifyResult {
    same_element(part, whole)?;
    ensure!(!is_vector(part) || rank(part) > 0, "needs a scalar in place of '{part}'");
    let length = position.len();
    ensure!(length <= rank(whole), "has {length} indices, which are too many for '{whole}'");
    let dynamic = position.iter().filter(|&&index| index == DYNAMIC).count();
    ensure!(operands == dynamic, "has {operands} operands for {dynamic} dynamic indices");
    for (&index, &size) in position.iter().zip(shape(whole)) {
        let fits = index == DYNAMIC || (POISON_INDEX..size).contains(&index);
        ensure!(fits, "has the index {index} for a dimension of size {size}");
    }
    Ok(())
}

fn verify_extract(op: Extract, ir: &IsolatedOp) -> VerifyResult {
    let (whole, part) = ends(ir, op);
    let position = op.static_position(ir);
    verify_position(&position, op.dynamic_position(ir).len(), part, whole)?;
    let wanted = part_type(whole, position.len());
    // A scalar and a vector of one element may stand for each other.
    let wraps =
        |vector, scalar| rank(vector) == 1 && count(vector) == 1 && element(vector) == scalar;
    if wraps(part, wanted) || wraps(wanted, part) { Ok(()) } else { gives(part, wanted) }
}

fn verify_insert(op: Insert, ir: &IsolatedOp) -> VerifyResult {
    let (part, whole) = ends(ir, op);
    let position = op.static_position(ir);
    verify_position(&position, op.dynamic_position(ir).len(), part, whole)?;
    let needed = rank(whole).checked_sub(rank(part));
    let length = position.len();
    ensure!(needed == Some(length), "cannot insert '{part}' into '{whole}' with {length} indices");
    Ok(())
}

/// The type of a [`ToElements`], which is checked before the results are made.
struct ShortVector;

impl ShortVector {
    fn parse(p: &mut OpParser) -> ParseResult<Type> {
        let start = p.offset();
        let ty = p.ty()?;
        let message = || format!("expected a vector of at most {MAX_ELEMENTS} elements");
        SHORT.accepts(ty).then_some(ty).ok_or_else(|| p.error_at(start, message()))
    }

    fn print(p: &mut OpPrinter, ty: Type) {
        p.ty(ty);
    }
}

fn element_types(op: &Inputs) -> Option<Vec<Type>> {
    let source = *op.operands().first().filter(|&&ty| SHORT.accepts(ty))?;
    Some(vec![source.scalar(); count(source) as usize])
}

fn verify_from_elements(op: FromElements, ir: &IsolatedOp) -> VerifyResult {
    let ty = ir.type_of(op.dest(ir));
    let given = ir.num_operands(op) as u64;
    ensure!(given == count(ty), "has {given} elements, but '{ty}' needs {}", count(ty));
    Ok(())
}
