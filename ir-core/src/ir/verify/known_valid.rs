//! A memory of the ops that have kept their [declaration](super::declared).

use std::cell::Cell;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::{VerifyResult, declared};
use crate::ir::{IsolatedOp, Op, Signature, Traits};

const SLOTS: usize = 512;

thread_local! {
    static VALID: [Cell<Option<Signature>>; SLOTS] = const { [const { Cell::new(None) }; SLOTS] };
}

/// The same as [`declared::check`], for an op that is not the root.
#[inline(always)]
pub(super) fn check(ir: &IsolatedOp, op: Op, signature: &Signature) -> VerifyResult {
    let slot = FxBuildHasher.hash_one(signature) as usize % SLOTS;
    if VALID.with(|valid| valid[slot].get().as_ref() == Some(signature)) {
        let goes_anywhere = signature.name.definition().parents.is_empty();
        return if goes_anywhere { Ok(()) } else { declared::check_parent(ir, op) };
    }
    declared::check(ir, op)?;
    // The rules of these look at more than a signature has.
    if !ir.has(op, Traits::SYMBOL) && !ir.has(op, Traits::ISOLATED) {
        VALID.with(|valid| valid[slot].set(Some(*signature)));
    }
    Ok(())
}
