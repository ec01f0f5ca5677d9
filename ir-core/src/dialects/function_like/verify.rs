//! The rules of functions, returns and calls.

use super::syntax::item_attributes;
use super::{ImplicitCasts, function_type};
use crate::ensure;
use crate::ir::{
    Callable, Dictionary, FunctionType, IsolatedOp, Op, Traits, Type, VerifyResult, Visibility,
};

/// Checks a function's body, and the attributes of its arguments and results, against its type.
pub fn verify_function(function: Op, ir: &IsolatedOp) -> VerifyResult {
    let FunctionType { inputs, results, .. } = function_type(function, ir);
    verify_items(item_attributes(function, ir, "arg_attrs"), inputs.len(), "argument")?;
    verify_items(item_attributes(function, ir, "res_attrs"), results.len(), "result")?;
    let Some(entry) = ir.entry_block(ir.region(function, 0)) else {
        let is_public = ir.visibility(function) == Visibility::Public;
        ensure!(!is_public, "has no body, so it must be 'private'");
        return Ok(());
    };
    same_types(ir.argument_types(entry), inputs, "entry block argument", "its signature")
}

fn verify_items(all: Option<Vec<Dictionary>>, count: usize, what: &str) -> VerifyResult {
    let Some(all) = all else { return Ok(()) };
    ensure!(all.len() == count, "has {count} {what}s, but attributes for {}", all.len());
    for (key, _) in all.into_iter().flat_map(|entries| entries.iter()) {
        ensure!(key.as_str().contains('.'), "{what} attribute '{key}' needs a dialect prefix");
    }
    Ok(())
}

/// Checks an op's operands against the results of the [`Callable`] that it is directly in.
pub fn verify_return(op: Op, ir: &IsolatedOp) -> VerifyResult {
    let Some(parent) = ir.parent(op) else { return Ok(()) };
    let Some(function) = ir.interface::<dyn Callable>(parent) else {
        let is_unknown = ir.name(parent).may_have(Traits::FUNCTION_LIKE);
        ensure!(is_unknown, "must be directly inside a function");
        return Ok(());
    };
    same_types(ir.operand_types(op), &function.signature(ir).results, "operand", "the function")
}

/// Checks a call's operands, from the one at `first` on, and its results against a signature.
pub fn verify_call(
    call: Op,
    ir: &IsolatedOp,
    first: usize,
    signature: &FunctionType,
) -> VerifyResult {
    let casts = ir.interface::<dyn ImplicitCasts>(call);
    let converts = |from, to| casts.as_ref().is_some_and(|casts| casts.cast(from, to).is_some());
    let arguments = ir.operand_types(call).skip(first);
    fitting_types(arguments, &signature.inputs, "argument", "the callee", converts)?;
    let converts_back = |own, callees| converts(callees, own);
    fitting_types(ir.result_types(call), &signature.results, "result", "the callee", converts_back)
}

fn same_types(
    given: impl ExactSizeIterator<Item = Type>,
    wanted: &[Type],
    what: &str,
    source: &str,
) -> VerifyResult {
    fitting_types(given, wanted, what, source, |_, _| false)
}

fn fitting_types(
    given: impl ExactSizeIterator<Item = Type>,
    wanted: &[Type],
    what: &str,
    source: &str,
    converts: impl Fn(Type, Type) -> bool,
) -> VerifyResult {
    let count = given.len();
    let needed = wanted.len();
    ensure!(count == needed, "has {count} {what}s, but {source} needs {needed}");
    for (index, (given, &wanted)) in given.zip(wanted).enumerate() {
        let fits = given == wanted || converts(given, wanted);
        ensure!(fits, "{what} #{index} is '{given}', but {source} needs '{wanted}'");
    }
    Ok(())
}
