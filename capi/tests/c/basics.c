// Contexts, dialects, locations, types, attributes and parsing.

#include "common.h"

static void dialects(void) {
  MlirContext fresh = mlirContextCreate();
  mlirContextAttachDiagnosticHandler(fresh, show_place, NULL, NULL);
  MlirDialectHandle func = mlirGetDialectHandle__func__(), scf = mlirGetDialectHandle__scf__();
  MlirStringRef text = str("func.func private @f()");
  SHOW(mlirContextEqual(fresh, fresh) + 2 * mlirContextEqual(fresh, context));
  SHOW(mlirContextGetAllowUnregisteredDialects(fresh));
  SHOW(mlirStringRefEqual(mlirDialectHandleGetNamespace(func), str("func")));
  SHOW(mlirContextIsRegisteredOperation(fresh, str("builtin.module")));
  SHOW(mlirModuleIsNull(mlirModuleCreateParse(fresh, text)));
  mlirDialectHandleRegisterDialect(func, fresh);
  SHOW(mlirContextIsRegisteredOperation(fresh, str("func.func")));
  mlirModuleDestroy(mlirModuleCreateParse(fresh, text));
  SHOW(mlirContextIsRegisteredOperation(fresh, str("func.func")));
  SHOW(mlirContextIsRegisteredOperation(fresh, str("func.nothing")));
  SHOW(mlirContextIsRegisteredOperation(fresh, str("arith.addi")));
  SHOW(mlirDialectIsNull(mlirDialectHandleLoadDialect(scf, fresh)));
  SHOW(mlirContextIsRegisteredOperation(fresh, str("arith.addi")));

  SHOW(mlirTypeIsNull(mlirTypeParseGet(fresh, str("i32 i32"))));
  int errors = 0;
  MlirDiagnosticHandlerID counter = mlirContextAttachDiagnosticHandler(fresh, count_errors, &errors, NULL);
  SHOW(mlirTypeIsNull(mlirTypeParseGet(fresh, str("!some.type"))));
  SHOW(mlirAttributeIsNull(mlirAttributeParseGet(fresh, str("[1,"))));
  SHOW(errors);
  mlirContextDetachDiagnosticHandler(fresh, counter);

  MlirLocation place = mlirLocationFileLineColGet(fresh, str("a.c"), 1, 2);
  MlirModule module = mlirModuleCreateEmpty(place);
  MlirOperation top = mlirModuleGetOperation(module);
  SHOW(mlirContextEqual(mlirOperationGetContext(top), fresh));
  SHOW(mlirLocationEqual(mlirOperationGetLocation(top), place));
  MlirOperationState state = mlirOperationStateGet(str("some.op"), place);
  mlirBlockAppendOwnedOperation(mlirModuleGetBody(module), mlirOperationCreate(&state));
  SHOW(mlirOperationVerify(top));
  PRINT(mlirOperationPrint, top);
  mlirContextSetAllowUnregisteredDialects(fresh, true);
  SHOW(mlirOperationVerify(top));
  PRINT(mlirOperationPrint, top);
  mlirModuleDestroy(module);
  mlirContextDestroy(fresh);
}

static void constants(void) {
  MlirLocation place = mlirLocationFileLineColGet(context, str("a \"b\".c"), 3, 4);
  PRINT(mlirLocationPrint, place);
  PRINT(mlirLocationPrint, nowhere);
  SHOW(mlirLocationEqual(place, mlirLocationFileLineColGet(context, str("a \"b\".c"), 3, 4)));
  SHOW(mlirLocationEqual(place, nowhere));
  PRINT(mlirTypePrint, mlirIndexTypeGet(context));
  PRINT(mlirTypePrint, mlirF32TypeGet(context));
  PRINT(mlirTypePrint, mlirTypeParseGet(context, str("tensor<?x4x!some.type<1>>")));
  SHOW(mlirTypeEqual(i32, mlirTypeParseGet(context, str("i32"))));

  MlirAttribute wrapped = mlirIntegerAttrGet(mlirIntegerTypeGet(context, 8), -56);
  MlirAttribute yes = mlirAttributeParseGet(context, str("true"));
  MlirAttribute text = mlirStringAttrGet(context, mlirStringRefCreate("a\0\xff\"", 4));
  PRINT(mlirAttributePrint, wrapped);
  PRINT(mlirAttributePrint, text);
  PRINT(mlirAttributePrint, mlirAttributeParseGet(context, str("affine_map<(i) -> (i + 1)>")));
  PRINT(mlirAttributePrint, mlirAttributeParseGet(context, str("7")));
  SHOW(mlirIntegerAttrGetValueInt(wrapped));
  SHOW(mlirIntegerAttrGetValueInt(yes));
  SHOW(mlirAttributeEqual(wrapped, mlirAttributeParseGet(context, str("-56 : i8"))));
  SHOW(mlirStringAttrGetValue(text).length);
  PRINT(mlirTypePrint, mlirAttributeGetType(wrapped));
  PRINT(mlirTypePrint, mlirAttributeGetType(text));
  PRINT(mlirTypePrint, mlirAttributeGetType(mlirAttributeParseGet(context, str("[]"))));
  MlirIdentifier id = mlirIdentifierGet(context, mlirStringRefCreate("abc", 2));
  SHOW(mlirIdentifierEqual(id, mlirIdentifierGet(context, str("ab"))));
  SHOW(mlirStringRefEqual(mlirStringRefCreate(NULL, 0), str("")));

  MlirTypeIDAllocator ids = mlirTypeIDAllocatorCreate();
  MlirTypeID first = mlirTypeIDAllocatorAllocateTypeID(ids);
  SHOW(mlirTypeIDIsNull(first) || first.ptr == mlirTypeIDAllocatorAllocateTypeID(ids).ptr);
  mlirTypeIDAllocatorDestroy(ids);
}

static void show_attributes(MlirOperation op) {
  for (intptr_t i = 0; i < mlirOperationGetNumAttributes(op); i++) {
    MlirNamedAttribute named = mlirOperationGetAttribute(op, i);
    printf("%s=", mlirIdentifierStr(named.name).data);
    mlirAttributePrint(named.attribute, put, NULL);
    printf("; ");
  }
  PRINT(mlirOperationPrint, op);
}

static void attributes(void) {
  MlirOperation top = parse("%0 = \"some.op\"() <{p = 1}> {q} : () -> i32\n"
                            "%1 = arith.addi %0, %0 {z, a = 2} : i32");
  MlirOperation some = child(top, 0), add = child(top, 1);
  show_attributes(some);
  show_attributes(add);
  PRINT(mlirAttributePrint, mlirOperationGetAttributeByName(add, str("overflowFlags")));
  SHOW(mlirAttributeIsNull(mlirOperationGetAttributeByName(some, str("p"))));
  SHOW(mlirAttributeIsNull(mlirOperationGetAttributeByName(some, str("r"))));
  mlirOperationSetAttributeByName(some, str("p"), mlirIntegerAttrGet(i32, 5));
  MlirAttribute nsw = mlirAttributeParseGet(context, str("#arith.overflow<nsw>"));
  mlirOperationSetAttributeByName(add, str("overflowFlags"), nsw);
  SHOW(mlirOperationRemoveAttributeByName(add, str("z")));
  SHOW(mlirOperationRemoveAttributeByName(add, str("z")));
  show_attributes(some);
  show_attributes(add);
  mlirOperationDestroy(top);
}

static void parsing(void) {
  const char *texts[] = {"%c = arith.constant 1 : i32", "func.func @f() { return }", "module @m {}",
                         "module { \"a.b\"() : () -> () }", "\n  func.func @f() { return %x : i32 }",
                         "func.func @f() -> i32 {\n return }"};
  for (int i = 0; i < 6; i++) {
    MlirOperation op = mlirOperationCreateParse(context, str(texts[i]), str(i ? "in.mlir" : ""));
    if (mlirOperationIsNull(op)) continue;
    PRINT(mlirOperationPrint, op);
    PRINT(mlirLocationPrint, mlirOperationGetLocation(op));
    SHOW(mlirBlockIsNull(mlirOperationGetBlock(op)));
    SHOW(mlirModuleIsNull(mlirModuleFromOperation(op)));
    mlirOperationDestroy(op);
  }
  MlirModule empty = mlirModuleCreateParse(context, str(""));
  PRINT(mlirLocationPrint, mlirOperationGetLocation(mlirModuleGetOperation(empty)));
  SHOW(mlirModuleEqual(empty, mlirModuleFromOperation(mlirModuleGetOperation(empty))));
  mlirModuleDestroy(empty);
}

int main(void) {
  start(false);
  mlirContextAttachDiagnosticHandler(context, show_place, NULL, NULL);
  dialects();
  constants();
  attributes();
  parsing();
  mlirContextDestroy(context);
}
