//! The driver, run as a process.

mod diagnostics;
mod files;
mod flags;
mod registry;
mod reproducers;
mod tool;
