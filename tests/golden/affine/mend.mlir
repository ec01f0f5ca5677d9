// pipeline: builtin.module(canonicalize)
// Merging the conditionals puts the bound in a region. The loop is lowered, and so is the access
// that needs its count; the other access stays.
func.func @f(%m: memref<8xindex>, %p: i1) {
  %c0 = arith.constant 0 : index
  %n = scf.if %p -> index {
    %x = affine.load %m[0] : memref<8xindex>
    scf.yield %x : index
  } else {
    scf.yield %c0 : index
  }
  scf.if %p {
    affine.for %i = 0 to %n {
      affine.store %i, %m[%i] : memref<8xindex>
      affine.store %i, %m[7] : memref<8xindex>
    }
  }
  return
}
