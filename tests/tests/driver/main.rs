//! The driver, run as a process.

mod diagnostics;
mod files;
mod flags;
mod reproducers;
mod tool;
