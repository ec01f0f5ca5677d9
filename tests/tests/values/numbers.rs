//! Integers and floats of every width.

use ir_core::ir::{Attribute, AttributeKind, Float, FloatKind, Int, Type, TypeKind};
use proptest::prelude::*;

use crate::text::reprint;

fn reads_back(value: Float) -> bool {
    let ty = Type::new(TypeKind::Float(value.kind()));
    let attribute = Attribute::new(AttributeKind::Float(value, ty));
    attribute.to_string().parse() == Ok(attribute)
}

#[test]
fn every_narrow_float_survives_text_and_widening() {
    use FloatKind::*;
    let eight = [F8E5M2, F8E4M3, F8E3M4, F8E4M3FN, F8E5M2FNUZ, F8E4M3FNUZ, F8E4M3B11FNUZ];
    for kind in [F4E2M1FN, F6E2M3FN, F6E3M2FN, F8E8M0FNU, F16].into_iter().chain(eight) {
        for value in (0..1 << kind.width()).map(|bits| Float::from_bits(kind, bits)) {
            assert!(reads_back(value), "{value:?}");
            if !value.to_f64().is_nan() {
                assert_eq!(Float::from_f64(kind, value.to_f64()), value);
            }
        }
    }
}

#[test]
fn wide_decimals_are_read_exactly() {
    let zeros = "0".repeat(200_000);
    // Halfway between 1 and the next `f80`.
    let tie = "1.0000000000000000000542101086242752217003726400434970855712890625";
    for (decimal, ty, printed) in [
        ("0.1", "f80", "0x3FFBCCCCCCCCCCCCCCCD"),
        ("-0.1", "f128", "0xBFFB999999999999999999999999999A"),
        ("1.18973149535723176502E+4932", "f80", "0x7FFEFFFFFFFFFFFFFFFF"),
        ("6.5e-4966", "f128", "0x1"),
        ("-0.0e99999999999999999999", "f80", "-0.000000e+00"),
        ("1.e99999999999999999999", "f80", "0x7FFF8000000000000000"),
        ("1.0e-99999999999999999999", "f128", "0.000000e+00"),
        (&format!("0.{zeros}15e200001"), "f128", "1.500000e+00"),
        (&format!("{tie}{zeros}"), "f80", "1.000000e+00"),
        (&format!("{tie}{zeros}1"), "f80", "0x3FFF8000000000000001"),
    ] {
        for form in ["$ : T", "array<T: $>", "dense<[$, 2.000000e+00]> : tensor<2xT>"] {
            let [text, expected] =
                [decimal, printed].map(|it| form.replace('T', ty).replace('$', it));
            assert_eq!(reprint(&text), expected);
            assert_eq!(reprint(&expected), expected);
        }
    }
}

#[test]
fn a_sign_that_the_format_lacks_is_refused() {
    assert_eq!(reprint("-2.0 : f8E8M0FNU"), "error: f8E8M0FNU has no negative values");
}

#[test]
fn an_int_is_read_as_signed_or_unsigned() {
    let both = |value: Int| (value.to_i64(), value.to_u64());
    assert_eq!(both(Int::from_i64(1, 1)), (Some(-1), Some(1)));
    assert_eq!(both(Int::from_u64(64, u64::MAX)), (Some(-1), Some(u64::MAX)));
    assert_eq!(both(Int::from_u64(65, u64::MAX)), (None, Some(u64::MAX)));
    assert_eq!(both(Int::from_i64(65, -1)), (Some(-1), None));
    assert_eq!(both(Int::from_i64(0, -1)), (Some(0), Some(0)));
}

#[test]
fn a_long_decimal_keeps_its_digits() {
    let text = format!("{} : i40000", "1234567890".repeat(1000));
    assert_eq!(reprint(&text), text);
}

proptest! {
    #[test]
    fn wide_floats_survive_text(bits: u128) {
        for kind in [FloatKind::F32, FloatKind::F64, FloatKind::F80, FloatKind::F128] {
            prop_assert!(reads_back(Float::from_bits(kind, bits)));
            prop_assert!(reads_back(Float::from_f64(kind, f64::from_bits(bits as u64))));
        }
    }

    #[test]
    fn conversion_rounds_as_the_hardware_does(near: f32, low in 0..1u64 << 29, is_tie: bool) {
        let value = f64::from_bits(f64::from(near).to_bits() | if is_tie { 1 << 28 } else { low });
        let wide = Float::from_f64(FloatKind::F64, value);
        for through in [FloatKind::F64, FloatKind::F80, FloatKind::F128] {
            let narrow = wide.convert(through).convert(FloatKind::F32);
            prop_assert_eq!(narrow.bits(), u128::from((value as f32).to_bits()));
        }
    }
}
