// The order of handlers, their answers, and the end of their user data.

#include "common.h"

static MlirLogicalResult pass_on(MlirDiagnostic diagnostic, void *label) {
  printf("%s sees ", (char *)label);
  show_all(diagnostic, NULL);
  return mlirLogicalResultFailure();
}

static MlirLogicalResult take(MlirDiagnostic diagnostic, void *label) {
  pass_on(diagnostic, label);
  return mlirLogicalResultSuccess();
}

static MlirLogicalResult echo(MlirDiagnostic diagnostic, void *unused) {
  if (!mlirLocationEqual(mlirDiagnosticGetLocation(diagnostic), nowhere)) {
    mlirEmitError(nowhere, "from a handler");
  }
  return pass_on(diagnostic, unused);
}

static void forget(void *label) { printf("%s is deleted\n", (char *)label); }

int main(void) {
  start(true);
  MlirLocation place = mlirLocationFileLineColGet(context, str("a.c"), 5, 6);
  MlirDiagnosticHandlerID oldest = mlirContextAttachDiagnosticHandler(context, pass_on, "oldest", forget);
  capture_stderr();
  mlirEmitError(place, "nobody takes this");
  mlirEmitError(nowhere, "nor this");
  printf("%s", captured_stderr());

  MlirDiagnosticHandlerID taker = mlirContextAttachDiagnosticHandler(context, take, "taker", forget);
  MlirDiagnosticHandlerID newest = mlirContextAttachDiagnosticHandler(context, echo, "newest", NULL);
  printf("ids %d %d %d\n", (int)oldest, (int)taker, (int)newest);
  mlirEmitError(place, "100% taken");
  mlirContextDetachDiagnosticHandler(context, newest);
  mlirContextDetachDiagnosticHandler(context, taker);
  mlirContextDetachDiagnosticHandler(context, taker);

  MlirContext other = mlirContextCreate();
  mlirContextAttachDiagnosticHandler(other, take, "other", forget);
  mlirContextAttachDiagnosticHandler(context, take, "last", forget);
  mlirEmitError(mlirLocationUnknownGet(other), "elsewhere");
  MlirOperation top = parse("\"t.op\"() : () -> () loc(\"named\"(\"b.c\":1:1))");
  mlirEmitError(mlirOperationGetLocation(child(top, 0)), "at an op");
  mlirOperationDestroy(top);
  mlirContextDestroy(other);
  mlirContextDestroy(context);
}
