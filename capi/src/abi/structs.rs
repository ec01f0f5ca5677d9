//! The structs, enums and callbacks of the headers.

use std::borrow::Cow;
use std::ffi::{c_uint, c_void};
use std::ptr;

use ir_core::ir::{Attribute, Name};

use super::arrays::{Char, slice_at};
use super::convert::{Bool, FromC, IntoC, Size, unconverted};
use super::handles::*;
use crate::context::Scoped;
use crate::guard::misuse;

/// Declares enums. C may put any number in one, so each arrives as a number and is checked.
macro_rules! enums {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident = $c_name:ident { $($variant:ident = $c_variant:ident,)* }
    )*) => {$(
        $(#[doc = $doc])+
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum $name {
            $($variant,)*
        }

        #[repr(transparent)]
        #[derive(Clone, Copy)]
        pub(crate) struct $c_name(c_uint);

        impl From<$c_name> for $name {
            fn from($c_name(number): $c_name) -> Self {
                let variant = [$(Self::$variant),*].get(number as usize).copied();
                let name = stringify!($c_name);
                variant.unwrap_or_else(|| misuse(format!("{} is not an {name}", number as i32)))
            }
        }

        impl FromC for $name {
            type C = $c_name;

            unsafe fn from_c(number: $c_name) -> Self {
                number.into()
            }
        }

        impl IntoC for $name {
            type C = $c_name;

            fn into_c(self) -> $c_name {
                $c_name(self as c_uint)
            }
        }

        #[cfg(test)]
        super::declaration::enumeration!($(#[doc = $doc])+ $c_name { $($c_variant)* });
    )*};
}

enums! {
    /// How much a diagnostic matters.
    Gravity = MlirDiagnosticSeverity {
        Error = MlirDiagnosticError,
        Warning = MlirDiagnosticWarning,
        Note = MlirDiagnosticNote,
        Remark = MlirDiagnosticRemark,
    }
    /// How a walk goes on after a visit. In pre-order, a skip passes over what is in the operation.
    WalkResult = MlirWalkResult {
        Advance = MlirWalkResultAdvance,
        Interrupt = MlirWalkResultInterrupt,
        Skip = MlirWalkResultSkip,
    }
    /// Whether a walk visits an operation before or after those in it.
    WalkOrder = MlirWalkOrder {
        Before = MlirWalkPreOrder,
        After = MlirWalkPostOrder,
    }
    /// Whether statistics have a row for each pass name, or are nested as the pipeline is.
    DisplayMode = MlirPassDisplayMode {
        List = MLIR_PASS_DISPLAY_MODE_LIST,
        Pipeline = MLIR_PASS_DISPLAY_MODE_PIPELINE,
    }
}

/// Declares structs, each with its name in C.
macro_rules! structs {
    ($(
        $(#[doc = $doc:literal])+
        $name:ident = $c_name:ident {
            $($(#[doc = $field_doc:literal])* $vis:vis $field:ident: $ty:ty,)*
        }
    )*) => {
        $(
            $(#[doc = $doc])+
            #[repr(C)]
            #[derive(Clone, Copy)]
            pub(crate) struct $name {
                $($(#[doc = $field_doc])* $vis $field: $ty,)*
            }

            unconverted!($name);
        )*

        #[cfg(test)]
        super::declaration::structs! {
            $($(#[doc = $doc])+ $name = $c_name { $($(#[doc = $field_doc])* $field: $ty,)* })*
        }
    };
}

structs! {
    /// Bytes that belong to someone else.
    Text = MlirStringRef {
        data: *const Char,
        length: Size,
    }
    /// Success or failure.
    Outcome = MlirLogicalResult {
        /// Zero for failure.
        value: i8,
    }
    /// An attribute with its name.
    NamedHandles = MlirNamedAttribute {
        pub(crate) name: MlirIdentifier,
        pub(crate) attribute: MlirAttribute,
    }
    /// The parts of an operation that is about to be made. `mlirOperationCreate` frees the arrays.
    OperationState = MlirOperationState {
        pub(super) name: Text,
        pub(super) location: MlirLocation,
        pub(super) nResults: isize,
        pub(super) results: *mut MlirType,
        pub(super) nOperands: isize,
        pub(super) operands: *mut MlirValue,
        pub(super) nRegions: isize,
        pub(super) regions: *mut MlirRegion,
        pub(super) nSuccessors: isize,
        pub(super) successors: *mut MlirBlock,
        pub(super) nAttributes: isize,
        pub(super) attributes: *mut NamedHandles,
        /// Whether the result types follow from the rest. Then there must be none here.
        pub(super) enableResultTypeInference: Bool,
    }
    /// The code of an external pass. Each callback gets the user data of one instance.
    PassCallbacks = MlirExternalPassCallbacks {
        /// Called when an instance is made, the original or a clone. May be null.
        pub(crate) construct: Option<extern "C" fn(*mut c_void)>,
        /// Called when an instance is destroyed. May be null.
        pub(crate) destruct: Option<extern "C" fn(*mut c_void)>,
        /// Called on the original before the first run and after a change to the pipeline. May be
        /// null.
        pub(crate) initialize: Option<extern "C" fn(MlirContext, *mut c_void) -> Outcome>,
        /// Gives the user data of a clone for another thread.
        pub(crate) clone: Option<extern "C" fn(*mut c_void) -> *mut c_void>,
        /// Does the work on one operation.
        pub(crate) run: Option<extern "C" fn(MlirOperation, MlirExternalPass, *mut c_void)>,
    }
}

/// Declares the callbacks that have a name in the headers.
macro_rules! callbacks {
    ($($(#[doc = $doc:literal])+ $name:ident = $c_name:ident: $function:ty;)*) => {$(
        $(#[doc = $doc])+
        #[repr(transparent)]
        #[derive(Clone, Copy)]
        pub(crate) struct $name(Option<$function>);

        unconverted!($name);

        impl $name {
            pub(crate) fn function(self) -> $function {
                required(self.0)
            }
        }

        #[cfg(test)]
        super::declaration::alias!($(#[doc = $doc])+ $name = $c_name: Option<$function>);
    )*};
}

callbacks! {
    /// Receives text, piece by piece. A piece does not end in a zero byte.
    Writer = MlirStringCallback: extern "C" fn(Text, *mut c_void);
    /// Gives success if it has dealt with the diagnostic, and failure to pass it to older handlers.
    DiagnosticHandler = MlirDiagnosticHandler:
        extern "C" fn(MlirDiagnostic, *mut c_void) -> Outcome;
    /// Visits one operation.
    Visitor = MlirOperationWalkCallback:
        extern "C" fn(MlirOperation, *mut c_void) -> MlirWalkResult;
}

/// Names a handler that is attached to a context.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct HandlerId(pub(crate) u64);

#[cfg(test)]
super::declaration::alias!(
    /// Names a handler that is attached to a context.
    HandlerId = MlirDiagnosticHandlerID: u64
);

pub(crate) type Deleter = Option<extern "C" fn(*mut c_void)>;
pub(crate) type BlobDeleter = Option<extern "C" fn(*mut c_void, *const c_void, Size, Size)>;
pub(crate) type TableVisitor = Option<extern "C" fn(MlirOperation, Bool, *mut c_void)>;
pub(crate) type MapReceiver = Option<extern "C" fn(*mut c_void, isize, MlirAffineMap)>;

unconverted!(HandlerId, Deleter, BlobDeleter, TableVisitor, MapReceiver);

/// The function of a callback that must not be null.
pub(crate) fn required<F>(callback: Option<F>) -> F {
    callback.unwrap_or_else(|| misuse("the callback is null"))
}

impl Text {
    pub(crate) fn bytes(&self) -> &[u8] {
        // SAFETY: Rust sees only those that C gave, for no longer than the call that it gave them
        // to.
        unsafe { slice_at(self.data.cast(), self.length.0) }
    }

    pub(crate) fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes())
    }
}

/// Bytes for C to read, which Rust does not read again.
pub(crate) type Lent = *const [u8];

impl IntoC for Lent {
    type C = Text;

    fn into_c(self) -> Text {
        Text { data: self.cast(), length: Size(self.len()) }
    }
}

impl Writer {
    pub(crate) fn send(self, text: impl AsRef<[u8]>, data: Data) {
        self.function()(ptr::from_ref(text.as_ref()).into_c(), data.get());
    }
}

/// Interns the text for ever, so a key to look up is taken as [`Text`].
impl FromC for Name {
    type C = Text;

    unsafe fn from_c(text: Text) -> Self {
        Self::new(text.bytes())
    }
}

/// A zero byte follows the text, as it does in MLIR, and programs rely on that.
impl IntoC for Name {
    type C = Text;

    fn into_c(self) -> Text {
        let data = self.as_bytes_with_nul().as_ptr().cast();
        Text { data, length: Size(self.as_bytes().len()) }
    }
}

impl From<bool> for Outcome {
    fn from(is_success: bool) -> Self {
        Self { value: is_success.into() }
    }
}

impl Outcome {
    pub(crate) fn is_success(self) -> bool {
        self.value != 0
    }
}

pub(crate) type Named = (Identifier, Attr);

/// An entry of a dictionary, in the context of `beside`.
pub(crate) fn named<T>(beside: Scoped<T>, (name, value): (Name, Attribute)) -> Named {
    (beside.with(name), beside.with(value))
}

impl FromC for Named {
    type C = NamedHandles;

    unsafe fn from_c(named: NamedHandles) -> Self {
        // SAFETY: the caller's promise.
        unsafe { (Identifier::from_c(named.name), Attr::from_c(named.attribute)) }
    }
}

impl IntoC for Named {
    type C = NamedHandles;

    fn into_c(self) -> NamedHandles {
        NamedHandles { name: self.0.into_c(), attribute: self.1.into_c() }
    }
}

/// A pointer that only the C program's own callbacks look behind.
#[derive(Clone, Copy)]
pub(crate) struct Data(usize);

impl Data {
    pub(crate) fn new(pointer: *mut c_void) -> Self {
        Self(pointer.expose_provenance())
    }

    pub(crate) fn get(self) -> *mut c_void {
        ptr::with_exposed_provenance_mut(self.0)
    }
}

impl FromC for Data {
    type C = *mut c_void;

    unsafe fn from_c(pointer: *mut c_void) -> Self {
        Self::new(pointer)
    }
}
