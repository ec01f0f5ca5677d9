//! Constants.

use crate::ensure;
use crate::ir::{
    Attribute, AttributeKind, Builder, IsolatedOp, Type, TypeKind, Value, VerifyResult,
};

crate::op! {
    /// A number, or a vector or tensor of numbers.
    pub Constant = "arith.constant" {
        attribute value: Attribute;
        result result = value;
        traits: CONSTANT;
        syntax: "attr-dict $value";
        result_name: name;
        verify: |op: Constant, ir| check(op.value(ir));
    }
}

pub(super) fn materialize(b: &mut Builder, value: Attribute, ty: Type) -> Option<Value> {
    (value.ty() == Some(ty) && check(value).is_ok()).then(|| Constant::build(b, value).result(b))
}

fn check(value: Attribute) -> VerifyResult {
    let ty = value.ty().unwrap_or(Type::NONE);
    let signless =
        !matches!(ty.scalar().kind(), TypeKind::Integer(..)) || ty.scalar().is_signless_integer();
    match value.kind() {
        AttributeKind::Integer(..) => {
            ensure!(signless, "must have a signless integer type, but has '{ty}'");
        }
        AttributeKind::Float(..) => {}
        // An unknown dialect's attribute may well hold elements.
        _ => {
            ensure!(
                ty.element().is_some() && value.as_string().is_none(),
                "must be an integer, a float or elements, but is {value}"
            );
            let scalable =
                matches!(ty.kind(), TypeKind::Vector { scalable, .. } if scalable.contains(&true));
            let splat = matches!(value.kind(), AttributeKind::DenseElements(all) if all.is_splat());
            ensure!(
                !scalable || splat,
                "of a scalable vector must have one value for all elements"
            );
        }
    }
    Ok(())
}

/// `%c42_i32`, `%c0`, `%true`, or `%cst`.
fn name(op: Constant, ir: &IsolatedOp, _: usize, name: &mut String) {
    let AttributeKind::Integer(value, ty) = op.value(ir).kind() else {
        return name.push_str("cst");
    };
    if *ty == Type::I1 {
        return name.push_str(if value.is_zero() { "false" } else { "true" });
    }
    name.push('c');
    match value.to_i64() {
        Some(small) => name.push_str(itoa::Buffer::new().format(small)),
        None => name.push_str(&value.to_string()),
    }
    if *ty != Type::INDEX {
        name.push_str("_i");
        name.push_str(itoa::Buffer::new().format(value.width()));
    }
}
