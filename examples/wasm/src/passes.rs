//! One module pass and two function passes.

use ir_core::prelude::*;
use walrus::InstrLocId;
use walrus::ir::{BinaryOp, Binop, Const, Instr, InstrSeq, Value, VisitorMut, dfs_pre_order_mut};

use crate::units::{Function, Module};

/// Removes the functions, globals and other items that no export needs.
#[derive(Pass)]
#[pass(unit = Module, anchor = "wasm.module")]
struct DropUnused {
    /// Functions removed.
    #[statistic]
    removed: Counter,
}

impl Run for DropUnused {
    fn run(&mut self, Module(module): &mut Module, _: &mut PassContext) -> PassResult {
        let before = module.funcs.iter().count();
        walrus::passes::gc::run(module);
        self.removed.add((before - module.funcs.iter().count()) as u64);
        Ok(())
    }
}

/// Replaces 32-bit arithmetic on constants with its result.
#[derive(Pass)]
#[pass(unit = Function, anchor = "wasm.func")]
struct FoldConstants {
    /// Operations folded.
    #[statistic]
    folded: Counter,
}

impl Run for FoldConstants {
    fn run(&mut self, function: &mut Function, _: &mut PassContext) -> PassResult {
        for_each_block(function, |block| {
            for (instr, location) in std::mem::take(block) {
                block.push((instr, location));
                if let Some(value) = fold_last(block) {
                    block.truncate(block.len() - 3);
                    block.push((Const { value: Value::I32(value) }.into(), location));
                    self.folded.add(1);
                }
            }
        });
        Ok(())
    }
}

/// The result of the last three instructions, if they are two constants and an operation.
fn fold_last(block: &Block) -> Option<i32> {
    let [(left, _), (right, _), (Instr::Binop(Binop { op }), _)] = block.last_chunk()? else {
        return None;
    };
    let constant = |instr: &Instr| match instr {
        Instr::Const(Const { value: Value::I32(value) }) => Some(*value),
        _ => None,
    };
    let left = constant(left)?;
    let right = constant(right)?;
    match op {
        BinaryOp::I32Add => Some(left.wrapping_add(right)),
        BinaryOp::I32Sub => Some(left.wrapping_sub(right)),
        BinaryOp::I32Mul => Some(left.wrapping_mul(right)),
        // A division that traps must stay.
        BinaryOp::I32DivS => left.checked_div(right),
        BinaryOp::I32And => Some(left & right),
        BinaryOp::I32Or => Some(left | right),
        BinaryOp::I32Xor => Some(left ^ right),
        _ => None,
    }
}

/// Turns a `local.set` that is followed by a `local.get` of the same local into a `local.tee`.
#[derive(Pass)]
#[pass(unit = Function, anchor = "wasm.func")]
struct MakeTees {
    /// Pairs replaced.
    #[statistic]
    replaced: Counter,
}

impl Run for MakeTees {
    fn run(&mut self, function: &mut Function, _: &mut PassContext) -> PassResult {
        for_each_block(function, |block| {
            block.dedup_by(|(second, _), (first, _)| match (&*first, &*second) {
                (Instr::LocalSet(set), Instr::LocalGet(get)) if set.local == get.local => {
                    *first = walrus::ir::LocalTee { local: set.local }.into();
                    self.replaced.add(1);
                    true
                }
                _ => false,
            });
        });
        Ok(())
    }
}

type Block = Vec<(Instr, InstrLocId)>;

fn for_each_block(function: &mut Function, rewrite: impl FnMut(&mut Block)) {
    struct Blocks<F>(F);

    impl<F: FnMut(&mut Block)> VisitorMut for Blocks<F> {
        fn start_instr_seq_mut(&mut self, block: &mut InstrSeq) {
            self.0(&mut block.instrs);
        }
    }

    let body = function.body_mut();
    dfs_pre_order_mut(&mut Blocks(rewrite), body, body.entry_block());
}
