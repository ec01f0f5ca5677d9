//! What the code from `#[derive(Pass)]` and its relatives calls. Not part of the API.

mod convert;
mod names;
pub mod parsers;
mod probe;
mod requirements;
mod steps;

pub use std::any::Any;
pub use std::boxed::Box;
pub use std::clone::Clone;
pub use std::default::Default;
pub use std::option::Option::{self, None, Some};
pub use std::primitive::{bool, u64, usize};
pub use std::result::Result::{self, Ok};
pub use std::string::String;
pub use std::vec::Vec;

pub use convert::{FromItems, FromLiteral, Setting};
pub use inventory::submit;
pub use names::{checked_argument, checked_name, distinct_options, distinct_variants};
pub use pass_derive::{pipeline, register};
pub use probe::{Excused, Probe, boxed_default, rejected};
pub use requirements::{Initial, IsCounter, IsFlat, IsOption, Placeholder, Scratch, State};
pub use steps::{Builder, RunsOn, anchor_key, fitting};

pub use super::erased::ErasedPass;
pub use super::info::PassInfo;
pub use super::option::Validation;
pub use super::option::{
    Choice, Fields, Form, HasOptions, Label, Newtype, OptionInfo, OptionText, Options, Parsed,
    Printed, Scope, StructType, cast, choose_variant, finish_struct, no_such_field, parse_struct,
    print_struct, print_variant, struct_choices, variant_choices,
};
pub use super::pipeline::add_named;
pub use super::unit::erase::{Address, Erase, Erased, ErasedMut, Loan, SendUnit};
pub use super::unit::typed::{Read, Write};
pub use super::{
    Anchor, Build, Definition, NamedPipeline, OptionValue, Pass, PassResult, Pipeline, Run, Stage,
    StageChange, StageInfo, Staged, Step, Unit, UnitType, View,
};
pub use crate::__private::DefaultUnit;
pub use crate::diagnostic::Diagnostic;
