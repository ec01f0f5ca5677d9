//! The inputs at which a comparison changes its answer. An off-by-one shows on no others.

use fastrand::Rng;
use ir_core::ir::{Dictionary, Int, OpName, Round, Sign};
use ir_core::prelude::*;
use rustc_hash::FxHashSet;

use super::family::Family;

/// How many ops are undone on the way from a comparison back to an input.
const LONGEST_TRACE: usize = 8;
const WIDEST: u32 = 1024;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Boundary {
    value: Int,
    /// The parameter of the checked function that is compared, if it is one.
    parameter: Option<usize>,
    comparison: (OpName, Dictionary),
}

#[derive(Default)]
pub(super) struct Boundaries {
    all: Vec<Boundary>,
    /// Those that only one version has.
    changed: Vec<Boundary>,
}

impl Boundaries {
    pub(super) fn of(families: &[Family; 2]) -> Self {
        let [old, new] = families.each_ref().map(find);
        let [in_old, in_new] = [&old, &new].map(FxHashSet::from_iter);
        let all: Vec<_> = old.iter().chain(&new).cloned().collect();
        let is_changed = |it: &&Boundary| in_old.contains(it) != in_new.contains(it);
        Self { changed: all.iter().filter(is_changed).cloned().collect(), all }
    }

    /// One of the parameter's own if it has any, and as likely as not one that the pass has moved.
    pub(super) fn pick(&self, rng: &mut Rng, parameter: Option<usize>) -> Option<&Int> {
        let first = if rng.bool() { &self.changed } else { &self.all };
        let lists = [first, &self.all];
        let own = parameter.and_then(|_| {
            lists.iter().find_map(|list| {
                rng.choice(Vec::from_iter(list.iter().filter(|it| it.parameter == parameter)))
            })
        });
        own.or_else(|| lists.iter().find_map(|&list| rng.choice(list))).map(|it| &it.value)
    }
}

fn find(family: &Family) -> Vec<Boundary> {
    let checked = family.checked();
    let entry = checked.entry_block(checked.region(checked.root(), 0));
    let boundary = |(ir, op): (&IsolatedOp, Op)| {
        let is_comparison = ["cmp", "min", "max"].iter().any(|it| verb(ir, op).starts_with(it));
        let (compared, value) = with_constant(ir, op).filter(|_| is_comparison)?;
        let steps = std::iter::successors(Some((compared, value)), |(it, at)| undo(ir, *it, at));
        let (source, value) = steps.take(LONGEST_TRACE).last()?;
        let entry = entry.filter(|_| std::ptr::eq(ir, checked));
        let parameter = entry.and_then(|entry| ir.arguments(entry).position(|it| it == source));
        Some(Boundary { value, parameter, comparison: (ir.name(op), ir.attributes(op)) })
    };
    family.ops().filter_map(boundary).collect()
}

/// The operand of the op that defines `value`, and about what it must be for that to be `wanted`.
/// A wrong guess costs only an input.
fn undo(ir: &IsolatedOp, value: Value, wanted: &Int) -> Option<(Value, Int)> {
    let op = ir.defining_op(value).filter(|&op| ir.num_regions(op) == 0)?;
    if ir.num_operands(op) == 1 {
        let source = ir.operand(op, 0);
        let ty = ir.type_of(source).scalar();
        let width = ty.width().filter(|&width| width <= WIDEST && !ty.is_float())?;
        return Some((source, wanted.resize(width, Sign::Signed)));
    }
    let (source, constant) = with_constant(ir, op)?;
    let constant = constant.resize(wanted.width(), Sign::Signed);
    let is_first = source == ir.operand(op, 0);
    let shift = || u32::try_from(constant.to_u64()?).ok().filter(|&it| it < wanted.width());
    let needed = match verb(ir, op) {
        "addi" | "add" => wanted.wrapping_sub(&constant),
        "subi" | "sub" if is_first => wanted.wrapping_add(&constant),
        "subi" | "sub" => constant.wrapping_sub(wanted),
        "xori" | "xor" => wanted ^ &constant,
        "muli" | "mul" => wanted.checked_div(&constant, Sign::Signed, Round::Down)?,
        "shli" | "shl" if is_first => wanted.shift_right(shift()?, Sign::Signed),
        verb if is_first && verb.starts_with("shr") => wanted.shift_left(shift()?),
        verb if is_first && verb.contains("div") => wanted.wrapping_mul(&constant),
        _ => wanted.clone(),
    };
    Some((source, needed))
}

/// The other operand and the number, for an op with two operands of which one is an integer constant.
fn with_constant(ir: &IsolatedOp, op: Op) -> Option<(Value, Int)> {
    let constant = |index| {
        let attribute = ir.constant_of(ir.operand(op, index))?;
        let splat = attribute.as_dense_elements().and_then(|dense| dense.splat_value());
        let number = splat.unwrap_or(attribute).as_int().filter(|it| it.width() <= WIDEST)?;
        Some((ir.operand(op, 1 - index), number.clone()))
    };
    (ir.num_operands(op) == 2).then(|| constant(1).or_else(|| constant(0)))?
}

/// The op's name without its dialect.
fn verb(ir: &IsolatedOp, op: Op) -> &'static str {
    ir.name(op).as_str().split_once('.').map_or("", |(_, verb)| verb)
}
