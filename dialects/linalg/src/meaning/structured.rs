//! Running a nest of loops, in row-major order.

use ir_core::ir::{AffineMap, List};
use ir_interpreter::{Compiler, Data, Datum, Indices, Machine, Meaning, Result, Step, Stop};
use smallvec::SmallVec;

use crate::destination::is_array;
use crate::{Index, LoopNest};

type Place = SmallVec<[i64; 8]>;

/// The [`Meaning`] of any structured op.
///
/// Tensors must agree on the size of each loop. Buffers need only be large enough, as they do in
/// the loops that the op is lowered to.
pub fn compile_structured(cx: &mut Compiler) -> Result<Step> {
    let ir = cx.ir();
    let op = cx.op();
    let nest = LoopNest::of(ir, op).ok_or_else(|| Stop::cannot_run("it has no body"))?;
    let are_arrays: List<bool> = ir.operand_types(op).map(is_array).collect();
    let is_on_tensors = nest.is_on_tensors(ir);
    let asked =
        ir.ops(nest.body).filter_map(|op| ir.cast::<Index>(op)).map(|it| it.dim(ir) as usize);
    let counters: List<_> =
        asked.map(|position| (position, cx.shared_register(op, position))).collect();
    let body = cx.body(ir.region(op, 0));
    Ok(cx.evaluate(move |m, mut operands| {
        let mut loops = Indices::new(&sizes(&nest, &operands, &are_arrays, is_on_tensors)?);
        let mut places: Vec<Place> = vec![Place::new(); operands.len()];
        while let Some(point) = loops.advance() {
            for (position, place) in places.iter_mut().enumerate() {
                let element = match are_arrays[position] {
                    true => {
                        load(m, &operands[position], locate(nest.maps[position], point, place)?)?
                    }
                    false => operands[position].clone(),
                };
                m.set(body.arguments()[position], element);
            }
            for &(position, counter) in &counters {
                m.set(counter, Datum::index(point[position]));
            }
            for (position, &yielded) in (nest.num_inputs..).zip(body.run(m)?) {
                let element = m.take(yielded);
                store(m, &mut operands[position], &places[position], element)?;
            }
        }
        Ok(operands.into_iter().skip(nest.num_inputs))
    }))
}

fn sizes(nest: &LoopNest, operands: &Data, are_arrays: &[bool], must_agree: bool) -> Result<Place> {
    let shape = |(operand, &is_array)| if is_array { shape_of(operand) } else { Ok(&[][..]) };
    let shapes: List<&[i64]> = operands.iter().zip(are_arrays).map(shape).collect::<Result<_>>()?;
    let sizes = nest.sizes_for(&shapes);
    for (operand, (map, shape)) in nest.maps.iter().zip(shapes).enumerate().filter(|_| must_agree) {
        for (dimension, (index, &size)) in map.results.iter().zip(shape).enumerate() {
            if let Some(wanted) = index.as_dimension().map(|it| sizes[it]).filter(|&it| it != size)
            {
                return Err(Stop::undefined(format!(
                    "dimension #{dimension} of operand #{operand} is {size}, but its loop has {wanted} steps"
                )));
            }
        }
    }
    Ok(sizes)
}

fn locate<'a>(map: &AffineMap, point: &[i64], place: &'a mut Place) -> Result<&'a [i64]> {
    place.clear();
    for index in &map.results {
        let value = index.as_dimension().map(|it| point[it]).or_else(|| index.evaluate(point, &[]));
        place.push(value.ok_or_else(|| Stop::undefined("an index overflows or divides by zero"))?);
    }
    Ok(place)
}

pub(super) fn shape_of(array: &Datum) -> Result<&[i64]> {
    match array {
        Datum::MemRef(memref) => Ok(&memref.sizes),
        tensor => Ok(tensor.as_shaped()?.shape()),
    }
}

pub(super) fn load(m: &Machine, array: &Datum, place: &[i64]) -> Result<Datum> {
    match array {
        Datum::MemRef(memref) => m.memory().load(memref, place),
        tensor => tensor.as_shaped()?.get(place).cloned(),
    }
}

pub(super) fn store(
    m: &mut Machine,
    array: &mut Datum,
    place: &[i64],
    element: Datum,
) -> Result<()> {
    match array {
        Datum::MemRef(memref) => m.memory_mut().store(memref, place, element),
        tensor => tensor.as_shaped_mut()?.get_mut(place).map(|old| *old = element),
    }
}

#[ir_core::attach]
impl Meaning for Index {
    fn compile(&self, cx: &mut Compiler) -> Result<Step> {
        let owner = cx.ir().parent(*self).expect("the op is valid");
        let counter = cx.shared_register(owner, self.dim(cx.ir()) as usize);
        let result = cx.result(0);
        Ok(Step::new(move |m| {
            m.pass(&[counter], &[result]);
            Ok(())
        }))
    }
}
