// pipeline: builtin.module(symbol-privatize{exclude=main,"odd name"})
func.func @main() {
  return
}
func.func @"odd name"() {
  return
}
func.func @helper() {
  return
}
func.func nested @declared()
module @named {
  func.func @deeper() {
    return
  }
}
module {
}
"other.symbol"() {sym_name = "unknown"} : () -> ()
