func.func @choices(%c: i1, %x: i32, %n: index) {
  scf.if %c { "my.op"() : () -> () }
  scf.if %c { } else { } {my.tag}
  %0 = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield {my.tag} %x : i32 }
  scf.index_switch %n default { }
  scf.index_switch %n case 1 { scf.yield } default { scf.yield {my.tag} }
  %1:2 = scf.index_switch %n {my.tag} -> i32, i1
  case -4 { scf.yield %x, %c : i32, i1 }
  default { scf.yield %x, %c : i32, i1 }
  scf.execute_region { scf.yield }
  %2 = scf.execute_region -> i32 no_inline {
    cf.br ^next
  ^next:
    scf.yield %x : i32
  } {my.tag}
  return
}
// -----
func.func @loops(%c: i1, %x: i32, %n: index) {
  scf.for %i = %n to %n step %n { }
  scf.for unsigned %i = %x to %x step %x : i32 { } {my.tag}
  %0 = scf.for %i = %x to %x step %x iter_args(%a = %c) -> i1 : i32 { scf.yield %a : i1 }
  scf.while : () -> () { scf.condition(%c) } do { scf.yield }
  %1:2 = scf.while (%a = %x) : (i32) -> (i32, i1) {
    scf.condition(%c) {my.tag} %a, %c : i32, i1
  } do {
  ^bb0(%b: i32, %d: i1):
    scf.yield %b : i32
  } attributes {my.tag}
  return
}
// -----
func.func @nests(%x: i32, %y: f32, %n: index, %t: tensor<4xf32>) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) { } {my.tag}
  %0:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %y) -> (i32, f32) {
    scf.reduce(%x, %y : i32, f32) {
    ^bb0(%a: i32, %b: i32):
      scf.reduce.return %a {my.tag} : i32
    }, {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %b : f32
    } {my.tag}
  }
  scf.forall () in () { }
  scf.forall (%i, %j) in (%n, 4) { } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  %1 = scf.forall (%i) = (1) to (%n) step (2) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel { } {my.tag}
  }
  return
}

// -----

func.func @terminators_with_attributes(%c: i1, %n: index) {
  scf.if %c {
    scf.yield {test.note}
  }
  scf.for %i = %n to %n step %n {
    scf.yield {test.note}
  }
  return
}
