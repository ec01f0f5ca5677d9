// pipeline: builtin.module(inline{default-pipeline=})
// A small slot leaves sequential loops. In a parallel one, the call stays.
func.func private @use(memref<i32>)
func.func private @fixed() {
  %slot = memref.alloca() : memref<i32>
  call @use(%slot) : (memref<i32>) -> ()
  return
}
func.func @loops(%n: index) {
  scf.for %i = %n to %n step %n {
    func.call @fixed() : () -> ()
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.for %j = %n to %n step %n {
      func.call @fixed() : () -> ()
    }
  }
  cf.br ^again
^again:
  call @fixed() : () -> ()
  cf.br ^again
}
// -----
// Memory of a size that varies is inlined only as the one call of its caller.
func.func private @sized(%n: index) {
  %buffer = memref.alloca(%n) : memref<?xi32>
  return
}
func.func @loops(%n: index) {
  call @sized(%n) : (index) -> ()
  scf.for %i = %n to %n step %n {
    func.call @sized(%i) : (index) -> ()
  }
  cf.br ^again
^again:
  call @sized(%n) : (index) -> ()
  cf.br ^again
}
func.func @wrapper(%n: index) {
  call @sized(%n) : (index) -> ()
  return
}
