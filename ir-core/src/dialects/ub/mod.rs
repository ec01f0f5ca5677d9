//! Undefined behaviour, at once or deferred.

mod poison;

pub use poison::POISON;

use crate::ensure;
use crate::ir::{Attribute, AttributeKind, Builder, IsolatedOp, Type, Value, VerifyResult};

crate::dialect!("ub", constants = materialize);

crate::op! {
    /// A value that makes whatever is computed from it poison too.
    pub Poison = "ub.poison" {
        /// Which parts are poison. An unknown dialect's attribute may say that only some are.
        attribute value: Attribute = poison();
        result result: ANY;
        traits: CONSTANT;
        syntax: "attr-dict (<$value>)? : type($result)";
        verify: verify_poison;
    }

    /// Ends a block that no run without undefined behaviour reaches.
    pub Unreachable = "ub.unreachable" {
        traits: TERMINATOR;
        syntax: "attr-dict";
    }
}

/// `#ub.poison`: the constant that a wholly poisoned value of any type folds to.
#[inline]
pub fn poison() -> Attribute {
    static ATTRIBUTE: std::sync::LazyLock<Attribute> =
        std::sync::LazyLock::new(|| POISON.attribute([]));
    *ATTRIBUTE
}

fn materialize(b: &mut Builder, value: Attribute, ty: Type) -> Option<Value> {
    (value == poison()).then(|| Poison::build(b, ty).result(b))
}

fn verify_poison(op: Poison, ir: &IsolatedOp) -> VerifyResult {
    let value = op.value(ir);
    let may_be_poison = value == poison() || matches!(value.kind(), AttributeKind::Opaque(..));
    ensure!(may_be_poison, "value must be a poison attribute, but is {value}");
    Ok(())
}
