// pipeline: builtin.module(view-op-graph)
func.func @f(%a: i32) -> i32 {
  %b:2 = "other.pair"(%a) <{long = "more than twenty characters"}> : (i32) -> (i32, i32)
  %c = arith.subi %b#1, %a : i32
  return %c : i32
}
// -----
// Nothing in a name or a value is read as Graphviz's own syntax.
"other.\"]; v0 -> v0 [\\N\0A"() {text = "<b>&lt;{|}\\"} : () -> ()
