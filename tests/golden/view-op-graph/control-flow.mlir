// pipeline: builtin.module(func.func(view-op-graph{print-attrs=false print-result-types=false print-data-flow-edges=false print-control-flow-edges}))
func.func @f() {
  %c = arith.constant true
  cf.cond_br %c, ^again, ^end
^again:
  cf.br ^again
^end:
  return
}
