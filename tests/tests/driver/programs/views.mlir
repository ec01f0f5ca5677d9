// Each view of a buffer, printed with its layout.
func.func private @printMemrefI32(memref<*xi32>)
func.func private @printI64(i64)
func.func private @printNewline()

memref.global "private" @grid : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
memref.global "private" constant @shape : memref<2xindex> = dense<[6, 2]>

func.func @number(%x: index) {
  %wide = arith.index_cast %x : index to i64
  call @printI64(%wide) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %grid = memref.get_global @grid : memref<3x4xi32>

  %part = memref.subview %grid[%c1, 1] [2, %c2] [1, 2] : memref<3x4xi32> to memref<2x?xi32, strided<[4, 2], offset: ?>>
  %0 = memref.cast %part : memref<2x?xi32, strided<[4, 2], offset: ?>> to memref<*xi32>
  call @printMemrefI32(%0) : (memref<*xi32>) -> ()
  %rank = memref.rank %0 : memref<*xi32>
  call @number(%rank) : (index) -> ()
  %size = memref.dim %0, %c1 : memref<*xi32>
  call @number(%size) : (index) -> ()

  %column = memref.subview %grid[0, 2] [3, 1] [1, 1] : memref<3x4xi32> to memref<3xi32, strided<[4], offset: 2>>
  %1 = memref.cast %column : memref<3xi32, strided<[4], offset: 2>> to memref<*xi32>
  call @printMemrefI32(%1) : (memref<*xi32>) -> ()

  %turned = memref.transpose %grid (i, j) -> (j, i) : memref<3x4xi32> to memref<4x3xi32, strided<[1, 4]>>
  %copy = memref.alloc(%c4) : memref<?x3xi32>
  memref.copy %turned, %copy : memref<4x3xi32, strided<[1, 4]>> to memref<?x3xi32>
  %cube = memref.expand_shape %copy [[0, 1], [2]] output_shape [%c2, 2, 3] : memref<?x3xi32> into memref<?x2x3xi32>
  %2 = memref.cast %cube : memref<?x2x3xi32> to memref<*xi32>
  call @printMemrefI32(%2) : (memref<*xi32>) -> ()
  %row = memref.collapse_shape %cube [[0, 1, 2]] : memref<?x2x3xi32> into memref<?xi32>
  %3 = memref.cast %row : memref<?xi32> to memref<*xi32>
  call @printMemrefI32(%3) : (memref<*xi32>) -> ()

  %shape = memref.get_global @shape : memref<2xindex>
  %pairs = memref.reshape %grid(%shape) : (memref<3x4xi32>, memref<2xindex>) -> memref<?x?xi32>
  %4 = memref.cast %pairs : memref<?x?xi32> to memref<*xi32>
  call @printMemrefI32(%4) : (memref<*xi32>) -> ()

  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %part
    : memref<2x?xi32, strided<[4, 2], offset: ?>> -> memref<i32>, index, index, index, index, index
  %back = memref.reinterpret_cast %base to offset: [%offset], sizes: [3], strides: [-2]
    : memref<i32> to memref<3xi32, strided<[-2], offset: ?>>
  %last = memref.load %back[%c2] : memref<3xi32, strided<[-2], offset: ?>>
  %index = arith.index_cast %last : i32 to index
  call @number(%index) : (index) -> ()
  %5 = memref.cast %base : memref<i32> to memref<*xi32>
  call @printMemrefI32(%5) : (memref<*xi32>) -> ()

  %bytes = memref.alloca() : memref<16xi8>
  %floats = memref.view %bytes[%c4][] : memref<16xi8> to memref<1xvector<2xf32>>
  %ints = memref.view %bytes[%c4][%c2] : memref<16xi8> to memref<?xi32>
  %both = arith.constant dense<[1.0, -2.0]> : vector<2xf32>
  memref.store %both, %floats[%c0] : memref<1xvector<2xf32>>
  %old = memref.atomic_rmw addi %last, %ints[%c0] : (i32, memref<?xi32>) -> i32
  %older = memref.generic_atomic_rmw %ints[%c1] : memref<?xi32> {
  ^update(%value: i32):
    %new = arith.xori %value, %old : i32
    memref.atomic_yield %new : i32
  }
  %seen = arith.index_cast %older : i32 to index
  call @number(%seen) : (index) -> ()
  %6 = memref.cast %ints : memref<?xi32> to memref<*xi32>
  call @printMemrefI32(%6) : (memref<*xi32>) -> ()
  memref.dealloc %copy : memref<?x3xi32>
  return
}
