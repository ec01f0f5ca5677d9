//! Rules about where operands are defined, which span a whole isolated op.

use super::{VerifyResult, structure};
use crate::ir::{Dialect, IsolatedOp, Op, Traits};

/// A dialect's rule about where its ops' operands come from, such as that an affine index must be
/// fixed for the whole function or be an induction variable. [`dialect!`](crate::dialect) takes it
/// as `placement`.
///
/// It applies to each isolated op that holds an op with [`Traits::PLACED_OPERANDS`]. Any pass may
/// break such a rule just by moving an op or replacing a value with an equal one. So the pass
/// manager [mends](IsolatedOp::mend_placement) what a pass has changed, and no pass has to know of
/// the rule.
#[derive(Clone, Copy, Debug)]
pub struct PlacementRule {
    /// Checks an op and those in it, down to nested isolated ops. All are valid in other respects.
    pub verify: fn(&IsolatedOp, Op) -> VerifyResult,
    /// Rewrites the ops that break the rule into ones that mean the same and keep it.
    pub mend: fn(&mut IsolatedOp),
}

fn rules() -> impl Iterator<Item = PlacementRule> {
    Dialect::all().iter().filter_map(|dialect| dialect.placement_rule())
}

#[inline]
pub(super) fn check(ir: &IsolatedOp, top: Op) -> VerifyResult {
    if !ir.may_contain(Traits::PLACED_OPERANDS) {
        return Ok(());
    }
    rules().try_for_each(|rule| (rule.verify)(ir, top))
}

impl IsolatedOp {
    /// Verifies the IR as it will be once it is mended.
    pub(crate) fn verify_mendable(&self) -> VerifyResult {
        self.verify().or_else(|error| {
            let mut copy = self.clone();
            copy.mend_placement();
            copy.verify().map_err(|_| error)
        })
    }

    /// Rewrites the ops that break a [`PlacementRule`], here and in nested isolated ops. IR that
    /// is invalid in another way is left for the verifier to report.
    pub fn mend_placement(&mut self) {
        if !self.may_contain(Traits::PLACED_OPERANDS) || self.is_verified() {
            return;
        }
        self.for_each_nested(Self::mend_placement);
        // A success is remembered, so this check takes the place of the one after the pass.
        if self.verify().is_err() && structure::check(self, self.root()).is_ok() {
            rules().for_each(|rule| (rule.mend)(self));
        }
    }
}
