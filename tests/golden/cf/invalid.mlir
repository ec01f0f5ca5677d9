func.func @f(%c: i1, %x: i32, %n: index) {
  cf.br ^a(%x : i32)
^a:
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  cf.br ^b(%c : i1)
^b(%y: i32):
  cf.br ^a
^a:
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  cf.cond_br %x, ^a, ^a
^a:
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  cf.cond_br %c weights([1]), ^a, ^a
^a:
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  cf.cond_br %c weights([0, 0]), ^a, ^a
^a:
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  cf.switch %n : index, [default: ^a]
^a:
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  cf.switch %x : i32, [1: ^a]
^a:
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  cf.switch %x : i32, [default: ^a, 1: ^a(%x : i32)]
^a:
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}
// -----
func.func @f(%c: i1, %x: i32, %n: index) {
  "cf.switch"(%x)[^a, ^a] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^a:
  return
}

// -----

#wide = 99999999999999999999999 : i128
func.func @f(%a: i32) {
  cf.switch %a : i32, [default: ^end, #wide: ^end]
^end:
  return
}

// -----

func.func @f(%c: i1) {
  cf.cond_br %c weights(["x", 1, 2]), ^end, ^end
^end:
  return
}
