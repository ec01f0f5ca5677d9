// What a front end needs beyond building: inferred types, symbols, names of values, and notes.

#include "common.h"

#define OP(expression) PRINT(mlirOperationPrint, expression)

static void infer(const char *name, int count, const MlirValue *operands, const char *key, const char *value) {
  MlirOperationState state = mlirOperationStateGet(str(name), nowhere);
  mlirOperationStateAddOperands(&state, count, operands);
  if (key) add_attribute(&state, key, attribute(value));
  mlirOperationStateEnableResultTypeInference(&state);
  MlirOperation op = mlirOperationCreate(&state);
  printf("%s gives", name);
  if (mlirOperationIsNull(op)) return (void)printf(" nothing\n");
  for (int i = 0; i < mlirOperationGetNumResults(op); i++)
    printf(" "), mlirTypePrint(mlirValueGetType(mlirOperationGetResult(op, i)), put, NULL);
  printf("\n");
  mlirOperationDestroy(op);
}

static void inference(void) {
  MlirType types[] = {type("vector<2xi8>"), type("i1"), type("memref<?xf32>"), type("index")};
  MlirBlock block = mlirBlockCreate(4, types, (MlirLocation[]){nowhere, nowhere, nowhere, nowhere});
  MlirValue x = mlirBlockGetArgument(block, 0), flag = mlirBlockGetArgument(block, 1);
  MlirValue place[] = {mlirBlockGetArgument(block, 2), mlirBlockGetArgument(block, 3)};
  infer("arith.constant", 0, NULL, "value", "2.0 : f16");
  infer("arith.addi", 2, (MlirValue[]){x, x}, NULL, NULL);
  infer("arith.cmpi", 2, (MlirValue[]){x, x}, "predicate", "1");
  infer("arith.mulsi_extended", 2, (MlirValue[]){x, x}, NULL, NULL);
  infer("arith.select", 3, (MlirValue[]){flag, x, x}, NULL, NULL);
  infer("memref.load", 2, place, NULL, NULL);
  infer("memref.dim", 2, place, NULL, NULL);
  infer("arith.extsi", 1, &x, NULL, NULL);
  infer("my.op", 1, &x, NULL, NULL);
  CHECK(mlirOpOperandIsNull(mlirValueGetFirstUse(x)));
  mlirBlockDestroy(block);
}

static void own_and_other_attributes(void) {
  MlirOperation top = parse("func.func private @f() attributes {my.b = 2, my.a = 1}\n"
                            "\"my.op\"() <{own = 1}> {other = 2} : () -> ()");
  MlirOperation f = child(top, 0), unknown = child(top, 1);
  SHOW(mlirOperationHasInherentAttributeByName(f, str("sym_name")));
  SHOW(mlirOperationHasInherentAttributeByName(f, str("arg_attrs")));
  SHOW(mlirOperationHasInherentAttributeByName(f, str("my.a")));
  SHOW(mlirOperationHasInherentAttributeByName(unknown, str("own")));
  SHOW(mlirOperationHasInherentAttributeByName(unknown, str("other")));
  ATTRIBUTE(mlirOperationGetInherentAttributeByName(f, str("function_type")));
  SHOW(mlirAttributeIsNull(mlirOperationGetInherentAttributeByName(f, str("my.a"))));
  SHOW(mlirAttributeIsNull(mlirOperationGetDiscardableAttributeByName(f, str("sym_name"))));
  ATTRIBUTE(mlirOperationGetDiscardableAttributeByName(f, str("my.b")));
  SHOW(mlirOperationGetNumDiscardableAttributes(f));
  TEXT_OF(mlirIdentifierStr(mlirOperationGetDiscardableAttribute(f, 1).name));
  mlirOperationSetInherentAttributeByName(f, str("sym_name"), attribute("\"g\""));
  mlirOperationSetInherentAttributeByName(f, str("my.ignored"), attribute("unit"));
  mlirOperationSetInherentAttributeByName(unknown, str("more"), attribute("3"));
  mlirOperationSetDiscardableAttributeByName(f, str("my.c"), attribute("3"));
  SHOW(mlirOperationRemoveDiscardableAttributeByName(f, str("my.a")));
  SHOW(mlirOperationRemoveDiscardableAttributeByName(f, str("sym_name")));
  OP(top);
  SHOW(mlirTypeIDIsNull(mlirOperationGetTypeID(unknown)));
  SHOW(mlirTypeIDEqual(mlirOperationGetTypeID(f), mlirOperationGetTypeID(top)));
  SHOW(mlirOperationHashValue(top) == mlirModuleHashValue(mlirModuleFromOperation(top)));
  SHOW(mlirOperationHashValue(top) == mlirOperationHashValue(f));
  mlirOperationDestroy(top);
}

static void show_table(MlirOperation op, bool sees_all_uses, void *unused) {
  (void)unused;
  printf("table %s, all uses in sight: %d\n", symbol(op), sees_all_uses);
}

static void symbols(void) {
  TEXT_OF(mlirSymbolTableGetSymbolAttributeName());
  TEXT_OF(mlirSymbolTableGetVisibilityAttributeName());
  MlirOperation top = parse("module @top attributes {my.own = @f} {\n"
                            "func.func private @f()\nfunc.func private @f_0()\n"
                            "func.func @user() attributes {my.deep = [{a = @f::@x}, @user::@f]} { call @f() : () -> ()\n return }\n"
                            "module @open attributes {my.outer = @f} { func.func private @f() attributes {my.inner = @f} }\n"
                            "module @closed attributes {sym_visibility = \"private\"} {}\n}");
  SHOW(mlirSymbolTableIsNull(mlirSymbolTableCreate(child(top, 0))));
  MlirSymbolTable table = mlirSymbolTableCreate(top);
  MlirOperation f = mlirSymbolTableLookup(table, str("f"));
  CHECK(mlirOperationEqual(f, child(top, 0)));
  SHOW(mlirOperationIsNull(mlirSymbolTableLookup(table, str("absent"))));
  ATTRIBUTE(mlirSymbolTableInsert(table, f));
  ATTRIBUTE(mlirSymbolTableInsert(table, mlirOperationClone(f)));
  ATTRIBUTE(mlirSymbolTableInsert(table, mlirOperationClone(child(top, 1))));
  SHOW(mlirLogicalResultIsSuccess(mlirSymbolTableReplaceAllSymbolUses(str("f"), str("f_1"), top)));
  mlirSymbolTableErase(table, f);
  SHOW(mlirOperationIsNull(mlirSymbolTableLookup(table, str("f"))));
  mlirSymbolTableDestroy(table);
  OP(top);
  mlirSymbolTableWalkSymbolTables(top, false, show_table, NULL);
  mlirSymbolTableWalkSymbolTables(child(top, 2), true, show_table, NULL);
  mlirOperationDestroy(top);

  top = parse("\"my.maybe_table\"() ({ \"my.user\"() {to = @f} : () -> () }) : () -> ()");
  SHOW(mlirLogicalResultIsSuccess(mlirSymbolTableReplaceAllSymbolUses(str("f"), str("g"), top)));
  OP(top);
  mlirOperationDestroy(top);
}

static const char *BRANCHES = "func.func @f(%x: i32 loc(\"input\"), %c: i1) -> i32 {\n"
                              "  %one = arith.constant 1 : i32\n"
                              "  %pair:2 = arith.mului_extended %x, %x : i32\n"
                              "  %sum = arith.addi %x, %one : i32 loc(\"total\")\n"
                              "  cf.cond_br %c, ^left, ^end(%x : i32)\n"
                              "^left:\n  cf.br ^end(%sum : i32)\n"
                              "^end(%r: i32):\n  return %r : i32\n}";

static void show_edges(MlirBlock entry) {
  for (MlirBlock it = entry; !mlirBlockIsNull(it); it = mlirBlockGetNextInRegion(it)) {
    printf("%s: from", name(mlirBlockGetTerminator(it)));
    for (int i = 0; i < mlirBlockGetNumPredecessors(it); i++)
      printf(" %s", name(mlirBlockGetTerminator(mlirBlockGetPredecessor(it, i))));
    printf(", to");
    for (int i = 0; i < mlirBlockGetNumSuccessors(it); i++)
      printf(" %s", name(mlirBlockGetTerminator(mlirBlockGetSuccessor(it, i))));
    printf("\n");
  }
}

static void edges_and_uses(void) {
  MlirOperation top = parse(BRANCHES), f = child(top, 0);
  MlirBlock entry = body(f), end = mlirBlockGetSuccessor(entry, 1);
  show_edges(entry);
  mlirOperationSetSuccessor(child(f, 3), 1, end);
  show_edges(entry);
  MlirValue x = mlirBlockGetArgument(entry, 0);
  SHOW(mlirContextEqual(mlirValueGetContext(x), context));
  mlirValueReplaceAllUsesExcept(x, result(child(f, 0)), 1, (MlirOperation[]){child(f, 2)});
  show_uses("x", x);
  show_uses("one", result(child(f, 0)));
  MlirLocation here = mlirLocationFileLineColGet(context, str("new"), 1, 1);
  mlirBlockArgumentSetLocation(x, here);
  mlirOperationSetLocation(f, here);
  PRINT(mlirLocationPrint, mlirValueGetLocation(x));
  PRINT(mlirLocationPrint, mlirOperationGetLocation(f));
  mlirOperationDestroy(top);
}

static void show_names(MlirOperation f, MlirAsmState state) {
  MlirValue values[] = {mlirBlockGetArgument(body(f), 0), result(child(f, 0)), mlirOperationGetResult(child(f, 1), 1),
                        result(child(f, 2)), mlirBlockGetArgument(mlirBlockGetSuccessor(body(f), 1), 0)};
  for (int i = 0; i < 5; i++) mlirValuePrintAsOperand(values[i], state, put, NULL), printf(" ");
  mlirOperationPrintWithState(child(f, 2), state, put, NULL);
  printf("\n");
  mlirAsmStateDestroy(state);
}

#define WITH(op, setting)                                        \
  do {                                                           \
    MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();     \
    setting;                                                     \
    printf("%s:\n", #setting);                                   \
    mlirOperationPrintWithFlags(op, flags, put, NULL);           \
    printf("|\n");                                               \
    mlirOpPrintingFlagsDestroy(flags);                           \
  } while (0)

static void printing(void) {
  MlirOperation top = parse(BRANCHES), f = child(top, 0);
  MlirOpPrintingFlags chosen = mlirOpPrintingFlagsCreate();
  show_names(f, mlirAsmStateCreateForOperation(top, chosen));
  show_names(f, mlirAsmStateCreateForValue(result(child(f, 0)), chosen));
  mlirOpPrintingFlagsPrintGenericOpForm(chosen);
  show_names(f, mlirAsmStateCreateForOperation(f, chosen));
  mlirOpPrintingFlagsDestroy(chosen);
  capture_stderr();
  mlirValueDump(result(child(f, 2)));
  mlirValueDump(mlirBlockGetArgument(body(f), 1));
  printf("%s", captured_stderr());
  WITH(f, mlirOpPrintingFlagsPrintNameLocAsPrefix(flags));
  WITH(f, mlirOpPrintingFlagsSkipRegions(flags));
  mlirOperationDestroy(top);

  top = parse("func.func @unfinished() { %0 = arith.constant 1 : i8\n return }");
  mlirOperationDestroy(child(child(top, 0), 1));
  WITH(top, mlirOpPrintingFlagsAssumeVerified(flags));
  mlirOperationDestroy(top);

  top = parse("module attributes {my.a = dense<[1, 2, 3]> : tensor<3xi8>, my.b = dense_resource<long> : tensor<2xi8>,\n"
              "my.c = dense_resource<short> : tensor<1xi8>} {}\n"
              "{-# dialect_resources: {builtin: {long: \"0x010000000102\", short: \"0x0100000001\"}} #-}");
  WITH(top, mlirOpPrintingFlagsElideLargeElementsAttrs(flags, 2));
  WITH(top, mlirOpPrintingFlagsElideLargeResourceString(flags, 14));
  mlirOperationDestroy(top);
}

static MlirLogicalResult show_notes(MlirDiagnostic diagnostic, void *unused) {
  show_place(diagnostic, unused);
  for (int i = 0; i < mlirDiagnosticGetNumNotes(diagnostic); i++) show_place(mlirDiagnosticGetNote(diagnostic, i), unused);
  return mlirLogicalResultSuccess();
}

static MlirModule read_file(const char *text) {
  FILE *file = fopen("front_end.mlir", "w");
  fputs(text, file);
  fclose(file);
  MlirModule module = mlirModuleCreateParseFromFile(context, str("front_end.mlir"));
  remove("front_end.mlir");
  return module;
}

static void files_and_notes(void) {
  MlirModule module = read_file("\nfunc.func private @f()\n");
  SHOW(mlirContextEqual(mlirModuleGetContext(module), context));
  PRINT(mlirLocationPrint, mlirOperationGetLocation(child(mlirModuleGetOperation(module), 0)));
  mlirModuleDestroy(module);
  SHOW(mlirModuleIsNull(mlirModuleCreateParseFromFile(context, str("absent.mlir"))));
  mlirContextAttachDiagnosticHandler(context, show_notes, NULL, NULL);
  SHOW(mlirModuleIsNull(read_file("%a = arith.constant 1\n%a = arith.constant 2\n")));
}

int main(void) {
  start(false);
  mlirContextAttachDiagnosticHandler(context, show_place, NULL, NULL);
  inference();
  own_and_other_attributes();
  symbols();
  edges_and_uses();
  printing();
  files_and_notes();
  mlirContextDestroy(context);
}
