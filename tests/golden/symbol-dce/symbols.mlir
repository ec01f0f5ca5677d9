// pipeline: builtin.module(symbol-dce)
// Only what a public symbol reaches stays; a dead cycle goes.
func.func private @used()
func.func private @used_by_dead()
func.func nested @hidden()
func.func private @ping() {
  call @pong() : () -> ()
  call @used_by_dead() : () -> ()
  return
}
func.func private @pong() {
  call @ping() : () -> ()
  return
}
func.func @main() {
  call @used() : () -> ()
  return
}
// -----
// A path keeps each symbol on it. A dead table goes with all that is in it.
module @open {
  func.func nested @wanted()
  func.func nested @unwanted()
}
module @closed attributes {sym_visibility = "private"} {
  func.func @public() {
    return
  }
}
func.func private @wanted()
"other.use"() {of = @open::@wanted} : () -> ()
// -----
// A table inside a function has its own names.
func.func private @needed()
func.func @outer() {
  builtin.module {
    func.func private @needed()
    func.func private @unneeded()
    func.func @entry() {
      func.call @needed() : () -> ()
      return
    }
  }
  return
}
// -----
// References count wherever an unknown dialect may keep them, and its own symbols stay.
module attributes {other.entry = @in_module} {
  func.func private @in_module()
  func.func private @in_array()
  func.func private @in_property()
  func.func private @in_region()
  func.func private @in_text()
  func.func private @"in quotes"()
  func.func private @unused()
  module @table {
    func.func nested @on_path()
    func.func nested @unused()
  }
  "other.symbol"() {sym_name = "own", sym_visibility = "private"} : () -> ()
  "other.use"() <{p = @in_property}> ({
    "other.use"() {a = @in_region} : () -> ()
  }) {a = [{b = @in_array}], c = #other.list<@in_text, @"in quotes", @table::@on_path>} : () -> ()
}
// -----
// A module with a name may be seen into from outside.
module @library {
  func.func nested @offered()
  func.func private @unused()
}

// -----

func.func private @in_a_result()
func.func private @in_an_argument()
func.func private @nowhere()
func.func @f() {
  %0 = "test.op"() ({
  ^entry(%x: !test.type<@in_an_argument>):
    "test.end"() : () -> ()
  }) : () -> !test.type<@in_a_result>
  return
}
