// pipeline: builtin.module(cse,loop-invariant-code-motion)
func.func @only_memrefs_have_effects(%b: memref<4xi32>, %t: tensor<4xi32>, %i: index, %x: i32, %v: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %0 = vector.transfer_read %t[%i], %x : tensor<4xi32>, vector<2xi32>
  %1 = vector.transfer_read %b[%i], %x : memref<4xi32>, vector<2xi32>
  %unused = vector.transfer_write %v, %t[%i] : vector<2xi32>, tensor<4xi32>
  vector.transfer_write %v, %b[%i] : vector<2xi32>, memref<4xi32>
  %2 = vector.transfer_read %t[%i], %x : tensor<4xi32>, vector<2xi32>
  %3 = vector.transfer_read %b[%i], %x : memref<4xi32>, vector<2xi32>
  return %0, %1, %2, %3 : vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>
}

// -----

func.func @hoisted_if_in_bounds(%t: tensor<4xi32>, %n: index, %x: i32) {
  %c1 = arith.constant 1 : index
  scf.for %i = %c1 to %n step %c1 {
    %safe = vector.transfer_read %t[%c1], %x : tensor<4xi32>, vector<4xi32>
    %promised = vector.transfer_read %t[%c1], %x {in_bounds = [true]} : tensor<4xi32>, vector<4xi32>
    %anywhere = vector.transfer_read %t[%n], %x : tensor<4xi32>, vector<4xi32>
    vector.print %safe : vector<4xi32>
    vector.print %promised : vector<4xi32>
    vector.print %anywhere : vector<4xi32>
  }
  return
}
