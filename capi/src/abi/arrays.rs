//! Pointers to memory that belongs to the caller.

use std::ffi::{CStr, c_void};
use std::mem::MaybeUninit;
use std::slice;

use super::{FromC, IntoC};
use crate::guard::{misuse, require};

/// An array from C, whose pointer may be null if it is empty.
///
/// # Safety
///
/// `items` points at `count` items, which stay as they are for `'a`.
pub(super) unsafe fn slice_at<'a, T>(items: *const T, count: usize) -> &'a [T] {
    if count == 0 && (items.is_null() || !items.is_aligned()) {
        return &[];
    }
    check(items, count);
    // SAFETY: the caller's promise.
    unsafe { slice::from_raw_parts(items, count) }
}

fn check<T>(items: *const T, count: usize) {
    require(!items.is_null(), "an array is null but not empty");
    require(items.is_aligned(), "an array is not aligned");
    require(count <= isize::MAX as usize / size_of::<T>(), "an array is longer than any memory");
}

/// Declares a parameter that is a pointer, and is of no use until it has a length.
macro_rules! pointers {
    ($($(#[$doc:meta])* $name:ident$(<$item:ident: $bound:ident>)? = $pointer:ty;)*) => {$(
        $(#[$doc])*
        pub(crate) struct $name$(<$item: $bound>)?($pointer);

        impl$(<$item: $bound>)? FromC for $name$(<$item>)? {
            type C = $pointer;

            unsafe fn from_c(pointer: $pointer) -> Self {
                Self(pointer)
            }
        }
    )*};
}

pointers! {
    /// Items to read.
    Array<T: FromC> = *const T::C;
    /// The same, where MLIR's header leaves out the `const`.
    ArrayMut<T: FromC> = *mut T::C;
    /// Bytes to read, which are not copied.
    Bytes = *const c_void;
    /// Numbers that outlast the call.
    Unmanaged<T: FromC> = *const T::C;
    /// Bytes that outlast the call.
    UnmanagedBytes = *mut c_void;
    /// Room for items to write.
    Out<T: IntoC> = *mut T::C;
    /// Room for one item.
    OutOne<T: IntoC> = *mut T::C;
}

impl<T: FromC> Array<T> {
    /// # Safety
    ///
    /// There are `count` items, each as [`FromC::from_c`] needs it.
    pub(crate) unsafe fn with_length(self, count: usize) -> Vec<T> {
        // SAFETY: the caller's promise.
        unsafe { slice_at(self.0, count).iter().map(|&item| T::from_c(item)).collect() }
    }
}

impl<T: FromC> ArrayMut<T> {
    /// # Safety
    ///
    /// As for [`Array::with_length`].
    pub(crate) unsafe fn with_length(self, count: usize) -> Vec<T> {
        // SAFETY: the caller's promise.
        unsafe { Array(self.0.cast_const()).with_length(count) }
    }
}

impl Bytes {
    /// # Safety
    ///
    /// There are `count` bytes, which stay as they are for `'a`.
    pub(crate) unsafe fn with_length<'a>(self, count: usize) -> &'a [u8] {
        // SAFETY: the caller's promise.
        unsafe { slice_at(self.0.cast(), count) }
    }
}

/// Bytes that the program lends until it is told that they are no longer needed.
pub(crate) struct Loan {
    bytes: &'static [u8],
    give_back: Option<Box<dyn FnOnce(*const c_void) + Send + Sync>>,
}

impl Loan {
    pub(crate) fn on_return(
        mut self,
        then: impl FnOnce(*const c_void) + Send + Sync + 'static,
    ) -> Self {
        self.give_back = Some(Box::new(then));
        self
    }
}

impl AsRef<[u8]> for Loan {
    fn as_ref(&self) -> &[u8] {
        self.bytes
    }
}

impl Drop for Loan {
    fn drop(&mut self) {
        if let Some(give_back) = self.give_back.take() {
            give_back(self.bytes.as_ptr().cast());
        }
    }
}

impl<T: FromC> Unmanaged<T> {
    /// # Safety
    ///
    /// There are `count` numbers, which stay until the loan is dropped.
    pub(crate) unsafe fn with_length(self, count: usize) -> Loan {
        // SAFETY: the caller's promise, and any byte of a number can be read.
        let bytes = unsafe { slice_at(self.0.cast(), size_of_val(slice_at(self.0, count))) };
        Loan { bytes, give_back: None }
    }
}

impl UnmanagedBytes {
    /// # Safety
    ///
    /// As for [`Unmanaged::with_length`].
    pub(crate) unsafe fn with_length(self, count: usize) -> Loan {
        // SAFETY: the caller's promise.
        unsafe { Unmanaged::<u8>(self.0.cast()).with_length(count) }
    }
}

/// An [`Out`] that knows its length.
pub(crate) struct Slots<'a, T: IntoC>(&'a mut [MaybeUninit<T::C>]);

impl<T: IntoC> Out<T> {
    /// # Safety
    ///
    /// There is room for `count` items, which nothing else uses for `'a`.
    pub(crate) unsafe fn with_length<'a>(self, count: usize) -> Slots<'a, T> {
        if count == 0 {
            return Slots(&mut []);
        }
        check(self.0, count);
        // SAFETY: the caller's promise.
        Slots(unsafe { slice::from_raw_parts_mut(self.0.cast(), count) })
    }
}

impl<T: IntoC> Slots<'_, T> {
    pub(crate) fn fill(self, items: impl IntoIterator<Item = T>) {
        for (slot, item) in self.0.iter_mut().zip(items) {
            slot.write(item.into_c());
        }
    }
}

impl<T: IntoC> OutOne<T> {
    pub(crate) fn set(self, item: T) {
        // SAFETY: only `from_c` makes one, whose caller has promised the room.
        unsafe { Out(self.0).with_length(1) }.fill([item]);
    }
}

/// C's `char`, which is a type of its own in the header.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Char(pub(crate) u8);

super::convert::unconverted!(Char);

/// Text that ends in a zero byte, or null.
pub(crate) struct CText(*const Char);

impl FromC for CText {
    type C = *const Char;

    unsafe fn from_c(pointer: *const Char) -> Self {
        Self(pointer)
    }
}

impl CText {
    pub(crate) fn optional(&self) -> Option<&[u8]> {
        // SAFETY: only `from_c` makes one, whose caller has promised the zero byte.
        (!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0.cast()) }.to_bytes())
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.optional().unwrap_or_else(|| misuse("the text is null"))
    }
}
