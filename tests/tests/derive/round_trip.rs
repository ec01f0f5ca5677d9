//! Whatever the options hold, printing a pipeline and parsing the print gives it back.

use ir_core::prelude::*;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use proptest::{num, option};

use crate::passes::{Knobs, Level, Mode, Repeat, Tile};

/// Text that is dense in all that the syntax gives a meaning to.
fn text() -> impl Strategy<Value = String> {
    let hostile = select("{}()[]\"'\\,= \t\n\u{a0}aé".chars().collect::<Vec<_>>());
    vec(prop_oneof![4 => hostile, 1 => any::<char>()], 0..6).prop_map(String::from_iter)
}

fn words() -> impl Strategy<Value = Vec<String>> {
    vec(text(), 0..3)
}

fn tile() -> impl Strategy<Value = Tile> {
    (1..=u16::MAX, words()).prop_map(|(width, tags)| Tile { width, tags })
}

prop_compose! {
    fn knobs()(
        (flag, int, wide, limit, sizes) in any::<(bool, i64, u128, Option<u8>, [i32; 2])>(),
        length in 0..3_usize,
        float in num::f64::ANY.prop_filter("NaN equals nothing", |float| !float.is_nan()),
        (text, path, label) in (text(), text(), option::of(text())),
        (words, grid) in (words(), vec(words(), 0..3)),
        modes in vec(select(vec![Mode::Safe, Mode::VeryFast, Mode::Odd]), 0..3),
        (tile, tiles) in (tile(), option::of(vec(tile(), 0..3))),
        (small, letter, lanes) in (option::of(num::f32::NORMAL), any::<Option<char>>(), any::<u8>()),
        stars in 0..3_usize,
    ) -> Knobs {
        let (lanes, verbose) = (std::num::NonZero::new(lanes), Level(stars));
        let (path, sizes) = (path.into(), sizes[..length].to_vec());
        Knobs {
            flag, int, wide, float, text, path, limit, label, sizes, words, grid, modes, tile, tiles,
            small, letter, lanes, verbose,
        }
    }
}

fn first<P: 'static>(pipeline: &Pipeline) -> &P {
    pipeline.passes().next().unwrap().downcast_ref().unwrap()
}

#[test]
fn a_value_by_hand_is_implied_and_adds_up() {
    let pipeline = Pipeline::parse("any(knobs{verbose verbose=**})").unwrap();
    assert_eq!((&first::<Knobs>(&pipeline).verbose, pipeline.warnings().count()), (&Level(3), 0));
    let error = Pipeline::parse("any(knobs{verbose=3})").unwrap_err();
    assert_eq!(error.message(), "invalid value for option 'verbose': expected stars, found '3'");
}

#[test]
fn a_doubled_quote_is_undone_or_refused() {
    let pipeline = Pipeline::parse(r#"any(knobs{text="a""b" words={"a""b",c}})"#).unwrap();
    let Knobs { text, words, .. } = first(&pipeline);
    assert_eq!([text, &words[0]], ["a\"b"; 2]);
    for pass in [
        r#"knobs{words="a""b,c"}"#,
        r#"knobs{tile="tags=""a"""}"#,
        r#"repeat{body="knobs{text=""a""}"}"#,
    ] {
        let error = Pipeline::parse(&format!("any({pass})")).unwrap_err();
        assert!(
            error.message().ends_with("a doubled quote works only in a single value"),
            "{error}"
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 500,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn values_survive_at_any_depth(knobs in knobs()) {
        let inner = pipeline!("module" => ["function" => [knobs.clone()]]).unwrap();
        let repeat = Repeat { body: inner.clone().into(), each: vec![inner; 2] };
        let outer = pipeline!(any => [repeat, knobs.clone()]).unwrap();
        for text in [outer.to_string(), format!("{outer:#}")] {
            let parsed = Pipeline::parse(&text).unwrap();
            prop_assert_eq!(&parsed, &outer);
            prop_assert_eq!(parsed.passes().last().unwrap().downcast_ref(), Some(&knobs));
            let repeat: &Repeat = first(&parsed);
            prop_assert_eq!(first::<Knobs>(&repeat.body), &knobs);
            prop_assert_eq!(first::<Knobs>(&repeat.each[1]), &knobs);
        }
    }

    #[test]
    fn any_text_is_refused_or_reads_back(
        options in vec((select(vec!["text", "words", "grid", "tile", "int"]), text()), 1..3),
        body in text(),
    ) {
        let options: String = options.iter().map(|(name, text)| format!("{name}={text} ")).collect();
        let knobs = format!("knobs{{{options}}}");
        for text in [knobs.clone(), format!("repeat{{body={knobs}}}"), format!("repeat{{each={body}}}")] {
            match Pipeline::parse(&format!("any({text})")) {
                Ok(pipeline) => prop_assert_eq!(Pipeline::parse(&pipeline.to_string()), Ok(pipeline)),
                Err(error) => prop_assert!(error.to_string().contains('^')),
            }
        }
    }
}
