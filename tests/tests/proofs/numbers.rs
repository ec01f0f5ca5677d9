//! The interpreter and the folders share no arithmetic, so each can judge the other. This does so
//! where the proofs of the rules do not reach: on every float format, and beyond 64 bits.

use fastrand::Rng;
use ir_core::testing;
use ir_interpreter::{Datum, FloatFormat};
use libtest_mimic::{Failed, Trial};

use crate::effort;
use crate::running::{Program, bits_of};

const FLOATS: &str = "f4E2M1FN f6E2M3FN f6E3M2FN f8E5M2 f8E4M3 f8E3M4 f8E4M3FN f8E5M2FNUZ f8E4M3FNUZ \
    f8E4M3B11FNUZ f16 bf16 tf32 f32 f64 f80 f128";
const FLOAT_OPS: &str = "addf subf mulf remf maximumf minimumf";
const INTEGER_OPS: &str = "addi subi muli andi ori xori maxsi minui";
const DIVISIONS: &str = "divsi divui remsi remui ceildivsi ceildivui floordivsi";
const ROUNDINGS: &str = "to_nearest_even downward upward toward_zero to_nearest_away";

pub(crate) fn trials() -> Vec<Trial> {
    let types = FLOATS.split_whitespace().chain(["i65", "i128"]);
    types.map(|ty| Trial::test(format!("numbers::{ty}"), move || prove(ty))).collect()
}

/// Ops on `%a` and `%b` of a type, each with the type of its result.
fn ops(ty: &'static str) -> Vec<(String, &'static str)> {
    let binary =
        |names: &'static str| names.split(' ').map(|op| (format!("{op} %a, %b : {ty}"), ty));
    if ty.starts_with('i') {
        let casts = ["sitofp", "uitofp"].into_iter().flat_map(|op| {
            ["f16", "f32", "f80", "f128"].map(|to| (format!("{op} %a : {ty} to {to}"), to))
        });
        return binary(INTEGER_OPS).chain(binary(DIVISIONS)).chain(casts).collect();
    }
    let mut ops: Vec<_> = binary(FLOAT_OPS).collect();
    ops.push((format!("cmpf ule, %a, %b : {ty}"), "i1"));
    ops.push((format!("fptosi %a : {ty} to i100"), "i100"));
    if width(ty) > 6 {
        ops.extend(binary("divf"));
    }
    if ty != "f128" {
        ops.push((format!("extf %a : {ty} to f128"), "f128"));
    }
    let narrower = FLOATS.split_whitespace().filter(|to| width(to) < width(ty));
    let modes = ROUNDINGS.split(' ').cycle().skip(width(ty) as usize % 5);
    ops.extend(
        narrower.zip(modes).map(|(to, mode)| (format!("truncf %a {mode} : {ty} to {to}"), to)),
    );
    ops
}

fn width(ty: &str) -> u32 {
    bits_of(ty.parse().expect("it is a type"), 64).width()
}

fn literal(ty: &str, rng: &mut Rng) -> String {
    let bits = rng.u128(..) >> (128 - width(ty));
    // Most exponents of a wide float would only overflow.
    let exponent = (0x3FFF - 70 + rng.u128(..140)) << width(ty).saturating_sub(16);
    match ty {
        "f80" => format!("{:#X}", bits & !(0x7FFF << 64) | exponent | 1 << 63),
        "f128" => format!("{:#X}", bits & !(0x7FFF << 112) | exponent),
        _ if ty.starts_with('i') => (bits >> (rng.u32(..2) * rng.u32(..64))).to_string(),
        _ => format!("{bits:#X}"),
    }
}

fn prove(ty: &'static str) -> Result<(), Failed> {
    let mut rng = Rng::with_seed(0);
    let mut folded = 0;
    let ops = ops(ty);
    for (op, result) in ops.iter().cycle().take(ops.len() * effort(6)) {
        let [a, b] = [(); 2].map(|()| literal(ty, &mut rng));
        let text = format!(
            "func.func @f() -> {result} {{
               %a = arith.constant {a} : {ty}
               %b = arith.constant {b} : {ty}
               %r = arith.{op}
               return %r : {result}
             }}"
        );
        let before = ir_core::text::parse(&text)?;
        let after = testing::run(&text, "builtin.module(canonicalize)").ir;
        let Ok(expected) = Program::new(&before, 64).run("f", &[]) else { continue };
        let expected = &expected.results[0];
        let actual = &Program::new(&after, 64).run("f", &[])?.results[0];
        let is_nan = |value| {
            FloatFormat::of(result.parse().unwrap()).is_some_and(|format| format.is_nan(value))
        };
        let agree = actual == expected || (is_nan(actual) && is_nan(expected));
        assert!(agree || *expected == Datum::Poison, "{expected:?} from\n{text}\nbut\n{after}");
        folded += usize::from(after.to_string().matches("arith.").count() == 1);
    }
    assert!(folded > ops.len(), "only {folded} ops were folded");
    Ok(())
}
