func.func @branches(%c: i1, %x: i32, %y: f32) {
  cf.assert %c, "must \"hold\"" {my.tag}
  cf.cond_br %c, ^two(%x, %y : i32, f32), ^none
^two(%a: i32, %b: f32):
  cf.cond_br %c weights([9, 1]), ^none, ^two(%a, %b : i32, f32) {my.tag}
^none:
  cf.br ^two(%x, %y : i32, f32) {my.tag}
}
// -----
func.func @switches(%byte: i8, %bit: i1, %wide: i128, %signed: si16) {
  cf.switch %byte : i8, [default: ^a] {my.tag}
^a:
  cf.switch %byte : i8, [default: ^b(%bit : i1), -1: ^a, 200: ^b(%bit : i1), 0x2c: ^c]
^b(%flag: i1):
  cf.switch %flag : i1, [default: ^a, 1: ^c]
^c:
  cf.switch %wide : i128, [default: ^a, -1: ^d, 36893488147419103232: ^c]
^d:
  cf.switch %signed : si16, [default: ^a, -2: ^c]
}
