// pipeline: builtin.module(canonicalize)

func.func @casts(%t: tensor<4x?xf32>) -> (tensor<?x?xf32>, tensor<4x?xf32>, index, index) {
  %c0 = arith.constant 0 : index
  %0 = tensor.cast %t : tensor<4x?xf32> to tensor<*xf32>
  %1 = tensor.cast %0 : tensor<*xf32> to tensor<?x?xf32>
  %2 = tensor.cast %1 : tensor<?x?xf32> to tensor<4x?xf32>
  %3 = tensor.rank %0 : tensor<*xf32>
  %4 = tensor.dim %0, %c0 : tensor<*xf32>
  return %1, %2, %3, %4 : tensor<?x?xf32>, tensor<4x?xf32>, index, index
}

// -----

// One cast from 4 to 5 would be invalid.
func.func @impossible_cast(%t: tensor<4xf32>) -> tensor<5xf32> {
  %0 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<5xf32>
  return %1 : tensor<5xf32>
}

// -----

func.func @bitcasts(%t: tensor<2xf32>) -> (tensor<2xi32>, tensor<2xf32>) {
  %0 = tensor.bitcast %t : tensor<2xf32> to tensor<2xui32>
  %1 = tensor.bitcast %0 : tensor<2xui32> to tensor<2xi32>
  %2 = tensor.bitcast %0 : tensor<2xui32> to tensor<2xf32>
  return %1, %2 : tensor<2xi32>, tensor<2xf32>
}

// -----

func.func @constant_sizes(%x: f32) -> (tensor<?x3xf32>, tensor<?xf32>, tensor<?xf32>) {
  %c2 = arith.constant 2 : index
  %0 = tensor.empty(%c2) : tensor<?x3xf32>
  %1 = tensor.splat %x[%c2] : tensor<?xf32>
  %2 = tensor.generate %c2 {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  return %0, %1, %2 : tensor<?x3xf32>, tensor<?xf32>, tensor<?xf32>
}

// -----

func.func @negative_size() -> tensor<?xf32> {
  %n = arith.constant -1 : index
  %0 = tensor.empty(%n) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func @asserted_sizes(%t: tensor<8xf32>, %n: index, %x: f32) -> (tensor<2xf32>, tensor<2xf32>, tensor<10xf32>) {
  %0 = tensor.empty(%n) : tensor<?xf32>
  %1 = tensor.cast %0 : tensor<?xf32> to tensor<2xf32>
  %2 = tensor.extract_slice %t[1] [%n] [1] : tensor<8xf32> to tensor<?xf32>
  %3 = tensor.cast %2 : tensor<?xf32> to tensor<2xf32>
  %4 = tensor.pad %t low[%n] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<8xf32> to tensor<?xf32>
  %5 = tensor.cast %4 : tensor<?xf32> to tensor<10xf32>
  return %1, %3, %5 : tensor<2xf32>, tensor<2xf32>, tensor<10xf32>
}

// -----

func.func @constants() -> (tensor<4xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<1x4xf32>, tensor<3x2xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = arith.constant 1.0 : f32
  %b = arith.constant 2.0 : f32
  %0 = tensor.splat %a : tensor<2x2xf32>
  %1 = tensor.from_elements %a, %b, %b, %a : tensor<2x2xf32>
  %2 = tensor.collapse_shape %1 [[0, 1]] : tensor<2x2xf32> into tensor<4xf32>
  %3 = tensor.extract_slice %0[0, 1] [2, 1] [1, 1] : tensor<2x2xf32> to tensor<2xf32>
  %4 = tensor.insert %a into %0[%c0, %c1] : tensor<2x2xf32>
  %sizes = arith.constant dense<[1, 4]> : tensor<2xi32>
  %5 = tensor.reshape %1(%sizes) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<1x4xf32>
  %at = arith.constant dense<[[1], [0], [1]]> : tensor<3x1xindex>
  %6 = tensor.gather %0[%at] gather_dims([0]) : (tensor<2x2xf32>, tensor<3x1xindex>) -> tensor<3x2xf32>
  return %2, %3, %4, %5, %6 : tensor<4xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<1x4xf32>, tensor<3x2xf32>
}

// -----

func.func @sizes(%d: tensor<?xf32>, %n: index, %x: f32) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%n) : tensor<2x?xf32>
  %1 = tensor.dim %0, %c1 : tensor<2x?xf32>
  %2 = tensor.extract_slice %0[0, 0] [1, %n] [1, 1] : tensor<2x?xf32> to tensor<?xf32>
  %3 = tensor.dim %2, %c0 : tensor<?xf32>
  %4 = tensor.insert %x into %d[%c0] : tensor<?xf32>
  %5 = tensor.dim %4, %c0 : tensor<?xf32>
  %6 = tensor.expand_shape %2 [[0, 1]] output_shape [1, %n] : tensor<?xf32> into tensor<1x?xf32>
  %7 = tensor.dim %6, %c1 : tensor<1x?xf32>
  return %1, %3, %5, %7 : index, index, index, index
}

// -----

func.func @size_of_reshape(%t: tensor<1xf32>, %sizes: tensor<1xi8>) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.reshape %t(%sizes) : (tensor<1xf32>, tensor<1xi8>) -> tensor<?xf32>
  %1 = tensor.dim %0, %c0 : tensor<?xf32>
  return %1 : index
}

// -----

func.func @extract_known(%x: f32, %y: f32, %i: index) -> (f32, f32, f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %dense = arith.constant dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %sparse = arith.constant sparse<[[0, 1], [1, 0]], [5.0, 6.0]> : tensor<2x2xf32>
  %0 = tensor.extract %dense[%c1, %c0] : tensor<2x2xf32>
  %1 = tensor.extract %sparse[%c1, %c0] : tensor<2x2xf32>
  %2 = tensor.extract %sparse[%c1, %c1] : tensor<2x2xf32>
  %list = tensor.from_elements %x, %y : tensor<2xf32>
  %cast = tensor.cast %list : tensor<2xf32> to tensor<?xf32>
  %3 = tensor.extract %cast[%c1] : tensor<?xf32>
  %splat = tensor.splat %x : tensor<2xf32>
  %4 = tensor.extract %splat[%i] : tensor<2xf32>
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// -----

func.func @extract_out_of_bounds(%x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.from_elements %x, %x : tensor<1x2xf32>
  %1 = tensor.extract %0[%c1, %c0] : tensor<1x2xf32>
  return %1 : f32
}

// -----

// The last one stays, since %i may be 0.
func.func @extract_inserted(%t: tensor<4xf32>, %x: f32, %y: f32, %i: index) -> (f32, f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.insert %x into %t[%c0] : tensor<4xf32>
  %1 = tensor.insert %y into %0[%c1] : tensor<4xf32>
  %2 = tensor.extract %1[%c0] : tensor<4xf32>
  %3 = tensor.insert %y into %0[%i] : tensor<4xf32>
  %4 = tensor.extract %3[%i] : tensor<4xf32>
  %5 = tensor.extract %3[%c0] : tensor<4xf32>
  return %2, %4, %5 : f32, f32, f32
}

// -----

func.func @extract_computed(%t: tensor<4xi32>, %i: index) -> (index, index) {
  %0 = tensor.generate {
  ^bb0(%j: index):
    %square = arith.muli %j, %j : index
    tensor.yield %square : index
  } : tensor<4xindex>
  %1 = tensor.extract %0[%i] : tensor<4xindex>
  %2 = arith.index_cast %t : tensor<4xi32> to tensor<4xindex>
  %3 = tensor.extract %2[%i] : tensor<4xindex>
  return %1, %3 : index, index
}

// -----

// The load must not move past the store.
func.func @generated_from_memory(%m: memref<2xf32>, %x: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %0 = tensor.generate {
  ^bb0(%j: index):
    %old = memref.load %m[%j] : memref<2xf32>
    tensor.yield %old : f32
  } : tensor<2xf32>
  memref.store %x, %m[%c0] : memref<2xf32>
  %1 = tensor.extract %0[%c0] : tensor<2xf32>
  return %1 : f32
}

// -----

func.func @inserts(%t: tensor<4xf32>, %x: f32, %y: f32, %i: index) -> (tensor<4xf32>, tensor<?xf32>) {
  %0 = tensor.extract %t[%i] : tensor<4xf32>
  %1 = tensor.insert %0 into %t[%i] : tensor<4xf32>
  %2 = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %3 = tensor.insert %x into %2[%i] : tensor<?xf32>
  %4 = tensor.insert %y into %3[%i] : tensor<?xf32>
  return %1, %4 : tensor<4xf32>, tensor<?xf32>
}

// -----

func.func @static_slices(%t: tensor<4x6xf32>, %part: tensor<2xf32>) -> (tensor<?xf32>, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %0 = tensor.cast %t : tensor<4x6xf32> to tensor<?x?xf32>
  %1 = tensor.extract_slice %0[%c1, %c0] [1, %c3] [1, %c2] : tensor<?x?xf32> to tensor<?xf32>
  %2 = tensor.cast %part : tensor<2xf32> to tensor<?xf32>
  %3 = tensor.insert_slice %2 into %0[%c1, 3] [%c2, 1] [1, 1] : tensor<?xf32> into tensor<?x?xf32>
  return %1, %3 : tensor<?xf32>, tensor<?x?xf32>
}

// -----

// The verifier would refuse the offset as a number.
func.func @slice_out_of_bounds(%t: tensor<4xf32>) -> tensor<2xf32> {
  %c3 = arith.constant 3 : index
  %0 = tensor.extract_slice %t[%c3] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @idle_slices(%t: tensor<?xf32>, %u: tensor<4xf32>, %v: tensor<4xf32>, %none: tensor<0xf32>) -> (tensor<?xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %t, %c0 : tensor<?xf32>
  %0 = tensor.extract_slice %t[0] [%n] [1] : tensor<?xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %u into %v[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
  %2 = tensor.extract_slice %u[1] [2] [2] : tensor<4xf32> to tensor<2xf32>
  %3 = tensor.insert_slice %2 into %u[1] [2] [2] : tensor<2xf32> into tensor<4xf32>
  %4 = tensor.insert_slice %none into %v[1] [0] [1] : tensor<0xf32> into tensor<4xf32>
  return %0, %1, %3, %4 : tensor<?xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// -----

func.func @slices_in_one_place(%t: tensor<4xf32>, %a: tensor<2xf32>, %b: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>) {
  %0 = tensor.insert_slice %a into %t[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %1 = tensor.insert_slice %b into %0[1] [2] [1] : tensor<2xf32> into tensor<4xf32>
  %2 = tensor.extract_slice %1[1] [2] [1] : tensor<4xf32> to tensor<2xf32>
  %3 = tensor.extract_slice %1[0] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return %2, %3 : tensor<2xf32>, tensor<2xf32>
}

// -----

func.func @parallel(%t: tensor<3x2xf32>, %row: tensor<?xf32>) -> tensor<3x2xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = scf.forall (%i) in (3) shared_outs(%out = %t) -> (tensor<3x2xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %row into %out[%i, %c0] [1, %c2] [1, %c1] : tensor<?xf32> into tensor<3x2xf32>
    }
  }
  return %0 : tensor<3x2xf32>
}

// -----

func.func @concat(%a: tensor<2x1xf32>, %b: tensor<2x3xf32>) -> (tensor<?x1xf32>, tensor<?x?xf32>) {
  %0 = tensor.concat dim(0) %a : (tensor<2x1xf32>) -> tensor<?x1xf32>
  %1 = tensor.cast %b : tensor<2x3xf32> to tensor<?x?xf32>
  %2 = tensor.concat dim(1) %a, %1 : (tensor<2x1xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0, %2 : tensor<?x1xf32>, tensor<?x?xf32>
}

// -----

func.func @pads(%t: tensor<2xf32>, %x: f32, %y: f32) -> (tensor<?xf32>, tensor<2xf32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %0 = tensor.pad %t low[%c0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  %1 = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<2xf32>
  %2 = tensor.pad %0 low[1] high[%c2] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %3 = tensor.pad %2 low[3] high[0] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  %4 = tensor.pad %3 low[0] high[1] {
  ^bb0(%i: index):
    tensor.yield %y : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0, %1, %4 : tensor<?xf32>, tensor<2xf32>, tensor<?xf32>
}

// -----

func.func @reshapes(%t: tensor<?x?xf32>) -> (tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %t, %c0 : tensor<?x?xf32>
  %columns = tensor.dim %t, %c1 : tensor<?x?xf32>
  %same = tensor.from_elements %rows, %columns : tensor<2xindex>
  %swapped = tensor.from_elements %columns, %rows : tensor<2xindex>
  %0 = tensor.reshape %t(%swapped) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %1 = tensor.reshape %0(%same) : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  %2 = tensor.collapse_shape %t [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [%rows, %columns] : tensor<?xf32> into tensor<?x?xf32>
  %4 = tensor.expand_shape %2 [[0, 1]] output_shape [%columns, %rows] : tensor<?xf32> into tensor<?x?xf32>
  return %0, %1, %3, %4 : tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>, tensor<?x?xf32>
}

// -----

func.func @regroup_once(%t: tensor<2x3x4xf32>) -> (tensor<24xf32>, tensor<2x12xf32>, tensor<2x3x2x2xf32>, tensor<2x3x4xf32>) {
  %0 = tensor.collapse_shape %t [[0, 1], [2]] : tensor<2x3x4xf32> into tensor<6x4xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<6x4xf32> into tensor<24xf32>
  %2 = tensor.expand_shape %1 [[0, 1]] output_shape [2, 12] : tensor<24xf32> into tensor<2x12xf32>
  %3 = tensor.expand_shape %1 [[0, 1, 2, 3]] output_shape [2, 3, 2, 2] : tensor<24xf32> into tensor<2x3x2x2xf32>
  %4 = tensor.collapse_shape %3 [[0], [1], [2, 3]] : tensor<2x3x2x2xf32> into tensor<2x3x4xf32>
  return %1, %2, %3, %4 : tensor<24xf32>, tensor<2x12xf32>, tensor<2x3x2x2xf32>, tensor<2x3x4xf32>
}

// -----

func.func @regroup_dynamic(%t: tensor<?x2x?x4xf32>) -> (tensor<?x?x4xf32>, tensor<?x2x?x2x2xf32>, tensor<?x2x?x2x2xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %m = tensor.dim %t, %c0 : tensor<?x2x?x4xf32>
  %n = tensor.dim %t, %c2 : tensor<?x2x?x4xf32>
  %twice = arith.muli %m, %c2 : index
  %0 = tensor.collapse_shape %t [[0, 1], [2, 3]] : tensor<?x2x?x4xf32> into tensor<?x?xf32>
  %1 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [%twice, %n, 4] : tensor<?x?xf32> into tensor<?x?x4xf32>
  %2 = tensor.expand_shape %0 [[0, 1], [2, 3, 4]] output_shape [%m, 2, %n, 2, 2] : tensor<?x?xf32> into tensor<?x2x?x2x2xf32>
  %3 = tensor.expand_shape %t [[0], [1], [2], [3, 4, 5]] output_shape [%m, 2, %n, 1, 2, 2] : tensor<?x2x?x4xf32> into tensor<?x2x?x1x2x2xf32>
  %4 = tensor.collapse_shape %3 [[0], [1], [2], [3, 4], [5]] : tensor<?x2x?x1x2x2xf32> into tensor<?x2x?x2x2xf32>
  return %1, %2, %4 : tensor<?x?x4xf32>, tensor<?x2x?x2x2xf32>, tensor<?x2x?x2x2xf32>
}

// -----

func.func @regroup_cast(%t: tensor<2x6xf32>, %n: index) -> (tensor<?xf32>, tensor<?x?x3xf32>) {
  %c2 = arith.constant 2 : index
  %0 = tensor.cast %t : tensor<2x6xf32> to tensor<?x?xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<?x?xf32> into tensor<?xf32>
  %2 = tensor.expand_shape %0 [[0], [1, 2]] output_shape [%c2, %n, 3] : tensor<?x?xf32> into tensor<?x?x3xf32>
  return %1, %2 : tensor<?xf32>, tensor<?x?x3xf32>
}

// -----

func.func @made_in_shape(%x: f32, %y: f32) -> (tensor<2xf32>, tensor<2x1xf32>, tensor<2xf32>) {
  %0 = tensor.splat %x : tensor<1x2xf32>
  %1 = tensor.collapse_shape %0 [[0, 1]] : tensor<1x2xf32> into tensor<2xf32>
  %2 = tensor.from_elements %x, %y : tensor<2xf32>
  %3 = tensor.expand_shape %2 [[0, 1]] output_shape [2, 1] : tensor<2xf32> into tensor<2x1xf32>
  %4 = tensor.empty() : tensor<1x2xf32>
  %5 = tensor.collapse_shape %4 [[0, 1]] : tensor<1x2xf32> into tensor<2xf32>
  return %1, %3, %5 : tensor<2xf32>, tensor<2x1xf32>, tensor<2xf32>
}

// -----

// In a graph, an op may use its own result.
%i = arith.constant 0 : index
%0 = tensor.cast %1 : tensor<?xf32> to tensor<2xf32>
%1 = tensor.cast %0 : tensor<2xf32> to tensor<?xf32>
%2 = tensor.insert %3 into %2[%i] : tensor<?xf32>
%3 = tensor.extract %2[%i] : tensor<?xf32>
%4 = tensor.dim %2, %i : tensor<?xf32>
%5 = tensor.concat dim(0) %5 : (tensor<2xf32>) -> tensor<2xf32>
%6 = tensor.insert_slice %6 into %6[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
"other.use"(%0, %3, %4, %5, %6) : (tensor<2xf32>, f32, index, tensor<2xf32>, tensor<2xf32>) -> ()
