//! What the standard passes say they did, and why they did not.

use crate::tool::*;

/// The words of each remark.
fn remarks(input: &str, pass: &str) -> Vec<String> {
    let flags = [&*format!("--pass-pipeline=builtin.module({pass})"), "--pass-remarks"];
    let Run { out: result, err: log, .. } = run(input, &flags);
    assert_eq!(result, out(input, &flags[..1]), "remarks change nothing");
    log.lines().filter_map(|line| Some(line.split_once("]: ")?.1.to_owned())).collect()
}

#[test]
fn inline_speaks_once_of_each_call() {
    let input = "
        func.func private @external()
        func.func @small() { return }
        func.func @shy() attributes {no_inline} { return }
        func.func @endless() { call @endless() : () -> ()  return }
        func.func @branchy() { cf.br ^end ^end: cf.br ^end }
        func.func @greedy() -> memref<999xi32> { %m = memref.alloca() : memref<999xi32>  return %m : memref<999xi32> }
        func.func @f(%c: i1, %g: () -> ()) {
          call @external() : () -> ()
          call @small() : () -> ()
          call @small() {no_inline} : () -> ()
          call @shy() : () -> ()
          scf.if %c { func.call @branchy() : () -> () }
          %m = call @greedy() : () -> memref<999xi32>
          call_indirect %g() : () -> ()
          return
        }";
    assert_eq!(
        remarks(input, "inline"),
        [
            "did not inline @endless into @endless: it is recursive",
            "did not inline @external into @f: it has no body here",
            "inlined @small into @f",
            "did not inline @small into @f: the call is marked to stay",
            "did not inline @shy into @f: it is marked to stay out of line",
            "did not inline @branchy into @f: it has branches, and the region around the call takes only one block",
            "did not inline @greedy into @f: its stack memory would raise the caller's use of the stack",
            "did not inline a call into @f: its callee is a value, or is in another symbol table",
        ]
    );
    let said = remarks(input, "inline{inlining-threshold=0}").join("\n");
    assert_has(&said, &["@small into @f: it is larger than 'inlining-threshold' allows"]);
}

#[test]
fn loop_invariant_code_motion_speaks_of_each_op_in_a_loop() {
    let input = "
        func.func @f(%n: index, %m: memref<index>) {
          scf.for %i = %n to %n step %n {
            %a = arith.addi %n, %n : index
            %b = arith.muli %i, %n : index
            %c = memref.load %m[] : memref<index>
            %d = arith.divui %n, %n : index
          }
          return
        }";
    for pass in ["loop-invariant-code-motion", "func.func(loop-invariant-code-motion)"] {
        assert_eq!(
            remarks(input, pass),
            [
                "hoisted 'arith.addi' out of 'scf.for'",
                "did not hoist 'arith.muli': it uses a value that is defined in the loop",
                "did not hoist 'memref.load': it may touch memory or have another effect",
                "did not hoist 'arith.divui': it may trap or never end, and the loop may not run at all",
            ]
        );
    }
    let log = run(input, &["--loop-invariant-code-motion", "--pass-remarks"]).err;
    assert_has(&log, &[":4:18: remark[loop-invariant-code-motion]: hoisted"]);
}
