//! The rules of structured control flow, above all that types agree along each edge.

use rustc_hash::FxHashSet;

use super::{
    Condition, ExecuteRegion, For, Forall, If, InParallel, IndexSwitch, Parallel, Reduce,
    ReduceReturn, While, WritesShared, Yield,
};
use crate::diagnostic::Diagnostic;
use crate::dialects::ub;
use crate::ensure;
use crate::ir::{
    Attribute, Block, Builder, ConstantOperands, Definition, IsolatedOp, Op, OpType, Region, Type,
    Value, VerifyResult,
};

pub(super) fn r#if(op: If, ir: &IsolatedOp) -> VerifyResult {
    yields_results(ir, op.op(), op.then_region(ir), "its 'then' region")?;
    if ir.entry_block(op.else_region(ir)).is_none() {
        ensure!(ir.num_results(op) == 0, "has results, so it needs an 'else' region");
        return Ok(());
    }
    yields_results(ir, op.op(), op.else_region(ir), "its 'else' region")
}

pub(super) fn index_switch(op: IndexSwitch, ir: &IsolatedOp) -> VerifyResult {
    let cases = op.cases(ir);
    let regions = op.case_regions(ir);
    ensure!(
        cases.len() == regions.len(),
        "has {} case regions, but {} case values",
        regions.len(),
        cases.len()
    );
    let mut seen = FxHashSet::default();
    for (case, region) in cases.into_iter().zip(regions) {
        ensure!(seen.insert(case), "has case {case} twice");
        yields_results(ir, op.op(), region, "each case")?;
    }
    yields_results(ir, op.op(), op.default_region(ir), "its default region")
}

pub(super) fn execute_region(op: ExecuteRegion, ir: &IsolatedOp) -> VerifyResult {
    ensure!(ir.entry_block(op.region(ir)).is_some(), "needs a block in its region");
    let ends = ir.blocks(op.region(ir)).filter_map(|block| ir.last_op(block));
    ends.filter(|&end| ir.is::<Yield>(end)).try_for_each(|end| passes_results(ir, op.op(), end, 0))
}

pub(super) fn r#for(op: For, ir: &IsolatedOp) -> VerifyResult {
    let (body, end) = ends_in::<Yield>(ir, op.region(ir), "its body")?;
    let count = ir.type_of(op.lower_bound(ir));
    let fits = ir.argument_types(body).next() == Some(count);
    ensure!(fits, "needs an induction variable of type '{count}', as its bounds are");
    let results = ir.result_types(op.op());
    agree((ir.operand_types(op.op()).skip(3), "initial value"), (results.clone(), "result"))?;
    agree((ir.argument_types(body).skip(1), "carried argument"), (results, "result"))?;
    passes_results(ir, op.op(), end, 0)
}

pub(super) fn r#while(op: While, ir: &IsolatedOp) -> VerifyResult {
    let (before, condition) = ends_in::<Condition>(ir, op.before(ir), "its 'before' region")?;
    let (after, end) = ends_in::<Yield>(ir, op.after(ir), "its 'after' region")?;
    let carried = (ir.argument_types(before), "'before' argument");
    agree((ir.operand_types(op.op()), "initial value"), carried.clone())?;
    passes(ir, end, 0, carried)?;
    passes(ir, condition, 1, (ir.argument_types(after), "'after' argument"))?;
    passes_results(ir, op.op(), condition, 1)
}

pub(super) fn parallel(op: Parallel, ir: &IsolatedOp) -> VerifyResult {
    let steps = op.steps(ir);
    let rank = steps.len();
    ensure!(rank > 0, "needs at least one dimension");
    let even = op.lower_bounds(ir).len() == rank && op.upper_bounds(ir).len() == rank;
    ensure!(even, "needs as many lower and upper bounds as it has steps");
    for step in steps.into_iter().filter_map(|step| ir.constant_of(step)?.as_i64()) {
        ensure!(step > 0, "needs positive steps, but has {step}");
    }
    let (body, reduce) = ends_in::<Reduce>(ir, op.region(ir), "its body")?;
    let counts = std::iter::repeat_n(Type::INDEX, rank);
    agree((ir.argument_types(body), "induction variable"), (counts, "dimension"))?;
    let inits = ir.operand_types(op.op()).skip(3 * rank);
    agree((inits, "initial value"), (ir.result_types(op.op()), "result"))?;
    passes_results(ir, op.op(), reduce, 0)
}

impl ConstantOperands for Parallel {
    fn accepts(&self, ir: &IsolatedOp, operand: usize, constant: Attribute) -> bool {
        /// The place of `steps` among the operand fields.
        const STEPS: usize = 2;
        let is_step = || ir.operand_group_range(self.op(), STEPS).contains(&operand);
        constant.as_i64().is_none_or(|number| number > 0) || !is_step()
    }

    fn stand_in(&self, b: &mut Builder, _: usize) -> Value {
        ub::Poison::build(b, Type::INDEX).result(b)
    }
}

pub(super) fn reduce(op: Reduce, ir: &IsolatedOp) -> VerifyResult {
    let operands = ir.num_operands(op);
    let regions = ir.num_regions(op);
    ensure!(operands == regions, "has {operands} operands, but {regions} reductions");
    for (index, (ty, region)) in ir.operand_types(op.op()).zip(ir.regions(op.op())).enumerate() {
        let (body, end) = ends_in::<ReduceReturn>(ir, region, "each reduction")?;
        let fits = ir.argument_types(body).eq([ty, ty]);
        ensure!(fits, "needs two arguments of type '{ty}' in reduction #{index}");
        let fits = ir.operand_types(end).eq([ty]);
        ensure!(fits, "needs reduction #{index} to return '{ty}'");
    }
    Ok(())
}

pub(super) fn forall(op: Forall, ir: &IsolatedOp) -> VerifyResult {
    let rank = op.static_lower_bounds(ir).len();
    for (list, what) in op.bound_lists(ir).iter().zip(["lower bound", "upper bound", "step"]) {
        list.verify(what, rank)?;
    }
    let (body, end) = ends_in::<InParallel>(ir, op.region(ir), "its body")?;
    let arguments = ir.argument_types(body);
    let outputs = op.outputs(ir);
    // With no shared outputs, a surplus argument can only be meant as an induction variable.
    let variables = if outputs.is_empty() { arguments.len() } else { rank };
    let outputs = (outputs.iter().map(|&output| ir.type_of(output)), "shared output");
    let counts = std::iter::repeat_n(Type::INDEX, rank);
    agree((arguments.clone().take(variables), "induction variable"), (counts, "dimension"))?;
    agree((arguments.skip(rank), "shared argument"), outputs.clone())?;
    agree((ir.result_types(op.op()), "result"), outputs)?;
    let is_shared = |value| match ir.definition(value) {
        Definition::Argument(home, index) => home == body && index >= rank,
        Definition::Result(..) => false,
    };
    for write in ir.children(end) {
        let name = ir.name(write);
        ensure!(ir.operands(write).any(is_shared), "needs '{name}' to write to a shared output");
    }
    let Some(mapping) = op.mapping(ir) else { return Ok(()) };
    // Other dialects define the units, and the mask that may come with them.
    let is_foreign = |unit: &Attribute| {
        unit.ty().is_none_or(|ty| ty == Type::NONE) && unit.as_string().is_none()
    };
    let units = mapping.as_array().filter(|units| units.iter().all(is_foreign));
    let fits = units.is_some_and(|units| [0, rank, rank + 1].contains(&units.len()));
    ensure!(fits, "needs a 'mapping' with a processing unit for each of {rank} dimensions");
    Ok(())
}

pub(super) fn in_parallel(op: InParallel, ir: &IsolatedOp) -> VerifyResult {
    let body = ir.entry_block(op.region(ir)).ok_or("needs a block in its region")?;
    for inner in ir.ops(body).filter(|&inner| ir.name(inner).is_registered()) {
        let name = ir.name(inner);
        let write = ir.interface::<dyn WritesShared>(inner).ok_or_else(|| {
            format!("may hold only ops that write to a shared output, but holds '{name}'")
        })?;
        let output = write.shared_output(ir);
        let is_shared = ir.defining_op(output).is_none()
            && ir.defining_block(output) == ir.block_of(op)
            && ir.type_of(output).is_tensor();
        ensure!(is_shared, "holds a '{name}' that writes to no shared output of its loop");
    }
    Ok(())
}

/// The region's block and its terminator, which must be a `T`.
fn ends_in<T: OpType>(
    ir: &IsolatedOp,
    region: Region,
    what: &str,
) -> Result<(Block, Op), Diagnostic> {
    let found = ir.entry_block(region).and_then(|block| Some((block, ir.last_op(block)?)));
    let found = found.filter(|&(_, end)| ir.is::<T>(end));
    found.ok_or_else(|| format!("needs {what} to end in '{}'", T::NAME).into())
}

fn yields_results(ir: &IsolatedOp, op: Op, region: Region, what: &str) -> VerifyResult {
    passes_results(ir, op, ends_in::<Yield>(ir, region, what)?.1, 0)
}

fn passes_results(ir: &IsolatedOp, op: Op, end: Op, skip: usize) -> VerifyResult {
    passes(ir, end, skip, (ir.result_types(op), "result"))
}

/// Checks the operands of a terminator, less the first `skip`, against where they go.
fn passes(
    ir: &IsolatedOp,
    end: Op,
    skip: usize,
    wanted: (impl ExactSizeIterator<Item = Type>, &str),
) -> VerifyResult {
    agree((ir.operand_types(end).skip(skip), "yielded value"), wanted)
        .map_err(|error| error.note_at(ir.location(end).position(), "the terminator is here"))
}

/// Checks that two lists of types, each with the word for its items, are equal.
fn agree(
    (given, what): (impl ExactSizeIterator<Item = Type>, &str),
    (wanted, other): (impl ExactSizeIterator<Item = Type>, &str),
) -> VerifyResult {
    let count = given.len();
    let needed = wanted.len();
    ensure!(count == needed, "needs one {what} for each {other}, but has {count} for {needed}");
    for (index, (given, wanted)) in given.zip(wanted).enumerate() {
        ensure!(
            given == wanted,
            "{what} #{index} is '{given}', but {other} #{index} is '{wanted}'"
        );
    }
    Ok(())
}
