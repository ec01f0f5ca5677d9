//! `--verify-roundtrip`: what is printed must read back the same.

use ir_core::diagnostic::Diagnostic;
use ir_core::ir::{IsolatedOp, Order, Walk};
use ir_core::pass::{PassResult, Unit};
use ir_core::text::{ParseOptions, PrintOptions};

pub(super) fn check(root: &IsolatedOp, reader: &ParseOptions) -> PassResult {
    for (form, generic) in [("custom", false), ("generic", true)] {
        let fault = |what: &str| {
            Diagnostic::error(format!("the input, printed in {form} form, {what}"))
                .at(root.position())
        };
        let mut options = PrintOptions::default();
        options.generic = generic;
        options.debug_info = true;
        let again = reader
            .parse(options.print(root).as_bytes())
            .map_err(|error| fault("cannot be read").note(error.message()))?;

        // A custom form may imply arguments and terminators, and so leaves out their locations.
        options.generic = true;
        options.debug_info = generic;
        options.unique_ids = true;
        let [before, after] = [root.clone(), again].map(|mut ir| {
            drop_defaults(&mut ir);
            options.print(&ir)
        });
        if before != after {
            let mut pairs = before.lines().zip(after.lines());
            let (before, after) = pairs.find(|(a, b)| a != b).unwrap_or_default();
            return Err(fault("reads back differently")
                .note(format!("before: {}", before.trim()))
                .note(format!("after:  {}", after.trim())));
        }
    }
    Ok(())
}

/// An attribute at its default means the same as none, and a custom form leaves it out.
fn drop_defaults(ir: &mut IsolatedOp) {
    ir.walk_mut(ir.root(), Order::Pre, |ir, op| {
        for (key, value) in ir.attributes(op).iter() {
            if ir.name(op).default_attribute(key.as_str()) == Some(value) {
                ir.set_attribute(op, key.as_str(), None);
            }
        }
        Walk::Continue
    });
    ir.for_each_nested(drop_defaults);
}
