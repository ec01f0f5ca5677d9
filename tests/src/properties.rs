//! What must hold for any input whatever. The fuzz targets and the tests of their findings share it.

use ir_core::pass::{PassManager, Pipeline};
use ir_core::text::{ParseOptions, PrintOptions};
use ir_passes as _;

const PASSES: &str = "builtin.module(cse,canonicalize{region-simplify=aggressive},inline,sccp,\
    mem2reg,loop-invariant-code-motion,reconcile-unrealized-casts,symbol-dce,canonicalize)";

/// The text is refused, or it reads back equal from both of its forms and the passes keep it valid.
pub fn check_ir(text: &[u8]) {
    let mut reader = ParseOptions::default();
    reader.allow_unregistered = true;
    let Ok(mut module) = reader.parse(text) else { return };
    let mut generic = PrintOptions::default();
    generic.generic = true;
    for form in [PrintOptions::default(), generic] {
        let printed = form.print(&module);
        match reader.parse(printed.as_bytes()) {
            Ok(again) => assert_eq!(form.print(&again), printed),
            Err(error) => panic!("the print cannot be read: {error}\n{printed}"),
        }
    }
    let mut manager = PassManager::new(PASSES.parse().expect("the pipeline is valid"));
    if let Err(failure) = manager.run_with(&mut module, drop) {
        panic!("the passes failed: {failure}");
    }
}

/// The text is refused, or its print reads back as an equal pipeline.
pub fn check_pipeline(text: &[u8]) {
    let Ok(pipeline) = String::from_utf8_lossy(text).parse::<Pipeline>() else { return };
    let printed = pipeline.to_string();
    match printed.parse::<Pipeline>() {
        Ok(again) => assert_eq!(again.to_string(), printed),
        Err(error) => panic!("the print cannot be read: {error}\n{printed}"),
    }
}
