//! What must hold for any input whatever. The fuzz targets and the tests of their findings share it.

use ir_core::ir::IsolatedOp;
use ir_core::pass::{PassManager, Pipeline};
use ir_core::text::{ParseOptions, PrintOptions};
use ir_passes as _;
use {
    ir_affine as _, ir_bufferization as _, ir_index as _, ir_linalg as _, ir_math as _,
    ir_tensor as _, ir_vector as _,
};

const PASSES: &str = "builtin.module(cse,canonicalize{region-simplify=aggressive},inline,sccp,\
    mem2reg,loop-invariant-code-motion,reconcile-unrealized-casts,symbol-dce,canonicalize)";

/// The text is refused, or it reads back equal, before the passes and after them.
pub fn check_ir(text: &[u8]) {
    let mut reader = ParseOptions::default();
    reader.allow_unregistered = true;
    let mut module = match reader.parse(text) {
        Ok(module) => module,
        Err(error) => return assert!(error.to_string().contains("error: ")),
    };
    assert_reads_back(&module, &reader);
    let mut manager = PassManager::new(PASSES.parse().expect("the pipeline is valid"));
    if let Err(failure) = manager.run_with(&mut module, drop) {
        panic!("the passes failed: {failure}");
    }
    assert_reads_back(&module, &reader);
}

fn assert_reads_back(module: &IsolatedOp, reader: &ParseOptions) {
    let [custom, mut generic, mut located] = std::array::from_fn(|_| PrintOptions::default());
    generic.generic = true;
    located.debug_info = true;
    for form in [custom, generic, located] {
        let printed = form.print(module);
        match reader.parse(printed.as_bytes()) {
            Ok(again) => assert_eq!(form.print(&again), printed),
            Err(error) => panic!("the print cannot be read: {error}\n{printed}"),
        }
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
