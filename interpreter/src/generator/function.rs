//! The state of one function while it is written, and its plain statements.

use std::fmt::{self, Write};

use fastrand::Rng;

use super::pick;

/// The widths of the integers that are computed with. Wide ones come up more often.
pub(super) const WIDTHS: &[u32] = &[64, 64, 64, 32, 32, 16, 8, 1];

/// How far back operands are looked for, which keeps values short-lived as in real code.
const RECENT: usize = 24;

/// An SSA name.
#[derive(Clone, Copy)]
pub(super) struct Id(u32);

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "%v{}", self.0)
    }
}

/// An integer that is in scope.
pub(super) struct Available {
    pub(super) id: Id,
    pub(super) width: u32,
    /// The op that gave it, if that may be written again.
    pub(super) op: Option<String>,
}

/// A function `(i64, i32) -> i64`.
pub(super) struct Function {
    pub(super) rng: Rng,
    pub(super) scope: Vec<Available>,
    /// How many regions are open, the body included.
    pub(super) depth: usize,
    helpers: usize,
    names: u32,
    text: String,
}

impl Function {
    /// The whole text of a function that may call the first so many helpers.
    pub(super) fn write(rng: Rng, name: &str, helpers: usize, statements: usize) -> String {
        let mut f =
            Self { rng, scope: Vec::new(), depth: 0, helpers, names: 0, text: String::new() };
        let a = f.fresh();
        let b = f.fresh();
        f.line(format_args!("func.func {name}({a}: i64, {b}: i32) -> i64 {{"));
        f.depth = 1;
        f.offer(a, 64);
        f.offer(b, 32);
        f.line("%slot = memref.alloca() : memref<i64>");
        f.line("%heap = memref.alloc() : memref<4xi64>");
        f.line(format_args!("memref.store {a}, %slot[] : memref<i64>"));
        for index in 0..4 {
            let index = f.define(format_args!("arith.constant {index} : index"));
            f.line(format_args!("memref.store {a}, %heap[{index}] : memref<4xi64>"));
        }
        let mut checksum = a;
        for _ in 0..statements.div_ceil(6) {
            f.statements(6, true);
            checksum = f.digest(checksum);
        }
        f.line("memref.dealloc %heap : memref<4xi64>");
        f.line(format_args!("return {checksum} : i64"));
        f.text + "}\n"
    }

    pub(super) fn fresh(&mut self) -> Id {
        self.names += 1;
        Id(self.names)
    }

    pub(super) fn label(&mut self) -> String {
        format!("^b{}", self.fresh().0)
    }

    pub(super) fn line(&mut self, text: impl fmt::Display) {
        writeln!(self.text, "{:1$}{text}", "", 2 * self.depth).expect("a string takes any text");
    }

    /// Writes an op with one result.
    pub(super) fn define(&mut self, op: impl fmt::Display) -> Id {
        let id = self.fresh();
        self.line(format_args!("{id} = {op}"));
        id
    }

    /// Lets later statements use a value.
    pub(super) fn offer(&mut self, id: Id, width: u32) {
        self.scope.push(Available { id, width, op: None });
    }

    /// Writes an op whose result later statements may use, or compute again.
    pub(super) fn compute(&mut self, width: u32, op: String) -> Id {
        let id = self.define(&op);
        self.scope.push(Available { id, width, op: Some(op) });
        id
    }

    pub(super) fn width(&mut self) -> u32 {
        pick(&mut self.rng, WIDTHS)
    }

    /// One of the latest values that pass a test.
    pub(super) fn recent(&mut self, test: impl Fn(&Available) -> bool) -> Option<&Available> {
        let latest = self.scope.iter().rev().take(RECENT).filter(|value| test(value)).take(4);
        self.rng.choice(latest.collect::<Vec<_>>())
    }

    /// `branches` says whether the region may have several blocks.
    pub(super) fn statements(&mut self, count: usize, branches: bool) {
        for _ in 0..count {
            match self.rng.u8(..100) {
                0..8 if self.depth < 3 => self.structured(),
                8..11 if branches => self.branching(),
                11..21 => self.access(),
                21..24 if self.helpers > 0 => self.call(),
                24 => self.observe(),
                25..33 => self.repeat(),
                _ => _ = self.expression(),
            }
        }
    }

    fn access(&mut self) {
        let place = match self.rng.bool() {
            true => "%slot[] : memref<i64>".to_string(),
            false => format!("%heap[{}] : memref<4xi64>", self.small_index()),
        };
        if self.rng.bool() {
            self.compute(64, format!("memref.load {place}"));
        } else {
            let value = self.operand(64);
            self.line(format_args!("memref.store {value}, {place}"));
        }
    }

    fn call(&mut self) {
        let helper = self.rng.usize(..self.helpers);
        let a = self.operand(64);
        let b = self.operand(32);
        self.compute(64, format!("func.call @helper{helper}({a}, {b}) : (i64, i32) -> i64"));
    }

    fn observe(&mut self) {
        let value = self.operand(64);
        self.line(format_args!("func.call @observe({value}) : (i64) -> ()"));
    }

    fn repeat(&mut self) {
        let earlier = self.recent(|value| value.op.is_some());
        if let Some((width, Some(op))) = earlier.map(|value| (value.width, value.op.clone())) {
            self.compute(width, op);
        }
    }

    /// Mixes the latest values into a checksum, which keeps most of the code alive.
    fn digest(&mut self, mut checksum: Id) -> Id {
        let latest: Vec<_> = self.scope.iter().rev().take(4).map(|it| (it.id, it.width)).collect();
        let factor = self.constant(64, 0x0100_0000_01B3);
        for (value, width) in latest {
            let wide = match width {
                64 => value,
                _ => self.define(format_args!("arith.extui {value} : i{width} to i64")),
            };
            let scaled = self.define(format_args!("arith.muli {checksum}, {factor} : i64"));
            checksum = self.define(format_args!("arith.addi {scaled}, {wide} : i64"));
        }
        checksum
    }
}
