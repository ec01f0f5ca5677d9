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
  %c2 = arith.constant 2 : index
  %t = arith.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]> : tensor<2x3xf32>
  %x = arith.constant 9.0 : f32
  %true = arith.constant true
  %m = bufferization.to_buffer %t : tensor<2x3xf32> to memref<2x3xf32>
  %copy = bufferization.clone %m : memref<2x3xf32> to memref<2x3xf32>
  memref.store %x, %m[%c0, %c0] : memref<2x3xf32>
  %0 = bufferization.to_tensor %m : memref<2x3xf32> to tensor<2x3xf32>
  %1 = bufferization.alloc_tensor() copy(%t) : tensor<2x3xf32>
  bufferization.materialize_in_destination %1 in writable %m : (tensor<2x3xf32>, memref<2x3xf32>) -> ()
  %2 = bufferization.alloc_tensor(%c2) : tensor<?x3xf32>
  %3 = bufferization.materialize_in_destination %0 in %2 : (tensor<2x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %any3 = tensor.cast %3 : tensor<?x3xf32> to tensor<?x?xf32>
  call @show(%any3) : (tensor<?x?xf32>) -> ()
  bufferization.dealloc_tensor %3 : tensor<?x3xf32>
  %kept = bufferization.dealloc (%m, %copy, %copy : memref<2x3xf32>, memref<2x3xf32>, memref<2x3xf32>) if (%true, %true, %true) retain (%m : memref<2x3xf32>)
  %wide_kept = arith.extui %kept : i1 to i64
  call @printI64(%wide_kept) : (i64) -> ()
  call @printNewline() : () -> ()
  %4 = memref.load %m[%c0, %c0] : memref<2x3xf32>
  call @printF32(%4) : (f32) -> ()
  call @printNewline() : () -> ()
  %5 = memref.load %copy[%c0, %c0] : memref<2x3xf32>
  return
}
