//! What C cannot see: which storages an external pass costs.

use ir_core::ir::{Attribute, IsolatedOp};

use super::{Op, pack_for_run, parse_module, repack};
use crate::context::{Context, DialectName};

/// Whether the module, and then each of its two functions, is the storage that it was before.
fn kept_by(pass: fn(Op)) -> Vec<bool> {
    let context = Context::new(false);
    context.load(DialectName::new("func"));
    let text = b"func.func @f() { return }  func.func @g() { return }";
    let module = parse_module(context, text, "").unwrap().0;
    let stamps = |ir: &IsolatedOp| -> Vec<_> {
        let units = [ir].into_iter().chain(ir.isolated_ops().map(|(_, unit)| unit));
        units.map(|unit| (unit.id(), unit.revision())).collect()
    };
    module.in_run(|| {
        let mut ir = pack_for_run(module);
        let before = stamps(&ir);
        module.in_pass(false, || pass(module));
        assert!(repack(&mut ir, module).is_none());
        before.iter().zip(stamps(&ir)).map(|(old, new)| *old == new).collect()
    })
}

#[test]
fn a_pass_that_only_reads_keeps_every_storage() {
    assert_eq!(kept_by(|module| assert!(module.verify())), [true, true, true]);
    assert_eq!(kept_by(|module| module.duplicate().erase()), [true, true, true]);
}

#[test]
fn a_change_to_one_function_keeps_the_other() {
    let mark_first = |module: Op| {
        module.children().next().unwrap().change_attribute(b"my.mark", Some(Attribute::unit()));
    };
    assert_eq!(kept_by(mark_first), [false, false, true]);
}
