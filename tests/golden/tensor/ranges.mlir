// pipeline: builtin.module(int-range-optimizations)

func.func @sizes(%t: tensor<2x5xf32>, %d: tensor<?xf32>, %i: index) -> (i1, i1) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %0 = tensor.dim %t, %i : tensor<2x5xf32>
  %1 = arith.cmpi sle, %0, %c5 : index
  %2 = tensor.dim %d, %c0 : tensor<?xf32>
  %3 = arith.cmpi sge, %2, %c0 : index
  return %1, %3 : i1, i1
}
