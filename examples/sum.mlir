func.func private @scale(%x: i32, %factor: i32) -> i32 {
  %product = arith.muli %x, %factor : i32
  return %product : i32
}

// Adds `x * 1` to a total in memory, `n` times.
func.func @sum(%x: i32, %n: index) -> i32 {
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %first = arith.constant 0 : index
  %step = arith.constant 1 : index
  %total = memref.alloca() : memref<i32>
  memref.store %zero, %total[] : memref<i32>
  scf.for %i = %first to %n step %step {
    %term = func.call @scale(%x, %one) : (i32, i32) -> i32
    %old = memref.load %total[] : memref<i32>
    %new = arith.addi %old, %term : i32
    memref.store %new, %total[] : memref<i32>
  }
  %result = memref.load %total[] : memref<i32>
  return %result : i32
}
