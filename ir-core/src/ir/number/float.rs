//! Floating-point formats and values, and rounding from one format to another.

/// What a format has beside finite numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Specials {
    /// Infinities and NaNs, in the highest exponent.
    Ieee,
    /// A NaN of each sign, with all other bits set.
    NanAllOnes,
    /// One NaN, in the place of negative zero.
    NanNegativeZero,
    /// Nothing.
    None,
}

struct Format {
    name: &'static str,
    width: u32,
    /// Bits in the significand, counting the leading one.
    precision: u32,
    /// The exponent of the smallest normal number.
    min_exponent: i32,
    specials: Specials,
}

macro_rules! formats {
    ($($(#[$doc:meta])* $kind:ident = $name:literal, $width:literal, $precision:literal,
        $min_exponent:literal, $specials:ident;)*) => {
        /// A floating-point format.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum FloatKind {
            $(#[doc = concat!("`", $name, "`:")] $(#[$doc])* $kind,)*
        }

        impl FloatKind {
            pub(crate) const ALL: &[Self] = &[$(Self::$kind),*];

            #[inline]
            fn format(self) -> &'static Format {
                match self {
                    $(Self::$kind => &Format {
                        name: $name,
                        width: $width,
                        precision: $precision,
                        min_exponent: $min_exponent,
                        specials: Specials::$specials,
                    },)*
                }
            }
        }
    };
}

formats! {
    /// IEEE single precision.
    F32 = "f32", 32, 24, -126, Ieee;
    /// IEEE double precision.
    F64 = "f64", 64, 53, -1022, Ieee;
    /// IEEE half precision.
    F16 = "f16", 16, 11, -14, Ieee;
    /// the upper half of an `f32`.
    BF16 = "bf16", 16, 8, -126, Ieee;
    /// the range of `f32` with the precision of `f16`.
    TF32 = "tf32", 19, 11, -126, Ieee;
    /// x87 extended precision.
    F80 = "f80", 80, 64, -16382, Ieee;
    /// IEEE quadruple precision.
    F128 = "f128", 128, 113, -16382, Ieee;
    /// with infinities and NaNs.
    F8E5M2 = "f8E5M2", 8, 3, -14, Ieee;
    /// with infinities and NaNs.
    F8E4M3 = "f8E4M3", 8, 4, -6, Ieee;
    /// with infinities and NaNs.
    F8E3M4 = "f8E3M4", 8, 5, -2, Ieee;
    /// with no infinity.
    F8E4M3FN = "f8E4M3FN", 8, 4, -6, NanAllOnes;
    /// with no infinity and no negative zero.
    F8E5M2FNUZ = "f8E5M2FNUZ", 8, 3, -15, NanNegativeZero;
    /// with no infinity and no negative zero.
    F8E4M3FNUZ = "f8E4M3FNUZ", 8, 4, -7, NanNegativeZero;
    /// with no infinity, no negative zero and a bias of 11.
    F8E4M3B11FNUZ = "f8E4M3B11FNUZ", 8, 4, -10, NanNegativeZero;
    /// positive powers of two, and a NaN.
    F8E8M0FNU = "f8E8M0FNU", 8, 1, -127, NanAllOnes;
    /// finite numbers only.
    F6E2M3FN = "f6E2M3FN", 6, 4, 0, None;
    /// finite numbers only.
    F6E3M2FN = "f6E3M2FN", 6, 3, -2, None;
    /// finite numbers only.
    F4E2M1FN = "f4E2M1FN", 4, 2, 0, None;
}

impl FloatKind {
    /// The name of its type, such as `bf16`.
    #[inline]
    pub fn name(self) -> &'static str {
        self.format().name
    }

    /// The number of bits.
    #[inline]
    pub fn width(self) -> u32 {
        self.format().width
    }

    /// The number of bits in the significand, counting the leading one.
    pub fn precision(self) -> u32 {
        self.format().precision
    }

    /// Whether it has infinities, NaNs and two zeros.
    pub fn is_ieee(self) -> bool {
        self.format().specials == Specials::Ieee
    }

    /// Whether it is sure to have every value of another format.
    pub fn includes(self, other: Self) -> bool {
        // A format without infinities reaches one exponent higher.
        let lowest = other.format().min_exponent - i32::from(!other.is_ieee());
        self.is_ieee()
            && self.precision() >= other.precision()
            && self.format().min_exponent <= lowest
    }
}

/// A float apart from its sign and its format.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Magnitude {
    /// `significand * 2^exponent`.
    Finite {
        significand: u128,
        exponent: i32,
    },
    Infinite,
    /// With the fraction's bits at the top of the payload.
    Nan {
        payload: u128,
    },
}

/// A value of any [`FloatKind`]. Equality is of bits, so the two zeros differ and a NaN is itself.
///
/// ```
/// use ir_core::ir::{Float, FloatKind};
///
/// let tenth = Float::from_f64(FloatKind::BF16, 0.1);
/// assert_eq!((tenth.bits(), tenth.to_f64()), (0x3DCD, 0.10009765625));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Float {
    kind: FloatKind,
    /// Two words, because a `u128` would raise the alignment of every attribute.
    bits: [u64; 2],
}

fn low_bits(count: u32) -> u128 {
    u128::MAX.unbounded_shr(128 - count)
}

/// `value / 2^shift`, to the nearest integer and on a tie to the even one.
fn shift_rounding(value: u128, shift: i32) -> u128 {
    let Ok(shift @ 1..) = u32::try_from(shift) else { return value << -shift };
    if shift > 128 {
        return 0;
    }
    let kept = value.unbounded_shr(shift);
    let dropped = value & low_bits(shift);
    let half = 1 << (shift - 1);
    kept + u128::from(dropped > half || (dropped == half && kept & 1 == 1))
}

impl Float {
    /// The value with these bits. Those beyond the format's width are dropped.
    #[inline]
    pub fn from_bits(kind: FloatKind, bits: u128) -> Self {
        let bits = bits & low_bits(kind.width());
        Self { kind, bits: [bits as u64, (bits >> 64) as u64] }
    }

    /// The value of this format that is nearest to `value`.
    #[inline]
    pub fn from_f64(kind: FloatKind, value: f64) -> Self {
        if kind == FloatKind::F32 && !value.is_nan() {
            return Self::from_bits(kind, (value as f32).to_bits().into());
        }
        Self::from_bits(FloatKind::F64, value.to_bits().into()).convert(kind)
    }

    /// The format.
    #[inline]
    pub fn kind(self) -> FloatKind {
        self.kind
    }

    /// The encoding.
    #[inline]
    pub fn bits(self) -> u128 {
        u128::from(self.bits[1]) << 64 | u128::from(self.bits[0])
    }

    /// The nearest `f64`, which is exact for every format but `f80` and `f128`.
    pub fn to_f64(self) -> f64 {
        f64::from_bits(self.convert(FloatKind::F64).bits[0])
    }

    /// The nearest value of another format.
    ///
    /// What is too large becomes infinity, or else NaN, or else the largest value, whichever the
    /// format has. A NaN becomes quiet, or zero in a format without one.
    #[must_use]
    #[inline]
    pub fn convert(self, kind: FloatKind) -> Self {
        if kind == self.kind {
            return self;
        }
        let (negative, magnitude) = self.decode();
        Self::encode(kind, negative, magnitude)
    }

    /// Whether it is negative, and its magnitude.
    pub(crate) fn decode(self) -> (bool, Magnitude) {
        let &Format { width, precision, min_exponent, specials, .. } = self.kind.format();
        let mut bits = self.bits();
        if self.kind == FloatKind::F8E8M0FNU {
            let finite = Magnitude::Finite { significand: 1, exponent: bits as i32 + min_exponent };
            return (false, if bits == 0xFF { Magnitude::Nan { payload: 0 } } else { finite });
        }
        let negative = bits >> (width - 1) == 1;
        bits &= low_bits(width - 1);
        let fraction_width = precision - 1;
        let fraction = bits & low_bits(fraction_width);
        // Only `f80` stores the leading bit.
        let stored = fraction_width + u32::from(self.kind == FloatKind::F80);
        let field = bits >> stored;
        let leading = if stored == precision { bits >> fraction_width & 1 == 1 } else { field > 0 };
        let nan = Magnitude::Nan { payload: fraction << (128 - fraction_width) };
        let is_top = field == low_bits(width - 1 - stored);
        let magnitude = match specials {
            Specials::Ieee if field > 0 && !leading => nan,
            Specials::Ieee if is_top && fraction == 0 => Magnitude::Infinite,
            Specials::Ieee if is_top => nan,
            Specials::NanAllOnes if bits == low_bits(width - 1) => nan,
            Specials::NanNegativeZero if negative && bits == 0 => nan,
            _ => Magnitude::Finite {
                significand: fraction | u128::from(leading) << fraction_width,
                exponent: min_exponent + (field as i32 - 1).max(0) - fraction_width as i32,
            },
        };
        (negative, magnitude)
    }

    /// The nearest value of the format, and on a tie the even one.
    pub(crate) fn encode(kind: FloatKind, negative: bool, magnitude: Magnitude) -> Self {
        if kind == FloatKind::F8E8M0FNU {
            return Self::from_bits(kind, encode_power_of_two(magnitude));
        }
        let &Format { width, precision, min_exponent, specials, .. } = kind.format();
        let fraction_width = precision - 1;
        // `f80` is worked out as if its leading bit were implied, like that of the others.
        let all_ones = low_bits(width - 1 - u32::from(kind == FloatKind::F80));
        let infinity = all_ones & !low_bits(fraction_width);
        let mut bits = match magnitude {
            Magnitude::Nan { payload } if specials == Specials::Ieee => {
                infinity | (payload | 1 << 127) >> (128 - fraction_width)
            }
            Magnitude::Nan { .. } if specials == Specials::None => 0,
            Magnitude::Nan { .. } | Magnitude::Infinite => u128::MAX,
            Magnitude::Finite { significand: 0, .. } => 0,
            Magnitude::Finite { significand, exponent } => {
                let top = (exponent + significand.ilog2() as i32).max(min_exponent);
                let rounded = shift_rounding(significand, top - fraction_width as i32 - exponent);
                // The leading bit, and any carry out of it, add to the exponent's field.
                let field = (top - min_exponent) as u128;
                field.saturating_mul(1 << fraction_width).saturating_add(rounded)
            }
        };
        let mut negative = negative;
        match specials {
            Specials::Ieee if matches!(magnitude, Magnitude::Nan { .. }) => {}
            Specials::Ieee => bits = bits.min(infinity),
            Specials::NanAllOnes | Specials::None => bits = bits.min(all_ones),
            Specials::NanNegativeZero if bits > all_ones => (negative, bits) = (true, 0),
            Specials::NanNegativeZero => negative &= bits != 0,
        }
        if kind == FloatKind::F80 {
            let field = bits >> fraction_width;
            bits = field << 64 | u128::from(field > 0) << 63 | bits & low_bits(fraction_width);
        }
        Self::from_bits(kind, u128::from(negative) << (width - 1) | bits)
    }
}

/// The bits of an `f8E8M0FNU`, which has no sign, no zero and no fraction.
fn encode_power_of_two(magnitude: Magnitude) -> u128 {
    match magnitude {
        Magnitude::Finite { significand: 0, .. } => 0,
        Magnitude::Finite { significand, exponent } => {
            let shift = significand.ilog2() as i32;
            let carry = shift_rounding(significand, shift) as i32 - 1;
            (exponent + shift + carry + 127).clamp(0, 0xFF) as u128
        }
        Magnitude::Infinite | Magnitude::Nan { .. } => 0xFF,
    }
}
