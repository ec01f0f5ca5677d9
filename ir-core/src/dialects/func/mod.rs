//! Functions and calls.

mod syntax;
mod verify;

use crate::ir::{
    self, Attribute, Builder, Callable, Callee, DictionaryArray, FlatSymbolRef, FunctionType,
    IsolatedOp, Name, SymbolName, Type, UsesSymbols, Value, Values,
};

crate::dialect!("func", constants = materialize);

crate::op! {
    /// A named function, or with an empty body the declaration of one.
    pub Func = "func.func" {
        attribute sym_name: SymbolName;
        attribute function_type: &'static FunctionType;
        attribute sym_visibility: Option<Name>;
        attribute arg_attrs: Option<DictionaryArray>;
        attribute res_attrs: Option<DictionaryArray>;
        flag no_inline;
        region body;
        traits: ISOLATED, SYMBOL, ALLOCATION_SCOPE;
        implements: Callable;
        parse: syntax::parse_func;
        print: syntax::print_func;
        default_dialect: "func";
        verify: verify::func;
    }

    /// Leaves the function with these results.
    pub Return = "func.return" {
        operand operands: [ANY];
        traits: RETURN_LIKE, PURE;
        parent: Func;
        syntax: "attr-dict ($operands : type($operands))?";
        verify: verify::r#return;
    }

    /// Calls a function by its name.
    pub Call = "func.call" {
        attribute callee: FlatSymbolRef;
        operand operands: [ANY];
        result results: [ANY];
        attribute arg_attrs: Option<DictionaryArray>;
        attribute res_attrs: Option<DictionaryArray>;
        flag no_inline;
        implements: ir::Call, UsesSymbols;
        syntax: "$callee($operands) attr-dict : signature($operands, $results)";
    }

    /// Calls a function that is a value.
    pub CallIndirect = "func.call_indirect" {
        operand callee: FUNCTION;
        operand operands: [ANY];
        result results: [ANY];
        attribute arg_attrs: Option<DictionaryArray>;
        attribute res_attrs: Option<DictionaryArray>;
        implements: ir::Call;
        parse: syntax::parse_call_indirect;
        print: syntax::print_call_indirect;
        verify: verify::call_indirect;
        patterns: call_known_function;
    }

    /// A function as a value.
    pub Constant = "func.constant" {
        attribute value: FlatSymbolRef;
        result result: ANY;
        traits: CONSTANT;
        implements: UsesSymbols;
        syntax: "attr-dict $value : type($result)";
        result_name: |_: Constant, _, _, name: &mut String| name.push('f');
    }
}

impl Callable for Func {
    fn signature(&self, ir: &IsolatedOp) -> &'static FunctionType {
        self.function_type(ir)
    }

    fn may_inline(&self, ir: &IsolatedOp) -> bool {
        !self.no_inline(ir)
    }

    fn jump(&self) -> Option<ir::Jump> {
        Some(|b, block, values| _ = super::cf::Br::build(b, block, values))
    }
}

impl ir::Call for Call {
    fn callee(&self, ir: &IsolatedOp) -> Callee {
        let path = ir.attribute(*self, "callee").and_then(Attribute::as_symbol_ref);
        Callee::Symbol(path.expect("a valid call names its callee"))
    }

    fn arguments(&self, ir: &IsolatedOp) -> Values {
        self.operands(ir)
    }

    fn may_inline(&self, ir: &IsolatedOp) -> bool {
        !self.no_inline(ir)
    }
}

impl ir::Call for CallIndirect {
    fn callee(&self, ir: &IsolatedOp) -> Callee {
        Callee::Value(CallIndirect::callee(*self, ir))
    }

    fn arguments(&self, ir: &IsolatedOp) -> Values {
        self.operands(ir)
    }
}

fn materialize(b: &mut Builder, value: Attribute, ty: Type) -> Option<Value> {
    let name = ir::AttributeValue::from_attribute(value).filter(|_| ty.as_function().is_some())?;
    Some(Constant::build(b, name, ty).result(b))
}

fn call_known_function(call: CallIndirect, b: &mut Builder) -> Option<()> {
    let function = b.defined_by::<Constant>(call.callee(b))?.value(b);
    let (operands, types) = (call.operands(b), b.result_types(call.op()).collect::<Vec<_>>());
    let direct = Call::build(b, function, &operands, &types);
    let attributes = b.attributes(direct).iter().chain(b.attributes(call).iter()).collect();
    b.set_attributes(direct, attributes);
    b.replace_with(call, direct);
    Some(())
}
