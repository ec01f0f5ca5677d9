//! The ops that every file can use.

use crate::ensure;
use crate::ir::{
    Attribute, Block, Folds, IsolatedOp, Location, Name, OpType, SymbolName, VerifyResult,
};

crate::dialect!("builtin");

crate::op! {
    /// A container of ops, in any order, and the table of the symbols that they define.
    pub Module = "builtin.module" {
        attribute sym_name: Option<SymbolName>;
        attribute sym_visibility: Option<Name>;
        region body_region;
        traits: ISOLATED, SYMBOL, SYMBOL_TABLE, GRAPH_REGIONS, NO_TERMINATOR, NO_REGION_ARGUMENTS;
        syntax: "($sym_name)? attr-dict-with-keyword $body_region";
        default_dialect: "builtin";
        verify: verify_module;
    }

    /// Stands for a conversion between types that a later step is to make real or to remove.
    pub UnrealizedConversionCast = "builtin.unrealized_conversion_cast" {
        operand inputs: [ANY];
        result outputs: [ANY];
        traits: PURE;
        syntax: "($inputs : type($inputs))? to type($outputs) attr-dict";
        verify: verify_cast;
        fold: fold_cast;
    }
}

impl Module {
    /// A free-standing module with nothing in it.
    pub fn empty(location: Location) -> IsolatedOp {
        let mut module = IsolatedOp::new(Self::op_name(), location, 1);
        module.append_block(module.region(module.root(), 0), &[]);
        module
    }

    /// The block that holds the module's ops. `ir` is the module's own storage.
    pub fn body(self, ir: &IsolatedOp) -> Block {
        ir.entry_block(self.body_region(ir)).expect("a valid module has one block")
    }
}

fn verify_module(module: Module, ir: &IsolatedOp) -> VerifyResult {
    ensure!(ir.entry_block(module.body_region(ir)).is_some(), "must have one block");
    for (key, _) in ir.attributes(module).iter() {
        let allowed =
            key.as_str().contains('.') || ir.name(module).declares_attribute(key.as_str());
        ensure!(allowed, "attribute '{key}' needs a dialect prefix, as in 'my.{key}'");
    }
    Ok(())
}

fn verify_cast(cast: UnrealizedConversionCast, ir: &IsolatedOp) -> VerifyResult {
    ensure!(!cast.outputs(ir).is_empty(), "must have at least one result");
    Ok(())
}

/// A cast to the types that its inputs have, or that they had before another cast.
fn fold_cast(
    cast: UnrealizedConversionCast,
    ir: &IsolatedOp,
    _: &[Option<Attribute>],
) -> Option<Folds> {
    let cast = cast.op();
    let inputs_of = |source| {
        ir.operand_types(source).eq(ir.result_types(cast)).then(|| ir.operands(source).collect())
    };
    inputs_of(cast).or_else(|| {
        let earlier = ir.defined_by::<UnrealizedConversionCast>(ir.operands(cast).next()?)?.op();
        ir.results(earlier).eq(ir.operands(cast)).then(|| inputs_of(earlier))?
    })
}
