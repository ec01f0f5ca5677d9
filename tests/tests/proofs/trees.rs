//! The programs that have a rule's shape: every op, type, flag and constant that fits it.

use ir_core::dialects::arith::{FastMath, FloatPredicate, IntPredicate, Overflow, Rounding};
use ir_core::ir::{
    AttributeKind, AttributeValue, DenseElements, Float, Location, OpName, SymbolName, TypeKind,
};
use ir_core::prelude::*;
use ir_core::rewrite::rules::{Ops, Shape};
use ir_interpreter::FloatFormat;

use crate::choices::Choices;
use crate::running::bits_of;

pub(crate) enum Tree {
    Argument(usize),
    Op { name: OpName, attributes: Vec<(&'static str, Attribute)>, operands: Vec<Tree>, ty: Type },
}

/// An expression, and the types of its arguments.
pub(crate) struct Instance {
    tree: Tree,
    pub(crate) arguments: Vec<Type>,
    /// How many results of the root are used.
    used: usize,
}

/// The types that a program may use.
pub(crate) struct Universe {
    pub(crate) scalars: Vec<Type>,
    /// A vector or tensor whose shape every value has, or else a scalar.
    pub(crate) container: Type,
}

/// The bits of every value of a narrow type, or of the edge cases of another.
pub(crate) fn some_bits(scalar: Type, choices: &mut Choices) -> u64 {
    let format = bits_of(scalar, 64);
    let (width, top) = (format.width(), 1_u64 << format.width().saturating_sub(1));
    let is_arbitrary = choices.rarely(8);
    let bits = match choices {
        Choices::Random(rng) if is_arbitrary => rng.u64(..) >> rng.u32(..64),
        _ if let Some(float) = FloatFormat::of(scalar) => {
            let nearest = |value| float.encode(value).bits().expect("the float is narrow");
            let values = [0.0, -0.0, 1.0, -1.0, 2.5, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
            match choices.below(values.len() + 2) {
                // The least subnormal number, and the greatest finite one.
                8 => 1,
                9 => nearest(f64::INFINITY) - 1,
                index => nearest(values[index]),
            }
        }
        _ if width <= 4 => choices.below(1 << width) as u64,
        _ => {
            let wide = [
                width.into(),
                u64::from(width) - 1,
                20,
                31,
                1 << 31,
                (1 << 31) - 1,
                1 << 32,
                !0 << 31,
            ];
            let small = [0, 1, 2, 3, !0, !1, top, top - 1];
            (if choices.below(2) == 0 { wide } else { small })[choices.below(8)]
        }
    };
    format.wrap(bits.into())
}

struct Grower<'a> {
    universe: &'a Universe,
    choices: &'a mut Choices,
    arguments: Vec<(&'static str, Type)>,
    last_op: Option<OpName>,
}

impl Instance {
    /// Gives `None` if the choices lead to types that do not fit.
    pub(crate) fn grow(shape: Shape, universe: &Universe, choices: &mut Choices) -> Option<Self> {
        let ty = universe.container.with_scalar(choices.among(&universe.scalars)?);
        let mut grower = Grower { universe, choices, arguments: Vec::new(), last_op: None };
        let tree = grower.tree(shape, ty)?;
        let has_two = matches!(tree, Tree::Op { name, .. } if name.as_str().ends_with("_extended"));
        let used = if has_two { 1 + grower.choices.below(2) } else { 1 };
        Some(Self { tree, arguments: grower.arguments.iter().map(|it| it.1).collect(), used })
    }

    /// A function `@f` that returns the expression, and the root of that.
    pub(crate) fn build(&self) -> (IsolatedOp, Op) {
        let mut ir = IsolatedOp::new(func::Func::op_name(), Location::UNKNOWN, 1);
        let block = ir.append_block(ir.region(ir.root(), 0), &self.arguments);
        let mut b = Builder::new(&mut ir, InsertPoint::End(block));
        let value = self.tree.build(block, &mut b);
        let root = b.defining_op(value).expect("the root is an op");
        let results: Vec<_> = b.results(root).take(self.used).collect();
        func::Return::build(&mut b, &results);
        let signature =
            Type::function(self.arguments.clone(), ir.result_types(root).take(self.used));
        ir.set_attribute(ir.root(), "function_type", signature.to_attribute());
        ir.set_attribute(ir.root(), "sym_name", SymbolName("f".into()).to_attribute());
        (ir, root)
    }
}

impl Tree {
    fn build(&self, block: Block, b: &mut Builder) -> Value {
        let (name, attributes, operands, ty) = match self {
            Self::Argument(index) => return b.argument(block, *index),
            Self::Op { name, attributes, operands, ty } => (*name, attributes, operands, *ty),
        };
        let mut state = b.state(name);
        state.operands.extend(operands.iter().map(|operand| operand.build(block, b)));
        attributes.iter().for_each(|&(name, value)| state.set(name, value));
        state.results.push(ty);
        match name.as_str() {
            "arith.addui_extended" => state.results.push(ty.with_scalar(Type::I1)),
            "arith.mulsi_extended" | "arith.mului_extended" => state.results.push(ty),
            _ => {}
        }
        let op = b.create(state);
        b.result(op, 0)
    }
}

impl Grower<'_> {
    fn tree(&mut self, shape: Shape, ty: Type) -> Option<Tree> {
        match shape {
            Shape::Any(name) => Some(self.argument(name, ty)),
            Shape::Constant => self.tree(Shape::Op(Ops::of::<arith::Constant>(), &[]), ty),
            Shape::Open(name, _) => self.known(name, ty, 3),
            Shape::Op(kinds, operands) => {
                let name = self.kind(kinds, ty)?;
                self.op(name, ty, &mut |grower, index, ty| match operands[index] {
                    Shape::Any("_") => grower.any(kinds, ty, 3),
                    operand => grower.tree(operand, ty),
                })
            }
        }
    }

    /// An argument or, in a sample, also a constant or more ops like its user.
    fn any(&mut self, like: Ops, ty: Type, depth: u32) -> Option<Tree> {
        if depth > 0 && self.choices.rarely(2) {
            let name = self.kind(like, ty)?;
            return self.op(name, ty, &mut |grower, _, ty| grower.any(like, ty, depth - 1));
        }
        if self.choices.rarely(2) { self.any_constant(ty) } else { Some(self.argument("_", ty)) }
    }

    fn any_constant(&mut self, ty: Type) -> Option<Tree> {
        self.op(arith::Constant::op_name(), ty, &mut |_, _, _| None)
    }

    fn kind(&mut self, kinds: Ops, ty: Type) -> Option<OpName> {
        let names: Vec<_> =
            kinds.names().into_iter().filter(|&name| gives(name, ty.scalar())).collect();
        // Many rules need one op twice.
        let again = self.last_op.filter(|last| names.contains(last) && self.choices.rarely(2));
        self.last_op = again.or_else(|| self.choices.among(&names));
        self.last_op
    }

    fn argument(&mut self, name: &'static str, ty: Type) -> Tree {
        let earlier = self.arguments.iter().position(|&it| name != "_" && it == (name, ty));
        Tree::Argument(earlier.unwrap_or_else(|| {
            self.arguments.push((name, ty));
            self.arguments.len() - 1
        }))
    }

    /// In an enumeration, every set of known bits of one value and every range with one bound. In a
    /// sample, any expression.
    fn known(&mut self, name: &'static str, ty: Type, depth: u32) -> Option<Tree> {
        const BOUNDING: &str = "constant andi ori minsi maxsi";
        const ANY: &str = "constant constant andi andi ori ori xori addi subi muli shli shrui shrsi minsi maxsi \
            minui maxui divui divsi ceildivui ceildivsi floordivsi remui remsi select extui extsi trunci";
        const FLOAT: &str = "constant sitofp uitofp addf subf mulf";
        let is_sample = self.choices.is_random();
        let ops = match (ty.scalar().is_float(), is_sample) {
            (true, true) => FLOAT,
            (true, false) => "constant sitofp",
            (false, true) => ANY,
            (false, false) => BOUNDING,
        };
        let op = self.choices.among(&ops.split_whitespace().collect::<Vec<_>>())?;
        let op = Some(OpName::new(&format!("arith.{op}"))).filter(|&op| gives(op, ty.scalar()))?;
        self.op(op, ty, &mut |grower, index, ty| match index {
            _ if depth > 0 && grower.choices.rarely(2) => grower.known(name, ty, depth - 1),
            0 => Some(grower.argument(name, ty)),
            _ if grower.choices.rarely(4) => Some(grower.argument("other", ty)),
            _ => grower.any_constant(ty),
        })
    }

    fn op(
        &mut self,
        name: OpName,
        ty: Type,
        operand: &mut dyn FnMut(&mut Self, usize, Type) -> Option<Tree>,
    ) -> Option<Tree> {
        let types = self.operand_types(name, ty)?.into_iter().enumerate();
        let mut operands: Vec<_> =
            types.map(|(index, ty)| operand(self, index, ty)).collect::<Option<_>>()?;
        if name.has(Traits::COMMUTATIVE) && self.choices.rarely(2) {
            operands.reverse();
        }
        Some(Tree::Op { name, attributes: self.attributes(name, ty)?, operands, ty })
    }

    fn operand_types(&mut self, name: OpName, ty: Type) -> Option<Vec<Type>> {
        let to = ty.scalar();
        let (count, fits): (_, fn(Type, Type) -> bool) = match mnemonic(name) {
            "constant" | "poison" => return Some(Vec::new()),
            "select" if self.choices.rarely(3) => return Some(vec![Type::I1, ty, ty]),
            "select" => return Some(vec![ty.with_scalar(Type::I1), ty, ty]),
            "negf" => return Some(vec![ty]),
            "cmpi" => (2, |from, _| !from.is_float()),
            "cmpf" => (2, |from, _| from.is_float()),
            "extui" | "extsi" => {
                (1, |from, to| from.is_signless_integer() && from.width() < to.width())
            }
            "trunci" => (1, |from, to| from.is_signless_integer() && from.width() > to.width()),
            "extf" => (1, |from, to| from.is_float() && from.width() < to.width()),
            "truncf" => (1, |from, to| from.is_float() && from.width() > to.width()),
            "scaling_extf" => (2, |from, to| from.is_float() && from.width() < to.width()),
            "scaling_truncf" => (2, |from, to| from.is_float() && from.width() > to.width()),
            "uitofp" | "sitofp" => (1, |from, _| from.is_signless_integer()),
            "fptoui" | "fptosi" => (1, |from, _| from.is_float()),
            "index_cast" | "index_castui" => {
                (1, |from, to| !from.is_float() && (from == Type::INDEX) != (to == Type::INDEX))
            }
            "bitcast" => (1, |from, to| from != Type::INDEX && from.width() == to.width()),
            _ => return Some(vec![ty, ty]),
        };
        let sources: Vec<_> =
            self.universe.scalars.iter().copied().filter(|&from| fits(from, to)).collect();
        Some(vec![ty.with_scalar(self.choices.among(&sources)?); count])
    }

    fn attributes(&mut self, name: OpName, ty: Type) -> Option<Vec<(&'static str, Attribute)>> {
        let mut attributes = Vec::new();
        match mnemonic(name) {
            "constant" => attributes.push(("value", self.constant(ty)?)),
            "cmpi" => attributes
                .push(("predicate", self.choices.among(IntPredicate::ALL)?.to_attribute())),
            "cmpf" => attributes
                .push(("predicate", self.choices.among(FloatPredicate::ALL)?.to_attribute())),
            _ => {}
        }
        if name.declares_attribute("overflowFlags") && !self.choices.rarely(2) {
            let all = [Overflow::NONE, Overflow::NSW, Overflow::NUW, Overflow::NSW | Overflow::NUW];
            attributes.push(("overflowFlags", self.choices.among(&all)?.to_attribute()));
        }
        if name.declares_attribute("isExact") && self.choices.below(2) == 1 {
            attributes.push(("isExact", Attribute::unit()));
        }
        if name.declares_attribute("fastmath") {
            let flags = match self.choices.rarely(3) {
                true => [FastMath::NSZ, FastMath::NNAN, FastMath::NINF, FastMath::FAST]
                    [self.choices.below(4)],
                false => self.choices.among(&[FastMath::NONE, FastMath::NSZ | FastMath::NNAN])?,
            };
            attributes.push(("fastmath", flags.to_attribute()));
        }
        if name.declares_attribute("roundingmode") && self.choices.rarely(2) {
            attributes.push(("roundingmode", self.choices.among(Rounding::ALL)?.to_attribute()));
        }
        Some(attributes)
    }

    fn constant(&mut self, ty: Type) -> Option<Attribute> {
        let scalar = ty.scalar();
        let count = if scalar != ty && self.choices.rarely(2) { ty.element_count()? } else { 1 };
        let mut numbers = (0..count).map(|_| {
            let bits = some_bits(scalar, self.choices);
            match scalar.kind() {
                TypeKind::Float(kind) => Attribute::new(AttributeKind::Float(
                    Float::from_bits(*kind, bits.into()),
                    scalar,
                )),
                _ => Attribute::integer(scalar, bits as i64),
            }
        });
        if scalar == ty { numbers.next() } else { DenseElements::new(ty, numbers).map(Into::into) }
    }
}

fn mnemonic(name: OpName) -> &'static str {
    &name.as_str()[name.dialect().len() + 1..]
}

/// Whether an op's first result can have these elements.
fn gives(name: OpName, scalar: Type) -> bool {
    match mnemonic(name) {
        "constant" | "poison" | "select" => true,
        "cmpi" | "cmpf" => scalar == Type::I1,
        "bitcast" => scalar != Type::INDEX,
        "extui" | "extsi" | "trunci" | "fptoui" | "fptosi" => scalar.is_signless_integer(),
        other => scalar.is_float() == (other.ends_with('f') || other.ends_with("fp")),
    }
}
