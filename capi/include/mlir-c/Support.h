// Generated from the Rust source; do not edit.

#include "../ir_capi.h"

#ifndef IR_CAPI_SUPPORT_H
#define IR_CAPI_SUPPORT_H

#ifdef __cplusplus
extern "C" {
#endif

// The bytes up to the first zero, which are not copied.
MlirStringRef mlirStringRefCreateFromCString(const char *text);

// Whether the two have the same bytes.
bool mlirStringRefEqual(MlirStringRef one, MlirStringRef other);

// A handle, which the caller owns, for the threads that all contexts share.
MlirLlvmThreadPool mlirLlvmThreadPoolCreate(void);

// Frees the handle.
void mlirLlvmThreadPoolDestroy(MlirLlvmThreadPool pool);

// The type id that this address stands for.
MlirTypeID mlirTypeIDCreate(const void *address);

// Whether the two are the same id.
bool mlirTypeIDEqual(MlirTypeID one, MlirTypeID other);

// A hash of the id.
size_t mlirTypeIDHashValue(MlirTypeID id);

// A new allocator, which the caller owns.
MlirTypeIDAllocator mlirTypeIDAllocatorCreate(void);

// Frees the allocator and its ids.
void mlirTypeIDAllocatorDestroy(MlirTypeIDAllocator allocator);

// An id that differs from all others while the allocator lives.
MlirTypeID mlirTypeIDAllocatorAllocateTypeID(MlirTypeIDAllocator allocator);

#ifdef __cplusplus
}
#endif

#endif
