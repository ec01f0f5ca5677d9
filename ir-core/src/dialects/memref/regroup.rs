//! Views that split dimensions or join them.

use std::ops::Range;

use super::cast::{before_forgetful_cast, can_cast, fold_same_type, refine_result};
use super::mnemonic;
use super::types::{Layout, STRIDED, ends, is_identity, shape_of, times, with_shape};
use crate::diagnostic::Diagnostic;
use crate::dialects::extent::{Extents, count_dynamic};
use crate::dialects::unwrap::replace;
use crate::ensure;
use crate::ir::{
    Attribute, AttributeValue, Builder, DYNAMIC, IsolatedOp, MemRefType, Op, Shape, Type, Value,
    Values, VerifyResult,
};

crate::op! {
    /// Splits each dimension into a group of them.
    pub ExpandShape = "memref.expand_shape" {
        operand source: STRIDED;
        attribute reassociation: Reassociation;
        operand output_shape: [INDEX];
        attribute static_output_shape: Shape;
        result result: STRIDED;
        traits: PURE;
        syntax: "$source $reassociation output_shape [mixed($output_shape, $static_output_shape)] \
            attr-dict : type($source) into type($result)";
        result_name: mnemonic;
        verify: verify_expand;
        fold: fold_same_type;
        patterns: regroup_once, expand_of_cast;
    }

    /// Joins each group of contiguous dimensions into one.
    pub CollapseShape = "memref.collapse_shape" {
        operand source: STRIDED;
        attribute reassociation: Reassociation;
        result result: STRIDED;
        traits: PURE;
        syntax: "$source $reassociation attr-dict : type($source) into type($result)";
        result_name: mnemonic;
        verify: verify_collapse;
        fold: fold_same_type;
        patterns: regroup_once, collapse_of_cast;
    }
}

/// For each dimension of the lower rank, the dimensions of the higher rank that make it up.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reassociation(pub Vec<Range<usize>>);

impl AttributeValue for Reassociation {
    const DESCRIPTION: &'static str = "groups of the dimensions in order, such as [[0, 1], [2]]";

    fn from_attribute(attribute: Attribute) -> Option<Self> {
        let mut end = 0;
        let groups = attribute.as_array()?.iter().map(|group| {
            let group = group.as_array().filter(|group| !group.is_empty())?;
            let range = end..end + group.len();
            end = range.end;
            let given = group.iter().map(|&dimension| i64::from_attribute(dimension));
            given.eq(range.clone().map(|dimension| Some(dimension as i64))).then_some(range)
        });
        groups.collect::<Option<_>>().map(Self)
    }

    fn to_attribute(self) -> Attribute {
        let dimension = |index| (index as i64).to_attribute();
        Attribute::array(self.0.into_iter().map(|group| Attribute::array(group.map(dimension))))
    }
}

impl Reassociation {
    /// The groups that end at these dimensions.
    pub fn ending_at(ends: impl IntoIterator<Item = usize>) -> Self {
        let mut start = 0;
        Self(ends.into_iter().map(|end| std::mem::replace(&mut start, end)..end).collect())
    }

    fn ends(&self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|group| group.end)
    }

    /// The groups, if there are any, that join the static sizes `wide` into `narrow`.
    pub fn between(wide: &[i64], narrow: &[i64]) -> Option<Self> {
        let mut end = 0;
        let mut ends = Vec::new();
        for &size in narrow {
            let start = end;
            let mut product = 1;
            while end == start || product < size {
                product = times(product, *wide.get(end).filter(|&&size| size > 0)?);
                end += 1;
            }
            ends.push(end);
        }
        ends.last_mut().into_iter().for_each(|last| *last = wide.len());
        let groups = Self::ending_at(ends);
        let fits = !narrow.contains(&DYNAMIC) && groups.verify(wide, narrow).is_ok();
        fits.then_some(groups)
    }

    /// The sizes of the groups in a shape of the higher rank.
    pub fn join(&self, wide: &[i64]) -> Shape {
        let size = |sizes: &[i64]| match sizes.contains(&DYNAMIC) {
            true => DYNAMIC,
            false => sizes.iter().copied().fold(1, times),
        };
        self.0.iter().map(|group| size(&wide[group.clone()])).collect()
    }

    /// Checks that the groups join the shape `wide` into `narrow`.
    pub fn verify(&self, wide: &[i64], narrow: &[i64]) -> VerifyResult {
        let groups = self.0.len();
        let rank = narrow.len();
        ensure!(groups == rank, "has {groups} groups, but needs {rank}");
        let Some(end) = self.ends().last() else {
            ensure!(wide.iter().all(|&size| size == 1), "needs sizes of 1 to go with rank 0");
            return Ok(());
        };
        ensure!(end == wide.len(), "groups {end} dimensions, but needs {}", wide.len());
        for (index, (joined, size)) in self.join(wide).iter().zip(narrow).enumerate() {
            ensure!(joined == size, "group #{index} does not have the size of dimension {index}");
        }
        Ok(())
    }

    fn expand(&self, source: Type, sizes: &[i64]) -> Option<Type> {
        let memref = source.as_memref()?;
        let layout = Layout::of(source)?;
        if is_identity(source) {
            return Some(with_shape(&MemRefType { layout: None, ..memref.clone() }, sizes));
        }
        let mut strides = Shape::from_elem(1, sizes.len());
        for (group, mut stride) in self.0.iter().zip(layout.strides) {
            for index in group.clone().rev() {
                strides[index] = stride;
                stride = times(stride, sizes[index]);
            }
        }
        Some(Layout { sizes: sizes.into(), strides, offset: layout.offset }.into_type(memref))
    }

    /// `None` if the type shows that a group is not contiguous.
    fn collapse(&self, source: Type) -> Option<Type> {
        let (memref, Layout { sizes, strides, offset }) =
            (source.as_memref()?, Layout::of(source)?);
        if is_identity(source) {
            return Some(with_shape(
                &MemRefType { layout: None, ..memref.clone() },
                &self.join(&sizes),
            ));
        }
        let group_stride = |group: &Range<usize>| {
            // The stride of a dimension of size 1 means nothing, and a dynamic size may be 1.
            let last = group.clone().rfind(|&index| sizes[index] != 1).unwrap_or(group.start);
            let known = last == group.start || sizes[last] != DYNAMIC;
            let innermost = if known { strides[last] } else { DYNAMIC };
            let mut stride = innermost;
            for index in (group.start..group.end - 1).rev() {
                stride = times(stride, sizes[index + 1]);
                let unknown = stride == DYNAMIC || strides[index] == DYNAMIC;
                (sizes[index] == 1 || unknown || stride == strides[index]).then_some(())?;
            }
            Some(innermost)
        };
        let strides = self.0.iter().map(group_stride).collect::<Option<_>>()?;
        Some(Layout { sizes: self.join(&sizes), strides, offset }.into_type(memref))
    }
}

impl ExpandShape {
    pub(super) fn sizes(self, ir: &IsolatedOp) -> Extents {
        Extents::new(&self.static_output_shape(ir), self.output_shape(ir))
    }
}

fn verify_expand(op: ExpandShape, ir: &IsolatedOp) -> VerifyResult {
    let groups = op.reassociation(ir);
    let sizes = op.sizes(ir);
    let shape = shape_of(ir, op.result(ir));
    groups.verify(shape, shape_of(ir, op.source(ir)))?;
    gives(ir, op.op(), groups.expand(ends(ir, op).0, shape))?;
    sizes.verify("output size", shape.len())?;
    for (index, (&size, &given)) in shape.iter().zip(&sizes.numbers).enumerate() {
        ensure!(size == DYNAMIC || size == given, "output size #{index} must be {size}");
    }
    Ok(())
}

fn verify_collapse(op: CollapseShape, ir: &IsolatedOp) -> VerifyResult {
    let groups = op.reassociation(ir);
    groups.verify(shape_of(ir, op.source(ir)), shape_of(ir, op.result(ir)))?;
    gives(ir, op.op(), groups.collapse(ends(ir, op).0))
}

fn gives(ir: &IsolatedOp, op: Op, wanted: Option<Type>) -> VerifyResult {
    let (from, to) = ends(ir, op);
    let wanted = wanted
        .ok_or_else(|| Diagnostic::error(format!("needs contiguous groups, but has '{from}'")))?;
    ensure!(to == wanted, "must give '{wanted}', but gives '{to}'");
    Ok(())
}

fn collapse_of_cast(op: CollapseShape, b: &mut Builder) -> Option<()> {
    let source = before_forgetful_cast(b, op.source(b))?;
    let ty = op.reassociation(b).collapse(b.type_of(source))?;
    refine(b, op.op(), source, ty)
}

/// Makes constant sizes static, as far as the type of the source, or of what it is a cast of, is.
fn expand_of_cast(op: ExpandShape, b: &mut Builder) -> Option<()> {
    let source = before_forgetful_cast(b, op.source(b))?;
    let groups = op.reassociation(b);
    let sizes = op.sizes(b).resolved(b, 0);
    groups.verify(&sizes.numbers, shape_of(b, source)).ok()?;
    refine(b, op.op(), source, groups.expand(b.type_of(source), &sizes.numbers)?)?;
    op.set_output_shape(b, &sizes.values);
    op.set_static_output_shape(b, sizes.numbers);
    Some(())
}

fn refine(b: &mut Builder, op: Op, source: Value, ty: Type) -> Option<()> {
    can_cast(ty, ends(b, op).1).then(|| {
        b.set_operand(op, 0, source);
        refine_result(b, op, ty);
    })
}

/// What an op that splits or joins dimensions does, to a memref or a tensor.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Regrouping {
    /// Splits them, into these sizes.
    Expand(Reassociation, Extents),
    /// Joins them.
    Collapse(Reassociation),
}

impl Regrouping {
    fn of(ir: &IsolatedOp, op: Op) -> Option<Self> {
        Some(match ir.cast::<ExpandShape>(op) {
            Some(op) => Self::Expand(op.reassociation(ir), op.sizes(ir)),
            None => Self::Collapse(ir.cast::<CollapseShape>(op)?.reassociation(ir)),
        })
    }

    /// One step from `from` to `to` that does what this one and then `next` do.
    pub fn then(self, next: Self, from: &[i64], to: &[i64]) -> Option<Self> {
        let nest = |outer: Reassociation, inner: Reassociation| {
            Reassociation::ending_at(outer.ends().map(|end| inner.0[end - 1].end))
        };
        let by_shapes = || match Reassociation::between(from, to) {
            Some(groups) => Some(Self::Collapse(groups)),
            None => Some(Self::Expand(
                Reassociation::between(to, from)?,
                Extents::new(to, Values::new()),
            )),
        };
        match (self, next) {
            (Self::Collapse(first), Self::Collapse(next)) => {
                Some(Self::Collapse(nest(next, first)))
            }
            (Self::Expand(first, _), Self::Expand(next, sizes)) => {
                Some(Self::Expand(nest(first, next), sizes))
            }
            (Self::Expand(first, _), Self::Collapse(next)) => {
                // Each group that is joined must be made of whole groups that were split.
                let count = |end| first.0.binary_search_by_key(&end, |group| group.end).ok();
                let ends: Option<Vec<_>> = next.ends().map(|end| Some(count(end)? + 1)).collect();
                ends.map(|ends| Self::Collapse(Reassociation::ending_at(ends))).or_else(by_shapes)
            }
            (Self::Collapse(first), Self::Expand(next, _)) => {
                // A size that is the only unknown in its group follows from the others.
                let follows = |group: &Range<usize>| {
                    let sizes = &to[group.clone()];
                    count_dynamic(sizes) < 2 && !sizes.contains(&0)
                };
                match first == next && from == to && next.0.iter().all(follows) {
                    true => Some(Self::Collapse(Reassociation::ending_at(1..=to.len()))),
                    false => by_shapes(),
                }
            }
        }
    }
}

/// Does two regroupings in one, or in none.
fn regroup_once(op: Op, b: &mut Builder) -> Option<()> {
    let inner = b.defining_op(b.operand(op, 0))?;
    let first = Regrouping::of(b, inner)?;
    let next = Regrouping::of(b, op)?;
    let source = b.operand(inner, 0);
    let result = b.result(op, 0);
    let from = shape_of(b, source);
    let to = shape_of(b, result);
    let ty = b.type_of(result);
    let new = match first.then(next, from, to)? {
        Regrouping::Collapse(_) if b.type_of(source) == ty => source,
        Regrouping::Collapse(groups) => {
            groups.verify(from, to).ok()?;
            (groups.collapse(b.type_of(source))? == ty).then_some(())?;
            CollapseShape::build(b, source, groups, ty).result(b)
        }
        Regrouping::Expand(groups, Extents { numbers, values }) => {
            groups.verify(to, from).ok()?;
            (groups.expand(b.type_of(source), to)? == ty).then_some(())?;
            ExpandShape::build(b, source, groups, &values, numbers, ty).result(b)
        }
    };
    replace(b, op, &[new]);
    Some(())
}
