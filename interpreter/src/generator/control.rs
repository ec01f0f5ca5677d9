//! Conditions and short loops, as regions and as blocks. Each gives an `i64`.

use super::function::{Function, Id};

impl Function {
    pub(super) fn structured(&mut self) {
        let result = match self.rng.u8(..8) {
            0..3 => self.if_else(),
            3..6 => self.counted_loop(),
            6 => self.while_loop(),
            _ => self.index_switch(),
        };
        self.offer(result, 64);
    }

    pub(super) fn branching(&mut self) {
        let result = if self.rng.u8(..3) == 0 { self.block_loop() } else { self.fork() };
        self.offer(result, 64);
    }

    /// Writes a few statements that see one more value, and gives their result. Nothing that they
    /// define stays in scope.
    fn body(&mut self, given: Option<Id>) -> Id {
        let outer = self.scope.len();
        let count = self.rng.usize(..5);
        given.into_iter().for_each(|id| self.offer(id, 64));
        self.statements(count, false);
        let result = self.operand(64);
        self.scope.truncate(outer);
        result
    }

    /// Writes the inside of a region, and the line that closes it.
    fn region(&mut self, close: &str, inside: impl FnOnce(&mut Self)) {
        let outer = self.scope.len();
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        self.scope.truncate(outer);
        self.line(close);
    }

    fn yielding(&mut self, given: Option<Id>) {
        let result = self.body(given);
        self.line(format_args!("scf.yield {result} : i64"));
    }

    fn if_else(&mut self) -> Id {
        let condition = self.condition();
        let result = self.define(format_args!("scf.if {condition} -> (i64) {{"));
        self.region("} else {", |f| f.yielding(None));
        self.region("}", |f| f.yielding(None));
        result
    }

    fn index_switch(&mut self) -> Id {
        let key = self.small_index();
        let result = self.define(format_args!("scf.index_switch {key} -> i64 case 0 {{"));
        for close in ["} case 2 {", "} default {", "}"] {
            self.region(close, |f| f.yielding(None));
        }
        result
    }

    fn counted_loop(&mut self) -> Id {
        let [low, step] = [self.rng.u8(..2), self.rng.u8(1..3)]
            .map(|value| self.define(format_args!("arith.constant {value} : index")));
        let high = self.small_index();
        let start = self.operand(64);
        let count = self.fresh();
        let carried = self.fresh();
        let result = self.define(format_args!(
            "scf.for {count} = {low} to {high} step {step} iter_args({carried} = {start}) -> (i64) {{"
        ));
        self.region("}", |f| {
            f.compute(32, format!("arith.index_cast {count} : index to i32"));
            f.yielding(Some(carried));
        });
        result
    }

    /// Whether any turns are left, and how many are after this one.
    fn count_down(&mut self, left: Id) -> (Id, Id) {
        let zero = self.constant(32, 0);
        let one = self.constant(32, 1);
        let more = self.define(format_args!("arith.cmpi sgt, {left}, {zero} : i32"));
        (more, self.define(format_args!("arith.subi {left}, {one} overflow<nsw> : i32")))
    }

    fn while_loop(&mut self) -> Id {
        let turns = self.masked(32, 3);
        let start = self.operand(64);
        let [unused, result, left, carried, rest, value] = [(); 6].map(|()| self.fresh());
        self.line(format_args!(
            "{unused}, {result} = scf.while ({left} = {turns}, {carried} = {start}) : (i32, i64) -> (i32, i64) {{"
        ));
        self.region("} do {", |f| {
            let (more, fewer) = f.count_down(left);
            f.line(format_args!("scf.condition({more}) {fewer}, {carried} : i32, i64"));
        });
        self.line(format_args!("^body({rest}: i32, {value}: i64):"));
        self.region("}", |f| {
            let next = f.body(Some(value));
            f.line(format_args!("scf.yield {rest}, {next} : i32, i64"));
        });
        result
    }

    /// Two arms that join again, and with a switch also an edge past both.
    fn fork(&mut self) -> Id {
        let [left, right, join] = [(); 3].map(|()| self.label());
        let result = self.fresh();
        if self.rng.u8(..4) == 0 {
            let key = self.masked(8, 3);
            let past = self.operand(64);
            self.line(format_args!(
                "cf.switch {key} : i8, [default: {left}, 1: {right}, 3: {join}({past} : i64)]"
            ));
        } else {
            let condition = self.condition();
            self.line(format_args!("cf.cond_br {condition}, {left}, {right}"));
        }
        for arm in [left, right] {
            self.line(format_args!("{arm}:"));
            let value = self.body(None);
            self.line(format_args!("cf.br {join}({value} : i64)"));
        }
        self.line(format_args!("{join}({result}: i64):"));
        result
    }

    fn block_loop(&mut self) -> Id {
        let [head, body, exit] = [(); 3].map(|()| self.label());
        let turns = self.masked(32, 3);
        let start = self.operand(64);
        let left = self.fresh();
        let carried = self.fresh();
        self.line(format_args!("cf.br {head}({turns}, {start} : i32, i64)"));
        self.line(format_args!("{head}({left}: i32, {carried}: i64):"));
        let (more, fewer) = self.count_down(left);
        self.line(format_args!("cf.cond_br {more}, {body}, {exit}"));
        self.line(format_args!("{body}:"));
        let next = self.body(Some(carried));
        self.line(format_args!("cf.br {head}({fewer}, {next} : i32, i64)"));
        self.line(format_args!("{exit}:"));
        carried
    }
}
