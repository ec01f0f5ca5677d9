// -----

func.func @f(%cell: memref<f32>) {
  memref.prefetch %cell[], read, locality<4>, data c.func @f(%cell: memref<f32>) {
  memref.prefetch %cell[], read, locality<4>, data : memref<f32>
  return
}

: memref<f32>
  return
}

