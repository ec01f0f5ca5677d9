//! Remembers which large constants are safe divisors, since many ops may share one and each of
//! them may be asked many times.

use std::sync::{LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::rules::has_safe_divisor;
use crate::ir::{Attribute, IsolatedOp, Op, OpName};

/// Reading this many elements costs about as much as looking up the verdict.
const FEW_ELEMENTS: u64 = 16;

/// It grows no faster than the interned attributes, which also stay.
static VERDICTS: LazyLock<Mutex<FxHashMap<(OpName, Attribute), bool>>> =
    LazyLock::new(Mutex::default);

/// Whether a division or remainder is defined for every dividend.
pub(super) fn is_safe(op: Op, ir: &IsolatedOp) -> bool {
    let is_large = |constant: &Attribute| {
        constant.as_dense_elements().is_some_and(|all| !all.is_splat() && all.len() > FEW_ELEMENTS)
    };
    let Some(divisor) = ir.constant_of(ir.operand(op, 1)).filter(is_large) else {
        return has_safe_divisor(op, ir);
    };
    let mut verdicts = VERDICTS.lock().unwrap_or_else(PoisonError::into_inner);
    *verdicts.entry((ir.name(op), divisor)).or_insert_with(|| has_safe_divisor(op, ir))
}
