//! Building an [`IsolatedOp`] from nodes, whatever state they are in.

use std::cell::RefCell;

use ir_core::diagnostic::Diagnostic;
use ir_core::dialects::builtin::Module;
use ir_core::ir::{self, Dialect, InsertPoint, IsolatedOp, Location, OpName, OpState, Type};
use ir_core::stack::with_room;
use ir_core::text::Subject;
use rustc_hash::FxHashMap;

use super::binding::{Inside, Outside, bound_to};
use super::{Block, Op, Value};

/// The part of the IR that the caller is interested in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Focus {
    Op(Op),
    Block(Block),
}

#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Print(Focus),
    /// For the first of these ops. The others are around it, and their other content is left out.
    Verify(&'a [Op]),
    /// Binds the storages, and keeps the order of uses.
    Run(&'a Spare),
}

/// Bound storages that still agree with their nodes, and so need not be packed again.
type Spare = RefCell<FxHashMap<Op, IsolatedOp>>;

pub(super) struct Packed {
    pub(super) ir: IsolatedOp,
    /// The root if the packed op is isolated, and otherwise a detached op.
    pub(super) top: ir::Op,
    /// The nested isolated ops that lead to the focus, and the focus in the last one's storage.
    pub(super) focus: Option<(Vec<ir::Op>, Subject)>,
    /// The first fault that the verifier cannot know of, such as an op that its context forbids.
    pub(super) refusal: Option<Diagnostic>,
}

/// Packs and binds an isolated op.
pub(crate) fn pack_for_run(op: Op) -> IsolatedOp {
    pack(op, Purpose::Run(&Spare::default())).ir
}

/// Brings a bound storage up to date with its nodes. Those in it that have not changed are kept,
/// with their analyses and their proof of validity. Gives the error for an op that its context
/// does not allow.
pub(crate) fn repack(ir: &mut IsolatedOp, op: Op) -> Option<Diagnostic> {
    if !op.is_changed.get() {
        return None;
    }
    let spare = Spare::default();
    take_unchanged(ir, &spare);
    let packed = pack(op, Purpose::Run(&spare));
    let old = std::mem::replace(ir, packed.ir);
    spare.into_inner().values().chain([&old]).for_each(unbind_all);
    packed.refusal
}

fn take_unchanged(ir: &mut IsolatedOp, spare: &Spare) {
    for (_, unit) in ir.isolated_ops_mut() {
        match bound_to(unit).filter(|op| !op.is_changed.get()) {
            Some(op) => {
                let placeholder = IsolatedOp::new(op.name.get(), Location::UNKNOWN, 0);
                spare.borrow_mut().insert(op, std::mem::replace(unit, placeholder));
            }
            None => with_room(|| take_unchanged(unit, spare)),
        }
    }
}

/// Lets go of the ops that C has taken out of the run.
fn unbind_all(ir: &IsolatedOp) {
    bound_to(ir).map(Op::unbind);
    ir.isolated_ops().for_each(|(_, unit)| with_room(|| unbind_all(unit)));
}

pub(super) fn pack(op: Op, purpose: Purpose) -> Packed {
    if let Purpose::Run(spare) = purpose
        && let Some(ir) = spare.borrow_mut().remove(&op)
    {
        return Packed { top: ir.root(), ir, focus: None, refusal: None };
    }
    let mut ir = match op.is_isolated() {
        true => IsolatedOp::new(op.name.get(), op.location.get(), op.regions.len()),
        false => Module::empty(Location::UNKNOWN),
    };
    let stand_ins = ir.create_block();
    let mut packer = Packer {
        unfilled: ir.add_argument(stand_ins, Type::NONE, Location::UNKNOWN),
        ir,
        purpose,
        stand_ins,
        ops: Vec::new(),
        blocks: FxHashMap::default(),
        values: FxHashMap::default(),
        outside: Outside::default(),
        focus: None,
        refusal: None,
    };
    let top = if op.is_isolated() { packer.root(op) } else { packer.op(op) };
    if let Purpose::Run(_) = purpose {
        packer.link_uses_in_order();
        packer.fill_operands();
        packer.bind(op);
    } else {
        packer.fill_operands();
        packer.check_stand_ins(op);
    }
    Packed { ir: packer.ir, top, focus: packer.focus, refusal: packer.refusal }
}

/// Fills one storage: the structure first, since a use may come before its definition.
struct Packer<'a> {
    ir: IsolatedOp,
    purpose: Purpose<'a>,
    /// A detached block, whose arguments stand in for values from elsewhere.
    stand_ins: ir::Block,
    /// What each operand is at first.
    unfilled: ir::Value,
    ops: Vec<(Op, ir::Op)>,
    /// A block is made when it is first named, so a successor from elsewhere stays detached.
    blocks: FxHashMap<Block, ir::Block>,
    values: FxHashMap<Value, ir::Value>,
    outside: Outside,
    focus: Option<(Vec<ir::Op>, Subject)>,
    refusal: Option<Diagnostic>,
}

impl Packer<'_> {
    fn root(&mut self, op: Op) -> ir::Op {
        let root = self.ir.root();
        self.ir.set_attributes(root, op.attributes.get());
        if let Some(metadata) = op.metadata.get() {
            self.ir.metadata_mut().clone_from(&metadata);
        }
        self.regions(op, root);
        self.note(Focus::Op(op), Subject::Op(root));
        root
    }

    fn op(&mut self, op: Op) -> ir::Op {
        let node = op.node();
        let mut state = OpState::new(node.name.get(), node.location.get());
        state.operands.resize(node.operands.len(), self.unfilled);
        state.results.extend(node.results.iter().map(|result| result.ty.get()));
        let packed = if op.is_isolated() {
            let Packed { ir, focus, refusal, .. } = pack(op, self.purpose);
            let packed = self.ir.adopt(ir, &state.operands, &state.results);
            if let Some((path, subject)) = focus {
                self.focus = Some(([&[packed], &path[..]].concat(), subject));
            }
            self.refusal = self.refusal.take().or(refusal);
            packed
        } else {
            state.properties = node.properties.get();
            state.successors.extend(op.successors().map(|block| self.block(block)));
            state.regions.extend(node.regions.iter().map(|_| self.ir.create_region()));
            let packed = self.ir.create_op(state);
            self.ir.set_attributes(packed, node.attributes.get());
            self.check_allowed(op, packed);
            self.regions(op, packed);
            packed
        };
        self.values.extend(node.results.iter().zip(self.ir.results(packed)));
        self.ops.push((op, packed));
        self.note(Focus::Op(op), Subject::Op(packed));
        packed
    }

    fn regions(&mut self, op: Op, packed: ir::Op) {
        for (index, region) in op.regions.iter().enumerate() {
            let to = self.ir.region(packed, index);
            match self.only_child(op) {
                None => {
                    region.blocks.items().for_each(|block| self.fill(block, to, block.ops.items()));
                }
                Some(child) => {
                    let home = child.block.get().filter(|it| it.region.get() == Some(region));
                    let entry = region.blocks.first().filter(|&entry| Some(entry) != home);
                    entry.into_iter().for_each(|entry| self.fill(entry, to, []));
                    home.into_iter().for_each(|home| self.fill(home, to, [child]));
                }
            }
        }
    }

    /// For an op that is packed only as the surroundings of the focus, the way there.
    fn only_child(&self, op: Op) -> Option<Op> {
        let Purpose::Verify(chain) = self.purpose else { return None };
        chain.windows(2).find(|pair| pair[1] == op).map(|pair| pair[0])
    }

    fn fill(&mut self, block: Block, region: ir::Region, ops: impl IntoIterator<Item = Op>) {
        let packed = self.block(block);
        self.ir.insert_block(packed, region, None);
        self.values.extend(block.arguments.iter().zip(self.ir.arguments(packed)));
        for op in ops {
            let op = with_room(|| self.op(op));
            self.ir.insert(op, InsertPoint::End(packed));
        }
        self.note(Focus::Block(block), Subject::Block(packed));
    }

    fn block(&mut self, block: Block) -> ir::Block {
        *self.blocks.entry(block).or_insert_with(|| {
            let packed = self.ir.create_block();
            for argument in block.is_live().then(|| block.arguments.iter()).into_iter().flatten() {
                self.ir.add_argument(packed, argument.ty.get(), argument.location());
            }
            packed
        })
    }

    fn note(&mut self, met: Focus, subject: Subject) {
        let is_focus = match self.purpose {
            Purpose::Print(focus) => met == focus,
            Purpose::Verify(chain) => met == Focus::Op(chain[0]),
            Purpose::Run(_) => false,
        };
        if is_focus {
            self.focus = Some((Vec::new(), subject));
        }
    }

    fn check_allowed(&mut self, op: Op, packed: ir::Op) {
        let name = op.name.get();
        if name.is_registered() || self.refusal.is_some() || self.only_child(op).is_some() {
            return;
        }
        let context = op.context();
        let dialect = name.dialect();
        let is_allowed = context.allows_unregistered.get();
        let error = match Dialect::find(dialect).filter(|_| context.is_loaded(dialect)) {
            Some(loaded) if loaded.accepts_undeclared(is_allowed) => return,
            Some(_) => format!("is not an op of the dialect '{dialect}'"),
            None if is_allowed => return,
            None => "has an unregistered dialect, which the context does not allow".to_owned(),
        };
        self.refusal = Some(self.ir.error(packed, error));
    }

    fn link_uses_in_order(&mut self) {
        let ops: FxHashMap<Op, ir::Op> = self.ops.iter().copied().collect();
        for (value, &packed) in &self.values {
            for operand in value.users().into_iter().rev() {
                if let Some(&user) = ops.get(&operand.owner()) {
                    self.ir.set_operand(user, operand.index.get(), packed);
                } else {
                    let mut state = OpState::new(OpName::new("capi.user"), Location::UNKNOWN);
                    state.operands.push(packed);
                    self.outside.users.insert(self.ir.create_op(state), operand);
                }
            }
        }
    }

    fn fill_operands(&mut self) {
        let Self { ir, values, outside, .. } = self;
        for &(op, packed) in &self.ops {
            for (index, operand) in op.operands.iter().enumerate() {
                if ir.operand(packed, index) != self.unfilled {
                    continue;
                }
                let value = operand.target();
                let filled = *values.entry(value).or_insert_with(|| {
                    let (ty, location) = match value.is_live() {
                        true => (value.ty.get(), value.location()),
                        false => (Type::NONE, Location::UNKNOWN),
                    };
                    let stand_in = ir.add_argument(self.stand_ins, ty, location);
                    outside.values.push((stand_in, value));
                    stand_in
                });
                ir.set_operand(packed, index, filled);
            }
        }
    }

    /// The verifier takes on trust whatever the ops in an op use from outside it.
    fn check_stand_ins(&mut self, top: Op) {
        let is_whole_unit = top.is_isolated() && self.only_child(top).is_none();
        if is_whole_unit || self.refusal.is_some() || self.outside.values.is_empty() {
            return;
        }
        let unchecked = if let Purpose::Verify(chain) = self.purpose { chain } else { &[top] };
        let mut inner = self.ops.iter().filter(|(op, _)| !unchecked.contains(op));
        self.refusal = inner.find_map(|&(op, packed)| {
            let index = op.operands.iter().position(|operand| !op.can_see(operand.target()))?;
            let error = format!("operand #{index} is not defined in a region around this use");
            Some(self.ir.error(packed, error))
        });
    }

    fn bind(&mut self, root: Op) {
        let mut inside = Inside::default();
        let mut outside = std::mem::take(&mut self.outside);
        inside.ops.extend(self.ops.iter().map(|&(op, packed)| (packed, op)));
        for (&block, &packed) in &self.blocks {
            if self.ir.parent_region(packed).is_some() {
                inside.blocks.insert(packed, block);
                inside.arguments.extend(self.ir.arguments(packed).zip(block.arguments.iter()));
            } else {
                outside.successors.insert(packed, block);
            }
        }
        root.bind(&self.ir, inside, outside);
        // So that the next external pass packs it again, and finds the fault.
        root.is_changed.set(self.refusal.is_some());
    }
}
