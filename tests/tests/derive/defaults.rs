//! What reads naturally builds: in defaults, in names and in setters.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::time::Duration;

use ir_core::pass::DynPass;
use ir_core::prelude::*;

use crate::passes::Mode;
use crate::printed;

const CHIP: &str = "m4";
const CHIPS: &[&str] = &["m0", "m4"];
const ARGUMENT: &str = "natural";
const FUNCTION: &str = "func.func";

#[derive(Pass)]
#[pass(argument = ARGUMENT, name = concat!("Nat", "ural"), anchor = FUNCTION,)]
struct Natural {
    #[option(default = "hot")]
    a: Option<String>,
    #[option(default = 3)]
    b: Option<u8>,
    #[option(default = Some("x"))]
    c: Option<PathBuf>,
    #[option(default = ["a", CHIP])]
    d: Vec<String>,
    #[option(default = vec!["a"])]
    e: Option<Vec<String>>,
    #[option(default = CHIP, name = CHIP)]
    f: String,
    #[option(default = CHIP, name = concat!("g", 1))]
    g: Option<String>,
    #[option(default = CHIPS)]
    h: Vec<String>,
    #[option(default = Mode::VeryFast)]
    i: Option<Mode>,
    #[option(default = Duration::from_secs(2))]
    j: Option<Duration>,
    #[option(default = [("a", 1)])]
    k: BTreeMap<String, u8>,
    #[option(default = [2, 1])]
    l: BTreeSet<i8>,
    #[option(default = 1)]
    m: f64,
    #[option(default = -1)]
    n: Option<i8>,
    #[option(default = concat!("v", 1))]
    o: String,
    #[option(default = [[1, 2], [3, 4]])]
    p: Vec<[u8; 2]>,
    #[option(default = None)]
    q: Option<u8>,
    #[option(default = Default::default())]
    r: Option<u8>,
    #[option(default = "a".into())]
    s: String,
    #[option(default = (1..3).collect())]
    t: Vec<u8>,
    #[option(default = [])]
    u: Vec<String>,
    #[state(default = [|| 1, || 2])]
    _coerced: [fn() -> u8; 2],
}

idle!(Natural);

#[test]
fn defaults_and_names_convert() {
    let expected = "natural{a=hot b=3 c=x d={a,m4} e={a} m4=m4 g1=m4 h={m0,m4} i=very-fast j=2s \
                    k={a=1} l={1,2} m=1.0 n=-1 o=v1 p={{1,2},{3,4}} s=a t={1,2}}";
    assert_eq!(printed("natural"), expected);
    let pass = <dyn DynPass>::new(Natural::default());
    assert_eq!((pass.name(), pass.anchor()), ("Natural", Some("func.func")));
    assert!(pipeline!(FUNCTION => [Natural::default(),],).is_ok());
}

#[test]
fn setters_take_what_one_would_write() {
    let pass = Natural::default()
        .with_a("x")
        .with_b(7)
        .with_c(Path::new("p"))
        .with_e(None)
        .with_f("y")
        .with_g(Some("z".into()))
        .with_o(String::from("w"))
        .with_q(Some(1))
        .with_t((5..7).collect());
    assert_eq!((pass.a.as_deref(), pass.b, pass.c), (Some("x"), Some(7), Some("p".into())));
    assert_eq!((pass.e, &*pass.f, pass.g.as_deref(), &*pass.o), (None, "y", Some("z"), "w"));
    assert_eq!((pass.q, pass.t), (Some(1), vec![5, 6]));
}

#[test]
fn an_author_can_write_setters_of_their_own() {
    #[derive(OptionValue, Clone)]
    struct Some {
        #[option(no_setter)]
        size: u8,
        depth: u8,
    }
    impl Some {
        fn with_size(self, size: u8) -> Self {
            Self { size: size.next_power_of_two(), ..self }
        }
    }
    #[derive(Pass)]
    #[pass(no_setters, unregistered)]
    struct All {
        #[option]
        size: u8,
    }
    impl All {
        fn with_size(size: u8) -> Self {
            Self { size }
        }
    }

    assert_eq!(Some::default().with_size(3).with_depth(1).print().to_string(), "{size=4 depth=1}");
    assert_eq!(All::with_size(2).size, 2);
}
