//! The handle types, and what each stands for.

use std::ffi::c_void;
use std::{mem, ptr};

use ir_core::ir::{AffineExpr, Attribute, Name, Type};

use super::convert::{FromC, IntoC, unconverted};
use crate::affine::{MapAttribute, SetAttribute};
use crate::context::{Context, DialectName, Keep, Place, Registry, Report, Scoped, Tag};
use crate::graph::{Block, Flags, ModuleOp, Op, Operand, PrintState, Region, Symbols, Value};
use crate::guard::misuse;
use crate::passes::{Execution, Level, Manager, Pass};
use crate::support::{ThreadPool, TypeId, TypeIds};

pub(crate) type Ty = Scoped<Type>;
pub(crate) type Attr = Scoped<Attribute>;
pub(crate) type Identifier = Scoped<Name>;
pub(crate) type Dialect = Scoped<DialectName>;
pub(crate) type Expr = Scoped<AffineExpr>;
pub(crate) type Map = Scoped<MapAttribute>;
pub(crate) type Set = Scoped<SetAttribute>;

/// An object that fits in a handle, as an address or a number that is never zero.
trait Word: Sized {
    fn to_word(self) -> usize;

    /// # Safety
    ///
    /// The word is from [`to_word`](Self::to_word).
    unsafe fn from_word(word: usize) -> Self;
}

/// Declares handles. Each converts to and from its object, and an optional one if it may be null.
macro_rules! handles {
    ($($(#[doc = $doc:literal])+ $handle:ident(*$kind:tt) = $object:ty;)*) => {
        $(
            $(#[doc = $doc])+
            #[repr(C)]
            #[derive(Clone, Copy, PartialEq, Eq, Hash)]
            pub(crate) struct $handle {
                ptr: *$kind c_void,
            }

            unconverted!($handle);

            impl FromC for Option<$object> {
                type C = $handle;

                unsafe fn from_c(handle: $handle) -> Self {
                    // SAFETY: the caller's promise that `into_c` made it.
                    (!handle.ptr.is_null()).then(|| unsafe { Word::from_word(handle.ptr.addr()) })
                }
            }

            impl FromC for $object {
                type C = $handle;

                unsafe fn from_c(handle: $handle) -> Self {
                    // SAFETY: the caller's promise.
                    let object = unsafe { Option::from_c(handle) };
                    let complaint = concat!("the ", stringify!($handle), " is null");
                    object.unwrap_or_else(|| misuse(complaint))
                }
            }

            impl IntoC for Option<$object> {
                type C = $handle;

                fn into_c(self) -> $handle {
                    let word = self.map_or(0, Word::to_word);
                    $handle { ptr: ptr::without_provenance_mut::<c_void>(word) }
                }
            }

            impl IntoC for $object {
                type C = $handle;

                fn into_c(self) -> $handle {
                    Some(self).into_c()
                }
            }
        )*

        #[cfg(test)]
        super::declaration::structs! {
            $($(#[doc = $doc])+ $handle = $handle { ptr: *$kind c_void, })*
        }
    };
}

handles! {
    /// Settings, dialects, diagnostic handlers, and the data of large attributes.
    MlirContext(*mut) = Context;
    /// The threads that contexts share.
    MlirLlvmThreadPool(*mut) = ThreadPool;
    /// A dialect that a context has loaded.
    MlirDialect(*mut) = Dialect;
    /// A dialect that can be registered or loaded.
    MlirDialectHandle(*const) = DialectName;
    /// A set of dialects, to register together.
    MlirDialectRegistry(*mut) = Registry;
    /// A place in the source, in a context.
    MlirLocation(*const) = Place;
    /// A diagnostic or a note, valid while its handler runs.
    MlirDiagnostic(*mut) = Report;
    /// A type.
    MlirType(*const) = Ty;
    /// An attribute.
    MlirAttribute(*const) = Attr;
    /// An interned name.
    MlirIdentifier(*const) = Identifier;
    /// An expression over dimensions and symbols.
    MlirAffineExpr(*const) = Expr;
    /// A function from dimensions and symbols to a list of affine expressions.
    MlirAffineMap(*const) = Map;
    /// The points that meet a list of affine constraints.
    MlirIntegerSet(*const) = Set;
    /// A `builtin.module` operation.
    MlirModule(*const) = ModuleOp;
    /// An operation.
    MlirOperation(*mut) = Op;
    /// A list of blocks.
    MlirRegion(*mut) = Region;
    /// A list of operations, with arguments.
    MlirBlock(*mut) = Block;
    /// An operation's result or a block's argument.
    MlirValue(*const) = Value;
    /// One use of a value.
    MlirOpOperand(*mut) = Operand;
    /// The symbols in an operation, by name.
    MlirSymbolTable(*mut) = Symbols;
    /// How IR is printed.
    MlirOpPrintingFlags(*mut) = Flags;
    /// Printing flags, and the names of the values in an operation.
    MlirAsmState(*mut) = PrintState;
    /// A pass that no manager owns yet.
    MlirPass(*mut) = Pass;
    /// An external pass, valid while its `run` callback runs.
    MlirExternalPass(*mut) = Execution;
    /// Runs a pipeline.
    MlirPassManager(*mut) = Manager;
    /// A pipeline in a pass manager.
    MlirOpPassManager(*mut) = Level;
    /// An address that stands for a kind of type, attribute, operation or pass.
    MlirTypeID(*const) = TypeId;
    /// Makes type ids.
    MlirTypeIDAllocator(*mut) = TypeIds;
}

/// Reading a stale id stops the program.
impl<T: crate::pool::Node> Word for crate::pool::Id<T> {
    fn to_word(self) -> usize {
        self.bits()
    }

    unsafe fn from_word(word: usize) -> Self {
        let id = Self::from_bits(word).expect("a word is not zero");
        id.node();
        id
    }
}

/// Objects that are one other object, or a number.
macro_rules! wrappers {
    ($($wrapper:ident),*) => {$(
        impl Word for $wrapper {
            fn to_word(self) -> usize {
                self.0.to_word()
            }

            unsafe fn from_word(word: usize) -> Self {
                // SAFETY: the caller's promise.
                Self(unsafe { Word::from_word(word) })
            }
        }
    )*};
}

wrappers!(ModuleOp, DialectName, MapAttribute, SetAttribute, TypeId);

impl Word for usize {
    fn to_word(self) -> usize {
        self
    }

    unsafe fn from_word(word: usize) -> Self {
        word
    }
}

/// Objects that are a reference to something that lives as long as the process.
macro_rules! references {
    ($($object:ty),*) => {$(
        impl Word for $object {
            fn to_word(self) -> usize {
                // SAFETY: the object is a transparent wrapper of a reference.
                unsafe { mem::transmute::<Self, *const c_void>(self) }.expose_provenance()
            }

            unsafe fn from_word(word: usize) -> Self {
                // SAFETY: the caller's promise that it is the address of such a reference.
                unsafe { mem::transmute::<*const c_void, Self>(ptr::with_exposed_provenance(word)) }
            }
        }
    )*};
}

references!(Type, Attribute, Name, AffineExpr);

/// How many low bits of an interned object's address are zero.
const ALIGNMENT_BITS: u32 = 3;

/// The address goes above the tag. Whatever C has been given stays valid while its context lives.
impl<T: Word + Keep> Word for Scoped<T> {
    fn to_word(self) -> usize {
        self.keep();
        let shifted = self.value.to_word() >> ALIGNMENT_BITS;
        assert!(shifted.leading_zeros() >= Tag::BITS, "an address has more than 48 bits");
        shifted << Tag::BITS | self.tag.0 as usize
    }

    unsafe fn from_word(word: usize) -> Self {
        // SAFETY: the caller's promise, and this undoes the shifts above.
        let value = unsafe { T::from_word(word >> Tag::BITS << ALIGNMENT_BITS) };
        Self { value, tag: Tag(word as u32 % (1 << Tag::BITS)) }
    }
}

/// Objects that a function may take without their context.
macro_rules! unscoped {
    ($($object:ty),*) => {$(
        impl FromC for $object {
            type C = <Scoped<Self> as FromC>::C;

            unsafe fn from_c(handle: Self::C) -> Self {
                // SAFETY: the caller's promise.
                unsafe { Scoped::<Self>::from_c(handle) }.value
            }
        }

        impl FromC for Option<$object> {
            type C = <Scoped<$object> as FromC>::C;

            unsafe fn from_c(handle: Self::C) -> Self {
                // SAFETY: the caller's promise.
                unsafe { Option::<Scoped<$object>>::from_c(handle) }.map(|scoped| scoped.value)
            }
        }
    )*};
}

unscoped!(Type, Attribute, AffineExpr, MapAttribute, SetAttribute);
