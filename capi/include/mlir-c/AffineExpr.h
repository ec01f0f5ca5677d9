// Generated from the Rust source; do not edit.

#include "../ir_capi.h"

#ifndef IR_CAPI_AFFINEEXPR_H
#define IR_CAPI_AFFINEEXPR_H

#ifdef __cplusplus
extern "C" {
#endif

// Whether the two are the same expression.
bool mlirAffineExprEqual(MlirAffineExpr one, MlirAffineExpr other);

// Prints the expression.
void mlirAffineExprPrint(MlirAffineExpr value, MlirStringCallback callback, void *data);

// Prints the expression to standard error.
void mlirAffineExprDump(MlirAffineExpr value);

// The context that the expression was made in or taken from.
MlirContext mlirAffineExprGetContext(MlirAffineExpr value);

// Whether the expression uses no dimension.
bool mlirAffineExprIsSymbolicOrConstant(MlirAffineExpr expr);

// Whether the expression multiplies and divides only by constants.
bool mlirAffineExprIsPureAffine(MlirAffineExpr expr);

// The largest number that is known to divide every value of the expression.
int64_t mlirAffineExprGetLargestKnownDivisor(MlirAffineExpr expr);

// Whether every value of the expression is known to be a multiple of `factor`.
bool mlirAffineExprIsMultipleOf(MlirAffineExpr expr, int64_t factor);

// Whether the expression uses this dimension.
bool mlirAffineExprIsFunctionOfDim(MlirAffineExpr expr, intptr_t position);

// The expression with each dimension replaced by the map's result at its position.
MlirAffineExpr mlirAffineExprCompose(MlirAffineExpr expr, MlirAffineMap map);

// Adds `shift` to the positions of the dimensions from `offset` up to `count`.
MlirAffineExpr mlirAffineExprShiftDims(
    MlirAffineExpr expr,
    uint32_t count,
    uint32_t shift,
    uint32_t offset);

// Adds `shift` to the positions of the symbols from `offset` up to `count`.
MlirAffineExpr mlirAffineExprShiftSymbols(
    MlirAffineExpr expr,
    uint32_t count,
    uint32_t shift,
    uint32_t offset);

// The expression with like terms gathered. That needs no count of dimensions or symbols.
MlirAffineExpr mlirSimplifyAffineExpr(MlirAffineExpr expr, uint32_t _dimensions, uint32_t _symbols);

// Whether the expression is a dimension.
bool mlirAffineExprIsADim(MlirAffineExpr expr);

// The dimension at this position.
MlirAffineExpr mlirAffineDimExprGet(MlirContext context, intptr_t position);

// The position of a dimension.
intptr_t mlirAffineDimExprGetPosition(MlirAffineExpr expr);

// Whether the expression is a symbol.
bool mlirAffineExprIsASymbol(MlirAffineExpr expr);

// The symbol at this position.
MlirAffineExpr mlirAffineSymbolExprGet(MlirContext context, intptr_t position);

// The position of a symbol.
intptr_t mlirAffineSymbolExprGetPosition(MlirAffineExpr expr);

// Whether the expression is a number.
bool mlirAffineExprIsAConstant(MlirAffineExpr expr);

// A number.
MlirAffineExpr mlirAffineConstantExprGet(MlirContext context, int64_t value);

// The value of a number.
int64_t mlirAffineConstantExprGetValue(MlirAffineExpr expr);

// Whether the expression has two operands.
bool mlirAffineExprIsABinary(MlirAffineExpr expr);

// The left operand.
MlirAffineExpr mlirAffineBinaryOpExprGetLHS(MlirAffineExpr expr);

// The right operand.
MlirAffineExpr mlirAffineBinaryOpExprGetRHS(MlirAffineExpr expr);

// Whether the outermost operator is `+`.
bool mlirAffineExprIsAAdd(MlirAffineExpr expr);

// `lhs + rhs`, or a simpler expression that equals it.
MlirAffineExpr mlirAffineAddExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);

// Whether the outermost operator is `*`.
bool mlirAffineExprIsAMul(MlirAffineExpr expr);

// `lhs * rhs`, or a simpler expression that equals it.
MlirAffineExpr mlirAffineMulExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);

// Whether the outermost operator is `mod`.
bool mlirAffineExprIsAMod(MlirAffineExpr expr);

// `lhs mod rhs`, or a simpler expression that equals it.
MlirAffineExpr mlirAffineModExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);

// Whether the outermost operator is `floordiv`.
bool mlirAffineExprIsAFloorDiv(MlirAffineExpr expr);

// `lhs floordiv rhs`, or a simpler expression that equals it.
MlirAffineExpr mlirAffineFloorDivExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);

// Whether the outermost operator is `ceildiv`.
bool mlirAffineExprIsACeilDiv(MlirAffineExpr expr);

// `lhs ceildiv rhs`, or a simpler expression that equals it.
MlirAffineExpr mlirAffineCeilDivExprGet(MlirAffineExpr lhs, MlirAffineExpr rhs);

#ifdef __cplusplus
}
#endif

#endif
