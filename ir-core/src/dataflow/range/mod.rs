//! Integer range analysis.

mod infer;
mod interval;

pub use infer::{InferIntRange, OperandRanges};
pub use interval::IntRange;

use self::infer::{Ranges, width_on};
use super::constants::Constants;
use super::forward::Forward;
use super::transfer::{ForwardFacts, SparseForward};
use crate::diagnostic::Diagnostic;
use crate::ir::{Attribute, DenseElements, IsolatedOp, Op, Sign, Traits, Type, Value};
use crate::pass::{Analyses, Analysis};

/// A constant with more elements than this, unless all are equal, is not worth reading.
const MOST_ELEMENTS: u64 = 64;

/// The ranges of the integers in an op and in all isolated ops in it. Ops take part through
/// [`InferIntRange`].
///
/// ```
/// use ir_core::dataflow::{Constants, IntRanges};
/// use ir_core::ir::Sign;
/// use ir_core::prelude::*;
///
/// let module = ir_core::text::parse(
///     "func.func @f(%x: i8) -> i32 { %y = arith.extui %x : i8 to i32  return %y : i32 }",
/// )?;
/// let ranges = IntRanges::new(&module, &Constants::new(&module));
/// let (_, f) = module.isolated_ops().next().unwrap();
/// let wide = f.ops_of_type::<arith::ExtUI>().next().unwrap().output(f);
/// assert_eq!(ranges.get(f, wide).unwrap().bounds(Sign::Signed), Some((0, 255)));
/// # Ok::<(), Diagnostic>(())
/// ```
pub struct IntRanges(Forward<Bounding>);

impl IntRanges {
    /// Solves the analysis, leaving out the code that the constants of the same op rule out.
    pub fn new(ir: &IsolatedOp, constants: &Constants) -> Self {
        Self(Forward::solve(&Bounding, ir, constants))
    }

    /// The range of a value that `ir` holds. It has none in dead code, or unless its elements are
    /// integers or indices of at most 64 bits.
    ///
    /// The range of an `index` has 64 bits, and covers its signed value where it has only 32.
    pub fn get(&self, ir: &IsolatedOp, value: Value) -> Option<IntRange> {
        either_target(self.0.get(ir, value)?, ir.type_of(value))
    }

    /// The constant that a value is, if its range leaves only one.
    pub fn constant(&self, ir: &IsolatedOp, value: Value) -> Option<Attribute> {
        Bounding.constant(ir, value, self.0.get(ir, value)?)
    }

    /// An operand that the ranges show the op's only result to equal.
    pub fn equal_operand(&self, ir: &IsolatedOp, op: Op) -> Option<Value> {
        let rule = ir.interface::<dyn InferIntRange>(op).filter(|_| ir.num_results(op) == 1)?;
        // In dead code a use may precede its definition.
        self.0.get(ir, ir.result(op, 0))?;
        let facts = |value| self.0.get(ir, value).copied().unwrap_or(Ranges::ANY);
        let [narrow, wide] = OperandRanges::ask(ir, &facts, |it| rule.equal_operand(ir, it));
        narrow.filter(|_| narrow == wide)
    }
}

impl Analysis for IntRanges {
    type Unit = IsolatedOp;

    fn compute(ir: &IsolatedOp, analyses: &mut Analyses) -> Result<Self, Diagnostic> {
        Ok(Self::new(ir, &*analyses.get(ir)?))
    }
}

fn either_target(fact: &Ranges, ty: Type) -> Option<IntRange> {
    let wide = fact.on(1, ty)?;
    let extend = |(low, high)| IntRange::wrapping(wide.width(), low, high);
    Some(wide.union(fact.on(0, ty)?.map(Sign::Signed, wide.width(), extend)))
}

fn range_of_constant(constant: Attribute, width: u32) -> Option<IntRange> {
    let single = |number: Attribute| {
        let value = number.as_i64()?.into();
        Some(IntRange::wrapping(width, value, value))
    };
    let Some(elements) = constant.as_dense_elements() else { return single(constant) };
    let count = if elements.is_splat() { 1 } else { elements.len() };
    let mut indices = (count <= MOST_ELEMENTS).then_some(0..count)?;
    indices.try_fold(IntRange::empty(width), |all, at| Some(all.union(single(elements.get(at)?)?)))
}

struct Bounding;

impl SparseForward for Bounding {
    type Fact = Ranges;

    fn unknown(&self, _: &IsolatedOp, _: Value) -> Ranges {
        Ranges::ANY
    }

    fn transfer(&self, ir: &IsolatedOp, op: Op, facts: &mut ForwardFacts<Ranges>) {
        for result in ir.results(op) {
            let fact = if ir.has(op, Traits::CONSTANT) {
                let width = |target| width_on(target, ir.type_of(result));
                Ranges([0, 1].map(|it| range_of_constant(ir.constant_of(result)?, width(it)?)))
            } else {
                infer(ir, op, result, facts)
            };
            facts.set(result, fact);
        }
    }

    fn region_argument(
        &self,
        ir: &IsolatedOp,
        op: Op,
        argument: Value,
        facts: &ForwardFacts<Ranges>,
    ) -> Ranges {
        infer(ir, op, argument, facts)
    }

    fn constant(&self, ir: &IsolatedOp, value: Value, fact: &Ranges) -> Option<Attribute> {
        let ty = ir.type_of(value);
        let number = either_target(fact, ty)?.single()?;
        let number = Attribute::integer(ty.scalar(), number);
        if ty == ty.scalar() {
            return Some(number);
        }
        DenseElements::splat(ty, number).map(Attribute::from)
    }
}

fn infer(ir: &IsolatedOp, op: Op, value: Value, facts: &ForwardFacts<Ranges>) -> Ranges {
    let has_range = width_on(0, ir.type_of(value)).is_some();
    let Some(rule) = ir.interface::<dyn InferIntRange>(op).filter(|_| has_range) else {
        return Ranges::ANY;
    };
    let facts = |operand| facts[operand];
    Ranges(OperandRanges::ask(ir, &facts, |ranges| rule.range(ir, value, ranges)))
}
