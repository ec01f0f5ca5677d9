//! Support for the tests and benchmarks in this folder.
