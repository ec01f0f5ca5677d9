//! Control flow between the blocks of a region.

mod patterns;
mod switch;
mod syntax;

use std::ops::Range;

pub use switch::{Edge, Switch};

use crate::ensure;
use crate::ir::{
    Attribute, AttributeSyntax, AttributeValue, Branch, DataRef, IsolatedOp, Name, Op, Type, Value,
    VerifyResult,
};

crate::dialect!("cf");

crate::op! {
    /// Stops the program with a message unless the condition holds.
    pub Assert = "cf.assert" {
        operand condition: I1;
        attribute message as "msg": Name;
        effects: write;
        syntax: "$condition, $message attr-dict";
        patterns: patterns::drop_true_assertion;
    }

    /// Goes to a block.
    pub Br = "cf.br" {
        successor destination;
        operand operands: [ANY];
        traits: TERMINATOR, PURE;
        implements: Branch;
        syntax: "$destination(($operands : type($operands)))? attr-dict";
        patterns: patterns::merge_blocks, patterns::skip_empty_blocks;
    }

    /// Goes to one of two blocks.
    pub CondBr = "cf.cond_br" {
        operand condition: I1;
        successor true_destination;
        operand true_operands: [ANY];
        successor false_destination;
        operand false_operands: [ANY];
        /// How often each edge is taken, relative to the other.
        attribute branch_weights: Option<Counts>;
        traits: TERMINATOR, PURE;
        implements: Branch;
        syntax: "$condition (weights($branch_weights))?, \
            $true_destination(($true_operands : type($true_operands)))?, \
            $false_destination(($false_operands : type($false_operands)))? attr-dict";
        verify: verify_weights;
        patterns: patterns::take_known_edge, patterns::skip_empty_blocks,
            patterns::merge_equal_destinations, patterns::avoid_unreachable,
            patterns::swap_negated_edges, patterns::propagate_condition;
    }
}

/// A number for each edge, stored as a dense array of `i32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Counts(Attribute);

impl Counts {
    /// The numbers, in the order of the edges.
    pub fn as_slice(self) -> DataRef<'static, i64> {
        self.0.as_dense_array(Type::I32).expect("it is of i32")
    }
}

/// Each number is wrapped to 32 bits.
impl FromIterator<i64> for Counts {
    fn from_iter<I: IntoIterator<Item = i64>>(numbers: I) -> Self {
        Self(Attribute::dense_array(Type::I32, numbers))
    }
}

impl AttributeValue for Counts {
    const DESCRIPTION: &'static str = "a dense array of i32";
    const SYNTAX: AttributeSyntax = AttributeSyntax::NarrowIntegerList;

    fn from_attribute(attribute: Attribute) -> Option<Self> {
        attribute.as_dense_array(Type::I32).map(|_| Self(attribute))
    }

    fn to_attribute(self) -> Attribute {
        self.0
    }
}

impl Br {
    fn edge(self, ir: &IsolatedOp) -> Edge {
        Edge { block: self.destination(ir), values: self.operands(ir) }
    }
}

impl Branch for Br {
    fn successor_operands(&self, ir: &IsolatedOp, _: usize) -> Range<usize> {
        0..ir.num_operands(*self)
    }

    fn set_successor_operands(&self, ir: &mut IsolatedOp, _: usize, values: &[Value]) {
        ir.set_operands(*self, values);
    }

    fn taken_successor(&self, _: &IsolatedOp, _: &[Option<Attribute>]) -> Option<usize> {
        Some(0)
    }
}

impl Branch for CondBr {
    fn successor_operands(&self, ir: &IsolatedOp, successor: usize) -> Range<usize> {
        let split = first_edge_end(ir, self.op());
        if successor == 0 { 1..split } else { split..ir.num_operands(*self) }
    }

    fn set_successor_operands(&self, ir: &mut IsolatedOp, successor: usize, values: &[Value]) {
        match successor {
            0 => self.set_true_operands(ir, values),
            _ => self.set_false_operands(ir, values),
        }
    }

    fn taken_successor(&self, _: &IsolatedOp, operands: &[Option<Attribute>]) -> Option<usize> {
        Some(usize::from(!operands[0]?.as_bool()?))
    }
}

/// Where the operands for the first of several edges end, without the cost of listing them.
fn first_edge_end(ir: &IsolatedOp, branch: Op) -> usize {
    ir.operand_group_range(branch, 1).end
}

fn verify_weights(branch: CondBr, ir: &IsolatedOp) -> VerifyResult {
    let weights = branch.branch_weights(ir).map(Counts::as_slice);
    let Some(weights @ [_, ..]) = weights.as_deref() else { return Ok(()) };
    ensure!(
        weights.len() == 2,
        "needs a weight for each of 2 successors, but has {}",
        weights.len()
    );
    ensure!(weights != [0, 0], "needs a weight that is not zero");
    Ok(())
}
