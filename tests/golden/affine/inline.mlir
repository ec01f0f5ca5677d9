// pipeline: builtin.module(inline)
// The bound is a symbol only where the argument is one.
func.func private @clear(%m: memref<8xindex>, %n: index) {
  affine.for %i = 0 to %n {
    affine.store %n, %m[%i] : memref<8xindex>
  }
  return
}
func.func @f(%m: memref<8xindex>, %n: index) {
  affine.for %i = 0 to 4 {
    func.call @clear(%m, %n) : (memref<8xindex>, index) -> ()
    func.call @clear(%m, %i) : (memref<8xindex>, index) -> ()
  }
  return
}
// -----
// A symbol that gets a count becomes a dimension, or else the op is lowered.
func.func private @address(%a: index, %b: index) -> (index, index) {
  %0 = affine.apply affine_map<()[a, b] -> (a * 2 + b)>()[%a, %b]
  %1 = affine.apply affine_map<()[a, b] -> (a * b)>()[%a, %b]
  return %0, %1 : index, index
}
func.func @f(%m: memref<16xindex>) {
  affine.parallel (%i, %j) = (0, 0) to (4, 2) {
    %r:2 = func.call @address(%i, %j) : (index, index) -> (index, index)
    memref.store %r#1, %m[%r#0] : memref<16xindex>
  }
  return
}
