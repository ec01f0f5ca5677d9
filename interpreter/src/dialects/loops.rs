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
            let (counter, arguments) = body.arguments().split_at(1);
            if format.is_narrow() {
                let [mut count, end, step] = read_bounds(m, bounds, |bound| {
                    bound.bits().map(|bits| format.read(bits, is_signed))
                })?;
                while count < end {
                    m.pass(carried, arguments);
                    m.set_bits(counter[0], format.wrap(count));
                    carried = body.run(m)?;
                    count += step;
                }
                if is_index && !format.holds(count, is_signed) {
                    return Err(index_overflow());
                }
            } else {
                let [mut count, end, step] =
                    read_bounds(m, bounds, |it| format.read_big(it, is_signed))?;
                while count < end {
                    m.pay(format.cost())?;
                    m.pass(carried, arguments);
                    m.set(counter[0], format.wrap_big(count.clone()));
                    carried = body.run(m)?;
                    count += &step;
                }
            }
            m.pass(carried, &results);
            Ok(())
        }))
    }
}

/// The start, the end and the step of a loop.
#[inline]
fn read_bounds<N: Signed>(
    m: &Machine,
    bounds: &[Register],
    read: impl Fn(&Datum) -> Option<N>,
) -> Result<[N; 3]> {
    let bound = |index: usize| {
        let value = m.get(bounds[index]);
        read(value).ok_or_else(|| value.mismatch("a bound"))
    };
    let all = [bound(0)?, bound(1)?, bound(2)?];
    if all[2].is_positive() { Ok(all) } else { Err(bad_step()) }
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
