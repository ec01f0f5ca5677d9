//! Each range rule by itself: whatever the interpreter computes from values in the operands' ranges
//! must lie in the range that the rule gives.
//!
//! Every combination of ranges is tried on all its values at one to three bits, or for three
//! operands at one and two. Samples add wide integers and `index`.

use std::collections::{BTreeSet, HashMap};

use fastrand::Rng;
use ir_core::dataflow::{InferIntRange, IntRange, Lattice, OperandRanges};
use ir_core::ir::{OpName, Sign};
use ir_core::prelude::*;
use ir_interpreter::Datum;
use libtest_mimic::{Failed, Trial};

use crate::effort;
use crate::running::{Program, bits_of};

/// The most combinations of ranges that are all tried.
const MOST_COMBINATIONS: usize = 15_000;
const SAMPLES: usize = 300;

const FLAGS: [&str; 4] = ["", "overflow<nsw>", "overflow<nuw>", "overflow<nsw, nuw>"];
const PLAIN: &str = "shrui shrsi divui divsi ceildivui ceildivsi floordivsi remui remsi andi ori \
    xori minui minsi maxui maxsi";
const PREDICATES: &str = "eq ne slt sle sgt sge ult ule ugt uge";
const TYPES: [&str; 8] = ["i1", "i2", "i3", "i4", "i8", "i63", "i64", "index"];

/// The text of a function `@f` whose first op gets its arguments, and which observes what that
/// op defines.
fn function(inputs: &[&str], op: &str, outputs: &[&str]) -> String {
    let names = ["%a", "%b", "%c"].iter().zip(inputs).map(|(name, ty)| format!("{name}: {ty}"));
    let inputs = names.collect::<Vec<_>>().join(", ");
    let results = ["%x", "%y"][..outputs.len()].join(", ");
    let types = outputs.join(", ");
    let observe = format!("func.call @observe({results}) : ({types}) -> ()");
    let body = match op.starts_with("scf.") {
        true => format!("{op} {{ {observe} }}"),
        false => format!("{results} = {op}\n{observe}"),
    };
    format!("func.func @f({inputs}) {{ {body}\nreturn }} func.func private @observe({types})")
}

/// The functions to check, by the name of the trial.
fn cases() -> Vec<(String, Vec<String>)> {
    let mut cases = Vec::new();
    let mut add = |name: &str, make: &dyn Fn(&str) -> Vec<String>| {
        cases.push((name.trim().to_owned(), TYPES.into_iter().flat_map(make).collect()));
    };
    let wrapping =
        ["addi", "subi", "muli", "shli"].into_iter().flat_map(|op| FLAGS.map(|it| (op, it)));
    for (op, flags) in wrapping.chain(PLAIN.split_whitespace().map(|op| (op, ""))) {
        let text = |t: &str| format!("arith.{op} %a, %b {flags} : {t}");
        add(&format!("{op} {flags}"), &|t| vec![function(&[t, t], &text(t), &[t])]);
    }
    for predicate in PREDICATES.split(' ') {
        let text = |t: &str| format!("arith.cmpi {predicate}, %a, %b : {t}");
        add(&format!("cmpi {predicate}"), &|t| vec![function(&[t, t], &text(t), &["i1"])]);
    }
    for op in ["mulsi_extended", "mului_extended"] {
        add(op, &|t| vec![function(&[t, t], &format!("arith.{op} %a, %b : {t}"), &[t, t])]);
    }
    add("addui_extended", &|t| {
        vec![function(&[t, t], &format!("arith.addui_extended %a, %b : {t}, i1"), &[t, "i1"])]
    });
    add("select", &|t| {
        vec![function(&["i1", t, t], &format!("arith.select %a, %b, %c : {t}"), &[t])]
    });
    let casts = ["extui", "extsi", "index_cast", "index_castui", "bitcast"].map(|op| (op, ""));
    for (op, flags) in casts.into_iter().chain(FLAGS.map(|flags| ("trunci", flags))) {
        let cast = |from: &str, to: &str| {
            function(&[from], &format!("arith.{op} %a {flags} : {from} to {to}"), &[to])
        };
        let is_valid = |text: &String| ir_core::text::parse(text).is_ok();
        add(&format!("{op} {flags}"), &|t| {
            TYPES.map(|to| cast(t, to)).into_iter().filter(is_valid).collect()
        });
    }
    for sign in ["", "unsigned"] {
        let text = |t: &str| format!("scf.for {sign} %x = %a to %b step %c : {t}");
        let is_short = |t: &str| t.len() == 2 && t != "i8";
        add(&format!("for {sign}"), &|t| {
            is_short(t).then(|| function(&[t, t, t], &text(t), &[t])).into_iter().collect()
        });
    }
    cases
}

pub(crate) fn trials() -> Vec<Trial> {
    let prove_all = |(name, texts): (String, Vec<String>)| {
        Trial::test(format!("range::{name}"), move || {
            assert!(!texts.is_empty(), "no type suits the op");
            texts.iter().try_for_each(|text| prove(text))
        })
    };
    let mut trials: Vec<_> = cases().into_iter().map(prove_all).collect();
    trials.push(Trial::test("range::every_arith_rule_is_proved", every_arith_rule_is_proved));
    trials.push(Trial::test("range::lattice", prove_lattice));
    trials
}

fn every_arith_rule_is_proved() -> Result<(), Failed> {
    let names = cases().into_iter().map(|(name, _)| name.split(' ').next().map(str::to_owned));
    let proved: BTreeSet<String> = names.flatten().map(|name| format!("arith.{name}")).collect();
    for name in OpName::all() {
        let has_rule = name.dialect() == "arith" && name.implements::<dyn InferIntRange>();
        assert!(!has_rule || proved.contains(name.as_str()), "'{name}' has no proof");
    }
    Ok(())
}

/// A range, and the bits of values in it: all of them at a small width.
type Sample = (IntRange, Vec<u64>);

fn every_range(width: u32) -> Vec<Sample> {
    let half = 1_i128 << (width - 1);
    let intervals = |start: i128| {
        let pairs = (start..start + half)
            .flat_map(move |low| (low..start + half).map(move |high| (low, high)));
        pairs.chain([(1, 0)])
    };
    let pairs = intervals(0).flat_map(|one| intervals(half).map(move |two| [one, two]));
    pairs.map(|pair| sample(width, pair, |low, high| (low..=high).collect())).collect()
}

fn some_range(width: u32, rng: &mut Rng) -> Sample {
    let half = 1_i128 << (width - 1);
    let mut interval = |start: i128| {
        let mut bound = || match rng.u8(..4) {
            0 => rng.i128(0..half.min(70)),
            1 => half - 1 - rng.i128(0..half.min(4)),
            _ => rng.i128(0..half) >> rng.u32(..width),
        };
        let [one, two] = [bound(), bound()];
        match rng.u8(..4) {
            0 => (1, 0),
            1 => (start + one, start + one),
            _ => (start + one.min(two), start + one.max(two)),
        }
    };
    let pair = [interval(0), interval(half)];
    sample(
        width,
        pair,
        |low, high| if low > high { vec![] } else { vec![low, high, rng.i128(low..=high)] },
    )
}

fn sample(
    width: u32,
    pair: [(i128, i128); 2],
    mut pick: impl FnMut(i128, i128) -> Vec<i128>,
) -> Sample {
    let [one, two] = pair.map(|(low, high)| IntRange::clamped(width, Sign::Unsigned, low, high));
    let values = pair.into_iter().flat_map(|(low, high)| pick(low, high));
    (one.union(two), values.map(|value| value as u64).collect())
}

/// Calls `visit` with each way to take one item from each list.
fn for_each_choice<'a, T>(
    lists: &[&'a [T]],
    chosen: &mut Vec<&'a T>,
    visit: &mut dyn FnMut(&[&'a T]),
) {
    let Some((first, rest)) = lists.split_first() else { return visit(chosen) };
    for item in *first {
        chosen.push(item);
        for_each_choice(rest, chosen, visit);
        chosen.pop();
    }
}

fn prove(text: &str) -> Result<(), Failed> {
    let module = ir_core::text::parse(text)?;
    let program = Program::new(&module, 64);
    let (_, ir) = module.isolated_ops().next().ok_or("no function")?;
    let op = ir.children(ir.root()).next().ok_or("no op")?;
    let rule = ir.interface::<dyn InferIntRange>(op).ok_or("the op has no rule")?;
    let observed: Vec<Value> =
        ir.ops_of_type::<func::Call>().flat_map(|it| it.operands(ir)).collect();
    let widths: Vec<u32> = ir.operand_types(op).map(|ty| bits_of(ty, 64).width()).collect();

    let mut traces = HashMap::new();
    let mut check = |samples: &[&Sample]| {
        let assumed: Vec<_> = ir.operands(op).zip(samples.iter().map(|it| it.0)).collect();
        let (ranges, equal) = OperandRanges::assume(ir, &assumed, |known| {
            let ranges: Vec<_> =
                observed.iter().map(|&it| rule.range(ir, it, known).unwrap()).collect();
            (ranges, rule.equal_operand(ir, known))
        });
        let equal = equal.and_then(|value| ir.operands(op).position(|it| it == value));
        let mut seen = vec![BTreeSet::new(); ranges.len()];
        let values: Vec<&[u64]> = samples.iter().map(|it| &it.1[..]).collect();
        for_each_choice(&values, &mut Vec::new(), &mut |input| {
            let input: Vec<u64> = input.iter().map(|&&bits| bits).collect();
            let trace = traces.entry(input.clone()).or_insert_with(|| {
                let arguments: Vec<_> = input.iter().copied().map(Datum::Bits).collect();
                program.run("f", &arguments).map_or(Vec::new(), |run| run.trace)
            });
            for (position, datum) in trace.iter().flat_map(|call| call.iter().enumerate()) {
                let &Datum::Bits(bits) = datum else { continue };
                seen[position].insert(bits);
                assert!(equal.is_none_or(|it| input[it] == bits), "{assumed:?}, {input:?}: {text}");
            }
        });
        for (range, seen) in ranges.iter().zip(seen) {
            let missed = seen.into_iter().find(|&bits| !range.contains(bits as i64));
            assert_eq!(missed, None, "{assumed:?} give {range:?} in {text}");
        }
    };

    let all: Vec<_> = widths.iter().filter(|&&it| it <= 4).map(|&it| every_range(it)).collect();
    if all.len() == widths.len() && all.iter().map(Vec::len).product::<usize>() <= MOST_COMBINATIONS
    {
        let lists: Vec<&[Sample]> = all.iter().map(Vec::as_slice).collect();
        for_each_choice(&lists, &mut Vec::new(), &mut check);
        return Ok(());
    }
    let mut rng = Rng::with_seed(1);
    for _ in 0..effort(SAMPLES) {
        let samples: Vec<_> = widths.iter().map(|&width| some_range(width, &mut rng)).collect();
        check(&samples.iter().collect::<Vec<_>>());
    }
    Ok(())
}

/// The other proofs rely on `contains`, which this one checks against plain lists.
fn prove_lattice() -> Result<(), Failed> {
    let all = every_range(3);
    let values = |range: IntRange| (0..8).filter(move |&bits| range.contains(bits as i64));
    for (one, ones) in &all {
        assert!(values(*one).eq(ones.iter().copied()), "{one:?}");
        for (two, twos) in &all {
            let joined = one.join(two);
            let widened = one.widen(&joined);
            assert!(ones.iter().chain(twos).all(|&bits| joined.contains(bits as i64)));
            assert_eq!(widened.union(joined), widened);
            assert!(values(one.intersect(*two)).eq(values(*one).filter(|it| twos.contains(it))));
        }
    }
    for (low, high) in (-20..20).flat_map(|low| (low..20).map(move |high| (low, high))) {
        let wrapped = IntRange::wrapping(3, low, high);
        assert!((low..=high).all(|value| wrapped.contains(value as i64)), "{low}..={high}");
    }
    Ok(())
}
