func.func @f(%a: f32) {
  %0 = arith.addi %a, %a : f32
  return
}
// -----
func.func @f(%a: si8) {
  %0 = arith.addi %a, %a : si8
  return
}
// -----
func.func @f(%a: memref<2xi8>) {
  %0 = arith.andi %a, %a : memref<2xi8>
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.addf %a, %a : i8
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.negf %a : i8
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.addi %a, %a overflow<wrap> : i8
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.andi %a, %a overflow<nsw> : i8
  return
}
// -----
func.func @f(%a: f32) {
  %0 = arith.addf %a, %a fastmath<quick> : f32
  return
}
// -----
func.func @f(%a: i8) {
  %0:2 = arith.addui_extended %a, %a : i8, i8
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.cmpi olt, %a, %a : i8
  return
}
// -----
func.func @f(%a: f32) {
  %0 = arith.cmpi eq, %a, %a : f32
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.cmpf oeq, %a, %a : i8
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.select %a, %a, %a : i8, i8
  return
}
// -----
func.func @f(%m: vector<2xi1>, %a: i8) {
  %0 = arith.select %m, %a, %a : vector<2xi1>, i8
  return
}
// -----
func.func @f(%m: vector<2xi1>, %a: vector<4xi8>) {
  %0 = arith.select %m, %a, %a : vector<2xi1>, vector<4xi8>
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.extui %a : i8 to i8
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.extsi %a : i8 to index
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.trunci %a : i8 to i16
  return
}
// -----
func.func @f(%a: f16) {
  %0 = arith.extf %a : f16 to bf16
  return
}
// -----
func.func @f(%a: f16) {
  %0 = arith.truncf %a : f16 to f32
  return
}
// -----
func.func @f(%a: f32) {
  %0 = arith.truncf %a sideways : f32 to f16
  return
}
// -----
func.func @f(%a: f32) {
  %0 = arith.scaling_extf %a, %a : f32, f32 to f16
  return
}
// -----
func.func @f(%a: f32) {
  %0 = arith.scaling_truncf %a, %a : f32, f32 to f64
  return
}
// -----
func.func @f(%a: index) {
  %0 = arith.sitofp %a : index to f32
  return
}
// -----
func.func @f(%a: f32) {
  %0 = arith.fptosi %a : f32 to f32
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.index_cast %a : i8 to i16
  return
}
// -----
func.func @f(%a: index) {
  %0 = arith.index_castui %a : index to index
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.bitcast %a : i8 to f16
  return
}
// -----
func.func @f(%a: index) {
  %0 = arith.bitcast %a : index to i64
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %0 = arith.extui %a : vector<2xi8> to vector<4xi16>
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %0 = arith.extui %a : vector<2xi8> to tensor<2xi16>
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %0 = arith.extui %a : vector<2xi8> to vector<[2]xi16>
  return
}
// -----
func.func @f(%a: vector<1xi8>) {
  %0 = arith.extui %a : vector<1xi8> to i16
  return
}
// -----
func.func @f(%a: i8) {
  %0 = arith.extui %a : i8 to tensor<*xi16>
  return
}
// -----
func.func @f(%a: tensor<?xi8>) {
  %0 = arith.extui %a : tensor<?xi8> to tensor<2xi16>
  return
}
// -----
func.func @f(%a: tensor<2xi8, "a">) {
  %0 = arith.extui %a : tensor<2xi8, "a"> to tensor<2xi16>
  return
}
// -----
func.func @f(%a: memref<2xi8>) {
  %0 = arith.index_cast %a : memref<2xi8> to tensor<2xindex>
  return
}
// -----
func.func @f(%a: memref<2xi8>) {
  %0 = arith.index_cast %a : memref<2xi8> to memref<3xindex>
  return
}
// -----
func.func @f() {
  %0 = arith.constant 1 : si8
  return
}
// -----
func.func @f() {
  %0 = arith.constant "text" : i8
  return
}
// -----
func.func @f() {
  %0 = arith.constant dense<[1, 2]> : vector<[2]xi8>
  return
}
// -----
%0 = "arith.constant"() <{value = 1 : i8}> : () -> i16
// -----
%0 = "arith.constant"() : () -> i16
// -----
func.func @f(%a: i8, %b: i16) {
  %0 = "arith.addi"(%a, %b) : (i8, i16) -> i8
  return
}
// -----
func.func @f(%a: i8) {
  %0 = "arith.addi"(%a) : (i8) -> i8
  return
}
// -----
func.func @f(%a: i8) {
  %0 = "arith.cmpi"(%a, %a) <{predicate = 10}> : (i8, i8) -> i1
  return
}
// -----
func.func @f(%a: vector<2xi8>) {
  %0 = "arith.cmpi"(%a, %a) <{predicate = 0}> : (vector<2xi8>, vector<2xi8>) -> i1
  return
}
