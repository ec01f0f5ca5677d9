// pipeline: builtin.module(cse)
// Nothing writes in the diamond, so all three loads are one.
func.func @clean_diamond(%c: i1, %m: memref<i32>) -> (i32, i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  cf.cond_br %c, ^left, ^join(%0 : i32)
^left:
  %1 = memref.load %m[] : memref<i32>
  cf.br ^join(%1 : i32)
^join(%x: i32):
  %2 = memref.load %m[] : memref<i32>
  return %0, %x, %2 : i32, i32, i32
}
// -----
// One arm writes, so the join loads again.
func.func @writing_diamond(%c: i1, %m: memref<i32>, %v: i32) -> (i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  cf.cond_br %c, ^left, ^join
^left:
  memref.store %v, %m[] : memref<i32>
  cf.br ^join
^join:
  %1 = memref.load %m[] : memref<i32>
  return %0, %1 : i32, i32
}
// -----
// A write deep in an inner loop reaches the outer loop's head, but the exit reuses the head's load.
func.func @loops(%c: i1, %m: memref<i32>, %v: i32) -> (i32, i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  cf.br ^outer
^outer:
  %1 = memref.load %m[] : memref<i32>
  cf.cond_br %c, ^inner, ^exit
^inner:
  cf.cond_br %c, ^body, ^outer
^body:
  memref.store %v, %m[] : memref<i32>
  cf.br ^inner
^exit:
  %2 = memref.load %m[] : memref<i32>
  return %0, %1, %2 : i32, i32, i32
}
// -----
// A conditional starts with memory as it was; a loop that writes does not.
func.func @regions(%c: i1, %n: index, %m: memref<i32>, %out: memref<i32>) -> (i32, i32) {
  %0 = memref.load %m[] : memref<i32>
  scf.if %c {
    %1 = memref.load %m[] : memref<i32>
    memref.store %1, %out[] : memref<i32>
  }
  %2 = memref.load %m[] : memref<i32>
  scf.for %i = %n to %n step %n {
    %3 = memref.load %m[] : memref<i32>
    memref.store %3, %out[] : memref<i32>
  }
  return %0, %2 : i32, i32
}
