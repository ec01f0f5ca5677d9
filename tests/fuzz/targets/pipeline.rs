//! Fuzzes the reader of pipeline text and its printer.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &[u8]| ir_tests::properties::check_pipeline(text));
