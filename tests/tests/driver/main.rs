//! The driver, run as a process.

#[cfg(unix)]
mod borrowed;
mod diagnostics;
mod files;
mod flags;
mod meaning;
mod names;
mod patterns;
mod printing;
mod reduce;
mod registry;
mod remarks;
mod reproducers;
mod running;
mod tool;
mod words;
