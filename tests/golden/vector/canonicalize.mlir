// pipeline: builtin.module(canonicalize)
func.func @broadcasts(%x: i32, %v: vector<4xi32>, %w: vector<1x4xi32>) -> (vector<4xi32>, vector<2x[4]xi32>, vector<3x2x4xi32>, vector<2x4xi32>, vector<2x4xi32>) {
  %same = vector.broadcast %v : vector<4xi32> to vector<4xi32>
  %c = arith.constant 7 : i32
  %splat = vector.broadcast %c : i32 to vector<2x[4]xi32>
  %once = vector.broadcast %v : vector<4xi32> to vector<2x4xi32>
  %twice = vector.broadcast %once : vector<2x4xi32> to vector<3x2x4xi32>
  %row = vector.shape_cast %w : vector<1x4xi32> to vector<4xi32>
  %rows = vector.broadcast %row : vector<4xi32> to vector<2x4xi32>
  %p = ub.poison : i32
  %poison = vector.broadcast %p : i32 to vector<2x4xi32>
  return %same, %splat, %twice, %rows, %poison : vector<4xi32>, vector<2x[4]xi32>, vector<3x2x4xi32>, vector<2x4xi32>, vector<2x4xi32>
}

// -----

func.func @column_is_no_row(%v: vector<2xi32>) -> vector<2x2xi32> {
  %0 = vector.shape_cast %v : vector<2xi32> to vector<2x1xi32>
  %1 = vector.broadcast %0 : vector<2x1xi32> to vector<2x2xi32>
  return %1 : vector<2x2xi32>
}

// -----

func.func @extract_constants(%v: vector<2x3xi32>, %s: vector<[2]xi32>, %i: index) -> (i32, vector<3xi32>, i32, i32, i32, i32) {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %sevens = arith.constant dense<7> : vector<3xi32>
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %0 = vector.extract %m[%c1, 2] : i32 from vector<2x3xi32>
  %1 = vector.extract %m[1] : vector<3xi32> from vector<2x3xi32>
  %2 = vector.extract %sevens[%i] : i32 from vector<3xi32>
  %3 = vector.extract %v[%c1, %i] : i32 from vector<2x3xi32>
  %outside = vector.extract %v[0, %c3] : i32 from vector<2x3xi32>
  %perhaps_inside = vector.extract %s[%c3] : i32 from vector<[2]xi32>
  return %0, %1, %2, %3, %outside, %perhaps_inside : i32, vector<3xi32>, i32, i32, i32, i32
}

// -----

func.func @extract_of_insert(%x: i32, %r: vector<3xi32>, %m: vector<2x3xi32>, %i: index) -> (i32, i32, i32, vector<3xi32>, i32) {
  %a = vector.insert %r, %m[0] : vector<3xi32> into vector<2x3xi32>
  %b = vector.insert %x, %a[1, 1] : i32 into vector<2x3xi32>
  %0 = vector.extract %b[1, 1] : i32 from vector<2x3xi32>
  %1 = vector.extract %b[0, 2] : i32 from vector<2x3xi32>
  %2 = vector.extract %b[1, 0] : i32 from vector<2x3xi32>
  %partly_written = vector.extract %b[1] : vector<3xi32> from vector<2x3xi32>
  %c = vector.insert %x, %m[%i, 0] : i32 into vector<2x3xi32>
  %perhaps_written = vector.extract %c[1, 0] : i32 from vector<2x3xi32>
  return %0, %1, %2, %partly_written, %perhaps_written : i32, i32, i32, vector<3xi32>, i32
}

// -----

func.func @extract_of_moves(%x: i32, %y: i32, %r: vector<2xi32>, %m: vector<2x3xi32>, %n: vector<2x3xi32>) -> (i32, i32, i32, i32, vector<3xi32>, i32, i32, i32) {
  %row = vector.extract %m[1] : vector<3xi32> from vector<2x3xi32>
  %0 = vector.extract %row[2] : i32 from vector<3xi32>
  %t = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %1 = vector.extract %t[2, 0] : i32 from vector<3x2xi32>
  %flat = vector.shape_cast %m : vector<2x3xi32> to vector<6xi32>
  %2 = vector.extract %flat[4] : i32 from vector<6xi32>
  %slice = vector.extract_strided_slice %m {offsets = [1, 1], sizes = [1, 2], strides = [1, 1]} : vector<2x3xi32> to vector<1x2xi32>
  %3 = vector.extract %slice[0, 0] : i32 from vector<1x2xi32>
  %mixed = vector.shuffle %m, %n [0, 3] : vector<2x3xi32>, vector<2x3xi32>
  %4 = vector.extract %mixed[1] : vector<3xi32> from vector<2x3xi32>
  %pair = vector.from_elements %x, %y : vector<2xi32>
  %5 = vector.extract %pair[1] : i32 from vector<2xi32>
  %patched = vector.insert_strided_slice %r, %m {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  %6 = vector.extract %patched[1, 2] : i32 from vector<2x3xi32>
  %7 = vector.extract %patched[1, 0] : i32 from vector<2x3xi32>
  return %0, %1, %2, %3, %4, %5, %6, %7 : i32, i32, i32, i32, vector<3xi32>, i32, i32, i32
}

// -----

func.func @extract_of_broadcast(%x: i32, %c: vector<2x1xi32>, %i: index) -> (i32, vector<3xi32>, i32, vector<2x3xi32>) {
  %a = vector.broadcast %x : i32 to vector<2x3xi32>
  %0 = vector.extract %a[%i, 1] : i32 from vector<2x3xi32>
  %1 = vector.extract %a[%i] : vector<3xi32> from vector<2x3xi32>
  %b = vector.broadcast %c : vector<2x1xi32> to vector<4x2x3xi32>
  %2 = vector.extract %b[3, 1, 2] : i32 from vector<4x2x3xi32>
  %3 = vector.extract %b[3] : vector<2x3xi32> from vector<4x2x3xi32>
  return %0, %1, %2, %3 : i32, vector<3xi32>, i32, vector<2x3xi32>
}

// -----

func.func @inserts(%x: i32, %y: i32, %v: vector<3xi32>, %w: vector<1x3xi32>) -> (vector<3xi32>, vector<3xi32>, vector<1x3xi32>, vector<3xi32>, vector<3xi32>, vector<3xi32>) {
  %c1 = arith.constant 1 : index
  %nine = arith.constant 9 : i32
  %zeros = arith.constant dense<0> : vector<3xi32>
  %0 = vector.insert %nine, %zeros[%c1] : i32 into vector<3xi32>
  %lost = vector.insert %x, %v[1] : i32 into vector<3xi32>
  %1 = vector.insert %y, %lost[%c1] : i32 into vector<3xi32>
  %2 = vector.insert %v, %w[0] : vector<3xi32> into vector<1x3xi32>
  %all = vector.broadcast %x : i32 to vector<3xi32>
  %3 = vector.insert %x, %all[2] : i32 into vector<3xi32>
  %4 = vector.insert %x, %v[-1] : i32 into vector<3xi32>
  %5 = vector.insert %v, %zeros[] : vector<3xi32> into vector<3xi32>
  return %0, %1, %2, %3, %4, %5 : vector<3xi32>, vector<3xi32>, vector<1x3xi32>, vector<3xi32>, vector<3xi32>, vector<3xi32>
}

// -----

func.func @insert_everything(%x: i32, %y: i32, %v: vector<2xi32>, %m: vector<2x2xi32>) -> (vector<2xi32>, vector<2x2xi32>) {
  %a = vector.insert %x, %v[1] : i32 into vector<2xi32>
  %b = vector.insert %y, %a[0] : i32 into vector<2xi32>
  %c = vector.insert %v, %m[0] : vector<2xi32> into vector<2x2xi32>
  %d = vector.insert %v, %c[1] : vector<2xi32> into vector<2x2xi32>
  return %b, %d : vector<2xi32>, vector<2x2xi32>
}

// -----

func.func @insert_equal_rows(%x: i32, %m: vector<2x2xi32>) -> vector<2x2xi32> {
  %first = vector.broadcast %x : i32 to vector<2xi32>
  %second = vector.broadcast %x : i32 to vector<2xi32>
  %0 = vector.insert %first, %m[0] : vector<2xi32> into vector<2x2xi32>
  %1 = vector.insert %second, %0[1] : vector<2xi32> into vector<2x2xi32>
  return %1 : vector<2x2xi32>
}

// -----

func.func @elements(%x: i32, %y: i32, %v: vector<2xi32>, %m: vector<1x2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, i32, i32) {
  %c = arith.constant dense<[1, 2]> : vector<2xi32>
  %k:2 = vector.to_elements %c : vector<2xi32>
  %0 = vector.from_elements %k#1, %k#0 : vector<2xi32>
  %1 = vector.from_elements %x, %x : vector<2xi32>
  %e:2 = vector.to_elements %v : vector<2xi32>
  %2 = vector.from_elements %e#0, %e#1 : vector<2xi32>
  %swapped = vector.from_elements %e#1, %e#0 : vector<2xi32>
  %a = vector.extract %m[0, 0] : i32 from vector<1x2xi32>
  %b = vector.extract %m[0, 1] : i32 from vector<1x2xi32>
  %3 = vector.from_elements %a, %b : vector<2xi32>
  %pair = vector.from_elements %x, %y : vector<2xi32>
  %4:2 = vector.to_elements %pair : vector<2xi32>
  %5:2 = vector.to_elements %1 : vector<2xi32>
  return %0, %1, %2, %swapped, %3, %4#1, %5#1 : vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<2xi32>, i32, i32
}

// -----

func.func @moved_constants() -> (vector<3x2xi32>, vector<6xi32>, vector<2x2xi32>, vector<2x3xi32>, vector<3x3xi32>, vector<1xi64>) {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %z = arith.constant dense<0> : vector<1x3xi32>
  %r = arith.constant dense<[8, 9]> : vector<2xi32>
  %s = arith.constant dense<1> : vector<2xi32>
  %0 = vector.transpose %m, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %1 = vector.shape_cast %m : vector<2x3xi32> to vector<6xi32>
  %2 = vector.extract_strided_slice %m {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi32> to vector<2x2xi32>
  %3 = vector.insert_strided_slice %r, %m {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  %4 = vector.shuffle %m, %z [1, 2, -1] : vector<2x3xi32>, vector<1x3xi32>
  %5 = vector.bitcast %s : vector<2xi32> to vector<1xi64>
  return %0, %1, %2, %3, %4, %5 : vector<3x2xi32>, vector<6xi32>, vector<2x2xi32>, vector<2x3xi32>, vector<3x3xi32>, vector<1xi64>
}

// -----

func.func @slices(%x: i32, %v: vector<6xi32>, %w: vector<3xi32>) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<6xi32>, vector<2xi32>, vector<6xi32>) {
  %a = vector.extract_strided_slice %v {offsets = [1], sizes = [4], strides = [1]} : vector<6xi32> to vector<4xi32>
  %0 = vector.extract_strided_slice %a {offsets = [2], sizes = [2], strides = [1]} : vector<4xi32> to vector<2xi32>
  %b = vector.insert_strided_slice %w, %v {offsets = [2], strides = [1]} : vector<3xi32> into vector<6xi32>
  %1 = vector.extract_strided_slice %b {offsets = [3], sizes = [2], strides = [1]} : vector<6xi32> to vector<2xi32>
  %across = vector.extract_strided_slice %b {offsets = [4], sizes = [2], strides = [1]} : vector<6xi32> to vector<2xi32>
  %2 = vector.insert_strided_slice %a, %v {offsets = [1], strides = [1]} : vector<4xi32> into vector<6xi32>
  %all = vector.broadcast %x : i32 to vector<6xi32>
  %3 = vector.extract_strided_slice %all {offsets = [1], sizes = [2], strides = [1]} : vector<6xi32> to vector<2xi32>
  %4 = vector.insert_strided_slice %3, %all {offsets = [4], strides = [1]} : vector<2xi32> into vector<6xi32>
  return %0, %1, %across, %2, %3, %4 : vector<2xi32>, vector<2xi32>, vector<2xi32>, vector<6xi32>, vector<2xi32>, vector<6xi32>
}

// -----

func.func @shuffles(%x: i32, %v: vector<2xi32>, %w: vector<2xi32>) -> (vector<2xi32>, vector<3xi32>, vector<2xi32>, vector<2xi32>) {
  %0 = vector.shuffle %v, %w [2, 3] : vector<2xi32>, vector<2xi32>
  %all = vector.broadcast %x : i32 to vector<2xi32>
  %1 = vector.shuffle %all, %all [3, 0, 1] : vector<2xi32>, vector<2xi32>
  %both = vector.interleave %v, %w : vector<2xi32> -> vector<4xi32>
  %2:2 = vector.deinterleave %both : vector<4xi32> -> vector<2xi32>
  return %0, %1, %2#0, %2#1 : vector<2xi32>, vector<3xi32>, vector<2xi32>, vector<2xi32>
}

// -----

func.func @transposes(%v: vector<2xi32>, %c: vector<2x3x4xi32>, %m: vector<2x2xi32>) -> (vector<2x2xi32>, vector<4x3x2xi32>, vector<2x1xi32>, vector<4x3x2xi32>, vector<2x2xi32>) {
  %t = vector.transpose %m, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %0 = vector.transpose %t, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  %u = vector.transpose %c, [1, 2, 0] : vector<2x3x4xi32> to vector<3x4x2xi32>
  %1 = vector.transpose %u, [1, 0, 2] : vector<3x4x2xi32> to vector<4x3x2xi32>
  %row = vector.shape_cast %v : vector<2xi32> to vector<1x2xi32>
  %2 = vector.transpose %row, [1, 0] : vector<1x2xi32> to vector<2x1xi32>
  %b = vector.broadcast %v : vector<2xi32> to vector<3x4x2xi32>
  %3 = vector.transpose %b, [1, 0, 2] : vector<3x4x2xi32> to vector<4x3x2xi32>
  %rows = vector.broadcast %v : vector<2xi32> to vector<2x2xi32>
  %columns = vector.transpose %rows, [1, 0] : vector<2x2xi32> to vector<2x2xi32>
  return %0, %1, %2, %3, %columns : vector<2x2xi32>, vector<4x3x2xi32>, vector<2x1xi32>, vector<4x3x2xi32>, vector<2x2xi32>
}

// -----

func.func @casts(%x: i32, %y: i32, %v: vector<2xi32>, %c: vector<2x1xi32>) -> (vector<2xi32>, vector<2xi32>, vector<6x2xi32>, vector<2xi32>, vector<2x2x1xi32>, vector<1x2xi32>, vector<2xi32>) {
  %a = vector.shape_cast %v : vector<2xi32> to vector<1x2xi32>
  %0 = vector.shape_cast %a : vector<1x2xi32> to vector<2xi32>
  %t = vector.transpose %c, [1, 0] : vector<2x1xi32> to vector<1x2xi32>
  %1 = vector.shape_cast %t : vector<1x2xi32> to vector<2xi32>
  %b = vector.broadcast %v : vector<2xi32> to vector<2x3x2xi32>
  %2 = vector.shape_cast %b : vector<2x3x2xi32> to vector<6x2xi32>
  %wrapped = vector.broadcast %c : vector<2x1xi32> to vector<1x2x1xi32>
  %3 = vector.shape_cast %wrapped : vector<1x2x1xi32> to vector<2xi32>
  %stretched = vector.broadcast %c : vector<2x1xi32> to vector<2x2xi32>
  %stays = vector.shape_cast %stretched : vector<2x2xi32> to vector<2x2x1xi32>
  %pair = vector.from_elements %x, %y : vector<2xi32>
  %4 = vector.shape_cast %pair : vector<2xi32> to vector<1x2xi32>
  %bytes = vector.bitcast %v : vector<2xi32> to vector<8xi8>
  %5 = vector.bitcast %bytes : vector<8xi8> to vector<2xi32>
  return %0, %1, %2, %3, %stays, %4, %5 : vector<2xi32>, vector<2xi32>, vector<6x2xi32>, vector<2xi32>, vector<2x2x1xi32>, vector<1x2xi32>, vector<2xi32>
}

// -----

func.func @masks(%i: index, %j: index) -> (vector<4xi1>, vector<4xi1>, vector<2x4xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<2xi1>, vector<3x2xi1>, vector<3x2xi1>) {
  %c4 = arith.constant 4 : index
  %c3 = arith.constant 3 : index
  %minus = arith.constant -3 : index
  %0 = vector.create_mask %c3 : vector<4xi1>
  %1 = vector.create_mask %c4 : vector<4xi1>
  %2 = vector.create_mask %i, %minus : vector<2x4xi1>
  %scale = vector.vscale
  %size = arith.muli %scale, %c4 : index
  %3 = vector.create_mask %size : vector<[4]xi1>
  %perhaps_partial = vector.create_mask %c4 : vector<[4]xi1>
  %4 = vector.extract_strided_slice %0 {offsets = [2], sizes = [2], strides = [1]} : vector<4xi1> to vector<2xi1>
  %box = vector.constant_mask [1, 2] : vector<2x3xi1>
  %5 = vector.transpose %box, [1, 0] : vector<2x3xi1> to vector<3x2xi1>
  %made = vector.create_mask %i, %j : vector<2x3xi1>
  %6 = vector.transpose %made, [1, 0] : vector<2x3xi1> to vector<3x2xi1>
  return %0, %1, %2, %3, %perhaps_partial, %4, %5, %6 : vector<4xi1>, vector<4xi1>, vector<2x4xi1>, vector<[4]xi1>, vector<[4]xi1>, vector<2xi1>, vector<3x2xi1>, vector<3x2xi1>
}

// -----

func.func @masking(%k: vector<2xi1>, %v: vector<2xi32>, %w: vector<2xi32>, %one: vector<1xi32>) -> (i32, vector<2xi32>, vector<2xi32>, i32) {
  %on = vector.constant_mask [2] : vector<2xi1>
  %0 = vector.mask %on { vector.reduction <mul>, %v : vector<2xi32> into i32 } : vector<2xi1> -> i32
  %1 = vector.mask %k { vector.yield %v : vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  %2 = vector.mask %k, %w { vector.yield %v : vector<2xi32> } : vector<2xi1> -> vector<2xi32>
  %3 = vector.reduction <maxsi>, %one : vector<1xi32> into i32
  return %0, %1, %2, %3 : i32, vector<2xi32>, vector<2xi32>, i32
}

// -----

func.func @all_lanes_on(%b: memref<8xi32>, %v: vector<4xi32>) -> (vector<4xi32>, vector<4xi32>) {
  %c1 = arith.constant 1 : index
  %on = vector.constant_mask [4] : vector<4xi1>
  %d = memref.cast %b : memref<8xi32> to memref<?xi32>
  %0 = vector.maskedload %d[%c1], %on, %v {alignment = 4} : memref<?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.maskedstore %d[%c1], %on, %v : memref<?xi32>, vector<4xi1>, vector<4xi32>
  %1 = vector.expandload %d[%c1], %on, %v : memref<?xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %d[%c1], %on, %0 : memref<?xi32>, vector<4xi1>, vector<4xi32>
  return %0, %1 : vector<4xi32>, vector<4xi32>
}

// -----

func.func @no_lane_on(%b: memref<8xi32>, %t: tensor<8xi32>, %i: index, %v: vector<4xi32>) -> (vector<4xi32>, vector<4xi32>, tensor<8xi32>) {
  %off = vector.constant_mask [0] : vector<4xi1>
  %0 = vector.maskedload %b[%i], %off, %v : memref<8xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.compressstore %b[%i], %off, %v : memref<8xi32>, vector<4xi1>, vector<4xi32>
  %1 = vector.gather %b[%i][%v], %off, %v : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  %2 = vector.scatter %t[%i][%v], %off, %v : tensor<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32> -> tensor<8xi32>
  return %0, %1, %2 : vector<4xi32>, vector<4xi32>, tensor<8xi32>
}

// -----

func.func @consecutive_indices(%b: memref<8xi32>, %k: vector<4xi1>, %v: vector<4xi32>) -> vector<4xi32> {
  %c2 = arith.constant 2 : index
  %step = vector.step : vector<4xindex>
  %listed = arith.constant dense<[0, 1, 2, 3]> : vector<4xi32>
  %0 = vector.gather %b[%c2][%step], %k, %v : memref<8xi32>, vector<4xindex>, vector<4xi1>, vector<4xi32> into vector<4xi32>
  vector.scatter %b[%c2][%listed], %k, %v : memref<8xi32>, vector<4xi32>, vector<4xi1>, vector<4xi32>
  return %0 : vector<4xi32>
}

// -----

func.func @transfer_bounds(%b: memref<4x4xi32>, %t: tensor<4xi32>, %x: i32) -> (vector<2x4xi32>, vector<2xi32>, vector<[2]xi32>) {
  %c1 = arith.constant 1 : index
  %on = vector.constant_mask [2, 4] : vector<2x4xi1>
  %d = memref.cast %b : memref<4x4xi32> to memref<?x?xi32>
  %0 = vector.transfer_read %d[%c1, %c1], %x, %on : memref<?x?xi32>, vector<2x4xi32>
  %u = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %1 = vector.transfer_read %u[%c1], %x : tensor<?xi32>, vector<2xi32>
  %2 = vector.transfer_read %t[%c1], %x : tensor<4xi32>, vector<[2]xi32>
  vector.transfer_write %0, %d[%c1, %c1], %on {permutation_map = affine_map<(i, j) -> (i, j)>} : vector<2x4xi32>, memref<?x?xi32>
  return %0, %1, %2 : vector<2x4xi32>, vector<2xi32>, vector<[2]xi32>
}

// -----

func.func @read_after_write(%t: tensor<5xi32>, %x: i32, %v: vector<2xi32>, %w: vector<2xi32>) -> (vector<2xi32>, vector<2xi32>, vector<2xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %a = vector.transfer_write %v, %t[%c0] : vector<2xi32>, tensor<5xi32>
  %b = vector.transfer_write %w, %a[%c4] : vector<2xi32>, tensor<5xi32>
  %0 = vector.transfer_read %b[%c0], %x : tensor<5xi32>, vector<2xi32>
  %overlapping = vector.transfer_read %b[%c1], %x : tensor<5xi32>, vector<2xi32>
  %padded = vector.transfer_read %b[%c4], %x : tensor<5xi32>, vector<2xi32>
  return %0, %overlapping, %padded : vector<2xi32>, vector<2xi32>, vector<2xi32>
}

// -----

func.func @idle_writes(%t: tensor<4xi32>, %u: tensor<4xi32>, %x: i32, %v: vector<2xi32>, %w: vector<2xi32>) -> (tensor<4xi32>, tensor<4xi32>, tensor<4xi32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = vector.transfer_write %v, %t[%c0] : vector<2xi32>, tensor<4xi32>
  %b = vector.transfer_write %v, %a[%c2] : vector<2xi32>, tensor<4xi32>
  %0 = vector.transfer_write %w, %b[%c0] : vector<2xi32>, tensor<4xi32>
  %r = vector.transfer_read %t[%c2], %x : tensor<4xi32>, vector<4xi32>
  %1 = vector.transfer_write %r, %t[%c2] : vector<4xi32>, tensor<4xi32>
  %all = vector.transfer_read %t[%c0], %x : tensor<4xi32>, vector<4xi32>
  %2 = vector.transfer_write %all, %u[%c0] : vector<4xi32>, tensor<4xi32>
  return %0, %1, %2 : tensor<4xi32>, tensor<4xi32>, tensor<4xi32>
}

// -----

func.func @parts_of_masks(%n: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %c1 = arith.constant 1 : index
  %0 = vector.create_mask %c1, %n : vector<2x4xi1>
  %on = vector.extract %0[0] : vector<4xi1> from vector<2x4xi1>
  %off = vector.extract %0[1] : vector<4xi1> from vector<2x4xi1>
  %1 = vector.create_mask %n, %c1 : vector<2x4xi1>
  %unknown = vector.extract %1[1] : vector<4xi1> from vector<2x4xi1>
  %2 = vector.constant_mask [2, 3] : vector<4x4xi1>
  %constant = vector.extract %2[1] : vector<4xi1> from vector<4x4xi1>
  %3 = vector.create_mask %n, %c1 : vector<4x1xi1>
  %column = vector.shape_cast %3 : vector<4x1xi1> to vector<4xi1>
  %4 = vector.create_mask %c1, %n : vector<4x1xi1>
  %unsure = vector.shape_cast %4 : vector<4x1xi1> to vector<4xi1>
  return %on, %off, %unknown, %constant, %column, %unsure : vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// -----

// Two lanes take four elements, which run past the end.
func.func @wider_lanes(%t: tensor<3xi16>, %pad: i16) -> vector<2xi32> {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %t[%c0], %pad : tensor<3xi16>, vector<2xi32>
  return %0 : vector<2xi32>
}
