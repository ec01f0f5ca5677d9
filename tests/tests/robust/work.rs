//! Counting the work of a pass, without a clock.
//!
//! Repeated work may leave the IR as it is. So it is counted in the bytes that a pass asks the
//! allocator for, as well as in changes.

use ir_core::ir::IsolatedOp;
use ir_core::pass::{PassManager, Threads};

use crate::parse;

pub(crate) const SMALL: usize = 200;
pub(crate) const LARGE: usize = 4 * SMALL;
pub(crate) const BOTTOM_UP: &str = "canonicalize{top-down=false}";

pub(crate) fn list(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(", ")
}

pub(crate) fn lines(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| item(index) + "\n").collect()
}

pub(crate) fn types(count: usize) -> String {
    list(count, |_| "i32".into())
}

pub(crate) fn use_of(value: &str) -> String {
    format!("func.call @use({value}) : (i32) -> ()")
}

fn changes(module: &IsolatedOp) -> u64 {
    module.isolated_ops().map(|(_, function)| function.local_revision()).sum()
}

/// A module in which `@f` has this body.
pub(crate) fn module_with(body: &str) -> String {
    format!(
        "func.func private @use(i32)
         func.func @f(%c: i1, %x: i32) {{
           %true = arith.constant true
           %k = arith.constant 3 : i32
           {body}
           return
         }}"
    )
}

/// The bytes allocated, the changes made, and the resulting text.
pub(crate) fn measure(passes: &str, text: &str) -> ([u64; 2], String) {
    Threads::none().unwrap().install(|| {
        let mut module = parse(text.as_bytes()).unwrap();
        let mut manager = PassManager::new(format!("builtin.module({passes})").parse().unwrap());
        manager.initialize().unwrap();
        let before = changes(&module);
        let memory = allocation_counter::measure(|| {
            manager.run_with(&mut module, |said| panic!("{said:?}")).unwrap();
        });
        ([memory.bytes_total, changes(&module).saturating_sub(before)], module.to_string())
    })
}

/// Four times the input makes 16 times the work if that is quadratic. Gives the larger result.
#[track_caller]
pub(crate) fn assert_grows_in_step(passes: &str, body: impl Fn(usize) -> String) -> String {
    assert_module_grows_in_step(passes, |size| module_with(&body(size)))
}

#[track_caller]
pub(crate) fn assert_module_grows_in_step(
    passes: &str,
    module: impl Fn(usize) -> String,
) -> String {
    let (few, _) = measure(passes, &module(SMALL));
    let (many, text) = measure(passes, &module(LARGE));
    let is_in_step = many.iter().zip(few).all(|(&many, few)| many <= 8 * few);
    assert!(is_in_step, "{passes}: {few:?} bytes and changes, then {many:?}");
    text
}
