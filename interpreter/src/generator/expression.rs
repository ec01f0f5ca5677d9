//! Arithmetic that is defined for all operands.

use super::function::{Available, Function, Id};
use super::pick;

const TOTAL: &[&str] = &[
    "addi", "addi", "addi", "subi", "subi", "muli", "muli", "andi", "ori", "xori", "minsi",
    "maxsi", "minui", "maxui",
];
const SHIFTS: &[&str] = &["shli", "shrui", "shrsi"];
const DIVISIONS: &[&str] =
    &["divui", "divsi", "ceildivui", "ceildivsi", "floordivsi", "remui", "remsi"];
const ORDERS: &[&str] = &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
const FLOAT_OPS: &[&str] = &["addf", "subf", "mulf", "divf", "maximumf", "minimumf"];
const FLOAT_ORDERS: &[&str] =
    &["oeq", "one", "olt", "oge", "ueq", "une", "ugt", "ule", "ord", "uno"];
const FLOATS: &[&str] =
    &["0.0", "-0.0", "1.0", "-2.5", "1.0e-310", "1.0e+308", "0xFFF0000000000000"];

impl Function {
    pub(super) fn constant(&mut self, width: u32, value: i64) -> Id {
        let value = value << (64 - width) >> (64 - width);
        self.define(format_args!("arith.constant {value} : i{width}"))
    }

    /// A recent value, or else a constant that rules are likely to care about.
    pub(super) fn operand(&mut self, width: u32) -> Id {
        if self.rng.u8(..6) > 0 {
            if let Some(found) = self.recent(|value| value.width == width) {
                return found.id;
            }
            if let Some(&Available { id, width: from, .. }) = self.recent(|_| true) {
                return self.resize(id, from, width);
            }
        }
        let lowest = -1 << (width - 1);
        let any = self.rng.i64(..);
        let value = pick(&mut self.rng, &[0, 0, 1, 1, -1, 2, 5, 16, lowest, !lowest, any]);
        self.constant(width, value)
    }

    fn resize(&mut self, value: Id, from: u32, to: u32) -> Id {
        if from == to {
            return value;
        }
        let op = if from > to { "trunci" } else { pick(&mut self.rng, &["extui", "extsi"]) };
        self.compute(to, format!("arith.{op} {value} : i{from} to i{to}"))
    }

    /// A value with no bits outside a mask.
    pub(super) fn masked(&mut self, width: u32, mask: i64) -> Id {
        if self.rng.u8(..4) == 0 {
            let value = self.rng.i64(..) & mask;
            return self.constant(width, value);
        }
        let value = self.operand(width);
        let mask = self.constant(width, mask);
        self.define(format_args!("arith.andi {value}, {mask} : i{width}"))
    }

    /// An index from 0 to 3.
    pub(super) fn small_index(&mut self) -> Id {
        let value = self.masked(32, 3);
        let op = pick(&mut self.rng, &["index_cast", "index_castui"]);
        self.define(format_args!("arith.{op} {value} : i32 to index"))
    }

    pub(super) fn condition(&mut self) -> Id {
        if self.rng.u8(..4) == 0 {
            return self.operand(1);
        }
        let width = self.width();
        let order = pick(&mut self.rng, ORDERS);
        let a = self.operand(width);
        let b = self.operand(width);
        self.compute(1, format!("arith.cmpi {order}, {a}, {b} : i{width}"))
    }

    pub(super) fn expression(&mut self) -> Id {
        let width = self.width();
        let a = self.operand(width);
        let (ops, b) = match self.rng.u8(..40) {
            0..3 => return self.condition(),
            3..9 => {
                let to = self.width();
                return self.resize(a, width, to);
            }
            9..12 => {
                let condition = self.condition();
                let b = self.operand(width);
                return self
                    .compute(width, format!("arith.select {condition}, {a}, {b} : i{width}"));
            }
            12 => return self.through_floats(a, width),
            13..16 => (SHIFTS, self.masked(width, i64::from(width) - 1)),
            16..18 if width > 1 => {
                let small = self.masked(width, 31);
                let one = self.constant(width, 1);
                (
                    DIVISIONS,
                    self.define(format_args!(
                        "arith.addi {small}, {one} overflow<nsw, nuw> : i{width}"
                    )),
                )
            }
            _ => (TOTAL, self.operand(width)),
        };
        let op = pick(&mut self.rng, ops);
        self.compute(width, format!("arith.{op} {a}, {b} : i{width}"))
    }

    fn through_floats(&mut self, int: Id, width: u32) -> Id {
        let [convert, op, order, literal] =
            [&["sitofp", "uitofp"], FLOAT_OPS, FLOAT_ORDERS, FLOATS]
                .map(|all| pick(&mut self.rng, all));
        let x = self.define(format_args!("arith.{convert} {int} : i{width} to f64"));
        let constant = self.define(format_args!("arith.constant {literal} : f64"));
        let y = self.define(format_args!("arith.{op} {x}, {constant} : f64"));
        self.compute(1, format!("arith.cmpf {order}, {x}, {y} : f64"));
        // The bits of a NaN are not specified, so they must not be seen.
        let is_number = self.define(format_args!("arith.cmpf ord, {y}, {y} : f64"));
        let number = self.define(format_args!("arith.select {is_number}, {y}, {x} : f64"));
        self.compute(64, format!("arith.bitcast {number} : f64 to i64"))
    }
}
