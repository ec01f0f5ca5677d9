//! The three transforms of a 2-D convolution by Winograd's algorithm, `Aᵀ((G g Gᵀ) ⊙ (Bᵀ d B))A`.
//!
//! A filter that is one element high or wide is transformed in the other direction only.

use ir_core::ensure;
use ir_core::ir::{DYNAMIC, IsolatedOp, Op, Type, TypeConstraint, Value, VerifyResult, may_equal};

use crate::destination::{element_of, shape_of};
use crate::dimensions::describe;

ir_core::keyword_enum! {
    /// The variant `F(m, r)` of the algorithm, which gives `m` outputs at once for a filter of size `r`.
    pub enum WinogradFmr: I32 {
        /// `F(2, 3)`.
        F2R3 = "F_2_3",
        /// `F(4, 3)`.
        F4R3 = "F_4_3",
        /// `F(2, 5)`.
        F2R5 = "F_2_5",
    }
}

impl WinogradFmr {
    /// The size of a tile of the output.
    pub fn m(self) -> i64 {
        if self == Self::F4R3 { 4 } else { 2 }
    }

    /// The size of the filter.
    pub fn r(self) -> i64 {
        if self == Self::F2R5 { 5 } else { 3 }
    }

    /// The size of a tile of the input, and of every transformed tile.
    pub fn alpha(self) -> i64 {
        self.m() + self.r() - 1
    }
}

const RANK_4: TypeConstraint = TypeConstraint::new("a tensor of rank 4", |ty| has_rank(ty, 4));
const RANK_6: TypeConstraint = TypeConstraint::new("a tensor of rank 6", |ty| has_rank(ty, 6));

fn has_rank(ty: Type, rank: usize) -> bool {
    ty.is_tensor() && ty.shape().is_some_and(|shape| shape.len() == rank)
}

ir_core::op! {
    template Transform {
        attribute fmr: WinogradFmr;
        traits: NO_EFFECTS;
        syntax: "attr-dict fmr($fmr) ins($input : type($input)) outs($output : type($output)) -> type($result)";
    }

    /// Computes `G g Gᵀ` for each filter: from `F×H×W×C` to `α×α×C×F`.
    pub WinogradFilterTransform = "linalg.winograd_filter_transform": Transform {
        operand input: RANK_4;
        operand output: RANK_4;
        result result = output;
        verify: verify_filter;
    }

    /// Computes `Bᵀ d B` for each tile of an image: from `N×H×W×C` to `α×α×rows×columns×N×C`.
    pub WinogradInputTransform = "linalg.winograd_input_transform": Transform {
        operand input: RANK_4;
        operand output: RANK_6;
        result result = output;
        verify: verify_input;
    }

    /// Adds `Aᵀ y A` to each tile of the output: from `α×α×rows×columns×N×F` to `N×H×W×F`.
    pub WinogradOutputTransform = "linalg.winograd_output_transform": Transform {
        operand input: RANK_6;
        operand output: RANK_4;
        result result = output;
        verify: verify_output;
    }
}

struct Transform(Op);

#[ir_core::attach(ops(WinogradFilterTransform, WinogradInputTransform, WinogradOutputTransform))]
impl ir_tensor::DestinationStyle for Transform {
    fn destination(&self, ir: &IsolatedOp, _: usize) -> Option<Value> {
        Some(ir.operand(self.0, 1))
    }
}

fn verify_filter(op: WinogradFilterTransform, ir: &IsolatedOp) -> VerifyResult {
    let fmr = op.fmr(ir);
    let filter = shape_of(ir, op.input(ir));
    let window = &filter[1..3];
    ensure!(
        window.iter().all(|&size| size == fmr.r() || size == 1) && window != [1, 1],
        "needs a filter of size {} in at least one direction, and of size 1 in any other",
        fmr.r()
    );
    let tile = |size| if size == 1 { 1 } else { fmr.alpha() };
    gives(op.op(), ir, &[tile(window[0]), tile(window[1]), filter[3], filter[0]])
}

fn verify_input(op: WinogradInputTransform, ir: &IsolatedOp) -> VerifyResult {
    let fmr = op.fmr(ir);
    let image = shape_of(ir, op.input(ir));
    let output = shape_of(ir, op.output(ir));
    let [(height, rows), (width, columns)] = [0, 1].map(|axis| match image[1 + axis] {
        DYNAMIC => (fmr.alpha(), DYNAMIC),
        size if output[axis] == 1 => (1, size),
        size => (fmr.alpha(), (size - (fmr.r() - 1)) / fmr.m()),
    });
    gives(op.op(), ir, &[height, width, rows, columns, image[0], image[3]])
}

fn verify_output(op: WinogradOutputTransform, ir: &IsolatedOp) -> VerifyResult {
    let fmr = op.fmr(ir);
    let tiles = shape_of(ir, op.input(ir));
    let size = |axis: usize| match (tiles[axis], tiles[2 + axis]) {
        (DYNAMIC, _) | (_, DYNAMIC) => Ok(DYNAMIC),
        (1, count) => Ok(count),
        (size, count) if size == fmr.alpha() => Ok(count.saturating_mul(fmr.m())),
        (size, _) => Err(format!("needs tiles of size {} or 1, but has {size}", fmr.alpha())),
    };
    gives(op.op(), ir, &[tiles[4], size(0)?, size(1)?, tiles[5]])
}

fn gives(op: Op, ir: &IsolatedOp, shape: &[i64]) -> VerifyResult {
    let element = element_of(ir, ir.operand(op, 0));
    let output = ir.operand(op, 1);
    ensure!(
        may_equal(shape_of(ir, output), shape) && element_of(ir, output) == element,
        "needs an output of shape {} with elements of '{element}', but has '{}'",
        describe(shape),
        ir.type_of(output)
    );
    Ok(())
}
