use ir_core::testing::run;
use ir_core::text::PrintOptions;

use crate::{FORWARD, INLINE_ONLY, chain};

fn with_locations(input: &str, passes: &str) -> String {
    let mut options = PrintOptions::default();
    (options.debug_info, options.local_scope) = (true, true);
    options.print(&run(input, passes).ir)
}

const BRANCHING: &str = r#"
    func.func private @callee(%x: i32) -> i32 {
      cf.br ^next(%x : i32) loc("br")
    ^next(%y: i32 loc("argument")):
      return %y : i32 loc("return")
    }
    func.func @caller(%x: i32) -> i32 {
      %r = call @callee(%x) : (i32) -> i32 loc("call")
      return %r : i32
    }"#;

#[test]
fn copies_say_where_they_were_called() {
    let text = with_locations(BRANCHING, INLINE_ONLY);
    for name in ["br", "argument", "return"] {
        assert!(text.contains(&format!(r#"callsite("{name}" at "call")"#)), "{text}");
    }
}

#[test]
fn call_sites_keep_the_innermost_calls_and_the_last() {
    let text = with_locations(&chain(100, FORWARD), INLINE_ONLY);
    let last = text.lines().rfind(|line| line.contains("arith.muli")).unwrap();
    assert_eq!(last.matches("callsite").count(), 23);
    assert!(last.contains(r#"callsite("<input>":2:6 at "<input>":5:6)"#), "{last}");
    assert!(last.ends_with(r#"at "<input>":302:6))"#), "{last}");
}

#[test]
fn stripping_leaves_none() {
    let text = with_locations(BRANCHING, "strip-debuginfo");
    assert_eq!(text.matches("loc(unknown)").count(), 10, "{text}");
    assert_eq!(text.matches("loc(").count(), 10, "{text}");
}
