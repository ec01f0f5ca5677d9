// pipeline: builtin.module(canonicalize)

func.func @constant_sizes(%n: index, %bytes: memref<64xi8>) -> (memref<?x?xf32>, memref<?xf32>, f32, memref<?xf32>) {
  %c4 = arith.constant 4 : index
  %negative = arith.constant -1 : index
  %0 = memref.alloc(%c4, %n) {alignment = 16} : memref<?x?xf32>
  %1 = memref.alloc(%negative) : memref<?xf32>
  %2 = memref.alloca(%c4)[%n] : memref<?xf32, strided<[?]>>
  %3 = memref.load %2[%n] : memref<?xf32, strided<[?]>>
  %4 = memref.cast %bytes : memref<64xi8> to memref<?xi8>
  %5 = memref.view %4[%n][%c4] : memref<?xi8> to memref<?xf32>
  return %0, %1, %3, %5 : memref<?x?xf32>, memref<?xf32>, f32, memref<?xf32>
}

// -----

func.func @unread(%x: f32, %i: index, %from: memref<2xf32>, %heap: memref<2xf32>) {
  %0 = memref.alloc() : memref<4xf32>
  memref.store %x, %0[%i] : memref<4xf32>
  %1 = memref.subview %0[%i] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1], offset: ?>>
  memref.copy %from, %1 : memref<2xf32> to memref<2xf32, strided<[1], offset: ?>>
  memref.dealloc %0 : memref<4xf32>
  %2 = memref.realloc %heap : memref<2xf32> to memref<8xf32>
  memref.store %x, %2[%i] : memref<8xf32>
  memref.dealloc %2 : memref<8xf32>
  return
}

// -----

// One buffer escapes, and the other is read through a view.
func.func @read(%x: f32, %i: index, %out: memref<memref<4xf32>>, %to: memref<2x2xf32>) {
  %0 = memref.alloc() : memref<4xf32>
  memref.store %0, %out[] : memref<memref<4xf32>>
  %1 = memref.alloca() : memref<4xf32>
  memref.store %x, %1[%i] : memref<4xf32>
  %2 = memref.expand_shape %1 [[0, 1]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32>
  memref.copy %2, %to : memref<2x2xf32> to memref<2x2xf32>
  return
}

// -----

func.func @casts_into_users(%m: memref<4xf32>, %other: memref<5xf32>, %out: memref<memref<?xf32>>, %i: index) {
  %0 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %1 = memref.load %0[%i] : memref<?xf32>
  memref.store %1, %0[%i] : memref<?xf32>
  %2 = memref.atomic_rmw addf %1, %0[%i] : (f32, memref<?xf32>) -> f32
  memref.prefetch %0[%i], read, locality<1>, data : memref<?xf32>
  memref.dma_start %0[%i], %0[%i], %i, %0[%i] : memref<?xf32>, memref<?xf32>, memref<?xf32>
  memref.dma_wait %0[%i], %i : memref<?xf32>
  // These two need the cast.
  memref.store %0, %out[] : memref<memref<?xf32>>
  memref.copy %0, %other : memref<?xf32> to memref<5xf32>
  memref.dealloc %0 : memref<?xf32>
  return
}

// -----

func.func @chains(%m: memref<4xf32>) -> (memref<4xf32>, memref<5xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>) {
  %0 = memref.cast %m : memref<4xf32> to memref<*xf32>
  %1 = memref.cast %0 : memref<*xf32> to memref<4xf32>
  %2 = memref.cast %0 : memref<*xf32> to memref<5xf32>
  %3 = memref.memory_space_cast %m : memref<4xf32> to memref<4xf32, 1>
  %4 = memref.memory_space_cast %3 : memref<4xf32, 1> to memref<4xf32>
  %5 = memref.assume_alignment %m, 16 : memref<4xf32>
  %6 = memref.assume_alignment %5, 8 : memref<4xf32>
  %7 = memref.assume_alignment %5, 32 : memref<4xf32>
  return %1, %2, %4, %6, %7 : memref<4xf32>, memref<5xf32>, memref<4xf32>, memref<4xf32>, memref<4xf32>
}

// -----

func.func @copies(%a: memref<4xf32>, %b: memref<?xf32>, %empty: memref<0xf32>) {
  %0 = memref.cast %a : memref<4xf32> to memref<?xf32>
  memref.copy %0, %a : memref<?xf32> to memref<4xf32>
  memref.copy %empty, %b : memref<0xf32> to memref<?xf32>
  memref.copy %b, %0 : memref<?xf32> to memref<?xf32>
  return
}

// -----

func.func @sizes(%m: memref<4x?x?xf32>, %bytes: memref<64xi8>, %line: memref<?xf32>, %a: index, %b: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c7 = arith.constant 7 : index
  %any = memref.cast %m : memref<4x?x?xf32> to memref<*xf32>
  %rank = memref.rank %any : memref<*xf32>
  %0 = memref.dim %any, %c0 : memref<*xf32>
  %outside = memref.dim %m, %c7 : memref<4x?x?xf32>
  %alloc = memref.alloc(%a, %b) : memref<?x?xf32>
  %1 = memref.dim %alloc, %c1 : memref<?x?xf32>
  %view = memref.view %bytes[%c0][%a] : memref<64xi8> to memref<2x?xf32>
  %2 = memref.dim %view, %c1 : memref<2x?xf32>
  %part = memref.subview %m[0, 0, 0] [1, %a, %b] [1, 1, 1] : memref<4x?x?xf32> to memref<?x?xf32, strided<[?, 1]>>
  %3 = memref.dim %part, %c1 : memref<?x?xf32, strided<[?, 1]>>
  %flat = memref.reinterpret_cast %m to offset: [0], sizes: [%a], strides: [1] : memref<4x?x?xf32> to memref<?xf32>
  %4 = memref.dim %flat, %c0 : memref<?xf32>
  %split = memref.expand_shape %line [[0, 1]] output_shape [%a, %b] : memref<?xf32> into memref<?x?xf32>
  %5 = memref.dim %split, %c1 : memref<?x?xf32>
  "test.use"(%rank, %0, %outside, %1, %2, %3, %4, %5) : (index, index, index, index, index, index, index, index) -> ()
  return
}

// -----

// The size is read before the list changes.
func.func @size_of_reshape(%m: memref<*xf32>, %sizes: memref<1xi32>, %n: i32) -> index {
  %c0 = arith.constant 0 : index
  %0 = memref.reshape %m(%sizes) : (memref<*xf32>, memref<1xi32>) -> memref<?xf32>
  memref.store %n, %sizes[%c0] : memref<1xi32>
  %1 = memref.dim %0, %c0 : memref<?xf32>
  return %1 : index
}

// -----

func.func @metadata(%m: memref<?x8xf32>, %i: index) -> (index, index, memref<?x?xf32, strided<[?, ?], offset: ?>>, memref<?xf32>) {
  %0 = memref.cast %m : memref<?x8xf32> to memref<?x?xf32>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %0 : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %1 = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0, %sizes#1], strides: [%strides#0, %strides#1] : memref<f32> to memref<?x?xf32, strided<[?, ?], offset: ?>>
  %2 = memref.reinterpret_cast %base to offset: [0], sizes: [%i], strides: [1] : memref<f32> to memref<?xf32>
  return %sizes#0, %strides#0, %1, %2 : index, index, memref<?x?xf32, strided<[?, ?], offset: ?>>, memref<?xf32>
}

// -----

func.func @reinterpret(%m: memref<4xf32>, %s: memref<4xf32, strided<[?]>>, %i: index) -> (memref<4xf32>, memref<4xf32, strided<[?]>>) {
  %0 = memref.subview %m[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  %1 = memref.reinterpret_cast %0 to offset: [0], sizes: [4], strides: [1] : memref<2xf32, strided<[1]>> to memref<4xf32>
  // The type is the same, but the stride need not be.
  %2 = memref.reinterpret_cast %s to offset: [0], sizes: [4], strides: [%i] : memref<4xf32, strided<[?]>> to memref<4xf32, strided<[?]>>
  return %1, %2 : memref<4xf32>, memref<4xf32, strided<[?]>>
}

// -----

func.func @subviews(%m: memref<8x16xf32>, %line: memref<?xf32>, %i: index) -> (f32, f32, f32, memref<?xf32, strided<[1]>>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %0 = memref.cast %m : memref<8x16xf32> to memref<?x?xf32>
  %1 = memref.subview %0[%c2, %c2] [1, %c2] [1, %c2] : memref<?x?xf32> to memref<?xf32, strided<[?], offset: ?>>
  %2 = memref.load %1[%i] : memref<?xf32, strided<[?], offset: ?>>
  // A constant that is out of bounds cannot become static.
  %3 = memref.subview %m[%c9, 0] [1, 16] [1, 1] : memref<8x16xf32> to memref<16xf32, strided<[1], offset: ?>>
  %4 = memref.load %3[%i] : memref<16xf32, strided<[1], offset: ?>>
  %5 = memref.subview %m[0, 0] [8, 16] [1, 1] : memref<8x16xf32> to memref<8x16xf32, strided<[16, 1]>>
  %6 = memref.load %5[%i, %i] : memref<8x16xf32, strided<[16, 1]>>
  %size = memref.dim %line, %c0 : memref<?xf32>
  %7 = memref.subview %line[0] [%size] [1] : memref<?xf32> to memref<?xf32, strided<[1]>>
  return %2, %4, %6, %7 : f32, f32, f32, memref<?xf32, strided<[1]>>
}

// -----

func.func @views(%m: memref<2x3xf32>, %bytes: memref<8xi8>) -> (memref<2x3xf32>, memref<8xi8>) {
  %c0 = arith.constant 0 : index
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, strided<[1, 3]>>
  %1 = memref.transpose %0 (i, j) -> (j, i) : memref<3x2xf32, strided<[1, 3]>> to memref<2x3xf32>
  %2 = memref.view %bytes[%c0][] : memref<8xi8> to memref<8xi8>
  return %1, %2 : memref<2x3xf32>, memref<8xi8>
}

// -----

func.func @regroup_twice(%m: memref<2x3x4xf32>, %line: memref<?xf32>, %i: index, %j: index) {
  %0 = memref.collapse_shape %m [[0, 1], [2]] : memref<2x3x4xf32> into memref<6x4xf32>
  %flat = memref.collapse_shape %0 [[0, 1]] : memref<6x4xf32> into memref<24xf32>
  %joined = memref.expand_shape %flat [[0, 1]] output_shape [2, 12] : memref<24xf32> into memref<2x12xf32>
  %split = memref.expand_shape %flat [[0, 1, 2, 3]] output_shape [2, 3, 2, 2] : memref<24xf32> into memref<2x3x2x2xf32>
  %other = memref.expand_shape %flat [[0, 1]] output_shape [8, 3] : memref<24xf32> into memref<8x3xf32>
  "test.use"(%joined, %split, %other) : (memref<2x12xf32>, memref<2x3x2x2xf32>, memref<8x3xf32>) -> ()
  %1 = memref.expand_shape %line [[0, 1]] output_shape [%i, 4] : memref<?xf32> into memref<?x4xf32>
  %2 = memref.expand_shape %1 [[0], [1, 2]] output_shape [%i, 2, 2] : memref<?x4xf32> into memref<?x2x2xf32>
  %3 = memref.collapse_shape %1 [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  "test.use"(%2, %3) : (memref<?x2x2xf32>, memref<?xf32>) -> ()
  return
}

// -----

// Only with one unknown size is the shape sure to come back.
func.func @join_and_split(%one: memref<?x4xf32>, %two: memref<?x?xf32>, %i: index, %j: index) -> (memref<?x4xf32>, memref<?x?xf32>) {
  %0 = memref.collapse_shape %one [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %1 = memref.expand_shape %0 [[0, 1]] output_shape [%i, 4] : memref<?xf32> into memref<?x4xf32>
  %2 = memref.collapse_shape %two [[0, 1]] : memref<?x?xf32> into memref<?xf32>
  %3 = memref.expand_shape %2 [[0, 1]] output_shape [%i, %j] : memref<?xf32> into memref<?x?xf32>
  return %1, %3 : memref<?x4xf32>, memref<?x?xf32>
}

// -----

func.func @regroup_cast(%m: memref<2x4xf32>, %line: memref<8xf32>) -> (memref<?xf32>, memref<?x4xf32>) {
  %c2 = arith.constant 2 : index
  %0 = memref.cast %m : memref<2x4xf32> to memref<?x4xf32>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<?x4xf32> into memref<?xf32>
  %2 = memref.cast %line : memref<8xf32> to memref<?xf32>
  %3 = memref.expand_shape %2 [[0, 1]] output_shape [%c2, 4] : memref<?xf32> into memref<?x4xf32>
  return %1, %3 : memref<?xf32>, memref<?x4xf32>
}

// -----

func.func private @fill(memref<f32>)

// Only the scope in the middle frees something early.
func.func @scopes(%m: memref<f32>) -> f32 {
  %0 = memref.alloca_scope -> f32 {
    %x = memref.load %m[] : memref<f32>
    memref.alloca_scope.return %x : f32
  }
  memref.alloca_scope {
    %cell = memref.alloca() : memref<f32>
    func.call @fill(%cell) : (memref<f32>) -> ()
  }
  func.call @fill(%m) : (memref<f32>) -> ()
  memref.alloca_scope {
    %cell = memref.alloca() : memref<f32>
    func.call @fill(%cell) : (memref<f32>) -> ()
  }
  return %0 : f32
}
// -----
// The slot must not join a frame under which the recursion runs.
func.func @last_scope_after_a_call(%i: index) {
  call @last_scope_after_a_call(%i) : (index) -> ()
  memref.alloca_scope {
    %slot = memref.alloca() : memref<8192xi64>
    "test.use"(%slot) : (memref<8192xi64>) -> ()
  }
  return
}
// -----
func.func @last_scope_with_the_only_call() {
  memref.alloca_scope {
    %slot = memref.alloca() : memref<8192xi64>
    "test.use"(%slot) : (memref<8192xi64>) -> ()
    func.call @last_scope_with_the_only_call() : () -> ()
  }
  return
}
