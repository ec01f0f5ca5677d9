//! Running decoded functions: control flow, calls and memory.

use ir_core::ir::DYNAMIC;

use super::program::{Action, Block, Program, Step};
use super::{Datum, Run, Stop};

/// The most ops that one run may execute.
const FUEL: u64 = 10_000_000;

pub(super) struct Machine<'a> {
    program: &'a Program,
    /// `None` once it is freed.
    buffers: Vec<Option<Buffer>>,
    trace: Vec<Vec<Datum>>,
    fuel: u64,
}

struct Buffer {
    sizes: Vec<u64>,
    /// Poison until they are written.
    cells: Vec<Datum>,
}

type Values = Result<Vec<Datum>, Stop>;

/// The bits of a value that decides where control or an access goes.
fn decisive(value: &Datum) -> Result<u64, Stop> {
    value.bits().ok_or(Stop::Undefined("a decision on poison"))
}

/// Applies a function of scalars to each element.
fn elementwise(
    operands: &[Datum],
    mut scalar: impl FnMut(usize) -> Result<Datum, Stop>,
) -> Result<Datum, Stop> {
    for operand in operands {
        if let Datum::Lanes(lanes) = operand {
            return (0..lanes.len()).map(scalar).collect::<Values>().map(Datum::Lanes);
        }
    }
    scalar(0)
}

impl<'a> Machine<'a> {
    pub(super) fn run(
        program: &'a Program,
        function: &str,
        arguments: &[Datum],
    ) -> Result<Run, Stop> {
        let mut machine = Self { program, buffers: Vec::new(), trace: Vec::new(), fuel: FUEL };
        let results = machine.call(function, arguments.to_vec())?;
        Ok(Run { results, trace: machine.trace })
    }

    fn call(&mut self, name: &str, arguments: Vec<Datum>) -> Values {
        let function = &self.program.functions[name];
        if function.body.is_empty() {
            self.trace.push(arguments);
            return Ok(Vec::new());
        }
        self.region(&function.body, arguments, &mut vec![Datum::Poison; function.slots])
    }

    fn region(
        &mut self,
        blocks: &[Block],
        mut arguments: Vec<Datum>,
        frame: &mut [Datum],
    ) -> Values {
        let Some(mut block) = blocks.first() else { return Ok(Vec::new()) };
        'blocks: loop {
            assign(&block.arguments, arguments, frame);
            for step in &block.steps {
                self.fuel = self.fuel.checked_sub(1).ok_or(Stop::Endless)?;
                let mut operands = Vec::with_capacity(step.operands.len());
                for &slot in &step.operands {
                    operands.push(frame[slot].clone());
                }
                if let Action::Leave = step.action {
                    return Ok(operands);
                }
                if !step.edges.is_empty() {
                    let (target, passed) = &step.edges[choice(&step.action, &operands)?];
                    (block, arguments) = (&blocks[*target], operands[passed.clone()].to_vec());
                    continue 'blocks;
                }
                let results = self.step(step, operands, frame)?;
                assign(&step.results, results, frame);
            }
            unreachable!("a block ends in a terminator");
        }
    }

    fn step(&mut self, step: &Step, mut operands: Vec<Datum>, frame: &mut [Datum]) -> Values {
        Ok(match &step.action {
            Action::Constant(value) => vec![value.clone()],
            Action::Arith(operation) => {
                let (a, b) = (&operands[0], &operands[operands.len() - 1]);
                let mut results = Vec::with_capacity(2);
                for result in 0..step.results.len() {
                    results.push(elementwise(&operands, |lane| {
                        let bits =
                            operation.apply(result, a.lane(lane).bits(), b.lane(lane).bits())?;
                        Ok(bits.map_or(Datum::Poison, Datum::Bits))
                    })?);
                }
                results
            }
            Action::Select => vec![elementwise(&operands, |lane| {
                let arm = operands[0].lane(lane).bits().map(|truth| &operands[2 - truth as usize]);
                Ok(arm.map_or(Datum::Poison, |arm| arm.lane(lane).clone()))
            })?],
            Action::Unreachable => return Err(Stop::Undefined("unreachable code")),
            Action::Assert if decisive(&operands[0])? == 0 => return Err(Stop::Assertion),
            Action::Assert | Action::Leave | Action::Jump => Vec::new(),
            Action::Call(name) => self.call(name, operands)?,
            Action::If | Action::Switch(_) | Action::Execute => {
                self.region(&step.regions[choice(&step.action, &operands)?], Vec::new(), frame)?
            }
            &Action::For { format, signed } => {
                let mut carried = operands.split_off(3);
                let read = |index| decisive(&operands[index]).map(|bits| format.read(bits, signed));
                let (mut count, end, stride) = (read(0)?, read(1)?, read(2)?);
                if stride <= 0 {
                    return Err(Stop::Undefined("a step that is not positive"));
                }
                while count < end {
                    carried.insert(0, Datum::Bits(format.wrap(count)));
                    carried = self.region(&step.regions[0], carried, frame)?;
                    count += stride;
                }
                carried
            }
            Action::While => loop {
                let mut passed = self.region(&step.regions[0], operands, frame)?;
                if decisive(&passed.remove(0))? == 0 {
                    break passed;
                }
                operands = self.region(&step.regions[1], passed, frame)?;
            },
            Action::Allocate(shape) => {
                let size = |&size| {
                    if size == DYNAMIC { decisive(&operands.remove(0)) } else { Ok(size as u64) }
                };
                let sizes: Vec<u64> = shape.iter().map(size).collect::<Result<_, _>>()?;
                let cells = vec![Datum::Poison; sizes.iter().product::<u64>() as usize];
                self.buffers.push(Some(Buffer { sizes, cells }));
                vec![Datum::Bits(self.buffers.len() as u64 - 1)]
            }
            Action::Load => vec![self.cell(&operands)?.clone()],
            Action::Store => {
                *self.cell(&operands[1..])? = operands[0].clone();
                Vec::new()
            }
            Action::Free => {
                let buffer = self.buffers[decisive(&operands[0])? as usize].take();
                buffer.map(|_| Vec::new()).ok_or(Stop::Undefined("a second free"))?
            }
        })
    }

    /// The cell that a buffer and its indices name.
    fn cell(&mut self, place: &[Datum]) -> Result<&mut Datum, Stop> {
        let buffer = self.buffers[decisive(&place[0])? as usize].as_mut();
        let buffer = buffer.ok_or(Stop::Undefined("a use after free"))?;
        let mut offset = 0;
        for (index, &size) in place[1..].iter().zip(&buffer.sizes) {
            let index = Some(decisive(index)?).filter(|&index| index < size);
            offset = offset * size + index.ok_or(Stop::Undefined("an index out of bounds"))?;
        }
        Ok(&mut buffer.cells[offset as usize])
    }
}

fn assign(slots: &[usize], values: Vec<Datum>, frame: &mut [Datum]) {
    assert_eq!(slots.len(), values.len(), "each slot gets one value");
    for (index, value) in values.into_iter().enumerate() {
        frame[slots[index]] = value;
    }
}

/// Which edge or region an op takes.
fn choice(action: &Action, operands: &[Datum]) -> Result<usize, Stop> {
    Ok(match action {
        Action::If => usize::from(decisive(&operands[0])? == 0),
        Action::Switch(cases) => {
            let key = decisive(&operands[0])?;
            cases.iter().position(|&case| case == key).map_or(0, |place| place + 1)
        }
        _ => 0,
    })
}
