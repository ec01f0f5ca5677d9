//! Strings, type ids and thread pools.

use std::ffi::c_void;
use std::ptr;

use super::prelude::*;
use crate::support::{ThreadPool, TypeIds, hash};

export! {
    /// The bytes up to the first zero, which are not copied.
    fn mlirStringRefCreateFromCString(text: CText) -> Lent =
        text.optional().map_or(ptr::slice_from_raw_parts(ptr::null(), 0), ptr::from_ref);
    /// Whether the two have the same bytes.
    fn mlirStringRefEqual(one: Text, other: Text) -> bool = one.bytes() == other.bytes();

    /// A handle, which the caller owns, for the threads that all contexts share.
    fn mlirLlvmThreadPoolCreate() -> ThreadPool = ThreadPool::allocate();
    /// Frees the handle.
    fn mlirLlvmThreadPoolDestroy(pool: Option<ThreadPool>) = pool.map_or((), ThreadPool::free);

    /// The type id that this address stands for.
    fn mlirTypeIDCreate(address: *const c_void) -> TypeId = TypeId(address.addr());
    /// Whether the two are the same id.
    fn mlirTypeIDEqual(one: MlirTypeID, other: MlirTypeID) -> bool = one == other;
    /// A hash of the id.
    fn mlirTypeIDHashValue(id: MlirTypeID) -> Size = Size(hash(id));
    /// A new allocator, which the caller owns.
    fn mlirTypeIDAllocatorCreate() -> TypeIds = TypeIds::allocate();
    /// Frees the allocator and its ids.
    fn mlirTypeIDAllocatorDestroy(allocator: Option<TypeIds>) = allocator.map_or((), TypeIds::free);
    /// An id that differs from all others while the allocator lives.
    fn mlirTypeIDAllocatorAllocateTypeID(allocator: TypeIds) -> TypeId = allocator.fresh();
}
