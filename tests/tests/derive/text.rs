//! Pipeline text: what it means, and what a mistake in it is told.

use ir_core::prelude::*;

use crate::assert_refused;

/// Options of `knobs`, and how they print after `flag=false`.
const OPTIONS: &[(&str, &str)] = &[
    ("int=0x10", "int=16"),
    ("int=-0b11", "int=-3"),
    ("int=+0o17", "int=15"),
    ("int='7'", "int=7"),
    ("int=-9223372036854775808", "int=-9223372036854775808"),
    ("float=1e-3", "float=0.001"),
    ("float=-inf", "float=-inf"),
    ("\n\ttext=a\r\n  int=1 ", "int=1 text=a"),
    ("text=\"a b\"", "text=\"a b\""),
    ("text={ a {b} c }", "text=\"a {b} c\""),
    ("text='a}b'", "text=\"a}b\""),
    ("text={it's}", "text=\"it's\""),
    ("text=a\"b c\"d", "text='a\"b c\"d'"),
    ("text=\"'\"\"\"", "text=\"'\"\"\""),
    ("text=a=b:c/<d>\\n", "text=a=b:c/<d>\\n"),
    ("text=a(", "text=\"a(\""),
    ("text=", "text=\"\""),
    ("path=/tmp/größe", "path=/tmp/größe"),
    ("limit= label=''", "limit= label=\"\""),
    ("sizes=3", "sizes={3}"),
    ("sizes={}", "sizes={}"),
    ("sizes=\"3, 4\"", "sizes={3,4}"),
    ("words=a,b words={c}", "words={a,b,c}"),
    ("words={a b},c", "words={\"a b\",c}"),
    ("words=\"a,b\",c", "words={\"a,b\",c}"),
    ("words=f(a,b),c[d,e]", "words={\"f(a,b)\",\"c[d,e]\"}"),
    ("words={}", "words={}"),
    ("words=\"a}b\"", "words={\"a}b\"}"),
    ("words='{a,b'", "words={\"{a\",b}"),
    ("words=\"'tis\"", "words={\"'tis\"}"),
    ("words=\"a\"\"b\"", "words={'a\"b'}"),
    ("grid={{a,b},{},c}", "grid={{a,b},{},{c}}"),
    ("modes=very-fast,'1d | 2d'", "modes={very-fast,\"1d | 2d\"}"),
    ("tile={tags=a,b}", "tile={width=8 tags={a,b}}"),
    ("tiles={width=1},{} tiles={{width=2}}", "tiles={{width=1},{width=8},{width=2}}"),
];

/// Pipelines, and how they print.
const PIPELINES: &[(&str, &str)] = &[
    (" module ( drop-dead {} ,\n any( ) ) ", "module(drop-dead,any())"),
    ("any(knobs{flag},knobs{flag=0})", "any(knobs{flag=true},knobs{flag=false})"),
    ("any(rename{to=x})", "any(rename{to=x box=0})"),
    ("any(repeat)", "any(repeat{body=drop-dead})"),
    ("any(repeat{body=''})", "any(repeat{body={}})"),
    ("any(repeat{body=tidy,a(tidy, tidy)})", "any(repeat{body={tidy,a(tidy, tidy)}})"),
    (
        "any(repeat{body='reduce{skip=a mode=safe}'})",
        "any(repeat{body={reduce{skip=a mode=safe}}})",
    ),
    (
        "any(repeat{each=a(tidy, tidy),b()})",
        "any(repeat{body=drop-dead each={a(drop-dead,drop-dead),b()}})",
    ),
];

/// Pipelines with a `▸` where the caret belongs, and words of the error.
const MISTAKES: &[(&str, &[&str])] = &[
    ("▸", &["anchor"]),
    ("▸drop-dead,tidy", &["any(drop-dead,tidy)"]),
    ("▸a(),b()", &["any(a(),b())"]),
    ("any(▸drop-daed)", &["did you mean 'drop-dead'?"]),
    ("any(▸StrengthReduce)", &["did you mean 'reduce'?"]),
    ("any(▸--reduce)", &["did you mean 'reduce'?"]),
    ("any(▸dead)", &["did you mean 'drop-dead'"]),
    ("any(▸dead-drop)", &["did you mean 'drop-dead'?"]),
    ("any(▸unheard-of)", &["`use that_crate as _;`"]),
    ("any(▸func.func)", &["func.func(…)"]),
    ("any(\n  tidy,\n  ▸tody\n)", &["'tidy'"]),
    ("any▸(tidy", &["never closed"]),
    ("any(tidy)▸)", &["closes nothing"]),
    ("any(tidy,▸,tidy)", &["name of a pass"]),
    ("any(▸,)", &["name of a pass"]),
    ("any(tidy ▸tidy)", &["expected ','"]),
    ("any(reduce▸=8)", &["options go in braces"]),
    ("any(a()▸{x=1})", &["anchor takes no options"]),
    ("any(knobs▸{flag)", &["never closed"]),
    ("any(knobs{text=▸\"open})", &["quote"]),
    ("any(drop-dead{▸fast})", &["no options"]),
    ("any(reduce{▸maxshift=1})", &["did you mean 'max-shift'?", "max-shift, mode, skip"]),
    ("any(reduce{▸mode = safe})", &["needs a value", "no space"]),
    ("any(knobs{flag▸,int=1})", &["space"]),
    ("any(knobs{flag=▸false,int=1})", &["true or false", "space, not by a comma"]),
    ("any(knobs{int=▸2.5})", &["'int'", "expected an integer, found '2.5'"]),
    ("any(knobs{int=▸0x-1})", &["expected an integer"]),
    ("any(knobs{int=▸010})", &["leading zero", "0o10"]),
    ("any(knobs{limit=▸256})", &["from 0 to 255"]),
    ("any(knobs{limit=▸-1})", &["from 0 to 255"]),
    ("any(knobs{float=▸1e999})", &["too large"]),
    ("any(knobs{sizes={1, ▸x}})", &["'sizes'", "integer"]),
    ("any(reduce{mode=▸saef})", &["safe, very-fast", "did you mean 'safe'?"]),
    ("any(reduce{max-shift=▸65})", &["65 is not in 1..=64"]),
    ("any(knobs{tile={width=▸0}})", &["'width' of 'tile'"]),
    ("any(▸rename)", &["needs the option 'to'"]),
    ("any(rename{to=▸Main})", &["has capitals"]),
    ("any(rename{to=x box=▸1})", &["must be even"]),
    ("any(repeat{body={tidy,repeat{body=▸tody}}})", &["'tidy'"]),
    ("any(repeat{each=a(),▸tidy})", &["anchor"]),
    ("module(tidy,▸reduce{mode=safe})", &["module(tidy,function(reduce{mode=safe}))"]),
    ("function(a(tidy,b(▸reduce,knobs)),tidy)", &["function(a(tidy),reduce,a(b(knobs)),tidy)"]),
    ("function(a(▸reduce))", &["move it out: function(reduce)"]),
    ("module(▸lower)", &["module(function(lower))"]),
];

#[track_caller]
fn assert_prints(text: &str, expected: &str) {
    for text in [text, expected] {
        assert_eq!(Pipeline::parse(text).unwrap().to_string(), expected, "from {text:?}");
    }
}

#[test]
fn options_mean_what_they_say() {
    for (given, printed) in OPTIONS {
        let expected = format!("any(knobs{{flag=false {printed}}})");
        assert_prints(&format!("any(knobs{{{given}}})"), &expected);
    }
}

#[test]
fn pipelines_mean_what_they_say() {
    PIPELINES.iter().for_each(|(text, expected)| assert_prints(text, expected));
}

#[test]
fn a_mistake_gets_a_caret_and_help() {
    for (marked, words) in MISTAKES {
        let (before, after) = marked.split_once('▸').unwrap();
        let (line, column) =
            (before.split('\n').count(), before.rsplit('\n').next().unwrap().len());
        let place = format!("<pipeline>:{line}:{}: error", column + 1);
        let words = [&[&place, "^"], *words].concat();
        assert_refused(Pipeline::parse(&format!("{before}{after}")), &words);
    }
}

#[test]
fn an_option_given_twice_draws_a_warning() {
    let pipeline = Pipeline::parse("any(a(knobs{int=1 int=9 words=a words=b}))").unwrap();
    assert_eq!(pipeline.to_string(), "any(a(knobs{flag=false int=9 words={a,b}}))");
    let warnings: Vec<_> = pipeline.warnings().map(Diagnostic::message).collect();
    assert_eq!(warnings, ["option 'int' is given twice; the last value counts"]);
}

#[test]
fn a_string_that_swallows_an_option_draws_a_warning() {
    let warnings = |text| Pipeline::parse(text).unwrap().warnings().count();
    assert_eq!(warnings("any(knobs{text=a,int=1})"), 1);
    assert_eq!(warnings("any(knobs{text='a,int=1' words=a,int})"), 0);
}

#[test]
fn nesting_has_a_named_limit() {
    let nested = |open: &str, close: &str, depth| {
        Pipeline::parse(&format!("any({}drop-dead{})", open.repeat(depth), close.repeat(depth)))
    };
    assert!(nested("any(", ")", Pipeline::MAX_DEPTH - 1).is_ok());
    for (open, close) in [("any(", ")"), ("repeat{body=", "}"), ("repeat{each=a(", ")}")] {
        assert_refused(nested(open, close, 20_000), &["limit of 64"]);
    }
}

#[test]
fn long_pipelines_take_linear_time() {
    let text = format!("any({}tidy)", "knobs{int=1 int=2 text=it's},".repeat(20_000));
    assert_eq!(Pipeline::parse(&text).unwrap().len(), 20_001);
}
