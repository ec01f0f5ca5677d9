//! The ops of the dialect as an enum, and the sets of them that rules speak of.

use std::iter::successors;
use std::sync::LazyLock;

use super::ArithTerm;
use crate::dialects::{arith, ub};
use crate::ir::{OpName, OpTable, OpType, Sign};
use crate::rewrite::rules::{OpSet, Term};

/// A set of kinds of op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kinds(u64);

macro_rules! kinds {
    ($($dialect:ident: $($kind:ident)*;)*) => {
        /// What defines a value.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Kind {
            $($($kind,)*)*
            /// A block argument, or an op that no rule looks into.
            Other,
        }

        impl Kind {
            pub(super) const COUNT: usize = Self::Other as usize + 1;
            pub(super) const ALL: [Self; Self::COUNT] = [$($(Self::$kind,)*)* Self::Other];

            pub(super) fn name(self) -> Option<OpName> {
                match self {
                    $($(Self::$kind => Some($dialect::$kind::op_name()),)*)*
                    Self::Other => None,
                }
            }
        }

        #[allow(non_upper_case_globals, dead_code)]
        impl Kinds {
            $($(pub(super) const $kind: Self = Self(1 << Kind::$kind as u32);)*)*
        }
    };
}

kinds! {
    arith: Constant AddI SubI MulI ShLI ShRUI ShRSI AndI OrI XOrI MaxSI MaxUI MinSI MinUI;
    arith: DivUI DivSI CeilDivUI CeilDivSI FloorDivSI RemUI RemSI;
    arith: MulSIExtended MulUIExtended AddUIExtended CmpI CmpF Select;
    arith: AddF SubF MulF DivF RemF MaximumF MinimumF MaxNumF MinNumF NegF;
    arith: ExtUI ExtSI TruncI ExtF TruncF ScalingExtF ScalingTruncF;
    arith: UIToFP SIToFP FPToUI FPToSI IndexCast IndexCastUI Bitcast;
    ub: Poison;
}

/// Makes a set something that shapes can name.
macro_rules! op_set {
    ($set:ident) => {
        pub(in super::super) enum $set {}

        impl OpSet for $set {
            #[inline]
            fn accepts(term: &Term) -> bool {
                term.is_in(Kinds::$set)
            }

            fn add_names(names: &mut Vec<OpName>) {
                names.extend(Kinds::$set.names());
            }
        }
    };
}

macro_rules! sets {
    ($($(#[$doc:meta])* $set:ident = $($member:ident)|*;)*) => {
        impl Kinds {
            $($(#[$doc])* pub(super) const $set: Self = Self($(Self::$member.0)|*);)*
        }

        /// The ops and the sets, for shapes.
        #[allow(non_camel_case_types, dead_code, clippy::upper_case_acronyms)]
        pub(super) mod sets {
            use super::*;
            pub(in super::super) use crate::dialects::arith::*;

            // These two take the constants of any dialect.
            op_set!(Constant);
            op_set!(Poison);
            $(op_set!($set);)*
        }
    };
}

sets! {
    SUM = AddI | SubI;
    LINEAR = SUM | MulI;
    RIGHT_SHIFT = ShRUI | ShRSI;
    SHIFT = ShLI | RIGHT_SHIFT;
    QUOTIENT = DivUI | DivSI | CeilDivUI | CeilDivSI | FloorDivSI;
    REMAINDER = RemUI | RemSI;
    DIVISION = QUOTIENT | REMAINDER;
    AND_OR = AndI | OrI;
    MIN = MinSI | MinUI;
    MIN_MAX = MIN | MaxSI | MaxUI;
    /// `x op x` is `x`.
    IDEMPOTENT = AND_OR | MIN_MAX;
    /// Commutes with a sign extension of both operands.
    EXTENSIBLE = IDEMPOTENT | XOrI;
    ASSOCIATIVE = EXTENSIBLE | AddI | MulI;
    /// The low bits of the result depend only on the low bits of the operands.
    MODULAR = LINEAR | AND_OR | XOrI;
    INTEGER = ASSOCIATIVE | SubI | SHIFT | DIVISION;
    WIDE_PRODUCT = MulSIExtended | MulUIExtended;
    TWO_RESULTS = WIDE_PRODUCT | AddUIExtended;

    NEUTRAL_ZERO = SUM | OrI | XOrI | SHIFT | MaxUI;
    NEUTRAL_ONE = MulI | QUOTIENT;
    NEUTRAL_ONES = AndI | MinUI;
    /// Zero if the first operand is.
    KEEPS_ZERO = MulI | AndI | MinUI | SHIFT | DIVISION;
    KEEPS_ONES = OrI | MaxUI | ShRSI;
    /// `x op x` is zero.
    CANCELLING = SubI | XOrI | REMAINDER | RIGHT_SHIFT;
    /// Zero just if the operands are equal.
    DIFFERENCE = SubI | XOrI;
    /// For a given second operand, no two first operands give the same result.
    INVERTIBLE = SUM | XOrI;

    FLOAT_SUM = AddF | SubF;
    FLOAT_PRODUCT = MulF | DivF;
    NUMBER_MIN_MAX = MaxNumF | MinNumF;
    STRICT_MIN_MAX = MaximumF | MinimumF;
    FLOAT_MIN_MAX = NUMBER_MIN_MAX | STRICT_MIN_MAX;
    /// NaN if an operand is.
    KEEPS_NAN = FLOAT_SUM | FLOAT_PRODUCT | RemF | STRICT_MIN_MAX;
    COMPARISON = CmpI | CmpF;

    EXTENSION = ExtUI | ExtSI;
    RESIZE = EXTENSION | TruncI;
    INDEX_CAST = IndexCast | IndexCastUI;
    TO_FLOAT = UIToFP | SIToFP;
    CAST = RESIZE | INDEX_CAST | TO_FLOAT | ExtF | TruncF | FPToUI | FPToSI | Bitcast;
    SCALING = ScalingExtF | ScalingTruncF;

    UNARY = CAST | NegF;
    /// Two operands of one type, and one result.
    BINARY = INTEGER | KEEPS_NAN | NUMBER_MIN_MAX | COMPARISON;
    TWO_OPERANDS = BINARY | TWO_RESULTS | SCALING;
    UNSIGNED = ShRUI | DivUI | CeilDivUI | RemUI | MaxUI | MinUI | MulUIExtended | AddUIExtended
        | ExtUI | UIToFP | FPToUI | IndexCastUI;
    /// May have a constant result though no operand is constant.
    LOSSY = AND_OR | SHIFT | DIVISION;
    /// May tell something about the result.
    INFORMATIVE = Constant | INTEGER | Select | RESIZE | TO_FLOAT | FLOAT_SUM | MulF;
}

impl Kinds {
    /// The names of the ops.
    fn names(self) -> impl Iterator<Item = OpName> {
        let rests = successors(Some(self.0), |&bits| Some(bits & bits.checked_sub(1)?));
        rests.map_while(|bits| Kind::ALL.get(bits.trailing_zeros() as usize)?.name())
    }

    #[inline]
    pub(super) fn contains(self, kind: Kind) -> bool {
        self.0 >> kind as u32 & 1 == 1
    }
}

impl Kind {
    #[inline]
    pub(super) fn of(name: OpName) -> Self {
        static BY_NAME: LazyLock<OpTable<Kind>> = LazyLock::new(|| {
            let mut table = OpTable::new(Kind::Other);
            for kind in Kind::ALL {
                if let Some(entry) = kind.name().and_then(|name| table.get_mut(name)) {
                    *entry = kind;
                }
            }
            table
        });
        *BY_NAME.get(name)
    }

    /// How the op reads its integers, if that matters.
    pub(super) fn sign(self) -> Sign {
        if Kinds::UNSIGNED.contains(self) { Sign::Unsigned } else { Sign::Signed }
    }

    /// The op that undoes the choice of this [idempotent](Kinds::IDEMPOTENT) one.
    pub(super) fn dual(self) -> Self {
        match self {
            Self::AndI => Self::OrI,
            Self::OrI => Self::AndI,
            Self::MinSI => Self::MaxSI,
            Self::MaxSI => Self::MinSI,
            Self::MinUI => Self::MaxUI,
            Self::MaxUI => Self::MinUI,
            _ => Self::Other,
        }
    }
}
