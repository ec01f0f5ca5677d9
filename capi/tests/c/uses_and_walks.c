// The order of use lists and of walks.

#include "common.h"

static const char *TEXT = "func.func @f(%x: i32, %y: i32) {\n"
                          "  \"t.first\"(%x, %y, %x) : (i32, i32, i32) -> ()\n"
                          "  \"t.outer\"(%x) ({\n"
                          "    \"t.inner\"(%x) ({ \"t.deep\"(%x) : (i32) -> () }) : (i32) -> ()\n"
                          "    \"t.next\"(%x) : (i32) -> ()\n"
                          "  }, { \"t.other\"() : () -> () }) : (i32) -> ()\n"
                          "  \"t.last\"(%y, %x) : (i32, i32) -> ()\n"
                          "  return\n"
                          "}\n"
                          "\"t.early\"(%late, %late) : (i32, i32) -> ()\n"
                          "\"t.also\"(%late) : (i32) -> ()\n"
                          "%late = \"t.late\"() : () -> i32\n"
                          "\"t.after\"(%late) : (i32) -> ()\n";

static void uses(void) {
  MlirOperation top = parse(TEXT), f = child(top, 0), first = child(f, 0);
  MlirValue x = mlirBlockGetArgument(body(f), 0), y = mlirBlockGetArgument(body(f), 1);
  show_uses("x", x);
  show_uses("late", result(child(top, 3)));
  MlirOperation copy = mlirOperationClone(top);
  show_uses("x in the clone", mlirBlockGetArgument(body(child(copy, 0)), 0));
  show_uses("late in the clone", result(child(copy, 3)));
  mlirOperationDestroy(copy);

  mlirOperationSetOperand(first, 0, x);
  show_uses("x, set again", x);
  mlirOperationSetOperands(child(f, 2), 4, (MlirValue[]){y, x, y, y});
  mlirOperationReplaceUsesOfWith(first, x, y);
  show_uses("y", y);
  mlirValueReplaceAllUsesOfWith(y, x);
  show_uses("y, replaced", y);
  mlirOperationSetOperands(child(f, 2), 0, NULL);
  MlirOperation loose = make("t.loose", 0, 1, &x);
  show_uses("x", x);

  MlirPassManager manager = mlirPassManagerCreate(context);
  mlirPassManagerAddOwnedPass(manager, mlirCreateTransformsCSE());
  mlirBlockInsertOwnedOperation(body(f), 0, constant(0));
  SHOW(run(manager, top));
  show_uses("x, after a pass", x);
  mlirPassManagerDestroy(manager);
  mlirOperationDestroy(loose);
  mlirOperationDestroy(top);
}

struct Plan {
  const char *at;
  MlirWalkResult answer;
  bool destroys;
};

static MlirWalkResult visit(MlirOperation op, void *data) {
  struct Plan *plan = data;
  printf(" %s", name(op));
  if (strcmp(name(op), plan->at)) return MlirWalkResultAdvance;
  if (plan->destroys) mlirOperationDestroy(op);
  return plan->answer;
}

static void walks(void) {
  struct Plan plans[] = {{"", MlirWalkResultAdvance, false},
                         {"t.inner", MlirWalkResultSkip, false},
                         {"t.inner", MlirWalkResultInterrupt, false},
                         {"t.outer", MlirWalkResultSkip, true}};
  for (int i = 0; i < 8; i++) {
    MlirOperation top = parse(TEXT);
    mlirOperationWalk(top, visit, &plans[i / 2], i % 2 ? MlirWalkPostOrder : MlirWalkPreOrder);
    printf("; second is %s\n", name(child(child(top, 0), 1)));
    mlirOperationDestroy(top);
  }
}

int main(void) {
  start(false);
  uses();
  walks();
  mlirContextDestroy(context);
}
