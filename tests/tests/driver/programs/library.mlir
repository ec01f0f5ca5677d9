// The runner's own functions.
func.func private @printF32(f32)
func.func private @printF64(f64)
func.func private @printU64(i64)
func.func private @printOpen()
func.func private @printComma()
func.func private @printClose()
func.func private @printNewline()
func.func private @printMemrefI64(memref<*xi64>)
func.func private @printMemrefC32(memref<*xcomplex<f32>>)
func.func private @printMemrefBF16(memref<*xbf16>) attributes {llvm.emit_c_interface}
func.func private @printMemrefI8(memref<*xi8>) attributes {llvm.emit_c_interface}
func.func private @printMemrefShapeI64(memref<*xi64>) attributes {llvm.emit_c_interface}
func.func private @printMemref1dI64(memref<?xi64>) attributes {llvm.emit_c_interface}
func.func private @printMemrefVector4x4xf32(memref<1x1xvector<4x4xf32>>) attributes {llvm.emit_c_interface}
func.func private @verifyMemRefI64(memref<*xi64>, memref<*xi64>) -> i64 attributes {llvm.emit_c_interface}
func.func private @stdSortI64(index, memref<?xi64>) attributes {llvm.emit_c_interface}
func.func private @shuffle(memref<?xi64>, i64) attributes {llvm.emit_c_interface}
func.func private @rtsrand(i64) -> i64
func.func private @rtrand(i64, i64) -> i64
func.func private @rtdrand(i64)
func.func private @rtclock() -> f64

memref.global @floats : memref<7xf64> = dense<[0.0001, 0.00001234567, 999999.5, 100000.0, -0.0, 1.0e100, 0xFFF0000000000000]>
memref.global @bounds : memref<4xi64> = dense<[6, 4294967295, 1000000000000, -1]>
memref.global @complex : memref<2xcomplex<f32>> = dense<[(1.0, -2.5), (0.0, 3.0)]>
memref.global @brains : memref<2xbf16> = dense<[0.1, 300.0]>
memref.global @letters : memref<2xi8> = dense<[104, 105]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c7 = arith.constant 7 : index
  %c8 = arith.constant 8 : index
  %floats = memref.get_global @floats : memref<7xf64>
  scf.for %i = %c0 to %c7 step %c1 {
    %double = memref.load %floats[%i] : memref<7xf64>
    %single = arith.truncf %double : f64 to f32
    func.call @printOpen() : () -> ()
    func.call @printF64(%double) : (f64) -> ()
    func.call @printComma() : () -> ()
    func.call @printF32(%single) : (f32) -> ()
    func.call @printClose() : () -> ()
    func.call @printNewline() : () -> ()
  }

  %seed = arith.constant 2024 : i64
  %random = call @rtsrand(%seed) : (i64) -> i64
  %bounds = memref.get_global @bounds : memref<4xi64>
  scf.for %i = %c0 to %c4 step %c1 {
    %most = memref.load %bounds[%i] : memref<4xi64>
    %drawn = func.call @rtrand(%random, %most) : (i64, i64) -> i64
    func.call @printU64(%drawn) : (i64) -> ()
    func.call @printNewline() : () -> ()
  }
  %odd = memref.alloc(%c7) : memref<?xi64>
  %even = memref.alloc(%c8) : memref<?xi64>
  %sorted = memref.alloc(%c8) : memref<?xi64>
  call @shuffle(%odd, %random) : (memref<?xi64>, i64) -> ()
  call @shuffle(%even, %random) : (memref<?xi64>, i64) -> ()
  call @rtdrand(%random) : (i64) -> ()
  call @printMemref1dI64(%odd) : (memref<?xi64>) -> ()
  call @printMemref1dI64(%even) : (memref<?xi64>) -> ()
  memref.copy %even, %sorted : memref<?xi64> to memref<?xi64>
  call @stdSortI64(%c7, %sorted) : (index, memref<?xi64>) -> ()
  %0 = memref.cast %even : memref<?xi64> to memref<*xi64>
  %1 = memref.cast %sorted : memref<?xi64> to memref<*xi64>
  call @printMemrefI64(%1) : (memref<*xi64>) -> ()
  %errors = call @verifyMemRefI64(%0, %1) : (memref<*xi64>, memref<*xi64>) -> i64
  call @printU64(%errors) : (i64) -> ()
  call @printNewline() : () -> ()
  call @printMemrefShapeI64(%1) : (memref<*xi64>) -> ()
  call @printNewline() : () -> ()

  %complex = memref.get_global @complex : memref<2xcomplex<f32>>
  %2 = memref.cast %complex : memref<2xcomplex<f32>> to memref<*xcomplex<f32>>
  call @printMemrefC32(%2) : (memref<*xcomplex<f32>>) -> ()
  %brains = memref.get_global @brains : memref<2xbf16>
  %3 = memref.cast %brains : memref<2xbf16> to memref<*xbf16>
  call @printMemrefBF16(%3) : (memref<*xbf16>) -> ()
  %letters = memref.get_global @letters : memref<2xi8>
  %4 = memref.cast %letters : memref<2xi8> to memref<*xi8>
  call @printMemrefI8(%4) : (memref<*xi8>) -> ()
  %matrices = memref.alloca() : memref<1x1xvector<4x4xf32>>
  %matrix = arith.constant dense<1.5> : vector<4x4xf32>
  memref.store %matrix, %matrices[%c0, %c0] : memref<1x1xvector<4x4xf32>>
  call @printMemrefVector4x4xf32(%matrices) : (memref<1x1xvector<4x4xf32>>) -> ()

  %now = call @rtclock() : () -> f64
  %past = arith.constant 1.0e9 : f64
  %is_later = arith.cmpf ogt, %now, %past : f64
  %truth = arith.extui %is_later : i1 to i64
  call @printU64(%truth) : (i64) -> ()
  call @printNewline() : () -> ()
  return
}
