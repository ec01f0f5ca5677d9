//! How many ops a second the interpreter runs.

use divan::Bencher;
use divan::counter::ItemsCount;
use ir_interpreter::{Datum, Machine, NoHost, Program};

fn main() {
    divan::main();
}

const ROUNDS: i64 = 100_000;

/// Times `@f`, which does a number of rounds. The machine's fuel counts the ops.
fn measure(bencher: Bencher, text: &str, rounds: i64) {
    let module = ir_core::text::parse(text).expect("the program is valid");
    let program = Program::new(&module);
    let run = || {
        let mut host = NoHost;
        let mut machine = Machine::new(&program, &mut host);
        machine.call("f", [Datum::index(rounds)]).expect("the program is defined");
        machine.fuel_used()
    };
    bencher.counter(ItemsCount::new(run())).bench(run);
}

#[divan::bench]
fn integers(bencher: Bencher) {
    let text = "func.func @f(%n: index) -> i64 {
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %seed = arith.constant 7 : i64
      %r = scf.for %i = %zero to %n step %one iter_args(%x = %seed) -> i64 {
        %k = arith.index_cast %i : index to i64
        %a = arith.muli %x, %seed : i64
        %b = arith.addi %a, %k : i64
        %c = arith.shrui %b, %seed : i64
        %d = arith.xori %b, %c : i64
        %less = arith.cmpi slt, %d, %a : i64
        %e = arith.select %less, %d, %b : i64
        scf.yield %e : i64
      }
      return %r : i64
    }";
    measure(bencher, text, ROUNDS);
}

#[divan::bench]
fn floats_in_memory(bencher: Bencher) {
    let text = "func.func @f(%n: index) {
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %size = arith.constant 16 : index
      %half = arith.constant 0.5 : f32
      %m = memref.alloca() : memref<16x16xf32>
      scf.for %j = %zero to %size step %one {
        memref.store %half, %m[%one, %j] : memref<16x16xf32>
      }
      scf.for %i = %zero to %n step %size {
        scf.for %j = %zero to %size step %one {
          %a = memref.load %m[%one, %j] : memref<16x16xf32>
          %b = arith.mulf %a, %half : f32
          %c = arith.addf %b, %half : f32
          memref.store %c, %m[%one, %j] : memref<16x16xf32>
        }
      }
      return
    }";
    measure(bencher, text, ROUNDS);
}

#[divan::bench]
fn calls_and_branches(bencher: Bencher) {
    let text = "func.func @f(%n: index) -> index {
      %one = arith.constant 1 : index
      %small = arith.cmpi sle, %n, %one : index
      cf.cond_br %small, ^end(%n : index), ^recurse
    ^recurse:
      %a = arith.subi %n, %one : index
      %b = arith.subi %a, %one : index
      %x = call @f(%a) : (index) -> index
      %y = call @f(%b) : (index) -> index
      %sum = arith.addi %x, %y : index
      cf.br ^end(%sum : index)
    ^end(%r: index):
      return %r : index
    }";
    measure(bencher, text, 22);
}
