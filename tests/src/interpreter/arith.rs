//! The meaning of the arith ops on scalars. Integers are computed exactly in 128 bits.

use ir_core::ir::{FloatKind, Type, TypeKind};

use super::{Stop, float};

/// A scalar type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// An integer of up to 64 bits.
    Int(u32),
    /// `bf16`.
    BF16,
    /// `f32`.
    F32,
    /// `f64`.
    F64,
}

impl Format {
    /// The format of a type's elements. Panics for one that the interpreter lacks.
    pub fn of(ty: Type, index_width: u32) -> Self {
        match ty.scalar().kind() {
            TypeKind::Index => Self::Int(index_width),
            TypeKind::Integer(width @ ..=64, _) => Self::Int(*width),
            TypeKind::Float(FloatKind::BF16) => Self::BF16,
            TypeKind::Float(FloatKind::F32) => Self::F32,
            TypeKind::Float(FloatKind::F64) => Self::F64,
            _ => panic!("the interpreter has no numbers of type '{ty}'"),
        }
    }

    /// The number of bits.
    pub fn width(self) -> u32 {
        match self {
            Self::Int(width) => width,
            Self::BF16 => 16,
            Self::F32 => 32,
            Self::F64 => 64,
        }
    }

    /// The low bits of a number.
    pub fn wrap(self, exact: i128) -> u64 {
        (exact & ((1 << self.width()) - 1)) as u64
    }

    /// The number that bits stand for.
    pub fn read(self, bits: u64, signed: bool) -> i128 {
        let (value, modulus) = (i128::from(bits), 1 << self.width());
        if signed && 2 * value >= modulus { value - modulus } else { value }
    }

    pub(super) fn holds(self, exact: i128, signed: bool) -> bool {
        self.read(self.wrap(exact), signed) == exact
    }
}

/// An arith op, less its operands.
pub(super) struct Operation {
    /// Without the dialect.
    pub(super) name: &'static str,
    pub(super) input: Format,
    pub(super) output: Format,
    /// The number of its predicate or rounding mode.
    pub(super) mode: usize,
    pub(super) flags: Flags,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Flags {
    pub(super) nsw: bool,
    pub(super) nuw: bool,
    pub(super) exact: bool,
    pub(super) nnan: bool,
    pub(super) ninf: bool,
}

/// `None` is poison.
pub(super) type Scalar = Option<u64>;

impl Operation {
    /// One result. A unary op is given its operand twice.
    pub(super) fn apply(&self, result: usize, a: Scalar, b: Scalar) -> Result<Scalar, Stop> {
        if let Some((signed, divide)) = division(self.name) {
            return self.divide(signed, divide, a, b);
        }
        let (Some(a), Some(b)) = (a, b) else { return Ok(None) };
        Ok(match (self.input, self.output) {
            _ if self.name == "bitcast" => Some(a),
            (Format::Int(_), Format::Int(_)) => self.integer(result, a, b),
            _ => float::apply(self, a, b),
        })
    }

    fn integer(&self, result: usize, a: u64, b: u64) -> Scalar {
        let (input, width) = (self.input, self.input.width());
        let (sa, sb, ua, ub) =
            (input.read(a, true), input.read(b, true), i128::from(a), i128::from(b));
        let unsigned_product = u128::from(a) * u128::from(b);
        let exact = match self.name {
            "addi" => self.promised(sa + sb, ua + ub)?,
            "subi" => self.promised(sa - sb, ua - ub)?,
            "muli" => self.promised(sa * sb, ua.saturating_mul(ub))?,
            "trunci" => self.promised(sa, ua)?,
            "shli" | "shrui" | "shrsi" if b >= width.into() => return None,
            "shli" => self.promised(sa * (1 << b), ua * (1 << b))?,
            "shrui" | "shrsi" if self.flags.exact && ua % (1 << b) != 0 => return None,
            "shrui" => ua / (1 << b),
            "shrsi" => sa.div_euclid(1 << b),
            "andi" => ua & ub,
            "ori" => ua | ub,
            "xori" => ua ^ ub,
            "minsi" => sa.min(sb),
            "maxsi" => sa.max(sb),
            "minui" => ua.min(ub),
            "maxui" => ua.max(ub),
            "extsi" | "index_cast" => sa,
            "extui" | "index_castui" => ua,
            "cmpi" => {
                let (s, u) =
                    ([sa < sb, sa <= sb, sa > sb, sa >= sb], [a < b, a <= b, a > b, a >= b]);
                [a == b, a != b, s[0], s[1], s[2], s[3], u[0], u[1], u[2], u[3]][self.mode].into()
            }
            "addui_extended" => (ua + ub) >> (width * result as u32),
            "mulsi_extended" => (sa * sb) >> (width * result as u32),
            "mului_extended" => (unsigned_product >> (width * result as u32)) as i128,
            other => panic!("the interpreter lacks 'arith.{other}'"),
        };
        Some(self.output.wrap(exact))
    }

    /// The exact result, unless it breaks the promise of an overflow flag.
    fn promised(&self, signed: i128, unsigned: i128) -> Option<i128> {
        let is_kept = (!self.flags.nsw || self.output.holds(signed, true))
            && (!self.flags.nuw || self.output.holds(unsigned, false));
        is_kept.then_some(signed)
    }

    fn divide(&self, signed: bool, divide: Divide, a: Scalar, b: Scalar) -> Result<Scalar, Stop> {
        let format = self.input;
        let b = b.filter(|&b| b != 0).ok_or(Stop::Undefined("division by zero or poison"))?;
        let b = format.read(b, signed);
        let overflow = Err(Stop::Undefined("overflow in a division"));
        let Some(a) = a.map(|a| format.read(a, signed)) else {
            // Poison may be the lowest number.
            return if b == -1 && self.name != "remsi" { overflow } else { Ok(None) };
        };
        match divide(a, b) {
            exact if !format.holds(exact, signed) => overflow,
            _ if self.flags.exact && a % b != 0 => Ok(None),
            exact => Ok(Some(format.wrap(exact))),
        }
    }
}

type Divide = fn(i128, i128) -> i128;

/// Whether a division is signed, and its formula.
fn division(name: &str) -> Option<(bool, Divide)> {
    fn floor(a: i128, b: i128) -> i128 {
        (a * b.signum()).div_euclid(b.abs())
    }
    let divide: Divide = match name.as_bytes() {
        [b'd', b'i', b'v', _, b'i'] => |a, b| a / b,
        [b'r', b'e', b'm', _, b'i'] => |a, b| a % b,
        [b'f', b'l', b'o', b'o', b'r', ..] => floor,
        [b'c', b'e', b'i', b'l', ..] => |a, b| -floor(-a, b),
        _ => return None,
    };
    Some((name.ends_with("si"), divide))
}
