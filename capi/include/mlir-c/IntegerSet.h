// Generated from the Rust source; do not edit.

#include "../ir_capi.h"

#ifndef IR_CAPI_INTEGERSET_H
#define IR_CAPI_INTEGERSET_H

#ifdef __cplusplus
extern "C" {
#endif

// Whether the two are the same set.
bool mlirIntegerSetEqual(MlirIntegerSet one, MlirIntegerSet other);

// Prints the set.
void mlirIntegerSetPrint(MlirIntegerSet value, MlirStringCallback callback, void *data);

// Prints the set to standard error.
void mlirIntegerSetDump(MlirIntegerSet value);

// The context that the set was made in or taken from.
MlirContext mlirIntegerSetGetContext(MlirIntegerSet value);

// The set whose one constraint is `1 == 0`.
MlirIntegerSet mlirIntegerSetEmptyGet(MlirContext context, intptr_t dimensions, intptr_t symbols);

// The points where each expression is zero if its flag is set, and otherwise not negative.
MlirIntegerSet mlirIntegerSetGet(
    MlirContext context,
    intptr_t dimensions,
    intptr_t symbols,
    intptr_t count,
    const MlirAffineExpr *constraints,
    const bool *are_equalities);

// The set with an expression in place of each dimension and symbol, and these numbers of
// inputs.
MlirIntegerSet mlirIntegerSetReplaceGet(
    MlirIntegerSet set,
    const MlirAffineExpr *for_dimensions,
    const MlirAffineExpr *for_symbols,
    intptr_t dimensions,
    intptr_t symbols);

// Whether the set's one constraint is `1 == 0`.
bool mlirIntegerSetIsCanonicalEmpty(MlirIntegerSet set);

// How many dimensions a point has.
intptr_t mlirIntegerSetGetNumDims(MlirIntegerSet set);

// How many symbols the constraints take.
intptr_t mlirIntegerSetGetNumSymbols(MlirIntegerSet set);

// How many dimensions and symbols there are.
intptr_t mlirIntegerSetGetNumInputs(MlirIntegerSet set);

// How many constraints the set has.
intptr_t mlirIntegerSetGetNumConstraints(MlirIntegerSet set);

// How many constraints are `== 0`.
intptr_t mlirIntegerSetGetNumEqualities(MlirIntegerSet set);

// How many constraints are `>= 0`.
intptr_t mlirIntegerSetGetNumInequalities(MlirIntegerSet set);

// The expression of one constraint.
MlirAffineExpr mlirIntegerSetGetConstraint(MlirIntegerSet set, intptr_t position);

// Whether one constraint is `== 0`.
bool mlirIntegerSetIsConstraintEq(MlirIntegerSet set, intptr_t position);

#ifdef __cplusplus
}
#endif

#endif
