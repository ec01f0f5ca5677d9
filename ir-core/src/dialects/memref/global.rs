//! Buffers that live as long as the program.

use super::Alignment;
use crate::diagnostic::Diagnostic;
use crate::ensure;
use crate::ir::{
    Attribute, AttributeValue, DYNAMIC, FlatSymbolRef, IsolatedOp, Name, SymbolName, SymbolScope,
    Type, TypeConstraint, TypeKind, UsesSymbols, VerifyResult,
};
use crate::text::{OpParser, OpPrinter, ParseResult};

const STATIC_SHAPE: TypeConstraint = TypeConstraint::new("a memref of static shape", |ty| {
    ty.as_memref().is_some() && ty.shape().is_some_and(|shape| !shape.contains(&DYNAMIC))
});

crate::op! {
    /// Defines a named buffer, or declares one that is defined elsewhere.
    pub Global = "memref.global" {
        attribute sym_name: SymbolName;
        attribute sym_visibility: Option<Name>;
        attribute ty as "type": Type;
        /// Elements, or the unit attribute to leave it uninitialized. A declaration has none.
        attribute initial_value: Option<Attribute>;
        flag constant;
        attribute alignment: Option<Alignment>;
        traits: SYMBOL;
        syntax: "custom<Visibility>($sym_visibility) (constant$constant)? $sym_name : $ty \
            custom<InitialValue>(ref($ty), $initial_value) attr-dict";
        verify: verify_global;
    }

    /// The buffer of a [`Global`].
    pub GetGlobal = "memref.get_global" {
        attribute name: FlatSymbolRef;
        result result: STATIC_SHAPE;
        traits: PURE;
        implements: UsesSymbols;
        syntax: "$name : type($result) attr-dict";
    }
}

/// The type of the elements that a global of this type starts with.
fn content_type(memref: Type) -> Option<Type> {
    let memref = memref.as_memref().filter(|_| STATIC_SHAPE.accepts(memref))?;
    let shape = memref.shape.clone();
    let element = memref.element;
    Some(Type::new(TypeKind::Tensor { shape, element, encoding: None }))
}

/// `"private"`, or nothing.
struct Visibility;

impl Visibility {
    fn parse(p: &mut OpParser) -> ParseResult<Option<Name>> {
        if p.peek() != b'"' {
            return Ok(None);
        }
        let offset = p.offset();
        let name = Name::from_attribute(p.attribute_of_type(Type::NONE)?);
        name.map(Some).ok_or_else(|| p.error_at(offset, "expected a visibility"))
    }

    fn print(p: &mut OpPrinter, visibility: Option<Name>) {
        visibility.into_iter().for_each(|name| p.attribute_without_type(name.to_attribute()));
    }
}

/// `= dense<1>`, `= uninitialized`, or nothing. The elements' type follows from the global's.
struct InitialValue;

impl InitialValue {
    fn parse(p: &mut OpParser, ty: Type) -> ParseResult<Option<Attribute>> {
        if !p.eat("=") {
            return Ok(None);
        }
        if p.eat("uninitialized") {
            return Ok(Some(Attribute::unit()));
        }
        let content = content_type(ty)
            .ok_or_else(|| p.error("only a memref of static shape can have an initial value"))?;
        p.attribute_of_type(content).map(Some)
    }

    fn print(p: &mut OpPrinter, _: Type, value: Option<Attribute>) {
        match value {
            Some(value) if value == Attribute::unit() => p.text("= uninitialized"),
            Some(value) => {
                p.text("= ");
                p.attribute_without_type(value);
            }
            None => {}
        }
    }
}

fn verify_global(op: Global, ir: &IsolatedOp) -> VerifyResult {
    let ty = op.ty(ir);
    ensure!(STATIC_SHAPE.accepts(ty), "must be a memref of static shape, but is '{ty}'");
    let Some(value) = op.initial_value(ir).filter(|&value| value != Attribute::unit()) else {
        return Ok(());
    };
    let fits = |given: Type| {
        matches!(given.kind(), TypeKind::Tensor { .. })
            && (given.shape(), given.element()) == (ty.shape(), ty.element())
    };
    ensure!(
        value.as_string().is_none() && value.ty().is_some_and(fits),
        "needs a tensor of elements with the shape and element type of '{ty}' as its initial value"
    );
    Ok(())
}

impl UsesSymbols for GetGlobal {
    fn verify_symbols(&self, ir: &IsolatedOp, symbols: &SymbolScope) -> VerifyResult {
        let (home, global) = symbols.require::<Global>(self.name(ir).0, "global memref")?;
        let ty = ir.type_of(self.result(ir));
        let wanted = global.ty(home);
        if ty == wanted {
            return Ok(());
        }
        let error = Diagnostic::error(format!("has type '{ty}', but the global has '{wanted}'"));
        Err(error.note_at(home.location(global).position(), "the global is here"))
    }
}
