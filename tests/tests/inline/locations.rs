use ir_core::ir::{Location, LocationKind};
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

/// The lines in the location of the product at the end of a chain of calls, the innermost first.
fn frames(calls: usize) -> Vec<u32> {
    let ir = run(&chain(calls, FORWARD), INLINE_ONLY).ir;
    let (_, last) = ir.isolated_ops().last().unwrap();
    let mut rest = last.location(last.descendants(last.root()).next().unwrap());
    let mut lines = Vec::new();
    while let LocationKind::CallSite { callee, caller } = rest.kind() {
        let LocationKind::File(_, line, _) = callee.kind() else { panic!("{rest} is no chain") };
        lines.push(line);
        rest = caller;
    }
    lines.push(rest.position().unwrap().line);
    lines
}

#[test]
fn call_sites_form_one_chain_that_loses_its_middle() {
    let line = |function: u32| 2 + 3 * function;
    assert_eq!(frames(31), (0..32).map(line).collect::<Vec<_>>());
    assert_eq!(frames(100), (0..16).chain(85..=100).map(line).collect::<Vec<_>>());
}

#[test]
fn trees_of_call_sites_become_a_chain() {
    let at = |line| Location::new(LocationKind::File("a".into(), line, 1));
    let site = |callee, caller| Location::new(LocationKind::CallSite { callee, caller });
    let tree = site(site(at(1), at(2)), at(3));
    let chain = site(at(1), site(at(2), site(at(3), site(at(4), at(5)))));
    assert_eq!(tree.called_from(site(at(4), at(5))), chain);

    let huge = (0..200).fold(at(1), |half, _| site(half, half));
    assert_eq!(huge.called_from(huge).to_string().matches("callsite").count(), 31);

    let inline = Location::inlined_at(at(9));
    for location in [at(1), at(2), site(at(3), at(5)), site(at(4), at(5)), tree, tree] {
        assert_eq!(inline(location), location.called_from(at(9)));
    }
}

#[test]
fn stripping_leaves_none() {
    let text = with_locations(BRANCHING, "strip-debuginfo");
    assert_eq!(text.matches("loc(unknown)").count(), 10, "{text}");
    assert_eq!(text.matches("loc(").count(), 10, "{text}");
}
