// Affine expressions, maps and integer sets.

#include "common.h"

#define EXPR(expression) PRINT(mlirAffineExprPrint, expression)
#define MAP(expression) PRINT(mlirAffineMapPrint, expression)
#define SET(expression) PRINT(mlirIntegerSetPrint, expression)
#define IS(what) (mlirAffineExprIs##what(it) ? printf(" " #what) : 0)
#define MAP_IS(what) (mlirAffineMapIs##what(it) ? printf(" " #what) : 0)

static MlirAffineExpr d0, d1, s0, three;

static MlirAffineMap map(const char *body) {
  char text[200];
  snprintf(text, sizeof text, "affine_map<%s>", body);
  return mlirAffineMapAttrGetValue(attribute(text));
}

static MlirAffineExpr expr(const char *body) {
  char text[160];
  snprintf(text, sizeof text, "(d0, d1, d2)[s0, s1] -> (%s)", body);
  return mlirAffineMapGetResult(map(text), 0);
}

static void describe(MlirAffineExpr it) {
  mlirAffineExprPrint(it, put, NULL);
  printf(":");
  IS(AAdd), IS(AMul), IS(AMod), IS(AFloorDiv), IS(ACeilDiv), IS(SymbolicOrConstant), IS(PureAffine);
  if (IS(ADim)) printf(" %ld", (long)mlirAffineDimExprGetPosition(it));
  if (IS(ASymbol)) printf(" %ld", (long)mlirAffineSymbolExprGetPosition(it));
  if (IS(AConstant)) printf(" %ld", (long)mlirAffineConstantExprGetValue(it));
  printf(", divisor %ld, of three %d, of d1 %d\n", (long)mlirAffineExprGetLargestKnownDivisor(it),
         mlirAffineExprIsMultipleOf(it, 3), mlirAffineExprIsFunctionOfDim(it, 1));
  CHECK(mlirContextEqual(mlirAffineExprGetContext(it), context));
  if (!mlirAffineExprIsABinary(it)) return;
  EXPR(mlirAffineBinaryOpExprGetLHS(it));
  EXPR(mlirAffineBinaryOpExprGetRHS(it));
}

static void expressions(void) {
  describe(d1), describe(s0), describe(three);
  describe(mlirAffineAddExprGet(three, d1));
  describe(mlirAffineMulExprGet(three, d0));
  describe(mlirAffineMulExprGet(s0, d0));
  describe(mlirAffineModExprGet(d1, three));
  describe(mlirAffineFloorDivExprGet(d0, s0));
  describe(mlirAffineCeilDivExprGet(s0, three));
  describe(mlirAffineAddExprGet(three, three));
  describe(expr("d0 * 6 + d1 * 9 - 12"));
  SHOW(mlirAffineExprEqual(mlirAffineAddExprGet(d0, d0), expr("2 * d0")));
  SHOW(mlirAffineExprEqual(d0, d1));
  MlirAffineExpr all = expr("d0 + d1 * 2 + d2 * 3 + s0 * 4 + s1 * 5");
  EXPR(mlirAffineExprCompose(all, map("(i, j) -> (j, i + 1)")));
  EXPR(mlirAffineExprShiftDims(all, 3, 10, 1));
  EXPR(mlirAffineExprShiftSymbols(all, 1, 7, 0));

  const char *texts[] = {"s0 + d1 + d0 - d1 + 4 + d0",
                         "(d0 * 4 + d1 * 8 + 2) floordiv 6",
                         "(d0 * 4 + 8) ceildiv 4 - d0",
                         "(d0 + d1 * 2 + d0) mod 2",
                         "(d1 + d0 + d1) mod 4",
                         "d0 mod 5 + (d0 floordiv 5) * 5",
                         "(d2 + d0) ceildiv 3 + d1 - (d0 + d2) ceildiv 3",
                         "(d0 * s0) floordiv s0",
                         "(d0 * s1 + s1) mod s1",
                         "d0 * s0 + d1 - d1"};
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) EXPR(mlirSimplifyAffineExpr(expr(texts[i]), 3, 2));
}

static MlirAffineMap describe_map(MlirAffineMap it) {
  mlirAffineMapPrint(it, put, NULL);
  printf(": %ld + %ld = %ld to %ld", (long)mlirAffineMapGetNumDims(it), (long)mlirAffineMapGetNumSymbols(it),
         (long)mlirAffineMapGetNumInputs(it), (long)mlirAffineMapGetNumResults(it));
  MAP_IS(Identity), MAP_IS(MinorIdentity), MAP_IS(Empty), MAP_IS(Permutation), MAP_IS(ProjectedPermutation);
  if (MAP_IS(SingleConstant)) printf(" %ld", (long)mlirAffineMapGetSingleConstantResult(it));
  printf("\n");
  CHECK(mlirContextEqual(mlirAffineMapGetContext(it), context));
  CHECK(mlirAffineMapEqual(mlirAffineMapAttrGetValue(mlirAffineMapAttrGet(it)), it));
  return it;
}

static void receive(void *maps, intptr_t position, MlirAffineMap it) { ((MlirAffineMap *)maps)[position] = it; }

static void maps(void) {
  describe_map(mlirAffineMapEmptyGet(context));
  describe_map(mlirAffineMapZeroResultGet(context, 2, 1));
  describe_map(mlirAffineMapConstantGet(context, -4));
  describe_map(mlirAffineMapMultiDimIdentityGet(context, 2));
  describe_map(mlirAffineMapMinorIdentityGet(context, 3, 2));
  describe_map(mlirAffineMapPermutationGet(context, 3, (unsigned[]){2, 0, 1}));
  describe_map(map("(i, j) -> (i, i)"));
  describe_map(map("(i)[n] -> (i)"));
  MlirAffineMap it = describe_map(mlirAffineMapGet(context, 2, 1, 3, (MlirAffineExpr[]){d1, expr("d0 + s0"), three}));
  MAP(mlirAffineMapGetSubMap(it, 3, (intptr_t[]){2, 0, 2}));
  MAP(mlirAffineMapGetMajorSubMap(it, 2));
  MAP(mlirAffineMapGetMinorSubMap(it, 2));
  MAP(mlirAffineMapGetMinorSubMap(it, 9));
  SHOW(mlirAffineMapIsNull(mlirAffineMapGetMajorSubMap(it, 0)));
  MAP(mlirAffineMapReplace(it, s0, d0, 2, 0));
  MlirAffineMap wide[] = {map("(i)[a, b, c, d] -> (i + d)"), map("(i)[a, b, c, d] -> (b, d)")}, narrow[2];
  mlirAffineMapCompressUnusedSymbols(wide, 2, narrow, receive);
  MAP(narrow[0]), MAP(narrow[1]);
}

static void describe_set(MlirIntegerSet it) {
  SET(it);
  printf("%ld + %ld = %ld inputs, %ld + %ld constraints, empty %d\n", (long)mlirIntegerSetGetNumDims(it),
         (long)mlirIntegerSetGetNumSymbols(it), (long)mlirIntegerSetGetNumInputs(it),
         (long)mlirIntegerSetGetNumEqualities(it), (long)mlirIntegerSetGetNumInequalities(it),
         mlirIntegerSetIsCanonicalEmpty(it));
  for (int i = 0; i < mlirIntegerSetGetNumConstraints(it); i++) {
    EXPR(mlirIntegerSetGetConstraint(it, i));
    SHOW(mlirIntegerSetIsConstraintEq(it, i));
  }
  ATTRIBUTE(mlirIntegerSetAttrGet(it));
  CHECK(mlirIntegerSetEqual(mlirIntegerSetAttrGetValue(mlirIntegerSetAttrGet(it)), it));
  CHECK(mlirContextEqual(mlirIntegerSetGetContext(it), context));
}

int main(void) {
  start(false);
  d0 = mlirAffineDimExprGet(context, 0);
  d1 = mlirAffineDimExprGet(context, 1);
  s0 = mlirAffineSymbolExprGet(context, 0);
  three = mlirAffineConstantExprGet(context, 3);
  expressions();
  maps();
  MlirAffineExpr constraints[] = {expr("d0 - s0"), expr("d1 - 2"), d0};
  MlirIntegerSet set = mlirIntegerSetGet(context, 2, 1, 3, constraints, (bool[]){false, true, false});
  describe_set(set);
  describe_set(mlirIntegerSetEmptyGet(context, 1, 0));
  describe_set(mlirIntegerSetReplaceGet(set, (MlirAffineExpr[]){d0, s0}, &three, 1, 1));
  capture_stderr();
  mlirAffineExprDump(constraints[0]);
  mlirAffineMapDump(map("(i) -> (i)"));
  mlirIntegerSetDump(set);
  printf("%s", captured_stderr());
  mlirContextDestroy(context);
}
