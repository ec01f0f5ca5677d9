//! Puts the constants that an analysis has found into the IR.

use ir_core::prelude::*;
use ir_core::rewrite::constant_home;
use rustc_hash::FxHashMap;

const MANY_RESULTS: usize = 16;

/// Replaces each value with its constant, erases the ops that this leaves dead, and counts the
/// values replaced.
pub(crate) fn with_constants(ir: &mut IsolatedOp, constants: &[(Value, Attribute)]) -> u64 {
    let mut pool = Pool::default();
    let mut replaced = 0;
    for &(value, constant) in constants {
        if ir.is_used(value)
            && let Some(new) = pool.get(ir, value, constant)
        {
            ir.replace_uses(value, new);
            replaced += 1;
        }
    }
    erase_unused(ir, constants.iter().filter_map(|&(value, _)| ir.defining_op(value)).collect());
    replaced
}

/// Erases those of the ops that are dead, and then the ops that only they used.
pub(crate) fn erase_unused(ir: &mut IsolatedOp, mut suspects: Vec<Op>) {
    // In rounds, so that an op is not looked at again for each of its many results. One that has
    // very many waits until no others are left, since those may die one in each round.
    let mut wide = Vec::new();
    while !suspects.is_empty() || !wide.is_empty() {
        wide.extend(
            suspects.extract_if(.., |op| !ir.is_erased(*op) && ir.num_results(*op) > MANY_RESULTS),
        );
        if suspects.is_empty() {
            suspects.append(&mut wide);
        }
        suspects.sort_unstable();
        suspects.dedup();
        for op in std::mem::take(&mut suspects).into_iter().rev() {
            if !ir.is_erased(op) && ir.is_dead(op) {
                let users = std::iter::once(op).chain(ir.descendants(op));
                let operands = users.flat_map(|op| ir.operands(op));
                suspects.extend(operands.filter_map(|value| ir.defining_op(value)));
                ir.erase_op(op);
            }
        }
    }
}

/// One op for each constant, at the start of the outermost region that can hold it.
#[derive(Default)]
pub(crate) struct Pool {
    constants: FxHashMap<(Block, Attribute, Type), Value>,
    /// Where the run of constants that starts each entry block ends.
    ends: FxHashMap<Block, InsertPoint>,
}

impl Pool {
    /// The constant to use in place of `value`, if any dialect can make it.
    pub(crate) fn get(
        &mut self,
        ir: &mut IsolatedOp,
        value: Value,
        constant: Attribute,
    ) -> Option<Value> {
        let home = constant_home(ir, ir.defining_block(value)?)?;
        let ty = ir.type_of(value);
        // An unregistered op may be a symbol table, in which a name means something else.
        if constant.as_symbol_ref().is_some() && ir.block_owner(home) != Some(ir.root()) {
            return None;
        }
        let end = *self.ends.entry(home).or_insert_with(|| {
            for op in ir.ops(home) {
                let result = ir.results(op).next();
                let Some((result, held)) = result.and_then(|v| Some((v, ir.constant_of(v)?)))
                else {
                    return InsertPoint::Before(op);
                };
                self.constants.entry((home, held, ir.type_of(result))).or_insert(result);
            }
            InsertPoint::End(home)
        });
        if let Some(&known) = self.constants.get(&(home, constant, ty)) {
            return Some(known);
        }
        let location = ir.value_location(value);
        let mut b = Builder::new(ir, end);
        b.use_location(location);
        let made = b.constant(constant, ty)?;
        self.constants.insert((home, constant, ty), made);
        Some(made)
    }
}
