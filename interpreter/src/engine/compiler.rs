//! Asking each op of a function for its step.

use ir_core::ir::{
    Attribute, Block, Branch, IsolatedOp, Op, Region, SideTable, Traits, Type, Value,
};
use ir_core::stack::with_room;
use rustc_hash::FxHashMap;

use super::body::{self, Edge, Exit};
use super::last_use::LastUses;
use super::program::Function;
use super::step::Kind;
use super::{Body, Program, Register, Registers, Step};
use crate::{Datum, FloatFormat, IntFormat, Number, Result, Stop};

/// What an op does when it runs.
///
/// It is asked once for each op, and should resolve types, attributes and regions then. A terminator
/// that only yields its operands needs none.
///
/// ```
/// use ir_interpreter::{Compiler, Datum, Meaning, Result, Step};
///
/// ir_core::dialect!("bits");
/// ir_core::op! {
///     /// Counts the bits that are set.
///     pub Count = "bits.count" {
///         operand input: INDEX;
///         result output: INDEX;
///     }
/// }
///
/// #[ir_core::attach]
/// impl Meaning for Count {
///     fn compile(&self, cx: &mut Compiler) -> Result<Step> {
///         Ok(cx.elementwise(|_, operands| Ok(Datum::index(operands[0].as_index()?.count_ones().into()))))
///     }
/// }
/// ```
#[ir_core::interface]
pub trait Meaning {
    /// The op's step. An error stops only a run that reaches the op.
    fn compile(&self, cx: &mut Compiler) -> Result<Step>;
}

/// Turns what an op refers to into what its [`Step`] needs.
pub struct Compiler<'a> {
    pub(super) program: &'a Program<'a>,
    ir: &'a IsolatedOp,
    function: Op,
    op: Op,
    registers: SideTable<Value, Option<u32>>,
    shared: FxHashMap<(Op, usize), u32>,
    count: u32,
    block_numbers: SideTable<Block, usize>,
    last_uses: LastUses<'a>,
    nesting: usize,
    deepest_nesting: usize,
}

impl<'a> Compiler<'a> {
    pub(super) fn function(program: &'a Program<'a>, ir: &'a IsolatedOp, op: Op) -> Function {
        let mut cx = Self {
            program,
            ir,
            function: op,
            op,
            registers: SideTable::new(),
            shared: FxHashMap::default(),
            count: 0,
            block_numbers: SideTable::new(),
            last_uses: LastUses::new(ir, op),
            nesting: 0,
            deepest_nesting: 0,
        };
        let body = cx.body(ir.region(op, 0));
        Function { body, registers: cx.count as usize, nesting: cx.deepest_nesting }
    }

    /// The storage that the op is in.
    pub fn ir(&self) -> &'a IsolatedOp {
        self.ir
    }

    /// The op that is being compiled.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The register of one of the op's operands or results.
    pub fn register(&mut self, value: Value) -> Register {
        let ty = self.ir.type_of(value);
        let is_worth_moving = ty.width().is_none() && ty.as_memref().is_none();
        let is_last_use = is_worth_moving && self.last_uses.is_last(value, self.op);
        let index = *self.registers[value].get_or_insert_with(|| next(&mut self.count));
        Register { index, is_last_use }
    }

    /// The same for several.
    pub fn registers(&mut self, values: impl IntoIterator<Item = Value>) -> Registers {
        values.into_iter().map(|value| self.register(value)).collect()
    }

    /// The register of the operand at this place.
    pub fn operand(&mut self, index: usize) -> Register {
        self.register(self.ir.operand(self.op, index))
    }

    /// The registers of all operands.
    pub fn operands(&mut self) -> Registers {
        self.registers(self.ir.operands(self.op))
    }

    /// The register of the result at this place.
    pub fn result(&mut self, index: usize) -> Register {
        self.register(self.ir.result(self.op, index))
    }

    /// The registers of all results.
    pub fn results(&mut self) -> Registers {
        self.registers(self.ir.results(self.op))
    }

    /// The type of the operand at this place.
    pub fn operand_type(&self, index: usize) -> Type {
        self.ir.type_of(self.ir.operand(self.op, index))
    }

    /// The type of the result at this place.
    pub fn result_type(&self, index: usize) -> Type {
        self.ir.type_of(self.ir.result(self.op, index))
    }

    /// A register that belongs to no value, and is the same for all who name this op and key.
    ///
    /// With it an op hands something to the ops in its regions, such as a mask or an index.
    pub fn shared_register(&mut self, owner: Op, key: usize) -> Register {
        let index = *self.shared.entry((owner, key)).or_insert_with(|| next(&mut self.count));
        Register { index, is_last_use: false }
    }

    /// Keeps a value in its register after its last use, for a step that reads it later.
    pub fn pin(&mut self, value: Value) {
        self.last_uses.pinned.insert(value);
    }

    /// The format of a number, or of the elements of a vector or tensor.
    pub fn number(&self, ty: Type) -> Result<Number> {
        self.program.number(ty.scalar()).ok_or_else(|| unsupported(ty))
    }

    /// The same for integers and `index` alone.
    pub fn int_format(&self, ty: Type) -> Result<IntFormat> {
        if let Number::Int(format) = self.number(ty)? { Ok(format) } else { Err(unsupported(ty)) }
    }

    /// The same for floats alone.
    pub fn float_format(&self, ty: Type) -> Result<FloatFormat> {
        FloatFormat::of(ty.scalar()).ok_or_else(|| unsupported(ty))
    }

    /// A small attribute as a value. [`Machine::constant`](crate::Machine::constant) takes any size.
    pub fn constant(&self, attribute: Attribute) -> Result<Datum> {
        const MOST_BYTES: u64 = 16 << 20;
        self.program.constant(attribute, &crate::Memory::new(MOST_BYTES))
    }

    /// Compiles one of the op's regions.
    pub fn body(&mut self, region: Region) -> Body {
        let ir = self.ir;
        let owner = self.op;
        for (number, block) in ir.blocks(region).enumerate() {
            self.block_numbers[block] = number;
        }
        self.nesting += 1;
        self.deepest_nesting = self.deepest_nesting.max(self.nesting);
        let blocks = with_room(|| ir.blocks(region).map(|block| self.block(block)).collect());
        self.nesting -= 1;
        self.op = owner;
        Body { blocks }
    }

    /// The same for one of several regions of which the op runs at most one, once. A tensor from
    /// outside can then be changed in place in it.
    pub fn arm(&mut self, region: Region) -> Body {
        self.last_uses.arms.insert(region);
        self.body(region)
    }

    fn block(&mut self, block: Block) -> body::Block {
        let ir = self.ir;
        let mut compiled = body::Block {
            arguments: self.registers(ir.arguments(block)),
            steps: Vec::new(),
            exit: Exit::Yield(Registers::new()),
            ops: Vec::new(),
        };
        for op in ir.ops(block) {
            self.op = op;
            compiled.ops.push((ir.name(op), ir.location(op)));
            if let Err(stop) = self.append(op, &mut compiled) {
                compiled.steps.push(Box::new(move |_| Err(stop.clone())));
                break;
            }
        }
        compiled
    }

    fn append(&mut self, op: Op, block: &mut body::Block) -> Result<()> {
        let ir = self.ir;
        let yields = ir.has(op, Traits::TERMINATOR) && ir.num_successors(op) == 0;
        match ir.interface::<dyn Meaning>(op).map(|it| it.compile(self)).transpose()? {
            Some(Step(Kind::Branch(choose))) => block.exit = Exit::Branch(choose, self.edges(op)?),
            Some(_) if ir.num_successors(op) > 0 => {
                return Err(Stop::cannot_run("it has successors, but its step picks none"));
            }
            Some(Step(Kind::Plain(step))) => block.steps.push(step),
            // The meaning of the op around a terminator says what becomes of the operands.
            None if yields && ir.parent(op) != Some(self.function) => {}
            None if yields && ir.has(op, Traits::RETURN_LIKE) => {}
            None => return Err(Stop::cannot_run("the interpreter knows no meaning for this op")),
        }
        if yields {
            block.exit = Exit::Yield(self.operands());
        }
        Ok(())
    }

    fn edges(&mut self, op: Op) -> Result<Vec<Edge>> {
        let ir = self.ir;
        let branch = ir.interface::<dyn Branch>(op);
        let branch = branch.ok_or_else(|| Stop::cannot_run("it lacks the interface 'Branch'"))?;
        let edge = |(index, target)| Edge {
            target: self.block_numbers[target],
            operands: branch.successor_operands(ir, index).map(|at| self.operand(at)).collect(),
        };
        Ok(ir.successors(op).enumerate().map(edge).collect())
    }
}

fn next(count: &mut u32) -> u32 {
    *count += 1;
    *count - 1
}

fn unsupported(ty: Type) -> Stop {
    Stop::cannot_run(format!("it has no meaning on the type '{ty}'"))
}
