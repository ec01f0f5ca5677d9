//! Numbers as little-endian bytes.

use ir_core::ir::{Type, TypeKind};
use num_bigint::BigUint;

use crate::{Datum, IntFormat};

/// How many bytes a number takes in memory.
pub(crate) fn byte_size(ty: Type) -> Option<usize> {
    match ty.kind() {
        TypeKind::Complex(part) => Some(2 * byte_size(*part)?),
        _ => Some((ty.width()?.div_ceil(8) as usize).next_power_of_two()),
    }
}

/// The number in these bytes.
pub(crate) fn from_bytes(bytes: &[u8], ty: Type) -> Datum {
    if let TypeKind::Complex(part) = ty.kind() {
        let (real, imaginary) = bytes.split_at(bytes.len() / 2);
        return Datum::complex(from_bytes(real, *part), from_bytes(imaginary, *part));
    }
    let format = IntFormat::new(ty.width().unwrap_or(0));
    match bytes.len() {
        ..=8 => format.datum(bytes.iter().rfold(0, |word, &byte| word << 8 | i128::from(byte))),
        _ => format.wrap_big(BigUint::from_bytes_le(bytes).into()),
    }
}

/// The number in cells of one byte each, which is poison if any of them is.
pub(super) fn gather(cells: &[Datum], ty: Type) -> Datum {
    let bytes = cells.iter().map(|cell| Some(cell.bits()? as u8));
    let bytes: Option<smallvec::SmallVec<[u8; 16]>> = bytes.collect();
    bytes.map_or(Datum::Poison, |bytes| from_bytes(&bytes, ty))
}

/// Spreads a number over cells of one byte each.
pub(super) fn scatter(value: &Datum, cells: &mut [Datum]) {
    let mut fill = |bytes: &[u8]| {
        for (index, cell) in cells.iter_mut().enumerate() {
            *cell = Datum::Bits(bytes.get(index).map_or(0, |&byte| byte.into()));
        }
    };
    match value {
        Datum::Bits(bits) => fill(&bits.to_le_bytes()),
        Datum::Wide(bits) => fill(&bits.to_bytes_le()),
        Datum::Complex(parts) => {
            let (real, imaginary) = cells.split_at_mut(cells.len() / 2);
            scatter(&parts[0], real);
            scatter(&parts[1], imaginary);
        }
        _ => cells.fill(Datum::Poison),
    }
}
