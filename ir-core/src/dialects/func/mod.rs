//! Functions and calls.

use super::function_like::verify_call;
use crate::ensure;
use crate::ir::{
    self, Attribute, Builder, Callee, DictionaryArray, FlatSymbolRef, IsolatedOp, List,
    SymbolScope, Type, TypeKind, UsesSymbols, Value, Values, VerifyResult,
};
use crate::text::{OpParser, OpPrinter, ParseResult};

crate::dialect!("func", constants = materialize);

crate::op! {
    /// A named function, or with an empty body the declaration of one.
    pub Func = "func.func": FunctionLike {
        default_dialect: "func";
    }

    /// Leaves the function with these results.
    pub Return = "func.return": ReturnLike {
        parent: Func;
    }

    /// Calls a function by its name.
    pub Call = "func.call": CallLike {
        implements: UsesSymbols;
    }

    /// Calls a function that is a value.
    pub CallIndirect = "func.call_indirect" {
        operand callee: FUNCTION;
        operand operands: [ANY];
        result results: [ANY];
        attribute arg_attrs: Option<DictionaryArray>;
        attribute res_attrs: Option<DictionaryArray>;
        implements: ir::Call;
        syntax: "$callee($operands) attr-dict : \
            custom<CalleeType>(type($callee), type($operands), type($results))";
        verify: verify_call_indirect;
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

/// Unlike other calls, this one takes no other dialect's function.
impl UsesSymbols for Call {
    fn verify_symbols(&self, ir: &IsolatedOp, symbols: &SymbolScope) -> VerifyResult {
        let (home, func) = symbols.require::<Func>(self.callee(ir).0, "function")?;
        verify_call(self.op(), ir, 0, func.function_type(home))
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

impl ir::Call for CallIndirect {
    fn callee(&self, ir: &IsolatedOp) -> Callee {
        Callee::Value(CallIndirect::callee(*self, ir))
    }

    fn arguments(&self, ir: &IsolatedOp) -> Values {
        self.operands(ir)
    }
}

/// The callee's type, which also gives those of the arguments and results.
struct CalleeType;

impl CalleeType {
    fn parse(p: &mut OpParser) -> ParseResult<(Type, List<Type>, List<Type>)> {
        let (inputs, results) = p.signature()?;
        Ok((Type::function(inputs.iter().copied(), results.iter().copied()), inputs, results))
    }

    fn print(p: &mut OpPrinter, callee: Type, _: &[Type], _: &[Type]) {
        p.ty(callee);
    }
}

fn verify_call_indirect(call: CallIndirect, ir: &IsolatedOp) -> VerifyResult {
    let signature = ir.type_of(call.callee(ir)).as_function();
    signature.map_or(Ok(()), |signature| verify_call(call.op(), ir, 1, signature))
}

fn materialize(b: &mut Builder, value: Attribute, ty: Type) -> Option<Value> {
    let name = ir::AttributeValue::from_attribute(value).filter(|_| ty.as_function().is_some())?;
    Some(Constant::build(b, name, ty).result(b))
}

fn call_known_function(call: CallIndirect, b: &mut Builder) -> Option<()> {
    let function = b.defined_by::<Constant>(call.callee(b))?.value(b);
    let operands = call.operands(b);
    let types = b.result_types(call.op()).collect::<Vec<_>>();
    let direct = Call::build(b, function, &operands, &types);
    let attributes = b.attributes(direct).iter().chain(b.attributes(call).iter()).collect();
    b.set_attributes(direct, attributes);
    b.replace_with(call, direct);
    Some(())
}
