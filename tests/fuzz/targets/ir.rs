//! Fuzzes the reader of IR text, the printer and the passes.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| ir_tests::properties::check_ir(text));
