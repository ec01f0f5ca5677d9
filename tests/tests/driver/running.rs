//! `--run`.

use crate::tool::*;

/// Some constants and a buffer of four elements, and then these ops.
fn main_with(ops: &str) -> String {
    format!(
        "func.func private @printI64(i64)
         memref.global constant @table : memref<4xi64> = dense<7>
         func.func @main() {{
           %c0 = arith.constant 0 : index
           %c1 = arith.constant 1 : index
           %c4 = arith.constant 4 : index
           %x = arith.constant 5 : i64
           %m = memref.alloc() : memref<4xi64>
           {ops}
           return
         }}"
    )
}

/// The messages of a run that must fail.
#[track_caller]
fn failure(input: &str, flags: &[&str]) -> String {
    let run = run(input, &[&["--run=main", "--allow-unregistered-dialect"], flags].concat());
    assert_eq!(run.code, 1, "{run:?}");
    run.err
}

/// The expected outputs are those of `mlir-runner` on a pipe.
#[test]
fn programs_print_what_mlir_runner_prints() {
    for name in ["c_library", "control", "library", "views"] {
        let path = format!("{}/tests/driver/programs/{name}", env!("CARGO_MANIFEST_DIR"));
        let run = run("", &["--run=main", &format!("{path}.mlir")]);
        assert_eq!(run.code, 0, "{}", run.err);
        let words = run.out.split(' ').map(|it| if it.starts_with("0x") { "ADDRESS" } else { it });
        let expected = std::fs::read_to_string(format!("{path}.out")).unwrap();
        assert_eq!(words.collect::<Vec<_>>().join(" "), expected);
    }
}

#[test]
fn undefined_behaviour_is_named() {
    let free = "memref.dealloc %m : memref<4xi64>";
    let cases = [
        ("%r = arith.remui %c1, %c0 : index", "'arith.remui': division by zero"),
        ("%r = memref.load %m[%c4] : memref<4xi64>", "[4] is out of bounds for the sizes [4]"),
        (&format!("{free}\nmemref.store %x, %m[%c0] : memref<4xi64>"), "after it was freed"),
        (&format!("{free}\n%n = memref.alloc() : memref<4xi64>\n{free}"), "already freed"),
        ("%n = memref.alloca() : memref<i8>\nmemref.dealloc %n : memref<i8>", "on the stack"),
        (
            "%n = memref.realloc %m : memref<4xi64> to memref<8xi64>
             %r = memref.load %m[%c0] : memref<4xi64>",
            "after it was freed",
        ),
        (
            "%n = memref.alloca_scope -> memref<i8> {
               %n = memref.alloca() : memref<i8>
               memref.alloca_scope.return %n : memref<i8>
             }
             %r = memref.load %n[] : memref<i8>",
            "after it was freed",
        ),
        (
            "%n = memref.get_global @table : memref<4xi64>
             memref.store %x, %n[%c0] : memref<4xi64>",
            "is a constant",
        ),
        (
            "%n = memref.reinterpret_cast %m to offset: [0], sizes: [9], strides: [1]
               : memref<4xi64> to memref<9xi64>
             %r = memref.load %n[%c4] : memref<9xi64>",
            "out of bounds for a buffer of size 4",
        ),
        (
            "%a, %b = memref.distinct_objects %m, %m : memref<4xi64>, memref<4xi64>
             memref.store %x, %b[%c0] : memref<4xi64>",
            "a memref is poison",
        ),
        (
            "%bytes = memref.alloc() : memref<64xi8>
             %v = memref.view %bytes[%c4][] : memref<64xi8> to memref<4xi8>
             %a = memref.assume_alignment %v, 8 : memref<4xi8>
             %r = memref.load %a[%c0] : memref<4xi8>",
            "a memref is poison",
        ),
        ("%p = ub.poison : i1\nscf.if %p {}", "a condition is poison"),
        (
            "%top = arith.constant 9223372036854775807 : i64
             %p = arith.addi %top, %x overflow<nsw> : i64
             call @printI64(%p) : (i64) -> ()",
            "a printed number is poison",
        ),
        ("%s = arith.subi %c1, %c1 : index\nscf.for %i = %c0 to %c4 step %s {}", "not positive"),
        (
            "%top = arith.constant 9223372036854775807 : index
             %near = arith.subi %top, %c1 : index
             scf.for %i = %near to %top step %c4 {}",
            "past the largest index",
        ),
        ("%s = arith.subi %c0, %c1 : index\n%n = memref.alloc(%s) : memref<?xi8>", "is negative"),
        ("scf.execute_region { ub.unreachable }", "unreachable code"),
    ];
    for (ops, expected) in cases {
        let error = failure(&main_with(ops), &[]);
        assert!(error.contains("undefined behaviour") && error.contains(expected), "{error}");
    }
}

#[test]
fn an_error_has_its_place_and_the_calls_and_follows_the_output() {
    let input = "func.func private @printI64(i64)
        func.func @inner(%x: i64) {
          call @printI64(%x) : (i64) -> ()
          %no = arith.constant false
          // expected-error @below {{assertion failed: too bad}}
          cf.assert %no, \"too bad\"
          return
        }
        func.func @outer(%x: i64) {
          scf.execute_region {
            // expected-note @below {{in @inner, called here}}
            func.call @inner(%x) : (i64) -> ()
            scf.yield
          }
          return
        }
        func.func @main() {
          %x = arith.constant 3 : i64
          // expected-note @below {{in @outer, called here}}
          call @outer(%x) : (i64) -> ()
          return
        }";
    assert_eq!(out(input, &["--run=main", "--verify-diagnostics"]), "3");
}

#[test]
fn what_cannot_run_is_named_if_it_is_reached() {
    let unknown = "\"other.op\"() : () -> ()";
    assert!(failure(&main_with(unknown), &[]).contains("cannot run 'other.op'"));
    let skipped = main_with(&format!("scf.for %i = %c0 to %c0 step %c1 {{ {unknown} }}"));
    assert_eq!(out(&skipped, &["--run=main", "--allow-unregistered-dialect"]), "");

    let external = main_with("call @launch() : () -> ()") + "func.func private @launch()";
    assert!(failure(&external, &[]).contains("@launch has no body"));
    let misdeclared =
        main_with("%r = call @sqrt(%x) : (i64) -> i64") + "func.func private @sqrt(i64) -> i64";
    assert!(failure(&misdeclared, &[]).contains("none of this name and type"));
    assert!(failure("func.func @mian() { return }", &[]).contains("mian"));
    assert!(failure("func.func @main(%x: i8) { return }", &[]).contains("takes no arguments"));
}

#[test]
fn limits_end_a_run_clearly() {
    let endless = failure(&main_with("call @main() : () -> ()"), &[]);
    assert!(endless.contains("nested more than 100000 deep"), "{endless}");
    assert!(endless.lines().count() < 20, "{endless}");

    let spin = "func.func @main() { cf.br ^again  ^again: cf.br ^again }";
    assert!(failure(spin, &["--run-fuel=1000"]).contains("more than 1000 steps"));

    for huge in [
        "%n = memref.alloc() : memref<4000000000x4000000000x4000000000xi8>",
        "%n = memref.alloca() : memref<1000000000000xi8>",
        "%n = arith.constant dense<1> : tensor<1000000000000xi8>",
        "%n = ub.poison : vector<1000000x1000000xi8>",
    ] {
        assert!(failure(&main_with(huge), &[]).contains("memory limit of 4096 MiB"), "{huge}");
    }
    let tensors = "%t = ub.poison : tensor<10000xi8>\ncall @main() : () -> ()";
    assert!(failure(&main_with(tensors), &["--run-memory=1"]).contains("limit of 1 MiB"));
}

#[test]
fn the_digits_of_wide_numbers_count_as_memory() {
    let whole = "%t = arith.constant dense<-1> : tensor<1000xi8>
        %w = arith.extsi %t : tensor<1000xi8> to tensor<1000xi80000>";
    let one_by_one = |store| {
        format!(
            "%many = arith.constant 1000 : index
             %minus = arith.constant -1 : i8
             %n = memref.alloc() : memref<1000xi80000>
             scf.for %i = %c0 to %many step %c1 {{
               %w = arith.extsi %minus : i8 to i80000
               memref.store %w, %n[{store}] : memref<1000xi80000>
             }}"
        )
    };
    for ops in [whole, &one_by_one("%i")] {
        assert!(failure(&main_with(ops), &["--run-memory=1"]).contains("limit of 1 MiB"), "{ops}");
    }
    assert_eq!(out(&main_with(&one_by_one("%c0")), &["--run=main", "--run-memory=1"]), "");
}

#[test]
fn true_promises_about_memrefs_change_nothing() {
    let input = main_with(
        "%even = memref.subview %m[0][2][2] : memref<4xi64> to memref<2xi64, strided<[2]>>
         %odd = memref.subview %m[1][2][2] : memref<4xi64> to memref<2xi64, strided<[2], offset: 1>>
         %a, %b = memref.distinct_objects %even, %odd
           : memref<2xi64, strided<[2]>>, memref<2xi64, strided<[2], offset: 1>>
         %aligned = memref.assume_alignment %a, 64 : memref<2xi64, strided<[2]>>
         memref.store %x, %aligned[%c1] : memref<2xi64, strided<[2]>>
         %r = memref.load %a[%c1] : memref<2xi64, strided<[2]>>
         call @printI64(%r) : (i64) -> ()",
    );
    assert_eq!(out(&input, &["--run=main"]), "5");
}

#[test]
fn text_and_half_floats_are_printed() {
    let input = |last| {
        format!(
            "func.func private @printString(memref<3xi8>)
             func.func private @printF16(f16)
             func.func private @printBF16(bf16)
             memref.global constant @text : memref<3xi8> = dense<[32, 38, {last}]>
             func.func @main() {{
               %half = arith.constant 0.1 : f16
               %brain = arith.constant -3.14 : bf16
               %text = memref.get_global @text : memref<3xi8>
               call @printF16(%half) : (f16) -> ()
               call @printString(%text) : (memref<3xi8>) -> ()
               call @printBF16(%brain) : (bf16) -> ()
               return
             }}"
        )
    };
    assert_eq!(out(&input(0), &["--run=main"]), "0.0999756 &-3.14062");
    assert!(failure(&input(1), &[]).contains("out of bounds"));
}

#[test]
fn freed_memory_is_available_again() {
    let input = main_with(
        "%many = arith.constant 100 : index
         scf.for %i = %c0 to %many step %c1 {
           %n = memref.alloc() : memref<10000xi8>
           %t = ub.poison : tensor<10000xi8>
           memref.dealloc %n : memref<10000xi8>
         }",
    );
    assert_eq!(out(&input, &["--run=main", "--run-memory=1"]), "");
}

#[test]
fn a_value_that_is_read_later_is_not_moved() {
    let input = "func.func @main() -> (vector<2xi8>, vector<2xi8>) {
          %yes = arith.constant true
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %c3 = arith.constant 3 : index
          %step = arith.constant dense<[1, 2]> : vector<2xi8>
          %start = arith.addi %step, %step : vector<2xi8>
          %sum = scf.for %i = %c0 to %c3 step %c1 iter_args(%v = %start) -> vector<2xi8> {
            %picked = scf.if %yes -> vector<2xi8> { scf.yield %step : vector<2xi8> }
              else { scf.yield %v : vector<2xi8> }
            %next = arith.addi %v, %picked : vector<2xi8>
            scf.yield %next : vector<2xi8>
          }
          %kept = arith.muli %sum, %sum : vector<2xi8>
          cf.br ^loop(%yes : i1)
        ^loop(%again: i1):
          %copy = arith.select %yes, %kept, %sum : vector<2xi8>
          %no = arith.constant false
          cf.cond_br %again, ^loop(%no : i1), ^end
        ^end:
          return %copy, %start : vector<2xi8>, vector<2xi8>
        }";
    assert_eq!(out(input, &["--run=main"]), "[25, 100]\n[2, 4]\n");
}

#[test]
fn layouts_transfers_and_constants_of_each_kind() {
    let input = r#"
        memref.global @blob : memref<4xi16> = dense_resource<four>
        func.func @main() -> (memref<2xi16, 1>, tensor<2x2xi8>, i8, memref<2xi16>) {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %c2 = arith.constant 2 : index
          %blob = memref.get_global @blob : memref<4xi16>
          %fast = memref.alloc() : memref<2xi16, 1>
          %tag = memref.alloca() : memref<1xi32>
          memref.dma_start %blob[%c1], %fast[%c0], %c2, %tag[%c0], %c2, %c1
            : memref<4xi16>, memref<2xi16, 1>, memref<1xi32>
          memref.dma_wait %tag[%c0], %c2 : memref<1xi32>
          %sparse = arith.constant sparse<[[1, 0]], [-9]> : tensor<2x2xi8>
          %spread = memref.alloc()[%c1, %c2] : memref<2xi8, strided<[?], offset: ?>>
          %seven = arith.constant 7 : i8
          memref.store %seven, %spread[%c1] : memref<2xi8, strided<[?], offset: ?>>
          %flat = memref.reinterpret_cast %spread to offset: [3], sizes: [], strides: []
            : memref<2xi8, strided<[?], offset: ?>> to memref<i8, strided<[], offset: 3>>
          %found = memref.load %flat[] : memref<i8, strided<[], offset: 3>>
          %fresh = memref.alloc() : memref<2xi16>
          return %fast, %sparse, %found, %fresh : memref<2xi16, 1>, tensor<2x2xi8>, i8, memref<2xi16>
        }
        {-# dialect_resources: { builtin: { four: "0x020000000100020003000400" } } #-}"#;
    assert_eq!(out(input, &["--run=main"]), "[2, 4]\n[[0, 0], [-9, 0]]\n7\n[0, 0]\n");
}

#[test]
fn a_global_without_a_value_exists_only_if_it_is_private() {
    let main = main_with(
        "%g = memref.get_global @g : memref<i64>
         %old = memref.load %g[] : memref<i64>
         call @printI64(%old) : (i64) -> ()",
    );
    assert_eq!(
        out(&format!("{main} memref.global \"private\" @g : memref<i64>"), &["--run=main"]),
        "0"
    );
    let error = failure(&format!("{main} memref.global @g : memref<i64>"), &[]);
    assert!(error.contains("@g has no definition"), "{error}");
}

/// A copy for each insertion would need more memory than the run has.
#[test]
fn a_tensor_is_changed_in_place_at_its_last_use() {
    let input = "func.func @put(%t: tensor<40000xindex>, %i: index) -> tensor<40000xindex> {
          %new = tensor.insert %i into %t[%i] : tensor<40000xindex>
          call @check_the_limit() : () -> ()
          return %new : tensor<40000xindex>
        }
        func.func @check_the_limit() { return }
        func.func @main() -> index {
          %c0 = arith.constant 0 : index
          %c1 = arith.constant 1 : index
          %c9 = arith.constant 9 : index
          %empty = tensor.empty() : tensor<40000xindex>
          %full = scf.for %i = %c0 to %c9 step %c1 iter_args(%t = %empty) -> tensor<40000xindex> {
            %is_first = arith.cmpi eq, %i, %c0 : index
            %next = scf.if %is_first -> tensor<40000xindex> {
              scf.yield %t : tensor<40000xindex>
            } else {
              %new = func.call @put(%t, %i) : (tensor<40000xindex>, index) -> tensor<40000xindex>
              scf.yield %new : tensor<40000xindex>
            }
            scf.yield %next : tensor<40000xindex>
          }
          %r = tensor.extract %full[%c1] : tensor<40000xindex>
          return %r : index
        }";
    for lowering in ["--cse", "--convert-scf-to-cf"] {
        assert_eq!(out(input, &["--run=main", "--run-memory=1", lowering]), "1\n");
    }
}

#[test]
fn each_chunk_runs_after_its_pipeline() {
    let print = "call @printI64(%x) : (i64) -> ()";
    let dead = "%unused = arith.divui %c1, %c0 : index";
    let input =
        format!("{}\n// -----\n{}", main_with(print), main_with(&format!("{dead}\n{print}")));
    assert_eq!(out(&input, &["--run=main", "--split-input-file", "--cse"]), "5// -----\n5");
}
