//! The handle types, and what each stands for.

use std::ffi::c_void;
use std::{mem, ptr};

use ir_core::ir::{Attribute, Dialect, Name, Type};

use super::printing::Flags;
use super::support::TypeIds;
use crate::context::{Context, Place, Report};
use crate::external::Execution;
use crate::graph::{Block, Op, Operand, Region, Value};
use crate::guard::misuse;
use crate::manager::{Level, Manager, Pass};

/// Settings, dialects and diagnostic handlers.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirContext {
    pub(super) ptr: *mut c_void,
}

/// A loaded dialect.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirDialect {
    pub(super) ptr: *mut c_void,
}

/// A dialect that can be registered or loaded.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirDialectHandle {
    pub(super) ptr: *const c_void,
}

/// A place in the source, in a context.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirLocation {
    pub(super) ptr: *const c_void,
}

/// A diagnostic, valid while its handler runs.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirDiagnostic {
    pub(super) ptr: *mut c_void,
}

/// A type.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirType {
    pub(super) ptr: *const c_void,
}

/// An attribute.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirAttribute {
    pub(super) ptr: *const c_void,
}

/// An interned name.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirIdentifier {
    pub(super) ptr: *const c_void,
}

/// A `builtin.module` operation.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirModule {
    pub(super) ptr: *const c_void,
}

/// An operation.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirOperation {
    pub(super) ptr: *mut c_void,
}

/// A list of blocks.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirRegion {
    pub(super) ptr: *mut c_void,
}

/// A list of operations, with arguments.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirBlock {
    pub(super) ptr: *mut c_void,
}

/// An operation's result or a block's argument.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirValue {
    pub(super) ptr: *const c_void,
}

/// One use of a value.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirOpOperand {
    pub(super) ptr: *mut c_void,
}

/// How IR is printed.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirOpPrintingFlags {
    pub(super) ptr: *mut c_void,
}

/// A pass that no manager owns yet.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirPass {
    pub(super) ptr: *mut c_void,
}

/// An external pass, valid while its `run` callback runs.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirExternalPass {
    pub(super) ptr: *mut c_void,
}

/// Runs a pipeline.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirPassManager {
    pub(super) ptr: *mut c_void,
}

/// A pipeline in a pass manager.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirOpPassManager {
    pub(super) ptr: *mut c_void,
}

/// An address that stands for a kind of pass.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirTypeID {
    pub(super) ptr: *const c_void,
}

/// Makes type ids.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MlirTypeIDAllocator {
    pub(super) ptr: *mut c_void,
}

/// Gives a handle `get`, `optional`, and `From` for its object and for an optional one.
macro_rules! conversions {
    ($handle:ident: $object:ty, |$bits:ident| $read:expr, |$value:ident| $write:expr) => {
        // Not every kind of handle is taken, or may be null, in some function.
        #[allow(dead_code)]
        impl $handle {
            pub(super) fn optional(self) -> Option<$object> {
                let $bits = self.ptr;
                $read
            }

            pub(super) fn get(self) -> $object {
                let null = || misuse(concat!("the ", stringify!($handle), " is null"));
                self.optional().unwrap_or_else(null)
            }
        }

        impl From<Option<$object>> for $handle {
            fn from($value: Option<$object>) -> Self {
                Self { ptr: $write }
            }
        }

        impl From<$object> for $handle {
            fn from(object: $object) -> Self {
                Some(object).into()
            }
        }
    };
}

/// Handles that hold the id of a node. Reading a stale one stops the program.
macro_rules! nodes {
    ($($handle:ident: $id:ty,)*) => {$(
        conversions!(
            $handle: $id,
            |bits| <$id>::from_bits(bits.addr()).inspect(|id| _ = id.node()),
            |id| ptr::without_provenance_mut(id.map_or(0, <$id>::bits))
        );
    )*};
}

nodes! {
    MlirContext: Context,
    MlirLocation: Place,
    MlirDiagnostic: Report,
    MlirModule: Op,
    MlirOperation: Op,
    MlirRegion: Region,
    MlirBlock: Block,
    MlirValue: Value,
    MlirOpOperand: Operand,
    MlirOpPrintingFlags: Flags,
    MlirPass: Pass,
    MlirExternalPass: Execution,
    MlirPassManager: Manager,
    MlirOpPassManager: Level,
    MlirTypeIDAllocator: TypeIds,
}

/// Handles that hold a reference to something that lives as long as the process.
macro_rules! references {
    ($($handle:ident: $object:ty,)*) => {$(
        conversions!(
            $handle: $object,
            // SAFETY: a handle that is not null was made below, from such a reference.
            |bits| unsafe { mem::transmute::<*const c_void, Option<$object>>(bits) },
            // SAFETY: the object is a reference or a transparent wrapper of one, so `None` is null.
            |object| unsafe { mem::transmute::<Option<$object>, *mut c_void>(object) }
        );
    )*};
}

references! {
    MlirType: Type,
    MlirAttribute: Attribute,
    MlirIdentifier: Name,
    MlirDialect: &'static Dialect,
    MlirDialectHandle: &'static Dialect,
}
