// The functions that MLIR's headers define inline. Include ir_capi.h, which includes this.

#ifndef IR_CAPI_INLINE_H
#define IR_CAPI_INLINE_H

#include <string.h>

#define MLIR_CAPI_EXPORTED
#define MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Name, Namespace) \
  MlirDialectHandle mlirGetDialectHandle__##Namespace##__(void)

static inline MlirStringRef mlirStringRefCreate(const char *data, size_t length) {
  MlirStringRef string = {data, length};
  return string;
}

static inline MlirLogicalResult mlirLogicalResultSuccess(void) {
  MlirLogicalResult result = {1};
  return result;
}

static inline MlirLogicalResult mlirLogicalResultFailure(void) {
  MlirLogicalResult result = {0};
  return result;
}

static inline bool mlirLogicalResultIsSuccess(MlirLogicalResult result) { return result.value != 0; }
static inline bool mlirLogicalResultIsFailure(MlirLogicalResult result) { return result.value == 0; }

static inline bool mlirAffineExprIsNull(MlirAffineExpr handle) { return !handle.ptr; }
static inline bool mlirAffineMapIsNull(MlirAffineMap handle) { return !handle.ptr; }
static inline bool mlirAttributeIsNull(MlirAttribute handle) { return !handle.ptr; }
static inline bool mlirBlockIsNull(MlirBlock handle) { return !handle.ptr; }
static inline bool mlirContextIsNull(MlirContext handle) { return !handle.ptr; }
static inline bool mlirDialectIsNull(MlirDialect handle) { return !handle.ptr; }
static inline bool mlirDialectRegistryIsNull(MlirDialectRegistry handle) { return !handle.ptr; }
static inline bool mlirIntegerSetIsNull(MlirIntegerSet handle) { return !handle.ptr; }
static inline bool mlirLocationIsNull(MlirLocation handle) { return !handle.ptr; }
static inline bool mlirModuleIsNull(MlirModule handle) { return !handle.ptr; }
static inline bool mlirOperationIsNull(MlirOperation handle) { return !handle.ptr; }
static inline bool mlirPassManagerIsNull(MlirPassManager handle) { return !handle.ptr; }
static inline bool mlirRegionIsNull(MlirRegion handle) { return !handle.ptr; }
static inline bool mlirSymbolTableIsNull(MlirSymbolTable handle) { return !handle.ptr; }
static inline bool mlirTypeIsNull(MlirType handle) { return !handle.ptr; }
static inline bool mlirTypeIDIsNull(MlirTypeID handle) { return !handle.ptr; }
static inline bool mlirValueIsNull(MlirValue handle) { return !handle.ptr; }

#endif
