//! The numbers that a function mentions. Its behaviour is likely to change near them.

use ir_core::ir::AffineConstraint::{NotNegative, Zero};
use ir_core::ir::{
    AffineExpr, AffineKind, Attribute, AttributeKind, DYNAMIC, Element, Int, IsolatedOp,
};
use ir_core::stack::with_room;

use crate::FloatFormat;

/// How many elements of an array are looked at.
const SAMPLE: usize = 16;
/// The largest size that a `?` takes from the function.
const LARGEST_SIZE: i64 = 32;

/// Each list is sorted, and has no number twice.
#[derive(Default)]
pub(super) struct Constants {
    pub(super) integers: Vec<i64>,
    pub(super) floats: Vec<f64>,
    /// Sizes of its shaped types, which a dynamic one may have to match.
    pub(super) sizes: Vec<i64>,
    /// The bits of precision of its float types.
    pub(super) precisions: Vec<i64>,
}

impl Constants {
    pub(super) fn of(functions: &[&IsolatedOp]) -> Self {
        let mut all = Self::default();
        for (ir, op) in functions.iter().flat_map(|it| it.descendants_deep(it.root())) {
            ir.attributes(op).iter().for_each(|(_, value)| all.add(value));
            for ty in ir.operand_types(op).chain(ir.result_types(op)) {
                all.sizes.extend(ty.shape().into_iter().flatten());
                let format = FloatFormat::of(ty.scalar());
                all.precisions.extend(format.map(|it| i64::from(it.kind().precision())));
            }
        }
        all.sizes.retain(|&size| size != DYNAMIC && size <= LARGEST_SIZE);
        for list in [&mut all.integers, &mut all.sizes, &mut all.precisions] {
            list.sort_unstable();
            list.dedup();
        }
        all.floats.sort_by(f64::total_cmp);
        all.floats.dedup_by_key(|it| it.to_bits());
        all
    }

    fn add(&mut self, attribute: Attribute) {
        match attribute.kind() {
            AttributeKind::Integer(value, _) => self.add_integer(value),
            AttributeKind::Float(value, _) => self.floats.push(value.to_f64()),
            AttributeKind::DenseElements(data) => self.add_elements(data.values()),
            AttributeKind::DenseArray(data) => self.add_elements(data.values()),
            AttributeKind::Array(items) if let Some(data) = items.as_dense() => {
                self.add_elements(data.values());
            }
            AttributeKind::Array(items) => {
                items.iter().take(SAMPLE).for_each(|&item| with_room(|| self.add(item)));
            }
            AttributeKind::AffineMap(map) => map.results.iter().for_each(|&it| self.add_affine(it)),
            AttributeKind::IntegerSet(set) => {
                for &constraint in &set.constraints {
                    let (Zero(expression) | NotNegative(expression)) = constraint;
                    self.add_affine(expression);
                }
            }
            _ => {}
        }
    }

    fn add_integer(&mut self, value: &Int) {
        self.integers.extend(value.to_i64());
    }

    fn add_elements(&mut self, elements: impl Iterator<Item = Element>) {
        for element in elements.take(SAMPLE) {
            element.as_int().into_iter().for_each(|value| self.add_integer(value));
            self.floats.extend(element.as_float().map(|value| value.to_f64()));
        }
    }

    fn add_affine(&mut self, expression: AffineExpr) {
        match expression.kind() {
            AffineKind::Constant(value) => self.integers.push(value),
            AffineKind::Binary(_, lhs, rhs) => {
                [lhs, rhs].into_iter().for_each(|side| with_room(|| self.add_affine(side)));
            }
            _ => {}
        }
    }
}
