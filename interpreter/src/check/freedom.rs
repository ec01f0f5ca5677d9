//! What a function's ops leave open: to its callers, and to a pass.

use ir_core::ir::{Call, FunctionType, OpName, TypeKind};
use ir_core::prelude::*;
use rustc_hash::FxHashSet;

use super::constants::Constants;
use super::family::Family;
use super::numbers::Style;
use super::observed::Tolerance;
use crate::{Choice, FloatFormat, Meter};

/// The number of pairs grows with the square.
const MOST_SHAREABLE: usize = 16;

/// The memref parameters whose memory may also be reached in other ways.
pub(super) fn shareable(ir: &IsolatedOp, signature: &FunctionType) -> Vec<usize> {
    // Their dependence analysis takes different values to be different buffers, or they would race.
    let needs_distinct_buffers = |op: Op| {
        matches!(ir.name(op).dialect(), "affine" | "linalg" | "bufferization")
            || matches!(ir.name(op).as_str(), "scf.parallel" | "scf.forall")
    };
    if ir.descendants(ir.root()).any(needs_distinct_buffers) {
        return Vec::new();
    }
    let attributes = ir.attribute(ir.root(), "arg_attrs").and_then(Attribute::as_array);
    let is_restricted = |index: usize| {
        let own = attributes.and_then(|all| all.get(index)?.as_dictionary());
        own.is_some_and(|own| own.get("llvm.noalias").is_some())
    };
    let types = &signature.inputs;
    let may_alias = |&index: &usize| types[index].as_memref().is_some() && !is_restricted(index);
    (0..types.len()).filter(may_alias).take(MOST_SHAREABLE).collect()
}

/// The pairs of those parameters, the later one first, that a caller may give one buffer.
pub(super) fn possible_aliases(memrefs: &[usize], types: &[Type]) -> Vec<(usize, usize)> {
    let plain = |ty: Type| {
        let memref = ty.as_memref().filter(|it| it.layout.is_none())?;
        Some((memref.element, memref.memory_space))
    };
    let fit = |one, other| one == other || plain(one).is_some() && plain(one) == plain(other);
    let pairs = memrefs.iter().flat_map(|&later| memrefs.iter().map(move |&it| (later, it)));
    pairs.filter(|&(later, earlier)| earlier < later && fit(types[earlier], types[later])).collect()
}

/// What a pass may do to the identity of buffers.
#[derive(Clone, Copy)]
pub(super) struct BufferFreedom {
    /// A buffer that is turned into a tensor or made from one may stand for another.
    pub(super) may_share: bool,
    /// Deallocation clones what a function returns and does not own.
    pub(super) may_copy: bool,
}

impl BufferFreedom {
    pub(super) fn of([old, new]: &[Family; 2]) -> Self {
        let has = |family: &Family, name| family.ops().any(|(ir, op)| ir.name(op).as_str() == name);
        Self {
            may_share: has(old, "bufferization.to_buffer") || has(old, "bufferization.to_tensor"),
            may_copy: has(new, "bufferization.clone"),
        }
    }
}

/// How far another float in one place can change the rest of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FloatReach {
    /// Floats are only added and multiplied, so a small change stays small.
    Smooth,
    /// A small change stays small on most [gentle](Style::Gentle) inputs.
    MostlySmooth,
    /// It changes only floats.
    Floats,
    Anything,
}

impl FloatReach {
    pub(super) fn of(family: &Family) -> Self {
        let takes_float = |&(ir, op): &(&IsolatedOp, Op)| {
            // What a callee does is among the family's ops, or does not depend on the arguments.
            ir.num_regions(op) == 0
                && !ir.name(op).implements::<dyn Call>()
                && ir.operand_types(op).any(has_floats)
        };
        let float_ops = || family.ops().filter(takes_float);
        let leaks = |(ir, op): (&IsolatedOp, Op)| {
            ir.result_types(op).any(|ty| !has_floats(ty)) && !is_query(ir, op)
        };
        let views_bytes = family.ops().any(|(ir, op)| ir.name(op).as_str() == "memref.view");
        if !family.is_whole || views_bytes || float_ops().any(leaks) {
            return Self::Anything;
        }
        let is_precise =
            |ty: Type| !has_floats(ty) || ty.element().unwrap_or(ty).scalar().width() >= Some(32);
        if float_ops().any(|(ir, op)| jumps(ir, op) || !ir.operand_types(op).all(is_precise)) {
            return Self::Floats;
        }
        let constants = Constants::of(family.members()).floats;
        let is_tame = |value: &f64| *value == 0.0 || (1.0 / 64.0..=64.0).contains(&value.abs());
        // A sum loses the digits of a small term beside a large one.
        let is_large = |value: &f64| value.is_finite() && value.abs() > 1024.0;
        if float_ops().all(|(ir, op)| is_polynomial(ir, op)) && constants.iter().all(is_tame) {
            Self::Smooth
        } else if constants.iter().any(is_large) {
            Self::Floats
        } else {
            Self::MostlySmooth
        }
    }

    /// How another run may differ from one that made these choices; `None` if in any way.
    pub(super) fn tolerance(self, choices: &Meter, style: Style) -> Option<Tolerance> {
        if choices.is_unique() {
            Some(Tolerance::Exact)
        } else if self == Self::Anything || choices.has_chosen(Choice::Address) {
            None
        } else if self == Self::Smooth && style == Style::Small {
            Some(Tolerance::Rounding)
        } else {
            Some(Tolerance::Any)
        }
    }
}

/// Whether both versions have the same kinds of ops that may be approximated, on the same types.
pub(super) fn approximate_alike(families: &[Family; 2]) -> bool {
    let kinds = |family: &Family| -> FxHashSet<_> {
        let is_exact = |name: OpName, ty: Type| match name.dialect() {
            "arith" => FloatFormat::of(ty.scalar()).is_none_or(|it| it.kind().is_ieee()),
            "affine" | "cf" | "func" | "index" | "memref" | "scf" | "tensor" | "ub" => true,
            _ => false,
        };
        let typed = family.ops().flat_map(|(ir, op)| {
            ir.operand_types(op).chain(ir.result_types(op)).map(move |ty| (ir.name(op), ty))
        });
        typed.filter(|&(name, ty)| has_floats(ty) && !is_exact(name, ty)).collect()
    };
    families.iter().all(|family| family.is_whole) && kinds(&families[0]) == kinds(&families[1])
}

fn is_polynomial(ir: &IsolatedOp, op: Op) -> bool {
    match ir.name(op).as_str() {
        "arith.divf" => ir.constant_of(ir.operand(op, 1)).is_some(),
        "arith.addf" | "arith.subf" | "arith.mulf" | "arith.negf" | "math.fma" => true,
        _ => !ir.has(op, Traits::ELEMENTWISE) && ir.name(op).dialect() != "math",
    }
}

fn jumps(ir: &IsolatedOp, op: Op) -> bool {
    let name = ir.name(op).as_str();
    matches!(name, "arith.remf" | "math.ceil" | "math.floor" | "math.trunc" | "math.copysign")
        || name.starts_with("math.round")
}

fn has_floats(ty: Type) -> bool {
    match ty.kind() {
        TypeKind::Complex(part) => part.is_float(),
        _ => ty.element().map_or(ty.is_float(), has_floats),
    }
}

/// Whether the op asks only for the size of an array.
fn is_query(ir: &IsolatedOp, op: Op) -> bool {
    matches!(ir.name(op).as_str(), "memref.dim" | "tensor.dim")
}
