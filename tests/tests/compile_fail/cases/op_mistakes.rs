use ir_core::ir::TypeConstraint;

ir_core::dialect!("toy");

const FLOAT: TypeConstraint = TypeConstraint::new("a float", |ty| ty.is_float());

ir_core::op! {
    pub NoDialect = "plain" {} // error

    pub Twice = "toy.twice" {
        operand input: ANY;
        operand input: ANY; // error
    }

    pub PureWrite = "toy.write" {
        traits: PURE;
        effects: write; // error
    }

    pub LostOperand = "toy.lost" {
        operand input: INDEX;
        syntax: "attr-dict"; // error
    }

    pub LostInGroup = "toy.group" {
        operand first: Option<INDEX>;
        operand second: INDEX;
        syntax: "($first, $second)? attr-dict"; // error
    }

    pub AlwaysSet = "toy.flag" {
        flag exact;
        syntax: "exact $exact attr-dict"; // error
    }

    pub OpenType = "toy.open" {
        operand input: FLOAT; // error
        syntax: "$input attr-dict";
    }
}

// A mistake in its syntax leaves an op its methods.
fn main() {
    let _ = LostOperand::input;
}
