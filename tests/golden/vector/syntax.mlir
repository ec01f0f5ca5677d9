func.func @elements(%x: f32, %z: vector<f32>, %v: vector<4xf32>, %m: vector<2x4xf32>, %s: vector<[4]xf32>, %i: index) {
  %0 = vector.broadcast %x : f32 to vector<f32>
  %1 = vector.broadcast %v {tag} : vector<4xf32> to vector<[2]x4xf32>
  %2 = vector.extract %m[1] : vector<4xf32> from vector<2x4xf32>
  %3 = vector.extract %m[%i, -1] {tag} : f32 from vector<2x4xf32>
  %4 = vector.extract %z[] : f32 from vector<f32>
  %5 = vector.insert %x, %m[1, %i] {tag} : f32 into vector<2x4xf32>
  %6 = vector.insert %v, %m[0] : vector<4xf32> into vector<2x4xf32>
  %7 = vector.insert %x, %z[] : f32 into vector<f32>
  %8:4 = vector.to_elements %v {tag} : vector<4xf32>
  %9 = vector.from_elements %8#1, %x {tag} : vector<1x2xf32>
  %10 = vector.scalable.insert %v, %s[8] {tag} : vector<4xf32> into vector<[4]xf32>
  %11 = vector.scalable.extract %s[2] {tag} : vector<2xf32> from vector<[4]xf32>
  %12 = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x4xf32> to vector<2x2xf32>
  %13 = vector.insert_strided_slice %v, %m {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  %14 = vector.step {tag} : vector<[4]xindex>
  %15 = vector.vscale
  %16 = vector.vscale {tag}
  %four = arith.constant 4 : index
  %17 = arith.muli %15, %four : index
  return
}

// -----

func.func @rearranging(%z: vector<f32>, %v: vector<4xf32>, %m: vector<2x4xf32>, %s: vector<2x[4]xf32>, %b: memref<3x4xf32>) {
  %0 = vector.shuffle %v, %v [7, -1, 0] {tag} : vector<4xf32>, vector<4xf32>
  %1 = vector.shuffle %z, %z [1, 0] : vector<f32>, vector<f32>
  %2 = vector.interleave %z, %z {tag} : vector<f32> -> vector<2xf32>
  %3 = vector.interleave %s, %s : vector<2x[4]xf32> -> vector<2x[8]xf32>
  %4, %5 = vector.deinterleave %m {tag} : vector<2x4xf32> -> vector<2x2xf32>
  %6 = vector.transpose %s, [1, 0] {tag} : vector<2x[4]xf32> to vector<[4]x2xf32>
  %7 = vector.transpose %z, [] : vector<f32> to vector<f32>
  %8 = vector.shape_cast %s : vector<2x[4]xf32> to vector<[8]xf32>
  %9 = vector.bitcast %m : vector<2x4xf32> to vector<2x16xi8>
  %10 = vector.type_cast %b : memref<3x4xf32> to memref<vector<3x4xf32>>
  return
}

// -----

#lhs = affine_map<(i, j, k) -> (i, k)>
#rhs = affine_map<(i, j, k) -> (k, j)>
#acc = affine_map<(i, j, k) -> (i, j)>
#line = affine_map<(k) -> (k)>
func.func @arithmetic(%x: f32, %z: vector<f32>, %v: vector<4xf32>, %m: vector<4x4xf32>, %h: vector<4xf16>) {
  %0 = vector.fma %v, %v, %v {tag} : vector<4xf32>
  %1 = vector.reduction <add>, %v : vector<4xf32> into f32
  %2 = vector.reduction <maximumf>, %v, %x fastmath<nnan,ninf> {tag} : vector<4xf32> into f32
  %3 = vector.reduction #vector.kind<mul>, %z : vector<f32> into f32
  %4 = vector.multi_reduction <minnumf>, %m, %v {tag} [1] : vector<4x4xf32> to vector<4xf32>
  %5 = vector.multi_reduction <add>, %m, %x [0, 1] : vector<4x4xf32> to f32
  %6:2 = vector.scan <add>, %m, %v {inclusive = true, reduction_dim = 1} : vector<4x4xf32>, vector<4xf32>
  %7 = vector.outerproduct %v, %v : vector<4xf32>, vector<4xf32>
  %8 = vector.outerproduct %v, %v, %m : vector<4xf32>, vector<4xf32>
  %9 = vector.outerproduct %v, %x, %v {kind = #vector.kind<maxnumf>, tag} : vector<4xf32>, f32
  %10 = vector.contract {indexing_maps = [#lhs, #rhs, #acc], iterator_types = ["parallel", "parallel", "reduction"]} %m, %m, %m : vector<4x4xf32>, vector<4x4xf32> into vector<4x4xf32>
  %11 = vector.contract {indexing_maps = [#line, #line, affine_map<(k) -> ()>], iterator_types = ["reduction"], kind = #vector.kind<maxnumf>, first} %h, %h, %x {second} : vector<4xf16>, vector<4xf16> into f32
  return
}

// -----

func.func @memory(%b: memref<?x?xf32>, %t: tensor<?xf32>, %i: index, %v: vector<4xf32>, %k: vector<4xi1>, %at: vector<4xi32>) {
  %0 = vector.load %b[%i, %i] : memref<?x?xf32>, vector<2x4xf32>
  %1 = vector.load %b[%i, %i] {alignment = 16, nontemporal = true} : memref<?x?xf32>, vector<f32>
  vector.store %v, %b[%i, %i] {nontemporal = false} : memref<?x?xf32>, vector<4xf32>
  %2 = vector.maskedload %b[%i, %i], %k, %v {alignment = 4} : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %b[%i, %i], %k, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.expandload %b[%i, %i], %k, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %b[%i, %i], %k, %v : memref<?x?xf32>, vector<4xi1>, vector<4xf32>
  %4 = vector.gather %t[%i][%at], %k, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %b[%i, %i][%at], %k, %v : memref<?x?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %5 = vector.scatter %t[%i][%at], %k, %v : tensor<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> -> tensor<?xf32>
  return
}

// -----

func.func @transfers(%b: memref<?x?xf32>, %t: tensor<?x?xf32>, %z: memref<f32>, %n: memref<?xvector<4xf32>>, %i: index, %x: f32, %v: vector<4xf32>, %k: vector<4xi1>, %w: vector<2x4xi1>) {
  %0 = vector.transfer_read %b[%i, %i], %x : memref<?x?xf32>, vector<4xf32>
  %1 = vector.transfer_read %t[%i, %i], %x, %w {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (j, i)>} : tensor<?x?xf32>, vector<4x2xf32>
  %2 = vector.transfer_read %b[%i, %i], %x, %k {in_bounds = [false, false], permutation_map = affine_map<(i, j) -> (0, i)>, tag} : memref<?x?xf32>, vector<3x4xf32>
  %3 = vector.transfer_read %z[], %x : memref<f32>, vector<f32>
  %4 = vector.transfer_read %z[], %x {permutation_map = affine_map<() -> (0)>} : memref<f32>, vector<1xf32>
  %5 = vector.transfer_read %n[%i], %v : memref<?xvector<4xf32>>, vector<2x4xf32>
  %6 = vector.transfer_read %b[%i, %i], %x {permutation_map = affine_map<(i, j) -> (j)>} : memref<?x?xf32>, vector<[4]xf32>
  vector.transfer_write %v, %b[%i, %i] : vector<4xf32>, memref<?x?xf32>
  %7 = vector.transfer_write %1, %t[%i, %i], %w {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, i)>} : vector<4x2xf32>, tensor<?x?xf32>
  vector.transfer_write %3, %z[] : vector<f32>, memref<f32>
  vector.transfer_write %5, %n[%i] {in_bounds = [true]} : vector<2x4xf32>, memref<?xvector<4xf32>>
  return
}

// -----

func.func @masks(%b: memref<?xf32>, %t: tensor<?xf32>, %i: index, %x: f32, %v: vector<4xf32>) {
  %0 = vector.constant_mask [2, 4] {tag} : vector<4x[4]xi1>
  %1 = vector.constant_mask [1] : vector<i1>
  %2 = vector.create_mask %i, %i {tag} : vector<4x[4]xi1>
  %k = vector.create_mask %i : vector<4xi1>
  %3 = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  %4 = vector.mask %k, %v { vector.transfer_read %b[%i], %x : memref<?xf32>, vector<4xf32> } {tag} : vector<4xi1> -> vector<4xf32>
  vector.mask %k { vector.transfer_write %v, %b[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %5 = vector.mask %k { %r = vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<?xf32>
    vector.yield %r : tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  vector.mask %k {} : vector<4xi1>
  %6:2 = vector.mask %k { vector.yield %v, %x : vector<4xf32>, f32 } : vector<4xi1> -> (vector<4xf32>, f32)
  %7 = vector.mask %k, %v { vector.yield %4 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @printing(%x: ui8, %v: vector<2x[4]xf32>) {
  vector.print %x : ui8
  vector.print %v : vector<2x[4]xf32> punctuation <no_punctuation> {tag}
  vector.print punctuation <comma>
  vector.print punctuation <newline>
  vector.print str "done\n"
  vector.print
  return
}
