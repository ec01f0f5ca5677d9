//! The loops of scf. Parallel ones run their iterations in row-major order.

use ir_core::dialects::scf;
use ir_core::ir::{Shape, Type, Values};
use num_traits::Signed;

use crate::{
    Body, Choice, Compiler, Datum, Indices, IntFormat, Machine, Meaning, Register, Result, Step,
    Stop,
};

fn bad_step() -> Stop {
    Stop::undefined("the step is not positive")
}

/// A counter of another type may step past its largest value, and the loop then ends.
fn index_overflow() -> Stop {
    Stop::undefined("the counter steps past the largest index")
}

#[ir_core::attach]
impl Meaning for scf::For {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let format = cx.int_format(cx.operand_type(0))?;
        let is_signed = !self.unsigned(cx.ir());
        let is_index = cx.operand_type(0) == Type::INDEX;
        let operands = cx.operands();
        let results = cx.results();
        let body = cx.body(self.region(cx.ir()));
        Ok(Step::new(move |m| {
            let (bounds, mut carried) = operands.split_at(3);
            let iterate = |m: &mut Machine, counter| {
                m.pass(carried, &body.arguments()[1..]);
                m.set(body.arguments()[0], counter);
                carried = body.run(m)?;
                Ok(())
            };
            if format.is_narrow() {
                let last = count(m, format, is_signed, bounds, iterate)?;
                if is_index && !format.holds(last, is_signed) {
                    return Err(index_overflow());
                }
            } else {
                count_wide(m, format, is_signed, bounds, iterate)?;
            }
            m.pass(carried, &results);
            Ok(())
        }))
    }
}

/// Gives the first count that is not below the end.
#[inline]
fn count(
    m: &mut Machine,
    format: IntFormat,
    is_signed: bool,
    bounds: &[Register],
    mut iterate: impl FnMut(&mut Machine, Datum) -> Result<()>,
) -> Result<i128> {
    let read = |index: usize| {
        let bound = m.get(bounds[index]);
        bound
            .bits()
            .map(|bits| format.read(bits, is_signed))
            .ok_or_else(|| bound.mismatch("a bound"))
    };
    let mut counter = read(0)?;
    let end = read(1)?;
    let step = read(2)?;
    if step <= 0 {
        return Err(bad_step());
    }
    while counter < end {
        iterate(m, Datum::Bits(format.wrap(counter)))?;
        counter += step;
    }
    Ok(counter)
}

fn count_wide(
    m: &mut Machine,
    format: IntFormat,
    is_signed: bool,
    bounds: &[Register],
    mut iterate: impl FnMut(&mut Machine, Datum) -> Result<()>,
) -> Result<()> {
    let read = |index: usize| {
        let bound = m.get(bounds[index]);
        format.read_big(bound, is_signed).ok_or_else(|| bound.mismatch("a bound"))
    };
    let mut counter = read(0)?;
    let end = read(1)?;
    let step = read(2)?;
    if !step.is_positive() {
        return Err(bad_step());
    }
    while counter < end {
        m.pay(format.cost())?;
        iterate(m, format.wrap_big(counter.clone()))?;
        counter += &step;
    }
    Ok(())
}

#[ir_core::attach]
impl Meaning for scf::While {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let inits = cx.operands();
        let results = cx.results();
        let before = cx.body(self.before(cx.ir()));
        let after = cx.body(self.after(cx.ir()));
        Ok(Step::new(move |m| {
            m.pass(&inits, before.arguments());
            loop {
                let (condition, passed) = before.run(m)?.split_at(1);
                if !m.get(condition[0]).as_bool()? {
                    m.pass(passed, &results);
                    return Ok(());
                }
                m.pass(passed, after.arguments());
                let yielded = after.run(m)?;
                m.pass(yielded, before.arguments());
            }
        }))
    }
}

/// Runs a body at each point of a grid, and after each a function of what it yields.
fn each_point(
    m: &mut Machine,
    format: IntFormat,
    [lower, upper, steps]: [Shape; 3],
    body: &Body,
    mut then: impl FnMut(&mut Machine, &[Register]) -> Result<()>,
) -> Result<()> {
    let signed = |bound: i64| format.read(format.wrap(bound.into()), true);
    let mut trips = Shape::new();
    let mut overflows = false;
    for ((&lower, &upper), &step) in lower.iter().zip(&upper).zip(&steps) {
        let step = Some(signed(step)).filter(|&step| step > 0).ok_or_else(bad_step)?;
        let count = (signed(upper) - signed(lower) + step - 1) / step;
        overflows |= count > 0 && !format.holds(signed(lower) + count * step, true);
        trips.push(count.clamp(0, i64::MAX.into()) as i64);
    }
    let mut points = Indices::new(&trips);
    while let Some(point) = points.advance() {
        for (dimension, &trip) in point.iter().enumerate() {
            let counter = lower[dimension].wrapping_add(trip.wrapping_mul(steps[dimension]));
            m.set(body.arguments()[dimension], format.datum(counter.into()));
        }
        let yielded = body.run(m)?;
        then(m, yielded)?;
    }
    if overflows && !trips.contains(&0) { Err(index_overflow()) } else { Ok(()) }
}

#[ir_core::attach]
impl Meaning for scf::Parallel {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let format = cx.int_format(Type::INDEX)?;
        let [lower, upper, steps] = self.bounds(ir).map(|values: Values| cx.registers(values));
        let inits = cx.registers(self.inits(ir));
        let results = cx.results();
        let body = cx.body(self.region(ir));
        let regions = ir.last_op(self.body(ir)).into_iter().flat_map(|reduce| ir.regions(reduce));
        let reductions: Vec<_> = regions.map(|region| cx.body(region)).collect();
        // Integer reductions are associative in any valid program, and those of floats only nearly.
        let depends_on_order =
            ir.result_types(cx.op()).any(|ty| IntFormat::of(ty.scalar()).is_none());
        Ok(Step::new(move |m| {
            let bounds = [m.indices(&lower)?, m.indices(&upper)?, m.indices(&steps)?];
            let mut totals = m.take_all(&inits);
            each_point(m, format, bounds, &body, |m, yielded| {
                if depends_on_order {
                    m.choose(Choice::Order);
                }
                let terms = m.take_all(yielded);
                for ((total, term), reduction) in totals.iter_mut().zip(terms).zip(&reductions) {
                    *total = reduction.call(m, [std::mem::take(total), term])?.remove(0);
                }
                Ok(())
            })?;
            m.set_all(&results, totals);
            Ok(())
        }))
    }
}

/// The ops in the terminator change each shared tensor where it is, in its argument's register.
#[ir_core::attach]
impl Meaning for scf::Forall {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let ir = cx.ir();
        let format = cx.int_format(Type::INDEX)?;
        let lists = [
            (self.static_lower_bounds(ir), cx.registers(self.dynamic_lower_bounds(ir))),
            (self.static_upper_bounds(ir), cx.registers(self.dynamic_upper_bounds(ir))),
            (self.static_steps(ir), cx.registers(self.dynamic_steps(ir))),
        ];
        let rank = lists[0].0.len();
        ir.arguments(self.body(ir)).skip(rank).for_each(|shared| cx.pin(shared));
        let outputs = cx.registers(self.outputs(ir));
        let results = cx.results();
        let body = cx.body(self.region(ir));
        Ok(Step::new(move |m| {
            let [lower, upper, steps] =
                lists.each_ref().map(|(all, dynamic)| m.mixed(all, dynamic));
            let shared = &body.arguments()[rank..];
            m.pass(&outputs, shared);
            each_point(m, format, [lower?, upper?, steps?], &body, |_, _| Ok(()))?;
            for (&result, &tensor) in results.iter().zip(shared) {
                let tensor = std::mem::take(m.get_mut(tensor));
                m.set(result, tensor);
            }
            Ok(())
        }))
    }
}
