// pipeline: builtin.module(topological-sort)

// Uses inside regions count, and ops that are ready keep their order.
"a.region"() ({
  "a.use"(%second) : (i32) -> ()
}) : () -> ()
%second = "a.second"(%first) : (i32) -> i32
"a.free"() : () -> ()
%first = "a.first"() : () -> i32
"a.late"(%first) : (i32) -> ()

// -----

// A cycle goes to the end, and nested modules are sorted too.
%ping = "a.ping"(%pong) : (i32) -> i32
%pong = "a.pong"(%ping) : (i32) -> i32
module {
  "a.use"(%own) : (i32) -> ()
  %own = "a.own"(%own) : (i32) -> i32
}
