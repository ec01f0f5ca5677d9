//! What a function's ops leave open: to its callers, and to a pass.

use ir_core::ir::{Call, FunctionType, TypeKind};
use ir_core::prelude::*;

use super::constants::Constants;
use super::numbers::Style;
use super::observed::Tolerance;
use crate::{Choice, Meter};

/// The pairs of parameters, the later one first, that a caller may give one memref.
pub(super) fn possible_aliases(ir: &IsolatedOp, signature: &FunctionType) -> Vec<(usize, usize)> {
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
    let mut memrefs: Vec<usize> = (0..types.len()).filter(may_alias).collect();
    memrefs.truncate(16);
    let pairs = memrefs.iter().flat_map(|&later| memrefs.iter().map(move |&it| (later, it)));
    pairs.filter(|&(later, earlier)| earlier < later && types[earlier] == types[later]).collect()
}

/// How far another float in one place can change the rest of a run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FloatReach {
    /// Floats are only added and multiplied, so a small change stays small.
    Smooth,
    /// It changes only floats.
    Floats,
    Anything,
}

impl FloatReach {
    pub(super) fn of(ir: &IsolatedOp, constants: &Constants) -> Self {
        let ops = || ir.descendants(ir.root()).filter(|&op| ir.num_regions(op) == 0);
        let takes_float = |&op: &Op| ir.operand_types(op).any(has_floats);
        let leaks = |op: Op| {
            ir.name(op).implements::<dyn Call>()
                || ir.name(op).as_str() == "memref.view"
                || takes_float(&op)
                    && ir.result_types(op).any(|ty| !has_floats(ty))
                    && !is_query(ir, op)
        };
        if ops().any(leaks) {
            return Self::Anything;
        }
        let is_smooth = |op: Op| {
            let is_precise = |ty: Type| {
                !has_floats(ty) || ty.element().unwrap_or(ty).scalar().width() >= Some(32)
            };
            let is_polynomial = match ir.name(op).as_str() {
                "arith.divf" => ir.constant_of(ir.operand(op, 1)).is_some(),
                "arith.addf" | "arith.subf" | "arith.mulf" | "arith.negf" | "math.fma" => true,
                _ => !ir.has(op, Traits::ELEMENTWISE) && ir.name(op).dialect() != "math",
            };
            is_polynomial && ir.operand_types(op).all(is_precise)
        };
        let is_tame = |value: &f64| *value == 0.0 || (1.0 / 64.0..=64.0).contains(&value.abs());
        match ops().filter(takes_float).all(is_smooth) && constants.floats.iter().all(is_tame) {
            true => Self::Smooth,
            false => Self::Floats,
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
