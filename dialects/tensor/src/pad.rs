//! Adding a border.

use std::iter::zip;

use ir_core::dialects::{Extent, Extents};
use ir_core::ensure;
use ir_core::ir::{
    Builder, DYNAMIC, Effects, InsertPoint, IsolatedOp, Shape, Speculate, Value, VerifyResult,
    may_equal,
};

use crate::cast::asserted;
use crate::create::{verify_body, yielded};
use crate::types::{
    RANKED_TENSOR, ends, is_all_static, same_element, shape_of, shapes_agree, with_shape,
};
use crate::{Cast, before_forgetful_cast, cast_to, refine_result, replace, result_name};

ir_core::op! {
    /// A tensor with further elements before and after it in each dimension. The region yields
    /// each of them, given its indices in the result.
    pub Pad = "tensor.pad" {
        operand source: RANKED_TENSOR;
        operand low: [INDEX];
        operand high: [INDEX];
        attribute static_low: Shape;
        attribute static_high: Shape;
        /// Keeps the op, and so a copy of the source, even if it adds nothing.
        flag nofold;
        result result: RANKED_TENSOR;
        region region;
        traits: RECURSIVE_EFFECTS, SINGLE_BLOCK;
        implements: Speculate;
        syntax: "$source (nofold$nofold)? low[mixed($low, $static_low)] \
            high[mixed($high, $static_high)] $region attr-dict : type($source) to type($result)";
        result_name: result_name;
        verify: verify_pad;
        patterns: idle_pad, static_pad, pad_once;
    }
}

impl Pad {
    /// How many elements come before the source in each dimension, and how many after it.
    pub fn widths(self, ir: &IsolatedOp) -> [Extents; 2] {
        [
            Extents::new(&self.static_low(ir), self.low(ir)),
            Extents::new(&self.static_high(ir), self.high(ir)),
        ]
    }

    /// Sets both [`widths`](Self::widths).
    pub fn set_widths(self, ir: &mut IsolatedOp, [low, high]: [Extents; 2]) {
        self.set_low(ir, &low.values);
        self.set_high(ir, &high.values);
        self.set_static_low(ir, low.numbers);
        self.set_static_high(ir, high.numbers);
    }

    /// The value of every new element, if the region only yields one from outside, or a constant.
    pub fn padding_value(self, ir: &IsolatedOp) -> Option<Value> {
        let value = yielded(ir, self.op())?;
        let is_outside = ir.defining_block(value) != ir.entry_block(self.region(ir));
        let is_uniform = is_outside || ir.constant_of(value).is_some();
        (is_uniform && ir.effects(self.op()) == Effects::NONE).then_some(value)
    }
}

impl Speculate for Pad {
    fn is_speculatable(&self, ir: &IsolatedOp) -> bool {
        is_all_static(ir, self.op()) && self.widths(ir).iter().all(is_static)
    }
}

/// Whether all widths are numbers, and none is negative.
fn is_static(widths: &Extents) -> bool {
    widths.numbers.iter().all(|&width| width >= 0)
}

/// The shape with its border, static where all three numbers are. `None` if a sum is no size.
fn padded(shape: &[i64], [low, high]: &[Extents; 2]) -> Option<Shape> {
    let sum =
        |(&size, (&low, &high)): (&i64, (&i64, &i64))| match [size, low, high].contains(&DYNAMIC) {
            true => Some(DYNAMIC),
            false => size.checked_add(low)?.checked_add(high).filter(|&sum| sum >= 0),
        };
    zip(shape, zip(&low.numbers, &high.numbers)).map(sum).collect()
}

fn verify_pad(op: Pad, ir: &IsolatedOp) -> VerifyResult {
    let (from, to) = ends(ir, op);
    let shape = shape_of(ir, op.source(ir));
    let given = shape_of(ir, op.result(ir));
    let widths = op.widths(ir);
    widths[0].verify("low width", shape.len())?;
    widths[1].verify("high width", shape.len())?;
    same_element(from, to)?;
    ensure!(given.len() == shape.len(), "needs one rank, but has '{from}' and '{to}'");
    let computed =
        padded(shape, &widths).ok_or("has widths that make a size negative or too large")?;
    for (dimension, (size, &given)) in zip(computed, given).enumerate() {
        let fits = size == DYNAMIC || size == given;
        ensure!(fits, "must give the size {size} in dimension {dimension}, but gives '{to}'");
    }
    verify_body(op.op(), ir)
}

fn idle_pad(op: Pad, b: &mut Builder) -> Option<()> {
    let (from, to) = ends(b, op);
    let is_idle = !op.nofold(b) && op.widths(b).iter().all(|widths| widths.are_all(0));
    let source = (is_idle && shapes_agree(from, to)).then(|| op.source(b))?;
    let value = cast_to(b, source, to);
    replace(b, op, value)
}

/// Makes static what constant widths, or the source of a cast, tell.
fn static_pad(op: Pad, b: &mut Builder) -> Option<()> {
    let old = op.widths(b);
    let widths = old.each_ref().map(|widths| widths.resolved(b, 0));
    let source = before_forgetful_cast(b, op.source(b)).unwrap_or(op.source(b));
    (widths != old || source != op.source(b)).then_some(())?;
    refine(op, b, source, widths)
}

/// Changes to an equal source and widths, if the result's type agrees with them.
fn refine(op: Pad, b: &mut Builder, source: Value, widths: [Extents; 2]) -> Option<()> {
    let result = op.result(b);
    let given = shape_of(b, result);
    let computed = padded(shape_of(b, source), &widths)?;
    may_equal(&computed, given).then_some(())?;
    let shape: Shape = zip(computed, given).map(|(size, &given)| size.max(given)).collect();
    let ty = with_shape(b.type_of(result), &shape)?;
    op.set_source(b, source);
    op.set_widths(b, widths);
    refine_result(b, result, ty);
    Some(())
}

/// Adds two borders of one value in one go.
fn pad_once(op: Pad, b: &mut Builder) -> Option<()> {
    let inner = b.defined_by::<Pad>(op.source(b)).filter(|&inner| inner.op() != op.op())?;
    let is_same = op.padding_value(b)? == inner.padding_value(b)?;
    (is_same && !op.nofold(b) && !inner.nofold(b)).then_some(())?;
    let add = |(one, other): (Extent, Extent)| match (one, other) {
        (Extent::Static(0), width) | (width, Extent::Static(0)) => Some(width),
        (Extent::Static(one @ 0..), Extent::Static(other @ 0..)) => {
            one.checked_add(other).map(Extent::Static)
        }
        _ => None,
    };
    let [low, high] = [0, 1].map(|side| {
        zip(op.widths(b)[side].iter(), inner.widths(b)[side].iter()).map(add).collect::<Option<_>>()
    });
    let source = inner.source(b);
    refine(op, b, source, [low?, high?])
}

/// Gives the result the sizes that its only user asserts.
pub(crate) fn pad_as_cast(cast: Cast, b: &mut Builder) -> Option<()> {
    let pad = asserted::<Pad>(b, cast)?;
    let result = pad.result(b);
    let may_move = b.has_one_use(result)
        && b.block_of(pad) == b.block_of(cast)
        && b.effects(pad.op()) == Effects::NONE;
    may_move.then_some(())?;
    // The assertion must not be made before ops that may keep the cast from running.
    b.detach(pad);
    b.insert(pad, InsertPoint::Before(cast.op()));
    let ty = ends(b, cast).1;
    b.set_type(result, ty);
    replace(b, cast, result)
}
