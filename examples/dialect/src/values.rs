//! The dialect's type and attribute.

use ir_core::ensure;
use ir_core::ir::{Type, VerifyResult};

/// Small enough that the product of two residues fits an `i64`.
const MAX_MODULUS: i64 = 1 << 31;

ir_core::define_type! {
    /// `!modular.int<7>`: the integers modulo 7.
    pub Int = "modular.int" {
        parameter modulus: i64;
        verify: |int: Self| is_within(int.modulus(), 2, MAX_MODULUS);
    }
}

ir_core::define_attribute! {
    /// `#modular.residue<3>`: one value of such a type.
    pub Residue = "modular.residue" {
        parameter value: i64;
        verify: |residue: Self| is_within(residue.value(), 0, MAX_MODULUS - 1);
    }
}

/// The modulus of a type, if that is a `!modular.int`.
pub fn modulus(ty: Type) -> Option<i64> {
    Int::of(ty).map(Int::modulus)
}

fn is_within(number: i64, least: i64, most: i64) -> VerifyResult {
    ensure!((least..=most).contains(&number), "needs a number from {least} to {most}");
    Ok(())
}
