//! The rules of functions, returns and calls.

use super::{Call, CallIndirect, Constant, Func, Return};
use crate::ensure;
use crate::ir::{
    DictionaryArray, FunctionType, IsolatedOp, Op, SymbolScope, Type, TypeKind, UsesSymbols,
    VerifyResult, Visibility,
};

pub(super) fn func(func: Func, ir: &IsolatedOp) -> VerifyResult {
    let signature = func.function_type(ir);
    item_attributes(func.arg_attrs(ir), signature.inputs.len(), "argument")?;
    item_attributes(func.res_attrs(ir), signature.results.len(), "result")?;
    let Some(entry) = ir.entry_block(func.body(ir)) else {
        ensure!(ir.visibility(func) != Visibility::Public, "has no body, so it must be 'private'");
        return Ok(());
    };
    same_types(ir.argument_types(entry), &signature.inputs, "entry block argument", "its signature")
}

fn item_attributes(all: Option<DictionaryArray>, count: usize, what: &str) -> VerifyResult {
    let Some(DictionaryArray(all)) = all else { return Ok(()) };
    ensure!(all.len() == count, "has {count} {what}s, but attributes for {}", all.len());
    for (key, _) in all.into_iter().flat_map(|entries| entries.iter()) {
        ensure!(key.as_str().contains('.'), "{what} attribute '{key}' needs a dialect prefix");
    }
    Ok(())
}

pub(super) fn r#return(op: Return, ir: &IsolatedOp) -> VerifyResult {
    let Some(func) = ir.parent(op).and_then(|parent| ir.cast::<Func>(parent)) else {
        return Ok(());
    };
    same_types(
        ir.operand_types(op.op()),
        &func.function_type(ir).results,
        "operand",
        "the function",
    )
}

pub(super) fn call_indirect(call: CallIndirect, ir: &IsolatedOp) -> VerifyResult {
    let signature = ir.type_of(call.callee(ir)).as_function();
    signature.map_or(Ok(()), |signature| fits_signature(ir, call.op(), 1, signature))
}

impl UsesSymbols for Call {
    fn verify_symbols(&self, ir: &IsolatedOp, symbols: &SymbolScope) -> VerifyResult {
        let (home, func) = symbols.require::<Func>(self.callee(ir).0, "function")?;
        fits_signature(ir, self.op(), 0, func.function_type(home))
            .map_err(|error| error.note_at(home.location(func).position(), "the callee is here"))
    }
}

impl UsesSymbols for Constant {
    fn verify_symbols(&self, ir: &IsolatedOp, symbols: &SymbolScope) -> VerifyResult {
        let (home, func) = symbols.require::<Func>(self.value(ir).0, "function")?;
        let wanted = Type::new(TypeKind::Function(func.function_type(home).clone()));
        let ty = ir.type_of(self.result(ir));
        ensure!(ty == wanted, "has type '{ty}', but the function has type '{wanted}'");
        Ok(())
    }
}

fn fits_signature(
    ir: &IsolatedOp,
    call: Op,
    skip: usize,
    signature: &FunctionType,
) -> VerifyResult {
    same_types(ir.operand_types(call).skip(skip), &signature.inputs, "argument", "the callee")?;
    same_types(ir.result_types(call), &signature.results, "result", "the callee")
}

fn same_types(
    given: impl ExactSizeIterator<Item = Type>,
    wanted: &[Type],
    what: &str,
    source: &str,
) -> VerifyResult {
    let (count, needed) = (given.len(), wanted.len());
    ensure!(count == needed, "has {count} {what}s, but {source} needs {needed}");
    for (index, (given, &wanted)) in given.zip(wanted).enumerate() {
        ensure!(given == wanted, "{what} #{index} is '{given}', but {source} needs '{wanted}'");
    }
    Ok(())
}
