//! Strings, arrays, results and type ids.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_void};
use std::{ptr, slice};

use ir_core::ir::Name;

use super::handles::{MlirTypeID, MlirTypeIDAllocator};
use crate::guard::{guard, misuse, require};
use crate::pool::node;

/// Bytes that belong to someone else.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct MlirStringRef {
    /// The first byte.
    data: *const c_char,
    /// How many bytes there are.
    length: usize,
}

/// Receives text, piece by piece. A piece does not end in a zero byte.
pub type MlirStringCallback = Option<extern "C" fn(MlirStringRef, *mut c_void)>;

/// Success or failure.
#[repr(C)]
pub struct MlirLogicalResult {
    /// Zero for failure.
    value: i8,
}

impl MlirStringRef {
    /// The bytes, which last at least as long as the call that was given them.
    pub(super) fn bytes(&self) -> &[u8] {
        // SAFETY: Rust makes one only from a slice, and C promises as much for its own.
        unsafe { array(self.data.cast(), self.length as isize) }
    }

    pub(super) fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(self.bytes())
    }
}

/// A zero byte follows the text, as it does in MLIR, and programs rely on that.
impl From<Name> for MlirStringRef {
    fn from(name: Name) -> Self {
        let terminated = Name::new([name.as_bytes(), &[0]].concat());
        Self { data: terminated.as_bytes().as_ptr().cast(), length: name.as_bytes().len() }
    }
}

impl From<bool> for MlirLogicalResult {
    fn from(is_success: bool) -> Self {
        Self { value: is_success.into() }
    }
}

impl MlirLogicalResult {
    pub(super) fn is_success(&self) -> bool {
        self.value != 0
    }
}

pub(super) fn send(text: impl AsRef<[u8]>, callback: MlirStringCallback, user_data: *mut c_void) {
    let (text, callback) =
        (text.as_ref(), callback.unwrap_or_else(|| misuse("the callback is null")));
    callback(MlirStringRef { data: text.as_ptr().cast(), length: text.len() }, user_data);
}

/// An array from C, whose pointer may be null if it is empty.
///
/// # Safety
///
/// `items` points at `count` items, which stay as they are for `'a`.
pub(super) unsafe fn array<'a, T>(items: *const T, count: isize) -> &'a [T] {
    require(count >= 0, "a length is negative");
    if count == 0 {
        return &[];
    }
    require(!items.is_null(), "an array is null but not empty");
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts(items, count as usize) }
}

/// The item that `find` has at a position, or a stop.
pub(super) fn at<T>(position: isize, what: &str, find: impl FnOnce(usize) -> Option<T>) -> T {
    let found = usize::try_from(position).ok().and_then(find);
    found.unwrap_or_else(|| misuse(format!("there is no {what} #{position}")))
}

/// A pointer that only the C program's own callbacks look behind.
#[derive(Clone, Copy)]
pub(super) struct UserData(*mut c_void);

// SAFETY: it is only handed back to callbacks, which the API may call on any thread.
unsafe impl Send for UserData {}
// SAFETY: the same.
unsafe impl Sync for UserData {}

impl UserData {
    pub(super) fn new(pointer: *mut c_void) -> Self {
        Self(pointer)
    }

    pub(super) fn get(self) -> *mut c_void {
        self.0
    }
}

node! {
    /// Owns the memory whose addresses are the ids.
    TypeIds => TypeIdsNode("type id allocator") {
        ids: Locked<Vec<Box<[u64]>>> = Vec::new(),
    }
}

/// The bytes up to the first zero, which are not copied.
///
/// # Safety
///
/// `text` must be null or end in a zero byte.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn mlirStringRefCreateFromCString(text: *const c_char) -> MlirStringRef {
    // SAFETY: it is not null there, and the caller promises the zero.
    let length = if text.is_null() { 0 } else { unsafe { CStr::from_ptr(text) }.count_bytes() };
    MlirStringRef { data: text, length }
}

/// Whether the two have the same bytes.
#[unsafe(no_mangle)]
pub extern "C" fn mlirStringRefEqual(one: MlirStringRef, other: MlirStringRef) -> bool {
    guard(|| one.bytes() == other.bytes())
}

/// The type id that this address stands for.
#[unsafe(no_mangle)]
pub extern "C" fn mlirTypeIDCreate(address: *const c_void) -> MlirTypeID {
    MlirTypeID { ptr: address }
}

/// A new allocator, which the caller owns.
#[unsafe(no_mangle)]
pub extern "C" fn mlirTypeIDAllocatorCreate() -> MlirTypeIDAllocator {
    guard(|| TypeIds::allocate().into())
}

/// Frees the allocator and its ids.
#[unsafe(no_mangle)]
pub extern "C" fn mlirTypeIDAllocatorDestroy(allocator: MlirTypeIDAllocator) {
    guard(|| allocator.optional().map_or((), TypeIds::free))
}

/// An id that differs from all others while the allocator lives.
#[unsafe(no_mangle)]
pub extern "C" fn mlirTypeIDAllocatorAllocateTypeID(allocator: MlirTypeIDAllocator) -> MlirTypeID {
    guard(|| {
        let mut ids = allocator.get().node().ids.lock();
        MlirTypeID { ptr: ptr::from_ref(&ids.push_mut(Box::new([0]))[0]).cast() }
    })
}
