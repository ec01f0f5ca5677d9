//! The ops, and the attribute of a comparison.

use ir_core::dialects::arith::IntPredicate;
use ir_core::ensure;
use ir_core::ir::{AttributeSyntax, AttributeValue, TypeConstraint, TypeKind, VerifyResult};
use ir_core::prelude::*;
use ir_core::text::{ParseResult, Parser, Printer};

use crate::fold;

const ANY_INTEGER: TypeConstraint = TypeConstraint::new("an integer or index", |ty| {
    matches!(ty.kind(), TypeKind::Integer(..) | TypeKind::Index)
});

ir_core::op! {
    template Binary {
        operand lhs: INDEX;
        operand rhs: INDEX;
        result result: INDEX;
        traits: NO_EFFECTS;
        syntax: "$lhs, $rhs attr-dict";
        fold: fold::binary;
    }

    template Total: Binary {
        traits: PURE;
    }

    template Associative: Total {
        traits: COMMUTATIVE;
        patterns: fold::gather_constants;
    }

    template Cast {
        operand input: ANY_INTEGER;
        result output: ANY_INTEGER;
        traits: PURE;
        syntax: "$input attr-dict : type($input) to type($output)";
        verify: verify_cast;
        fold: fold::cast;
    }

    /// The sum.
    pub Add = "index.add": Associative {}

    /// The difference.
    pub Sub = "index.sub": Total {}

    /// The product.
    pub Mul = "index.mul": Associative {}

    /// The signed quotient, rounded towards zero. Undefined for a zero divisor and on overflow.
    pub DivS = "index.divs": Binary {}

    /// The unsigned quotient, rounded down. Undefined for a zero divisor.
    pub DivU = "index.divu": Binary {}

    /// The signed quotient, rounded up. Undefined for a zero divisor and on overflow.
    pub CeilDivS = "index.ceildivs": Binary {}

    /// The unsigned quotient, rounded up. Undefined for a zero divisor.
    pub CeilDivU = "index.ceildivu": Binary {}

    /// The signed quotient, rounded down. Undefined for a zero divisor and on overflow.
    pub FloorDivS = "index.floordivs": Binary {}

    /// What [`DivS`] leaves over, and undefined where that is.
    pub RemS = "index.rems": Binary {}

    /// What [`DivU`] leaves over. Undefined for a zero divisor.
    pub RemU = "index.remu": Binary {}

    /// The signed maximum.
    pub MaxS = "index.maxs": Associative {}

    /// The unsigned maximum.
    pub MaxU = "index.maxu": Associative {}

    /// The signed minimum.
    pub MinS = "index.mins": Associative {}

    /// The unsigned minimum.
    pub MinU = "index.minu": Associative {}

    /// Shifts left. Poison if the amount is the width or more.
    pub Shl = "index.shl": Total {}

    /// Shifts right, filling with the sign. Poison if the amount is the width or more.
    pub ShrS = "index.shrs": Total {}

    /// Shifts right, filling with zeros. Poison if the amount is the width or more.
    pub ShrU = "index.shru": Total {}

    /// The bits that both have.
    pub And = "index.and": Associative {}

    /// The bits that either has.
    pub Or = "index.or": Associative {}

    /// The bits that only one has.
    pub XOr = "index.xor": Associative {}

    /// Converts between `index` and an integer, extending with the sign.
    pub CastS = "index.casts": Cast {}

    /// Converts between `index` and an integer, extending with zeros.
    pub CastU = "index.castu": Cast {}

    /// Compares.
    pub Cmp = "index.cmp" {
        attribute predicate as "pred": Predicate;
        operand lhs: INDEX;
        operand rhs: INDEX;
        result result: I1;
        traits: PURE;
        syntax: "custom<Predicate>($predicate)($lhs, $rhs) attr-dict";
        fold: fold::compare;
        patterns: fold::compare_difference;
    }

    /// The width of `index` in bits.
    pub SizeOf = "index.sizeof" {
        result result: INDEX;
        traits: PURE;
        syntax: "attr-dict";
    }

    /// A number, of which a narrower target keeps the low bits.
    pub Constant = "index.constant" {
        attribute value: Index;
        result result: INDEX;
        traits: CONSTANT;
        syntax: "attr-dict $value";
        result_name: |op: Constant, ir, _, name: &mut String| *name += &format!("idx{}", op.value(ir).0);
    }

    /// True or false.
    pub BoolConstant = "index.bool.constant" {
        attribute value: bool;
        result result: I1;
        traits: CONSTANT;
        syntax: "attr-dict custom<Truth>($value)";
        result_name: |op: BoolConstant, ir, _, name: &mut String| *name += &op.value(ir).to_string();
    }
}

fn verify_cast(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let from = ir.type_of(ir.operand(op, 0));
    let to = ir.type_of(ir.result(op, 0));
    ensure!(
        (from == Type::INDEX) != (to == Type::INDEX),
        "must convert between 'index' and an integer, but has '{from}' and '{to}'"
    );
    Ok(())
}

pub(crate) fn materialize(b: &mut Builder, value: Attribute, ty: Type) -> Option<Value> {
    match value.ty().filter(|&own| own == ty)? {
        it if it == Type::I1 => Some(BoolConstant::build(b, value.as_bool()?).result(b)),
        _ => Some(Constant::build(b, Index::from_attribute(value)?).result(b)),
    }
}

/// `true` or `false`, which may also be written as a number.
struct Truth;

impl Truth {
    fn parse(p: &mut Parser) -> ParseResult<bool> {
        let offset = p.offset();
        if !matches!(p.peek(), b'-' | b'0'..=b'9') {
            return Ok(p.one_of(&["false", "true"])? == 1);
        }
        let number = Some(p.integer()?).filter(|number| (-1..=1).contains(number));
        number.map(|it| it != 0).ok_or_else(|| p.error_at(offset, "the number does not fit 'i1'"))
    }

    fn print(p: &mut Printer, truth: bool) {
        p.text(if truth { "true" } else { "false" });
    }
}

/// The number of a [`Constant`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Index(pub i64);

impl AttributeValue for Index {
    const DESCRIPTION: &str = "an index";
    const SYNTAX: AttributeSyntax = AttributeSyntax::OfType(Type::INDEX);

    fn from_attribute(attribute: Attribute) -> Option<Self> {
        attribute.as_i64().filter(|_| attribute.ty() == Some(Type::INDEX)).map(Self)
    }

    fn to_attribute(self) -> Attribute {
        Attribute::integer(Type::INDEX, self.0)
    }
}

/// How [`Cmp`] compares: `#index<cmp_predicate slt>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Predicate(pub IntPredicate);

ir_core::define_attribute! {
    static PREDICATE = "index.cmp_predicate" {
        parse: |p| Ok(vec![Predicate::parse(p)?.0.to_attribute()]),
        print: |p, parameters| {
            p.text(" ");
            Predicate::of(parameters).into_iter().for_each(|it| Predicate::print(p, it));
        },
    }
}

impl Predicate {
    fn of(parameters: &[Attribute]) -> Option<Self> {
        IntPredicate::from_attribute(*parameters.first()?).map(Self)
    }

    fn parse(p: &mut Parser) -> ParseResult<Self> {
        let mut all = (0..).map_while(|it: i64| IntPredicate::from_attribute(it.to_attribute()));
        let found = all.find(|predicate| p.eat(predicate.keyword()));
        found.map(Self).ok_or_else(|| p.expected("a predicate such as 'eq' or 'slt'"))
    }

    fn print(p: &mut Printer, predicate: Self) {
        p.text(predicate.0.keyword());
    }
}

impl AttributeValue for Predicate {
    const DESCRIPTION: &str = "an #index<cmp_predicate …>";

    fn from_attribute(attribute: Attribute) -> Option<Self> {
        Self::of(attribute.parameters(&PREDICATE)?)
    }

    fn to_attribute(self) -> Attribute {
        PREDICATE.attribute([self.0.to_attribute()])
    }
}
