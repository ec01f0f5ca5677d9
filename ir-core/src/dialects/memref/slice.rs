//! Views that are given by offsets, sizes and strides.

use super::cast::{before_forgetful_cast, can_cast, refine_result, replace_with_cast};
use super::types::{
    ANY_RANK, Layout, STRIDED, ends, is_static, keeps_element, keeps_space, memref_of, plus,
    shape_of, times,
};
use super::{Cast, Dim, ExtractStridedMetadata, mnemonic};
use crate::dialects::extent::{Extent, Extents, Slice, index_constant};
use crate::ensure;
use crate::ir::{Attribute, Builder, IsolatedOp, List, Shape, Type, Value, VerifyResult};

crate::op! {
    /// A part of a memref. The result may leave out dimensions of size 1.
    pub SubView = "memref.subview" {
        operand source: STRIDED;
        operand offsets: [INDEX];
        operand sizes: [INDEX];
        operand strides: [INDEX];
        attribute static_offsets: Shape;
        attribute static_sizes: Shape;
        attribute static_strides: Shape;
        result result: STRIDED;
        traits: PURE;
        syntax: "$source[mixed($offsets, $static_offsets)] [mixed($sizes, $static_sizes)] \
            [mixed($strides, $static_strides)] attr-dict : type($source) to type($result)";
        result_name: mnemonic;
        verify: verify_subview;
        patterns: subview_of_constants, subview_of_cast, whole_subview;
    }

    /// The buffer of a memref with a new offset, counted from its start, and new sizes and strides.
    pub ReinterpretCast = "memref.reinterpret_cast" {
        operand source: ANY_RANK;
        operand offsets: [INDEX];
        operand sizes: [INDEX];
        operand strides: [INDEX];
        attribute static_offsets: Shape;
        attribute static_sizes: Shape;
        attribute static_strides: Shape;
        result result: STRIDED;
        traits: PURE;
        syntax: "$source to offset: [mixed($offsets, $static_offsets)], \
            sizes: [mixed($sizes, $static_sizes)], strides: [mixed($strides, $static_strides)] \
            attr-dict : type($source) to type($result)";
        result_name: mnemonic;
        verify: verify_reinterpret;
        fold: fold_reinterpret;
        patterns: reinterpret_of_constants, reinterpret_of_own_metadata, reinterpret_of_view;
    }
}

macro_rules! slice_accessors {
    ($($op:ty),*) => {$(
        impl $op {
            pub(super) fn slice(self, ir: &IsolatedOp) -> Slice {
                Slice {
                    offsets: Extents::new(&self.static_offsets(ir), self.offsets(ir)),
                    sizes: Extents::new(&self.static_sizes(ir), self.sizes(ir)),
                    strides: Extents::new(&self.static_strides(ir), self.strides(ir)),
                }
            }

            fn set_slice(self, ir: &mut IsolatedOp, Slice { offsets, sizes, strides }: Slice) {
                self.set_offsets(ir, &offsets.values);
                self.set_sizes(ir, &sizes.values);
                self.set_strides(ir, &strides.values);
                self.set_static_offsets(ir, offsets.numbers);
                self.set_static_sizes(ir, sizes.numbers);
                self.set_static_strides(ir, strides.numbers);
            }
        }
    )*};
}

slice_accessors!(SubView, ReinterpretCast);

impl Layout {
    /// The layout of a part of a memref, with all its dimensions.
    fn of_slice(slice: &Slice, source: Type) -> Option<Layout> {
        let Layout { strides, offset, .. } = Layout::of(source)?;
        let scaled = |list: &Extents| -> Shape {
            list.numbers.iter().zip(&strides).map(|(&a, &b)| times(a, b)).collect()
        };
        Some(Layout {
            sizes: slice.sizes.numbers.clone(),
            strides: scaled(&slice.strides),
            offset: scaled(&slice.offsets).into_iter().fold(offset, plus),
        })
    }
}

impl SubView {
    /// Which of the source's dimensions the result has, if its type is right.
    fn kept_dimensions(self, ir: &IsolatedOp) -> Option<List<usize>> {
        let (from, to) = ends(ir, self);
        let full = Layout::of_slice(&self.slice(ir), from)?;
        let result = Layout::of(to)?;
        let mut wanted = result.sizes.iter().zip(&result.strides).rev().peekable();
        let mut kept = List::new();
        for (index, dimension) in full.sizes.iter().zip(&full.strides).enumerate().rev() {
            match wanted.next_if_eq(&dimension) {
                Some(_) => kept.push(index),
                None if *dimension.0 == 1 => {}
                None => return None,
            }
        }
        kept.reverse();
        (wanted.next().is_none() && full.offset == result.offset).then_some(kept)
    }

    pub(super) fn kept_sizes(self, ir: &IsolatedOp) -> Option<Extents> {
        let sizes: Vec<Extent> = self.slice(ir).sizes.iter().collect();
        Some(self.kept_dimensions(ir)?.into_iter().map(|index| sizes[index]).collect())
    }

    /// Changes to an equal source and slice of which more is static, if that is still valid.
    fn refine(self, b: &mut Builder, source: Value, slice: Slice) -> Option<()> {
        slice.verify_bounds(shape_of(b, source)).ok()?;
        let full = Layout::of_slice(&slice, b.type_of(source))?;
        let kept = self.kept_dimensions(b)?;
        let keep = |all: &Shape| kept.iter().map(|&index| all[index]).collect();
        let layout = Layout { sizes: keep(&full.sizes), strides: keep(&full.strides), ..full };
        let old = b.type_of(self.result(b));
        let unchanged = Layout::of(old).as_ref() == Some(&layout);
        let ty = if unchanged { old } else { layout.into_type(memref_of(b, source)) };
        can_cast(ty, old).then(|| {
            self.set_source(b, source);
            self.set_slice(b, slice);
            refine_result(b, self.op(), ty);
        })
    }
}

fn verify_subview(op: SubView, ir: &IsolatedOp) -> VerifyResult {
    let (slice, shape, (from, to)) = (op.slice(ir), shape_of(ir, op.source(ir)), ends(ir, op));
    slice.verify(shape.len(), shape.len())?;
    keeps_space(op.op(), ir)?;
    keeps_element(op.op(), ir)?;
    if op.kept_dimensions(ir).is_none()
        && let Some(full) = Layout::of_slice(&slice, from)
    {
        let full = full.into_type(memref_of(ir, op.source(ir)));
        let error = format!("must give '{full}', less any dimensions of size 1, but gives '{to}'");
        return Err(error.into());
    }
    slice.verify_bounds(shape)
}

fn subview_of_constants(op: SubView, b: &mut Builder) -> Option<()> {
    let source = op.source(b);
    let slice = op.slice(b).with_constants(b)?;
    op.refine(b, source, slice)
}

fn subview_of_cast(op: SubView, b: &mut Builder) -> Option<()> {
    let source = before_forgetful_cast(b, op.source(b))?;
    let slice = op.slice(b);
    op.refine(b, source, slice)
}

/// A subview of all of its source is that source.
fn whole_subview(op: SubView, b: &mut Builder) -> Option<()> {
    let source = op.source(b);
    let slice = op.slice(b);
    let is_dim = |value, dimension| {
        b.defined_by::<Dim>(value).is_some_and(|dim| {
            dim.source(b) == source && index_constant(b, dim.index(b)) == Some(dimension as i64)
        })
    };
    let whole = slice.offsets.are_all(0)
        && slice.strides.are_all(1)
        && slice.sizes.iter().enumerate().all(|(dimension, size)| {
            super::query::size(b, source, dimension) == Some(size)
                || matches!(size, Extent::Dynamic(value) if is_dim(value, dimension))
        });
    whole.then(|| replace_with_cast(b, op.op(), source))?
}

fn verify_reinterpret(op: ReinterpretCast, ir: &IsolatedOp) -> VerifyResult {
    let slice = op.slice(ir);
    let result = op.result(ir);
    slice.verify(1, shape_of(ir, result).len())?;
    keeps_space(op.op(), ir)?;
    keeps_element(op.op(), ir)?;
    let given = Layout {
        offset: slice.offsets.numbers[0],
        sizes: slice.sizes.numbers,
        strides: slice.strides.numbers,
    };
    let ty = ir.type_of(result);
    ensure!(
        Layout::of(ty).is_some_and(|layout| layout.follows_from(&given)),
        "gives '{ty}', which does not follow from '{}'",
        given.into_type(memref_of(ir, result))
    );
    Ok(())
}

fn fold_reinterpret(
    op: ReinterpretCast,
    ir: &IsolatedOp,
    _: &[Option<Attribute>],
) -> Option<Value> {
    let (from, to) = ends(ir, op);
    (from == to && is_static(to)).then(|| op.source(ir))
}

fn reinterpret_of_constants(op: ReinterpretCast, b: &mut Builder) -> Option<()> {
    let slice = op.slice(b).with_constants(b)?;
    op.set_slice(b, slice);
    Some(())
}

/// Putting a memref together from its own parts gives that memref.
fn reinterpret_of_own_metadata(op: ReinterpretCast, b: &mut Builder) -> Option<()> {
    let parts = b.defined_by::<ExtractStridedMetadata>(op.source(b))?;
    let source = parts.source(b);
    let slice = op.slice(b);
    let layout = Layout::of(b.type_of(source))?;
    let own = b.results(parts.op()).skip(1).zip(layout.numbers());
    let given = slice.offsets.iter().chain(slice.sizes.iter()).chain(slice.strides.iter());
    let same = slice.sizes.numbers.len() == layout.sizes.len()
        && given.zip(own).all(|(given, (value, number))| {
            given == Extent::Dynamic(value) || given == Extent::Static(number)
        });
    same.then(|| replace_with_cast(b, op.op(), source))?
}

/// Only the source's buffer matters, so views that start where it does can be skipped.
fn reinterpret_of_view(op: ReinterpretCast, b: &mut Builder) -> Option<()> {
    let view = b.defining_op(op.source(b))?;
    let same_buffer = b.is::<Cast>(view)
        || b.is::<ReinterpretCast>(view)
        || b.is::<ExtractStridedMetadata>(view)
        || b.cast::<SubView>(view).is_some_and(|view| view.slice(b).offsets.are_all(0));
    let source = same_buffer.then(|| b.operand(view, 0)).filter(|&new| new != op.source(b))?;
    op.set_source(b, source);
    Some(())
}
