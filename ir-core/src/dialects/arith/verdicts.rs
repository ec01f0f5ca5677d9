//! Remembers what large constants are as divisors and as amounts to shift by, since many ops may
//! share one and each of them may be asked many times.

use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::rules::has_safe_divisor;
use crate::ir::{Attribute, IsolatedOp, Op, OpName};

/// Reading this many elements costs about as much as looking up the verdict.
const FEW_ELEMENTS: u64 = 16;

/// It grows no faster than the interned attributes, which also stay.
static VERDICTS: LazyLock<Mutex<FxHashMap<(OpName, Attribute), bool>>> =
    LazyLock::new(Mutex::default);

/// What `judge` says of a constant operand. Each kind of op may ask only one question.
pub(super) fn remembered(
    name: OpName,
    constant: Option<Attribute>,
    judge: impl FnOnce() -> bool,
) -> bool {
    let is_large = |constant: &Attribute| {
        constant.as_dense_elements().is_some_and(|all| !all.is_splat() && all.len() > FEW_ELEMENTS)
    };
    let Some(constant) = constant.filter(is_large) else { return judge() };
    let mut verdicts = VERDICTS.lock().unwrap_or_else(PoisonError::into_inner);
    *verdicts.entry((name, constant)).or_insert_with(judge)
}

/// Whether a division or remainder is defined for every dividend.
pub(super) fn divides_safely(op: Op, ir: &IsolatedOp) -> bool {
    remembered(ir.name(op), ir.constant_of(ir.operand(op, 1)), || has_safe_divisor(op, ir))
}
