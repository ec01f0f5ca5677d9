//! Maps, sets, arrays, newtypes, durations, the IR's values, and fields with parsers.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::net::IpAddr;
use std::time::Duration;

use ir_core::prelude::*;

use crate::{assert_refused, parse, printed, warnings};

#[derive(OptionValue, Clone, Default)]
struct Lanes(#[option(validate = ..=64)] u8);

#[derive(OptionValue, Clone)]
struct Names(#[option(default = ["main"])] Vec<String>);

#[derive(OptionValue, Clone, Default)]
enum Plan {
    Greedy,
    #[default]
    #[option(skip)]
    Undecided,
    #[option(skip)]
    Custom(#[allow(dead_code)] fn()),
}

#[derive(Clone, Default)]
struct Mask(u32);

fn mask(text: &str) -> Result<Mask, std::num::ParseIntError> {
    u32::from_str_radix(text, 2).map(Mask)
}

#[derive(Pass)]
struct Place {
    #[option]
    costs: HashMap<String, u32>,
    #[option]
    notes: BTreeMap<u8, String>,
    #[option]
    skip: BTreeSet<String>,
    #[option]
    ports: HashSet<u16>,
    #[option(default = [1, 1], omit_default)]
    grid: [u8; 2],
    #[option(omit_default, validate = ..=32)]
    lanes: Lanes,
    #[option(omit_default)]
    keep: Names,
    #[option]
    timeout: Option<Duration>,
    #[option]
    types: Vec<Type>,
    #[option]
    value: Option<Attribute>,
    #[option]
    plan: Plan,
    #[option(parse = str::parse)]
    host: Option<IpAddr>,
    #[option(parse = |text| text.parse())]
    peers: Vec<IpAddr>,
    #[option(parse = mask, print = |mask| format!("{:b}", mask.0), omit_default)]
    mask: Mask,
}

idle!(Place);

#[test]
fn each_type_reads_and_prints_in_one_way() {
    for (given, expected) in [
        ("costs={mul=3 add=1 div=9}", "costs={add=1 div=9 mul=3}"),
        ("costs=b=2 costs={'a b'=1 \"c=d\"=3}", "costs={\"a b\"=1 b=2 \"c=d\"=3}"),
        ("notes={10='x y' 9=}", "notes={9=\"\" 10=\"x y\"}"),
        ("skip=b,a,b", "skip={a,b}"),
        ("ports=443,80 ports=8", "ports={8,80,443}"),
        ("grid=2,4", "grid={2,4}"),
        ("lanes=8", "lanes=8"),
        ("keep=a keep=b", "keep={a,b}"),
        ("timeout=1.5s", "timeout=1s500ms"),
        ("timeout=90s", "timeout=1m30s"),
        (
            "types=i32,'memref<4xf32, 1>',tensor<?xf32>",
            "types={i32,\"memref<4xf32, 1>\",tensor<?xf32>}",
        ),
        ("value='1 : i8'", "value=\"1 : i8\""),
        ("value=\"word\"", "value='\"word\"'"),
        ("value={a = 1 : i8}", "value=\"{a = 1 : i8}\""),
        ("plan=greedy", "plan=greedy"),
        ("host=::0001", "host=::1"),
        ("peers=192.0.2.1,::1", "peers={192.0.2.1,::1}"),
        ("mask=0101", "mask=101"),
    ] {
        assert_eq!(printed(&format!("place{{{given}}}")), format!("place{{{expected}}}"));
    }
    assert_eq!(printed("place"), "place");
}

#[test]
fn a_wrong_value_gets_a_caret_and_a_reason() {
    for (given, reason) in [
        ("grid=1,2,3", "expected 2 items, found 3"),
        ("costs={mul}", "expected key=value"),
        ("costs={a=1,b=2}", "separated by a space"),
        ("notes={x=1}", "expected an integer"),
        ("lanes=65", "65 is not in ..=64"),
        ("lanes=33", "33 is not in ..=32"),
        ("timeout=5", "with its unit"),
        ("types=i32,vector<", "option 'types'"),
        ("plan=undecided", "one of greedy,"),
        ("host=here", "invalid IP address"),
        ("mask=2", "invalid digit"),
    ] {
        assert_refused(parse(&format!("place{{{given}}}")), &[reason, "^"]);
    }
}

#[test]
fn a_doubtful_map_draws_a_warning() {
    assert_eq!(
        warnings("place{costs={a=1 a=2}}"),
        ["key 'a' is given twice; the last value counts"]
    );
    assert!(warnings("place{notes={1=a,2=b}}")[0].contains("separated by a space"));
}

#[test]
fn rust_code_can_choose_a_skipped_variant() {
    let pipeline = pipeline!(any => [Place::default().with_plan(Plan::Custom(|| ()))]).unwrap();
    assert_eq!(pipeline.to_string(), "any(place{plan=custom})");
}

#[test]
fn a_required_option_needs_no_default_and_a_type_may_start_as_text() {
    #[derive(OptionValue, Clone)]
    enum Side {
        Left,
        Right,
    }
    #[derive(Pass)]
    struct Convert {
        #[option(required)]
        from: Type,
        #[option(default = "vector<4xi8>")]
        to: Type,
        #[option(required)]
        side: Side,
        #[option(required)]
        lanes: std::num::NonZeroU8,
    }
    idle!(Convert);

    let expected = "convert{from=f32 to=vector<4xi8> side=right lanes=2}";
    assert_eq!(printed("convert{from=f32 side=right lanes=2}"), expected);
    assert_refused(parse("convert{from=f32 lanes=2}"), &["needs the option 'side'"]);
}
