//! `IR.h`, which is large enough for a file for each kind of object.

mod attributes;
mod blocks;
mod context;
mod creation;
mod locations;
mod operations;
mod printing;
mod symbols;
mod values;
