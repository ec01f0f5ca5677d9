// pipeline: builtin.module(canonicalize)
// A module's body is a graph, in which an op may use its own result or a later one.
%0 = memref.alloca_scope -> (i32) {
  memref.alloca_scope.return %0 : i32
}
"t.use"(%0) : (i32) -> ()
// -----
%c = "t.flag"() : () -> i1
%0 = scf.if %c -> i32 {
  %t = "t.first"(%1) : (i32) -> i32
  scf.yield %t : i32
} else {
  %t = "t.own"(%0) : (i32) -> i32
  scf.yield %t : i32
}
%1 = scf.if %c -> i32 {
  %t = "t.second"(%0) : (i32) -> i32
  scf.yield %t : i32
} else {
  scf.yield %0 : i32
}
"t.use"(%0, %1) : (i32, i32) -> ()
// -----
%0 = memref.collapse_shape %1 [[0, 1]] : memref<2x3xf32> into memref<6xf32>
%1 = memref.expand_shape %0 [[0, 1]] output_shape [2, 3] : memref<6xf32> into memref<2x3xf32>
"t.use"(%0, %1) : (memref<6xf32>, memref<2x3xf32>) -> ()
// -----
%0 = arith.extsi %1 : i8 to i16
%1 = arith.trunci %0 : i16 to i8
"t.use"(%0, %1) : (i16, i8) -> ()
