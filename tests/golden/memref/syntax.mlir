func.func @allocate(%n: index, %line: memref<4xf32>, %any: memref<*xf32>) {
  %0 = memref.alloc() : memref<f32>
  %1 = memref.alloc(%n) {alignment = 64} : memref<?x4xf32, 1>
  %2 = memref.alloc()[%n] : memref<4xf32, affine_map<(i)[s] -> (i + s)>>
  %3 = memref.alloca(%n)[%n, %n] : memref<?xf32, strided<[?], offset: ?>>
  %4 = memref.realloc %line : memref<4xf32> to memref<8xf32>
  %5 = memref.realloc %4(%n) {alignment = 8} : memref<8xf32> to memref<?xf32>
  memref.dealloc %5 : memref<?xf32>
  memref.dealloc %any {test.note} : memref<*xf32>
  return
}

// -----

func.func @scopes(%x: f32) {
  memref.alloca_scope {
  }
  %0:2 = memref.alloca_scope -> (f32, f32) {
    memref.alloca_scope.return %x, %x : f32, f32
  } {test.note}
  %1 = memref.alloca_scope -> f32 {
    memref.alloca_scope.return {test.note} %x : f32
  }
  return
}

// -----

func.func @access(%m: memref<4x?xf32>, %cell: memref<i32>, %any: memref<*xf32>, %i: index) {
  %0 = memref.load %m[%i, %i] {alignment = 4, nontemporal = true} : memref<4x?xf32>
  %1 = memref.load %cell[] {nontemporal = false} : memref<i32>
  memref.store %0, %m[%i, %i] : memref<4x?xf32>
  memref.copy %m, %any : memref<4x?xf32> to memref<*xf32>
  %2 = memref.atomic_rmw maxnumf %0, %m[%i, %i] : (f32, memref<4x?xf32>) -> f32
  %3 = memref.atomic_rmw "xori" %1, %cell[] : (i32, memref<i32>) -> i32
  %4 = memref.generic_atomic_rmw %m[%i, %i] : memref<4x?xf32> {
  ^bb0(%old: f32):
    %new = arith.addf %old, %0 : f32
    memref.atomic_yield %new : f32
  } {test.note}
  return
}

// -----

func.func @transfers(%a: memref<8x8xf32>, %b: memref<64xf32, 1>, %tag: memref<i32>, %i: index) {
  memref.prefetch %a[%i, %i], read, locality<3>, data : memref<8x8xf32>
  memref.prefetch %b[%i], write, locality<0>, instr : memref<64xf32, 1>
  memref.dma_start %a[%i, %i], %b[%i], %i, %tag[] : memref<8x8xf32>, memref<64xf32, 1>, memref<i32>
  memref.dma_start %b[%i], %a[%i, %i], %i, %tag[], %i, %i : memref<64xf32, 1>, memref<8x8xf32>, memref<i32>
  memref.dma_wait %tag[], %i : memref<i32>
  return
}

// -----

memref.global @declared : memref<2xf32>
memref.global "private" @blank : memref<2x2xi8, 3> = uninitialized {alignment = 16}
memref.global "public" constant @table : memref<2xi32> = dense<[1, 2]>
memref.global constant @"odd name" : memref<f32> = dense<1.5>

func.func @globals() {
  %0 = memref.get_global @table : memref<2xi32> {test.note}
  return
}

// -----

func.func @casts(%m: memref<4x8xf32>, %cell: memref<i8>) {
  %0 = memref.cast %m : memref<4x8xf32> to memref<?x8xf32, strided<[?, 1], offset: ?>>
  %1 = memref.cast %m : memref<4x8xf32> to memref<*xf32>
  %2 = memref.memory_space_cast %1 : memref<*xf32> to memref<*xf32, 2>
  %3 = memref.assume_alignment %m, 16 : memref<4x8xf32>
  %4:2 = memref.distinct_objects %m, %cell : memref<4x8xf32>, memref<i8>
  return
}

// -----

func.func @queries(%m: memref<4x?xf32, 1>, %line: memref<?xi8>, %cell: memref<i8>, %i: index) {
  %0 = memref.rank %m : memref<4x?xf32, 1>
  %1 = memref.dim {test.note} %m, %i : memref<4x?xf32, 1>
  %2 = memref.extract_aligned_pointer_as_index %m : memref<4x?xf32, 1> -> index
  %3:6 = memref.extract_strided_metadata %m : memref<4x?xf32, 1> -> memref<f32, 1>, index, index, index, index, index
  %4:4 = memref.extract_strided_metadata %line : memref<?xi8> -> memref<i8>, index, index, index
  %5:2 = memref.extract_strided_metadata %cell : memref<i8> -> memref<i8>, index {test.note}
  %6 = arith.addi %3#3, %3#4 : index
  return
}

// -----

func.func @slices(%m: memref<8x16xf32>, %cell: memref<f32>, %i: index) {
  %0 = memref.subview %m[1, 2] [4, 4] [1, 2] : memref<8x16xf32> to memref<4x4xf32, strided<[16, 2], offset: 18>>
  %1 = memref.subview %m[%i, 0] [1, %i] [1, -1] : memref<8x16xf32> to memref<?xf32, strided<[-1], offset: ?>>
  %2 = memref.subview %m[0, 0] [2, 1] [1, %i] : memref<8x16xf32> to memref<2xf32, affine_map<(i) -> (i * 16)>>
  %3 = memref.subview %cell[] [] [] : memref<f32> to memref<f32>
  %4 = memref.reinterpret_cast %m to offset: [%i], sizes: [4, %i], strides: [%i, 1] : memref<8x16xf32> to memref<4x?xf32, strided<[?, 1], offset: ?>>
  %5 = memref.reinterpret_cast %m to offset: [0], sizes: [], strides: [] : memref<8x16xf32> to memref<f32>
  return
}

// -----

func.func @views(%bytes: memref<64xi8>, %dense: memref<8xi8, strided<[1]>>, %m: memref<4x?xf32>, %sizes: memref<1xi32>, %i: index) {
  %0 = memref.view %bytes[%i][] : memref<64xi8> to memref<2xf32>
  %1 = memref.view %bytes[%i][%i] : memref<64xi8> to memref<?x2xf32>
  %2 = memref.reshape %m(%sizes) : (memref<4x?xf32>, memref<1xi32>) -> memref<?xf32>
  %3 = memref.transpose %m (i, j) -> (j, i) : memref<4x?xf32> to memref<?x4xf32, strided<[1, ?]>>
  %4 = memref.view %dense[%i][] : memref<8xi8, strided<[1]>> to memref<f32>
  %5 = memref.expand_shape %dense [[0, 1]] output_shape [2, 4] : memref<8xi8, strided<[1]>> into memref<2x4xi8>
  return
}

// -----

func.func @regroup(%m: memref<6x?xf32>, %s: memref<2x3x1xf32, strided<[6, 2, 9], offset: 5>>, %cell: memref<f32>, %i: index) {
  %0 = memref.expand_shape %m [[0, 1], [2, 3]] output_shape [2, 3, %i, 4] : memref<6x?xf32> into memref<2x3x?x4xf32>
  %1 = memref.collapse_shape %m [[0, 1]] : memref<6x?xf32> into memref<?xf32>
  %2 = memref.collapse_shape %s [[0, 1, 2]] : memref<2x3x1xf32, strided<[6, 2, 9], offset: 5>> into memref<6xf32, strided<[2], offset: 5>>
  %3 = memref.expand_shape %2 [[0, 1]] output_shape [3, 2] : memref<6xf32, strided<[2], offset: 5>> into memref<3x2xf32, strided<[4, 2], offset: 5>>
  %4 = memref.expand_shape %cell [] output_shape [1, 1] : memref<f32> into memref<1x1xf32>
  %5 = memref.collapse_shape %4 [] : memref<1x1xf32> into memref<f32>
  return
}
