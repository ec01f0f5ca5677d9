module {
  func.func private @iterate(%arg0: memref<2x1xf64>, %arg1: memref<2x1xf64>, %arg2: memref<2x2xf64>, %arg3: index) -> (memref<2x1xf64>, memref<2x1xf64>) attributes {no_inline} {
    %cst = arith.constant 0.000000e+00 : f64
    %c2 = arith.constant 2 : index
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %0:2 = scf.for %arg4 = %c0 to %arg3 step %c1 iter_args(%arg5 = %arg0, %arg6 = %arg1) -> (memref<2x1xf64>, memref<2x1xf64>) {
      %alloc = memref.alloc() : memref<2x1xf64>
      scf.for %arg7 = %c0 to %c2 step %c1 {
        %1 = scf.for %arg8 = %c0 to %c2 step %c1 iter_args(%arg9 = %cst) -> (f64) {
          %2 = memref.load %arg2[%arg7, %arg8] : memref<2x2xf64>
          %3 = memref.load %arg5[%arg8, %c0] : memref<2x1xf64>
          %4 = arith.mulf %2, %3 : f64
          %5 = arith.addf %arg9, %4 : f64
          scf.yield %5 : f64
        }
        memref.store %1, %alloc[%arg7, %c0] : memref<2x1xf64>
      }
      %alloc_0 = memref.alloc() : memref<2x1xf64>
      scf.for %arg7 = %c0 to %c2 step %c1 {
        %1 = memref.load %arg6[%arg7, %c0] : memref<2x1xf64>
        %2 = memref.load %alloc[%arg7, %c0] : memref<2x1xf64>
        %3 = arith.addf %1, %2 : f64
        memref.store %3, %alloc_0[%arg7, %c0] : memref<2x1xf64>
      }
      scf.yield %alloc, %alloc_0 : memref<2x1xf64>, memref<2x1xf64>
    }
    return %0#0, %0#1 : memref<2x1xf64>, memref<2x1xf64>
  }
  func.func @main() {
    %c2 = arith.constant 2 : index
    %c1 = arith.constant 1 : index
    %c0 = arith.constant 0 : index
    %c10 = arith.constant 10 : index
    %0 = memref.get_global @constant_de2062230774bbb7 : memref<2x2xf64>
    %1 = memref.get_global @constant_1ab5fb4e65fbe4f1 : memref<2x1xf64>
    %2:2 = call @iterate(%1, %1, %0, %c10) : (memref<2x1xf64>, memref<2x1xf64>, memref<2x2xf64>, index) -> (memref<2x1xf64>, memref<2x1xf64>)
    scf.for %arg0 = %c0 to %c2 step %c1 {
      %3 = memref.load %2#1[%arg0, %c0] : memref<2x1xf64>
      func.call @printF64(%3) : (f64) -> ()
      func.call @printNewline() : () -> ()
    }
    return
  }
  memref.global "private" constant @constant_de2062230774bbb7 : memref<2x2xf64> = dense<[[1.000000e+00, 1.000000e+00], [1.000000e+00, 0.000000e+00]]>
  memref.global "private" constant @constant_1ab5fb4e65fbe4f1 : memref<2x1xf64> = dense<[[1.000000e+00], [0.000000e+00]]>
  func.func private @printF64(f64)
  func.func private @printNewline()
}

