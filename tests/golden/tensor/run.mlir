// run: main

func.func private @printComma()
func.func private @printF32(f32)
func.func private @printI64(i64)
func.func private @printNewline()

func.func @show(%t: tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xf32>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %x = tensor.extract %t[%i, %j] : tensor<?x?xf32>
      func.call @printF32(%x) : (f32) -> ()
      func.call @printComma() : () -> ()
    }
    func.call @printNewline() : () -> ()
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %c6 = arith.constant 6 : index
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %x = arith.constant 9.0 : f32
  %0 = tensor.splat %x[%c2] : tensor<1x?xf32>
  %any0 = tensor.cast %0 : tensor<1x?xf32> to tensor<?x?xf32>
  call @show(%any0) : (tensor<?x?xf32>) -> ()
  %1 = tensor.generate %c2 {
  ^bb0(%i: index, %j: index):
    %e = tensor.extract %t[%j, %i] : tensor<2x3xf32>
    tensor.yield %e : f32
  } : tensor<3x?xf32>
  %any1 = tensor.cast %1 : tensor<3x?xf32> to tensor<?x?xf32>
  call @show(%any1) : (tensor<?x?xf32>) -> ()
  %2 = tensor.insert %x into %t[%c1, %c0] : tensor<2x3xf32>
  %3 = tensor.concat dim(1) %2, %t : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
  %any3 = tensor.cast %3 : tensor<2x6xf32> to tensor<?x?xf32>
  call @show(%any3) : (tensor<?x?xf32>) -> ()
  %4 = tensor.pad %t low[%c1, 0] high[0, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<2x3xf32> to tensor<?x5xf32>
  %any4 = tensor.cast %4 : tensor<?x5xf32> to tensor<?x?xf32>
  call @show(%any4) : (tensor<?x?xf32>) -> ()
  %5 = tensor.extract_slice %3[1, %c1] [1, %c3] [1, 2] : tensor<2x6xf32> to tensor<?xf32>
  %empty = tensor.empty(%c3) : tensor<?x1xf32>
  %6 = tensor.insert_slice %5 into %empty[0, 0] [%c3, 1] [1, 1] : tensor<?xf32> into tensor<?x1xf32>
  %any6 = tensor.cast %6 : tensor<?x1xf32> to tensor<?x?xf32>
  call @show(%any6) : (tensor<?x?xf32>) -> ()
  %7 = tensor.collapse_shape %1 [[0, 1]] : tensor<3x?xf32> into tensor<?xf32>
  %8 = tensor.expand_shape %7 [[0, 1]] output_shape [%c2, 3] : tensor<?xf32> into tensor<?x3xf32>
  %any8 = tensor.cast %8 : tensor<?x3xf32> to tensor<?x?xf32>
  call @show(%any8) : (tensor<?x?xf32>) -> ()
  %sizes = tensor.from_elements %c1, %c6 : tensor<2xindex>
  %9 = tensor.reshape %t(%sizes) : (tensor<2x3xf32>, tensor<2xindex>) -> tensor<?x6xf32>
  %any9 = tensor.cast %9 : tensor<?x6xf32> to tensor<?x?xf32>
  call @show(%any9) : (tensor<?x?xf32>) -> ()
  %rank = tensor.rank %9 : tensor<?x6xf32>
  %wide_rank = arith.index_cast %rank : index to i64
  call @printI64(%wide_rank) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

// -----

func.func private @printComma()
func.func private @printF32(f32)
func.func private @printI64(i64)
func.func private @printNewline()

func.func @show(%t: tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xf32>
  scf.for %i = %c0 to %rows step %c1 {
    scf.for %j = %c0 to %columns step %c1 {
      %x = tensor.extract %t[%i, %j] : tensor<?x?xf32>
      func.call @printF32(%x) : (f32) -> ()
      func.call @printComma() : () -> ()
    }
    func.call @printNewline() : () -> ()
  }
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %x = arith.constant 9.0 : f32
  %at = arith.constant dense<[[2], [0]]> : tensor<2x1xi8>
  %0 = tensor.gather %t[%at] gather_dims([1]) : (tensor<2x3xf32>, tensor<2x1xi8>) -> tensor<2x2xf32>
  %any0 = tensor.cast %0 : tensor<2x2xf32> to tensor<?x?xf32>
  call @show(%any0) : (tensor<?x?xf32>) -> ()
  %nines = tensor.splat %x : tensor<2x3xf32>
  %1 = tensor.scatter %0 into %nines[%at] scatter_dims([1]) unique : (tensor<2x2xf32>, tensor<2x3xf32>, tensor<2x1xi8>) -> tensor<2x3xf32>
  %any1 = tensor.cast %1 : tensor<2x3xf32> to tensor<?x?xf32>
  call @show(%any1) : (tensor<?x?xf32>) -> ()
  %2 = scf.forall (%i) in (2) shared_outs(%out = %nines) -> (tensor<2x3xf32>) {
    %row = tensor.extract_slice %t[%i, 0] [1, 2] [1, 1] : tensor<2x3xf32> to tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, 2] [1, 2] [1, -1] : tensor<2xf32> into tensor<2x3xf32>
    }
  }
  %any2 = tensor.cast %2 : tensor<2x3xf32> to tensor<?x?xf32>
  call @show(%any2) : (tensor<?x?xf32>) -> ()
  %3 = tensor.bitcast %t : tensor<2x3xf32> to tensor<2x3xi32>
  %bits = tensor.extract %3[%c0, %c0] : tensor<2x3xi32>
  %wide_bits = arith.extsi %bits : i32 to i64
  call @printI64(%wide_bits) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %0 = tensor.extract %t[%c0, %c3] : tensor<2x3xf32>
  return
}

// -----

func.func @main() {
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %0 = tensor.dim %t, %c2 : tensor<2x3xf32>
  return
}

// -----

func.func @main() {
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %0 = tensor.cast %t : tensor<2x3xf32> to tensor<*xf32>
  %1 = tensor.cast %0 : tensor<*xf32> to tensor<3x2xf32>
  return
}

// -----

func.func @main() {
  %c1 = arith.constant 1 : index
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %0 = tensor.extract_slice %t[0, %c1] [2, 2] [1, 2] : tensor<2x3xf32> to tensor<2x2xf32>
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %0 = tensor.insert_slice %t into %t[0, 0] [2, 3] [%c0, 1] : tensor<2x3xf32> into tensor<2x3xf32>
  return
}

// -----

func.func @main() {
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %0 = tensor.empty(%c2) : tensor<1x?xf32>
  %1 = tensor.concat dim(0) %t, %0 : (tensor<2x3xf32>, tensor<1x?xf32>) -> tensor<3x3xf32>
  return
}

// -----

func.func @main() {
  %c5 = arith.constant 5 : index
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %s = tensor.from_elements %c5 : tensor<1xindex>
  %0 = tensor.reshape %t(%s) : (tensor<2x3xf32>, tensor<1xindex>) -> tensor<?xf32>
  return
}

// -----

func.func @main() {
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %at = arith.constant dense<1> : tensor<2x1xindex>
  %0 = tensor.scatter %t into %t[%at] scatter_dims([0]) unique : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x1xindex>) -> tensor<2x3xf32>
  return
}
