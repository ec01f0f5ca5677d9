// pipeline: builtin.module(canonicalize)
// Integers beyond 64 bits.
func.func @f() {
  %a = arith.constant -3 : i128
  %b = arith.constant 18446744073709551616 : i128
  %n = arith.constant 100 : i128
  %r0 = arith.muli %a, %b : i128
  %r1 = arith.divui %a, %b : i128
  %r2 = arith.floordivsi %a, %b : i128
  %r3 = arith.shrui %a, %n : i128
  %r4 = arith.shli %a, %n : i128
  %r5 = arith.cmpi ult, %a, %b : i128
  %r6 = arith.extui %a : i128 to i130
  %r7 = arith.sitofp %b : i128 to f32
  "my.use"(%r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7) : (i128, i128, i128, i128, i128, i1, i130, f32) -> ()
  return
}
// -----
// A vast integer is not computed with, but its identities hold.
func.func @f(%x: i16000000) {
  %a = arith.constant -3 : i16000000
  %one = arith.constant 1 : i16000000
  %r0 = arith.shrui %a, %one : i16000000
  %r1 = arith.muli %x, %one : i16000000
  "my.use"(%r0, %r1) : (i16000000, i16000000) -> ()
  return
}
// -----
// Each float format rounds by itself, and keeps an op whose result it lacks.
func.func @f() {
  %h = arith.constant 0.1 : f16
  %e = arith.constant 3.0 : f80
  %q = arith.constant 0.1 : f128
  %s = arith.constant 448.0 : f8E4M3FN
  %z = arith.constant 0.0 : f4E2M1FN
  %p = arith.constant 4.0 : f8E8M0FNU
  %r0 = arith.mulf %h, %h : f16
  %r1 = arith.mulf %e, %e : f80
  %r2 = arith.addf %q, %q : f128
  %r3 = arith.addf %s, %s : f8E4M3FN
  %r4 = arith.divf %z, %z : f4E2M1FN
  %r5 = arith.mulf %p, %p : f8E8M0FNU
  %r6 = arith.negf %p : f8E8M0FNU
  %r7 = arith.truncf %h upward : f16 to f8E5M2
  %r8 = arith.fptosi %s : f8E4M3FN to i8
  "my.use"(%r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8) : (f16, f80, f128, f8E4M3FN, f4E2M1FN, f8E8M0FNU, f8E8M0FNU, f8E5M2, i8) -> ()
  return
}
// -----
// An index folds only if 32 and 64 bits agree.
func.func @f(%x: i64, %y: i32) {
  %big = arith.constant 4294967303 : index
  %seven = arith.constant 7 : index
  %r0 = arith.addi %big, %seven : index
  %r1 = arith.cmpi eq, %big, %seven : index
  %r2 = arith.divui %big, %seven : index
  %i = arith.index_cast %x : i64 to index
  %r3 = arith.index_cast %i : index to i64
  %j = arith.index_cast %y : i32 to index
  %r4 = arith.index_cast %j : index to i32
  "my.use"(%r0, %r1, %r2, %r3, %r4) : (index, i1, index, i64, i32) -> ()
  return
}
// -----
// Elements fold one by one, and no constant has a dynamic shape.
func.func @f(%t: tensor<?xi8>, %v: vector<[2]xi8>) {
  %a = arith.constant dense<[1, 100]> : vector<2xi8>
  %b = arith.constant dense<3> : vector<2xi8>
  %z = arith.constant dense<[1, 0]> : vector<2xi8>
  %none = arith.constant dense<> : tensor<0xi8>
  %r0 = arith.muli %a, %b : vector<2xi8>
  %r1 = arith.divui %a, %z : vector<2xi8>
  %r2 = arith.subi %t, %t : tensor<?xi8>
  %r3 = arith.subi %v, %v : vector<[2]xi8>
  %r4 = arith.extui %none : tensor<0xi8> to tensor<0xi16>
  "my.use"(%r0, %r1, %r2, %r3, %r4) : (vector<2xi8>, vector<2xi8>, tensor<?xi8>, vector<[2]xi8>, tensor<0xi16>) -> ()
  return
}
// -----
// Merged constants keep the flags that still hold.
func.func @f(%x: i8) {
  %k = arith.constant 100 : i8
  %a = arith.addi %x, %k overflow<nsw, nuw> : i8
  %r0 = arith.addi %a, %k overflow<nsw, nuw> : i8
  "my.use"(%r0) : (i8) -> ()
  return
}
// -----
// Offsets merge along a chain whose values nothing else sees.
func.func @f(%x: i32, %y: i32) {
  %k = arith.constant 31 : i32
  %a = arith.addi %x, %k : i32
  %b = arith.muli %a, %k : i32
  %c = arith.subi %y, %b : i32
  %r0 = arith.addi %c, %k : i32
  %d = arith.addi %y, %k : i32
  %r1 = arith.muli %d, %k : i32
  %r2 = arith.addi %r1, %k : i32
  "my.use"(%r0, %r1, %r2) : (i32, i32, i32) -> ()
  return
}
// -----
// Known bits and ranges.
func.func @f(%x: i8, %y: i32) {
  %mask = arith.constant 255 : i32
  %wide = arith.extui %x : i8 to i32
  %r0 = arith.andi %wide, %mask : i32
  %r1 = arith.cmpi sle, %wide, %mask : i32
  %low = arith.minui %y, %wide : i32
  %byte = arith.trunci %low : i32 to i8
  %r2 = arith.extui %byte : i8 to i32
  "my.use"(%r0, %r1, %r2) : (i32, i1, i32) -> ()
  return
}
// -----
// Poison spreads, except from the arm of a select.
func.func @f(%c: i1, %x: i8) {
  %p = ub.poison : i8
  %far = arith.constant 8 : i8
  %r0 = arith.addi %x, %p : i8
  %r1 = arith.select %c, %p, %x : i8
  %r2 = arith.shli %x, %far : i8
  "my.use"(%r0, %r1, %r2) : (i8, i8, i8) -> ()
  return
}
// -----
// A wider float need not have every value of a narrower one.
func.func @f(%x: f16, %s: f8E8M0FNU) {
  %a = arith.extf %x : f16 to f32
  %r0 = arith.truncf %a : f32 to f16
  %b = arith.extf %s : f8E8M0FNU to f16
  %r1 = arith.truncf %b : f16 to f8E8M0FNU
  "my.use"(%r0, %r1) : (f16, f8E8M0FNU) -> ()
  return
}
// -----
// Rules for signless numbers leave memrefs and unsigned elements alone.
func.func @f(%m: memref<2xindex>, %c: tensor<2xi1>) -> (memref<2xindex>, tensor<2xui8>) {
  %narrow = arith.index_cast %m : memref<2xindex> to memref<2xi8>
  %back = arith.index_cast %narrow : memref<2xi8> to memref<2xindex>
  %one = arith.constant dense<1> : tensor<2xui8>
  %zero = arith.constant dense<0> : tensor<2xui8>
  %picked = arith.select %c, %one, %zero : tensor<2xi1>, tensor<2xui8>
  return %back, %picked : memref<2xindex>, tensor<2xui8>
}
