//! Steps from functions of values, so that a meaning need not deal with registers.

use super::step::Kind;
use super::{Compiler, Machine, Register, Step};
use crate::{Data, Datum, Result, Shaped, Stop};

impl Compiler<'_> {
    /// The step that gives the op's operands to a function, which returns its results.
    ///
    /// A tensor at its last use is moved in, so [`Datum::as_shaped_mut`] does not copy it.
    pub fn evaluate<R: IntoIterator<Item = Datum>>(
        &mut self,
        function: impl Fn(&mut Machine, Data) -> Result<R> + Send + Sync + 'static,
    ) -> Step {
        let operands = self.operands();
        let results = self.results();
        Step::new(move |m| {
            let operands = m.take_all(&operands);
            let values = function(m, operands)?;
            m.set_all(&results, values);
            Ok(())
        })
    }

    /// The step of an op with one result that applies a function of scalars to each element of its
    /// operands. Where an operand is poison, so is the result, and the function is not called.
    pub fn elementwise(
        &mut self,
        function: impl Fn(&Machine, &[Datum]) -> Result<Datum> + Send + Sync + 'static,
    ) -> Step {
        self.lanewise(move |m, operands, results| {
            if !operands.iter().any(Datum::is_poison) {
                results[0] = function(m, operands)?;
            }
            Ok(())
        })
    }

    /// The same for any number of results, which start as poison. The function sees poison too.
    pub fn lanewise(
        &mut self,
        function: impl Fn(&Machine, &[Datum], &mut [Datum]) -> Result<()> + Send + Sync + 'static,
    ) -> Step {
        let operands = self.operands();
        let results = self.results();
        Step::new(move |m| each_lane(m, &operands, &results, &function))
    }

    /// A faster form for one operand and one result. The function sees poison too.
    pub fn unary(
        &mut self,
        function: impl Fn(&Machine, &Datum) -> Result<Datum> + Send + Sync + 'static,
    ) -> Step {
        self.pairwise(0, move |m, operand, _| function(m, operand))
    }

    /// A faster form for two operands and one result. The function sees poison too.
    pub fn binary(
        &mut self,
        function: impl Fn(&Machine, &Datum, &Datum) -> Result<Datum> + Send + Sync + 'static,
    ) -> Step {
        self.pairwise(1, function)
    }

    fn pairwise(
        &mut self,
        second: usize,
        function: impl Fn(&Machine, &Datum, &Datum) -> Result<Datum> + Send + Sync + 'static,
    ) -> Step {
        let lhs = self.operand(0);
        let rhs = self.operand(second);
        let result = self.result(0);
        if self.result_type(0).scalar() != self.result_type(0) {
            let function: Box<PairFunction> = Box::new(function);
            return Step::new(move |m| {
                m.set(result, each_pair(m, m.get(lhs), m.get(rhs), &function)?);
                Ok(())
            });
        }
        Step::new(move |m| {
            m.set(result, m.memory.admit(function(m, m.get(lhs), m.get(rhs))?)?);
            Ok(())
        })
    }

    /// Speeds up the step of an op with one result. If its first and its last operand are
    /// [`Datum::Bits`], the shortcut is tried on those, and the step runs only if that gives `None`.
    pub fn with_shortcut(
        &mut self,
        step: Step,
        shortcut: impl Fn(u64, u64) -> Option<u64> + Send + Sync + 'static,
    ) -> Step {
        let Step(Kind::Plain(step)) = step else { return step };
        let first = self.operand(0);
        let last = self.operand(self.ir().num_operands(self.op()) - 1);
        let result = self.result(0);
        Step::new(move |m| {
            if let (&Datum::Bits(a), &Datum::Bits(b)) = (m.get(first), m.get(last))
                && let Some(bits) = shortcut(a, b)
            {
                m.set_bits(result, bits);
                return Ok(());
            }
            step(m)
        })
    }
}

type PairFunction = dyn Fn(&Machine, &Datum, &Datum) -> Result<Datum> + Send + Sync;
type LaneFunction<'f> = dyn Fn(&Machine, &[Datum], &mut [Datum]) -> Result<()> + 'f;

/// The shape of those values that have one, which must agree.
fn common_shape<'v>(values: impl IntoIterator<Item = &'v Datum>) -> Result<Option<&'v [i64]>> {
    let mut common = None;
    for value in values {
        let Datum::Shaped(shaped) = value else { continue };
        let first = *common.get_or_insert(shaped.shape());
        if first != shaped.shape() {
            let other = shaped.shape();
            return Err(Stop::undefined(format!("the sizes {first:?} and {other:?} differ")));
        }
    }
    Ok(common)
}

fn each_pair(m: &Machine, a: &Datum, b: &Datum, function: &PairFunction) -> Result<Datum> {
    let Some(shape) = common_shape([a, b])? else { return function(m, a, b) };
    let count = m.reserve(shape)?;
    let mut elements = Vec::with_capacity(count);
    for lane in 0..count {
        elements.push(m.memory.admit(function(m, a.lane(lane), b.lane(lane))?)?);
    }
    Ok(Shaped::new(shape, elements).into())
}

fn each_lane(
    m: &mut Machine,
    operands: &[Register],
    results: &[Register],
    function: &LaneFunction,
) -> Result<()> {
    let operands = m.take_all(operands);
    let mut outputs = Data::from_elem(Datum::Poison, results.len());
    let Some(shape) = common_shape(&operands)? else {
        function(m, &operands, &mut outputs)?;
        for (&result, output) in results.iter().zip(outputs) {
            m.set(result, m.memory.admit(output)?);
        }
        return Ok(());
    };
    let count = m.reserve(shape)?;
    let mut columns: Vec<_> = results.iter().map(|_| Vec::with_capacity(count)).collect();
    let mut inputs = Data::new();
    for lane in 0..count {
        inputs.clear();
        inputs.extend(operands.iter().map(|operand| operand.lane(lane).clone()));
        function(m, &inputs, &mut outputs)?;
        for (column, output) in columns.iter_mut().zip(&mut outputs) {
            column.push(m.memory.admit(std::mem::take(output))?);
        }
    }
    m.set_all(results, columns.into_iter().map(|column| Shaped::new(shape, column).into()));
    Ok(())
}
