//! Keeping inlining from raising a program's stack use.
//!
//! A callee's stack memory is freed when it returns. Once inlined, it lasts as long as the caller's
//! frame: beside that of the other callees, and under each further call. So a callee that takes stack
//! memory is inlined in only two cases:
//!
//! - Its slots are small. They move to the start of the caller, so that no loop repeats them, as long
//!   as the small slots along each chain of calls from the caller stay within [`MAX_CHAIN`]. The bound
//!   is on the total and not on what is added, so running the pass again does not raise it.
//! - The call runs exactly once and is the caller's only one, so the two frames add up as before.

use ir_core::ir::{AllocateSlot, CallGraph, CallNode, Loop, TypeKind};
use ir_core::prelude::*;

use crate::callable;

/// The bytes in the largest slot that is small.
const MAX_SLOT: usize = 256;

/// The most bytes of small slots in a caller that takes some in, and in any chain of calls below it.
const MAX_CHAIN: usize = 4096;

/// The bytes in a chain of calls that cannot be followed, and so may come back to its start.
const UNBOUNDED: usize = usize::MAX;

/// What a body leaves on the stack until it returns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stack {
    Nothing,
    /// Small slots in its first block, of this many bytes. One allocation can serve every call.
    Slots(usize),
    /// Memory that is large, of unknown size, or taken any number of times.
    Anything,
}

impl Stack {
    /// With one more allocation of the callable `ir`.
    pub(super) fn and(self, ir: &IsolatedOp, allocation: Op) -> Self {
        let is_first = ir.block_of(allocation) == callable::entry(ir);
        match (self, small_slot_bytes(ir, allocation).filter(|_| is_first)) {
            (Self::Nothing, Some(bytes)) => Self::Slots(bytes),
            (Self::Slots(sum), Some(bytes)) => Self::Slots(sum + bytes),
            _ => Self::Anything,
        }
    }
}

/// The bytes of small slots that each component of the call graph may have on the stack at once.
pub(super) struct Chains<'a> {
    nodes: &'a [CallNode],
    component_of: Vec<usize>,
    /// In one frame of the component.
    own: Vec<usize>,
    /// In the deepest chain of calls below that.
    below: Vec<usize>,
}

impl<'a> Chains<'a> {
    pub(super) fn new(graph: &'a CallGraph) -> Self {
        let mut component_of = vec![0; graph.nodes().len()];
        for (index, members) in graph.components().enumerate() {
            members.iter().for_each(|&node| component_of[node] = index);
        }
        let zeros = vec![0; graph.components().len()];
        Self { nodes: graph.nodes(), component_of, own: zeros.clone(), below: zeros }
    }

    /// What a caller may take in, once all components below it are finished.
    pub(super) fn room<'ir>(&self, node: usize, caller: &'ir IsolatedOp) -> Room<'ir> {
        let CallNode { calls, callees, calls_unknown, is_recursive, .. } = &self.nodes[node];
        let deepest = callees.iter().map(|&callee| self.total(callee)).max().unwrap_or(0);
        let below = if *calls_unknown || *is_recursive { UNBOUNDED } else { deepest };
        let has_one_call = calls.len() == 1 && callees.len() == 1 && !calls_unknown;
        Room { caller, below, has_one_call, left: None }
    }

    /// Records which of its calls a caller is to inline, in their order. It keeps the others.
    pub(super) fn note_calls(&mut self, node: usize, inlined: impl Iterator<Item = Op>) {
        let CallNode { calls, callees, calls_unknown, .. } = &self.nodes[node];
        let component = self.component_of[node];
        let mut inlined = inlined.peekable();
        let kept = calls.iter().filter(|(call, _)| inlined.next_if_eq(call).is_none());
        let kept = kept.map(|&(_, callee)| callee).filter(|&it| self.component_of[it] != component);
        let passed_on = callees.iter().map(|&callee| self.below[self.component_of[callee]]);
        let deepest = kept.map(|callee| self.total(callee)).chain(passed_on).max().unwrap_or(0);
        let below = if *calls_unknown { UNBOUNDED } else { deepest };
        self.below[component] = self.below[component].max(below);
    }

    /// Records the [`frame_bytes`] of a finished callable.
    pub(super) fn note_frame(&mut self, node: usize, bytes: usize) {
        let own = &mut self.own[self.component_of[node]];
        *own = bytes.max(*own);
    }

    fn total(&self, node: usize) -> usize {
        let component = self.component_of[node];
        self.own[component].saturating_add(self.below[component])
    }
}

/// What one caller's frame may still take in.
pub(super) struct Room<'a> {
    caller: &'a IsolatedOp,
    /// The bytes in the deepest chain of calls below it.
    below: usize,
    has_one_call: bool,
    /// In bytes; worked out at the first callee with slots.
    left: Option<usize>,
}

impl Room<'_> {
    /// Makes room for what the callee of `call` leaves on the stack, if that is within the bound.
    pub(super) fn reserve(&mut self, call: Op, stack: Stack) -> bool {
        match stack {
            Stack::Nothing => true,
            _ if self.has_one_call && is_last_to_use_stack(self.caller, call) => true,
            Stack::Slots(bytes) if scope_entry(self.caller, call).is_some() => {
                let left = self.left.get_or_insert_with(|| {
                    MAX_CHAIN.saturating_sub(self.below).saturating_sub(frame_bytes(self.caller))
                });
                left.checked_sub(bytes).inspect(|&rest| *left = rest).is_some()
            }
            _ => false,
        }
    }
}

/// Whether the call runs once in each run of the caller, and only earlier allocations share its frame.
fn is_last_to_use_stack(caller: &IsolatedOp, call: Op) -> bool {
    let Some(entry) = callable::entry(caller).filter(|&it| caller.block_of(call) == Some(it))
    else {
        return false;
    };
    let uses_stack = |&op: &Op| {
        caller.name(op).may_have(Traits::STACK_ALLOCATION) || caller.isolated(op).is_some()
    };
    let allocates = |&op: &Op| caller.has(op, Traits::STACK_ALLOCATION);
    let earlier = caller.ops(entry).take_while(|&op| op != call).filter(allocates);
    earlier.count() == caller.descendants(caller.root()).filter(uses_stack).count()
}

/// The bytes of a callable's small slots. They are unbounded if it may make a call that the call graph
/// does not show: through an unknown op, or by handing out a function.
pub(super) fn frame_bytes(ir: &IsolatedOp) -> usize {
    let bytes = |op: Op| {
        let name = ir.name(op);
        if name.has(Traits::STACK_ALLOCATION) {
            return small_slot_bytes(ir, op).unwrap_or(0);
        }
        let may_hide_call = name.may_have(Traits::CONSTANT) && ir.refers_to_symbols(op);
        if may_hide_call { UNBOUNDED } else { 0 }
    };
    ir.descendants(ir.root()).map(bytes).fold(0, usize::saturating_add)
}

/// The size of a stack allocation with its padding, if that is known and small.
fn small_slot_bytes(ir: &IsolatedOp, op: Op) -> Option<usize> {
    if ir.num_operands(op) > 0 || ir.num_results(op) != 1 {
        return None;
    }
    let ty = ir.type_of(ir.result(op, 0));
    let bytes = match ty.as_memref() {
        Some(memref) if memref.layout.is_none() => array_bytes(ty.shape()?, memref.element)?,
        _ => value_bytes(ir.interface::<dyn AllocateSlot>(op)?.slot_type(ir)?)?,
    };
    let alignment = ir.attribute(op, "alignment").and_then(Attribute::as_i64).unwrap_or(0);
    let alignment = usize::try_from(alignment).ok()?.max(8);
    bytes.max(1).checked_next_multiple_of(alignment).filter(|&bytes| bytes <= MAX_SLOT)
}

fn array_bytes(shape: &[i64], element: Type) -> Option<usize> {
    let times = |bytes: usize, &size: &i64| bytes.checked_mul(usize::try_from(size).ok()?);
    shape.iter().try_fold(value_bytes(element)?, times)
}

/// The size of a value on common targets, rounded up.
fn value_bytes(ty: Type) -> Option<usize> {
    match ty.kind() {
        TypeKind::Complex(part) => array_bytes(&[2], *part),
        TypeKind::Vector { shape, scalable, element } if !scalable.contains(&true) => {
            array_bytes(shape, *element)?.checked_next_power_of_two()
        }
        // Two pointers and an offset, then a size and a stride for each dimension.
        TypeKind::MemRef(_) => Some(8 * (3 + 2 * ty.shape().map_or(0, <[i64]>::len))),
        _ => Some((ty.width()?.div_ceil(8) as usize).next_power_of_two()),
    }
}

/// A loop or a sequential op may claim to be a scope, but is none once it is lowered to branches.
pub(super) fn frees_stack(ir: &IsolatedOp, op: Op) -> bool {
    op == ir.root()
        || ir.has(op, Traits::ALLOCATION_SCOPE)
            && !ir.has(op, Traits::SEQUENTIAL)
            && !ir.name(op).implements::<dyn Loop>()
}

/// The block that runs first, and once, in the allocation scope around an op, if there is only
/// sequential control flow between the two.
pub(super) fn scope_entry(ir: &IsolatedOp, mut op: Op) -> Option<Block> {
    while let Some(parent) = ir.parent(op).filter(|&parent| ir.has(parent, Traits::SEQUENTIAL)) {
        op = parent;
    }
    ir.entry_block(ir.region_of(op)?)
        .filter(|_| ir.parent(op).is_some_and(|it| frees_stack(ir, it)))
}
