// pipeline: builtin.module(func.func(mem2reg))
func.func @escapes_or_is_too_large(%a: i32, %i: index, %out: memref<memref<i32>>) -> (i32, i32, i32) {
  %given = memref.alloca() : memref<i32>
  %stored = memref.alloca() : memref<i32>
  %pair = memref.alloca() : memref<2xi32>
  "user.fill"(%given) : (memref<i32>) -> ()
  memref.store %stored, %out[] : memref<memref<i32>>
  memref.store %a, %pair[%i] : memref<2xi32>
  %x = memref.load %given[] : memref<i32>
  %y = memref.load %stored[] : memref<i32>
  %z = memref.load %pair[%i] : memref<2xi32>
  return %x, %y, %z : i32, i32, i32
}
// -----
func.func @read_by_a_region_that_may_run_later(%a: i32, %b: i32) {
  %slot = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  "user.defer"() ({
    %r = memref.load %slot[] : memref<i32>
    "user.sink"(%r) : (i32) -> ()
  }) : () -> ()
  memref.store %b, %slot[] : memref<i32>
  return
}
// -----
func.func @written_in_parallel(%n: index, %a: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  scf.forall (%i) in (%n) {
    memref.store %a, %slot[] : memref<i32>
  }
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}
// -----
func.func @edge_that_takes_no_operands(%a: i32, %b: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  memref.store %a, %slot[] : memref<i32>
  "user.branch"()[^set, ^join] : () -> ()
^set:
  memref.store %b, %slot[] : memref<i32>
  cf.br ^join
^join:
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}
// -----
func.func @unknown_exit(%a: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  scf.execute_region {
    memref.store %a, %slot[] : memref<i32>
    "user.leave"() : () -> ()
  }
  %r = memref.load %slot[] : memref<i32>
  return %r : i32
}
