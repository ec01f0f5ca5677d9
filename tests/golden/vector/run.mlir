// run: main
func.func @main() {
  %byte = arith.constant -1 : i8
  %size = arith.constant -1 : index
  %half = arith.constant dense<[0.1, -0.0, 65504.0]> : vector<3xf16>
  %wide = arith.constant dense<[[[1.0e-7, 1234567.0]], [[0x7FF0000000000000, 2.5]]]> : vector<2x1x2xf64>
  %odd = arith.constant dense<[-4, 3]> : vector<2xi3>
  %bits = arith.constant dense<[true, false]> : vector<2xi1>
  %one = arith.constant dense<5> : vector<i32>
  vector.print %byte : i8 punctuation <comma>
  vector.print %size : index
  vector.print %half : vector<3xf16>
  vector.print %wide : vector<2x1x2xf64>
  vector.print %odd : vector<2xi3>
  vector.print punctuation <open>
  vector.print %bits : vector<2xi1> punctuation <no_punctuation>
  vector.print punctuation <close>
  vector.print str "no line break"
  vector.print
  vector.print %one : vector<i32>
  return
}

// -----

func.func @main() {
  %i = arith.constant 1 : index
  %x = arith.constant 9 : i32
  %r = arith.constant dense<[7, 8]> : vector<2xi32>
  %c = arith.constant dense<[[7], [8]]> : vector<2x1xi32>
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %0 = vector.broadcast %c : vector<2x1xi32> to vector<2x2x3xi32>
  vector.print %0 : vector<2x2x3xi32>
  %1 = vector.extract %m[1, %i] : i32 from vector<2x3xi32>
  vector.print %1 : i32
  %2 = vector.insert %x, %m[0, %i] : i32 into vector<2x3xi32>
  vector.print %2 : vector<2x3xi32>
  %e:2 = vector.to_elements %r : vector<2xi32>
  %3 = vector.from_elements %e#1, %x, %e#0 : vector<3xi32>
  vector.print %3 : vector<3xi32>
  %4 = vector.step : vector<3xindex>
  vector.print %4 : vector<3xindex>
  %5 = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi32> to vector<2x2xi32>
  vector.print %5 : vector<2x2xi32>
  %6 = vector.insert_strided_slice %r, %m {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  vector.print %6 : vector<2x3xi32>
  %7 = vector.shuffle %m, %m [3, 0, 1] : vector<2x3xi32>, vector<2x3xi32>
  vector.print %7 : vector<3x3xi32>
  %both = vector.interleave %m, %m : vector<2x3xi32> -> vector<2x6xi32>
  vector.print %both : vector<2x6xi32>
  %even, %odd = vector.deinterleave %r : vector<2xi32> -> vector<1xi32>
  vector.print %odd : vector<1xi32>
  %8 = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  vector.print %8 : vector<3x2xi32>
  %9 = vector.shape_cast %m : vector<2x3xi32> to vector<3x2xi32>
  vector.print %9 : vector<3x2xi32>
  %10 = vector.bitcast %r : vector<2xi32> to vector<4xi16>
  vector.print %10 : vector<4xi16>
  %11 = vector.bitcast %r : vector<2xi32> to vector<1xi64>
  vector.print %11 : vector<1xi64>
  return
}

// -----

func.func @main() {
  %x = arith.constant 100 : i32
  %r = arith.constant dense<[10, 20]> : vector<2xi32>
  %v = arith.constant dense<[3, -1, 2]> : vector<3xi32>
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %f = arith.constant dense<[1.5, 0x7FC00000]> : vector<2xf32>
  %b = arith.constant dense<[100, -100, 100]> : vector<3xi8>
  %k = arith.constant dense<[true, false, true]> : vector<3xi1>
  %none = vector.constant_mask [0] : vector<3xi1>
  %box = vector.constant_mask [1, 2] : vector<2x3xi1>
  %0 = vector.fma %f, %f, %f : vector<2xf32>
  vector.print %0 : vector<2xf32>
  %1 = vector.reduction <add>, %v, %x : vector<3xi32> into i32
  vector.print %1 : i32
  %2 = vector.reduction <minui>, %v : vector<3xi32> into i32
  vector.print %2 : i32
  %3 = vector.reduction <maxnumf>, %f : vector<2xf32> into f32
  vector.print %3 : f32
  %4 = vector.reduction <maximumf>, %f : vector<2xf32> into f32
  vector.print %4 : f32
  %5 = vector.mask %k { vector.reduction <mul>, %v : vector<3xi32> into i32 } : vector<3xi1> -> i32
  vector.print %5 : i32
  %6 = vector.mask %none { vector.reduction <minsi>, %v : vector<3xi32> into i32 } : vector<3xi1> -> i32
  vector.print %6 : i32
  %7 = vector.multi_reduction <add>, %m, %r [1] : vector<2x3xi32> to vector<2xi32>
  vector.print %7 : vector<2xi32>
  %8 = vector.mask %box { vector.multi_reduction <add>, %m, %r [1] : vector<2x3xi32> to vector<2xi32> } : vector<2x3xi1> -> vector<2xi32>
  vector.print %8 : vector<2xi32>
  %9 = vector.outerproduct %r, %v : vector<2xi32>, vector<3xi32>
  vector.print %9 : vector<2x3xi32>
  %10 = vector.mask %box { vector.outerproduct %r, %v, %m : vector<2xi32>, vector<3xi32> } : vector<2x3xi1> -> vector<2x3xi32>
  vector.print %10 : vector<2x3xi32>
  %11 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %b, %b, %x : vector<3xi8>, vector<3xi8> into i32
  vector.print %11 : i32
  %12 = vector.mask %box { vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %m, %v, %r : vector<2x3xi32>, vector<3xi32> into vector<2xi32> } : vector<2x3xi1> -> vector<2xi32>
  vector.print %12 : vector<2xi32>
  return
}

// -----

func.func @main() {
  %r = arith.constant dense<[10, 20]> : vector<2xi32>
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %with:2 = vector.scan <add>, %m, %r {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  vector.print %with#0 : vector<2x3xi32>
  vector.print %with#1 : vector<2xi32>
  %without:2 = vector.scan <add>, %m, %r {inclusive = false, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  vector.print %without#0 : vector<2x3xi32>
  vector.print %without#1 : vector<2xi32>
  return
}

// -----

func.func @main() {
  %c3 = arith.constant 3 : index
  %r = arith.constant dense<[7, 8]> : vector<2xi32>
  %s = arith.constant dense<1> : vector<[4]xi32>
  %0 = vector.vscale
  vector.print %0 : index
  %1 = vector.create_mask %c3 : vector<[4]xi1>
  vector.print %1 : vector<[4]xi1>
  %t = vector.scalable.insert %r, %s[2] : vector<2xi32> into vector<[4]xi32>
  vector.print %t : vector<[4]xi32>
  %2 = vector.scalable.extract %t[2] : vector<2xi32> from vector<[4]xi32>
  vector.print %2 : vector<2xi32>
  return
}

// -----

memref.global "private" @data : memref<2x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7]]>

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %b = memref.get_global @data : memref<2x4xi32>
  %k = arith.constant dense<[true, false, true]> : vector<3xi1>
  %v = arith.constant dense<[-1, -2, -3]> : vector<3xi32>
  %at = arith.constant dense<[1, 100, -2]> : vector<3xi32>
  %0 = vector.load %b[%c0, %c1] : memref<2x4xi32>, vector<2x2xi32>
  vector.print %0 : vector<2x2xi32>
  %1 = vector.load %b[%c0, %c2] : memref<2x4xi32>, vector<3xi32>
  vector.print %1 : vector<3xi32>
  %2 = vector.maskedload %b[%c1, %c0], %k, %v : memref<2x4xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %2 : vector<3xi32>
  %3 = vector.expandload %b[%c1, %c2], %k, %v : memref<2x4xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %3 : vector<3xi32>
  %4 = vector.gather %b[%c1, %c2][%at], %k, %v : memref<2x4xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %4 : vector<3xi32>
  %whole = vector.type_cast %b : memref<2x4xi32> to memref<vector<2x4xi32>>
  vector.store %v, %b[%c0, %c1] : memref<2x4xi32>, vector<3xi32>
  vector.maskedstore %b[%c1, %c0], %k, %v : memref<2x4xi32>, vector<3xi1>, vector<3xi32>
  %5 = memref.load %whole[] : memref<vector<2x4xi32>>
  vector.print %5 : vector<2x4xi32>
  vector.compressstore %b[%c0, %c0], %k, %v : memref<2x4xi32>, vector<3xi1>, vector<3xi32>
  vector.scatter %b[%c1, %c2][%at], %k, %v : memref<2x4xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32>
  %6 = memref.load %whole[] : memref<vector<2x4xi32>>
  vector.print %6 : vector<2x4xi32>
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant -1 : i32
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %box = vector.constant_mask [1, 2] : vector<2x3xi1>
  %nines = arith.constant dense<9> : vector<3x2xi32>
  %0 = vector.transfer_read %t[%c1, %c1], %pad : tensor<2x3xi32>, vector<2x3xi32>
  vector.print %0 : vector<2x3xi32>
  %1 = vector.transfer_read %t[%c0, %c1], %pad {permutation_map = affine_map<(i, j) -> (i, 0)>} : tensor<2x3xi32>, vector<2x3xi32>
  vector.print %1 : vector<2x3xi32>
  %2 = vector.transfer_read %t[%c0, %c0], %pad, %box {permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<2x3xi32>, vector<3x2xi32>
  vector.print %2 : vector<3x2xi32>
  %u = vector.transfer_write %nines, %t[%c1, %c1] : vector<3x2xi32>, tensor<2x3xi32>
  %w = vector.mask %box { vector.transfer_write %nines, %u[%c0, %c0] {permutation_map = affine_map<(i, j) -> (j, i)>} : vector<3x2xi32>, tensor<2x3xi32> } : vector<2x3xi1> -> tensor<2x3xi32>
  %3 = vector.transfer_read %w[%c0, %c0], %pad : tensor<2x3xi32>, vector<2x3xi32>
  vector.print %3 : vector<2x3xi32>
  %4 = vector.transfer_read %t[%c1, %c1], %pad : tensor<2x3xi32>, vector<i32>
  vector.print %4 : vector<i32>
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant dense<-1> : vector<2xi32>
  %m = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : vector<3x2xi32>
  %rows = memref.alloca() : memref<2xvector<2xi32>>
  vector.transfer_write %m, %rows[%c0] : vector<3x2xi32>, memref<2xvector<2xi32>>
  %0 = vector.transfer_read %rows[%c0], %pad : memref<2xvector<2xi32>>, vector<3x2xi32>
  vector.print %0 : vector<3x2xi32>
  vector.store %pad, %rows[%c0] : memref<2xvector<2xi32>>, vector<2xi32>
  %1 = vector.load %rows[%c0] : memref<2xvector<2xi32>>, vector<2xi32>
  vector.print %1 : vector<2xi32>
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant -1 : i32
  %t = arith.constant dense<[1, 2]> : tensor<2xi32>
  %k = arith.constant dense<[true, false, true]> : vector<3xi1>
  %nines = arith.constant dense<9> : vector<3xi32>
  %at = arith.constant dense<[1, 7, 0]> : vector<3xi32>
  %0 = vector.mask %k, %nines { vector.transfer_read %t[%c0], %pad : tensor<2xi32>, vector<3xi32> } : vector<3xi1> -> vector<3xi32>
  vector.print %0 : vector<3xi32>
  %u = vector.scatter %t[%c0][%at], %k, %at : tensor<2xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> -> tensor<2xi32>
  %1 = vector.gather %u[%c0][%at], %k, %nines : tensor<2xi32>, vector<3xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.print %1 : vector<3xi32>
  return
}

// -----

func.func @main() {
  %c1 = arith.constant 1 : index
  %b = memref.alloca() : memref<4xi32>
  %0 = vector.load %b[%c1] : memref<4xi32>, vector<4xi32>
  return
}

// -----

func.func @main() {
  %c1 = arith.constant 1 : index
  %pad = arith.constant 0 : i32
  %b = memref.alloca() : memref<2x4xi32>
  %0 = vector.transfer_read %b[%c1, %c1], %pad {in_bounds = [true]} : memref<2x4xi32>, vector<4xi32>
  return
}

// -----

func.func @main() {
  %c4 = arith.constant 4 : index
  %v = arith.constant dense<1> : vector<4xi32>
  %0 = vector.extract %v[%c4] : i32 from vector<4xi32>
  vector.print %0 : i32
  return
}

// -----

func.func @main() {
  %x = arith.constant 1 : i32
  %0 = vector.broadcast %x : i32 to vector<1000000x1000000xi32>
  return
}

// -----

// A transfer moves the bits of its rows, whatever their elements are.
func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %pad = arith.constant 255 : i16
  %t = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi16>
  %bytes = vector.transfer_read %t[%c0, %c1], %pad : tensor<2x3xi16>, vector<2x6xi8>
  vector.print %bytes : vector<2x6xi8>
  %word = arith.constant dense<0x00080007> : vector<1xi32>
  %written = vector.transfer_write %word, %t[%c1, %c1] : vector<1xi32>, tensor<2x3xi16>
  %all = vector.transfer_read %written[%c0, %c0], %pad : tensor<2x3xi16>, vector<2x3xi16>
  vector.print %all : vector<2x3xi16>

  %floats = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %zero = arith.constant 0.0 : f32
  %first = vector.constant_mask [1] : vector<2xi1>
  %bits = vector.transfer_read %floats[%c0], %zero, %first : tensor<2xf32>, vector<2xi32>
  vector.print %bits : vector<2xi32>

  %m = memref.alloca() : memref<2xvector<2xi16>>
  %words = arith.constant dense<[[0x00020001], [0x00040003]]> : vector<2x1xi32>
  vector.transfer_write %words, %m[%c0] : vector<2x1xi32>, memref<2xvector<2xi16>>
  %second = memref.load %m[%c1] : memref<2xvector<2xi16>>
  vector.print %second : vector<2xi16>
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0 : i16
  %t = arith.constant dense<1> : tensor<2xi16>
  %half = vector.constant_mask [1] : vector<4xi1>
  %0 = vector.transfer_read %t[%c0], %pad, %half : tensor<2xi16>, vector<4xi8>
  return
}
