//! What the ops do when the interpreter runs them.

mod control;
mod formula;

use ir_core::dialects::Extent;
use ir_core::ir::Shape;
use ir_core::prelude::*;
use ir_interpreter::{Compiler, Data, Indices, Machine, Meaning, Result, Shaped, Step, Stop};

use self::formula::{Exact, Formula, Products, datum, divide, exact, fitting};
use crate::maps::value_map;
use crate::{
    Apply, DelinearizeIndex, DmaStart, DmaWait, LinearizeIndex, Load, Max, Min, Prefetch, Store,
    VectorLoad, VectorStore,
};

fn own_formula(cx: &mut Compiler) -> Formula {
    Formula::new(cx, value_map(cx.ir(), cx.op(), 0))
}

struct OfMap(Op);

#[ir_core::attach(ops(Apply, Min, Max))]
impl Meaning for OfMap {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let choose = if cx.ir().is::<Min>(self.0) { i64::min } else { i64::max };
        let formula = own_formula(cx);
        let result = cx.result(0);
        Ok(Step::new(move |m| {
            m.set(result, datum(formula.extreme(m, choose)?));
            Ok(())
        }))
    }
}

/// A function that gives the sizes of a basis in a run.
fn sizes(cx: &mut Compiler, basis: Vec<Extent>) -> impl Fn(&Machine) -> Vec<Exact> + use<> {
    let source = |size| match size {
        Extent::Static(number) => (number, None),
        Extent::Dynamic(value) => (0, Some(cx.register(value))),
    };
    let sources: Vec<_> = basis.into_iter().map(source).collect();
    move |m| {
        let size = |&(number, register): &(i64, Option<_>)| {
            register.map_or(Some(number.into()), |register| exact(m.get(register)))
        };
        sources.iter().map(size).collect()
    }
}

#[ir_core::attach]
impl Meaning for DelinearizeIndex {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let index = cx.operand(0);
        let sizes = sizes(cx, self.inner_basis(cx.ir()));
        let results = cx.results();
        Ok(Step::new(move |m| {
            let mut rest = exact(m.get(index));
            let mut digits = Data::new();
            for size in sizes(m).into_iter().rev() {
                let digit;
                (rest, digit) = divide(rest, size)?.unzip();
                digits.push(datum(fitting(digit)));
            }
            digits.push(datum(fitting(rest)));
            m.set_all(&results, digits.into_iter().rev());
            Ok(())
        }))
    }
}

#[ir_core::attach]
impl Meaning for LinearizeIndex {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let is_disjoint = self.disjoint(cx.ir()).0;
        let digits = cx.registers(self.digits(cx.ir()));
        let sizes = sizes(cx, self.inner_basis(cx.ir()));
        let result = cx.result(0);
        Ok(Step::new(move |m| {
            let mut digits = digits.iter().map(|&digit| exact(m.get(digit)));
            let mut products = Products::default();
            let mut sum = digits.next().unwrap_or(Some(0));
            for (digit, size) in digits.zip(sizes(m)) {
                let digit = digit.filter(|&it| !is_disjoint || (it >= 0 && Some(it) < size));
                sum = products.multiply(sum, size).zip(digit).and_then(|(x, y)| x.checked_add(y));
            }
            m.set(result, datum(products.finish(sum)?));
            Ok(())
        }))
    }
}

#[ir_core::attach]
impl Meaning for Load {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let memref = cx.operand(0);
        let at = own_formula(cx);
        let result = cx.result(0);
        Ok(Step::new(move |m| {
            m.set(result, m.memory().load(m.get(memref).as_memref()?, &at.indices(m)?)?);
            Ok(())
        }))
    }
}

#[ir_core::attach]
impl Meaning for Store {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let value = cx.operand(0);
        let memref = cx.operand(1);
        let at = own_formula(cx);
        Ok(Step::new(move |m| {
            let indices = at.indices(m)?;
            let value = m.take(value);
            m.store(memref, &indices, value)
        }))
    }
}

/// Visits the indices of each element of a vector that starts at `start`.
fn each_lane(
    start: &[i64],
    shape: &[i64],
    mut visit: impl FnMut(&[i64]) -> Result<()>,
) -> Result<()> {
    let mut lanes = Indices::new(shape);
    while let Some(lane) = lanes.advance() {
        let mut indices = Shape::from_slice(start);
        for (index, offset) in indices.iter_mut().rev().zip(lane.iter().rev()) {
            *index = index.saturating_add(*offset);
        }
        visit(&indices)?;
    }
    Ok(())
}

/// `vscale` is 1, so a scalable vector has the shape that its type shows.
fn vector_shape(vector: Type, at: &Formula) -> Result<&'static [i64]> {
    let fits = |shape: &&[i64]| shape.iter().rev().skip(at.len()).all(|&size| size == 1);
    let refusal = || Stop::cannot_run("its vector spans more dimensions than its memref has");
    vector.shape().filter(fits).ok_or_else(refusal)
}

#[ir_core::attach]
impl Meaning for VectorLoad {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let memref = cx.operand(0);
        let at = own_formula(cx);
        let shape = vector_shape(cx.result_type(0), &at)?;
        let result = cx.result(0);
        Ok(Step::new(move |m| {
            let memref = m.get(memref).as_memref()?;
            let mut elements = Vec::with_capacity(m.reserve(shape)?);
            each_lane(&at.indices(m)?, shape, |indices| {
                m.memory().load(memref, indices).map(|element| elements.push(element))
            })?;
            m.set(result, Shaped::new(shape, elements).into());
            Ok(())
        }))
    }
}

#[ir_core::attach]
impl Meaning for VectorStore {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let vector = cx.operand(0);
        let memref = cx.operand(1);
        let at = own_formula(cx);
        let shape = vector_shape(cx.operand_type(0), &at)?;
        Ok(Step::new(move |m| {
            m.reserve(shape)?;
            let start = at.indices(m)?;
            let vector = m.take(vector);
            let mut lane = 0;
            each_lane(&start, shape, |indices| {
                lane += 1;
                m.store(memref, indices, vector.lane(lane - 1).clone())
            })
        }))
    }
}

#[ir_core::attach]
impl Meaning for DmaStart {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let transfer = self.transfer(cx.ir());
        let memrefs = [transfer.source.0, transfer.target.0];
        let types = memrefs.map(|memref| cx.ir().type_of(memref));
        let memrefs = memrefs.map(|memref| cx.register(memref));
        let [from, to] = [transfer.source.1, transfer.target.1].map(|it| Formula::new(cx, it));
        if [from.len(), to.len()] != types.map(|ty| ty.shape().map_or(0, <[i64]>::len)) {
            return Err(Stop::cannot_run("its indices are not one for each dimension"));
        }
        let stride = transfer.stride.into_iter().flat_map(<[Value; 2]>::from);
        let counts = cx.registers([transfer.num_elements].into_iter().chain(stride));
        Ok(Step::new(move |m| {
            let starts = [from.indices(m)?, to.indices(m)?];
            m.transfer(memrefs, types, starts, &counts)
        }))
    }
}

/// A transfer is complete when it has started, so a wait has nothing to do.
struct Idle(#[expect(dead_code, reason = "`attach` fills it in")] Op);

#[ir_core::attach(ops(Prefetch, DmaWait))]
impl Meaning for Idle {
    fn compile(&self, _: &mut Compiler) -> Result<Step> {
        Ok(Step::nothing())
    }
}
