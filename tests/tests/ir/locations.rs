//! A storage gives back each location as it got it, whether it could pack it or not.

use ir_core::ir::{Location, LocationKind};
use ir_core::prelude::*;

use super::{find, function};

const TEXT: &str = "func.func @f(%a: i32) -> i32 {
  %b = arith.addi %a, %a : i32
  return %b : i32
}";

fn place(file: &str, line: u32, column: u32) -> Location {
    Location::new(LocationKind::File(file.into(), line, column))
}

/// On both sides of each limit of packing, in the file of `unit` and in another.
fn samples(unit: &IsolatedOp) -> Vec<Location> {
    let LocationKind::File(own, ..) = unit.location(unit.root()).kind() else { panic!() };
    let mut all = vec![Location::UNKNOWN, place("a.c", 1, 2).called_from(place("b.c", 3, 4))];
    for file in [own.as_str(), "other.c"] {
        for line in [0, 1, (1 << 23) - 1, 1 << 23, u32::MAX] {
            all.extend([0, 255, 256, u32::MAX].map(|column| place(file, line, column)));
        }
    }
    all
}

#[test]
fn ops_and_arguments_keep_any_location() {
    let mut unit = function(TEXT);
    let add = find(&unit, "arith.addi");
    let argument = unit.operand(add, 0);
    let all = samples(&unit);
    for (&first, &second) in all.iter().zip(all.iter().rev()) {
        unit.set_location(add, first);
        unit.set_argument_location(argument, second);
        for unit in [&unit, &unit.clone()] {
            let add = find(unit, "arith.addi");
            assert_eq!(unit.location(add), first);
            assert_eq!(unit.value_location(unit.operand(add, 0)), second);
        }
    }
}

#[test]
fn a_copy_keeps_its_location_when_the_original_is_erased() {
    let mut unit = function(TEXT);
    let add = find(&unit, "arith.addi");
    let mut copies = Vec::new();
    for location in samples(&unit) {
        let original = unit.clone_op(add, &mut Default::default());
        unit.set_location(original, location);
        copies.push((unit.clone_op(original, &mut Default::default()), location));
        unit.erase_op(original);
    }
    for (copy, location) in copies {
        assert_eq!(unit.location(copy), location);
    }
}
