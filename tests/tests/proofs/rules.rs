//! Each arith rule by itself: what it makes must refine what it replaces.
//!
//! Every program of the rule's shape is run on every input, poison included, at one and two bits,
//! and at three and four bits and on the edge cases of `f32` where those are few enough. Samples
//! add wide integers, both widths of `index`, other floats, vectors and tensors.

use fastrand::Rng;
use ir_core::dialects::arith::FastMath;
use ir_core::dialects::arith::rules::{FOLDS, Facts, SIMPLIFY_ARITH};
use ir_core::ir::OpName;
use ir_core::prelude::*;
use ir_core::rewrite::rules::{Rule, Shape};
use ir_core::rewrite::{Greedy, Pattern};
use ir_interpreter::{Datum, FloatFormat, Shaped, StopKind};
use libtest_mimic::Failed;

use crate::choices::Choices;
use crate::effort;
use crate::running::{Program, Run, bits_of};
use crate::trees::{Instance, Universe, some_bits};

/// The most programs that are enumerated beyond two bits.
const MOST_PROGRAMS: usize = 1200;
/// How many programs are sampled, and on how many inputs each runs.
const SAMPLES: usize = 400;
const SAMPLED_INPUTS: usize = 12;

/// Every fold, and then every pattern.
pub(crate) fn all() -> impl Iterator<Item = &'static Rule> {
    FOLDS.rules().into_iter().chain(SIMPLIFY_ARITH.rules())
}

fn named(name: &str) -> Result<&'static Rule, Failed> {
    all().find(|rule| rule.name() == name).ok_or_else(|| "no such rule".into())
}

/// A value about which something may be known from the ops that compute it.
fn known(name: &'static str) -> Result<Shape, Failed> {
    match named("arith.known_low_bits")?.shape() {
        Shape::Op(_, &[Shape::Open(_, ops)]) => Ok(Shape::Open(name, ops)),
        _ => Err("the rule has another shape".into()),
    }
}

pub(crate) fn prove(rule: &Rule) -> Result<(), Failed> {
    let mut reached = false;
    for_each_program(rule.shape(), |instance, sampler| {
        let (mut ir, root) = instance.build();
        if rule.apply(root, &mut Builder::before(&mut ir, root)).is_none() {
            return Ok(());
        }
        if !std::mem::replace(&mut reached, true) {
            let outcome = Greedy::new(Pattern::canonical()).run(&mut instance.build().0);
            assert!(
                outcome.folded + outcome.rewritten > 0,
                "the driver misses\n{}",
                instance.build().0
            );
        }
        if sampler.is_some() {
            ir.verify().map_err(|error| format!("{error:?}\n{ir}"))?;
        }
        compare(instance, &ir, sampler)
    })?;
    if reached { Ok(()) } else { Err("no program reaches this rule".into()) }
}

pub(crate) fn prove_facts() -> Result<(), Failed> {
    let mut rng = Rng::with_seed(1);
    for _ in 0..effort(4000) {
        let scalars = [1, 2, 3, 3, 4, 4, 8, 63, 64].map(Type::integer).to_vec();
        let universe = Universe { scalars, container: Type::I1 };
        let choices = &mut Choices::Random(rng.fork());
        let Some(instance) = Instance::grow(known("x")?, &universe, choices) else {
            continue;
        };
        let (ir, root) = instance.build();
        let facts = Facts::of(&ir, ir.result(root, 0)).ok_or("an integer has facts")?;
        let program = Program::new(&ir, 64);
        let format = bits_of(ir.type_of(ir.result(root, 0)), 64);
        for input in inputs(&instance, 64, Some(&mut rng)) {
            let Ok(Run { results, .. }) = program.run("f", &input) else { continue };
            let Datum::Bits(bits) = results[0] else { continue };
            let value = format.read(bits, true) as i64;
            let holds = value & facts.zeros == 0
                && !value & facts.ones == 0
                && (facts.min..=facts.max).contains(&value);
            assert!(holds, "{facts:?}, but {input:?} gives {value} in\n{ir}");
        }
    }
    Ok(())
}

/// A division may be speculated only if no input makes it undefined.
pub(crate) fn prove_speculation() -> Result<(), Failed> {
    let rule = named("arith.binary_of_constants")?;
    let Shape::Op(binary, &[constant, _]) = rule.shape() else { return Err("not binary".into()) };
    let mut speculated = std::collections::HashSet::<OpName>::new();
    for divisor in [constant, Shape::Any("y"), known("y")?] {
        let shape = Shape::Op(binary, Vec::leak(vec![Shape::Any("x"), divisor]));
        for_each_program(shape, |instance, mut sampler| {
            let (ir, root) = instance.build();
            if ir.has(root, Traits::SPECULATABLE)
                || !ir.descendants(ir.root()).all(|op| ir.is_speculatable(op))
            {
                return Ok(());
            }
            speculated.insert(ir.name(root));
            for index_width in [32, 64] {
                let program = Program::new(&ir, index_width);
                for input in inputs(instance, index_width, sampler.as_deref_mut()) {
                    assert!(program.run("f", &input).is_ok(), "undefined for {input:?}:\n{ir}");
                }
            }
            Ok(())
        })?;
    }
    assert_eq!(speculated.len(), 7, "each division can be speculated sometimes");
    Ok(())
}

/// Checks programs of a shape. One that is sampled comes with a source of sampled inputs.
fn for_each_program(
    shape: Shape,
    mut check: impl FnMut(&Instance, Option<&mut Rng>) -> Result<(), Failed>,
) -> Result<(), Failed> {
    let every = |scalars: Vec<Type>, most: usize| {
        let universe = Universe { scalars, container: Type::I1 };
        let all = Choices::every(|choices| Instance::grow(shape, &universe, choices));
        Some(all.take(most).collect::<Vec<_>>()).filter(|all| all.len() < most)
    };
    let up_to = |width| (1..=width).map(Type::integer).collect();
    let most = effort(MOST_PROGRAMS);
    let integers = match every(up_to(3), most) {
        Some(all) if all.len() < most / 16 => every(up_to(4), most).or(Some(all)),
        Some(all) => Some(all),
        None => every(up_to(2), usize::MAX),
    };
    for instance in integers.into_iter().chain(every(vec![Type::I1, Type::F32], 6 * most)).flatten()
    {
        check(&instance, None)?;
    }

    let types = |text: &str| text.split(' ').map(|ty| ty.parse().unwrap()).collect::<Vec<Type>>();
    let mixes = [
        "i1 i3 i4 i8",
        "i1 i8 i32 i64 index",
        "i1 i16 index",
        "i1 i2 i16 i64 bf16 f32 f64",
        "i0 i1 i63 i64",
    ]
    .map(types);
    let containers = types("i1 i1 i1 i1 vector<2xi1> vector<2xi1> tensor<2xi1> tensor<?xi1>");
    let mut rng = Rng::with_seed(0);
    let mut left = effort(SAMPLES);
    for _ in 0..20 * left {
        let (scalars, container) =
            (rng.choice(&mixes).unwrap().clone(), *rng.choice(&containers).unwrap());
        // A mistake about `index` shows only for a few constants, so it gets a large share.
        let scalars =
            if rng.u8(..3) == 0 { vec![Type::I1, Type::INDEX, Type::INDEX] } else { scalars };
        let choices = &mut Choices::Random(rng.fork());
        if let Some(instance) = Instance::grow(shape, &Universe { scalars, container }, choices) {
            check(&instance, Some(&mut rng))?;
            left -= 1;
        }
        if left == 0 {
            break;
        }
    }
    Ok(())
}

/// Every input of a program, or some.
fn inputs(instance: &Instance, index_width: u32, sampler: Option<&mut Rng>) -> Vec<Vec<Datum>> {
    let input = |choices: &mut Choices| {
        let argument = |&ty: &Type| {
            let odds = if choices.is_random() { 8 } else { 2 };
            let mut scalar = || match choices.below(odds) == 0 {
                true => Datum::Poison,
                false => Datum::Bits(
                    bits_of(ty, index_width).wrap(some_bits(ty.scalar(), choices).into()),
                ),
            };
            if ty.scalar() == ty {
                scalar()
            } else {
                Shaped::new(&[2], vec![scalar(), scalar()]).into()
            }
        };
        Some(instance.arguments.iter().map(argument).collect())
    };
    match sampler.filter(|_| !instance.arguments.is_empty()) {
        Some(rng) => {
            (0..SAMPLED_INPUTS).filter_map(|_| input(&mut Choices::Random(rng.fork()))).collect()
        }
        None => Choices::every(input).collect(),
    }
}

fn compare(
    instance: &Instance,
    new: &IsolatedOp,
    mut sampler: Option<&mut Rng>,
) -> Result<(), Failed> {
    let (old, root) = instance.build();
    let has_index =
        |op| old.operand_types(op).chain(old.result_types(op)).any(|ty| ty.scalar() == Type::INDEX);
    let widths: &[u32] = if sampler.is_some() && old.descendants(old.root()).any(has_index) {
        &[32, 64]
    } else {
        &[64]
    };
    let flags = old.attributes(root).get("fastmath").and_then(FastMath::from_attribute);
    let any_zero = flags.is_some_and(|flags| flags.contains(FastMath::NSZ));
    for &index_width in widths {
        let [before, after] = [&old, new].map(|ir| Program::new(ir, index_width));
        let format = FloatFormat::of(old.type_of(old.result(root, 0)).scalar());
        for input in inputs(instance, index_width, sampler.as_deref_mut()) {
            let expected = match before.run("f", &input) {
                Err(stop) if stop.kind() == StopKind::Undefined => continue,
                other => other.map_err(|stop| format!("{stop:?}"))?.results,
            };
            let actual = after.run("f", &input).map(|run| run.results);
            let all_refine = |actual: &Vec<Datum>| {
                actual.iter().zip(&expected).all(|(new, old)| refines(new, old, format, any_zero))
            };
            if !actual.as_ref().is_ok_and(all_refine) {
                let problem = format!("{input:?} gave {expected:?} and now {actual:?}");
                return Err(format!(
                    "{problem}, with {index_width} bits in an index\n{old}\n{new}"
                )
                .into());
            }
        }
    }
    Ok(())
}

/// Whether one value may stand where another did.
fn refines(new: &Datum, old: &Datum, format: Option<FloatFormat>, any_zero: bool) -> bool {
    match (new, old) {
        (_, Datum::Poison) => true,
        (Datum::Shaped(shaped), _) | (_, Datum::Shaped(shaped)) => (0..shaped.elements().len())
            .all(|lane| refines(new.lane(lane), old.lane(lane), format, any_zero)),
        _ => {
            let floats = format.and_then(|format| format.decode(new).zip(format.decode(old)));
            new == old
                || floats.is_some_and(|(a, b)| (a.is_nan() && b.is_nan()) || (any_zero && a == b))
        }
    }
}
