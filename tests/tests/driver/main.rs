//! The driver, run as a process.

mod diagnostics;
mod files;
mod flags;
mod names;
mod patterns;
mod printing;
mod registry;
mod reproducers;
mod tool;
mod words;
