func.func @f(%x: f32) {
  vector.broadcast %x : f32 to vector<4xi32>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  vector.broadcast %v : vector<2xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<[1]xf32>) {
  vector.broadcast %v : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.extract %v[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.extract %v[-2] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.extract %v[0, 0] : f32 from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.extract %v[0] : vector<f32> from vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<2x4xf32>) {
  vector.extract %v[0] : vector<2xf32> from vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %i: index) {
  "vector.extract"(%v, %i) <{static_position = array<i64: 0>}> : (vector<4xf32>, index) -> f32
  return
}

// -----

func.func @f(%x: f32, %v: vector<2x4xf32>) {
  vector.insert %x, %v[0] : f32 into vector<2x4xf32>
  return
}

// -----

func.func @f(%x: i32, %v: vector<4xf32>) {
  vector.insert %x, %v[0] : i32 into vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<2xf32>) {
  "vector.to_elements"(%v) : (vector<2xf32>) -> f32
  return
}

// -----

func.func @f(%x: f32) {
  vector.from_elements %x : vector<2xf32>
  return
}

// -----

func.func @f(%x: f32) {
  vector.from_elements %x : vector<[1]xf32>
  return
}

// -----

func.func @f() {
  vector.step : vector<4xi32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.extract_strided_slice %v {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.extract_strided_slice %v {offsets = [0], sizes = [], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.extract_strided_slice %v {offsets = [0, 0], sizes = [1, 1], strides = [1, 1]} : vector<4xf32> to vector<1xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<4xf32> to vector<3xf32>
  return
}

// -----

func.func @f(%v: vector<[4]xf32>) {
  vector.extract_strided_slice %v {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2x4xf32>) {
  vector.insert_strided_slice %v, %m {offsets = [0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2x4xf32>) {
  vector.insert_strided_slice %v, %m {offsets = [0, 0], strides = [1, 1]} : vector<4xf32> into vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2x4xf32>) {
  vector.insert_strided_slice %m, %v {offsets = [0], strides = [1, 1]} : vector<2x4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %s: vector<[4]xf32>) {
  vector.insert_strided_slice %v, %s {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32>
  return
}

// -----

func.func @f(%s: vector<[4]xf32>) {
  vector.scalable.extract %s[3] : vector<2xf32> from vector<[4]xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.scalable.insert %v, %v[0] : vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.shuffle %v, %v [8] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.shuffle %v, %v [] : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2x4xf32>) {
  vector.shuffle %v, %m [0] : vector<4xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.interleave %v, %v : vector<4xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<3xf32>) {
  vector.deinterleave %v : vector<3xf32> -> vector<1xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  vector.transpose %m, [1, 1] : vector<2x4xf32> to vector<4x4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  vector.transpose %m, [1, 0] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  vector.shape_cast %m : vector<2x4xf32> to vector<6xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  vector.shape_cast %m : vector<2x4xf32> to vector<[8]xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  vector.bitcast %m : vector<2x4xf32> to vector<4x2xf32>
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  vector.bitcast %m : vector<2x4xf32> to vector<2x4xi8>
  return
}

// -----

func.func @f(%b: memref<4xf32>) {
  vector.type_cast %b : memref<4xf32> to memref<vector<2xf32>>
  return
}

// -----

func.func @f(%b: memref<4xf32>) {
  vector.type_cast %b : memref<4xf32> to memref<vector<4xf32>, 1>
  return
}

// -----

func.func @f(%b: memref<4xf32, strided<[2]>>) {
  vector.type_cast %b : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}

// -----

func.func @f(%v: vector<4xi32>) {
  vector.fma %v, %v, %v : vector<4xi32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.reduction <xor>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.reduction <sum>, %v : vector<4xf32> into f32
  return
}

// -----

func.func @f(%m: vector<2x4xf32>) {
  vector.reduction <add>, %m : vector<2x4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2x4xf32>) {
  vector.multi_reduction <add>, %m, %v [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2x4xf32>) {
  vector.scan <add>, %m, %v {inclusive = true, reduction_dim = 2} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2x4xf32>) {
  vector.scan <add>, %m, %v {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %m: vector<2x4xf32>) {
  vector.outerproduct %m, %v : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %s: vector<[4]xf32>) {
  vector.outerproduct %s, %v : vector<[4]xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["window"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction", "parallel"]} %v, %v, %x : vector<4xf32>, vector<4xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["parallel"]} %v, %v, %v : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> (k)>], iterator_types = ["reduction"]} %v, %v, %v : vector<4xf32>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%v: vector<4xf32>, %w: vector<2xf32>, %x: f32) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %w, %x : vector<4xf32>, vector<2xf32> into f32
  return
}

// -----

func.func @f(%v: vector<4xui8>, %x: ui8) {
  vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v, %v, %x : vector<4xui8>, vector<4xui8> into ui8
  return
}

// -----

func.func @f(%b: memref<?xf32>) {
  vector.load %b[] : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index) {
  vector.load %b[%i] : memref<?xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index) {
  vector.load %b[%i] {alignment = 3} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32, strided<[2]>>, %i: index) {
  vector.load %b[%i] : memref<?xf32, strided<[2]>>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xvector<2xf32>>, %i: index, %v: vector<4xf32>) {
  vector.store %v, %b[%i] : memref<?xvector<2xf32>>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %k: vector<2xi1>, %v: vector<4xf32>) {
  vector.maskedload %b[%i], %k, %v : memref<?xf32>, vector<2xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xi32>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>) {
  vector.maskedstore %b[%i], %k, %v : memref<?xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %k: vector<2xi1>, %v: vector<4xf32>) {
  vector.compressstore %b[%i], %k, %v : memref<?xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %k: vector<[4]xi1>, %v: vector<[4]xf32>) {
  vector.expandload %b[%i], %k, %v : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32> into vector<[4]xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %k: vector<4xi1>, %v: vector<4xf32>) {
  vector.gather %b[%i][%v], %k, %v : memref<?xf32>, vector<4xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %a: vector<2xi8>, %k: vector<4xi1>, %v: vector<4xf32>) {
  vector.scatter %b[%i][%a], %k, %v : memref<?xf32>, vector<2xi8>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %b[%i], %x : memref<?xf32>, vector<2x4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %b[%i], %x : vector<4xf32>, memref<?xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %b[%i], %x : memref<?xf32>, vector<3xi8>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %b[%i], %x {in_bounds = [true, true]} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %b[%i], %x {masked = [true]} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %b[%i], %x {permutation_map = affine_map<(i) -> (i + 1)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %b[%i], %x {permutation_map = affine_map<(i) -> (i, i)>} : memref<?xf32>, vector<4x4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %b[%i], %x {permutation_map = affine_map<(i, j) -> (i)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32) {
  vector.transfer_read %b[%i], %x {permutation_map = affine_map<(k) -> ()>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %x: f32, %k: vector<2xi1>) {
  vector.transfer_read %b[%i], %x, %k : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xcomplex<f32>>, %i: index, %x: complex<f32>) {
  vector.transfer_read %b[%i], %x : memref<?xcomplex<f32>>, vector<4xf32>
  return
}

// -----

func.func @f(%b: memref<?xvector<4xf32>>, %i: index, %v: vector<2x4xf32>, %k: vector<2xi1>) {
  vector.transfer_write %v, %b[%i], %k : vector<2x4xf32>, memref<?xvector<4xf32>>
  return
}

// -----

func.func @f(%b: memref<?xf32>, %i: index, %v: vector<4xf32>) {
  vector.transfer_write %v, %b[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<?xf32>
  return
}

// -----

func.func @f() {
  vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @f() {
  vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @f() {
  vector.constant_mask [0, 1] : vector<2x2xi1>
  return
}

// -----

func.func @f() {
  vector.constant_mask [2] : vector<i1>
  return
}

// -----

func.func @f(%i: index) {
  vector.create_mask %i : vector<2x2xi1>
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  vector.mask %k { arith.addf %v, %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @f(%k: vector<2xi1>, %v: vector<4xf32>) {
  vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> i32
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  vector.mask %k, %x { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>, %x: f32) {
  vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32  vector.yield %x : f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  vector.mask %k { vector.vscale  vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @f(%k: vector<4xi1>, %v: vector<4xf32>) {
  vector.mask %k, %v {} : vector<4xi1>
  return
}

// -----

func.func @f(%k: vector<4xi1>) {
  "vector.mask"(%k) ({}) : (vector<4xi1>) -> ()
  return
}

// -----

func.func @f(%x: f32) {
  vector.print %x : f32 str "x"
  return
}

// -----

func.func @f(%t: tensor<f32>) {
  vector.print %t : tensor<f32>
  return
}

// -----

func.func @f(%v: vector<1000000000xi32>) {
  vector.to_elements %v : vector<1000000000xi32>
  return
}
