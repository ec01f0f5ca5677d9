//! The functions of integers.

use ir_core::ir::{Int, Sign};

pub(super) fn evaluate(function: &str, operands: &[Int]) -> Option<Int> {
    let x = &operands[0];
    let width = x.width();
    let bits = (0..width).map(|index| bit(x, index));
    let count = match function {
        "absi" if x.is_negative() => return Some(Int::from_i64(width, 0).wrapping_sub(x)),
        "absi" => return Some(x.clone()),
        "ipowi" => return power(x, &operands[1]),
        "ctlz" => bits.rev().take_while(|&set| !set).count(),
        "cttz" => bits.take_while(|&set| !set).count(),
        "ctpop" => bits.filter(|&set| set).count(),
        _ => return None,
    };
    Some(Int::from_u64(width, count as u64))
}

fn bit(x: &Int, index: u32) -> bool {
    !x.shift_right(index, Sign::Signed).resize(1, Sign::Signed).is_zero()
}

fn power(base: &Int, exponent: &Int) -> Option<Int> {
    let width = base.width();
    if exponent.is_negative() && !matches!(base.to_i64(), Some(1 | -1)) {
        return (!base.is_zero()).then(|| Int::from_i64(width, 0));
    }
    // For a base of 1 or -1 only the lowest bit matters, so the exponent's sign does not.
    let step = |product: Int, index| {
        let square = product.wrapping_mul(&product);
        if bit(exponent, index) { square.wrapping_mul(base) } else { square }
    };
    Some((0..width).rev().fold(Int::from_i64(width, 1), step))
}
