func.func @f() {
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f(%i: index) {
  %0 = memref.alloc()[%i] : memref<4xf32>
  return
}

// -----

func.func @f() {
  %0 = memref.alloc() {alignment = 3} : memref<4xf32>
  return
}

// -----

func.func @f() {
  %0 = memref.alloc() : memref<*xf32>
  return
}

// -----

%0 = memref.alloca() : memref<f32>

// -----

func.func @f(%m: memref<4x8xf32>) {
  %0 = memref.realloc %m : memref<4x8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%sparse: memref<4xf32, strided<[2]>>) {
  %0 = memref.realloc %sparse : memref<4xf32, strided<[2]>> to memref<4xf32>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.realloc %line : memref<4xf32> to memref<4xf32, 1>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.realloc %line : memref<4xf32> to memref<4xi32>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.realloc %line : memref<4xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%x: f32) {
  memref.dealloc %x : f32
  return
}

// -----

func.func @f(%x: f32) {
  %0 = memref.alloca_scope -> (i32) { memref.alloca_scope.return %x : f32 }
  return
}

// -----

func.func @f() {
  "memref.alloca_scope"() ({}) : () -> ()
  return
}

// -----

func.func @f(%m: memref<4x8xf32>, %i: index) {
  %0 = memref.load %m[%i] : memref<4x8xf32>
  return
}

// -----

func.func @f(%x: f32) {
  %0 = memref.load %x[] : f32
  return
}

// -----

func.func @f(%cell: memref<f32>, %i: index, %x: f32) {
  memref.store %x, %cell[%i] : memref<f32>
  return
}

// -----

func.func @f(%cell: memref<f32>, %n: i32) {
  "memref.store"(%n, %cell) : (i32, memref<f32>) -> ()
  return
}

// -----

func.func @f(%line: memref<4xf32>, %ints: memref<4xi32>) {
  memref.copy %line, %ints : memref<4xf32> to memref<4xi32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>, %line: memref<4xf32>) {
  memref.copy %line, %m : memref<4xf32> to memref<4x8xf32>
  return
}

// -----

func.func @f(%cell: memref<f32>, %x: f32) {
  %0 = memref.atomic_rmw addi %x, %cell[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%ints: memref<4xi32>, %n: i32) {
  %0 = memref.atomic_rmw addi %n, %ints[] : (i32, memref<4xi32>) -> i32
  return
}

// -----

func.func @f(%sizes: memref<?xindex>, %i: index) {
  %0 = memref.atomic_rmw addi %i, %sizes[%i] : (index, memref<?xindex>) -> index
  return
}

// -----

func.func @f(%cell: memref<f32>, %x: f32) {
  %0 = memref.generic_atomic_rmw %cell[] : memref<f32> { memref.atomic_yield %x : f32 }
  return
}

// -----

func.func @f(%cell: memref<f32>, %n: i32) {
  %0 = memref.generic_atomic_rmw %cell[] : memref<f32> { ^bb0(%old: f32): memref.atomic_yield %n : i32 }
  return
}

// -----

func.func @f(%cell: memref<f32>, %x: f32) {
  %0 = memref.generic_atomic_rmw %cell[] : memref<f32> { ^bb0(%old: f32): memref.store %x, %cell[] : memref<f32> memref.atomic_yield %x : f32 }
  return
}

// -----

func.func @f(%x: f32) {
  %0 = memref.generic_atomic_rmw %x[] : f32 {}
  return
}

// -----

func.func @f(%cell: memref<f32>) {
  memref.prefetch %cell[], read, locality<4>, data : memref<f32>
  return
}

// -----

func.func @f(%cell: memref<f32>) {
  memref.prefetch %cell[], peek, locality<1>, data : memref<f32>
  return
}

// -----

func.func @f(%cell: memref<f32>, %i: index) {
  memref.prefetch %cell[%i], read, locality<1>, data : memref<f32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>, %line: memref<4xf32>, %cell: memref<f32>, %i: index) {
  memref.dma_start %m[%i], %line[%i], %i, %cell[] : memref<4x8xf32>, memref<4xf32>, memref<f32>
  return
}

// -----

func.func @f(%cell: memref<f32>, %i: index) {
  "memref.dma_start"(%cell, %cell, %i, %cell, %i) : (memref<f32>, memref<f32>, index, memref<f32>, index) -> ()
  return
}

// -----

func.func @f(%cell: memref<f32>, %i: index) {
  "memref.dma_start"(%cell, %cell, %i, %cell, %i, %i, %i) : (memref<f32>, memref<f32>, index, memref<f32>, index, index, index) -> ()
  return
}

// -----

func.func @f(%ints: memref<4xi32>, %i: index) {
  memref.dma_wait %ints[], %i : memref<4xi32>
  return
}

// -----

memref.global @g : memref<?xf32>

// -----

"memref.global"() <{sym_name = "g", type = f32}> : () -> ()

// -----

memref.global @g : memref<2xf32> = "text"

// -----

"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1.0> : tensor<3xf32>}> : () -> ()

// -----

memref.global @table : memref<2xf32>
%0 = memref.get_global @tabel : memref<2xf32>

// -----

memref.global @table : memref<2xf32>
%0 = memref.get_global @table : memref<3xf32>

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.cast %line : memref<4xf32> to memref<5xf32>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.cast %line : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.cast %line : memref<4xf32> to memref<*xf32, 1>
  return
}

// -----

func.func @f(%any: memref<*xf32>) {
  %0 = memref.cast %any : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.memory_space_cast %line : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%any: memref<*xf32>) {
  %0 = memref.memory_space_cast %any : memref<*xf32> to memref<*xi32, 1>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.assume_alignment %line, 12 : memref<4xf32>
  return
}

// -----

func.func @f() {
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = "memref.distinct_objects"(%line) : (memref<4xf32>) -> memref<?xf32>
  return
}

// -----

func.func @f(%cell: memref<f32>, %i: index) {
  %0 = memref.dim %cell, %i : memref<f32>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0:2 = memref.extract_strided_metadata %line : memref<4xf32> -> memref<f32>, index
  return
}

// -----

func.func @f(%cell: memref<f32>) {
  %0:2 = memref.extract_strided_metadata %cell : memref<f32> -> memref<f32, 1>, index
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  %0 = memref.subview %m[0] [4] [1] : memref<4x8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.subview %line[-1] [1] [1] : memref<4xf32> to memref<1xf32, strided<[1], offset: -1>>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.subview %line[1] [2] [1] : memref<4xf32> to memref<2xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  %0 = memref.subview %m[0, 0] [4, 2] [1, 1] : memref<4x8xf32> to memref<4xf32, strided<[8]>>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.subview %line[1] [3] [2] : memref<4xf32> to memref<3xf32, strided<[2], offset: 1>>
  return
}

// -----

func.func @f(%tiled: memref<4xf32, affine_map<(i) -> (i floordiv 2)>>) {
  %0 = memref.subview %tiled[0] [4] [1] : memref<4xf32, affine_map<(i) -> (i floordiv 2)>> to memref<4xf32>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = "memref.subview"(%line) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (memref<4xf32>) -> memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  %0 = memref.reinterpret_cast %m to offset: [0, 0], sizes: [4], strides: [1] : memref<4x8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>, %i: index) {
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%i], strides: [1] : memref<4x8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%line: memref<4xf32>, %i: index) {
  %0 = memref.view %line[%i][] : memref<4xf32> to memref<f32>
  return
}

// -----

func.func @f(%bytes: memref<64xi8>, %i: index) {
  %0 = memref.view %bytes[%i][] : memref<64xi8> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%bytes: memref<64xi8>, %i: index) {
  %0 = memref.view %bytes[%i][] : memref<64xi8> to memref<?xf32>
  return
}

// -----

func.func @f(%line: memref<4xf32>, %sizes: memref<?xindex>) {
  %0 = memref.reshape %line(%sizes) : (memref<4xf32>, memref<?xindex>) -> memref<?xf32>
  return
}

// -----

func.func @f(%line: memref<4xf32>, %ints: memref<4xi32>) {
  %0 = memref.reshape %line(%ints) : (memref<4xf32>, memref<4xi32>) -> memref<?xf32>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.reshape %line(%line) : (memref<4xf32>, memref<4xf32>) -> memref<*xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<4x8xf32> to memref<4x8xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  %0 = memref.collapse_shape %m [[1, 0]] : memref<4x8xf32> into memref<32xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  %0 = memref.collapse_shape %m [[0], [1]] : memref<4x8xf32> into memref<32xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  %0 = memref.collapse_shape %m [[0]] : memref<4x8xf32> into memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  %0 = memref.collapse_shape %m [] : memref<4x8xf32> into memref<f32>
  return
}

// -----

func.func @f(%m: memref<4x8xf32>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<?xf32>
  return
}

// -----

func.func @f(%gaps: memref<4x8xf32, strided<[16, 1]>>) {
  %0 = memref.collapse_shape %gaps [[0, 1]] : memref<4x8xf32, strided<[16, 1]>> into memref<32xf32, strided<[1]>>
  return
}

// -----

func.func @f(%sparse: memref<4xf32, strided<[2]>>) {
  %0 = memref.expand_shape %sparse [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[2]>> into memref<2x2xf32>
  return
}

// -----

func.func @f(%line: memref<4xf32>) {
  %0 = memref.expand_shape %line [[0, 1]] output_shape [4] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----

func.func @f(%line: memref<4xf32>, %i: index) {
  %0 = memref.expand_shape %line [[0, 1]] output_shape [2, %i] : memref<4xf32> into memref<2x2xf32>
  return
}
