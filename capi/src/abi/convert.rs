//! Conversions between C's values and ours.

use std::ffi::c_void;

use crate::guard::misuse;

/// What an exported function can take.
pub(crate) trait FromC {
    /// The type in the header. Any bits are a valid value of it.
    type C: Copy;

    /// # Safety
    ///
    /// A handle is null or was made by this library. A pointer is null, or is valid for as long as
    /// the result is used.
    unsafe fn from_c(value: Self::C) -> Self;
}

/// What an exported function can give.
pub(crate) trait IntoC {
    /// The type in the header.
    type C;

    fn into_c(self) -> Self::C;
}

/// Types that are the same on both sides.
macro_rules! unconverted {
    ($($ty:ty),*) => {$(
        impl $crate::abi::FromC for $ty {
            type C = Self;

            unsafe fn from_c(value: Self) -> Self {
                value
            }
        }

        impl $crate::abi::IntoC for $ty {
            type C = Self;

            fn into_c(self) -> Self {
                self
            }
        }
    )*};
}

pub(super) use unconverted;

unconverted!((), i8, i16, i32, i64, isize, u8, u16, u32, u64, f32, f64, *const c_void, *mut c_void);

/// C's `bool`. Rust's would be undefined for a byte above 1, which bindings do pass.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Bool(u8);

impl Bool {
    pub(crate) fn is_true(self) -> bool {
        self.0 != 0
    }
}

impl FromC for bool {
    type C = Bool;

    unsafe fn from_c(value: Bool) -> Self {
        value.is_true()
    }
}

impl IntoC for bool {
    type C = Bool;

    fn into_c(self) -> Bool {
        Bool(self.into())
    }
}

/// A count, which MLIR passes as `intptr_t`.
impl FromC for usize {
    type C = isize;

    unsafe fn from_c(count: isize) -> Self {
        count.try_into().unwrap_or_else(|_| misuse(format!("a count is negative: {count}")))
    }
}

impl IntoC for usize {
    type C = isize;

    fn into_c(self) -> isize {
        self as isize
    }
}

/// A `size_t`.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub(crate) struct Size(pub(crate) usize);

unconverted!(Size);
