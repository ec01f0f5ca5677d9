%0 = ub.poison : i32
%1 = ub.poison {my.note} <#ub.poison> : vector<2xf32>
%2 = "ub.poison"() : () -> memref<?xi8>
// -----
func.func @f() -> i32 {
  ub.unreachable {my.note}
}
// -----
%0 = ub.poison <1 : i8> : i8
// -----
%0 = ub.poison <#arith.overflow<nsw>> : i8
// -----
func.func @f() {
  ub.unreachable
  return
}
