// pipeline: builtin.module(canonicalize)
func.func @known_arms(%x: i32, %y: i32) -> i32 {
  %true = arith.constant true
  %false = arith.constant false
  scf.if %false { "my.never"() : () -> () }
  %r = scf.if %true -> i32 {
    "my.op"() : () -> ()
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  return %r : i32
}
// -----
func.func @known_cases(%x: i32, %y: i32, %n: index) -> (i32, i32, i32) {
  %two = arith.constant 2 : index
  %a = scf.index_switch %two -> i32 case 2 { scf.yield %x : i32 } default { scf.yield %y : i32 }
  %b = scf.index_switch %two -> i32 case 4294967298 { scf.yield %x : i32 } default { scf.yield %y : i32 }
  %c = scf.index_switch %n -> i32 default { scf.yield %y : i32 }
  return %a, %b, %c : i32, i32, i32
}
// -----
func.func @unused_equal_and_outside_results(%n: index, %x: i32) -> (i32, i32, i32) {
  %r:4 = scf.index_switch %n -> i32, i32, i32, i32
  case 0 {
    %a = "my.op"() : () -> i32
    scf.yield %a, %x, %a, %a : i32, i32, i32, i32
  }
  default {
    %b = "my.op"() : () -> i32
    scf.yield %x, %x, %b, %b : i32, i32, i32, i32
  }
  return %r#1, %r#2, %r#3 : i32, i32, i32
}
// -----
func.func @select_and_empty_else(%c: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    "my.op"() : () -> ()
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  return %r : i32
}
// -----
func.func @negated_and_known_condition(%c: i1) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not { "my.no"(%c) : (i1) -> () } else { "my.yes"(%c) : (i1) -> () }
  return
}
// -----
func.func @only_safe_arms_are_speculated(%c: i1, %d: i1, %x: i32, %y: i32) -> (i32, i32) {
  %a = scf.if %c -> i32 {
    %product = arith.muli %x, %y : i32
    scf.yield %product : i32
  } else {
    scf.yield %y : i32
  }
  %b = scf.if %d -> i32 {
    %quotient = arith.divui %x, %y : i32
    scf.yield %quotient : i32
  } else {
    scf.yield %y : i32
  }
  return %a, %b : i32, i32
}
// -----
func.func @adjacent(%c: i1) -> i32 {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %not { "my.first"() : () -> () }
  %r = scf.if %c -> i32 {
    %a = "my.yes"() : () -> i32
    scf.yield %a : i32
  } else {
    %b = "my.no"() : () -> i32
    scf.yield %b : i32
  }
  scf.if %c { "my.last"(%r) : (i32) -> () }
  return %r : i32
}
// -----
// The inner condition may be poison when the outer one is false, so they join in a select.
func.func @nested(%c: i1, %d: i1, %x: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %s = scf.if %d -> i32 {
      %a = "my.op"() : () -> i32
      scf.yield %a : i32
    } else {
      scf.yield %x : i32
    }
    scf.yield %s : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
// -----
func.func @nested_with_other_fallbacks(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  %r = scf.if %c -> i32 {
    %s = scf.if %d -> i32 {
      %a = "my.op"() : () -> i32
      scf.yield %a : i32
    } else {
      scf.yield %y : i32
    }
    scf.yield %s : i32
  } else {
    scf.yield %x : i32
  }
  return %r : i32
}
// -----
func.func @regions(%c: i1, %x: i32) -> (i32, i32, i32) {
  %a = scf.execute_region -> i32 {
    %v = "my.op"() : () -> i32
    scf.yield %v : i32
  }
  %b = scf.execute_region -> i32 no_inline {
    "my.op"() : () -> ()
    scf.yield %x : i32
  }
  %d = scf.execute_region -> i32 {
    cf.cond_br %c, ^yes, ^no
  ^yes:
    "my.op"() : () -> ()
    scf.yield %a : i32
  ^no:
    scf.yield %x : i32
  }
  return %a, %b, %d : i32, i32, i32
}
// -----
// In a graph, an op may yield its own result.
%true = arith.constant true
%r = scf.if %true -> i32 { scf.yield %r : i32 } else { scf.yield %r : i32 }
"my.use"(%r) : (i32) -> ()
