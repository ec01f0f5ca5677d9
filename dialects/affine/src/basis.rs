//! Going between one index and its digits in a mixed basis.

use ir_core::dialects::{Extent, Extents};
use ir_core::ensure;
use ir_core::ir::{AttributeValue, DYNAMIC, Shape, VerifyResult};
use ir_core::prelude::*;
use ir_core::text::{OpParser, OpPrinter, ParseResult};

use crate::simplify::digits;

ir_core::op! {
    /// Splits an index into digits. Undefined if a size in the basis is not positive.
    ///
    /// The first digit is not reduced, so the basis may leave its size out.
    pub DelinearizeIndex = "affine.delinearize_index" {
        operand linear_index: INDEX;
        operand dynamic_basis: [INDEX];
        attribute static_basis: Shape;
        result digits: [INDEX];
        traits: NO_EFFECTS;
        syntax: "$linear_index into (mixed($dynamic_basis, $static_basis)) attr-dict : type($digits)";
        verify: verify_delinearize;
        fold: digits::fold_delinearize;
        patterns: digits::make_basis_static, digits::drop_unit_digits, digits::cancel_linearize;
    }

    /// Joins digits into one index. The basis may leave out the size of the first.
    pub LinearizeIndex = "affine.linearize_index" {
        operand digits: [INDEX];
        operand dynamic_basis: [INDEX];
        attribute static_basis: Shape;
        attribute disjoint: Disjoint = Disjoint(false);
        result linear_index: INDEX;
        traits: PURE;
        syntax: "custom<Disjoint>($disjoint) [$digits] by (mixed($dynamic_basis, $static_basis)) \
            attr-dict : type($linear_index)";
        verify: |op: LinearizeIndex, ir| {
            verify_basis(op.digits(ir).len(), &op.static_basis(ir), op.dynamic_basis(ir).len())
        };
        fold: digits::fold_linearize;
        patterns: digits::make_basis_static, digits::drop_idle_digits, digits::cancel_delinearize;
    }
}

/// Whether the result of a [`LinearizeIndex`] is poison if a digit is negative or reaches its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Disjoint(pub bool);

/// MLIR writes a unit attribute for true, and `false` for false.
impl AttributeValue for Disjoint {
    const DESCRIPTION: &str = "a unit attribute, true or false";

    fn from_attribute(attribute: Attribute) -> Option<Self> {
        (attribute == Attribute::unit()).then_some(true).or(attribute.as_bool()).map(Self)
    }

    fn to_attribute(self) -> Attribute {
        if self.0 { Attribute::unit() } else { Attribute::bool(false) }
    }
}

impl Disjoint {
    fn parse(p: &mut OpParser) -> ParseResult<Self> {
        Ok(Self(p.eat("disjoint")))
    }

    fn print(p: &mut OpPrinter, disjoint: Self) {
        p.text(if disjoint.0 { "disjoint" } else { "" });
    }
}

fn verify_basis(digits: usize, basis: &[i64], given: usize) -> VerifyResult {
    let sizes = basis.len();
    ensure!(
        digits == sizes || digits == sizes + 1,
        "has {digits} digits, but needs one for each of its {sizes} sizes, or one more"
    );
    let needed = basis.iter().filter(|&&size| size == DYNAMIC).count();
    ensure!(given == needed, "has {given} operands for {needed} dynamic sizes");
    Ok(())
}

fn verify_delinearize(op: DelinearizeIndex, ir: &IsolatedOp) -> VerifyResult {
    let basis = op.static_basis(ir);
    verify_basis(ir.num_results(op), &basis, op.dynamic_basis(ir).len())?;
    ensure!(basis.iter().all(|&size| size > 0 || size == DYNAMIC), "needs positive sizes");
    Ok(())
}

/// The sizes of all digits but the first.
fn inner(mut basis: Vec<Extent>, digits: usize) -> Vec<Extent> {
    basis.split_off((basis.len() + 1 - digits).min(basis.len()))
}

impl DelinearizeIndex {
    /// The sizes, static and dynamic.
    pub fn basis(self, ir: &IsolatedOp) -> Vec<Extent> {
        Extents::new(&self.static_basis(ir), self.dynamic_basis(ir)).iter().collect()
    }

    /// The sizes of all digits but the first.
    pub fn inner_basis(self, ir: &IsolatedOp) -> Vec<Extent> {
        inner(self.basis(ir), ir.num_results(self))
    }
}

impl LinearizeIndex {
    /// The sizes, static and dynamic.
    pub fn basis(self, ir: &IsolatedOp) -> Vec<Extent> {
        Extents::new(&self.static_basis(ir), self.dynamic_basis(ir)).iter().collect()
    }

    /// The sizes of all digits but the first.
    pub fn inner_basis(self, ir: &IsolatedOp) -> Vec<Extent> {
        inner(self.basis(ir), self.digits(ir).len())
    }
}
