//! Remarks, and the flag that selects them.

use ir_core::diagnostic::Diagnostic;
use ir_core::pass::Pipeline;

use crate::toy::*;

fn talker(name: &'static str) -> Closure {
    pass(name, |node, cx| {
        cx.remark(|| Diagnostic::remark(format!("saw {}", node.name)));
        Ok(())
    })
}

fn talkers() -> Pipeline {
    on!("module": talker("outer"), on!("func": talker("inner")))
}

#[test]
fn the_flag_selects_by_pass() {
    let outer = "remark[outer]: saw top\n";
    let inner = "remark[inner]: saw a\nremark[inner]: saw b\nremark[inner]: saw c\n";
    assert_eq!(run(talkers(), &mut abc(), &["--pass-remarks=inner"]), inner);
    for flag in ["--pass-remarks", "--pass-remarks=all", "--pass-remarks=inner,outer"] {
        assert_eq!(run(talkers(), &mut abc(), &[flag]), [outer, inner].concat());
    }
}

#[test]
fn a_remark_that_nobody_wants_is_not_worded() {
    let mute = pass("mute", |_, cx| {
        cx.remark(|| panic!("worded"));
        Ok(())
    });
    for flags in [&[][..], &["--pass-remarks=other"]] {
        assert_eq!(run(on!("module": mute.clone(), idle("other")), &mut abc(), flags), "");
    }
}

#[test]
fn listening_cannot_fail_a_run() {
    let harsh = pass("harsh", |_, cx| {
        cx.remark(|| Diagnostic::error("no"));
        Ok(())
    });
    assert_eq!(run(on!("module": harsh), &mut abc(), &["--pass-remarks"]), "remark[harsh]: no\n");
}

#[test]
fn a_misspelt_name_is_warned_of() {
    assert_eq!(
        run(talkers(), &mut abc(), &["--pass-remarks=iner"]),
        "warning: no remarks to show: no pass 'iner' ran\nnote: did you mean 'inner'?\n"
    );
}
