//! The derives, pipeline text, the registry and the flags that choose passes.

#[macro_use]
mod passes;
