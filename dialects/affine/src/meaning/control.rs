//! Running loops and conditionals. A parallel loop runs its iterations in row-major order.

use ir_core::dialects::memref::AtomicKind;
use ir_core::ir::{AffineConstraint, Shape};
use ir_core::prelude::*;
use ir_interpreter::num_bigint::BigInt;
use ir_interpreter::{
    Arithmetic, Choice, Compiler, Data, Datum, Indices, Machine, Meaning, Operator, Result, Step,
    Stop,
};

use super::formula::{Formula, defined};
use crate::maps::value_map;
use crate::{For, If, Parallel, ValueMap};

struct Counter {
    bounds: [Formula; 2],
    step: i64,
}

impl Counter {
    fn new(cx: &mut Compiler, bounds: [ValueMap; 2], step: i64) -> Self {
        Self { bounds: bounds.map(|bound| Formula::new(cx, bound)), step }
    }

    /// The first count, and how many there are.
    fn span(&self, m: &Machine) -> Result<(i64, i64)> {
        let first = defined(self.bounds[0].extreme(m, i64::max)?)?;
        let end = defined(self.bounds[1].extreme(m, i64::min)?)?;
        if self.step <= 0 {
            return Err(Stop::undefined("the step is not positive"));
        }
        let step = i128::from(self.step);
        let trips = ((i128::from(end) - i128::from(first) + step - 1) / step).max(0);
        if i128::from(first) + trips * step > i64::MAX.into() {
            return Err(Stop::undefined("the counter steps past the largest index"));
        }
        Ok((first, trips.try_into().unwrap_or(i64::MAX)))
    }

    fn at(&self, first: i64, trip: i64) -> Datum {
        Datum::index(first.wrapping_add(trip.wrapping_mul(self.step)))
    }
}

#[ir_core::attach]
impl Meaning for For {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let counter = Counter::new(cx, self.bounds(ir), self.step(ir).0);
        let inits = cx.registers(self.inits(ir));
        let results = cx.results();
        let body = cx.body(self.region(ir));
        Ok(Step::new(move |m| {
            let (first, trips) = counter.span(m)?;
            let mut carried = &inits[..];
            for trip in 0..trips {
                m.pass(carried, &body.arguments()[1..]);
                m.set(body.arguments()[0], counter.at(first, trip));
                carried = body.run(m)?;
            }
            m.pass(carried, &results);
            Ok(())
        }))
    }
}

#[ir_core::attach]
impl Meaning for If {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let constraints = &self.condition(cx.ir()).constraints;
        let formula = Formula::new(cx, value_map(cx.ir(), *self, 0));
        Ok(cx.one_region(move |m| {
            let fails = |(constraint, value): (&AffineConstraint, i64)| {
                value < 0 || (value > 0 && matches!(constraint, AffineConstraint::Zero(_)))
            };
            Ok(constraints.iter().zip(formula.indices(m)?).any(fails).into())
        }))
    }
}

/// What a reduction starts from, and how it takes in a value; `None` if it keeps the last.
fn reduction(cx: &Compiler, kind: AtomicKind, ty: Type) -> Result<(Datum, Option<Arithmetic>)> {
    let Some(operator) = Operator::of_atomic(kind) else { return Ok((Datum::Poison, None)) };
    let float = |value| cx.float_format(ty).map(|format| format.encode(value));
    let integer = |value: BigInt| cx.int_format(ty).map(|format| format.wrap_big(value));
    let sign_bit = || BigInt::from(1) << ty.width().unwrap_or(1).saturating_sub(1);
    let start = match kind {
        AtomicKind::MulF => float(1.0)?,
        AtomicKind::MaximumF => float(f64::NEG_INFINITY)?,
        AtomicKind::MinimumF => float(f64::INFINITY)?,
        AtomicKind::MulI => integer(1.into())?,
        AtomicKind::AndI | AtomicKind::MinU => integer((-1).into())?,
        AtomicKind::MaxS => integer(sign_bit())?,
        AtomicKind::MinS => integer(sign_bit() - 1)?,
        _ => Datum::zero(ty),
    };
    Ok((start, Some(Arithmetic::new(operator, cx.number(ty)?)?)))
}

#[ir_core::attach]
impl Meaning for Parallel {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let loops = self.bounds(ir).into_iter().zip(self.steps(ir));
        let counters: Vec<_> = loops.map(|(bounds, step)| Counter::new(cx, bounds, step)).collect();
        let kinds = self.reductions(ir);
        let depends_on_order = kinds
            .iter()
            .any(|kind| matches!(kind, AtomicKind::AddF | AtomicKind::MulF | AtomicKind::Assign));
        let typed = kinds.into_iter().zip(ir.result_types(cx.op()));
        let reductions =
            typed.map(|(kind, ty)| reduction(cx, kind, ty)).collect::<Result<Vec<_>>>()?;
        let results = cx.results();
        let body = cx.body(self.region(ir));
        Ok(Step::new(move |m| {
            let spans = counters.iter().map(|counter| counter.span(m));
            let (firsts, trips): (Shape, Shape) = spans.collect::<Result<_>>()?;
            let mut totals: Data = reductions.iter().map(|(start, _)| start.clone()).collect();
            let mut points = Indices::new(&trips);
            while let Some(point) = points.advance() {
                let counts = (0..point.len()).map(|it| counters[it].at(firsts[it], point[it]));
                let terms = body.call(m, counts)?;
                if depends_on_order {
                    m.choose(Choice::Order);
                }
                for ((total, term), (_, combine)) in totals.iter_mut().zip(terms).zip(&reductions) {
                    *total = match combine {
                        Some(combine) => combine.apply(m, total, &term)?,
                        None => term,
                    };
                }
            }
            m.set_all(&results, totals);
            Ok(())
        }))
    }
}
