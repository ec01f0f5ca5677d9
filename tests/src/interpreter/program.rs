//! Functions decoded once, so that a proof can run them on every input.

use std::collections::HashMap;
use std::ops::Range;

use ir_core::dialects::arith::{FastMath, Overflow};
use ir_core::ir::{Attribute, Branch, Handle, IsolatedOp, Op, Region, Type, Value};

use super::arith::{Flags, Operation};
use super::machine::Machine;
use super::{Datum, Format, Run, Stop};

/// The functions of a module, ready to run.
pub struct Program {
    pub(super) functions: HashMap<&'static str, Function>,
}

pub(super) struct Function {
    /// Empty for a declaration.
    pub(super) body: Vec<Block>,
    pub(super) slots: usize,
}

pub(super) struct Block {
    pub(super) arguments: Vec<usize>,
    pub(super) steps: Vec<Step>,
}

pub(super) struct Step {
    pub(super) action: Action,
    pub(super) operands: Vec<usize>,
    pub(super) results: Vec<usize>,
    pub(super) regions: Vec<Vec<Block>>,
    /// The place of each successor in its region, and the operands that go there.
    pub(super) edges: Vec<(usize, Range<usize>)>,
}

pub(super) enum Action {
    Constant(Datum),
    Arith(Operation),
    Select,
    /// Leaves a region with all operands.
    Leave,
    Unreachable,
    Assert,
    Call(&'static str),
    Jump,
    /// Takes the edge, or runs the region, that follows the default by the place of the first
    /// operand among these cases.
    Switch(Vec<u64>),
    /// Takes the first edge or region if the first operand is true, or else the second.
    If,
    Execute,
    For {
        format: Format,
        signed: bool,
    },
    While,
    Allocate(&'static [i64]),
    Load,
    Store,
    Free,
}

impl Program {
    /// Decodes a module or one function, for a target whose `index` has this many bits. Panics at
    /// an op that the interpreter lacks.
    pub fn new(ir: &IsolatedOp, index_width: u32) -> Self {
        let units = std::iter::once(ir).chain(ir.isolated_ops().map(|(_, unit)| unit));
        let functions = units.filter(|ir| ir.name(ir.root()).as_str() == "func.func").map(|ir| {
            let name = ir.attribute(ir.root(), "sym_name").and_then(Attribute::as_string);
            let mut decoder = Decoder { ir, index_width, slots: 0 };
            let body = decoder.region(ir.region(ir.root(), 0));
            (name.expect("a function has a name").as_str(), Function { body, slots: decoder.slots })
        });
        Self { functions: functions.collect() }
    }

    /// Calls a function.
    pub fn run(&self, function: &str, arguments: &[Datum]) -> Result<Run, Stop> {
        Machine::run(self, function, arguments)
    }
}

struct Decoder<'a> {
    ir: &'a IsolatedOp,
    index_width: u32,
    slots: usize,
}

impl Decoder<'_> {
    fn slots(&mut self, values: impl Iterator<Item = Value>) -> Vec<usize> {
        values.map(Handle::index).inspect(|slot| self.slots = self.slots.max(slot + 1)).collect()
    }

    fn format(&self, ty: Type) -> Format {
        Format::of(ty, self.index_width)
    }

    fn region(&mut self, region: Region) -> Vec<Block> {
        let ir = self.ir;
        let decode = |block| Block {
            arguments: self.slots(ir.arguments(block)),
            steps: ir.ops(block).map(|op| self.step(op, region)).collect(),
        };
        ir.blocks(region).map(decode).collect()
    }

    fn step(&mut self, op: Op, region: Region) -> Step {
        let ir = self.ir;
        let edges = ir.successors(op).enumerate().map(|(index, target)| {
            let place = ir.blocks(region).position(|block| block == target);
            let branch = ir.interface::<dyn Branch>(op).expect("an op with successors branches");
            (place.expect("a branch stays in its region"), branch.successor_operands(ir, index))
        });
        Step {
            edges: edges.collect(),
            action: self.action(op),
            operands: self.slots(ir.operands(op)),
            results: self.slots(ir.results(op)),
            regions: ir.regions(op).map(|region| self.region(region)).collect(),
        }
    }

    fn action(&self, op: Op) -> Action {
        let ir = self.ir;
        let attribute = |name| ir.attributes(op).get(name);
        let input = || self.format(ir.type_of(ir.operand(op, 0)));
        match ir.name(op).as_str() {
            "arith.constant" => Action::Constant(self.constant(attribute("value").unwrap())),
            "ub.poison" => Action::Constant(Datum::Poison),
            "func.return" | "scf.yield" | "scf.condition" => Action::Leave,
            "arith.select" => Action::Select,
            name if name.starts_with("arith.") => Action::Arith(Operation {
                name: &name["arith.".len()..],
                input: input(),
                output: self.format(ir.type_of(ir.result(op, 0))),
                mode: (attribute("predicate").or(attribute("roundingmode")))
                    .map_or(0, |mode| mode.as_i64().unwrap() as usize),
                flags: flags(attribute),
            }),
            "ub.unreachable" => Action::Unreachable,
            "func.call" => {
                Action::Call(attribute("callee").unwrap().as_symbol_ref().unwrap().root.as_str())
            }
            "cf.assert" => Action::Assert,
            "cf.br" => Action::Jump,
            "cf.cond_br" | "scf.if" => Action::If,
            "cf.switch" => {
                let cases = attribute("case_values").and_then(Attribute::as_dense_elements);
                let cases = cases.into_iter().flat_map(|cases| (0..).map_while(|at| cases.get(at)));
                Action::Switch(cases.filter_map(|case| self.constant(case).bits()).collect())
            }
            "scf.index_switch" => {
                let cases = attribute("cases").unwrap().as_dense_array(Type::I64).unwrap();
                Action::Switch(cases.iter().map(|&case| input().wrap(case.into())).collect())
            }
            "scf.execute_region" => Action::Execute,
            "scf.for" => {
                Action::For { format: input(), signed: attribute("unsignedCmp").is_none() }
            }
            "scf.while" => Action::While,
            "memref.alloc" | "memref.alloca" => {
                Action::Allocate(ir.type_of(ir.result(op, 0)).shape().unwrap())
            }
            "memref.load" => Action::Load,
            "memref.store" => Action::Store,
            "memref.dealloc" => Action::Free,
            other => panic!("the interpreter lacks '{other}'"),
        }
    }

    fn constant(&self, value: Attribute) -> Datum {
        if let Some(elements) = value.as_dense_elements() {
            return Datum::Lanes(
                (0..).map_while(|at| elements.get(at)).map(|lane| self.constant(lane)).collect(),
            );
        }
        let bits =
            value.as_i64().map_or_else(|| value.as_float().unwrap().bits() as i128, i128::from);
        Datum::Bits(self.format(value.ty().unwrap()).wrap(bits))
    }
}

fn flags(attribute: impl Fn(&'static str) -> Option<Attribute>) -> Flags {
    let overflow =
        attribute("overflowFlags").and_then(Overflow::from_attribute).unwrap_or_default();
    let fast = attribute("fastmath").and_then(FastMath::from_attribute).unwrap_or_default();
    Flags {
        nsw: overflow.contains(Overflow::NSW),
        nuw: overflow.contains(Overflow::NUW),
        exact: attribute("isExact").is_some(),
        nnan: fast.contains(FastMath::NNAN),
        ninf: fast.contains(FastMath::NINF),
    }
}
