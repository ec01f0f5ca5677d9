//! The memref ops that make or inspect a view.
//!
//! Most may be speculated, so a view that is wrong is poison, and only its use is undefined.

use std::ops::Range;

use ir_core::dialects::memref;
use ir_core::ir::{DYNAMIC, Op, Shape, Type, may_equal};

use crate::{
    Choice, Compiler, Data, Datum, Machine, Meaning, MemRef, Registers, Result, Step, Stop,
    element_count, row_major_strides,
};

/// The step of an op whose first operand is a memref. Any poison operand makes all results poison.
fn inspect<R: IntoIterator<Item = Datum>>(
    cx: &mut Compiler,
    function: impl Fn(&Machine, &MemRef) -> Result<R> + Send + Sync + 'static,
) -> Step {
    let operands = cx.operands();
    let results = cx.results();
    Step::new(move |m| {
        if operands.iter().any(|&operand| m.get(operand).is_poison()) {
            m.set_all(&results, std::iter::repeat(Datum::Poison));
        } else {
            let values = function(m, m.get(operands[0]).as_memref()?)?;
            m.set_all(&results, values);
        }
        Ok(())
    })
}

/// The same for an op that gives a view, which is poison unless it is what its type says.
fn derive(
    cx: &mut Compiler,
    function: impl Fn(&Machine, &MemRef) -> Result<Option<MemRef>> + Send + Sync + 'static,
) -> Step {
    let ty = cx.result_type(0);
    let layout = ty.as_memref().and_then(|memref| memref.strides_and_offset());
    inspect(cx, move |m, source| {
        let view = function(m, source)?.and_then(|view| conform(view, ty, layout.as_ref()));
        Ok([view.map_or(Datum::Poison, Datum::from)])
    })
}

/// The view with the static strides of its type, if those lead to the same elements.
fn conform(mut view: MemRef, ty: Type, layout: Option<&(Shape, i64)>) -> Option<MemRef> {
    let fits = ty.shape().is_none_or(|shape| may_equal(shape, &view.sizes));
    if !fits || view.sizes.iter().any(|&size| size < 0) {
        return None;
    }
    let Some((strides, offset)) = layout else { return Some(view) };
    let is_empty = view.sizes.contains(&0);
    for ((stride, &size), &wanted) in view.strides.iter_mut().zip(&view.sizes).zip(strides) {
        if wanted != DYNAMIC && std::mem::replace(stride, wanted) != wanted && size > 1 && !is_empty
        {
            return None;
        }
    }
    (*offset == DYNAMIC || *offset == view.offset || is_empty).then_some(view)
}

struct SameView(#[expect(dead_code, reason = "`attach` fills it in")] Op);

#[ir_core::attach(ops(memref::Cast, memref::MemorySpaceCast))]
impl Meaning for SameView {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        Ok(derive(cx, |_, source| Ok(Some(source.clone()))))
    }
}

#[ir_core::attach]
impl Meaning for memref::Rank {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        Ok(inspect(cx, |_, memref| Ok([Datum::index(memref.sizes.len() as i64)])))
    }
}

#[ir_core::attach]
impl Meaning for memref::Dim {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let dimension = cx.operand(1);
        Ok(inspect(cx, move |m, memref| {
            let dimension = m.get(dimension).as_index()?;
            let Some(&size) = usize::try_from(dimension).ok().and_then(|at| memref.sizes.get(at))
            else {
                let rank = memref.sizes.len();
                return Err(Stop::undefined(format!("rank {rank} has no dimension {dimension}")));
            };
            Ok([Datum::index(size)])
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::ExtractAlignedPointerAsIndex {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        Ok(cx.evaluate(|m, operands| {
            if operands[0].is_poison() {
                return Ok([Datum::Poison]);
            }
            m.choose(Choice::Address);
            Ok([Datum::Bits(m.memory_mut().take_address(operands[0].as_memref()?))])
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::ExtractStridedMetadata {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        Ok(inspect(cx, |_, memref| {
            let base = memref.view(0, memref.element(), &[])?;
            let numbers = [&memref.offset].into_iter().chain(&memref.sizes).chain(&memref.strides);
            Ok([base.into()]
                .into_iter()
                .chain(numbers.map(|&it| Datum::index(it)))
                .collect::<Data>())
        }))
    }
}

/// The offsets, sizes and strides of a slice, each with the registers of its dynamic entries.
type Slice = [(Shape, Registers); 3];

macro_rules! slice {
    ($op:expr, $cx:expr) => {
        [
            ($op.static_offsets($cx.ir()), $cx.registers($op.offsets($cx.ir()))),
            ($op.static_sizes($cx.ir()), $cx.registers($op.sizes($cx.ir()))),
            ($op.static_strides($cx.ir()), $cx.registers($op.strides($cx.ir()))),
        ]
    };
}

fn read_slice(m: &Machine, slice: &Slice) -> Result<[Shape; 3]> {
    let [offsets, sizes, strides] = slice.each_ref().map(|(all, dynamic)| m.mixed(all, dynamic));
    Ok([offsets?, sizes?, strides?])
}

#[ir_core::attach]
impl Meaning for memref::ReinterpretCast {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let slice: Slice = slice!(self, cx);
        Ok(derive(cx, move |m, source| {
            let [offsets, sizes, strides] = read_slice(m, &slice)?;
            let mut view = source.clone();
            view.offset = offsets[0];
            view.sizes = sizes;
            view.strides = strides;
            Ok(Some(view))
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::SubView {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let slice: Slice = slice!(self, cx);
        let kept = kept_dimensions(&slice, cx.operand_type(0), cx.result_type(0));
        Ok(derive(cx, move |m, source| {
            let [offsets, sizes, steps] = read_slice(m, &slice)?;
            let mut view = source.clone();
            view.offset = source.unchecked_position(&offsets);
            view.sizes = kept.iter().map(|&at| sizes[at]).collect();
            view.strides =
                kept.iter().map(|&at| steps[at].wrapping_mul(source.strides[at])).collect();
            Ok(Some(view))
        }))
    }
}

/// The dimensions that a subview keeps. Among those of size 1, the strides of the types decide.
fn kept_dimensions([_, (sizes, _), (steps, _)]: &Slice, from: Type, to: Type) -> Vec<usize> {
    let strides =
        |ty: Type| ty.as_memref().and_then(|it| it.strides_and_offset()).unwrap_or_default().0;
    let scaled = |(&stride, &step): (&i64, &i64)| match stride == DYNAMIC || step == DYNAMIC {
        true => DYNAMIC,
        false => stride.wrapping_mul(step),
    };
    let full: Shape = strides(from).iter().zip(steps).map(scaled).collect();
    let wanted = strides(to);
    let shape = to.shape().unwrap_or_default();
    let choose = |minds_strides: bool| {
        let mut kept = Vec::new();
        for (dimension, &size) in sizes.iter().enumerate() {
            let has_stride = !minds_strides || full.get(dimension) == wanted.get(kept.len());
            if size != 1 || (shape.get(kept.len()) == Some(&1) && has_stride) {
                kept.push(dimension);
            }
        }
        kept
    };
    let kept = choose(true);
    if kept.iter().map(|&at| &sizes[at]).eq(shape) { kept } else { choose(false) }
}

#[ir_core::attach]
impl Meaning for memref::Transpose {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let order = self.permutation(cx.ir()).as_permutation().unwrap_or_default();
        Ok(derive(cx, move |_, source| {
            let mut view = source.clone();
            view.sizes = order.iter().map(|&at| source.sizes[at]).collect();
            view.strides = order.iter().map(|&at| source.strides[at]).collect();
            Ok(Some(view))
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::ExpandShape {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let groups = self.reassociation(cx.ir()).0;
        let shape = self.static_output_shape(cx.ir());
        let dynamic = cx.registers(self.output_shape(cx.ir()));
        Ok(derive(cx, move |m, source| {
            let mut view = source.clone();
            view.sizes = m.mixed(&shape, &dynamic)?;
            view.strides = row_major_strides(&view.sizes);
            for ((group, &size), &stride) in groups.iter().zip(&source.sizes).zip(&source.strides) {
                let sizes = &view.sizes[group.clone()];
                if element_count(sizes) != Some(size as usize) {
                    return Ok(None);
                }
                for (new, inner) in
                    view.strides[group.clone()].iter_mut().zip(row_major_strides(sizes))
                {
                    *new = inner.wrapping_mul(stride);
                }
            }
            Ok(Some(view))
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::CollapseShape {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let groups = self.reassociation(cx.ir()).0;
        Ok(derive(cx, move |_, source| {
            let merged: Option<_> =
                groups.iter().map(|group| merge(source, group.clone())).collect();
            Ok(merged.map(|(sizes, strides): (Shape, Shape)| {
                let mut view = source.clone();
                view.sizes = sizes;
                view.strides = strides;
                view
            }))
        }))
    }
}

/// The size and the stride of several dimensions as one, if their elements are evenly spaced.
fn merge(source: &MemRef, group: Range<usize>) -> Option<(i64, i64)> {
    let is_empty = source.sizes.contains(&0);
    let mut size = 1_i64;
    let mut stride = *source.strides[group.clone()].first()?;
    for dimension in group.rev().filter(|&at| source.sizes[at] != 1) {
        if size == 1 {
            stride = source.strides[dimension];
        } else if source.strides[dimension] != stride.wrapping_mul(size) && !is_empty {
            return None;
        }
        size = size.checked_mul(source.sizes[dimension])?;
    }
    Some((size, stride))
}

#[ir_core::attach]
impl Meaning for memref::View {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ty = cx.result_type(0).as_memref().expect("a valid view is a memref");
        let operands = cx.operands();
        Ok(derive(cx, move |m, source| {
            let start = source.offset.wrapping_add(m.get(operands[1]).as_index()?);
            let sizes = m.mixed(ty.shape.as_deref().unwrap_or_default(), &operands[2..])?;
            source.view(start, ty.element, &sizes).map(Some)
        }))
    }
}

#[ir_core::attach]
impl Meaning for memref::Reshape {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let shape = cx.operand(1);
        Ok(derive(cx, move |m, source| {
            let shape = m.get(shape).as_memref()?;
            m.reserve(&shape.sizes)?;
            let sizes = m.memory().read(shape)?;
            let mut view = source.clone();
            view.sizes = sizes.elements().iter().map(Datum::as_index).collect::<Result<_>>()?;
            view.strides = row_major_strides(&view.sizes);
            if element_count(&view.sizes) != element_count(&source.sizes) {
                let message = format!("{:?} elements cannot become {:?}", source.sizes, view.sizes);
                return Err(Stop::undefined(message));
            }
            Ok(Some(view))
        }))
    }
}
